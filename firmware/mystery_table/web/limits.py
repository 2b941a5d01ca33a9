"""These limit the size of one request, in bytes."""

from collections.abc import Callable
from typing import TypeVar

_View = TypeVar("_View", bound=Callable[..., object])

MB = 1024 * 1024
FORM = 64 * 1024
# This fits a spreadsheet with a phone's photo for most of its cards.
DECK = 200 * MB
DECK_FILES = 500
TAG_MAP = 2 * MB
BACKUP = 512 * MB
UPGRADE = 400 * MB
LARGEST = max(DECK, BACKUP, UPGRADE) + MB


def upload_of(size: int) -> Callable[[_View], _View]:
    """Lets staff who are logged in send a view more than an ordinary form."""

    def marked(view: _View) -> _View:
        vars(view)["upload_limit"] = size
        return view

    return marked


def for_staff(view: object) -> int:
    return getattr(view, "upload_limit", FORM)


def spelled(size: int) -> str:
    if size >= 1024 * MB:
        return f"{size / 1024 / MB:.1f} GB"
    return f"{size // MB} MB" if size >= MB else f"{size // 1024} KB"

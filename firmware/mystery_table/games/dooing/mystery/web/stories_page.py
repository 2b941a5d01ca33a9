"""Downloads, checks, previews and installs a café's own stories."""

from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mystery_engine.game import Malformed
from mystery_engine.phrase import Text, say
from mystery_table.decks import installed
from mystery_table.decks.findings import Problem
from mystery_table.games.dooing.deck.in_use import installed_deck
from mystery_table.games.dooing.mystery.stories.book import COLUMNS, StoryRow, shipped
from mystery_table.games.dooing.mystery.stories.own import (
    MAX_BYTES,
    StoriesFile,
    check_stories,
    install_stories,
    own_stories,
)
from mystery_table.spreadsheets import write_csv, write_xlsx
from mystery_table.store.restoring import no_restore
from mystery_table.web import limits
from mystery_table.web.game_page import Item
from mystery_table.web.guests import download
from mystery_table.web.staff import uploads
from mystery_table.web.staff.changes import changes_between
from mystery_table.web.staff.decks import DECODING, GONE, OVERTAKEN, TYPES
from mystery_table.web.staff.messages import show_message
from mystery_table.web.visit import data_folder

pages = Blueprint("stories", __name__, url_prefix="/stories")


@pages.get("")
def page() -> str:
    own = installed.is_installed(data_folder(), installed.STORIES)
    return render_template("mystery/stories.html", own=own, told=_told(_own()), limit=MAX_BYTES)


@pages.get("/stories.<any(csv, xlsx):kind>")
def template(kind: str) -> Response:
    write = write_xlsx if kind == "xlsx" else write_csv
    return download(write(COLUMNS, (*shipped().rows, *_own())), f"stories.{kind}", TYPES[kind])


@pages.post("/check")
@limits.upload_of(MAX_BYTES + limits.FORM)
def upload() -> ResponseReturnValue:
    if not (sheet := request.files.get("sheet")):
        return _back(say("Choose a spreadsheet to check."), "bad")
    with DECODING:
        return redirect(url_for(".preview", key=uploads.keep(data_folder(), None, sheet)), 303)


@pages.get("/preview/<key>")
def preview(key: str) -> ResponseReturnValue:
    with DECODING:
        if not (path := uploads.sheet_of(data_folder(), key)):
            return _back(GONE, "warn")
        found, name = _checked(path), uploads.name_of(path)
    return render_template(
        "mystery/stories_checked.html",
        found=found,
        changes=changes_between(_items(_own()), _items(found.rows)),
        told={} if found.problems else _told(found.rows),
        what=None,
        key=key,
        name=name,
        was=_version(),
    )


@pages.post("/install")
def install() -> ResponseReturnValue:
    data, key = data_folder(), request.form.get("key", "")
    with DECODING:
        if not (path := uploads.sheet_of(data, key)):
            return _back(GONE, "warn")
        if overtaken := request.form.get("was") != _version():
            show_message(OVERTAKEN, "warn")
        if overtaken or (found := _checked(path)).problems:
            return redirect(url_for(".preview", key=key), 303)
        with no_restore(data):
            install_stories(data, found)
        uploads.drop(data, key)
    return _back(say("Installed. Games that are over stay as they were played."))


@pages.post("/reset")
def reset() -> ResponseReturnValue:
    with no_restore(data_folder()):
        installed.remove(data_folder(), installed.STORIES)
    return _back(say("What the table came with is back in use."))


def _own() -> tuple[StoryRow, ...]:
    return own_stories(data_folder()).rows


def _version() -> str:
    return sha256(ascii(_own()).encode()).hexdigest()


def _checked(path: Path) -> StoriesFile:
    try:
        return check_stories(path, installed_deck(data_folder()))
    except Malformed as error:
        return StoriesFile([Problem(error.line, error.cause)])


def _told(rows: Iterable[StoryRow]) -> dict[str, list[StoryRow]]:
    stories = defaultdict[str, list[StoryRow]](list)
    for row in rows:
        stories[row.story].append(row)
    return stories


def _items(rows: Iterable[StoryRow]) -> dict[str, Item]:
    return {story: Item(story, None, set(some)) for story, some in _told(rows).items()}


def _back(message: Text, tone: str = "good") -> ResponseReturnValue:
    show_message(message, tone)
    return redirect(url_for(".page"), 303)

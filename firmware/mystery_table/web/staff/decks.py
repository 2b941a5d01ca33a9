"""Downloads, checks, previews and installs the owner's cards and domino pictures."""

from base64 import b64encode
from io import BytesIO
from pathlib import Path
from threading import Lock

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mystery_engine.game import Malformed
from mystery_engine.phrase import Text, say
from mystery_table import spreadsheets
from mystery_table.decks import images, installed
from mystery_table.decks.findings import Findings, Problem
from mystery_table.decks.piece_set import Sheet
from mystery_table.play.playable import Playable
from mystery_table.store.restoring import no_restore
from mystery_table.web.game_page import page_of
from mystery_table.web.guests import download
from mystery_table.web.staff import uploads
from mystery_table.web.staff.changes import changes_between
from mystery_table.web.staff.messages import show_message
from mystery_table.web.visit import data_folder, games

pages = Blueprint("decks", __name__)

_WHAT = "<any(cards, pictures):what>"
_KIND = "<any(csv, xlsx):kind>"
_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
# Only one request decodes pictures at a time. Two would exceed the service's memory limit.
DECODING = Lock()


@pages.get("/deck", defaults={"what": "cards"})
@pages.get("/deck/pictures", defaults={"what": "pictures"})
def page(what: str) -> str:
    game, sheet = _sheet(what)
    own, shown = installed.is_installed(data_folder(), sheet.file), page_of(game).preview(None, {})
    sizes = {"sheet_limit": spreadsheets.MAX_BYTES, "image_limit": images.MAX_BYTES}
    return render_template("staff/deck.html", what=what, own=own, **shown, **sizes)


@pages.get(f"/deck/{_WHAT}.{_KIND}")
def template(what: str, kind: str) -> Response:
    return download(_sheet(what)[1].template(xlsx=kind == "xlsx"), f"{what}.{kind}", _TYPES[kind])


@pages.get(f"/deck/our-{_WHAT}.{_KIND}")
def in_use(what: str, kind: str) -> Response:
    content = _sheet(what)[1].in_use(data_folder(), xlsx=kind == "xlsx")
    return download(content, f"our-{what}.{kind}", _TYPES[kind])


@pages.post(f"/deck/{_WHAT}/check")
def upload(what: str) -> ResponseReturnValue:
    (game, kind), sheet = _sheet(what), request.files.get("sheet")
    if not sheet:
        return _back(what, say("Choose a spreadsheet to check."), "bad")
    with DECODING:
        key = uploads.keep(data_folder(), kind, sheet, request.files.getlist("images"))
        found, shown = _checked(what, uploads.sheet_of(data_folder(), key))
        items = page_of(game).items
        changes = None if found.problems else changes_between(items(None), items(found))
    shown |= {"what": what, "key": key, "name": sheet.filename}
    return render_template("staff/checked.html", found=found, changes=changes, **shown)


@pages.post(f"/deck/{_WHAT}/install")
def install(what: str) -> ResponseReturnValue:
    data, (game, sheet), key = data_folder(), _sheet(what), request.form.get("key", "")
    with DECODING:
        if not uploads.is_kept(data, key):
            gone = say("That upload is installed already, or a later one has replaced it.")
            return _back(what, gone, "warn")
        before = game.piece_set.installed(data)
        found = sheet.install(data, uploads.sheet_of(data, key))
        if found.problems:
            raise Malformed(f"nothing was installed: {found.problems[0]}")
        uploads.clear(data)
    show_message(say("Installed. Games that are over stay as they were played."))
    if new := len(found.pieces.keys() - before.keys()):
        show_message(say("Cards with new ids, which need tags: {count}.", count=new), "warn")
    return redirect(url_for(".page", what=what), 303)


@pages.post(f"/deck/{_WHAT}/reset")
def reset(what: str) -> ResponseReturnValue:
    with no_restore(data_folder()):
        _sheet(what)[1].reset(data_folder())
    return _back(what, say("What the table came with is back in use."), "good")


def _back(what: str, message: Text, tone: str) -> ResponseReturnValue:
    show_message(message, tone)
    return redirect(url_for(".page", what=what), 303)


def _sheet(what: str) -> tuple[Playable, Sheet]:
    sheets = ((game, game.piece_set.sheet) for game in games().values())
    return next((game, sheet) for game, sheet in sheets if sheet and sheet.what == what)


def _checked(what: str, path: Path) -> tuple[Findings, dict[str, object]]:
    """Checks an upload, and returns the findings and the preview."""
    game, sheet = _sheet(what)
    try:
        found = sheet.check(path)
    except Malformed as error:
        return Findings([Problem(error.line, error.cause)]), {}
    small = {image: _thumbnail(image) for image in set(found.images.values())}
    own = {owner: small[image] for owner, image in found.images.items()}
    return found, page_of(game).preview(found, own)


def _thumbnail(path: Path) -> str:
    """Returns a thumbnail to embed in the page, so that an uploaded file is never served."""
    image, small = images.upright(path), BytesIO()
    image.thumbnail((240, 240))
    image.save(small, "WEBP")
    return f"data:image/webp;base64,{b64encode(small.getvalue()).decode()}"

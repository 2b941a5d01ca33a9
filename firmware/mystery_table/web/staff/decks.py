"""Downloads, checks, previews and installs the owner's cards and domino pictures."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from threading import Lock

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from mystery_engine.game import Malformed
from mystery_engine.phrase import Text, say
from mystery_table import spreadsheets
from mystery_table.cafe.languages import LANGUAGES
from mystery_table.decks import images, installed
from mystery_table.decks.findings import Findings, Problem
from mystery_table.decks.piece_set import Sheet
from mystery_table.play.playable import Playable
from mystery_table.store.restoring import no_restore
from mystery_table.web import limits
from mystery_table.web.game_page import page_of
from mystery_table.web.guests import download
from mystery_table.web.staff import uploads
from mystery_table.web.staff.changes import changes_between
from mystery_table.web.staff.messages import show_message
from mystery_table.web.visit import data_folder, games

pages = Blueprint("decks", __name__)

_WHAT = "<any(cards, pictures):what>"
_KIND = "<any(csv, xlsx):kind>"
TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
GONE = say("That upload is installed already, or is too old. Upload it again.")
OVERTAKEN = say("Somebody else has just installed theirs. See what yours changes now.")
# Only one request decodes pictures at a time. Two would exceed the service's memory limit.
DECODING = Lock()


@pages.get("/deck", defaults={"what": "cards"})
@pages.get("/deck/pictures", defaults={"what": "pictures"})
def page(what: str) -> str:
    game, sheet = _sheet(what)
    own, shown = installed.is_installed(data_folder(), sheet.file), page_of(game).preview(None, {})
    sizes = {"sheet_limit": spreadsheets.MAX_BYTES, "image_limit": images.MAX_BYTES}
    translations, in_use = sheet.languages[1:], sheet.in_use(data_folder())
    language = next((one for one in translations if sheet.template(language=one) == in_use), None)
    shown |= {"language": language, "offered": [one for one in translations if one != language]}
    return render_template("staff/deck.html", what=what, own=own, **shown, **sizes)


@pages.get(f"/deck/{_WHAT}.{_KIND}")
def template(what: str, kind: str) -> Response:
    return download(_sheet(what)[1].template(xlsx=kind == "xlsx"), f"{what}.{kind}", TYPES[kind])


@pages.get(f"/deck/our-{_WHAT}.{_KIND}")
def in_use(what: str, kind: str) -> Response:
    content = _sheet(what)[1].in_use(data_folder(), xlsx=kind == "xlsx")
    return download(content, f"our-{what}.{kind}", TYPES[kind])


@pages.post(f"/deck/{_WHAT}/check")
@limits.upload_of(limits.DECK)
def upload(what: str) -> ResponseReturnValue:
    if not (sheet := request.files.get("sheet")):
        return _back(what, say("Choose a spreadsheet to check."), "bad")
    return _keep(what, sheet, request.files.getlist("images"))


@pages.post(f"/deck/{_WHAT}/shipped")
def shipped(what: str) -> ResponseReturnValue:
    """Previews the shipped pieces in another language, as if they had been uploaded."""
    sheet, language = _sheet(what)[1], request.form["language"]
    if language not in sheet.languages:
        abort(404)
    content = BytesIO(sheet.template(language=language))
    return _keep(what, FileStorage(content, LANGUAGES.get(language, language)), [])


@pages.get(f"/deck/{_WHAT}/preview/<key>")
def preview(what: str, key: str) -> ResponseReturnValue:
    game, sheet = _sheet(what)
    with DECODING:
        if not (path := uploads.sheet_of(data_folder(), key)):
            return _back(what, GONE, "warn")
        found, shown = _checked(what, path)
        items = page_of(game).items
        changes = None if found.problems else changes_between(items(None), items(found))
        shown |= {"what": what, "key": key, "name": uploads.name_of(path), "was": _version(sheet)}
    return render_template("staff/checked.html", found=found, changes=changes, **shown)


@pages.post(f"/deck/{_WHAT}/install")
def install(what: str) -> ResponseReturnValue:
    data, (game, sheet), key = data_folder(), _sheet(what), request.form.get("key", "")
    with DECODING:
        if not (path := uploads.sheet_of(data, key)):
            return _back(what, GONE, "warn")
        if request.form.get("was", now := _version(sheet)) != now:
            show_message(OVERTAKEN, "warn")
            return redirect(url_for(".preview", what=what, key=key), 303)
        before = game.piece_set.installed(data)
        found = sheet.install(data, path)
        if found.problems:
            raise Malformed(f"nothing was installed: {found.problems[0]}")
        items = page_of(game).items(None).items()
        stored = {found.images[id_]: one.image for id_, one in items if one.image}
        uploads.remember_pictures(sheet, path, stored)
        uploads.drop(data, key)
    show_message(say("Installed. Games that are over stay as they were played."))
    if new := len(found.pieces.keys() - before.keys()):
        show_message(say("Cards with new ids, which need tags: {count}.", count=new), "warn")
    return redirect(url_for(".page", what=what), 303)


@pages.post(f"/deck/{_WHAT}/reset")
def reset(what: str) -> ResponseReturnValue:
    with no_restore(data_folder()):
        _sheet(what)[1].reset(data_folder())
    return _back(what, say("What the table came with is back in use."), "good")


def _keep(what: str, sheet: FileStorage, pictures: Sequence[FileStorage]) -> ResponseReturnValue:
    """The preview has an address of its own, so that it outlasts a reload and a login."""
    with DECODING:
        key = uploads.keep(data_folder(), _sheet(what)[1], sheet, pictures)
    return redirect(url_for(".preview", what=what, key=key), 303)


def _version(sheet: Sheet) -> str:
    return sha256(sheet.in_use(data_folder())).hexdigest()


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

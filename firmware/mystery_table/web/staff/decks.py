"""The owner's cards and domino pictures: check, look, install and print."""

from base64 import b64encode
from io import BytesIO
from pathlib import Path
from threading import Lock

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mystery_engine.game import Malformed
from mystery_table import spreadsheets
from mystery_table.cafe.house_rules import suggested_rules
from mystery_table.cafe.languages import translator_for
from mystery_table.decks import images, installed
from mystery_table.decks.findings import Findings, Problem
from mystery_table.decks.piece_set import Sheet
from mystery_table.play.playable import Playable
from mystery_table.printing.options import MAX_OFFSET, Options, millimetres
from mystery_table.store.restoring import no_restore
from mystery_table.web.game_page import page_of, pdf_of
from mystery_table.web.guests import download
from mystery_table.web.staff import uploads
from mystery_table.web.visit import data_folder, games, store

pages = Blueprint("decks", __name__)

_WHAT = "<any(cards, pictures):what>"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# Pictures are decoded for one request at a time: two would pass the service's memory limit.
_DECODING = Lock()


@pages.get("/deck", defaults={"what": "cards"})
@pages.get("/deck/pictures", defaults={"what": "pictures"})
def page(what: str) -> str:
    game, sheet = _sheet(what)
    own, shown = installed.is_installed(data_folder(), sheet.file), page_of(game).preview(None, {})
    sizes = {"sheet_limit": spreadsheets.MAX_BYTES, "image_limit": images.MAX_BYTES}
    return render_template("staff/deck.html", what=what, own=own, **shown, **sizes)


@pages.get(f"/deck/{_WHAT}.<any(csv, xlsx):kind>")
def template(what: str, kind: str) -> Response:
    xlsx = kind == "xlsx"
    return download(
        _sheet(what)[1].template(xlsx=xlsx), f"{what}.{kind}", _XLSX if xlsx else "text/csv"
    )


@pages.post(f"/deck/{_WHAT}/check")
def upload(what: str) -> str:
    sheet = request.files.get("sheet")
    if not sheet:
        raise Malformed("choose a spreadsheet to check")
    with _DECODING:
        key = uploads.keep(data_folder(), _sheet(what)[1], sheet, request.files.getlist("images"))
        found, shown = _checked(what, uploads.sheet_of(data_folder(), key))
    return render_template(
        "staff/checked.html", what=what, key=key, name=sheet.filename, found=found, **shown
    )


@pages.post(f"/deck/{_WHAT}/install")
def install(what: str) -> ResponseReturnValue:
    data, (game, sheet) = data_folder(), _sheet(what)
    before = game.piece_set.installed(data)
    with _DECODING:
        found = sheet.install(data, uploads.sheet_of(data, request.form.get("key", "")))
        if found.problems:
            raise Malformed(f"nothing was installed: {found.problems[0]}")
        uploads.clear(data)
    flash("Installed, for the games that start from now on.")
    if new := len(found.pieces.keys() - before.keys()):
        flash(f"Cards with new ids, which need tags: {new}.")
    return redirect(url_for(".page", what=what), 303)


@pages.post(f"/deck/{_WHAT}/reset")
def reset(what: str) -> ResponseReturnValue:
    with no_restore(data_folder()):
        installed.remove(data_folder(), _sheet(what)[1].file)
    flash(f"The shipped {what} are back.")
    return redirect(url_for(".page", what=what), 303)


@pages.get("/print")
def printing() -> str:
    from mystery_table.printing.lettering import lacking_letters

    words = {game.id: game.piece_set.own_words(data_folder()) for game in games().values()}
    lacking = {game: lacking_letters(texts) for game, texts in words.items()}
    return render_template("staff/print.html", lacking=lacking, most=MAX_OFFSET)


@pages.get("/print/<game>.pdf")
def pdf(game: str) -> Response:
    if game not in games():
        abort(404)
    asked = request.args
    only = tuple(asked.get("only", "").replace(",", " ").split())
    paper, layout = asked.get("paper", "a4"), asked.get("layout", "faces")
    rules = suggested_rules(games()[game], store().preferences)
    right, down = (millimetres(asked.get(f"back-{way}", "")) for way in ("right", "down"))
    options = Options(paper, layout, "low-ink" in asked, only, rules, (right, down))
    with _DECODING:
        content = pdf_of(games()[game], data_folder(), options, translator_for(store()))
    return download(content, f"{game}-{paper}.pdf", "application/pdf")


def _sheet(what: str) -> tuple[Playable, Sheet]:
    sheets = ((game, game.piece_set.sheet) for game in games().values())
    return next((game, sheet) for game, sheet in sheets if sheet and sheet.what == what)


def _checked(what: str, path: Path) -> tuple[Findings, dict[str, object]]:
    """What was found, and its preview."""
    game, sheet = _sheet(what)
    try:
        found = sheet.check(path)
    except Malformed as error:
        return Findings([Problem(error.line, error.cause)]), {}
    small = {image: _thumbnail(image) for image in set(found.images.values())}
    own = {owner: small[image] for owner, image in found.images.items()}
    return found, page_of(game).preview(found, own)


def _thumbnail(path: Path) -> str:
    """Inside the page, so that an uploaded file is never served."""
    image, small = images.upright(path), BytesIO()
    image.thumbnail((240, 240))
    image.save(small, "WEBP")
    return f"data:image/webp;base64,{b64encode(small.getvalue()).decode()}"

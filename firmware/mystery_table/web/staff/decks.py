"""The owner's cards and domino pictures: check, look, install and print."""

from base64 import b64encode
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from threading import Lock

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mystery_engine.catalog import CATALOG
from mystery_engine.dooing.cards import Deck
from mystery_engine.game import Malformed
from mystery_table import spreadsheets
from mystery_table.art import illustration_of
from mystery_table.decks import images, installed, installing
from mystery_table.decks.checking import check_deck
from mystery_table.decks.pictures import PicturesFile, check_pictures, shipped_names
from mystery_table.decks.reading import DeckFile, Findings, Problem
from mystery_table.languages import voice_for
from mystery_table.web.board import Token, card_url, emblem_url, picture_urls
from mystery_table.web.guests import download
from mystery_table.web.staff import uploads
from mystery_table.web.visit import data_folder, store

pages = Blueprint("decks", __name__)

_WHAT = "<any(cards, pictures):what>"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# Pictures are decoded for one request at a time: two would pass the service's memory limit.
_DECODING = Lock()


@pages.get("/deck", defaults={"what": "cards"})
@pages.get("/deck/pictures", defaults={"what": "pictures"})
def page(what: str) -> str:
    data, deck = data_folder(), installed.installed_deck(data_folder())
    own = installed.is_installed(data, installed.DECK if what == "cards" else installed.DOMINOES)
    if what == "cards":
        shown = _cards(deck, {card.id: card_url(card, deck) for card in deck.values()})
    else:
        shown = _pictures(installed.picture_terms(data), picture_urls())
    sizes = {"sheet_limit": spreadsheets.MAX_BYTES, "image_limit": images.MAX_BYTES}
    return render_template("staff/deck.html", what=what, own=own, **shown, **sizes)


@pages.get(f"/deck/{_WHAT}.<any(csv, xlsx):kind>")
def template(what: str, kind: str) -> Response:
    write = installing.deck_template if what == "cards" else installing.pictures_template
    xlsx = kind == "xlsx"
    return download(write(xlsx=xlsx), f"{what}.{kind}", _XLSX if xlsx else "text/csv")


@pages.post(f"/deck/{_WHAT}/check")
def upload(what: str) -> str:
    sheet = request.files.get("sheet")
    if not sheet:
        raise Malformed("choose a spreadsheet to check")
    with _DECODING:
        key = uploads.keep(data_folder(), sheet, request.files.getlist("images"))
        found = _checked(what, uploads.sheet_of(data_folder(), key))
        shown = _shown(found)
    return render_template(
        "staff/checked.html", what=what, key=key, name=sheet.filename, found=found, **shown
    )


@pages.post(f"/deck/{_WHAT}/install")
def install(what: str) -> ResponseReturnValue:
    data, before = data_folder(), installed.installed_deck(data_folder())
    put_in = installing.install_deck if what == "cards" else installing.install_pictures
    with _DECODING:
        found = put_in(data, uploads.sheet_of(data, request.form.get("key", "")))
        if found.problems:
            raise Malformed(f"nothing was installed: {found.problems[0]}")
        uploads.clear(data)
    flash("Installed, for the games that start from now on.")
    if isinstance(found, DeckFile) and (new := len(found.cards.keys() - before.keys())):
        flash(f"Cards with new ids, which need tags: {new}.")
    return redirect(url_for(".page", what=what), 303)


@pages.post(f"/deck/{_WHAT}/reset")
def reset(what: str) -> ResponseReturnValue:
    (installing.reset_deck if what == "cards" else installing.reset_pictures)(data_folder())
    flash(f"The shipped {what} are back.")
    return redirect(url_for(".page", what=what), 303)


@pages.get("/print")
def printing() -> str:
    return render_template("staff/print.html")


@pages.get("/print/<game>.pdf")
def pdf(game: str) -> Response:
    from mystery_table.printing.booklets import game_pdf
    from mystery_table.printing.options import Options

    if game not in CATALOG:
        abort(404)
    asked = request.args
    only = tuple(asked.get("only", "").replace(",", " ").split())
    paper, layout = asked.get("paper", "a4"), asked.get("layout", "faces")
    options = Options(paper, layout, "low-ink" in asked, only)
    with _DECODING:
        content = game_pdf(game, data_folder(), options, voice_for(store()))
    return download(content, f"{game}-{paper}.pdf", "application/pdf")


def _checked(what: str, path: Path) -> Findings:
    try:
        return check_deck(path) if what == "cards" else check_pictures(path)
    except Malformed as error:
        return Findings([Problem(error.line, error.cause)])


def _shown(found: Findings) -> dict[str, object]:
    small = {path: _thumbnail(path) for path in set(found.images.values())}
    own = {owner: small[path] for owner, path in found.images.items()}
    if isinstance(found, DeckFile):
        deck = found.cards
        urls = {c.id: own.get(c.id) or emblem_url(illustration_of(c, deck)) for c in deck.values()}
        at_fault = {problem.row for problem in found.problems}
        return _cards(deck, urls) | {"rows": found.rows, "at_fault": at_fault}
    if isinstance(found, PicturesFile):
        return _pictures(found.names, {one: emblem_url(one) for one in shipped_names()} | own)
    return {}


def _cards(deck: Deck, urls: Mapping[str, str]) -> dict[str, object]:
    from mystery_table.printing.cards import KIND_NAMES

    return {"cards": list(deck.values()), "urls": urls, "kinds": KIND_NAMES}


def _pictures(names: Mapping[str, str], urls: Mapping[str, str]) -> dict[str, object]:
    named = shipped_names() | dict(names)
    return {"pictures": [Token(name, urls[picture], picture) for picture, name in named.items()]}


def _thumbnail(path: Path) -> str:
    """Inside the page, so that an uploaded file is never served."""
    image, small = images.upright(path), BytesIO()
    image.thumbnail((240, 240))
    image.save(small, "WEBP")
    return f"data:image/webp;base64,{b64encode(small.getvalue()).decode()}"

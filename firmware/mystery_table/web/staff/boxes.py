"""The boxes: what is tagged, what is missing, and the tags that two tables disagree on."""

from functools import partial

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mystery_engine.phrase import say
from mystery_table.cafe.boxes.contents import Stock, contents, name_of, piece_at
from mystery_table.cafe.boxes.tag_map import write_map
from mystery_table.cafe.usage_report import unseen_pieces, usage_origin
from mystery_table.fleet import bindings
from mystery_table.store.tags import Tagged
from mystery_table.web.following import last_write, render_if_changed
from mystery_table.web.guests import download
from mystery_table.web.staff.messages import show_message
from mystery_table.web.visit import data_folder, games, store

pages = Blueprint("boxes", __name__, url_prefix="/boxes")

# More conflicts than two boxes have pieces come from one mistake, so they are not all listed.
_MOST_CONFLICTS = 250


@pages.get("")
def page() -> Response:
    return render_if_changed(last_write(), _render)


def _render() -> str:
    tags, stock = store().tags, Stock.installed(games(), data_folder())
    return render_template(
        "staff/boxes.html",
        boxes={box: contents(tags, box, stock) for box in tags.boxes()},
        unseen=unseen_pieces(store(), usage_origin(store()), games()),
        conflicts=bindings.conflicts(store())[:_MOST_CONFLICTS],
        name_of=partial(name_of, stock=stock),
    )


@pages.post("/mark")
def mark() -> ResponseReturnValue:
    missing = "missing" in request.form
    box, game = request.form["box"], request.form["game"]
    tagged = Tagged(box, game, request.form["missing" if missing else "found"])
    piece = piece_at(tagged, Stock.installed(games(), data_folder()))
    if piece is None or box not in store().tags.boxes():
        show_message(say("That box has no such piece any more."), "bad")
    elif missing:
        store().tags.mark([tagged], missing=True)
        show_message(say("{piece} is missing from {box}.", piece=piece.name, box=box))
    else:
        store().tags.mark([tagged], missing=False)
        show_message(say("{piece} is back in {box}.", piece=piece.name, box=box))
    return redirect(url_for(".page"), 303)


@pages.post("/keep")
def keep() -> ResponseReturnValue:
    bindings.keep(store(), request.form["key"])
    show_message(say("Settled, for every table."))
    return redirect(url_for(".page"), 303)


@pages.get("/tags.csv")
def tag_map() -> Response:
    content = write_map(store().tags.rows(), Stock.installed(games(), data_folder()))
    return download(content, "tags.csv", "text/csv")

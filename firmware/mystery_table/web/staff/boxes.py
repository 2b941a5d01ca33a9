"""The boxes: what is tagged, what is missing, and the tags that two tables disagree on."""

from contextlib import suppress
from functools import partial

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mystery_engine.game import Malformed
from mystery_engine.phrase import Text, say
from mystery_table.cafe.boxes.contents import Stock, contents, name_of, piece_at
from mystery_table.cafe.boxes.names import MAX_NAME
from mystery_table.cafe.boxes.renaming import (
    InPlay,
    NameTaken,
    remove_box,
    removed_maps,
    rename_box,
)
from mystery_table.cafe.boxes.tag_map import box_in, import_map, write_map
from mystery_table.cafe.usage_report import unseen_pieces, usage_origin
from mystery_table.files import read_bytes
from mystery_table.fleet import bindings
from mystery_table.play.missing_pieces import reported, settle
from mystery_table.store.tags import Tagged
from mystery_table.web import limits
from mystery_table.web.following import last_write, render_if_changed
from mystery_table.web.guests import download
from mystery_table.web.staff.messages import sentence, show_message
from mystery_table.web.visit import data_folder, games, store

pages = Blueprint("boxes", __name__, url_prefix="/boxes")

# More conflicts than two boxes have pieces come from one mistake, so they are not all listed.
_MOST_CONFLICTS = 250
_MOST_NAMED = 10
_GONE = say("Somebody else has just changed that box. Look again.")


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
        reported=reported(store()),
        removed=_removed(),
        longest=MAX_NAME,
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
    settle(tagged, store())
    return redirect(url_for(".page"), 303)


@pages.post("/keep")
def keep() -> ResponseReturnValue:
    bindings.keep(store(), request.form["key"])
    show_message(say("Settled, for every table."))
    return redirect(url_for(".page"), 303)


@pages.post("/rename")
def rename() -> ResponseReturnValue:
    if (old := request.form["box"]) not in store().tags.boxes():
        return _back(_GONE, "bad")
    try:
        new = rename_box(store(), old, request.form["name"])
    except NameTaken as taken:
        return _back(say("There is a box called {box} already.", box=str(taken)), "bad")
    except Malformed as error:
        return _back(sentence(error), "bad")
    return _back(say("{old} is now {new}. Write that on its lid.", old=old, new=new))


@pages.post("/remove")
def remove() -> ResponseReturnValue:
    if (box := request.form["box"]) not in store().tags.boxes():
        return _back(_GONE, "bad")
    remove_box(store(), box, Stock.installed(games(), data_folder()))
    return _back(say("{box} is removed. It can be brought back at the foot of this page.", box=box))


@pages.post("/bring-back")
def bring_back() -> ResponseReturnValue:
    if not (box := _removed().get(name := request.form["map"])):
        return _back(_GONE, "bad")
    path = data_folder() / name
    return _take_in(read_bytes(path, limits.TAG_MAP), box)


@pages.post("/upload")
@limits.upload_of(limits.TAG_MAP)
def upload() -> ResponseReturnValue:
    if not (file := request.files.get("map")):
        return _back(say("Choose a tag map to upload."), "bad")
    return _take_in(file.stream.read(), file.filename)


@pages.get("/tags.csv")
def tag_map() -> Response:
    content = write_map(store().tags.rows(), Stock.installed(games(), data_folder()))
    return download(content, "tags.csv", "text/csv")


@pages.errorhandler(InPlay)
def _in_play(box: InPlay) -> ResponseReturnValue:
    why = say("A game is being played with {box}. Try again afterwards.", box=str(box))
    return _back(why, "bad")


def _take_in(content: bytes, name: str | None) -> ResponseReturnValue:
    tags, stock = store().tags, Stock.installed(games(), data_folder())
    before = set(tags.rows())
    try:
        rows = import_map(tags, stock, content, name)
    except Malformed as error:
        cause: Text = sentence(error)[:300]
        if error.line:
            cause = say("Row {row}: {cause}", row=error.line, cause=cause)
        return _back(say("Nothing was changed. {cause}", cause=cause), "bad")
    boxes = list(dict.fromkeys(row.box for row in rows))
    # A message travels in the cookie, which has no room for a whole café's boxes.
    named = ", ".join(boxes[:_MOST_NAMED]) + "…" * (len(boxes) > _MOST_NAMED)
    changed = sum(row not in before for row in rows)
    read = say(
        "{boxes}: {count} read, {changed} new or changed.",
        boxes=named,
        count=len(rows),
        changed=changed,
    )
    show_message(read)
    if other := sum(not piece_at(row.tagged, stock) for row in rows):
        waiting = say("Cards that play only once their deck is installed: {count}.", count=other)
        show_message(waiting, "warn")
    return redirect(url_for(".page"), 303)


def _removed() -> dict[str, str]:
    """Maps a file's name to the box that it would bring back. Each box is offered once."""
    found, here = dict[str, str](), store().tags.boxes()
    for path in removed_maps(data_folder())[:_MOST_NAMED]:
        with suppress(Malformed):
            box = box_in(read_bytes(path, limits.TAG_MAP))
            if box not in (*here, *found.values()):
                found[path.name] = box
    return found


def _back(message: Text, tone: str = "good") -> ResponseReturnValue:
    show_message(message, tone)
    return redirect(url_for(".page"), 303)

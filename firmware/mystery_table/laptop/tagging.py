"""Tagging in the window. It asks for no PIN, because whoever sees the window has the computer."""

from collections.abc import Sequence
from functools import partial

from mystery_engine.game import Piece
from mystery_engine.phrase import Text, say
from mystery_table.cafe.boxes.contents import Stock, contents_for
from mystery_table.cafe.boxes.names import free_names
from mystery_table.cafe.boxes.tagging import Stack
from mystery_table.games.catalog import GAMES
from mystery_table.games.table_game import TableGame
from mystery_table.laptop.usb_readers import UsbReaders
from mystery_table.table.boxes.menus import BoxMenus
from mystery_table.table.boxes.tapping import Tagging
from mystery_table.table.choice import Choice
from mystery_table.table.first_boot.reader import TryingReader
from mystery_table.table.flow import Flow
from mystery_table.table.scene import Action, Scene
from mystery_table.views import Label


def tag_pieces(flow: Flow, readers: UsbReaders, back: Scene) -> Scene:
    """A new reader is learnt first, or its numbers would be stored in the wrong spelling."""
    which = partial(_which_pieces, flow, back)
    if flow.store.tags.boxes() and not readers.misspells:
        return which()
    return TryingReader(readers, flow.devices, flow.store.tags, which, back)


def _which_pieces(flow: Flow, back: Scene) -> Scene:
    store, stock = flow.store, Stock.installed(GAMES, flow.store.data)
    menus = BoxMenus(store, GAMES)
    if len(boxes := store.tags.boxes()) > 1:
        return menus.tagging(back)
    box = (boxes or free_names([], menus.number))[0]

    def offer(game: TableGame, key: str, pieces: Sequence[Piece], detail: Text) -> Action:
        stack = Stack(store.tags, stock, box, game, pieces)
        label = Label(
            f"{key} {game.id}", game.piece_set.to_tag(len(pieces)), detail, game.words.emblem
        )
        return Action(
            label, lambda: Tagging(store, stack, back, partial(_which_pieces, flow, back))
        )

    answers = []
    for game in GAMES.values():
        untagged = contents_for(store.tags, box, game, stock).untagged
        starter = set(game.starter(stock.pieces[game.id]))
        if 0 < len(first := [one for one in untagged if one.id in starter]) < len(untagged):
            answers.append(offer(game, "starter", first, say("For a first game")))
        if untagged:
            answers.append(offer(game, "tag", untagged, game.title))
    if boxes:
        answers.append(
            Action(Label("replace", say("Replace a piece")), partial(menus.replace, back))
        )
    answers.append(Action(Label("done", say("Done")), partial(flow.back_to_play, back)))
    hint = say("Stack the pieces in the order they were printed.")
    return Choice(say("Tag my pieces"), answers, back, hint=hint)

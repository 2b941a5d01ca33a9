"""A game of dominoes, played by tapping. It keeps its own count, to hold against the table's."""

import json
import shlex
from collections import Counter
from collections.abc import Callable
from itertools import combinations_with_replacement
from typing import Any

from image.boot_test.table import PROGRAM, Table, expect, until
from image.host import run

PICTURES = ("scooby", "shaggy", "velma", "daphne", "fred", "van", "ghost")
TILES = list(combinations_with_replacement(PICTURES, 2))
OPENING = ("van", "van")
HAND, FIGURE = 5, 2


def import_box(table: Table) -> None:
    rows = [f"Owl box,dominoes,{'-'.join(tile)},{table.uids[frozenset(tile)]}" for tile in TILES]
    tag_map = shlex.quote("\n".join(["box,game,piece,uid", *rows]))
    table.run(f"echo {tag_map} > /tmp/box.csv && mystery-table box import /tmp/box.csv")


def begin(table: Table, press: Callable[[str], None]) -> None:
    """A tile chooses its game. After that, the table's own suggestions lead to a start."""
    table.tap(table.uids[frozenset(OPENING)])
    for _ in range(15):
        if table.status()["playing"]:
            break
        press("ok")
    expect("A game has begun", table.status()["playing"])
    table.tap(table.uids[frozenset(OPENING)])
    table.wait_for("Who opens")
    press("left")
    until("the opening double to be saved", lambda: moves(table.record()), 90)


def moves(record: list[str]) -> list[list[str]]:
    """Returns those that stand: an undo takes back the move before it."""
    made: list[list[str]] = []
    for words in map(str.split, record):
        if words[0] == "undo":
            made.pop()
        elif words[0].isdigit():
            made.append(words)
    return made


def position(table: Table, record: list[str]) -> Any:
    (saved := table.evidence / "game.txt").write_text("\n".join(record))
    return json.loads(run(PROGRAM, "replay", "--json", saved))


def play(table: Table, count: int = 100, first: str = "") -> list[str]:
    """That many more moves, or to the end. Each must reach the record as it was made.

    A tile with the picture `first` is laid as soon as it can be.
    """
    record = table.record()
    for _ in range(count):
        now = position(table, record)
        if now["over"]:
            break
        tile = _next_tile(moves(record), now, first)
        if tile:
            table.tap(table.uids[frozenset(tile)])
        # With both pictures open, the table asks which one joins.
        if tile and len(set(tile) & set(now["open"])) == 2:
            table.press("left")
        elif not tile:
            table.press("ok")
        record = _grown(table, record)
        seat, verb, *piece = moves(record)[-1]
        made = (int(seat), verb, set(piece[0].split("-")) if piece else set())
        expect("The move", made, (now["turn"], "play" if tile else "draw", set(tile or ())))
    return record


def _grown(table: Table, record: list[str]) -> list[str]:
    later = until("the move to be saved", lambda: (r := table.record()) != record and r, 90)
    assert later
    expect("The record before the move", later[:-1], record)
    return later


def _next_tile(made: list[list[str]], now: Any, first: str) -> tuple[str, str] | None:
    """None is a draw, which every game has one of. The winner's last tile takes the figure."""
    if len(made) >= 3 and not any(move[1] == "draw" for move in made):
        return None
    laid = [set(move[2].split("-")) for move in made if move[1] == "play"]
    is_last = now["tiles"][now["turn"] - 1] == 1
    fitting = [tile for tile in TILES if set(tile) not in laid and set(tile) & set(now["open"])]
    fitting = [tile for tile in fitting if first in tile] or fitting
    return min(fitting, key=lambda t: (("scooby" in t) != is_last, len(set(t) & set(now["open"]))))


def expect_result(table: Table, record: list[str]) -> list[int]:
    ending, counted = position(table, record), scores(record)
    expect("The scores", (ending["over"], ending["scores"]), (True, counted))
    names = [line.split()[1] for line in record if line.startswith("player ")]
    table.wait_for(f"{names[counted.index(min(counted))]} wins")
    table.photograph("result")
    return counted


def scores(record: list[str]) -> list[int]:
    """By the rulebook: tiles left, less two for whoever holds the figure."""
    change, holder = Counter[str](), None
    for seat, verb, *piece in moves(record):
        change[seat] += 1 if verb == "draw" else -1
        holder = seat if piece and "scooby" in piece[0] else holder
    seats = map(str, range(1, 1 + sum(line.startswith("player ") for line in record)))
    return [HAND + change[seat] - FIGURE * (seat == holder) for seat in seats]

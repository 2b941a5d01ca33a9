"""`demo`: bots play one game through the whole product, in the terminal."""

import json
import random
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import cast

from mystery_engine.game import Malformed
from mystery_engine.match import Entry, Match
from mystery_hardware.simulated.speaker import RecordingSpeaker
from mystery_table.cli import FAILED, FINE, complain
from mystery_table.cli.options import add_data, add_rules, rules_for_bots
from mystery_table.games.catalog import GAMES
from mystery_table.games.table_game import TableGame
from mystery_table.play.playable import code_of
from mystery_table.service.data_folder import open_table
from mystery_table.store.games import Origin, State
from mystery_table.store.restoring import no_restore
from mystery_table.store.status import Status, StatusPublisher
from mystery_table.virtual.demo import demonstrate
from mystery_table.virtual.fingers import Stuck
from mystery_table.virtual.listening import ListeningTable
from mystery_table.words.game_words import words_of

PLAYERS, PAUSE = 4, 0.4


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--players", type=int, default=PLAYERS, metavar="N")
    parser.add_argument("--seed", metavar="S", help="the same seed plays the same game")
    parser.add_argument("--fast", action="store_true", help="drop the pauses")
    parser.add_argument("--json", action="store_true", help="a line of JSON per saved move")
    parser.add_argument(
        "--audio", type=Path, metavar="FILE.wav", help="write what the speaker would have played"
    )
    mystery = parser.add_mutually_exclusive_group()
    mystery.add_argument("--season", action="store_true", help="the first case of a new season")
    mystery.add_argument("--code", metavar="CODE", help="the case that this code stands for")
    add_rules(parser)
    add_data(parser)


def run(args: Namespace) -> int:
    game, rules, keys = GAMES[args.game], args.rule, tuple[str, ...]()
    if args.season or args.code is not None:
        mode = cast(TableGame, game.ways_to_play[0])
        keys = tuple(mode.simulation.way_in(args.season, args.code))
        rules = [*rules, *map("=".join, mode.chosen_by.items())]
    if args.players not in (seats := game.mode(rules_for_bots(game, rules)).people):
        raise Malformed(f"{game.id} takes {seats[0]} to {seats[-1]} players, not {args.players}")
    return play(
        args.data,
        game,
        args.players,
        args.seed,
        fast=args.fast,
        as_json=args.json,
        rules=rules,
        keys=keys,
        audio=args.audio,
    )


def play(
    data: Path,
    game: TableGame,
    players: int = PLAYERS,
    seed: str | None = None,
    *,
    fast: bool = False,
    as_json: bool = False,
    rules: Sequence[str] = (),
    keys: Sequence[str] = (),
    audio: Path | None = None,
) -> int:
    def report(entry: Entry, match: Match) -> None:
        said = table.take_said(len(match.entries))
        line: dict[str, object] = {
            "move": str(entry),
            "scores": match.position.scores,
            "said": said,
        }
        facts = match.position.summary()
        # A mystery's first line names its plot, and its last gives the codes.
        keys_shown = (
            ("plot",) if len(match.entries) == 1 else ("next", "code") * match.position.over
        )
        line |= {key: facts[key] for key in keys_shown if key in facts}
        print(
            json.dumps(line) if as_json else f"{entry!s:34} {_scores(match)}".rstrip(), flush=True
        )
        time.sleep(0 if fast else PAUSE)

    seed, asked = seed or str(random.randrange(10**6)), rules_for_bots(game, rules)
    with ExitStack() as stack:
        opened = stack.enter_context(closing(open_table(data)))
        if note := opened.message:
            print(note.text, note.detail, file=sys.stderr)
        stack.enter_context(closing(StatusPublisher(data))).publish(Status(Origin.DEMO))
        # Unlike a table it cannot start afresh half way, so a restore is refused meanwhile.
        stack.enter_context(no_restore(data))
        games = opened.store.games
        if earlier := games.latest_in(Origin.DEMO, State.OPEN):
            games.set_state(earlier.id, State.CLOSED)
        table = stack.enter_context(closing(ListeningTable(data, Origin.DEMO, random.Random(seed))))
        table.table.flow.asked_rules = asked
        if audio:
            speaker = RecordingSpeaker(stack.enter_context(audio.open("wb")), table.clock)
            table.devices.loudspeaker = stack.enter_context(closing(speaker))
        try:
            match = demonstrate(table, game, players, seed, report, keys)
        except Stuck as stuck:
            # Bots play honestly, so what stops them is what the screen complains of.
            note = table.table.screen.note
            return complain(f"{note.text} {note.detail}" if note else stuck, FAILED)
    if not as_json:
        winners = " and ".join(map(match.position.setup.name, match.position.winners))
        ending = f"is won by {winners}" if winners else "is lost"
        print(f"\n{game.title} (seed {seed}) {ending}: {_scores(match)}".rstrip(": ") + ".")
        if code := code_of(match.position):
            print(f"Code: {code}")
    return FINE


def _scores(match: Match) -> str:
    if words_of(match.setup.game).counted is None:
        return ""
    scores = zip(match.position.setup.players, match.position.scores, strict=True)
    return ", ".join(f"{player.name} {score}" for player, score in scores)

"""`replay`: referees game records."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from mystery_engine.game import Malformed, Setup
from mystery_engine.record import Replay, replay
from mystery_table.cli import FAILED, FINE, UNREADABLE, complain
from mystery_table.cli.record_files import read_record_file


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument("--json", action="store_true", help="one line of JSON per file")


def run(args: Namespace) -> int:
    status = FINE
    for file in args.files:
        try:
            record = read_record_file(Path(file))
        except Malformed as error:
            status = complain(error, UNREADABLE)
            continue
        result = replay(record)
        print((_as_json if args.json else _as_text)(file, record.setup, result))
        if refusal := result.refusal:
            why = f"{file}:{result.line}: refused by rule {refusal.rule}: {refusal}"
            status = max(status, complain(why, FAILED))
    return status


def _as_json(file: str, setup: Setup, result: Replay) -> str:
    report = {
        "file": file,
        "over": False,
        "turn": None,
        "scores": [],
        "winners": [],
        "refused": None,
    }
    facts: dict[str, object] = {}
    if result.match:
        now = result.match.position
        facts = {"over": now.over, "turn": now.turn, "scores": now.scores, "winners": now.winners}
        facts |= now.summary()
    if refusal := result.refusal:
        facts["refused"] = {"line": result.line, "rule": refusal.rule, "message": str(refusal)}
    return json.dumps({**report, **facts})


def _as_text(file: str, setup: Setup, result: Replay) -> str:
    if result.match is None:
        return f"{file}: the game cannot start"
    now = result.match.position
    scores = ", ".join(f"{setup.name(seat)} {now.scores[seat - 1]}" for seat in setup.seats)
    if now.over:
        state = f"won by {' and '.join(map(setup.name, now.winners))}"
    else:
        state = f"{setup.name(now.turn)} to move" if now.turn else "not opened yet"
    return f"{file}: {scores}; {state}{' (corrected)' if result.match.corrected else ''}"

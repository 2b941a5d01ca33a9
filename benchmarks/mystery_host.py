"""How much the host says to a party that comes back, and how much of it is new.

python benchmarks/mystery_host.py [--seasons N] [--transcript]

Bots play each case of a season on a fresh table, by its code, and let the host finish every line.
"""

import argparse
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from mystery_table.games.catalog import GAMES
from mystery_table.games.dooing.mystery.codes import SeasonCode
from mystery_table.store.games import Origin
from mystery_table.virtual.demo import demonstrate
from mystery_table.virtual.listening import ListeningTable


def play(code):
    """Returns the host's sentences, the seconds that the opening took, and the next code."""
    said, opening, game = [], [], GAMES["dooing"]
    with (
        tempfile.TemporaryDirectory() as data,
        closing(ListeningTable(Path(data), Origin.DEMO, Random(code))) as table,
    ):
        noting = table.loop.on_outcome

        def note(outcome):
            noting(outcome)
            live = table.table.game
            if outcome.said and live and not live.position.turns and not tapped():
                opening.append(table.table.host.seconds_left(table.clock.now()))

        def tapped():
            return any(one.key == "cancel" for one in table.table.screen.buttons.values())

        def report(_, match):
            said.extend(table.take_said(len(match.entries)))

        table.loop.on_outcome = note
        keys = game.ways_to_play[0].simulation.way_in(False, code)
        end = demonstrate(table, game, 4, code, report, keys).position
    return said, sum(opening), end.next_code


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seasons", type=int, default=5)
    parser.add_argument("--transcript", action="store_true")
    args = parser.parse_args()
    print("season | words a game | seconds of opening | fifth game's sentences heard before")
    for seed in range(args.seasons):
        code, games, openings = str(SeasonCode("normal", seed)), [], []
        while code:
            said, seconds, code = play(code)
            games.append(said)
            openings.append(round(seconds))
            if args.transcript:
                print(f"\nCase {len(games)}:", *said)
        earlier = {sentence for game in games[:4] for sentence in game}
        long = [sentence in earlier for sentence in games[4] if len(sentence.split()) >= 5]
        words = [len(" ".join(game).split()) for game in games]
        print(seed, words, openings, f"{sum(long) / len(long):.0%}", sep=" | ", flush=True)


if __name__ == "__main__":
    main()

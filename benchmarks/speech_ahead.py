"""What it costs to record a café's deck and a name with Piper.

    mystery-table voice add --data FOLDER; python -m benchmarks.speech_ahead FOLDER

The deck is the shipped one with a word added to each name and sentence, so that none has a clip.
One more card has 120 words with no stop, and a number of 40 digits.
"""

import resource
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from mystery_engine.phrase import Translator
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.sound import ahead, piper
from mystery_table.sound.sentences import split_sentences
from mystery_table.sound.studio import Studio


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    cards = shipped_deck().values()
    deck = [f"Now {one}" for card in cards for one in (card.name, *split_sentences(card.text))]
    deck += ["the ghost runs round and round " * 20, "1234567890" * 4]
    with TemporaryDirectory() as folder:
        data = Path(folder)
        (data / piper.FOLDER).symlink_to(Path(sys.argv[1], piper.FOLDER).resolve())
        for title, words in ("a name", ["Zoe", "Zoe's"]), ("a deck", deck):
            started, before = time.monotonic(), children_seconds()
            made = Studio(data, lambda: ("en", Translator()), words.copy).work()
            size = sum(file.stat().st_size for file in (data / ahead.FOLDER).rglob("*.ogg"))
            peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6
            print(
                f"{title}: {made} files, {size / 1e6:.2f} MB, {children_seconds() - before:.1f} s"
                f" of CPU, {time.monotonic() - started:.1f} s in all, peak {peak:.0f} MB"
            )


if __name__ == "__main__":
    main()

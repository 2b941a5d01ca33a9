"""Keeps Piper busy, in the background, with the words that the table has no recording of."""

import logging
import shutil
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from threading import Event, Thread

from mystery_engine.phrase import Translator
from mystery_table.sound import ahead, piper
from mystery_table.sound.clips import RECORDED_LANGUAGE, clip_of, words_of
from mystery_table.sound.pronouncing import by_script, pronounceable
from mystery_table.sound.sentences import split_sentences
from mystery_table.sound.speech import shipped

log = logging.getLogger(__name__)

# These are the seconds between looks for work, and of rest after Piper has failed.
LOOK, REST = 1.0, 300.0
# Speech is never made on a disk with less room than this, which the games may need.
SPARE_BYTES = 200 * 10**6
# Only the latest of the words that espeak-ng had to speak are kept for recording.
MOST_MISSED = 200
NUMBERS = range(100)


class Studio:
    """The table has one. Only `find` and `close` are called from other threads."""

    def __init__(
        self,
        data: Path,
        language: Callable[[], tuple[str, Translator]],
        own_words: Callable[[], Iterable[str]],
    ) -> None:
        """`own_words` gives the names and texts on the installed pieces."""
        self._data, self._language, self._own_words = data, language, own_words
        self._voices: dict[str, Path] = {}
        self._piper: piper.Piper | None = None
        # Each holds words and their language. They are served in this order.
        self._asked = deque[tuple[str, str]]()
        self._missed = deque[tuple[str, str]](maxlen=MOST_MISSED)
        self._stock: Iterator[tuple[str, str]] = iter(())
        self._stocked_for: object = None
        self._closed = Event()
        self._thread = Thread(target=self._run, name="studio", daemon=True)

    def start(self) -> "Studio":
        self._thread.start()
        return self

    def find(self, words: str, language: str) -> Path | None:
        """Returns the recording of these words. If there is none, it will be made for next time."""
        model = self._voices.get(language)
        if not (file := ahead.made_for(self._data, model, words)) and model:
            self._missed.append((words, language))
        return file

    def work(self) -> int:
        """Records all that is wanted, lets Piper exit, and returns how many files were made."""
        self._voices, made = piper.voices(self._data), 0
        if not (self._voices and (python := piper.python_with_piper())):
            return 0
        try:
            while not self._closed.is_set() and (wanted := self._next()):
                self._record(python, *wanted)
                made += 1
        finally:
            self._dismiss()
            if made:
                ahead.prune(self._data)
        return made

    def close(self) -> None:
        self._closed.set()
        if running := self._piper:
            running.interrupt()
        if self._thread.is_alive():
            self._thread.join(LOOK)

    def _run(self) -> None:
        # What is already recorded is found from the start, but new work waits for the launch.
        self._voices, wait = piper.voices(self._data), LOOK
        while not self._closed.wait(wait):
            try:
                self.work()
                wait = LOOK
            except (piper.PiperFailed, OSError) as error:
                if not self._closed.is_set():
                    log.warning("espeak-ng speaks new words for now, as Piper failed: %s", error)
                wait = REST

    def _next(self) -> tuple[str, Path, Path] | None:
        """Looks for requests before each recording, so that a name never waits for a deck."""
        language, translator = self._language()
        self._asked.extend(_in_scripts(ahead.take_requests(self._data), language))
        decks = self._data / "decks"
        state = language, self._voices, decks.exists() and decks.stat().st_mtime_ns
        if state != self._stocked_for:
            self._stocked_for = state
            self._stock = _in_scripts(self._all_words(language, translator), language)
        while True:
            waiting = self._asked or self._missed
            if (wanted := waiting.popleft() if waiting else next(self._stock, None)) is None:
                return None
            words, tongue = wanted
            if (model := self._voices.get(tongue)) and not shipped(words, tongue):
                file = ahead.file_for(self._data, model, words)
                if words_of(words) and not file.exists():
                    return pronounceable(words, tongue), model, file

    def _all_words(self, language: str, translator: Translator) -> Iterator[str]:
        for words in self._own_words():
            for sentence in split_sentences(words):
                # Each side of a Location is also named alone.
                for name in dict.fromkeys((sentence, *sentence.split(" / "))):
                    yield name if name.endswith((*".!?",)) else f"{name}."
        if language != RECORDED_LANGUAGE and language in self._voices:
            yield from (f"{number}." for number in NUMBERS)
            yield from ahead.runs_in(_spoken_translations(translator))

    def _record(self, python: Path, words: str, model: Path, file: Path) -> None:
        if shutil.disk_usage(self._data).free < SPARE_BYTES:
            raise OSError("the disk is nearly full")
        if self._piper and self._piper.model != model:
            self._dismiss()
        file.parent.mkdir(exist_ok=True)
        self._piper = self._piper or piper.Piper(python, model)
        self._piper.record(words, file)

    def _dismiss(self) -> None:
        running, self._piper = self._piper, None
        if running:
            running.close()


def _in_scripts(texts: Iterable[str], language: str) -> Iterator[tuple[str, str]]:
    return (stretch for words in texts for stretch in by_script(words, language))


def _spoken_translations(translator: Translator) -> Iterator[str]:
    """A text is one that the host speaks if its English has clips."""
    # gettext has no public way to list a catalogue. A plural's key is its English and a number.
    for key, translation in getattr(translator.translations, "_catalog", {}).items():
        runs = filter(words_of, ahead.runs_in([key if isinstance(key, str) else key[0]]))
        if key and all(map(clip_of, runs)):
            yield translation
        # This lets the table's own thread run between the thousands of texts.
        time.sleep(0)

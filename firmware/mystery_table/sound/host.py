"""The host chooses what to say of the lines that it is given, and remembers what was heard."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from mystery_engine.phrase import Text, Translator
from mystery_table.sound.line import Line, rest_after, voice_of
from mystery_table.sound.sentences import split_sentences
from mystery_table.sound.suspects import manner_of

# This is the clips' pace. It times the captions, whether or not anything plays the speech.
SECONDS_A_LETTER, SECONDS_A_SENTENCE = 0.055, 0.65
# A line that is cut off after this share of it still counts as heard.
ENOUGH = 0.7
# The last caption stays this much longer, for slow readers.
LINGER = 2.0


class Talk(StrEnum):
    """Says how much the host speaks."""

    FULL = "full"
    BRIEF = "brief"
    OFF = "off"

    @classmethod
    def _missing_(cls, value: object) -> "Talk":
        """A later release may have stored a choice that this one lacks."""
        return cls.FULL


@dataclass(frozen=True)
class Said:
    text: Text
    # These are in the table's language.
    words: str
    line: Line
    starts: float
    ends: float

    @property
    def followed_at(self) -> float:
        return self.ends + rest_after(self.text)


def seconds_for(words: str) -> float:
    return SECONDS_A_LETTER * len(words) + SECONDS_A_SENTENCE * len(split_sentences(words))


class Host:
    def __init__(self) -> None:
        self._begun, self._heard = Counter[str](), Counter[str]()
        self.has_played_before = False
        # This holds all that has been said since the last interruption or silence.
        self._speech: list[Said] = []

    def speak(
        self, lines: Iterable[Line], talk: Talk, translator: Translator, now: float
    ) -> tuple[Said, ...]:
        """Queues these lines after whatever the host is already saying."""
        if not self.is_speaking(now):
            self.hush(now)
        first = len(self._speech)
        for line in lines:
            if words := translator(text := self._wording(line, talk)):
                starts = self._speech[-1].followed_at if self._speech else now
                pace = 1 if (voice := voice_of(text)) is None else manner_of(voice).pace
                ends = starts + seconds_for(words) / pace
                self._speech.append(Said(text, words, line, starts, ends))
        return tuple(self._speech[first:])

    def hush(self, now: float) -> None:
        for said in self._speech:
            self._heard[said.line.topic] += now >= said.starts + ENOUGH * (said.ends - said.starts)
        self._speech.clear()

    def forget(self) -> None:
        """Forgets which lines were heard, because a new party has heard none."""
        self._heard.clear()
        self.has_played_before = False

    def is_speaking(self, now: float) -> bool:
        return bool(self._speech) and now < self._speech[-1].followed_at

    def seconds_left(self, now: float) -> float:
        return self._speech[-1].followed_at - now if self.is_speaking(now) else 0

    def caption(self, now: float) -> Text:
        """Returns what is being said, unless the screen already shows it."""
        current = next((said for said in self._speech if now < said.followed_at), None)
        if current is None and self._speech and now < self._speech[-1].ends + LINGER:
            current = self._speech[-1]
        return current.text if current and not current.line.shown else ""

    def _wording(self, line: Line, talk: Talk) -> Text:
        if talk is Talk.OFF or (talk is Talk.BRIEF and line.extra):
            return ""
        times = min(line.times, 1) if talk is Talk.BRIEF else line.times
        learnt = line.lesson and self.has_played_before
        known = line.short and (learnt or self._heard[line.topic] >= times)
        wordings = line.short if known else line.wordings
        self._begun[line.topic] += 1
        return wordings[(self._begun[line.topic] - 1) % len(wordings)]

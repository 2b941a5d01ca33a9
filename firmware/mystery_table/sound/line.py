"""The lines that a game or a scene gives the host to say."""

from dataclasses import dataclass

from mystery_engine.phrase import Phrase, Series, Text


@dataclass(frozen=True, slots=True)
class Voiced(Series):
    """Words with a way of saying them. They are translated and captioned like any other text."""

    # This is the suspect's voice that speaks them, or None for the host's.
    voice: int | None = None
    # This many seconds of silence follow them.
    rest: float = 0


@dataclass(frozen=True)
class Line:
    """One thing to say, with every way of saying it. Make it with `line`."""

    wordings: tuple[Text, ...]
    short: tuple[Text, ...]
    times: int
    extra: bool
    shown: bool
    topic: str
    lesson: bool


def line(
    *wordings: Text,
    short: Text | tuple[Text, ...] = (),
    times: int = 1,
    extra: bool = False,
    shown: bool = False,
    topic: str = "",
    lesson: bool = False,
    voice: int | None = None,
    rest: float = 0,
) -> Line:
    """Makes a line. The host takes the `wordings` in turn, and a wording of "" is silence.

    `short` takes their place once the line has been heard to its end `times` times.
    An `extra` is a joke or a bit of colour, which a brief host leaves out.
    `shown` means that the screen has these words already, so they need no caption.
    Lines of one `topic` count as the same line. It defaults to the first wording's template.
    A `lesson` is short from the start for a party that has played before.
    `rest` is the seconds for which the host then keeps quiet, so that somebody can act.
    `voice` is the number, from 0 to 7, of the suspect's voice that speaks it in the host's place.
    """
    shorter = short if isinstance(short, tuple) else (short,)
    if voice is not None or rest:
        wordings = tuple(Voiced((one,), voice=voice, rest=rest) for one in wordings)
        shorter = tuple(Voiced((one,), voice=voice, rest=rest) for one in shorter)
    return Line(wordings, shorter, times, extra, shown, topic or _topic_of(wordings[0]), lesson)


def read_out(*texts: Text) -> list[Line]:
    """Makes lines of words that are already on the screen."""
    return [line(text, shown=True) for text in texts]


def voice_of(text: Text) -> int | None:
    """Returns the suspect's voice that speaks a text, or None for the host's."""
    return text.voice if isinstance(text, Voiced) else None


def rest_after(text: Text) -> float:
    return text.rest if isinstance(text, Voiced) else 0


def _topic_of(text: Text) -> str:
    if isinstance(text, Series):
        return " ".join(map(_topic_of, text.parts))
    return text.template if isinstance(text, Phrase) else str(text)

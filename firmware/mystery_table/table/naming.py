"""Names the players. An emblem takes one press, and spelling a name is optional."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from typing import NamedTuple

from mystery_engine.phrase import Translator, say
from mystery_table.play.party import FAMILY, NICKNAMES
from mystery_table.table.choice import Choice
from mystery_table.table.scene import Action, Response, Scene
from mystery_table.views import Label, Note, Tone

LONGEST_NAME = 12
# These are the letters on offer. A translation adds those of its own language.
_ALPHABET = say("ABCDEFGHIJKLMNOPQRSTUVWXYZ")


class Who(NamedTuple):
    name: str
    emblem: str
    # This is the ghost's level, if the table plays this seat.
    ghost: str | None = None


def nicknamed(count: int, translator: Translator) -> tuple[Who, ...]:
    return tuple(Who(translator(name), emblem) for emblem, name in NICKNAMES.items())[:count]


@dataclass(frozen=True)
class Naming:
    count: int
    translator: Translator
    done: Callable[[tuple[Who, ...]], Scene]

    def ask(self, named: tuple[Who, ...], back: Scene) -> Scene:
        if len(named) == self.count:
            return self.done(named)

        def take(who: Who) -> Response:
            if any(who.name == other.name for other in named):
                why = say("Somebody is called {name} already.", name=who.name)
                return Note(why, say("Add a letter."), Tone.REFUSED)
            return self.ask((*named, who), scene)

        def spell() -> Scene:
            return self._spelling("", lambda name: take(Who(name, spare[0])), scene)

        spare = [one for one in NICKNAMES if all(one != who.emblem for who in named)]
        answers = [
            Action(Label(key, who.name, emblem=who.emblem), partial(take, who))
            for key, who in self._suggestions(spare)
            if all(who.name != other.name and who.emblem != other.emblem for other in named)
        ]
        answers.append(Action(Label("spell", say("Spell it"), emblem="gang"), spell))
        title = say("Who sits in seat {seat}?", seat=len(named) + 1)
        scene = Choice(title, answers, back, hint=say("Seats run to the left."))
        return scene

    def _suggestions(self, spare_emblems: list[str]) -> Iterator[tuple[str, Who]]:
        yield from ((who.emblem, who) for who in nicknamed(len(NICKNAMES), self.translator))
        for (key, name), emblem in zip(FAMILY.items(), cycle(spare_emblems)):
            yield key, Who(self.translator(name), emblem)

    def _spelling(
        self, name: str, take: Callable[[str], Response], back: Scene, cursor: int = 1
    ) -> Scene:
        """Each letter is a scene, so going back rubs one out."""

        def add(letter: str, at: int) -> Response:
            if len(name) == LONGEST_NAME:
                why = say("A name has at most {most} letters.", most=LONGEST_NAME)
                return Note(why, say("Choose Done, or go back a letter."), Tone.REFUSED)
            return self._spelling((name + letter).capitalize(), take, scene, at)

        answers = [
            Action(Label(letter, letter), partial(add, letter, at))
            for at, letter in enumerate(self.translator(_ALPHABET), 1)
        ]
        answers.insert(0, Action(Label("done", say("Done")), lambda: take(name) if name else back))
        scene = Choice(name or say("Spell the name"), answers, back, cursor=cursor)
        return scene

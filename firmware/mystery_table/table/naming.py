"""Names the players. An emblem takes one press, and spelling a name is optional."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from typing import NamedTuple

from mystery_engine.phrase import Translator, say
from mystery_table.play.party import FAMILY, NICKNAMES
from mystery_table.table.scene import Action, Navigator, Response, Scene
from mystery_table.table.spelling import Spelling, TypingChoice
from mystery_table.views import Label, Note, Tone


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
    navigator: Navigator
    done: Callable[[tuple[Who, ...]], Scene]

    def ask(self, named: tuple[Who, ...], back: Scene) -> Scene:
        if len(named) == self.count:
            return self.done(named)

        def take(who: Who) -> Response:
            if any(who.name.casefold() == other.name.casefold() for other in named):
                why = say("Somebody is called {name} already.", name=who.name)
                return Note(why, say("Add a letter."), Tone.REFUSED)
            return self.ask((*named, who), scene)

        spare = [one for one in NICKNAMES if all(one != who.emblem for who in named)]
        spelling = Spelling(self.navigator, lambda name: take(Who(name, spare[0])))
        answers = [
            Action(Label(key, who.name, emblem=who.emblem), partial(take, who))
            for key, who in self._suggestions(spare)
            if all(who.name != other.name and who.emblem != other.emblem for other in named)
        ]
        spell = Label("spell", say("Spell it"), emblem="gang")
        answers.append(Action(spell, lambda: spelling.start(scene)))
        title = say("Who sits in seat {seat}?", seat=len(named) + 1)
        scene: TypingChoice = TypingChoice(title, answers, back, hint=say("Seats run to the left."))
        scene.typed = partial(spelling.typed, back=scene)
        return scene

    def _suggestions(self, spare_emblems: list[str]) -> Iterator[tuple[str, Who]]:
        yield from (
            (who.emblem, who) for who in nicknamed(len(NICKNAMES), self.navigator.translator)
        )
        for (key, name), emblem in zip(FAMILY.items(), cycle(spare_emblems)):
            yield key, Who(self.navigator.translator(name), emblem)

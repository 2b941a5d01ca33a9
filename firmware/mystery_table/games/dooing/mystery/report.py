"""One case, whole, for `mystery-table case`."""

from collections.abc import Sequence

from mystery_engine.dooing.mystery.case import Secret
from mystery_engine.dooing.mystery.clues import Answer, Clue, Trace
from mystery_engine.dooing.mystery.position import MysteryPosition
from mystery_engine.phrase import Text, say
from mystery_table.games.dooing.mystery import ending, telling
from mystery_table.games.dooing.mystery.explaining.parts import Explanation
from mystery_table.games.dooing.mystery.maker import all_clues
from mystery_table.games.dooing.mystery.names import listed, sentences
from mystery_table.games.dooing.mystery.opening import premise, season_so_far
from mystery_table.games.dooing.mystery.plots import plot_of, solver_of
from mystery_table.games.dooing.mystery.reasoning.shortest import shortest_proof
from mystery_table.games.dooing.mystery.reasoning.steps import steps
from mystery_table.games.dooing.mystery.story import Story, story_of


def opening(position: MysteryPosition) -> list[Text]:
    """Gives all that players are told at the start, in paragraphs."""
    story = story_of(position)
    things = say(
        "The things lie in this order: {things}.",
        things=listed([*map(story.the, story.case.things)]),
    )
    return [
        story.title,
        premise(story, at_length=True).spoken or "",
        *(slide.fact for slide in season_so_far(story)),
        *(telling.fact(story, fact) for fact in story.case.earned),
        sentences(*homes(story), things),
        sentences(*telling.GIVEN, telling.HONEST),
        sentences(
            *plot_of(position).rule, *(telling.whirlwind(story) if story.case.before else ())
        ),
    ]


def homes(story: Story) -> list[Text]:
    case = story.case
    return [
        say("The arrows run round the town in this order."),
        *(
            say(
                "{suspect} lives between {one} and {other}.",
                suspect=story.short(suspect),
                one=one,
                other=other,
            )
            for at, suspect in enumerate(case.suspects)
            for one, other in [(story.the(case.places[place]) for place in case.town.beside(at))]
        ),
    ]


def case_facts(position: MysteryPosition, secret: Secret) -> dict[str, object]:
    """Returns the case, ready for JSON."""
    story, case, solver = story_of(position), position.case, solver_of(position)
    clues = all_clues(case, secret)
    needed = [clues[at] for at in shortest_proof(solver, secret, clues)]
    proof = [
        {
            "text": str(Explanation(story, solver, step, step.clues).words),
            "deduction": step.deduction,
            "clues": [*map(clues.index, step.clues)],
        }
        for step in steps(solver, needed)
    ]
    return {
        "title": str(story.title),
        "plot": case.plot,
        "code": secret.code or None,
        "opening": "\n".join(map(str, opening(position))),
        "suspects": list(case.suspects),
        "scene": case.monster,
        "places": list(case.places),
        "evidence": list(case.things),
        "rounds": position.summary()["rounds"],
        "turns": case.turns,
        "bribes": case.bribes,
        "par": case.par,
        "clues": [_clue_facts(story, clue, clues[:at]) for at, clue in enumerate(clues)],
        "culprit": secret.culprits[0],
        "culprits": list(secret.culprits),
        "thing": secret.thing,
        "hideout": secret.place,
        "solution": str(ending.solution_in_words(story, secret.solution)),
        "motive": str(story.confession(secret, caught=True)),
        "proof": proof,
        "explanation": " ".join(str(step["text"]) for step in proof),
        "record": [f"rule plot {case.plot}", str(case), str(secret)],
    }


def _clue_facts(story: Story, clue: Clue, earlier: Sequence[Clue]) -> dict[str, object]:
    facts: dict[str, object] = {"kind": type(clue).__name__.lower(), "card": None}
    text = sentences(*telling.told(story, clue, earlier))
    match clue:
        case Answer(witness, about, bribed=bribed):
            text = telling.fact(story, clue)
            facts |= {"card": witness, "about": about, "bribed": bribed}
        case Trace(card):
            facts |= {"about": card}
    return facts | {"text": str(text)}

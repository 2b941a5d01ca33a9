"""One case, whole, for `mystery-table case`."""

from mystery_engine.dooing.cards import Deck
from mystery_engine.dooing.mystery.clues import card_behind
from mystery_engine.dooing.mystery.moves import Case, Secret
from mystery_table.games.dooing.mystery.ending import Solution
from mystery_table.games.dooing.mystery.names import sentences
from mystery_table.games.dooing.mystery.story import Story


def case_facts(deck: Deck, case: Case, secret: Secret) -> dict[str, object]:
    """Ready for JSON."""
    story = Story(case, deck)
    solution = Solution(story, secret, secret.clues)
    return {
        "title": str(story.title),
        "opening": "\n".join(map(str, story.opening())),
        "suspects": list(case.suspects),
        "scene": case.scene,
        "places": list(case.places),
        "evidence": list(case.evidence),
        "rounds": case.rounds,
        "clues": [
            {
                "kind": type(clue).__name__.lower(),
                "card": card_behind(clue),
                "text": str(story.told(clue).text),
            }
            for clue in secret.clues
        ],
        "culprit": secret.culprit,
        "motive": str(sentences(solution.confession())),
        "explanation": " ".join(str(point.text) for point in solution.shown_by()),
        "record": [str(case), str(secret)],
    }


def case_paragraphs(deck: Deck, case: Case, secret: Secret) -> list[str]:
    """The answer comes last, so that the rest can be read as a puzzle."""
    story = Story(case, deck)
    solution = Solution(story, secret, secret.clues)
    clues = (story.told(clue).text for clue in secret.clues)
    answer = sentences((solution.unmasking(), *(point.text for point in solution.shown_by())))
    confession = f"“{sentences(solution.confession())}”"
    return list(map(str, (*story.opening(), *clues, "THE ANSWER", answer, confession)))

"""The lessons of dominoes. Each is a page on the table and a panel of the aid."""

from collections.abc import Iterator, Mapping
from typing import cast

from mystery_engine.dominoes.hands import tapped_seats
from mystery_engine.dominoes.moves import Draw, Play
from mystery_engine.dominoes.phases import Bonus, Opening, Turn
from mystery_engine.dominoes.position import DominoesPosition
from mystery_engine.dominoes.tiles import SPECIAL, Tile, picture_name
from mystery_engine.game import Position
from mystery_engine.match import Match
from mystery_engine.phrase import Series, Text, say
from mystery_table.games.dominoes.ghost.ghosts import is_ghost
from mystery_table.games.dominoes.picture_lines import as_it_looks
from mystery_table.words.rulebook import Lesson

_SPECIAL = picture_name(SPECIAL)
_OPENING = Lesson(
    say("Open with a double"),
    (
        say("A double has the same picture twice."),
        say("The youngest player who has one taps it on the reader, and lays it in the middle."),
        say("Nobody has one? Mix and deal again."),
    ),
    "star",
)
_TURN = Lesson(
    say("Your turn"),
    (
        say("Find a tile with the same picture as an open end."),
        say("Tap it, and lay it there. Its other picture is now open."),
        say("If you can play, you must. Play goes left."),
    ),
    "van",
)
_GHOST = Lesson(
    say("Playing a ghost"),
    (
        say("A ghost's tiles lie face down on its mat."),
        say("It calls one by number. Turn that over, tap it, and lay it where the ghost says."),
        say("It never sees your tiles."),
    ),
    "ghost",
)


def lessons(rules: Mapping[str, str]) -> tuple[Lesson, ...]:
    known = rules.get("hands") == "known"
    return (
        _dealing(known),
        _OPENING,
        _TURN,
        Lesson(say("Doubles"), _of_doubles(rules), "spider"),
        _drawing(known),
        _figure(rules, known),
        _winning(rules),
        _GHOST,
    )


def _dealing(known: bool) -> Lesson:
    if known:
        secret = say("Tap each of yours face down, when the table asks. It tells nobody.")
    else:
        secret = say("Keep yours hidden. Be the first to get rid of them!")
    mix = say("Mix the tiles face down and take five each.")
    return Lesson(
        say("Deal the tiles"),
        (mix, secret, say("The rest are the pile. Stand the figure by it.")),
        "lantern",
    )


def _of_doubles(rules: Mapping[str, str]) -> tuple[Text, ...]:
    sideways = say("A double lies across the row.")
    if rules["branching"] == "none":
        return sideways, say("It does not branch: the row has two open ends, always.")
    if rules["branching"] == "first":
        return sideways, say("Only the first double takes tiles on both ends and both sides.")
    return sideways, say(
        "A double takes a tile on both its ends and both its sides, so the row branches."
    )


def _drawing(known: bool) -> Lesson:
    if known:
        how = (
            say("Tap each tile that you draw, face down."),
            say("With the pile empty, the table passes for you."),
        )
    else:
        how = (
            say("Press OK once for each tile that you draw."),
            say("With the pile empty, press OK to pass."),
        )
    return Lesson(say("No match?"), (say("Draw until a tile fits, and play it."), *how), "key")


def _figure(rules: Mapping[str, str], known: bool) -> Lesson:
    takes = say(
        "{special} is the special picture. Play any tile with it, and take the figure.",
        special=_SPECIAL,
    )
    if rules["bonus"] == "always":
        bonus = say("Then comes a bonus: play another tile.")
    else:
        bonus = say("If it was not yours already, there is a bonus: play another tile.")
    return Lesson(say("Take the figure!"), (takes, bonus, _nothing_fits(known)), "figure")


def _nothing_fits(known: bool) -> Text:
    if known:
        return say("Nothing fits? Tap any tile, and put it back in the pile.")
    return say("Nothing fits? Put any tile back in the pile, and press OK.")


def _winning(rules: Mapping[str, str]) -> Lesson:
    if rules["winner"] == "out":
        wins = say(
            "Whoever goes out wins. Otherwise count tiles, less 2 for the figure: lowest wins."
        )
    else:
        wins = say(
            "Count your tiles, less 2 for the figure. Lowest wins, and going out breaks a tie."
        )
    ends = say("It ends when a hand is empty, or nobody can play.")
    return Lesson(say("Winning"), (ends, wins, say("Three wins take the match.")), "trophy")


def coaching(match: Match) -> Text:
    """Returns the one step that is needed now. Ghosts and tapped deals have their own prompts."""
    position, setup = cast(DominoesPosition, match.position), match.setup
    seat = position.turn
    if isinstance(position.phase, Opening):
        return (
            ""
            if position.hands
            else say(
                "Take five tiles each, and try to get rid of them. A double has one picture twice."
            )
        )
    if seat is None or is_ghost(setup, seat) or getattr(position, "tapping", None):
        return ""
    people = [step for step in match.steps if not is_ghost(setup, step.before.turn)]
    if isinstance(position.phase, Bonus):
        first = not any(
            isinstance(cast(DominoesPosition, one.before).phase, Bonus) for one in people
        )
        return (
            say("Every {special} tile wins the figure, and another go.", special=_SPECIAL)
            if first
            else ""
        )
    turns = sum(isinstance(one.move, Play) and _is_a_turn(one.before) for one in people)
    last = match.last_step.move if match.last_step else None
    if isinstance(last, Draw):
        first = len({one.before.turn for one in people if isinstance(one.move, Draw)}) == 1
        return say("Draw until one fits, and play that one.") if first and turns < 6 else ""
    known = seat in tapped_seats(setup)
    if turns == 0:
        lay = say("Match a picture. Tap your tile, then lay it there.")
        if known:
            return Series((lay, say("No match? Draw, and tap each tile.")), " ")
        return Series((lay, say("No match? Draw, and press OK for each tile.")), " ")
    if turns == 1:
        must = say("If you can play, you must.")
        return Series((must, say("Stuck? Press RIGHT for a hint.")), " ") if known else must
    if turns == 2:
        return _of_doubles(setup.rules)[-1]
    if turns == 3 and not position.figure:
        return say("Look for {special}: that picture wins the figure.", special=_SPECIAL)
    return ""


def _is_a_turn(position: Position) -> bool:
    return isinstance(cast(DominoesPosition, position).phase, Turn)


def is_secret(tile: str, position: DominoesPosition) -> bool:
    """If tiles are tapped face down, the one on the reader may be anybody's, so it is secret."""
    if position.over or tile in position.played:
        return False
    held = any(tile in hand for hand in position.hands)
    return held or position.setup.rules.get("hands") == "known"


def explain(tile: Tile, position: DominoesPosition) -> Iterator[Text]:
    if is_secret(tile.id, position):
        yield say("That tile is a secret until it is played.")
        if position.setup.rules.get("hands") == "known":
            yield say("On your turn, press RIGHT for a hint.")
        return
    if tile.id in position.played:
        yield say("This tile is on the table already.")
    elif isinstance(position.phase, Opening):
        yield (
            say("It can open the game.")
            if tile.double
            else say("It is no double, so it cannot open.")
        )
    elif fits := position.fits(tile.id):
        yield say("It fits on {picture}.", picture=as_it_looks(fits[0]))
    else:
        yield say("It fits no open end just now.")
    if tile.special:
        yield say("It has the special picture, so it wins the figure.")
    if tile.double:
        yield _of_doubles(position.setup.rules)[-1]

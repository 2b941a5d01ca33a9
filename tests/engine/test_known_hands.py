"""Known hands and ghost seats: D11 to D13."""

from random import Random

import pytest

from mystery_engine.dominoes import DOMINOES as GAME
from mystery_engine.dominoes.hands import UNTAPPED, known_tiles, size
from mystery_engine.dominoes.moves import Draw, Hold, Keep, Pass, Play, Redeal, Return, SetHand
from mystery_engine.dominoes.tiles import TILES
from mystery_engine.game import Malformed, Player, Refusal
from mystery_engine.match import Match, Undo
from mystery_engine.moves import Adjust, Leave, Missing
from mystery_engine.record import read_record, replay, write_record
from tests.engine.referee import after, record, refused
from tests.examples import DOMINOES, DOOING
from tests.published import public_record

KNOWN = DOMINOES + "rule hands known\n"
HAUNTED = DOMINOES + "ghost 2 hard\n"


def dealt(seat, tiles):
    return "".join(f"{seat} hold {tile};" for tile in tiles.split())


ANA = dealt(1, "van-van scooby-van velma-fred shaggy-fred shaggy-velma")
BEN = dealt(2, "daphne-fred daphne-ghost velma-daphne fred-ghost shaggy-ghost")
OPENED = ANA + BEN + "1 play van-van;"
# Ana has taken the figure, and has nothing with a Scooby or a van.
BONUS = OPENED + "2 draw van-ghost;2 play van-ghost;1 play scooby-van;"


def test_d11_play_waits_until_five_tiles_each_are_tapped():
    assert refused(KNOWN, ANA + "1 play van-van") == "D11"
    assert refused(KNOWN, ANA + "1 hold fred-fred") == "D11"
    assert refused(KNOWN, ANA + "2 hold van-van") == "D11"
    assert refused(KNOWN, OPENED + "2 hold fred-fred") == "D11"
    assert after(KNOWN, BEN + ANA).with_doubles == (1,)
    assert after(KNOWN, ANA).readings("fred-fred") == ((Hold(2, "fred-fred"),),)


@pytest.mark.parametrize(
    "moves",
    [
        ANA + BEN + "2 play van-van",
        OPENED + "2 play scooby-van",
        OPENED + "2 play fred-van",
        OPENED + "2 draw scooby-van",
        OPENED + "2 draw van-van",
        OPENED + "2 draw daphne-fred",
        OPENED + "2 draw",
        BONUS + "1 return",
        BONUS + "1 return daphne-fred",
        OPENED + "2 lose scooby-van",
    ],
)
def test_d11_a_tile_comes_only_from_where_it_is(moves):
    assert refused(KNOWN, moves) == "D11"


def test_d11_a_returned_tile_can_be_drawn():
    moves = BONUS + "1 return velma-fred;2 play daphne-ghost;1 draw velma-fred"
    assert "velma-fred" in after(KNOWN, moves).hand(1)


def test_d11_a_tap_is_a_play_a_draw_or_a_return():
    assert after(KNOWN, ANA + BEN).readings("van-van") == ((Play(1, "van-van"),),)
    assert after(KNOWN, OPENED).readings("fred-van") == ((Draw(2, "fred-van"),),)
    assert after(KNOWN, BONUS).readings("velma-fred") == ((Return(1, "velma-fred"),),)
    assert after(KNOWN, BONUS).offers() == (Keep(1),)


def test_d12_whoever_can_play_must():
    assert refused(KNOWN, OPENED + "2 draw fred-van;2 draw fred-fred") == "D12"
    able = OPENED + "2 draw fred-van;2 play fred-van;1 play scooby-van;"
    assert refused(KNOWN, able + "1 keep") == "D12"
    assert refused(KNOWN, able + "1 return shaggy-velma") == "D12"


def test_d2_the_tiles_are_dealt_again_only_without_a_double():
    assert refused(KNOWN, ANA + BEN + "redeal") == "D2"
    none = ANA.replace("van-van", "fred-van") + BEN
    assert after(KNOWN, none).offers() == (Redeal(),)
    assert after(KNOWN, none + "redeal;" + OPENED).turn == 2


def test_d13_a_ghost_is_known_among_people_who_are_trusted():
    moves = BEN + "1 play fred-fred;2 play daphne-fred;1 draw;"
    assert after(HAUNTED, moves).hand(2)[:2] == ("-", "daphne-ghost")
    assert refused(HAUNTED, moves + "1 play fred-ghost") == "D11"
    assert refused(HAUNTED, moves + "1 play fred-van;2 draw van-van") == "D12"


def test_d13_a_drawn_tile_takes_the_first_empty_place():
    position = after(KNOWN, OPENED + "2 draw van-ghost;2 play van-ghost;1 play scooby-van")
    position = position.after(Keep(1)).after(Play(2, "daphne-ghost")).after(Draw(1, "fred-fred"))
    assert position.hand(1) == ("fred-fred", "-", "velma-fred", "shaggy-fred", "shaggy-velma")


def test_a_hand_is_corrected_and_the_pile_takes_up_the_difference():
    position = after(KNOWN, OPENED + "2 hand daphne-fred - fred-van *")
    assert (position.tiles, position.pile, position.tapping) == ((4, 3), 20, 2)
    assert refused(KNOWN, OPENED + "2 hand scooby-van") == "D11"
    assert refused(KNOWN, OPENED + "2 hand fred-van fred-van") == "D11"
    assert after(KNOWN, OPENED + "2 adjust -1").hand(2) == (UNTAPPED,) * 4


@pytest.mark.parametrize(
    "text, cause",
    [
        (DOMINOES + "1 hold van-van", "rule hands known"),
        (HAUNTED + "1 draw van-van", "only for a ghost"),
        (DOMINOES + "ghost 3 easy", "ghost SEAT LEVEL"),
        (DOMINOES + "ghost 2 mean", "easy or normal or hard"),
        (DOOING + "ghost 2 easy", "has no ghost"),
    ],
)
def test_a_line_that_does_not_belong_is_explained(text, cause):
    with pytest.raises(Malformed, match=cause):
        record(text)


def test_a_game_on_trust_is_written_as_release_1_wrote_it():
    assert "hands" not in write_record(record(DOMINOES).setup)


def wild_play(seed):
    """Any tap, offer or correction. Gives each match, and each refusal with its position."""
    dice = Random(seed)
    count = dice.randint(2, 5)
    players = [Player(f"P{n}", ghost=dice.choice([None, None, "easy"])) for n in range(count - 1)]
    players.append(Player("Boo", ghost="hard"))
    match = Match.start(GAME.set_up(players, {"hands": dice.choice(["known", "trusted"])}))
    for _ in range(250):
        position, seat, tile = match.position, dice.randint(1, count), dice.choice(list(TILES))
        odd = [Undo(), Undo(), Adjust(seat, 1), Missing(tile), Pass(seat), Leave(seat)]
        odd += [SetHand(seat, (*position.hand(seat)[1:], tile)), *position.offers() * 9]
        try:
            for entry in (
                [dice.choice(odd)] if dice.random() < 0.1 else dice.choice(position.readings(tile))
            ):
                match = match.then(entry)
        except Refusal as refusal:
            yield match, refusal
        else:
            yield match, None
        if match.position.over:
            return


@pytest.mark.parametrize("seed", range(25))
def test_hands_agree_with_the_counts_and_stay_secret(seed):
    for match, refusal in wild_play(seed):
        position = match.position
        held = [tile for hand in position.hands for tile in known_tiles(hand)]
        assert len(set(held) - position.played - position.missing) == len(held)
        assert all(size(position.hand(s)) == position.tiles[s - 1] for s in position.seated)
        assert not [tile for tile in held if str(TILES[tile].name) in str(refusal)]
        for move in position.offers():
            position.after(move)
    assert replay(read_record(write_record(match.setup, match.entries))).match.position == position

    match = match.then(Undo()) if position.over else match
    public, text = match.public(), public_record(match)
    shown = repr([(move, after.hands, after.happened) for _, move, after in public.steps])
    for tile in set(TILES) - match.position.played - match.position.missing:
        assert f"found {tile}" in text or tile not in text + shown
    again = replay(read_record(text))
    assert again.refusal is None and again.match.position.summary() == match.position.summary()

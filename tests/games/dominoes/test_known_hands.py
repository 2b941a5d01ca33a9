"""Known hands at the table: what is refused, hinted and mended, and that nothing tells a tile."""

import pygame

from mystery_engine.dominoes.hands import known_tiles
from mystery_engine.dominoes.tiles import TILES
from mystery_engine.phrase import Translator
from mystery_hardware.events import Button
from tests.games.dominoes.deals import FIRST, KNOWN, KNOWN_OPENED, SECOND, holds, resume
from tests.table.conftest import Party

say = Translator()


def hand(party, seat):
    return set(known_tiles(party.position.hand(seat)))


def test_the_table_says_who_holds_a_double_or_to_deal_again(party):
    resume(party, KNOWN + holds(1, ("scooby-van", *FIRST[1:])) + holds(2, SECOND[2:]))
    party.tap("fred-van", "scooby-fred")
    assert "Nobody has a double" in say(party.screen.view.prompt)
    party.press(Button.OK)
    party.tap(*FIRST, "scooby-fred", "fred-van", *SECOND[2:])
    assert "Ana, you have a double" in say(party.screen.view.prompt)


def test_anothers_tile_and_a_needless_draw_are_refused(party):
    resume(party, KNOWN_OPENED)
    before = party.lines
    party.tap("van-ghost")
    assert party.note.startswith("That tile is not Ben's.")
    party.tap("scooby-fred")
    assert "must play" in party.note and party.lines == before


def test_a_hint_finds_the_tile_and_a_second_tap_plays_it(party):
    resume(party, KNOWN_OPENED)
    party.choose("hint")
    party.tap("velma-velma")
    assert party.note.startswith("Not that one.")
    party.tap("fred-van")
    assert party.note.startswith("That one fits!") and party.position.turn == 2
    party.tap("fred-van")
    assert party.lines[-1] == "2 play fred-van"


def test_a_pass_is_made_by_the_table_and_taken_back_with_the_tap(party):
    rest = [tile for tile in TILES if "van" not in tile]
    vans = [tile for tile in TILES if "van" in tile and tile != "van-van"]
    five = KNOWN + "player Cy\nplayer Di\nplayer Eve\n"
    hands = [["van-van", *vans[:4]], rest[:5], [*vans[4:], *rest[5:8]], rest[8:13], rest[13:18]]
    dealt = "".join(holds(seat, tiles) for seat, tiles in enumerate(hands, 1))
    resume(party, five + dealt + "1 play van-van\n")
    party.tap(*rest[18:])
    assert party.lines[-1] == "2 pass" and party.position.turn == 3
    party.choose("undo")
    assert (party.position.turn, party.position.pile) == (2, 1)


def test_a_tile_tapped_twice_in_the_deal_counts_once(party):
    resume(party, KNOWN)
    party.tap(*FIRST[:2], FIRST[1], FIRST[0], *FIRST[2:], FIRST[4])
    assert (hand(party, 1), hand(party, 2)) == (set(FIRST), set())


def test_a_tile_tapped_for_the_wrong_seat_is_mended_with_one_press(party):
    resume(party, KNOWN + holds(1, (*FIRST[:4], SECOND[0])) + holds(2, SECOND[1:]))
    party.tap(SECOND[0])
    assert party.note.endswith("If it is really Ben's, press OK.")
    party.press(Button.OK)
    assert "tap all of your tiles again" in say(party.screen.view.prompt)
    party.tap(*FIRST)
    assert (hand(party, 1), hand(party, 2)) == (set(FIRST), set(SECOND))


def test_a_tile_dropped_back_in_the_pile_is_mended_with_one_press(party):
    stuck = holds(2, ("scooby-fred", *SECOND[1:]))
    resume(party, KNOWN + holds(1, FIRST) + stuck + "1 play van-van\n")
    party.tap("velma-fred")
    party.choose("pile")
    assert "velma-fred" in hand(party, 2) - hand(party, 1)
    assert (party.position.tiles, party.position.pile) == ((3, 6), 18)


def everything_told(data, first, second, drawn):
    """Each frame, tune and sentence of a game with a ghost, its slips and its side screens."""
    party, told = Party(data), []
    party.loop.on_outcome = lambda outcome: told.extend(map(say, outcome.said))
    party.choose("dominoes", "1", "hands", "known")
    party.press(Button.OK)

    def watch():
        told.append(
            (hash(pygame.image.tobytes(party.devices.surface, "RGB")), party.devices.last_tune)
        )

    party.headless.watcher = watch
    party.tap(*first, first[1], *second, "van-van", second[1], "fred-van", drawn)
    party.choose("hint")
    party.tap(first[3], second[2])
    party.press(Button.UNDO)
    party.choose("help", "what")
    party.tap(first[3], second[2], drawn)
    assert len(party.position.played) == 2
    party.headless.close()
    return told


def test_no_frame_or_sound_changes_with_the_tiles_that_are_held(tmp_path):
    one = everything_told(tmp_path / "one", FIRST, SECOND, "scooby-daphne")
    first = ("van-van", "scooby-van", "daphne-fred", "daphne-van", "shaggy-ghost")
    second = ("fred-van", "ghost-ghost", "scooby-ghost", "velma-daphne", "shaggy-shaggy")
    assert everything_told(tmp_path / "other", first, second, "velma-ghost") == one
    assert len(set(map(str, one))) > 40

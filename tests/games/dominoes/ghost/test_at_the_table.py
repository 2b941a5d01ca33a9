"""A ghost's real tiles, moved by people who do what it says."""

from mystery_engine.phrase import Translator
from mystery_hardware.events import Button
from mystery_table.games.dominoes.ghost.playing import THINKS
from tests.games.dominoes.deals import HAUNTED_OPENED, SECOND, resume

say = Translator()


def test_it_asks_for_a_number_and_notices_a_wrong_tile(party):
    resume(party, HAUNTED_OPENED)
    party.wait(THINKS + 0.1)
    assert say(party.screen.view.prompt) == "Turn over number 1. Tap it, and put it on the Van."
    party.tap("velma-velma")
    assert party.note.startswith("That is number 2. Put it back")
    party.tap("scooby-van")
    assert party.note.startswith("That is not my tile!")
    party.tap("fred-van")
    assert party.lines[-2:] == ["1 play van-van", "2 play fred-van"]


def test_a_jogged_mat_is_learnt_again(party):
    resume(party, HAUNTED_OPENED)
    party.choose("check-mat")
    party.tap(*SECOND[::-1])
    party.wait(THINKS + 0.1)
    assert "number 5" in say(party.screen.view.prompt)


def test_a_long_hand_goes_on_to_more_places(party):
    stuck = HAUNTED_OPENED.replace("hold fred-van", "hold fred-fred")
    others = "scooby-scooby scooby-velma scooby-daphne scooby-fred scooby-ghost shaggy-shaggy"
    resume(party, stuck + "".join(f"2 draw {tile}\n" for tile in [*others.split(), "fred-ghost"]))
    party.tap("velma-fred")
    assert say(party.screen.view.prompt).startswith("Lay it on number 13.")


def test_ok_still_draws_after_a_ghosts_tile_is_refused(party):
    resume(party, HAUNTED_OPENED + "2 play fred-van\n1 play velma-fred\n2 play velma-velma\n")
    party.tap("shaggy-velma")
    assert party.note.startswith("That tile is not Ana's.")
    party.press(Button.OK)
    assert party.lines[-1] == "1 draw"

import json

import pytest

from mystery_engine.record import read_record, replay
from mystery_hardware.events import Button
from mystery_hardware.simulated.tags import SimulatedTag
from mystery_table.cli import main
from mystery_table.games.catalog import GAMES
from mystery_table.views import Board, Result, Tone
from mystery_table.virtual.box import tag_on
from mystery_table.virtual.demo import play_to_the_end
from tests.examples import DOMINOES, DOOING, RECORDS


def test_the_worked_example_with_a_restart_in_mid_chase(party):
    party.sit_down(DOOING)
    party.tap("npc-2", "place-1", "chase-1")
    party.reboot()
    assert (party.position.turn, party.position.phase.count) == (3, 2)
    party.tap("chase-5")
    party.press(Button.OK)
    party.tap("trap-2", "bribe-7", "shaggy", "chase-8", "accuse-a", "acquit-a", "fred")
    assert (party.screen.view.match.position.scores, party.position.turn) == ((11, 10, 3, 5), 1)
    record = read_record(
        (RECORDS / "worked-example.game").read_text(), lambda _: party.position.deck
    )
    assert party.lines == [str(entry) for _, entry in record.entries]


@pytest.mark.parametrize("game", GAMES)
def test_a_game_from_the_first_screen_to_a_rematch(party, game):
    party.do(party.fingers.set_up(game, 3))
    match = play_to_the_end(party.headless, "seed", lambda *_: None)
    party.reboot()
    assert isinstance(party.screen.view, Result)
    assert party.screen.view.tally == tuple(seat in match.position.winners for seat in (1, 2, 3))
    party.choose("rematch")
    for _ in range(6):
        if not isinstance(party.screen.view, Board):
            party.press(Button.OK)
    assert isinstance(party.screen.view, Board) and party.table.game.last_gesture == []


def test_one_bouncy_press_never_ends_both_chase_and_turn(party):
    party.sit_down(DOOING)
    party.tap("npc-2", "place-1")
    party.press(Button.OK)
    party.do(party.fingers.press(Button.OK))
    assert party.lines[-1] == "2 stop"


def test_one_press_turns_a_monster_into_a_location(party):
    party.sit_down(DOOING)
    party.tap("npc-1", "place-1")
    party.choose("1 location place-1")
    assert (party.position.scores[0], party.position.turn) == (3, 1)


def test_a_bribe_before_its_trap_is_mended_by_tapping_it_again(party):
    party.sit_down(DOOING)
    party.tap("bribe-5", "trap-2", "bribe-5")
    assert party.position.scores == (5, 0, 3, 0)


def test_a_card_that_ends_a_chase_is_undone_with_the_ending(party):
    party.sit_down(DOOING)
    party.tap("npc-2", "place-1", "bribe-2")
    party.reboot()
    party.choose("undo")
    assert (party.position.scores[0], party.position.turn) == (6, 2)


def test_a_card_that_comes_back_asks_about_a_reshuffle_once(party):
    party.sit_down(DOOING)
    party.make("1 location place-1", "1 location place-2", "1 end")
    party.tap("place-1")
    party.choose("reshuffle")
    party.tap("place-2")
    assert party.lines[-3:] == ["reshuffle", "2 location place-1", "2 location place-2"]


def test_a_piece_tapped_twice_counts_once_and_is_no_error(party):
    party.sit_down(DOOING)
    party.tap("place-1", "place-1")
    assert (party.lines, party.screen.note.tone) == (["1 location place-1"], Tone.QUIET)


def test_a_piece_that_rests_through_an_undo_is_not_played_again(party):
    party.sit_down(DOOING)
    party.bench.chip.place(tag_on("dooing", "place-1"))
    party.choose("undo")
    party.wait(5)
    assert party.lines == ["1 location place-1", "undo"]


def test_a_refusal_and_an_unknown_tag_change_nothing(party):
    party.sit_down(DOMINOES)
    party.tap("van-ghost")
    assert (party.screen.note.rule, party.lines) == ("D2", [])
    party.do(party.fingers.tap_tag(SimulatedTag("E0020755")))
    assert "does not know" in party.note


def test_a_reader_fault_shows_and_heals_while_the_buttons_work(party):
    party.sit_down(DOOING)
    party.bench.chip.unplug()
    party.press(Button.OK)
    assert party.screen.alert and party.lines == ["1 end"]
    party.bench.chip.plug_in()
    party.tap("place-1")
    assert party.screen.alert is None and party.position.scores[1] == 3


@pytest.mark.parametrize("game", GAMES)
def test_what_demo_prints_is_what_export_replays(game, tmp_path, capsys):
    data = ["--data", str(tmp_path)]
    assert main(["demo", game, "--players", "2", "--seed", "3", "--fast", "--json", *data]) == 0
    printed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert main(["export", *data]) == 0
    match = replay(read_record(capsys.readouterr().out)).match
    assert list(map(str, match.entries)) == [line["move"] for line in printed]
    assert match.position.over and list(match.position.scores) == printed[-1]["scores"]


def test_run_with_no_display_says_so_and_plays_in_the_terminal(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr("mystery_table.cli.demo.PAUSE", 0)
    assert main(["run", "--virtual", "--data", str(tmp_path)]) == 0
    out, err = capsys.readouterr()
    assert "no display" in err and "is won by" in out

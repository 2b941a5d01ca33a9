import pytest

from mystery_engine.phrase import Translator
from mystery_hardware.events import Button
from mystery_table.sound.tunes import TUNES, Cue
from mystery_table.store.tags import VIRTUAL_BOX, Tagged
from mystery_table.views import Board, Result, Tone
from tests.examples import DOMINOES, DOOING

say = Translator()


def from_menu(party, *keys):
    party.open_menu()
    party.choose(*keys)


def test_undo_says_what_it_takes_back_and_what_to_pick_up(party):
    party.sit_down(DOOING)
    party.make("1 trap trap-2 bribe-7 2")
    assert say(party.screen.buttons[Button.UNDO].detail) == "Barrel and Net"
    party.choose("undo")
    assert "pick up Barrel and Net + Tall Sandwich" in party.note
    assert party.devices.last_tune == TUNES[Cue.UNDONE]


def test_undo_gives_the_figure_back(party):
    party.sit_down(DOMINOES)
    party.make("1 play scooby-scooby", "1 keep", "2 play scooby-van")
    party.choose("undo")
    assert party.note.endswith("Ben, pick up Scooby-Van. Give Ana the figure.")


def test_the_last_plays_were_the_next_players(party):
    party.sit_down(DOOING)
    party.tap("place-1", "place-2", "place-3")
    party.choose("wrong-player", "1 end before 2")
    assert party.note == "Mended. Ann from 9 to 3, Ben from 0 to 6"
    party.reboot()
    assert (party.position.scores, party.position.turn) == ((3, 6, 0, 0), 2)
    party.choose("undo")
    assert (party.position.scores, party.position.turn) == ((9, 0, 0, 0), 1)


def test_the_slip_is_mended_even_after_the_wrong_turn_was_ended(party):
    party.sit_down(DOOING)
    party.make("1 location place-1", "1 location place-2", "1 end")
    from_menu(party, "wrong-player", "1 end before 2")
    assert (party.position.scores, party.position.turn) == ((3, 3, 0, 0), 3)


@pytest.mark.parametrize(
    ("answer", "scores"), [("1 end", (6, 2, 0, 0)), ("1 end before 1", (3, 5, 0, 0))]
)
def test_a_card_of_the_next_player_offers_the_mend_and_is_then_played(party, answer, scores):
    party.sit_down(DOOING)
    party.tap("place-1", "place-2", "bribe-1")
    assert party.screen.note.rule == "C7" and "Ben's turn" in party.note
    party.choose("wrong-player", answer)
    assert party.position.scores == scores


def test_plays_that_the_next_player_could_not_have_made_are_not_offered(party):
    party.sit_down(DOOING)
    party.tap("bribe-2", "place-1")
    party.choose("wrong-player")
    assert [item.key for item in party.screen.view.items] == ["1 end before 1"]


def test_a_forgotten_bonus_in_dominoes(party):
    party.sit_down(DOMINOES)
    party.make("1 play van-van", "2 play scooby-van", "2 play fred-van")
    from_menu(party, "wrong-player", "2 return before 1")
    assert (party.position.tiles, party.position.turn) == ((3, 3), 2)


def test_a_trap_and_its_bribe_with_no_reader(party):
    party.sit_down(DOOING)
    party.bench.chip.unplug()
    from_menu(
        party,
        "choose-piece",
        "trap",
        "trap-2",
        "choose-piece",
        "bribe-7",
        "1 trap trap-2 bribe-7 2",
    )
    assert party.lines == ["1 trap trap-2 bribe-7 2"]


def test_characters_with_no_reader(party):
    party.choose("dooing", "2", "cafe", "by-hand", "choose-piece", "gang", "velma")
    assert party.screen.view.progress == (1, 10)
    party.tap("fred", "scooby", "shaggy", "daphne", *(f"guest-{n}" for n in range(1, 6)))
    assert party.table.game.setup.players[0].characters[:2] == ("velma", "fred")


def test_a_chosen_tile_is_refused_or_asked_about_like_a_tapped_one(party):
    party.sit_down(DOMINOES)
    from_menu(party, "choose-piece", "ghost", "van-ghost")
    assert isinstance(party.screen.view, Board) and party.screen.note.rule == "D2"
    from_menu(party, "choose-piece", "van", "van-van", "2 play van-van")
    assert party.lines == ["2 play van-van"] and party.table.game.box is None


def test_the_list_of_pieces_is_the_same_whatever_was_played(party):
    party.sit_down(DOOING)
    from_menu(party, "choose-piece", "location")
    before = party.screen.view
    party.choose("place-1")
    from_menu(party, "choose-piece", "location")
    assert party.screen.view == before and len(before.items) == 6


@pytest.mark.parametrize(
    ("header", "keys", "line"),
    [
        (DOOING, ("adjust", "2", "more", "more", "save"), "2 adjust +2"),
        (DOMINOES, ("adjust", "1", "less", "save"), "1 adjust -1"),
        (DOOING, ("leave", "3"), "3 leave"),
        (DOMINOES, ("finish",), "finish"),
    ],
    ids=["score", "tiles", "leave", "finish"],
)
def test_a_correction_is_recorded_marked_and_undone(party, header, keys, line):
    party.sit_down(header)
    before = party.position
    from_menu(party, *keys)
    assert [one for one in party.lines if "inherit" not in one] == [
        line
    ] and party.table.game.match.corrected
    party.choose("undo")
    assert party.position == before and not party.table.game.match.corrected


def test_a_score_cannot_be_corrected_below_nothing(party):
    party.sit_down(DOOING)
    from_menu(party, "adjust", "1", "less")
    assert (
        party.screen.note.tone is Tone.REFUSED and say(party.screen.view.title) == "Ann: 0 points"
    )


def test_a_score_is_corrected_after_the_end(party):
    party.sit_down(DOOING)
    from_menu(party, "finish")
    from_menu(party, "adjust", "4", "more", "save")
    assert isinstance(party.screen.view, Result) and party.screen.view.tally == (0, 0, 0, 1)


def test_a_game_under_way_is_not_put_away_by_one_slip(party):
    party.sit_down(DOOING)
    party.tap("place-1")
    from_menu(party, "put-away")
    party.press(Button.OK)
    assert party.position.scores[0] == 3


def test_the_box_is_heard_from_and_undo_does_not_stop_at_its_news(party):
    party.sit_down(DOMINOES)
    party.store.tags.mark([Tagged(VIRTUAL_BOX, "dominoes", "fred-fred")], missing=True)
    party.make("1 play van-van")
    party.store.tags.mark([Tagged(VIRTUAL_BOX, "dominoes", "ghost-ghost")], missing=True)
    party.tap("velma-fred")
    assert party.position.pile == 16 and party.devices.last_tune == TUNES[Cue.REFUSED]
    party.choose("undo")
    assert not party.position.played and party.position.missing == {"fred-fred", "ghost-ghost"}
    party.choose("undo")
    assert "nothing to take back" in party.note

from gettext import NullTranslations

import pytest

from mystery_engine.phrase import Translator
from mystery_hardware.events import Button, Tap
from mystery_table.cafe.house_rules import presets, suggest, suggested_rules
from mystery_table.cafe.sound_and_motion import MUTE, REDUCED_MOTION, loudness
from mystery_table.games.catalog import GAMES
from mystery_table.games.dooing.deck.reading import shipped_deck
from mystery_table.sound.tunes import TUNES, Cue
from mystery_table.table.house_rules import house_rules
from mystery_table.table.naming import Who, nicknamed
from mystery_table.views import Board, Page, Pick
from mystery_table.virtual.box import tag_on
from tests.examples import DOMINOES, DOOING

say = Translator()


def names(party):
    return [player.name for player in party.table.game.setup.players]


@pytest.mark.parametrize(("game", "presses"), [("dominoes", 2), ("dooing", 14)])
def test_ok_alone_leads_from_a_game_to_its_first_move(party, game, presses):
    party.choose(game)
    for _ in range(presses):
        party.press(Button.OK)
    assert isinstance(party.screen.view, Board) and names(party) == ["Owl", "Bat"]
    board = party.screen.view
    assert "five" in say(board.coaching) if game == "dominoes" else "suspect" in say(board.prompt)


@pytest.mark.parametrize(("preset", "ending"), [("cafe", "timed"), ("as-written", "accusation")])
def test_the_presets(party, preset, ending):
    party.choose("dooing", "3", preset, "start", "start", "go-on")
    assert party.table.game.setup.rules["ending"] == ending
    assert say(party.screen.view.banner) == ("Accuse in 18 min" if ending == "timed" else "")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_switch_can_be_turned_for_one_game(party, game):
    before = suggested_rules(game, party.store.preferences)
    party.choose(game.id, "2", "switches", *before, "use", "house")
    if party.fingers.offers("start"):
        party.choose("start")
    assert all(party.table.game.setup.rules[name] != before[name] for name in before)
    assert suggested_rules(game, party.store.preferences) == before


def test_staff_rules_are_suggested_but_a_game_keeps_its_own(party):
    party.table.scene = house_rules(GAMES, party.store.preferences, party.table.scene)
    party.choose("dominoes", "switches", "winner", "use", "back", "dominoes", "2", "house")
    suggest(GAMES["dominoes"], {"winner": "lowest"}, party.store.preferences)
    party.reboot()
    assert party.table.game.setup.rules["winner"] == "out"


def test_chosen_names_outlive_a_restart_but_not_the_party(party):
    party.choose("dominoes", "3", "names", "moon", "dad", "spell", "A", "X", "back", "B", "done")
    party.choose("as-written")
    party.reboot()
    assert names(party) == ["Moon", "Dad", "Ab"]
    assert party.screen.view.emblems == ("moon", "bat", "owl")
    party.open_menu()
    party.choose("put-away", "dominoes", "3", "as-written")
    assert names(party) == ["Owl", "Bat", "Cat"]


def test_two_players_cannot_share_a_name(party):
    party.choose("dominoes", "2", "names", "spell", "A", "done", "spell", "A", "done")
    assert "called A already" in party.note


def test_nicknames_are_in_the_tables_language():
    class Shouting(NullTranslations):
        def gettext(self, message):
            return message.upper()

    assert nicknamed(2, Translator(Shouting())) == (Who("OWL", "owl"), Who("BAT", "bat"))


def test_the_lessons_lead_to_a_game_and_each_thing_is_explained_once(party):
    party.choose("dominoes", "2", "teach", *["next"] * 7, "start")
    party.make("1 play scooby-scooby")
    assert "figure" in say(party.screen.view.coaching)
    party.make("1 keep", "2 play scooby-van")
    assert party.screen.view.coaching == ""


def test_the_rules_tell_print_from_ruling_and_cost_no_play_time(party):
    party.sit_down(DOMINOES)
    party.choose("help")
    played = party.table.game.played
    party.choose("D8")
    pages = []
    for key in ("next", "done"):
        pages.append(" ".join(map(say, party.screen.view.lines)))
        party.choose(key)
    assert pages[0].startswith("Printed rule") and pages[1].startswith("Our ruling")
    assert "On trust" in pages[1] and "For every special tile" in pages[1]
    assert party.table.game.played == played


def test_the_clock_announces_accusations_and_the_last_round(party):
    party.sit_down(DOOING + "rule ending timed\n")
    for seconds, news in ((0, None), (0, None), (1100, "Accusations are"), (400, "Last round!")):
        party.table.game.played += seconds
        party.make("1 end", "2 end", "3 end", "4 end")
        assert party.note.startswith(news) if news else party.note is None
    assert say(party.screen.view.banner) == "Last round!"
    assert party.devices.last_tune == TUNES[Cue.CLOCK]


def test_pictures_only_calls_each_seat_with_its_own_sound(party):
    party.choose("dominoes", "3", "pictures")
    party.reboot()
    heard = []
    for line in ("1 play van-van", "2 draw", "2 play fred-van", "3 play van-ghost"):
        party.make(line)
        heard.append(party.devices.last_tune)
    assert party.screen.view.pictures_only
    assert heard == [TUNES[cue] for cue in (Cue.SEAT_2, Cue.DRAWN, Cue.SEAT_3, Cue.SEAT_1)]


def test_players_set_sound_and_motion(party):
    preferences = party.table.flow.party_preferences
    party.open_menu()
    party.choose("sound", "volume")
    assert loudness(preferences) == 1
    party.choose("mute", "motion")
    assert preferences.get(MUTE) and preferences.get(REDUCED_MOTION) and not loudness(preferences)


def test_the_result_is_paged_and_a_rematch_may_deal_anew(party):
    party.sit_down(DOOING)
    old = party.table.game.setup
    party.open_menu()
    party.choose("finish")
    pages = []
    for _ in range(len(Page) + 1):
        pages.append(getattr(party.screen.view, "page", "vote"))
        party.press(Button.RIGHT)
    assert pages == [Page.SCORES, "vote", *list(Page)[1:]]
    assert party.screen.view.page is Page.SCORES
    party.choose("rematch", "deal", "start")
    new = party.table.game.setup
    assert names(party) == ["Ben", "Cy", "Di", "Ann"]
    assert set(new.players) != set(old.players) and (new.pieces, new.rules) == (
        old.pieces,
        old.rules,
    )


def test_a_rematch_is_dealt_from_the_deck_that_was_installed_meanwhile(party):
    party.sit_down(DOOING)
    party.open_menu()
    party.choose("finish")
    GAMES["dooing"].piece_set.sheet.reset(party.data)
    party.choose("rematch", "start")
    assert party.table.game.setup.pieces == shipped_deck()
    assert names(party) == ["Ben", "Cy", "Di", "Ann"]


def test_wins_and_emblems_follow_their_players_into_a_rematch(party):
    party.sit_down(DOOING)
    for key in ("same", None):
        party.tap("place-1")
        party.open_menu()
        party.choose("finish", *(("rematch", key) if key else ()))
    assert party.screen.view.tally == (1, 0, 0, 1)
    assert party.screen.view.emblems == ("bat", "cat", "moon", "owl")


def test_a_player_who_left_is_not_in_the_rematch(party):
    party.sit_down(DOOING)
    party.open_menu()
    party.choose("leave", "1")
    party.open_menu()
    party.choose("finish", "rematch", "start")
    assert names(party) == ["Ben", "Cy", "Di"]


def test_right_ends_chase_and_turn_and_one_undo_takes_back_both(party):
    party.sit_down(DOOING)
    party.tap("npc-2", "place-1")
    party.press(Button.RIGHT)
    assert party.lines[-2:] == ["2 stop", "1 end"]
    party.choose("undo")
    assert party.position.phase.count == 1


def test_each_person_is_told_who_they_are(party):
    party.choose("dooing")
    said = " ".join(map(say, party.table.handle(Pick("3")).said))
    assert "you are Owl. Then, going left: Bat, Cat." in said
    assert [seat.emblem for seat in party.screen.view.seats] == ["owl", "bat", "cat"]


def test_ok_leads_a_new_party_through_the_deal_and_the_guide_can_be_stopped(party):
    party.choose("dooing", "3", "cafe", "start")
    assert "deal five each" in " ".join(map(say, party.screen.view.lines))
    party.tap("npc-1")
    assert "An NPC is a suspect" in say(party.screen.view.coaching)
    party.tap("npc-2")
    assert "An NPC is" not in say(party.screen.view.coaching)
    party.open_menu()
    party.choose("guide")
    party.tap("place-1")
    assert party.screen.view.coaching == ""


def test_a_piece_is_explained_and_not_played(party):
    party.sit_down(DOOING)
    party.choose("help")
    party.tap("bribe-1")
    assert say(party.screen.view.lines[-1]) == "It is for Ben, Cy, Di."
    for card in party.position.deck:
        party.table.handle(Tap(tag_on("dooing", card).uid))
        assert party.screen.view.piece.id == card and len(party.screen.view.lines) >= 2
    party.press(Button.OK)
    assert isinstance(party.screen.view, Board) and not party.lines


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_house_rule_changes_the_lessons(game):
    """Each under some preset: a game's length means nothing without a clock."""
    for switch in game.switches:
        taught = [
            {
                tuple(game.mode(rules).words.lessons(rules))
                for rules in ({**preset.rules, switch.name: one} for one in switch.choices)
            }
            for preset in presets(game)
        ]
        assert max(map(len, taught)) == len(switch.choices), switch.name


def test_a_quick_game_opens_accusations_after_9_minutes_and_ends_at_about_15(party):
    party.choose("dooing", "2", "quick", "start", "start", "go-on")
    assert party.position.setup.rules["everyone-but"] == "player"
    news = {}
    while not party.position.over:
        party.wait(30)
        party.press(Button.OK)
        news.setdefault(party.position.act.name, party.table.game.played // 60)
    assert news == {"EARLY": 0, "OPEN": 9, "LAST_ROUND": 13}

"""Tagging and looking after boxes on a real table, through the simulated chip."""

from random import Random

import pytest

from mystery_engine.dominoes.tiles import TILES
from mystery_engine.phrase import Translator
from mystery_engine.record import read_record
from mystery_hardware.events import Button, Press, Tap
from mystery_hardware.simulated.tags import SimulatedTag
from mystery_table.cafe.boxes.names import emblem_of, free_names
from mystery_table.decks.installed import keep
from mystery_table.games.catalog import GAMES
from mystery_table.store.errors import NotSaved
from mystery_table.store.games import Origin
from mystery_table.table.boxes.menus import BoxMenus
from mystery_table.views import Board, Menu
from mystery_table.virtual.fingers import PAUSE
from mystery_table.virtual.headless import HeadlessTable
from tests.boxed import BAT, CARDS, OWL, PIECES, bind, fill, place, uid
from tests.examples import DOMINOES
from tests.table.conftest import Party

BLANK, STAFF = "04AABBCCDDEEFF", "04FFFFFFFFFF01"
DOOING = """game dooing
player Ann: velma, scooby, guest-1, guest-2, guest-3
player Ben: fred, daphne, shaggy, guest-4, guest-5
"""


class Owner(Party):
    def __init__(self, data):
        self.data = data
        self.headless = HeadlessTable(data, Origin.TABLE, Random(1))
        self.tags = self.store.tags

    @property
    def title(self):
        return Translator()(self.screen.view.title)

    @property
    def asked(self):
        return self.screen.view.piece.id

    @property
    def items(self):
        return {label.key: Translator()(label.detail) for label in self.screen.view.items}

    def tap_tag(self, uid, sak=0):
        self.wait(PAUSE)
        self.do(self.fingers.tap_tag(SimulatedTag(uid, sak)))

    def tap(self, *pieces, box=OWL):
        for piece in pieces:
            self.tap_tag(uid(piece, box))

    def as_staff(self, *keys):
        self.tags.set_staff_cards([STAFF])
        self.reboot()
        self.tap_tag(STAFF)
        self.choose(*keys)

    def sit_down(self, header):
        self.store.games.begin(read_record(header, lambda _: CARDS).setup, Origin.TABLE)
        self.reboot()


@pytest.fixture
def owner(tmp_path, monkeypatch):
    # Painting a frame for each of hundreds of taps is most of the cost, and is tested elsewhere.
    monkeypatch.setattr("mystery_table.draw.painter.Painter.paint", lambda *_, **__: None)
    monkeypatch.setattr("mystery_table.table.boxes.menus.randint", lambda *_: None)
    owner = Owner(tmp_path)
    yield owner
    owner.headless.close()


@pytest.fixture
def tagging(owner):
    owner.choose("tag", OWL, "tag dooing")
    return owner


def test_a_first_start_leads_to_a_whole_box_with_no_press_between_pieces(tagging):
    for piece in PIECES:
        if piece == next(iter(TILES)):
            tagging.choose("tag dominoes")
        assert tagging.asked == piece
        tagging.tap(piece)
    assert {row.uid: row.tagged for row in tagging.tags.rows()} == {
        uid(piece): place(piece) for piece in PIECES
    }
    tagging.choose("done")
    assert "dooing" in tagging.items
    tagging.reboot()
    assert "dooing" in tagging.items


def test_two_tables_offer_different_names_and_no_emblem_twice():
    assert free_names([], 472)[0] == "Owl box 472"
    assert not {*free_names([], 472)} & {*free_names([], 305)}
    assert free_names(["Owl box 472", "Bat box"], 305)[0] == "Cat box 305"
    assert (emblem_of("Owl box 472"), emblem_of("Table 4")) == ("owl", "")


def test_the_welcome_can_be_skipped_and_the_virtual_box_does_not_count(owner):
    assert owner.title == "Welcome!"
    owner.choose("not-now")
    assert "dominoes" in owner.items


def test_back_mends_a_wrong_tap(tagging):
    tagging.tap("shaggy")
    tagging.choose("back")
    assert tagging.asked == "scooby"
    tagging.tap("scooby", "shaggy")
    assert [tagging.tags.find(uid(one)).piece for one in PIECES[:2]] == ["scooby", "shaggy"]


def test_a_power_cut_keeps_the_place_and_a_skipped_piece_is_asked_for_later(tagging):
    tagging.tap("scooby")
    tagging.choose("skip")
    tagging.tap("velma")
    tagging.reboot()
    assert (tagging.asked, tagging.screen.view.progress) == ("daphne", (3, 90))
    tagging.choose("stop", "tag dooing")
    assert (tagging.asked, tagging.screen.view.progress) == ("shaggy", (0, 88))


def test_tags_in_use_staff_cards_phones_and_bank_cards_are_refused(tagging):
    fill(tagging.tags, ["fred"], BAT)
    tagging.tags.set_staff_cards([BLANK])
    tagging.tap("scooby")
    before = tagging.tags.rows()
    for tag, sak, says in (
        (uid("scooby"), 0, "That one is done."),
        (uid("fred", BAT), 0, "It is on Fred in Bat box."),
        (BLANK, 0, "staff card"),
        ("08123456", 0, "phone"),
        ("04123456789ABC", 0x20, "bank card"),
    ):
        tagging.tap_tag(tag, sak)
        assert says in tagging.note
        assert (tagging.asked, tagging.tags.rows()) == ("shaggy", before)


def test_a_tag_in_use_moves_only_when_the_button_says_so(tagging):
    fill(tagging.tags, ["scooby", "fred"], BAT)
    tagging.tap("scooby", box=BAT)
    tagging.choose("insist")
    assert tagging.tags.find(uid("scooby", BAT)) == place("scooby")
    assert [row.piece for row in tagging.tags.rows(BAT)] == ["fred"]


def test_a_tag_that_is_not_saved_is_asked_for_again(tagging, monkeypatch):
    def full():
        raise NotSaved("disk full")

    with monkeypatch.context() as patched:
        patched.setattr(tagging.store.database, "writing", full)
        tagging.tap("scooby")
    assert (tagging.asked, tagging.tags.rows()) == ("scooby", [])
    assert "not saved" in tagging.note


def test_verifying_finds_and_mends_two_swapped_tags(owner):
    bind(owner.tags, {uid("scooby"): place("shaggy"), uid("shaggy"): place("scooby")})
    fill(owner.tags, ["velma"])
    owner.as_staff("tag", OWL, "verify dooing")
    for piece, says in ("scooby", "It is on Shaggy"), ("shaggy", "not known"):
        owner.tap(piece)
        assert says in owner.note and owner.asked == piece
        owner.choose("insist")
    owner.tap("velma")
    assert Translator()(owner.screen.view.hint) == "3 of 3 verified."
    assert all(row.uid == uid(row.piece) for row in owner.tags.rows())


def test_a_deck_installed_after_tagging_needs_only_its_new_cards_tagged(owner):
    fill(owner.tags)
    cards = [{"id": "scooby", "kind": "gang"}, {"id": "barista", "kind": "guest"}]
    keep(owner.data, "deck.json", cards)
    owner.as_staff("tag", OWL, "tag dooing")
    assert (owner.asked, owner.screen.view.progress) == ("barista", (0, 1))
    owner.tap("velma")
    assert "another deck" in owner.note
    owner.tap_tag(BLANK)
    assert owner.tags.find(BLANK) == place("barista")
    assert owner.tags.find(uid("velma")) == place("velma")


def test_a_deck_installed_during_a_power_cut_moves_the_place_with_it(tagging):
    tagging.tap("scooby", "shaggy")
    keep(tagging.data, "deck.json", [{"id": one, "kind": "gang"} for one in ("shaggy", "fred")])
    tagging.reboot()
    assert (tagging.asked, tagging.screen.view.progress) == ("fred", (1, 2))


def test_the_box_check_counts_down_and_names_the_missing_and_the_strays(owner):
    fill(owner.tags)
    fill(owner.tags, ["fred"], BAT)
    lost, *tiles = Random(4).sample(list(TILES), len(TILES))
    owner.as_staff("check")
    owner.tap("velma")
    owner.choose("dominoes")
    assert owner.title == "28 pieces to go"
    owner.tap(*tiles, tiles[0], "velma")
    owner.tap("fred", box=BAT)
    owner.tap_tag(BLANK)
    assert owner.title == "1 piece to go"
    owner.choose("finish")
    assert owner.title == "1 missing, 2 strayed in"
    assert list(owner.items) == ["stray Bat box fred", "unknown", lost, "mark", "done"]
    assert owner.items["stray Bat box fred"] == "It belongs in Bat box."
    owner.choose("mark")
    assert owner.tags.missing(OWL, "dominoes") == {lost}
    owner.tap(lost)
    assert "has turned up" in owner.note
    assert (owner.title, owner.tags.missing(OWL, "dominoes")) == ("2 pieces strayed in", set())


def test_a_dead_tag_is_replaced_from_the_findings_without_losing_the_count(owner):
    dead, *tiles = TILES
    fill(owner.tags, TILES)
    owner.as_staff("check")
    owner.tap(*tiles)
    owner.choose("finish", dead)
    owner.tap_tag(BLANK)
    assert owner.title == "Everything is here!"
    assert (owner.tags.find(BLANK), owner.tags.find(uid(dead))) == (place(dead), None)


def test_a_dead_tile_is_replaced_mid_game_and_plays_at_once(owner):
    fill(owner.tags)
    owner.sit_down(DOMINOES)
    owner.as_staff("replace", "shaggy", "shaggy-shaggy")
    owner.tap_tag(BLANK)
    owner.press(Button.UNDO)
    assert isinstance(owner.screen.view, Board)
    owner.tap_tag(BLANK)
    if isinstance(owner.screen.view, Menu):
        owner.choose("1 play shaggy-shaggy")
    assert owner.lines == ["1 play shaggy-shaggy"]


def test_a_lost_tile_shrinks_the_pile_until_it_is_tapped(owner):
    fill(owner.tags)
    owner.sit_down(DOMINOES)
    pile = owner.position.pile
    owner.as_staff("missing", "van", "van-van", "mark")
    assert owner.position.pile == pile - 1
    owner.sit_down(DOMINOES)
    owner.tap("fred-fred")
    owner.choose("1 play fred-fred")
    assert owner.position.pile == pile - 1
    owner.tap("van-van")
    assert (owner.position.missing, owner.tags.missing(OWL, "dominoes")) == (set(), set())


def test_a_lost_acquittal_retires_its_accusation_until_it_is_replaced(owner):
    fill(owner.tags)
    owner.sit_down(DOOING)
    owner.tap("npc-1")
    owner.open_menu()
    owner.choose("missing", "acquittal", "acquit-a")
    assert "Accusation A" in Translator()(owner.screen.view.hint)
    owner.choose("mark")
    owner.tap("trap-2", "bribe-4")
    owner.choose("2 stop")
    owner.tap("accuse-a")
    assert "retired" in owner.note
    owner.as_staff("replace", "missing", "acquit-a")
    owner.tap_tag(BLANK)
    owner.press(Button.UNDO)
    owner.tap("accuse-a")
    assert owner.lines[-2:] == ["found acquit-a", "1 accuse accuse-a npc-1"]


def test_any_piece_is_at_most_15_presses_into_replace_a_piece(owner):
    def ways_on(scene, presses):
        """Each item, reached by the shorter way round."""
        items = scene.view().items
        for at, item in enumerate(items):
            yield scene.on_pick(item.key), presses + min(at, len(items) - at) + 1

    fill(owner.tags)
    picker = BoxMenus(owner.store, GAMES).replace(owner.table.scene)
    ends = [end for group in ways_on(picker, 0) for end in ways_on(*group)]
    assert {scene.view().piece.id for scene, _ in ends} == set(PIECES)
    assert max(presses for _, presses in ends) <= 15


@pytest.mark.parametrize("way", ["tagging", "check", "replace", "mark_missing"])
@pytest.mark.parametrize("header", [None, DOMINOES, DOOING], ids=["idle", "dominoes", "dooing"])
def test_taps_alone_never_take_a_tag_from_another_piece(owner, way, header):
    dice, some = Random(way), [*PIECES[:3], *PIECES[-2:]]
    fill(owner.tags, some)
    fill(owner.tags, some[:2], BAT)
    if header:
        owner.sit_down(header)
    table, now = owner.table, owner.clock.now()
    back = table.scene
    for _ in range(150):
        if table.scene is back:
            table.scene = getattr(BoxMenus(owner.store, GAMES), way)(back)
        now += 1
        table.tick(now)
        if dice.random() < 0.6:
            table.handle(Press(dice.choice(list(Button))))
        else:
            tag = uid(dice.choice(PIECES[:5] + some), dice.choice((OWL, BAT)))
            holder = owner.tags.find(tag)
            table.handle(Tap(tag))
            assert holder is None or owner.tags.find(tag) == holder
        assert table.screen.buttons


def test_a_game_opened_with_a_stray_tile_finds_its_own_box(owner):
    fill(owner.tags)
    fill(owner.tags, box=BAT)
    owner.tags.mark([place("fred-fred", BAT), place("fred-ghost", BAT)], missing=True)
    owner.tags.mark([place("velma-velma", OWL)], missing=True)
    owner.sit_down(DOMINOES)
    owner.tap("van-van", box=BAT)
    owner.choose("1 play van-van")
    owner.tap("fred-van", "daphne-van")
    assert (owner.table.game.box, owner.position.pile) == (OWL, 17)
    owner.tap("van-ghost", box=BAT)
    assert (owner.table.game.box, owner.position.pile) == (OWL, 17)

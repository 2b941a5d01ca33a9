import subprocess
from contextlib import closing
from random import Random
from zipfile import ZipFile

import pytest

from mystery_engine.phrase import Translator
from mystery_hardware.events import Button, ReaderStatus
from mystery_hardware.readers.faults import Fault
from mystery_hardware.simulated.tags import SimulatedTag
from mystery_table.cafe import access
from mystery_table.cafe import staff_lock as lock
from mystery_table.cafe.languages import LANGUAGE
from mystery_table.cafe.usage_report import COLUMNS, unseen_pieces, usage_csv
from mystery_table.cli import main
from mystery_table.computer.power import power_off
from mystery_table.games.catalog import GAMES
from mystery_table.spreadsheets import read_rows
from mystery_table.store.games import Origin
from mystery_table.store.tags import Tagged
from mystery_table.store.usage import MANY_GAMES, Usage
from mystery_table.table import idleness
from mystery_table.table.staff import menu
from mystery_table.views import Board, Pick
from mystery_table.virtual.demo import play_to_the_end
from mystery_table.virtual.headless import HeadlessTable
from mystery_table.words.reader_faults import FAULTS
from tests.boxed import bind
from tests.examples import DOMINOES

CARD = SimulatedTag("04010203040506")


def title(party):
    return Translator()(party.screen.view.title)


def lines(party):
    return [Translator()(line) for line in party.screen.view.lines]


def knock(party):
    party.open_menu()
    party.choose("staff")


def enter(party, *pins):
    for digit in "".join(pins):
        party.table.handle(Pick(digit))


def tap_card(party):
    party.wait(1.5)
    party.do(party.fingers.tap_tag(CARD))


@pytest.fixture
def cafe(party):
    party.table.flow.staff_area.lock.set_pin("7391")
    party.store.tags.set_staff_cards([CARD.uid])
    party.sit_down(DOMINOES)
    return party


@pytest.fixture
def staff(cafe):
    tap_card(cafe)
    return cafe


def test_the_first_pin_is_set_with_buttons_and_announced_for_twelve_hours(party):
    knock(party)
    party.choose("set-pin")
    enter(party, "9000", "9001")
    assert "differ" in party.note
    for button in [Button.LEFT, *[Button.OK] * 4] * 2:
        party.press(button)
    party.tap("shaggy-shaggy")
    assert "game piece" in party.note
    tap_card(party)
    assert title(party) == "Staff menu" and party.store.tags.is_staff_card(CARD.uid)
    party.wait(11 * lock.HOUR)
    party.reboot()
    assert "new staff PIN" in Translator()(party.screen.alert)
    party.wait(lock.HOUR)
    assert party.screen.alert is None
    knock(party)
    enter(party, "9000")
    assert title(party) == "Staff menu"


def test_a_guest_cannot_set_the_first_pin_on_a_table_in_use(party):
    party.sit_down(DOMINOES)
    party.wait(lock.CLAIM_WITHIN)
    knock(party)
    assert title(party) == "No staff PIN yet" and list(party.screen.buttons) == [Button.UNDO]


def test_the_pin_is_stored_salted_and_hashed(cafe):
    first = cafe.store.preferences.get(lock.PIN_HASH)
    cafe.table.flow.staff_area.lock.set_pin("7391")
    assert first.startswith("scrypt1$") and first != cafe.store.preferences.get(lock.PIN_HASH)


def test_wrong_tries_are_slowed_even_across_a_restart_and_the_card_still_works(cafe):
    knock(cafe)
    enter(cafe, "0000", "1111", "2222", "7391")
    assert lines(cafe)[0] == "Try again in 30 seconds."
    cafe.wait(30)
    enter(cafe, "3333")
    cafe.reboot()
    knock(cafe)
    enter(cafe, "7391")
    assert title(cafe) == "Too many wrong PINs"
    cafe.tap("shaggy-shaggy")
    assert "not the staff card" in cafe.note and not cafe.lines
    tap_card(cafe)
    assert title(cafe) == "Staff menu"


def test_the_card_opens_the_menu_on_a_disk_that_cannot_be_written(cafe):
    cafe.store.database.read("PRAGMA query_only = ON")
    knock(cafe)
    enter(cafe, "0000", "1111", "2222")
    assert title(cafe) == "Too many wrong PINs"
    tap_card(cafe)
    assert title(cafe) == "Staff menu"


def test_reset_is_the_way_back_in_beside_a_running_table(cafe, capsys):
    cafe.wait(lock.CLAIM_WITHIN)
    assert main(["staff", "reset", "--data", str(cafe.data / "elsewhere")]) == 1
    assert main(["staff", "reset", "--data", str(cafe.data)]) == 0
    assert "--data" in capsys.readouterr().err and not cafe.store.tags.staff_cards()
    knock(cafe)
    cafe.choose("set-pin")
    enter(cafe, "5555", "5555")
    cafe.choose("back")
    assert title(cafe) == "Staff menu" and cafe.table.game


def test_changing_the_pin_retires_the_old_one(staff):
    staff.choose("pin")
    enter(staff, "1234", "1234")
    staff.choose("back")
    knock(staff)
    enter(staff, "7391")
    assert "not the PIN" in staff.note
    enter(staff, "1234")
    assert title(staff) == "Staff menu"


@pytest.mark.parametrize(
    ("key", "patience"), [("pin", menu.PATIENCE), ("check", menu.PATIENCE_WITH_BOXES)]
)
def test_the_menu_pauses_the_game_and_locks_itself(staff, key, patience):
    played = staff.table.game.played
    staff.choose(key)
    staff.wait(patience - 5)
    assert not isinstance(staff.screen.view, Board)
    staff.wait(5)
    assert isinstance(staff.screen.view, Board) and staff.table.game.played == played


def test_the_hardware_test_names_the_fault_and_counts_what_works(staff):
    assert len({Translator()(FAULTS[fault]) for fault in Fault}) == len(Fault)
    staff.table.handle(ReaderStatus(Fault.NO_POWER))
    assert staff.screen.alert == FAULTS[Fault.NO_POWER]
    staff.choose("hardware")
    assert staff.screen.view.lines[0] == FAULTS[Fault.NO_POWER]
    assert staff.table.status.reader_fault == Fault.NO_POWER
    staff.table.handle(ReaderStatus(None))
    staff.tap("shaggy-shaggy")
    staff.choose("left", "ok")
    assert lines(staff)[:2] == ["Reader: works, 1 tap read.", "Buttons: press RIGHT."]
    assert staff.bench.light_on and staff.devices.last_tune and not staff.lines


def test_a_language_is_taken_up_at_once_and_kept(staff):
    english = staff.table.flow.translator
    staff.choose("language", "es")
    assert (
        staff.table.flow.translator is not english and staff.store.preferences.get(LANGUAGE) == "es"
    )


def test_the_pages_open_with_a_password_that_is_shown_once(staff, monkeypatch):
    monkeypatch.setattr(access, "own_address", lambda: "192.0.2.7")
    staff.choose("web", "open")
    assert staff.screen.view.qr == "https://192.0.2.7:8080/staff"
    assert access.is_password(staff.store.preferences, lines(staff)[-1])
    staff.choose("back", "web", "address")
    assert lines(staff)[0] == "https://192.0.2.7:8080/staff"
    staff.store.preferences.set(access.FINGERPRINT, "0123456789abcdef" * 4)
    staff.choose("next", "next")
    staff.wait(1)
    assert lines(staff)[0] == " ".join(["01234567 89abcdef"] * 4)
    assert staff.table.flow.attract().view().qr == "http://192.0.2.7:8080/"
    staff.choose("back", "web", "close")
    assert not access.is_open(staff.store.preferences)


def test_a_backup_is_made_in_the_background(staff):
    staff.choose("backup", "now")
    while title(staff) == "Making a backup":
        staff.wait(0.001)
    assert lines(staff)[0] == "It is only on this table."
    with ZipFile(staff.data / "backups/staff.zip") as backup:
        assert "table.sqlite3" in backup.namelist()


@pytest.mark.parametrize(("status", "ends_at"), [(0, "Shutting down"), (1, "Staff menu")])
def test_shutting_down_asks_first_and_says_if_it_is_refused(cafe, monkeypatch, status, ends_at):
    asked = []

    def systemctl(command, **_):
        asked.append(list(command[:2]))
        return subprocess.CompletedProcess(command, status, "", "denied")

    monkeypatch.setattr(subprocess, "run", systemctl)
    cafe.table.flow.devices.power_off = power_off
    tap_card(cafe)
    cafe.choose("shut-down")
    assert not asked
    cafe.choose("power-off")
    cafe.wait(2)
    cafe.wait(2)
    assert (asked, title(cafe)) == ([["systemctl", "poweroff"]], ends_at)


def test_the_figures_count_a_game_and_export(cafe, capfdbinary):
    cafe.make("2 play shaggy-shaggy")
    cafe.tap("fred-fred")
    assert (rule := cafe.screen.note.rule), cafe.note
    cafe.press(Button.UNDO)
    cafe.sit_down(DOMINOES)
    match = play_to_the_end(cafe.headless, "1", lambda *_: None)
    tap_card(cafe)
    cafe.choose("usage")
    while "Undos: 1" not in lines(cafe):
        cafe.choose("next")
    assert lines(cafe)[:2] == ["Games: 2 begun, 1 finished", "Players: 2"]
    cafe.choose("export")
    main(["staff", "usage", "--data", str(cafe.data)])
    saved = (cafe.data / "usage.csv").read_bytes()
    assert capfdbinary.readouterr().out == saved
    values = {(row["figure"], row["detail"]): row["value"] for row in read_rows(saved, COLUMNS)}
    assert values["refusals by rule", rule] == "1"
    assert values["games by ending", match.position.ending] == "1"
    assert Usage(cafe.store.database, Origin.TABLE).figures() == {}


def test_a_piece_that_sits_out_many_games_is_listed_and_its_box_name_stays_text(cafe):
    box, setup = "=1+1", cafe.table.game.setup
    bind(
        cafe.store.tags,
        {
            uid: Tagged(box, "dominoes", tile)
            for uid, tile in (("A", "van-van"), ("B", "fred-fred"))
        },
    )
    for _ in range(MANY_GAMES):
        assert not unseen_pieces(cafe.store, Origin.TABLE, GAMES)
        game = cafe.store.games.begin(setup, Origin.TABLE)
        cafe.store.games.append(game.id, 0, [], None, box)
        Usage(cafe.store.database, Origin.TABLE).add({}, ["B"])
    [unseen] = unseen_pieces(cafe.store, Origin.TABLE, GAMES)
    assert (unseen.name, unseen.games) == (setup.pieces["van-van"].name, MANY_GAMES)
    assert b",'=1+1,15" in usage_csv(cafe.store, Origin.TABLE, GAMES)


def test_a_real_table_with_no_tags_offers_tagging_whenever_it_wakes(tmp_path):
    with closing(HeadlessTable(tmp_path, Origin.TABLE, Random(1))) as table:
        assert title(table.table) == "Welcome!"
        table.do(table.fingers.choose("not-now"))
        table.wait(idleness.HOME)
        table.do(table.fingers.choose("wake"))
        assert title(table.table) == "Welcome!"

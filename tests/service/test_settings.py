import random

import pytest

from mystery_engine.game import Malformed
from mystery_hardware.display_settings import ScreenSettings
from mystery_table.computer.settings_file import (
    format_settings,
    load_settings,
    parse_settings,
    save_settings,
    write_template,
)
from mystery_table.computer.settings_options import Settings

PANEL = '[screen]\noutput = "framebuffer"\npins = [7, 8, 9, 10, 11, 17, 24, 25]\n'


def test_no_file_and_the_template_both_mean_the_defaults(tmp_path):
    assert load_settings(tmp_path) == Settings()
    write_template(tmp_path)
    assert "version = 1" in (tmp_path / "settings.toml").read_text()
    assert load_settings(tmp_path) == Settings()


def test_the_template_never_replaces_a_file(tmp_path):
    (tmp_path / "settings.toml").write_text("[screen]\nrotate = 90")
    write_template(tmp_path)
    assert load_settings(tmp_path).screen.rotate == 90


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding, newline):
    text = "# Café\n[buttons]\nok_pin =\xa04\n".replace("\n", newline)
    (tmp_path / "settings.toml").write_bytes(text.encode(encoding))
    assert load_settings(tmp_path).wiring.ok == 4


@pytest.mark.parametrize(
    "text, line, cause",
    [
        ("[reader]\n\ngian = 33", 3, "no key gian; did you mean gain?"),
        ("[screen]\ngain = 33", 2, "it belongs under [reader]"),
        ("rotate = 90", 1, "it belongs under [screen]"),
        ("\n[Screeen]", 2, "did you mean screen?"),
        ("[stand]\nzzz = 1", 2, "there are fitted, switch_pin"),
        ("[screen]\nrotate = 45", 2, "is 45, but must be 0, 90, 180 or 270"),
        ('[screen]\nrotate = "90"', 2, 'is "90", but must be 0'),
        ("[stand]\nfitted = 1", 2, "true or false"),
        ("[buttons]\nok_pin = 33", 2, "2 to 27, a GPIO number; header pin 33 is GPIO 13"),
        ("[screen]\npins = 8", 2, "a list of 2 to 27"),
        ("[reader]\nkind = usb", 2, "quotes"),
        ("[reader]\nspi_device = 2", 2, "0 or 1 on SPI bus 0"),
        ("version = 2", 1, "reads version 1"),
        ("[screen]\ntouch_edges = [9, 0, 9, 5]", 2, "a greater right"),
        ("[buttons]\nleft_pin = 13", 2, "both [buttons] left_pin and [buttons] ok_pin"),
        ("[stand]\nlight_pin = 10", 2, "the reader's MOSI"),
        ('[sound]\noutput = "buzzer"\nbuzzer_pin = 5', 3, "GPIO 5 is used by both"),
        (PANEL, 3, "GPIO 8 is used by both [reader] spi_device"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(tmp_path, text, line, cause):
    (tmp_path / "settings.toml").write_text(text)
    with pytest.raises(Malformed) as caught:
        load_settings(tmp_path)
    assert str(caught.value).startswith(f"{tmp_path / 'settings.toml'}:{line}: ")
    assert cause in caught.value.cause


def test_a_part_that_is_absent_frees_its_pins():
    assert parse_settings("[stand]\nfitted = false\n[buttons]\nok_pin = 12").wiring.ok == 12
    assert parse_settings(PANEL + '[reader]\nkind = "usb"').screen.output == "framebuffer"


def test_a_panel_may_share_the_readers_bus():
    text = "[screen]\npins = [8, 9, 10, 11, 25]\n[reader]\nspi_device = 1\nreset_pin = 22"
    assert parse_settings(text).wiring.spi_device == 1


def test_a_damaged_file_is_read_or_refused_and_never_crashes():
    dice, lines = random.Random(1), format_settings(Settings()).splitlines()
    values = ["[]", "[[1]]", "{a = 1}", "1.5", "nan", "2020-01-01", '""', "-1", "4", "true", "90"]
    read = 0
    for _ in range(300):
        damaged, at = list(lines), dice.randrange(len(lines))
        key = lines[at].partition("=")[0]
        damaged[at] = dice.choice([f"{key}= {dice.choice(values)}", f"[{key}]", lines[at][:-2], ""])
        try:
            settings = parse_settings("\n".join(damaged))
        except Malformed:
            continue
        read += 1
        assert parse_settings(format_settings(settings)) == settings
    assert 50 < read < 250


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# Mine\n[screen]\nrotate = 90 # Mine too\n",
        "screen = {rotate = 90}\nstand.fitted = true",
    ],
)
def test_saving_changes_only_what_differs(tmp_path, text):
    (tmp_path / "settings.toml").write_text(text)
    screen = ScreenSettings(rotate=180, touch_edges=(40, 50, 930, 960))
    wanted = Settings(screen=screen, has_stand=False, sound_card='Odd "name"')
    save_settings(tmp_path, wanted)
    assert load_settings(tmp_path) == wanted
    assert (tmp_path / "settings.toml").read_text().count("# Mine") == text.count("# Mine")

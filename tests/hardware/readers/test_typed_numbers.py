import io
from random import Random

import pytest

from mystery_hardware.readers.iso14443 import cascade
from mystery_hardware.readers.spelling import as_meant, likeliest_spelling, uid_from
from mystery_table.cli import main

SPELL = {
    "hex": lambda uid: uid.hex().upper(),
    "hex-reversed": lambda uid: uid[::-1].hex(),
    "decimal": lambda uid: f"{int.from_bytes(uid):010}",
    "decimal-reversed": lambda uid: f"{int.from_bytes(uid, 'little'):010}",
    "simplemfrc522": lambda uid: str(int.from_bytes(cascade(uid)[0])),
}


@pytest.mark.parametrize("spelling", SPELL)
@pytest.mark.parametrize("size", [7, 4])
def test_three_stickers_show_a_readers_spelling(spelling, size):
    dice = Random(1)
    for _ in range(100):
        lines = [SPELL[spelling](b"\x04" + dice.randbytes(size - 1)) for _ in range(3)]
        assert likeliest_spelling(lines) == spelling, lines


def test_a_piece_that_is_tagged_already_settles_it_and_nonsense_has_no_spelling():
    assert likeliest_spelling(["1426522848"], "E0020755".__eq__) == "decimal-reversed"
    assert likeliest_spelling(["E0020755", "HELLO"]) is None


@pytest.mark.parametrize(
    "typed, cause",
    [
        ("3758229333", '"decimal" or "decimal-reversed"'),
        ("8804A1B29F", "check byte"),
        ("04A1B2", "cut short"),
    ],
)
def test_tag_names_the_cause_and_the_setting(tmp_path, monkeypatch, capsys, typed, cause):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{typed}\nE0020755\n"))
    main(["tag", "dominoes", "--reader", "stdin", "--data", str(tmp_path)])
    out, err = capsys.readouterr()
    assert cause in err and "usb_spelling" in err and "1 of 28" in out


@pytest.mark.parametrize(
    "typed",
    [
        "0x04A1B233445577",
        "0x04 0xa1 0xb2 0x33 0x44 0x55 0x77",
        "à'Q&Bé\"\"''((èè",
        "àxà'q&bé\"\"''((èè",
        "à'MQ&MBéM\"\"M''M((Mèè",
        "04Q1B233445577",
        "éčA+BěššččřřýÝ",
    ],
)
def test_a_prefix_or_another_keyboard_layout_gives_the_same_uid(typed):
    assert uid_from(as_meant(typed), "hex").hex().upper() == "04A1B233445577"


@pytest.mark.parametrize(
    ("typed", "said"),
    [("à'Q&Bé", "stands for 04A1B2"), ("04ФИ1234", "layout"), ("0x04112233445577", "[2/28]")],
)
def test_tagging_takes_a_typed_number_or_names_the_cause(
    typed, said, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed + "\n"))
    main(["tag", "dominoes", "--reader", "stdin", "--data", str(tmp_path)])
    assert said in capsys.readouterr().err

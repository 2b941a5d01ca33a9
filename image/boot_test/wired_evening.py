"""The wired table, from its first screen to a game's result, with no keyboard and no USB reader."""

import json
from urllib.parse import unquote

from image.boot_test import dominoes, screen
from image.boot_test.first_boot import STAFF_CARD, STICKERS
from image.boot_test.table import DATA, Table, expect, until
from image.boot_test.wires import BUTTONS, WiredTable

# A short tune has hundreds of swings. Claiming the pin makes one or two.
A_TUNE = 50


def wired_set_up(table: WiredTable) -> str:
    """The first boot finds the RC522, the buttons and the stand, and tries each with the piezo."""
    table.run("systemctl stop mystery-table")
    table.wire_up()
    table.put_figure(on_the_stand=True)
    table.fit_reader("rc522")
    table.run("systemctl start mystery-table")
    table.wait_for("Touch the screen")
    table.press("ok")
    table.choose("English")
    table.wait_for("right way up")
    table.press("ok")
    table.wait_for("Found")
    table.photograph("wired-reader")
    table.tap(STICKERS[0])
    for name in BUTTONS:
        table.wait_for(f"wired {name}")
        table.press(name)

    table.wait_for("Put the figure")
    table.press("ok")
    expect("The light is on too soon", table.is_lit, False)
    table.put_figure(on_the_stand=False)
    table.wait_for("light on")
    expect("The stand's light is on", table.is_lit)
    table.put_figure(on_the_stand=True)
    table.press("ok")

    table.choose("piezo")
    table.wait_for("Did you hear")
    until("the piezo to sound", lambda: table.piezo_swings > A_TUNE, 30)
    table.press("ok")
    table.choose("Keep")
    table.wait_for("Date and time")
    table.choose("Skip")
    table.wait_for("staff PIN")
    table.enter_pin()
    table.wait_for("once more")
    table.enter_pin()
    table.wait_for("new staff card")
    table.tap(STAFF_CARD)
    table.choose("Not now")
    table.uids = dict(zip(map(frozenset, dominoes.TILES), STICKERS, strict=True))
    dominoes.import_box(table)
    return ""


def wired_game(table: WiredTable) -> str:
    """A whole game is played on the RC522 and the buttons, and the figure is won and lifted."""
    swings = table.piezo_swings
    dominoes.begin(table, table.press)
    expect("The light is on before the figure is earned", table.is_lit, False)
    until("the figure to be earned", lambda: dominoes.play(table, 1, "scooby") and table.is_lit)
    table.put_figure(on_the_stand=False)
    table.wait_for("has Scooby")
    table.photograph("wired-figure")
    expect("The light is on after the figure is lifted", table.is_lit, False)
    before = table.record()
    dominoes.play(table, 1)
    table.press("undo")
    table.press(*["ok"] * table.shows("Take it back"))
    expect("The game after UNDO", *(dominoes.position(table, r) for r in (table.record(), before)))
    record = dominoes.play(table)
    counted = dominoes.expect_result(table, record)
    expect("The piezo has played", table.piezo_swings > swings + 10 * A_TUNE)
    _expect_a_quiet_journal(table)
    return f"{len(dominoes.moves(record))} moves, scores {counted}"


def date(table: WiredTable) -> str:
    """A guest is given no date that the table cannot trust. Staff then set the clock."""
    for _ in range(3):
        table.press("right")
    table.wait_for("tell the table the date")
    expect("The code", screen.code(table.photograph("undated")), "")
    table.press("ok", "right", "ok", "ok", "ok")
    link = until("the code", lambda: screen.code(table.photograph("dated")), 30)
    next_year = int(table.run("date +%Y")) + 1
    played = json.loads(unquote(link.partition("=")[2]))["playDate"]
    expect("The guest's date", (played[:4], played[11:]), (str(next_year), "12:00:00"))
    table.press("left")
    table.tap(STAFF_CARD)
    table.choose("Set the date")
    table.choose("Set it")
    table.press("right", *["ok"] * 5)
    table.wait_for("Staff menu")
    expect("The year", int(table.run("date +%Y")), next_year)
    expect("The remembered year", table.run("cat /etc/fake-hwclock.data")[:4], str(next_year))
    expect("Staff are still asked for the date", table.shows("Set the date"), False)
    table.press("undo")
    return ""


def pn532(table: WiredTable) -> str:
    """A PN532 takes the RC522's place while the table runs, and a game begins on it."""
    table.fit_reader("pn532")
    table.settle(4)
    expect("The reader's fault", table.status()["reader_fault"], None)
    dominoes.begin(table, table.press)
    return f"{len(dominoes.moves(dominoes.play(table, 3)))} moves"


def unwire(table: WiredTable) -> str:
    """The table is made new again, for the steps with nothing wired."""
    table.run(f"systemctl stop mystery-table mystery-table-web && find {DATA} -mindepth 1 -delete")
    table.unwire()
    table.run("rm /run/mystery-table-clock-set")
    table.run("systemctl start mystery-table mystery-table-web")
    return ""


def _expect_a_quiet_journal(table: Table) -> None:
    run = f"_SYSTEMD_INVOCATION_ID={table.unit('InvocationID')}"
    logged = table.run(f"journalctl --quiet --output=cat {run}").splitlines()
    # ALSA complains of a machine that has no sound card.
    expect("What the table logged", [line for line in logged if "ALSA lib" not in line], [])

"""A USB stick that is left in, pulled out in mid-write, and brought to a new card."""

import json
from zipfile import is_zipfile

from image.boot_test import first_boot, supplies
from image.boot_test.table import DATA, Table, expect, until
from image.host import emptied, run

SERIES = "/media/mystery-table/*/'Mystery Table backups'/*"
# It makes the next backup long enough to be caught on its way.
PICTURE = f"{DATA}/decks/art/{'0' * 32}.png"


def pulled_stick(table: Table) -> str:
    """A stick gets backups by itself, and is pulled out while one is being written."""
    supplies.blank_stick(table.evidence / "backups.img")
    process, kept = table.unit("MainPID"), _kept(table)
    (table.evidence / "backed-up.json").write_text(json.dumps(kept))
    _plug_in(table)
    table.open_staff_menu()
    table.choose("Backup", by="left")
    table.wait_for("All backups are on this table")
    # This spares the five minutes after which the table would take the stick up by itself.
    table.choose("Back up now")
    table.wait_for("It is on the USB stick", 120)
    expect("What the stick itself holds by now is whole", _has_a_whole_backup(table))
    table.press("undo", "undo", "undo")
    until("an automatic copy", lambda: not table.machine.attempt(f"ls {SERIES}/recent-*")[0])

    make = f"mkdir -p {DATA}/decks/art && head -c 30M /dev/urandom > {PICTURE}; touch {DATA}/decks"
    table.run(table.as_the_service(f"sh -c '{make}'"))
    on_its_way = f"find {SERIES} -path '*draft*' -size +1M 2>/dev/null | grep -q ."
    table.run(f'timeout 600 sh -c "until {on_its_way}; do sleep 0.05; done"')
    table.machine.unplug("backups")
    until("the stick to be let go", lambda: not table.run("ls /media/mystery-table"))
    failed = "journalctl --boot --unit mystery-table --grep 'No backup was copied to the USB stick'"
    until("the copy to have been cut short", lambda: not table.machine.attempt(failed)[0])
    expect("The table that played on", table.unit("MainPID"), process)
    table.run(f"rm {PICTURE}")
    return ""


def restore_onto_a_new_card(table: Table) -> str:
    """The card has died. A new one gets every game and tag from the stick, as it was pulled."""
    table.machine.cut_power()
    disk = table.evidence / "card.qcow2"
    run("qemu-img", "create", "-f", "qcow2", "-b", table.card.image, "-F", "raw", disk, "4G")
    table.switch_on()
    first_boot.set_up(table)
    wiring = table.run(f"cat {DATA}/settings.toml")
    _plug_in(table)
    table.choose("Restore a backup")
    table.choose("From a USB stick")
    table.wait_for("Which backup", 60)
    table.photograph("backups")
    # The latest is first.
    table.press("ok")
    table.wait_for("Restore this backup")
    table.press("ok")
    table.wait_for("has been restored", 300)
    before = json.loads((table.evidence / "backed-up.json").read_text())
    expect("The game and the box", _kept(table), before)
    expect("The wiring", table.run(f"cat {DATA}/settings.toml"), wiring)
    return f"{len(before[0])} lines of the last game and {len(before[1].splitlines()) - 1} tags"


def _has_a_whole_backup(table: Table) -> bool:
    """It is read from outside the machine, as if the stick had been pulled at this moment."""
    folder, image = emptied(table.evidence / "pulled"), table.evidence / "pulled.img"
    run("cp", "--sparse=always", table.evidence / "backups.img", image)
    run("mcopy", "-i", f"{image}@@1M", "::Mystery Table backups/*.zip", folder)
    return any(map(is_zipfile, folder.iterdir()))


def _kept(table: Table) -> list[object]:
    return [table.record(), table.run("mystery-table box export")]


def _plug_in(table: Table) -> None:
    file = {"driver": "file", "filename": str(table.evidence / "backups.img")}
    table.machine.qemu("blockdev-add", **{"driver": "raw", "node-name": "backups", "file": file})
    table.machine.qemu("device_add", driver="usb-storage", id="backups", drive="backups")
    writable = table.as_the_service("sh -c 'test -w /media/mystery-table/sd*'")
    until("the table to see the stick", lambda: not table.machine.attempt(writable)[0])

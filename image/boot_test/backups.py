"""A USB stick that is left in, pulled out in mid-write, and brought to a new card."""

import json
from zipfile import is_zipfile

from image.boot_test import first_boot, supplies
from image.boot_test.table import DATA, Table, expect, until
from image.host import PI, emptied, run

STICK = "/media/mystery-table/*"
BACKUPS = f"{STICK}/'Mystery Table backups'"
SERIES = f"{BACKUPS}/*"
ON_THE_STICK = "It is on the USB stick"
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
    table.wait_for(ON_THE_STICK, 120)
    expect("What the stick itself holds by now is whole", _has_a_whole_backup(table))
    table.press("undo", "undo", "undo")
    until("an automatic copy", lambda: not table.machine.attempt(f"ls {SERIES}/recent-*")[0])

    make = f"mkdir -p {DATA}/decks/art && head -c 30M /dev/urandom > {PICTURE}; touch {DATA}/decks"
    table.run(table.as_the_service(f"sh -c '{make}'"))
    on_its_way = f"find {SERIES} -path '*draft*' -size +1M 2>/dev/null | grep -q ."
    table.run(f'timeout 600 sh -c "until {on_its_way}; do sleep 0.05; done"')
    _pull_out(table)
    failed = "journalctl --boot --unit mystery-table --grep 'No backup was copied to the USB stick'"
    until("the copy to have been cut short", lambda: not table.machine.attempt(failed)[0])
    expect("The table that played on", table.unit("MainPID"), process)
    table.run(f"rm {PICTURE}")
    return ""


def exfat_stick(table: Table) -> str:
    """Large sticks are sold with exFAT. One is pulled out in mid-write, and has to work again."""
    supplies.blank_stick(table.evidence / "exfat.img", "exFAT")
    _plug_in(table, "exfat")
    _back_up_from_the_game(table, ON_THE_STICK)
    table.run(f"cd {STICK} && head -c 5M /dev/urandom > unfinished")
    _pull_out(table, "exfat")
    _plug_in(table, "exfat")
    expect("The backup", table.run(f"python3 -m zipfile --test {BACKUPS}/*.zip"), "Done testing")
    _pull_out(table, "exfat")
    return ""


def ntfs_stick(table: Table) -> str:
    """The table could not repair one, so it writes nothing there, and says why."""
    if table.card.system != PI:
        return "not tried: Debian 12 has no driver for it"
    stick = supplies.blank_stick(table.evidence / "ntfs.img", "NTFS")
    before = run("cksum", stick)
    _plug_in(table, "ntfs", access="-r")
    _back_up_from_the_game(table, "can only be read")
    _pull_out(table, "ntfs")
    expect("The stick", run("cksum", stick), before)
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


def _back_up_from_the_game(table: Table, answer: str) -> None:
    table.open_staff_menu()
    table.choose("Backup", by="left")
    table.choose("Back up now")
    table.wait_for(answer, 120)
    # A backup that was made has a page of its own, and a fault is only a note.
    table.press(*["undo"] * (3 if answer == ON_THE_STICK else 2))


def _plug_in(table: Table, name: str = "backups", access: str = "-w") -> None:
    table.machine.plug_in_stick(table.evidence / f"{name}.img")
    usable = table.as_the_service(f"sh -c 'test {access} {STICK}'")
    until("the table to see the stick", lambda: not table.machine.attempt(usable)[0])


def _pull_out(table: Table, name: str = "backups") -> None:
    table.machine.unplug(name)
    until("the stick to be let go", lambda: not table.run("ls /media/mystery-table"))

"""A second table, which is a process in a network namespace of the same machine."""

import json

from image.boot_test.table import HOME, Table, expect, until

BUSYBOX, OTHER = "/tmp/busybox", "nsenter --net=/run/other"
# It joins as the second table's screen would, and writes down the code that it would show.
JOINER = """
import json, pathlib, time
from mystery_table.fleet import fetching
from mystery_table.fleet.network import Network
from mystery_table.fleet.pairing import Joining
from mystery_table.fleet.settings import LinkSettings

network = Network(patience=5)
pairing = Joining(network, LinkSettings("Window"))
pairing.confirm()
while not (pairing.linked or pairing.problem):
    pairing.keep_going()
    pathlib.Path("/run/code").write_text(pairing.code)
    time.sleep(0.5)
assert pairing.linked, pairing.problem
while not (held := fetching.held_by_tables(network, pairing.linked)):
    pass
folder = fetching.fetch(network, pairing.linked, held[0], pathlib.Path("/tmp/window"))
pathlib.Path("/run/fetched").write_text(json.dumps([file.name for file in folder.iterdir()]))
"""


def two_tables(table: Table) -> str:
    """Staff add a table. The broker starts inside the pages' sandbox, and passes a backup on."""
    table.run(
        "dpkg --extract /mnt/debs/busybox_*.deb /tmp/unpacked"
        f" && cp $(find /tmp/unpacked -type f -path '*bin/busybox') {BUSYBOX}"
        " && touch /run/other && unshare --net=/run/other true"
        # The MQTT library talks to itself over the loopback, which a new namespace has down.
        f" && {OTHER} {BUSYBOX} ip link set lo up"
        # The table takes an adapter whose name begins with veth for a container's, and ignores it.
        f" && modprobe veth && {OTHER} {BUSYBOX} ip link add cable0 type veth"
        f" && {OTHER} {BUSYBOX} ip link set veth0 name cable1"
        f" && {OTHER} {BUSYBOX} ip link set cable1 netns 1"
    )
    for where, end in ("", 1), (OTHER, 0):
        address = f"ip address add 192.168.9.{2 - end}/24 dev cable{end}"
        table.run(f"{where} {BUSYBOX} {address} && {where} {BUSYBOX} ip link set cable{end} up")
    table.run(f"cat > /run/joiner.py <<'END'{JOINER}END")
    table.open_staff_menu()
    table.choose("Other tables", by="left")
    table.choose("Add a table")
    table.wait_for("Go to the other table")
    table.run(f"systemd-run --unit=joiner {OTHER} {HOME}/current/bin/python /run/joiner.py")
    table.wait_for("same code", 120)
    code = until("the other table's code", lambda: table.machine.attempt("grep -s . /run/code")[1])
    table.photograph("code")
    table.press("ok")
    table.wait_for("Linked with", 60)
    until("the backup", lambda: not table.machine.attempt("test -s /run/fetched")[0], every=5)
    files = json.loads(table.run("cat /run/fetched"))
    expect("The other table has a full copy and its changes", len(files), 2)
    expect("The broker's user", table.run("ps -o user:20= -C mosquitto"), "mystery-table")
    return f"code {code}"

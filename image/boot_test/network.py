"""Wi-Fi from the staff menu, on two simulated radios. The second is a phone, then a router."""

import re

from image.boot_test import screen
from image.boot_test.table import KEYBOARD, Table, expect, until

OUTSIDE = "nsenter --net=/run/outside"
BUSYBOX = "/tmp/busybox"
TILL = "192.168.9.1"
# The password is a whole key, the longest that there can be.
CAFE, CAFE_PASSWORD = "Corner Cafe", "0f" * 32


def hotspot(table: Table) -> str:
    """A phone joins by the code on the screen, and the table answers to its .local name."""
    _fit_radios(table)
    table.open_staff_menu()
    table.choose("Wi-Fi", by="left")
    table.wait_for("Join a network")
    table.choose("Be a hotspot")
    code = until("the code", lambda: screen.code(table.photograph("hotspot")), 180)
    name, password = (re.findall(f"[:;]{field}:(.*?);", code)[0] for field in "SP")
    _start_radio(table, f'ssid="{name}"', f'psk="{password}"')
    lease = table.run(f"{OUTSIDE} {BUSYBOX} udhcpc -i wlan1 -n -q -t 40 -s /bin/true")
    own, tables = re.findall(r"lease of (\S+) obtained from ([\d.]+)", lease)[0]
    table.run(f"{OUTSIDE} {BUSYBOX} ip address add {own}/24 dev wlan1")
    page = table.run(f"{OUTSIDE} {BUSYBOX} wget -qO- http://{tables}:8080/")
    expect("The phone has the table's page", "Mystery Table" in page)
    expect(f"{name}.local", table.machine.agent("look_up", f"{name}.local", tables), tables)
    expect("The channel", "channel 6 " in table.run("iw dev wlan0 info"))
    _expect_no_way_through(table, tables)
    table.run("systemctl stop radio")
    table.press("undo")
    return f"{name}.local; nothing is forwarded"


def _expect_no_way_through(table: Table, tables_address: str) -> None:
    """The café's till is on a cable, in a third network namespace."""
    table.run("systemd-run --unit=till --service-type=exec -p PrivateNetwork=yes sleep infinity")
    process, ip = table.unit("MainPID", "till"), f"{BUSYBOX} ip"
    tills = f"nsenter --net --target {process} {ip}"
    table.run(
        f"{ip} link add cable type veth && {ip} link set veth0 netns {process}"
        f" && {ip} address add 192.168.9.2/24 dev cable && {ip} link set cable up"
        f" && {tills} address add {TILL}/24 dev veth0 && {tills} link set veth0 up"
        f" && {OUTSIDE} {ip} route add default via {tables_address}"
    )
    table.run(f"{BUSYBOX} ping -c 1 -w 20 {TILL}")
    ping = f"{OUTSIDE} {BUSYBOX} ping -c 3 -w 5 {TILL}"
    expect("The phone reaches the till", table.machine.attempt(ping)[0] == 0, False)
    # Without the table's rule it does, so it is the rule that stopped it.
    table.run(f"nft delete table inet mystery_table && {ping}")
    table.run("systemctl restart mystery-table-firewall && systemctl stop till")
    table.run(f"{OUTSIDE} {ip} route del default")
    name_server = table.run("pgrep --list-full dnsmasq")
    expect("The hotspot's name server reads our settings", "dnsmasq-shared.d" in name_server)


def join(table: Table) -> str:
    """Staff choose the café's network, and mend a slip in its password."""
    _start_radio(table, f'ssid="{CAFE}"', f"psk={CAFE_PASSWORD}", "mode=2", "frequency=2437")
    table.run(f"{OUTSIDE} {BUSYBOX} ip address add 192.168.7.1/24 dev wlan1")
    table.run(f"{OUTSIDE} dnsmasq --port=0 --dhcp-range=192.168.7.9,192.168.7.9 --leasefile-ro")
    until("the router", lambda: CAFE in table.run(f"{OUTSIDE} iw dev wlan1 info"))
    table.choose("Join a network")
    table.wait_for("Which network", 60)
    table.choose(CAFE)
    table.wait_for("password")
    # The kernel would drop most of so many keys at once.
    for keys in re.findall(".{8}", f"{CAFE_PASSWORD[:-1]}e".upper()):
        table.machine.agent("type", KEYBOARD, list(keys))
        table.settle()
    table.press("ok")
    until("the refusal", lambda: "refused" in screen.remark(table.photograph("refused")), 240)
    table.press("undo", "F", "ok")
    until("an address", lambda: "192.168.7.9" in table.run("hostname -I"), 180)
    table.wait_for(f"On {CAFE}", 60)
    table.photograph("wi-fi")
    expect("Power saving", table.run("iw dev wlan0 get power_save"), "Power save: off")
    kept = table.run("cat /etc/NetworkManager/system-connections/*")
    expect("The key is kept for the next boot", f"psk={CAFE_PASSWORD}" in kept)
    table.press("undo", "undo")
    return ""


def _fit_radios(table: Table) -> None:
    """The second has a network namespace of its own, where NetworkManager cannot see it."""
    table.run(
        "dpkg --extract /mnt/debs/busybox_*.deb /tmp/unpacked"
        f" && cp $(find /tmp/unpacked -type f -path '*bin/busybox') {BUSYBOX}"
        " && touch /run/outside && unshare --net=/run/outside true"
        " && modprobe mac80211_hwsim radios=2 && udevadm settle"
        " && mkdir -p /run/netns && ln -s /run/outside /run/netns/outside"
        " && iw phy $(cat /sys/class/net/wlan1/phy80211/name) set netns name outside"
    )
    until("the radio", lambda: "wifi:disconnected" in table.run("nmcli -g TYPE,STATE device"))


def _start_radio(table: Table, *settings: str) -> None:
    lines = "\n".join(("network={", *settings, "proto=RSN", "pairwise=CCMP", "}"))
    table.run(f"cat > /run/radio.conf <<'END'\n{lines}\nEND")
    table.run(f"systemd-run --unit=radio {OUTSIDE} wpa_supplicant -i wlan1 -c /run/radio.conf")

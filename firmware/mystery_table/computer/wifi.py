"""Controls Wi-Fi through NetworkManager's `nmcli`. The calls take seconds, and raise `Refused`."""

import re
import socket
from contextlib import suppress
from dataclasses import dataclass, field

from mystery_table.computer.commands import Refused, run

# These are the table's profiles. A network is tried as a draft, so a wrong password loses nothing.
JOINED, DRAFT, HOTSPOT = "mystery-table-wifi", "mystery-table-draft", "mystery-table-hotspot"
HOTSPOT_ADDRESS = "10.42.0.1"
SHORTEST_PASSWORD, LONGEST_PASSWORD, LONGEST_NAME = 8, 63, 32
_CONNECTS_WITHIN = 45


class WrongPassword(Refused):
    pass


@dataclass(frozen=True)
class Network:
    name: str
    # This runs from 0 to 100.
    signal: int = 0
    # This is as nmcli gives it, such as "WPA1 WPA2". It is empty for an open network.
    security: str = "WPA2"
    hidden: bool = False

    @property
    def has_password(self) -> bool:
        return "WPA" in self.security

    @property
    def can_be_joined(self) -> bool:
        """Returns False for a network that needs a user name, or that uses WEP."""
        return not re.search("802.1X|WEP", self.security)


@dataclass(frozen=True)
class State:
    has_wifi: bool
    has_cable: bool
    # These name the NetworkManager profile that the Wi-Fi is on, and its network.
    profile: str = ""
    network: str = ""
    name: str = field(default_factory=lambda: own_name())

    @property
    def is_hotspot(self) -> bool:
        return self.profile == HOTSPOT


def own_name() -> str:
    """Returns the hotspot's name. With ".local" added, it is this computer's on any network."""
    return socket.gethostname().partition(".")[0][:LONGEST_NAME]


def state() -> State:
    devices = _rows("TYPE,STATE,CONNECTION", "device", "status")
    connected = {kind: profile for kind, status, profile in devices if status == "connected"}
    profile = connected.get("wifi", "")
    rows = _rows("802-11-wireless.ssid", "connection", "show", "id", profile) if profile else []
    has_wifi = any(kind == "wifi" for kind, _, _ in devices)
    return State(has_wifi, "ethernet" in connected, profile, rows[0][0] if rows else "")


def networks() -> list[Network]:
    """Returns the networks in reach, each once, the strongest first."""
    _nmcli("radio", "wifi", "on")
    # A radio cannot scan while it is a hotspot.
    if was_hotspot := state().is_hotspot:
        _nmcli("connection", "down", "id", HOTSPOT)
    try:
        rows = _rows("SIGNAL,SECURITY,SSID", "device", "wifi", "list", "--rescan", "yes")
    finally:
        if was_hotspot:
            _up(HOTSPOT)
    found: dict[str, Network] = {}
    for signal, security, name in sorted(rows, key=lambda row: -int(row[0])):
        if name:
            found.setdefault(name, Network(name, int(signal), security))
    return list(found.values())


def join(network: Network, password: str = "") -> None:
    """Joins a network, in place of the hotspot or of the network that was joined here before."""
    settings = ["802-11-wireless.hidden", "yes"] if network.hidden else []
    if network.has_password:
        only_wpa3 = "WPA3" in network.security and "WPA2" not in network.security
        settings += ["wifi-sec.key-mgmt", "sae" if only_wpa3 else "wpa-psk"]
        settings += ["wifi-sec.psk", password]
    _switch_to(JOINED, network.name, *settings)
    _forget(HOTSPOT)


def start_hotspot(password: str) -> None:
    _nmcli("radio", "wifi", "on")
    _switch_to(
        HOTSPOT,
        own_name(),
        *("802-11-wireless.mode", "ap", "802-11-wireless.band", "bg", "ipv4.method", "shared"),
        *("ipv4.addresses", f"{HOTSPOT_ADDRESS}/24"),
        *("wifi-sec.key-mgmt", "wpa-psk", "wifi-sec.psk", password, "wifi-sec.proto", "rsn"),
        # Plain WPA2 is what a Pi's radio can offer, and what every phone can join.
        *("wifi-sec.pairwise", "ccmp", "wifi-sec.group", "ccmp", "wifi-sec.pmf", "disable"),
    )


def stop_hotspot() -> None:
    """Deletes the hotspot. NetworkManager then goes back to a network that it knows."""
    _nmcli("connection", "delete", "id", HOTSPOT)


def joining_code(name: str, password: str) -> str:
    """Returns the text of a QR code that offers the network to a phone."""
    from segno.helpers import make_wifi_data

    return make_wifi_data(name, password, "WPA")


def _switch_to(profile: str, name: str, *settings: str) -> None:
    before = state().profile
    _forget(DRAFT)
    add = ("connection", "add", "type", "wifi", "con-name", DRAFT, "ssid", name)
    _nmcli(*add, "connection.autoconnect", "no", *settings)
    try:
        _up(DRAFT)
    except Refused as refusal:
        _forget(DRAFT)
        if before:
            with suppress(Refused):
                _up(before)
        if "Secrets were required" in str(refusal):
            raise WrongPassword(*refusal.args) from None
        raise
    _forget(profile)
    _nmcli(
        *("connection", "modify", "id", DRAFT, "connection.id", profile),
        # It comes back after a power cut, and is tried for as long as the router takes to start.
        *("connection.autoconnect", "yes", "connection.autoconnect-retries", "0"),
        *("connection.autoconnect-priority", "100" if profile == HOTSPOT else "50"),
    )


def _up(profile: str) -> None:
    _nmcli("--wait", str(_CONNECTS_WITHIN), "connection", "up", "id", profile)


def _forget(profile: str) -> None:
    if [profile] in _rows("NAME", "connection", "show"):
        _nmcli("connection", "delete", "id", profile)


def _rows(fields: str, *command: str) -> list[list[str]]:
    """A name may hold colons, so it must be the last field."""
    text = _nmcli("--escape", "no", "--get-values", fields, *command)
    rows = [line.split(":", fields.count(",")) for line in text.split("\n") if line]
    return [row for row in rows if len(row) == fields.count(",") + 1]


def _nmcli(*arguments: str) -> str:
    return run("nmcli", *arguments, timeout=_CONNECTS_WITHIN + 15)

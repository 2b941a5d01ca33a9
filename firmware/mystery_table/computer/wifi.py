"""Joins networks and runs the hotspot. The calls take seconds, and raise `Refused`."""

import re
import socket
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass, field, replace

from mystery_table.computer.commands import Refused, run
from mystery_table.computer.network_manager import Profile, add, bring_up, forget, nmcli, rows

# These are the table's profiles. A network is tried as a draft, so a wrong password loses nothing.
JOINED, DRAFT, HOTSPOT = "mystery-table-wifi", "mystery-table-draft", "mystery-table-hotspot"
HOTSPOT_ADDRESS = "10.42.0.1"
# These count bytes of UTF-8. A password of 64 is the key itself, in hexadecimal.
SHORTEST_PASSWORD, LONGEST_PASSWORD, LONGEST_NAME = 8, 64, 32
_FIREWALL = "mystery-table-firewall.service"
# Every country allows this channel. Left to itself, NetworkManager may pick 13.
_HOTSPOT_CHANNEL = 6
# After so many seconds with no answer, NetworkManager gives up as if the password were wrong.
_SILENCE = 25
_SECURITY = "802-11-wireless-security"


class WrongPassword(Refused):
    pass


class NoAnswer(Refused):
    pass


class NoAddress(Refused):
    pass


class Unguarded(Refused):
    """Nothing would keep a hotspot's guests out of the café's network."""


@dataclass(frozen=True)
class Network:
    name: str
    # This runs from 0 to 100.
    signal: int = 0
    # This is as nmcli gives it, such as "WPA1 WPA2". It is empty for an open network.
    security: str = "WPA2"
    hidden: bool = False
    # This is True if it takes only WPA3 or Enhanced Open, and this radio cannot do those.
    is_too_new: bool = False

    @property
    def has_password(self) -> bool:
        return "WPA" in self.security

    @property
    def key_management(self) -> str:
        """Returns NetworkManager's name for the oldest way in. OWE-TM also takes open guests."""
        ways = {"WPA1": "wpa-psk", "WPA2": "wpa-psk", "WPA3": "sae", "OWE": "owe"}
        return next((ways[word] for word in ways if word in self.security.split()), "")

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
    devices = rows("TYPE,STATE,CONNECTION", "device", "status")
    connected = {kind: profile for kind, status, profile in devices if status == "connected"}
    profile = connected.get("wifi", "")
    listed = rows("802-11-wireless.ssid", "connection", "show", "id", profile) if profile else []
    has_wifi = any(kind == "wifi" for kind, _, _ in devices)
    return State(has_wifi, "ethernet" in connected, profile, listed[0][0] if listed else "")


def networks() -> list[Network]:
    """Returns the networks in reach, each once, the strongest first."""
    nmcli("radio", "wifi", "on")
    # A radio cannot scan while it is a hotspot.
    if was_hotspot := state().is_hotspot:
        nmcli("connection", "down", "id", HOTSPOT)
    try:
        listed = rows("SIGNAL,SECURITY,SSID", "device", "wifi", "list", "--rescan", "yes")
    finally:
        if was_hotspot:
            bring_up(HOTSPOT)
    found: dict[str, Network] = {}
    for signal, security, name in sorted(listed, key=lambda row: -int(row[0])):
        if name:
            found.setdefault(name, Network(name, int(signal), security))
    newer = [network for network in found.values() if network.key_management in ("sae", "owe")]
    if newer and not _radio_does_wpa3():
        found |= {network.name: replace(network, is_too_new=True) for network in newer}
    return list(found.values())


def join(network: Network, password: str = "") -> None:
    """Joins a network, in place of the hotspot or of the network that was joined here before."""
    way = network.key_management
    profile: Profile = {"802-11-wireless": {"hidden": ("b", network.hidden)}}
    if way:
        secret = {"psk": ("s", password)} if network.has_password else {}
        profile[_SECURITY] = {"key-mgmt": ("s", way), **secret}
    _switch_to(JOINED, network.name, profile)
    forget(HOTSPOT)


def is_password(text: str) -> bool:
    is_key = re.fullmatch(f"[0-9A-Fa-f]{{{LONGEST_PASSWORD}}}", text)
    return bool(is_key) or SHORTEST_PASSWORD <= len(text.encode()) < LONGEST_PASSWORD


def start_hotspot(password: str) -> None:
    try:
        run("systemctl", "is-active", "--quiet", _FIREWALL)
    except Refused:
        raise Unguarded(f"{_FIREWALL} is not active") from None
    nmcli("radio", "wifi", "on")
    address = {"address": ("s", HOTSPOT_ADDRESS), "prefix": ("u", 24)}
    profile: Profile = {
        "802-11-wireless": {
            "mode": ("s", "ap"),
            "band": ("s", "bg"),
            "channel": ("u", _HOTSPOT_CHANNEL),
        },
        "ipv4": {"method": ("s", "shared"), "address-data": ("aa{sv}", [address])},
        _SECURITY: {
            "key-mgmt": ("s", "wpa-psk"),
            "psk": ("s", password),
            # Plain WPA2 is what a Pi's radio can offer, and what every phone can join.
            "proto": ("as", ["rsn"]),
            "pairwise": ("as", ["ccmp"]),
            "group": ("as", ["ccmp"]),
            # This turns protected management frames off.
            "pmf": ("i", 1),
        },
    }
    _switch_to(HOTSPOT, own_name(), profile)


def stop_hotspot() -> None:
    """Deletes the hotspot. NetworkManager then goes back to a network that it knows."""
    nmcli("connection", "delete", "id", HOTSPOT)


def joining_code(name: str, password: str) -> str:
    """Returns the text of a QR code that offers the network to a phone."""
    from segno.helpers import make_wifi_data

    return make_wifi_data(name, password, "WPA")


def _radio_does_wpa3() -> bool:
    """A Pi's own radio does not: it has only an offload, which wpa_supplicant cannot use."""
    return "SAE with AUTHENTICATE command" in run("iw", "list")


def _switch_to(profile: str, name: str, settings: Profile) -> None:
    before = state().profile
    forget(DRAFT)
    settings["802-11-wireless"]["ssid"] = ("ay", name.encode())
    settings["connection"] = {
        "id": ("s", DRAFT),
        "uuid": ("s", str(uuid.uuid4())),
        "type": ("s", "802-11-wireless"),
        "autoconnect": ("b", False),
    }
    add(settings)
    began = time.monotonic()
    try:
        bring_up(DRAFT)
    except Refused as refusal:
        cause = _cause(str(refusal), time.monotonic() - began)
        forget(DRAFT)
        if before:
            with suppress(Refused):
                bring_up(before)
        raise cause(*refusal.args) from None
    forget(profile)
    nmcli(
        *("connection", "modify", "id", DRAFT, "connection.id", profile),
        # It comes back after a power cut, and is tried for as long as the router takes to start.
        *("connection.autoconnect", "yes", "connection.autoconnect-retries", "0"),
        *("connection.autoconnect-priority", "100" if profile == HOTSPOT else "50"),
    )


def _cause(complaint: str, seconds: float) -> type[Refused]:
    if "Secrets were required" in complaint:
        return WrongPassword if seconds < _SILENCE else NoAnswer
    if re.search("IP configuration|DHCP", complaint):
        return NoAddress
    unheard = re.search("could not be found|supplicant|Timeout expired", complaint)
    return NoAnswer if unheard else Refused

"""Lists the sound outputs. ALSA's default is merely the first, which is often a mute HDMI."""

import re
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

# hw: would take only the card's own formats, and on a Pi's HDMI none of SDL's.
BY_NAME = "sysdefault:CARD="


class Socket(IntEnum):
    """The likeliest to have a speaker on it comes first: nobody fits a sound card for nothing."""

    USB = 0
    ADD_ON = 1
    JACK = 2
    HDMI = 3


@dataclass(frozen=True)
class SoundCard:
    # This is ALSA's name for it. Unlike its number, it stays the same from one boot to the next.
    id: str
    socket: Socket
    # This changes when the card is plugged in again, and so has to be opened again.
    plugged_in: int = 0

    @property
    def alsa_device(self) -> str:
        return BY_NAME + self.id


def sound_cards(root: Path = Path("/")) -> list[SoundCard]:
    """Lists the cards that can play, likeliest first. `root` is where /proc and /dev are."""
    cards = []
    for folder in sorted(root.glob("proc/asound/card[0-9]*")):
        with suppress(OSError):  # It is being plugged in or pulled out.
            name = (folder / "id").read_text().strip()
            if node := min(root.glob(f"dev/snd/pcmC{folder.name[4:]}D*p"), default=None):
                cards.append(SoundCard(name, _socket(name, folder), node.stat().st_ctime_ns))
    if not _has_jack(root):
        cards = [card for card in cards if card.socket is not Socket.JACK]
    plugged = (card for card in cards if not _is_an_empty_hdmi_socket(card.id, root))
    return sorted(plugged, key=lambda card: card.socket)


def choose_card(wanted: str = "", root: Path = Path("/")) -> SoundCard | None:
    """Returns the card with that id or, while it is not there, the likeliest."""
    cards = sound_cards(root)
    return next((card for card in cards if card.id == wanted), cards[0] if cards else None)


def _has_jack(root: Path) -> bool:
    """Debian's kernel offers a Headphones card on every Pi, also on those with no socket for it."""
    model = root / "proc/device-tree/model"
    return not (model.exists() and re.search(rb"Pi (Zero|400|5|Compute)", model.read_bytes()))


def _is_an_empty_hdmi_socket(name: str, root: Path) -> bool:
    """A Pi 4 has a card for each of its two sockets, and one with no screen on it cannot play."""
    if numbered := re.fullmatch(r"vc4hdmi(\d)", name):
        for status in root.glob(f"sys/class/drm/card*-HDMI-A-{int(numbered[1]) + 1}/status"):
            with suppress(OSError):
                return status.read_text().strip() == "disconnected"
    return False


def _socket(name: str, folder: Path) -> Socket:
    if (folder / "usbid").exists():
        return Socket.USB
    if "hdmi" in name.lower():
        return Socket.HDMI
    return Socket.JACK if name == "Headphones" else Socket.ADD_ON

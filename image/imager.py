"""The card's entry for Raspberry Pi Imager, which then downloads, writes and verifies it."""

import hashlib
import json
import lzma
from datetime import date
from pathlib import Path

import pygame

from mystery_table.draw.sprites import Sprites

ICON, ICON_SIDE = "imager-icon.png", 40
# Imager files the Zero 2 W under the Pi 3, and the 400 under the Pi 4.
DEVICES = ("pi3-64bit", "pi4-64bit")


def write_entry(image: Path, downloads: str) -> None:
    """Writes it beside the compressed image. `downloads` is the address that both will have."""
    with image.open("rb") as packed, lzma.open(image) as unpacked:
        sums = [hashlib.file_digest(each, "sha256").hexdigest() for each in (packed, unpacked)]
        size = unpacked.tell()
    entry = {
        "name": "Mystery Table",
        "description": "A referee and host for two Scooby-Doo table games. Unofficial.",
        "url": f"{downloads}/{image.name}",
        "icon": f"{downloads}/{ICON}",
        "release_date": date.today().isoformat(),
        "image_download_size": image.stat().st_size,
        "image_download_sha256": sums[0],
        "extract_size": size,
        "extract_sha256": sums[1],
        "devices": DEVICES,
        # The table is set up on its own screen, so Imager must offer no settings.
        "init_format": "none",
    }
    # Imager 2 first asks for a device, and offers only those that this file lists.
    board = {
        "name": "Raspberry Pi 3, 4, 400 or Zero 2 W",
        "description": "One card suits them all.",
        "icon": entry["icon"],
        "tags": DEVICES,
        "matching_type": "inclusive",
        "default": True,
    }
    listing = {"imager": {"devices": [board]}, "os_list": [entry]}
    image.with_name("imager.json").write_text(json.dumps(listing, indent=2))
    pygame.image.save(Sprites(ICON_SIDE**2).picture("van", ICON_SIDE), image.with_name(ICON))

"""Draws on an SPI panel. SDL 2 has no framebuffer driver, so the pixels are written directly."""

import os
from pathlib import Path

import pygame

from mystery_hardware.events import DeviceError

# These are RGB565 and XRGB8888, by depth.
MASKS = {16: (0xF800, 0x07E0, 0x001F, 0), 32: (0xFF0000, 0x00FF00, 0x0000FF, 0)}


class Framebuffer:
    def __init__(self, number: int, root: Path) -> None:
        node, facts = root / f"dev/fb{number}", root / f"sys/class/graphics/fb{number}"
        try:
            width, height = map(int, (facts / "virtual_size").read_text().split(","))
            depth = int((facts / "bits_per_pixel").read_text())
            self._stride = int((facts / "stride").read_text())
            if depth not in MASKS:
                raise DeviceError(f"{node} has {depth} bits a pixel. Set it to 16 or 32.")
            self._file = os.open(node, os.O_WRONLY)
        except PermissionError:
            raise DeviceError(
                f"This user may not open {node}. Run `sudo adduser $USER video`, then log in again."
            ) from None
        except (OSError, ValueError) as error:
            found = ", ".join(sorted(other.name for other in node.parent.glob("fb[0-9]*")))
            raise DeviceError(
                f"There is no framebuffer {node} (found: {found or 'none'}). Add the panel's"
                " dtoverlay line to /boot/firmware/config.txt and reboot, or change"
                " `framebuffer_name` under [screen] in settings.toml."
            ) from error
        self.size = (width, height)
        # The frame is as wide as the device's rows, which may be padded.
        self._frame = pygame.Surface((self._stride * 8 // depth, height), 0, depth, MASKS[depth])
        self._rows = [b""] * height

    def show(self, picture: pygame.Surface) -> None:
        """Writes from the first changed row to the last: the panel's bus is slow."""
        self._frame.blit(picture, (0, 0))
        pixels, pitch = self._frame.get_buffer().raw, self._frame.get_pitch()
        rows = [pixels[start : start + self._stride] for start in range(0, len(pixels), pitch)]
        changed = [y for y, row in enumerate(rows) if row != self._rows[y]]
        if changed:
            first, last = changed[0], changed[-1]
            os.pwrite(self._file, b"".join(rows[first : last + 1]), first * self._stride)
        self._rows = rows

    def close(self) -> None:
        os.close(self._file)

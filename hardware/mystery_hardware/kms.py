"""Drawing on an HDMI or DSI screen through libdrm.

The processor paints every pixel, so OpenGL would only copy them. SDL's own KMSDRM driver cannot do
without it, and loading Mesa costs more time and memory than the rest of the table's start.
"""

import ctypes
import math
import mmap
import os
import select
from collections.abc import Sequence
from contextlib import ExitStack
from ctypes import POINTER, byref, c_char, c_int, c_uint16, c_uint32, c_uint64
from pathlib import Path
from typing import Any, NamedTuple

import pygame

# A larger picture takes too long to paint, so the screen is asked for less, or it is enlarged.
LONGEST_SIDE, SHARP_ENOUGH, LONGEST_ENLARGED = 1280, 1024, 1920
# Nobody sees a picture that is stretched by this share.
SAME_SHAPE = 0.02
# These are from drm_mode.h and xf86drmMode.h.
CONNECTED, SPI_CONNECTOR, PREFERRED, INTERLACED, FLIP_EVENT = 1, 19, 1 << 3, 1 << 4, 1
FLIPS_WITHIN = 0.1


class Mode(NamedTuple):
    width: int
    height: int
    hertz: int = 60
    is_preferred: bool = False


def modest_mode(modes: Sequence[Mode]) -> Mode:
    """Returns the screen's own mode if that is small, or else a smaller one of the nearest shape.

    A Pi drops the modes that it cannot drive, so a 4K television may be left with no preferred one.
    """
    own = next((mode for mode in modes if mode.is_preferred), modes[0])
    if max(own[:2]) <= LONGEST_SIDE:
        return own

    def faults(mode: Mode) -> tuple[float, ...]:
        stretch = abs(math.log(mode.width * own.height / (mode.height * own.width)))
        return max(stretch, SAME_SHAPE), abs(max(mode[:2]) - LONGEST_SIDE), abs(mode.hertz - 60)

    modest = (mode for mode in modes if SHARP_ENOUGH <= max(mode[:2]) <= LONGEST_ENLARGED)
    return min(modest, key=faults, default=own)


def picture_size(width: int, height: int) -> tuple[int, int]:
    zoom = math.ceil(max(width, height) / LONGEST_SIDE)
    return width // zoom, height // zoom


def _fields(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


class ModeInfo(ctypes.Structure):
    _fields_ = (
        ("clock", c_uint32),
        *_fields(c_uint16, "hdisplay hsync_start hsync_end htotal hskew"),
        *_fields(c_uint16, "vdisplay vsync_start vsync_end vtotal vscan"),
        *_fields(c_uint32, "vrefresh flags type"),
        ("name", c_char * 32),
    )


class Resources(ctypes.Structure):
    _fields_ = tuple(
        field
        for name in ("fbs", "crtcs", "connectors")
        for field in ((f"count_{name}", c_int), (name, POINTER(c_uint32)))
    )


class Connector(ctypes.Structure):
    _fields_ = (
        *_fields(c_uint32, "id encoder_id type type_id connection width_mm height_mm subpixel"),
        ("count_modes", c_int),
        ("modes", POINTER(ModeInfo)),
        ("count_props", c_int),
        *_fields(ctypes.c_void_p, "props prop_values"),
        ("count_encoders", c_int),
        ("encoders", POINTER(c_uint32)),
    )


class Encoder(ctypes.Structure):
    _fields_ = tuple(_fields(c_uint32, "id type crtc_id possible_crtcs"))


class _Buffer(NamedTuple):
    id: int
    pixels: mmap.mmap
    pitch: int


class KmsOutput:
    """Fills one buffer while the other is on the screen. Raises OSError if it cannot start."""

    def __init__(self, card: Path) -> None:
        self._drm = ctypes.CDLL("libdrm.so.2", use_errno=True)
        with ExitStack() as stack:
            self._card = os.open(card, os.O_RDWR)
            stack.callback(os.close, self._card)
            # Without this, a desktop holds the screen.
            self._call("drmSetMaster")
            self._choose(stack)
            self._screen = self._mode.hdisplay, self._mode.vdisplay
            self.size = picture_size(*self._screen)
            self._buffers = [self._new_buffer(stack) for _ in range(2)]
            self._is_set = self._is_flipping = False
            self._stack = stack.pop_all()

    def show(self, picture: pygame.Surface) -> None:
        if self._is_flipping and select.select([self._card], [], [], FLIPS_WITHIN)[0]:
            os.read(self._card, 1024)
        self._buffers.reverse()
        buffer = self._buffers[0]
        if self.size != self._screen:
            picture = pygame.transform.scale(picture, self._screen)
        _copy(picture, buffer)
        flip = (self._crtc, buffer.id, FLIP_EVENT, None)
        self._is_flipping = self._is_set and not self._drm.drmModePageFlip(self._card, *flip)
        if not self._is_flipping:
            # This can fail while a screen is unplugged. It is tried again with the next picture.
            place = (0, 0, byref(self._connector), 1, byref(self._mode))
            self._is_set = not self._drm.drmModeSetCrtc(self._card, self._crtc, buffer.id, *place)

    def close(self) -> None:
        self._stack.close()

    def _choose(self, stack: ExitStack) -> None:
        resources = self._get(Resources, stack)
        for number in resources.connectors[: resources.count_connectors]:
            connector = self._get(Connector, stack, number)
            offered = {
                Mode(mode.hdisplay, mode.vdisplay, mode.vrefresh, bool(mode.type & PREFERRED)): mode
                for mode in reversed(connector.modes[: connector.count_modes])
                if not mode.flags & INTERLACED
            }
            if connector.connection == CONNECTED and connector.type != SPI_CONNECTOR and offered:
                self._connector = c_uint32(number)
                self._mode = offered[modest_mode([*reversed(offered)])]
                encoder = self._get(Encoder, stack, connector.encoder_id or connector.encoders[0])
                first = (encoder.possible_crtcs & -encoder.possible_crtcs).bit_length() - 1
                self._crtc = encoder.crtc_id or resources.crtcs[first]
                return
        raise OSError("no connector has a screen")

    def _new_buffer(self, stack: ExitStack) -> _Buffer:
        handle, pitch, number = c_uint32(), c_uint32(), c_uint32()
        length, offset = c_uint64(), c_uint64()
        self._call(
            "drmModeCreateDumbBuffer", *self._screen, 32, 0, *map(byref, (handle, pitch, length))
        )
        self._call("drmModeAddFB", *self._screen, 24, 32, pitch, handle, byref(number))
        self._call("drmModeMapDumbBuffer", handle, byref(offset))
        pixels = stack.enter_context(mmap.mmap(self._card, length.value, offset=offset.value))
        return _Buffer(number.value, pixels, pitch.value)

    def _get(self, kind: type[ctypes.Structure], stack: ExitStack, *number: int) -> Any:
        get = getattr(self._drm, f"drmModeGet{kind.__name__}")
        get.restype = POINTER(kind)
        if not (found := get(self._card, *number)):
            raise _failure(get.__name__)
        stack.callback(getattr(self._drm, f"drmModeFree{kind.__name__}"), found)
        return found.contents

    def _call(self, name: str, *arguments: object) -> None:
        if getattr(self._drm, name)(self._card, *arguments):
            raise _failure(name)


def _copy(picture: pygame.Surface, buffer: _Buffer) -> None:
    """pygame's 32-bit pixels are already in the screen's order. Its rows may be padded."""
    with memoryview(picture.get_buffer()) as pixels:  # type: ignore[arg-type]
        if (pitch := picture.get_pitch()) == buffer.pitch:
            buffer.pixels[: len(pixels)] = pixels
            return
        for y in range(picture.get_height()):
            start = y * buffer.pitch
            buffer.pixels[start : start + pitch] = pixels[y * pitch : (y + 1) * pitch]


def _failure(name: str) -> OSError:
    return OSError(f"{name}: {os.strerror(ctypes.get_errno())}")

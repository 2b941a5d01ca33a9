"""Shows a picture on a framebuffer while the table starts. Run by udev, so it imports little."""

import os
import sys

# Made by check.py, as raw pixels of each depth.
PICTURE, WIDTH, HEIGHT = "/opt/mystery-table/current/splash-{}", 320, 240
HIDE_CURSOR = b"\x1b[?25l"


def read(place: str) -> bytes:
    handle = os.open(place, os.O_RDONLY)
    try:
        return os.read(handle, WIDTH * HEIGHT * 4)
    finally:
        os.close(handle)


def rows(picture: bytes, width: int, height: int, stride: int) -> list[bytes]:
    """Enlarged by a whole number, in the middle of a screen of its own background."""
    size, zoom = len(picture) // (WIDTH * HEIGHT), min(width // WIDTH, height // HEIGHT)
    ground = picture[:size]
    blank = (ground * width).ljust(stride, b"\0")
    lines = [blank] * ((height - HEIGHT * zoom) // 2)
    left, wide = (width - WIDTH * zoom) // 2 * size, bytearray(WIDTH * zoom * size)
    for start in range(0, len(picture) if zoom else 0, WIDTH * size):
        for byte in range(zoom * size):
            wide[byte :: zoom * size] = picture[start + byte % size : start + WIDTH * size : size]
        lines += [blank[:left] + wide + blank[left + len(wide) :]] * zoom
    return lines + [blank] * (height - len(lines))


def show(name: str) -> None:
    facts = f"/sys/class/graphics/{name}"
    # The table may be drawing on an SPI panel already, and sends it only the rows that change.
    if "/spi" in os.readlink(facts) and os.access("/run/mystery-table", os.F_OK):  # noqa: PTH115
        return
    width, height = map(int, read(f"{facts}/virtual_size").split(b","))
    picture = read(PICTURE.format(int(read(f"{facts}/bits_per_pixel"))))
    lines = rows(picture, width, height, int(read(f"{facts}/stride")))
    os.write(os.open("/dev/tty1", os.O_WRONLY | os.O_NOCTTY), HIDE_CURSOR)
    os.write(os.open(f"/dev/{name}", os.O_WRONLY), b"".join(lines))
    os.write(os.open("/dev/kmsg", os.O_WRONLY), b"<6>mystery-table: the first picture is up\n")


if __name__ == "__main__":
    show(sys.argv[1])

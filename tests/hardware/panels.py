"""An SPI panel as Linux shows it, made of plain files under a folder."""

import struct

from mystery_hardware import touch


def put(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(str(text))


def add_panel(root, width=320, height=240, depth=16, padding=0, number=1, name="fb_ili9341"):
    facts = {
        "name": f"{name}\n",
        "virtual_size": f"{width},{height}\n",
        "bits_per_pixel": depth,
        "stride": width * depth // 8 + padding,
    }
    put(root / f"sys/class/graphics/fb{number}", facts)
    put(root, {f"dev/fb{number}": ""})
    return root / f"dev/fb{number}"


def add_touch_layer(root, monkeypatch):
    """Returns a function that touches it, across and down from 0 to 1."""
    word = 8 * struct.calcsize("l")
    abilities = {
        "event0/device/capabilities/key": "fffffffe",
        "event0/device/capabilities/abs": "0",
        "event1/device/capabilities/key": "400" + " 0" * (0x14A // word),
        "event1/device/capabilities/abs": "1000003",
    }
    put(root / "sys/class/input", abilities)
    put(root, {"dev/input/event1": ""})
    monkeypatch.setattr(touch, "ioctl", lambda *_: struct.pack("6i", 0, 200, 4200, 0, 0, 0))

    def finger(x, y):
        down = [(1, 0x14A, 1), (3, 0, round(200 + 4000 * x)), (3, 1, round(200 + 4000 * y))]
        slide_and_lift = [(0, 0, 0), (3, 0, 2000), (0, 0, 0), (1, 0x14A, 0), (0, 0, 0)]
        with (root / "dev/input/event1").open("ab") as node:
            node.write(b"".join(struct.pack("llHHi", 0, 0, *e) for e in down + slide_and_lift))

    return finger


def add_sound_card(root, number, name, usb=False, plays=True):
    """Returns its node, which is there for as long as it is plugged in."""
    node = f"dev/snd/pcmC{number}D0{'p' if plays else 'c'}"
    put(root, {f"proc/asound/card{number}/id": f"{name}\n", node: ""})
    if usb:
        put(root, {f"proc/asound/card{number}/usbid": "1908:2070\n"})
    return root / node

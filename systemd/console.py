"""Takes the text console from guests while the table runs, and gives it back. Run by root."""

import fcntl
import os
import sys

# From linux/kd.h and linux/vt.h.
KDSETMODE, KD_TEXT, KD_GRAPHICS = 0x4B3A, 0, 1
KDSKBMODE, K_UNICODE, K_OFF = 0x4B45, 3, 4
VT_ACTIVATE, VT_LOCKSWITCH, VT_UNLOCKSWITCH = 0x5606, 0x560B, 0x560C

STEPS = {
    # Graphics mode also keeps the cursor and the kernel's messages off an SPI panel.
    "lock": [(VT_ACTIVATE, 1), (KDSETMODE, KD_GRAPHICS), (KDSKBMODE, K_OFF), (VT_LOCKSWITCH, 0)],
    "unlock": [(VT_UNLOCKSWITCH, 0), (KDSKBMODE, K_UNICODE), (KDSETMODE, KD_TEXT)],
}

if __name__ == "__main__":
    console = os.open("/dev/tty1", os.O_RDWR | os.O_NOCTTY)
    for request, value in STEPS[sys.argv[1]]:
        fcntl.ioctl(console, request, value)

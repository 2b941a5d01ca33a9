"""Runs inside the virtual machine, as the hands of whoever stands at the table."""

import base64
import fcntl
import json
import os
import re
import socket
import struct
import subprocess
import time
import traceback
import zlib
from contextlib import closing
from pathlib import Path

PORT = Path("/dev/virtio-ports/agent")
# From linux/input.h and linux/uinput.h.
EVENT, SETUP = struct.Struct("llHHi"), struct.Struct("4H80sI")
EV_SYN, EV_KEY, BUS_USB = 0, 1, 3
SET_EVBIT, SET_KEYBIT, DEV_SETUP, DEV_CREATE = 0x40045564, 0x40045565, 0x405C5503, 0x5501
KEYS = {
    **dict(zip("1234567890ABCDEF", (*range(2, 12), 30, 48, 46, 32, 18, 33), strict=True)),
    "left": 105,
    "right": 106,
    "ok": 28,
    "undo": 14,
    "menu": 50,
}
# Where pcscd's vpcd driver waits for a card, and what an ACR122U reports for an NTAG sticker.
VPCD = ("127.0.0.1", 35963)
ATR = bytes.fromhex("3B8F8001804F0CA0000003060300030000000068")
SEND_ATR, GET_UID, DONE, UNKNOWN = b"\x04", b"\xff\xca\x00\x00", b"\x90\x00", b"\x6a\x81"

STAFF_PAGES, BOUNDARY = "http://127.0.0.1:8080/staff/", b"between-the-fields-of-the-form"


TABLE_USAGE = Path("/sys/fs/cgroup/system.slice/mystery-table.service/cpu.stat")
MOMENT, LONGEST_MOTION = 0.15, 4


def _table_seconds() -> float:
    return int(TABLE_USAGE.read_text().split()[1]) / 1e6 if TABLE_USAGE.exists() else 0


class Hands:
    def __init__(self) -> None:
        self._keyboards: dict[str, int] = {}

    def run(self, script: str) -> tuple[int, str]:
        done = subprocess.run(
            ["bash", "-c", script],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        return done.returncode, done.stdout.decode(errors="replace")

    def settle(self, at_least: float) -> None:
        """Waits until the table has had nothing to do for a moment, so that its screen is drawn."""
        deadline = time.monotonic() + at_least + LONGEST_MOTION
        time.sleep(at_least)
        while time.monotonic() < deadline:
            before = _table_seconds()
            time.sleep(MOMENT)
            if _table_seconds() - before < MOMENT / 2:
                break

    def wait(self, seconds: float) -> None:
        time.sleep(seconds)

    def read(self, file: str) -> str:
        return Path(file).read_text()

    def copy_database(self, file: str) -> str:
        """What has been committed, compressed and in Base64."""
        import sqlite3

        with closing(sqlite3.connect(f"file:{file}?mode=ro", timeout=60, uri=True)) as database:
            return base64.b64encode(zlib.compress(database.serialize(), 1)).decode()

    def plug_in(self, name: str) -> None:
        subprocess.run(["modprobe", "uinput"], check=True)
        device = self._keyboards[name] = os.open("/dev/uinput", os.O_WRONLY)
        fcntl.ioctl(device, SET_EVBIT, EV_KEY)
        for key in range(1, 128):
            fcntl.ioctl(device, SET_KEYBIT, key)
        fcntl.ioctl(device, DEV_SETUP, SETUP.pack(BUS_USB, 1, 1, 1, name.encode(), 0))
        fcntl.ioctl(device, DEV_CREATE)
        subprocess.run(["udevadm", "settle"], check=True)

    def unplug(self, name: str) -> None:
        os.close(self._keyboards.pop(name))

    def type(self, name: str, keys: list[str]) -> None:
        """In one write, or a slow machine would put pauses into a reader's number."""
        events = [
            EVENT.pack(0, 0, *event)
            for key in keys
            for is_down in (1, 0)
            for event in ((EV_KEY, KEYS[key], is_down), (EV_SYN, 0, 0))
        ]
        os.write(self._keyboards[name], b"".join(events))

    def lay_card(self, uid: str, patience: float) -> bool:
        """Holds a sticker on the PC/SC reader until it has been read. Returns whether it was."""
        deadline, was_read = time.monotonic() + patience, False
        with socket.create_connection(VPCD, patience) as card, card.makefile("rb") as heard:
            while time.monotonic() < deadline:
                try:
                    command = heard.read(int.from_bytes(heard.read(2)))
                except TimeoutError:
                    break
                if command.startswith(GET_UID):
                    answer = bytes.fromhex(uid) + DONE
                    deadline, was_read = min(deadline, time.monotonic() + 1), True
                elif len(command) > 1 or command == SEND_ATR:
                    answer = ATR if command == SEND_ATR else UNKNOWN
                elif command:
                    continue
                else:
                    break
                card.sendall(len(answer).to_bytes(2) + answer)
        return was_read

    def look_up(self, name: str, address: str) -> str:
        """Asks this machine's own mDNS responder for a name's IPv4 address."""
        labels = b"".join(bytes([len(label)]) + label.encode() for label in name.split("."))
        with socket.socket(type=socket.SOCK_DGRAM) as link:
            link.settimeout(30)
            query = struct.pack("!6H", 1, 0, 1, 0, 0, 0) + labels + struct.pack("!BHH", 0, 1, 1)
            link.sendto(query, (address, 5353))
            return socket.inet_ntoa(link.recv(512)[-4:])

    def upload(self, password: str, package: str) -> None:
        """Logs in to the staff pages and sends the file, as a browser does."""
        from urllib.request import HTTPCookieProcessor, Request, build_opener

        browser = build_opener(HTTPCookieProcessor())

        def send(page: str, field: str, content: bytes) -> None:
            form = browser.open(STAFF_PAGES + page).read()
            token = re.findall(rb'name="csrf_token" value="(.*?)"', form)[0]
            part = b"--%b\r\nContent-Disposition: form-data; name=%b\r\n\r\n%b\r\n"
            body = part % (BOUNDARY, b"csrf_token", token)
            body += part % (BOUNDARY, field.encode(), content) + b"--%b--\r\n" % BOUNDARY
            kind = {"Content-Type": f"multipart/form-data; boundary={BOUNDARY.decode()}"}
            browser.open(Request(STAFF_PAGES + page, body, kind)).read()

        send("login", "password", password.encode())
        send("upgrade", 'package; filename="new.upgrade"', Path(package).read_bytes())


def serve() -> None:
    while not PORT.exists():
        time.sleep(0.2)
    hands = Hands()
    with PORT.open("r+b", buffering=0) as port:
        port.write(b"{}\n")
        for line in port:
            request = json.loads(line)
            try:
                answer = {"return": getattr(hands, request["action"])(*request["arguments"])}
            except Exception:
                answer = {"error": traceback.format_exc()}
            unsent = json.dumps(answer).encode() + b"\n"
            while unsent:
                unsent = unsent[port.write(unsent) :]


if __name__ == "__main__":
    serve()

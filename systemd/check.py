"""Run by a newly built copy of the program, before it goes live. Exits with 0 only if it works."""

import importlib
import importlib.util
import os
import pkgutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import chdir, suppress
from http.client import HTTPConnection
from pathlib import Path

PACKAGES = ("mystery_engine", "mystery_hardware", "mystery_table")
# From apt, and loaded only when a device is opened. A system may lack one, but not have it broken.
DRIVERS = {"lgpio": "gpiozero.pins.lgpio", "spidev": "spidev", "smartcard": "smartcard.scard"}
PROGRAM = Path(sys.executable).with_name("mystery-table")
PATIENCE = 600


def import_everything() -> None:
    """Commands load lazily, so starting one of them proves nothing about the others."""
    for name in PACKAGES:
        package = importlib.import_module(name)
        for module in pkgutil.walk_packages(package.__path__, f"{name}."):
            importlib.import_module(module.name)
    for library, user in DRIVERS.items():
        if importlib.util.find_spec(library):
            importlib.import_module(user)


def paint_splash() -> None:
    """For splash.py, which runs too early in a boot to wait for pygame."""
    from mystery_table.draw.splash import splash_pixels

    for depth in 16, 32:
        Path(sys.prefix, f"splash-{depth}").write_bytes(splash_pixels((320, 240), depth))


def run(*arguments: str) -> None:
    command = [str(PROGRAM), *arguments, "--data", "data"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, timeout=PATIENCE)


def serve_a_page() -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = subprocess.Popen([PROGRAM, "web", "--port", str(port), "--data", "data"])
    try:
        deadline = time.monotonic() + PATIENCE
        while server.poll() is None and time.monotonic() < deadline:
            with suppress(ConnectionRefusedError):
                link = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
                link.request("GET", "/")
                if link.getresponse().status == 200:
                    return
                break
            time.sleep(0.5)
        sys.exit("The web pages do not answer.")
    finally:
        server.kill()
        server.wait()


if __name__ == "__main__":
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    # Also because lgpio makes a pipe in the working directory.
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        if sys.argv[1:] == ["imports"]:
            import_everything()
        else:
            # Apart, so that a small Pi has that memory back for the rest.
            subprocess.run([sys.executable, "-I", __file__, "imports"], check=True)
            run("demo", "dominoes", "--players", "2", "--seed", "1", "--fast", "--json")
            run("print", "dominoes", "--only", "van-van", "-o", "tile.pdf")
            serve_a_page()
            paint_splash()

"""Runs the broker for tables that were linked on their screens.

Every such table has the broker's key, and the broker keeps nothing that the tables lack. So any of
them can run it: a table that finds none starts one, and of two that meet, one stops.
"""

import getpass
import hmac
import logging
import os
import secrets
import shutil
import socket
import subprocess
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Event, Thread
from time import monotonic, sleep

from mystery_engine.phrase import say
from mystery_table.computer import commands
from mystery_table.fleet.connection import Lost
from mystery_table.fleet.messages import SIZE_LIMIT
from mystery_table.fleet.network import Answering, Network, Words, call
from mystery_table.fleet.settings import LinkSettings

log = logging.getLogger(__name__)

# A new broker looks for a rival without pause so many times, and then this many seconds apart.
EAGER_LOOKS, LOOK_EVERY = 5, 15.0
_STARTS_WITHIN = 20.0
NO_NETWORK = say("The table is not on a network yet.")
LINK_AGAIN = say("Link this table again, under Other tables in its staff menu.")


def mosquitto() -> str | None:
    # Debian puts it where only root's PATH looks.
    return shutil.which("mosquitto", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))


def find_broker(network: Network, settings: LinkSettings, besides: str = "") -> str | None:
    """Returns the address of a table that runs the broker, and that outranks `besides`."""
    challenge = secrets.token_hex(16)
    for address, words in call(network, network.broker_port, {"challenge": challenge}):
        rank, proof = str(words.get("rank")), str(words.get("proof")).encode(errors="replace")
        if rank > besides and hmac.compare_digest(
            proof, _proof(settings, challenge, rank).encode()
        ):
            return address
    return None


def _proof(settings: LinkSettings, challenge: str, rank: str) -> str:
    """Tells this café's broker from a neighbour's, or from a guest's prank."""
    text = f"{challenge} {rank}".encode(errors="replace")
    return hmac.new(settings.password.encode(), text, "sha256").hexdigest()


class OwnBroker:
    def __init__(self, network: Network, stopping: Event) -> None:
        self._network, self._stopping = network, stopping
        self._running: _Running | None = None

    @property
    def is_running(self) -> bool:
        running = self._running
        return running is not None and running.is_alive()

    def address(self, settings: LinkSettings) -> tuple[str, int]:
        """Returns where the broker is, after starting it if no table has. Raises `Lost`."""
        network = self._network
        if not (self._running and self.is_running and self._running.key == settings.key):
            self.stop()
            if not settings.key:
                raise Lost(LINK_AGAIN)
            if not network.addresses():
                raise Lost(NO_NETWORK)
            if not (found := find_broker(network, settings)):
                # All the tables lose their broker in the same instant. Each waits for another time.
                self._stopping.wait(Random().uniform(0, 2 * network.patience))
                found = find_broker(network, settings)
            if found:
                return found, network.broker_port
            self._start(settings)
        return _own_address(network)

    def stop(self) -> None:
        if running := self._running:
            self._running = None
            running.stop()

    def _start(self, settings: LinkSettings) -> None:
        if self._stopping.is_set() or not (program := mosquitto()):
            raise Lost(say("No table that has Mosquitto is switched on."))
        try:
            self._running = _Running(program, self._network, settings)
        except (OSError, commands.Refused) as error:
            raise Lost(say("Mosquitto did not start: {why}.", why=str(error))) from error


class _Running:
    """Mosquitto, and the threads that say where it is and that look for a rival."""

    def __init__(self, program: str, network: Network, settings: LinkSettings) -> None:
        self.key, self._network, self._settings = settings.key, network, settings
        self._rank, self._stopping = secrets.token_hex(8), Event()
        with ExitStack() as held:
            folder = Path(held.enter_context(TemporaryDirectory(prefix="mystery-table-broker-")))
            # The broker ends with this process, however that ends.
            tied = ["setpriv", "--pdeathsig", "KILL"] if shutil.which("setpriv") else []
            command = [*tied, program, "-c", str(_configure(folder, network, settings))]
            self._process = subprocess.Popen(command, stdin=subprocess.DEVNULL)
            held.callback(self._process.wait)
            held.callback(self._process.kill)
            self._await_start()
            self._calls = held.enter_context(closing(Answering(network, network.broker_port)))
            self._held = held.pop_all()
        self._answering = Thread(target=self._answer, name="broker", daemon=True)
        self._answering.start()
        Thread(target=self._look_for_rivals, name="broker's rivals", daemon=True).start()
        log.info("This table now runs the broker")

    def is_alive(self) -> bool:
        return not self._stopping.is_set() and self._process.poll() is None

    def stop(self) -> None:
        self._stopping.set()
        self._answering.join()

    def _await_start(self) -> None:
        until = monotonic() + _STARTS_WITHIN
        while self._process.poll() is None and monotonic() < until:
            with suppress(OSError), socket.create_connection(_own_address(self._network), 1):
                return
            sleep(0.02)
        raise OSError("it does not listen")

    def _answer(self) -> None:
        def respond(words: Words) -> Words:
            proof = _proof(self._settings, str(words.get("challenge")), self._rank)
            return {"rank": self._rank, "proof": proof}

        with self._held:
            while self.is_alive():
                self._calls.answer(self._network.patience / 4, respond)

    def _look_for_rivals(self) -> None:
        looks = 0
        while self.is_alive():
            with suppress(OSError):
                if find_broker(self._network, self._settings, besides=self._rank):
                    log.info("Another table runs the broker, so this one stops its own")
                    self._stopping.set()
            looks += 1
            self._stopping.wait(LOOK_EVERY * self._network.patience * (looks >= EAGER_LOOKS))


def _own_address(network: Network) -> tuple[str, int]:
    return network.only_at or "127.0.0.1", network.broker_port


def _configure(folder: Path, network: Network, settings: LinkSettings) -> Path:
    files = {
        "broker.pem": settings.key,
        "passwords": f"{settings.user}:{settings.password}\n",
        "mosquitto.conf": f"""\
user {getpass.getuser()}
log_dest stderr
log_type error
log_timestamp false
allow_anonymous false
password_file {folder / "passwords"}
max_packet_size {SIZE_LIMIT + 2**16}
set_tcp_nodelay true
listener {network.broker_port} {network.only_at or "0.0.0.0"}
max_connections 500
certfile {folder / "broker.pem"}
keyfile {folder / "broker.pem"}
""",
    }
    for name, text in files.items():
        (folder / name).touch(0o600)
        (folder / name).write_text(text)
    commands.run("mosquitto_passwd", "-U", str(folder / "passwords"))
    return folder / "mosquitto.conf"

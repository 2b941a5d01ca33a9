"""Links a table to the others, once staff have seen the same code on both screens.

The joining table connects by TLS to a certificate that it cannot check. The code is a hash of that
certificate and of a random number from each side. The inviting table commits to its number before
it hears the other, so somebody in between gets matching codes once in a million tries, and each
try takes staff at both screens. Only then is the link's password sent.
"""

import json
import secrets
import select
import socket
import ssl
from abc import ABC, abstractmethod
from contextlib import closing, suppress
from dataclasses import asdict, replace
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from time import monotonic

from mystery_engine.phrase import Text, say
from mystery_table.computer.certificates import certificate_in, self_signed
from mystery_table.fleet.network import Answering, Network, Words, call
from mystery_table.fleet.own_broker import mosquitto
from mystery_table.fleet.settings import LONGEST, PAIRED, LinkSettings

# The thread ends when no screen has asked after it for this many seconds.
_ABANDONED = 15.0
# The other table's program answers within this many seconds. Its staff may take longer.
_PROMPTLY, _POLL = 5.0, 0.05
_LINE_LIMIT = 64 * 1024
_BROKEN = say("The other table stopped, or said no.")
_NO_MOSQUITTO = say("Neither table has Mosquitto. Write a new card for one of them.")


class _Ended(Exception):
    pass


class Pairing(ABC):
    """One side of the exchange. It runs on a thread, and a scene reads these attributes."""

    def __init__(self, network: Network, own: LinkSettings) -> None:
        self._network, self._own = network, own
        self._confirmed, self._wanted_until = Event(), monotonic() + _ABANDONED
        self._unread = b""
        self.other = self.code = ""
        # One of these is set at the end: the settings to save, or why there are none.
        self.linked: LinkSettings | None = None
        self.problem: Text | None = None
        self._thread = Thread(target=self._run, name="pairing", daemon=True)
        self._thread.start()

    def keep_going(self) -> None:
        self._wanted_until = monotonic() + _ABANDONED

    def confirm(self) -> None:
        self._confirmed.set()

    def cancel(self) -> None:
        self._wanted_until = 0
        # This frees the port for another try.
        self._thread.join(4 * _POLL)

    @abstractmethod
    def _exchange(self) -> LinkSettings: ...

    def _run(self) -> None:
        try:
            self.linked = self._exchange()
        except _Ended as ended:
            self.problem = ended.args[0]
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            self.problem = _BROKEN

    def _check_wanted(self) -> None:
        if monotonic() > self._wanted_until:
            raise _Ended(_BROKEN)

    def _send(self, line: ssl.SSLSocket, **words: object) -> None:
        line.settimeout(_PROMPTLY)
        line.sendall(json.dumps(words).encode() + b"\n")

    def _listen(self, line: ssl.SSLSocket) -> None:
        self._check_wanted()
        line.settimeout(_POLL)
        with suppress(TimeoutError):
            self._unread += (more := line.recv(_LINE_LIMIT))
            if not more or len(self._unread) > _LINE_LIMIT:
                raise ConnectionError

    def _receive(self, line: ssl.SSLSocket, within: float = _PROMPTLY) -> Words:
        until = monotonic() + within
        while b"\n" not in self._unread:
            if monotonic() > until:
                raise TimeoutError
            self._listen(line)
        text, _, self._unread = self._unread.partition(b"\n")
        return dict(json.loads(text))

    def _compare(self, line: ssl.SSLSocket, other: object, *parts: bytes) -> None:
        """Shows the code, and returns when staff have confirmed it on this screen."""
        self.other = "".join(filter(str.isprintable, str(other)))[: LONGEST["name"]]
        digits = f"{int(_digest(*parts), 16) % 10**6:06}"
        self.code = f"{digits[:3]} {digits[3:]}"
        while not self._confirmed.is_set():
            self._listen(line)


class Inviting(Pairing):
    """Hands over this table's link, or a new one if it has none."""

    def _exchange(self) -> LinkSettings:
        pem, network = self_signed("mystery-table.invalid"), self._network
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        with TemporaryDirectory() as folder:
            (file := Path(folder, "pairing.pem")).write_bytes(pem)
            context.load_cert_chain(file)
        certificate = ssl.PEM_cert_to_DER_cert(certificate_in(pem))
        with (
            socket.create_server((network.only_at, network.pairing_port)) as door,
            closing(Answering(network, network.pairing_port)) as calls,
        ):
            while True:
                self._check_wanted()
                calls.answer(_POLL, lambda _: {"inviting": True})
                if select.select([door], [], [], 0)[0] and (met := self._meet(door, context)):
                    break
        line, ours, theirs = met
        with line:
            # From here on there is no second try, or a stranger could try until the codes match.
            self._send(line, name=self._own.name, number=ours.hex())
            self._compare(line, theirs["name"], certificate, ours, _number(theirs))
            if self._receive(line, float("inf")) != {"confirmed": True}:
                raise ConnectionError
            if self._own.is_usable:
                link = self._own
            elif mosquitto() or theirs.get("mosquitto"):
                link = _new_link(self._own.name)
            else:
                self._send(line, link=None)
                raise _Ended(_NO_MOSQUITTO)
            self._send(line, link=asdict(link))
            self._receive(line)
            return link

    def _meet(
        self, door: socket.socket, context: ssl.SSLContext
    ) -> tuple[ssl.SSLSocket, bytes, Words] | None:
        """Returns None for a caller that is no table, such as a scan of the network."""
        ours, self._unread = secrets.token_bytes(32), b""
        with suppress(OSError), door.accept()[0] as plain:
            plain.settimeout(_PROMPTLY)
            line = context.wrap_socket(plain, server_side=True)
            try:
                self._send(line, promise=_digest(ours))
                return line, ours, self._receive(line)
            except (OSError, ValueError, TypeError, RecursionError):
                line.close()
        return None


class Joining(Pairing):
    """Takes the other table's link in place of any that this one has."""

    def _exchange(self) -> LinkSettings:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        # The code that staff compare takes the place of these checks.
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        ours = secrets.token_bytes(32)
        with self._find() as plain, context.wrap_socket(plain) as line:
            promise = self._receive(line)["promise"]
            self._send(line, name=self._own.name, number=ours.hex(), mosquitto=bool(mosquitto()))
            theirs = self._receive(line)
            if _digest(_number(theirs)) != promise:
                raise ConnectionError
            certificate = line.getpeercert(binary_form=True) or b""
            self._compare(line, theirs["name"], certificate, _number(theirs), ours)
            self._send(line, confirmed=True)
            if not (sent := self._receive(line, float("inf"))["link"]):
                raise _Ended(_NO_MOSQUITTO)
            known = {name: type(one)(sent[name]) for name, one in asdict(self._own).items()}
            self._send(line, done=True)
            return replace(LinkSettings(**known), name=self._own.name)

    def _find(self) -> socket.socket:
        port = self._network.pairing_port
        while True:
            for address, words in call(self._network, port, {"joining": True}):
                self._check_wanted()
                if words.get("inviting"):
                    with suppress(OSError):
                        source = (self._network.only_at, 0)
                        return socket.create_connection((address, port), _PROMPTLY, source)
            self._confirmed.wait(_POLL)
            self._check_wanted()


def _new_link(name: str) -> LinkSettings:
    key = self_signed("mystery-table.invalid")
    password = secrets.token_hex(32)
    return LinkSettings(name, PAIRED, "table", password, True, certificate_in(key), key.decode())


def _number(words: Words) -> bytes:
    return bytes.fromhex(words["number"])


def _digest(*parts: bytes) -> str:
    return sha256(b"".join(sha256(part).digest() for part in parts)).hexdigest()

"""Finds other tables on the local network, by a call that each of them can hear."""

import json
import select
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from time import monotonic
from typing import Any, TypeAlias

from mystery_table.cafe.access import own_addresses

Words: TypeAlias = dict[str, Any]
FORMAT = 1
# A call is this long, so that no answer is longer than the call that caused it.
_SIZE = 512
# Wi-Fi loses broadcasts, so a call is repeated.
_REPEATS = 4


@dataclass(frozen=True)
class Network:
    # These are the table's own addresses, and the one that every table hears.
    addresses: Callable[[], list[str]] = own_addresses
    everyone: str = "255.255.255.255"
    # The table listens at this address or, if it is empty, at all of them.
    only_at: str = ""
    # The broker's port is not MQTT's usual one, which a maker's own broker may have.
    broker_port: int = 18883
    pairing_port: int = 18884
    # A call lasts this many seconds.
    patience: float = 1.0


def call(network: Network, port: int, words: Words) -> Iterator[tuple[str, Words]]:
    """Yields each answer with its sender's address. Anybody on the network can answer."""
    payload = _written(words).ljust(_SIZE)
    with ExitStack() as held:
        lines = []
        for address in network.addresses():
            with suppress(OSError):
                line = held.enter_context(socket.socket(type=socket.SOCK_DGRAM))
                line.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
                # A broadcast leaves by the adapter that has the sender's address.
                line.bind((address, 0))
                lines.append(line)
        for _ in range(_REPEATS if lines else 0):
            for line in lines:
                with suppress(OSError):
                    line.sendto(payload, (network.everyone, port))
            until = monotonic() + network.patience / _REPEATS
            while (left := until - monotonic()) > 0:
                for line in select.select(lines, [], [], left)[0]:
                    answer, (sender, _) = line.recvfrom(_SIZE)
                    if heard := _read(answer):
                        yield sender, heard


class Answering:
    """Hears the calls to one port. Raises `OSError` if it cannot listen."""

    def __init__(self, network: Network, port: int) -> None:
        with ExitStack() as held:
            self.line = held.enter_context(socket.socket(type=socket.SOCK_DGRAM))
            self.line.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            self.line.bind((network.everyone if network.only_at else "", port))
            self._reply = held.enter_context(socket.socket(type=socket.SOCK_DGRAM))
            self._reply.bind((network.only_at, 0))
            self.close = held.pop_all().close

    def answer(self, seconds: float, respond: Callable[[Words], Words | None]) -> None:
        """Waits up to `seconds` for one call, and answers it unless `respond` gives None."""
        if select.select([self.line], [], [], seconds)[0]:
            with suppress(OSError):
                payload, sender = self.line.recvfrom(_SIZE)
                words = _read(payload) if len(payload) == _SIZE else None
                if words and (reply := respond(words)):
                    self._reply.sendto(_written(reply), sender)


def _written(words: Words) -> bytes:
    return json.dumps({"mystery-table": FORMAT, **words}).encode()


def _read(payload: bytes) -> Words | None:
    with suppress(ValueError, RecursionError):
        words = json.loads(payload)
        if type(words) is dict and words.get("mystery-table") == FORMAT:
            return words
    return None

"""Adds TLS to Waitress, which has none, by decrypting each connection into a pair of sockets."""

import asyncio
import logging
import socket
import ssl
from contextlib import suppress
from pathlib import Path
from threading import Thread

from mystery_table.computer.certificates import fingerprint, self_signed
from mystery_table.files import write_whole

log = logging.getLogger(__name__)

KEY_FILE = "pages.pem"
_CHUNK = 64 * 1024
# These are seconds.
_HANDSHAKE, _STALLED, _GOODBYE = 15, 60, 2


def load_key(data: Path) -> ssl.SSLContext | None:
    """Loads the table's key, or makes one if it is absent or damaged. None means a disk fault."""
    context, path = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), data / KEY_FILE
    try:
        try:
            context.load_cert_chain(path)
        except (FileNotFoundError, ssl.SSLError):
            write_whole(path, self_signed("mystery-table.local"), private=True)
            context.load_cert_chain(path)
    except OSError as error:
        log.error("The staff's pages cannot be encrypted, so they are off the network: %s", error)
        return None
    return context


def fingerprint_in(data: Path) -> str:
    try:
        return fingerprint((data / KEY_FILE).read_bytes())
    except (OSError, ValueError):
        return ""


class Decrypter:
    """Runs on a thread of its own, so that a slow handshake holds up no page."""

    def __init__(self, context: ssl.SSLContext) -> None:
        self._context, self._loop = context, asyncio.new_event_loop()
        self._relays: set[asyncio.Task[None]] = set()
        self._thread = Thread(target=self._loop.run_forever, name="tls", daemon=True)
        self._thread.start()

    def plain_end(self, encrypted: socket.socket) -> socket.socket:
        """Takes over a browser's connection, and returns a socket that carries it decrypted."""
        ours, theirs = socket.socketpair()
        self._loop.call_soon_threadsafe(self._begin, encrypted, ours)
        return theirs

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._drop_all(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _begin(self, encrypted: socket.socket, plain: socket.socket) -> None:
        self._relays.add(relay := self._loop.create_task(self._relay(encrypted, plain)))
        relay.add_done_callback(self._relays.discard)

    async def _drop_all(self) -> None:
        for relay in self._relays:
            relay.cancel()
        await asyncio.gather(*self._relays, return_exceptions=True)

    async def _relay(self, encrypted: socket.socket, plain: socket.socket) -> None:
        reader = asyncio.StreamReader(_CHUNK)
        protocol = asyncio.StreamReaderProtocol(reader)
        # A browser that does not trust the table yet breaks off the handshake, which is no fault.
        with plain, suppress(OSError):
            plain.setblocking(False)
            transport, _ = await self._loop.connect_accepted_socket(
                lambda: protocol, encrypted, ssl=self._context, ssl_handshake_timeout=_HANDSHAKE
            )
            writer = asyncio.StreamWriter(transport, protocol, reader, self._loop)
            requests = self._loop.create_task(self._pass_requests(reader, plain))
            try:
                await self._pass_answers(plain, writer)
                # Closing at once would lose the answer to an upload that is still being sent.
                await asyncio.wait([requests], timeout=_GOODBYE)
                writer.close()
                await asyncio.wait_for(writer.wait_closed(), _STALLED)
            finally:
                requests.cancel()
                transport.abort()
                await asyncio.wait([requests])

    async def _pass_requests(self, reader: asyncio.StreamReader, plain: socket.socket) -> None:
        with suppress(OSError):
            while chunk := await reader.read(_CHUNK):
                # The rest of an upload that the server has refused is read and dropped.
                with suppress(ConnectionError):
                    await self._loop.sock_sendall(plain, chunk)
        with suppress(OSError):
            plain.shutdown(socket.SHUT_WR)

    async def _pass_answers(self, plain: socket.socket, writer: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError):
            while chunk := await self._loop.sock_recv(plain, _CHUNK):
                writer.write(chunk)
                # A phone that has left the room would keep its connection for ever.
                await asyncio.wait_for(writer.drain(), _STALLED)

"""Adapts Waitress's connections: one port takes HTTP and HTTPS, and uploads are limited early."""

import socket
from copy import copy
from typing import Any

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.utilities import RequestEntityTooLarge

from mystery_table.web.encryption import Decrypter
from mystery_table.web.staff.login import body_limit

# Every TLS connection opens with this byte, and no HTTP request does.
_HANDSHAKE = b"\x16"


def channel_for(app: Flask, decrypter: Decrypter | None) -> type[HTTPChannel]:
    class Channel(HTTPChannel):
        parser_class = _parser_for(app)

    class Undecided(Channel):
        """Looks at a connection's first byte, and hands an encrypted one to the decrypter."""

        is_plain = False

        def handle_read(self: Any) -> None:
            try:
                if not self.is_plain and self.socket.recv(1, socket.MSG_PEEK) == _HANDSHAKE:
                    if decrypter:
                        secure = copy(self.adj)
                        secure.url_scheme = "https"
                        plain = decrypter.plain_end(self.socket.dup())
                        Channel(self.server, plain, self.addr, secure, self._map)
                    self.handle_close()
                    return
            except OSError:
                self.handle_close()
                return
            self.is_plain = True
            super().handle_read()

    return Undecided


def _parser_for(app: Flask) -> type[HTTPRequestParser]:
    """Waitress saves a whole request before Flask sees it, so the limits are kept here too."""

    class Parser(HTTPRequestParser):
        path: str
        headers: dict[str, str]

        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            if self.body_rcv is not None:
                most = body_limit(app, self.path, self.headers.get("COOKIE", ""))
                self.adj = copy(self.adj)
                self.adj.max_request_body_size = most + 1
                # Waitress would ask for the body of a request that it has just refused.
                self.expect_continue &= self.content_length <= most

        def received(self, data: bytes) -> int:
            taken = super().received(data)
            if not isinstance(self.error, RequestEntityTooLarge):
                return taken
            # Flask gets the request without its body, and answers with a page or with the login.
            self.close()
            self.error = self.body_rcv = None
            size = max(self.content_length, self.body_bytes_received)
            self.headers.update(CONTENT_LENGTH=str(size), CONNECTION="close")
            return len(data)

    return Parser

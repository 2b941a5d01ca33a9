"""One connection to the broker, driven from one thread. It never reconnects."""

import socket
import ssl
from contextlib import suppress
from typing import Any, NamedTuple

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from mystery_engine.phrase import Phrase, say
from mystery_table.fleet.messages import ROOT
from mystery_table.fleet.settings import LinkSettings

# The broker sends a silent table's last will after one and a half times this.
KEEP_ALIVE = 10


class Lost(Exception):
    """There is no connection. The message tells staff why."""

    def __init__(self, why: Phrase) -> None:
        super().__init__(why)
        self.why = why


class Message(NamedTuple):
    topic: str
    payload: bytes
    # The broker kept this message from before the table subscribed.
    retained: bool


class Connection:
    def __init__(
        self,
        settings: LinkSettings,
        address: tuple[str, int],
        will: tuple[str, bytes] | None = None,
    ) -> None:
        self._broker = address[0] if settings.is_paired else settings.broker
        self._inbox: list[Message] = []
        self._refusal: str | None = None
        self.unacknowledged = 0
        # The broker picks the client id, so that two copies of a table do not throw each other off.
        self._client = client = Client(CallbackAPIVersion.VERSION2, reconnect_on_failure=False)
        client.on_connect, client.on_message = self._answered, self._heard
        client.on_publish = self._acknowledged
        if will:
            client.will_set(ROOT + will[0], will[1], qos=1, retain=True)
        if settings.user:
            client.username_pw_set(settings.user, settings.password)
        if settings.tls:
            client.tls_set_context(settings.tls_context())
        try:
            client.connect(*address, keepalive=KEEP_ALIVE)
        except ssl.SSLCertVerificationError as error:
            why = say("The broker's certificate is not trusted: {why}.", why=error.verify_message)
            raise Lost(why) from None
        except OSError as error:
            cause = error.strerror or str(error)
            why = say("The broker {at} cannot be reached: {why}.", at=self._broker, why=cause)
            raise Lost(why) from None
        if isinstance(line := client.socket(), socket.socket):
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    @property
    def accepted(self) -> bool:
        return self._client.is_connected()

    def receive(self, seconds: float) -> list[Message]:
        """Waits up to `seconds`, and returns as soon as something comes. Raises `Lost`."""
        # No ping is sent during a wait, so a long one would make the broker hang up.
        failed = self._client.loop(min(seconds, KEEP_ALIVE / 4))
        if self._refusal:
            raise Lost(
                say(
                    "The broker refused this table ({why}). Check user and password.",
                    why=self._refusal,
                )
            )
        if failed:
            raise Lost(
                say(
                    "The broker {at} hung up. If that lasts, check the port and TLS.",
                    at=self._broker,
                )
            )
        messages, self._inbox = self._inbox, []
        return messages

    def subscribe(self, topic: str) -> None:
        self._client.subscribe(ROOT + topic, qos=1)

    def publish(self, topic: str, payload: bytes, *, retain: bool = True) -> None:
        self.unacknowledged += 1
        self._client.publish(ROOT + topic, payload, qos=1, retain=retain)

    def close(self, *, with_will: bool = True) -> None:
        if not with_will:
            self._client.disconnect()
        if line := self._client.socket():
            with suppress(OSError):
                line.close()

    def _answered(self, _client: Client, _data: Any, _flags: Any, code: ReasonCode, _: Any) -> None:
        if code.is_failure:
            self._refusal = str(code).lower()

    def _heard(self, _client: Client, _data: Any, message: MQTTMessage) -> None:
        topic = message.topic.removeprefix(ROOT)
        self._inbox.append(Message(topic, bytes(message.payload), bool(message.retain)))

    def _acknowledged(self, *_: Any) -> None:
        self.unacknowledged -= 1

"""What staff choose about the link, and the id by which the other tables know this one."""

import secrets
import socket
import ssl
from dataclasses import asdict, dataclass, field, replace
from typing import Any
from urllib.parse import urlsplit

from mystery_engine.game import Malformed
from mystery_engine.phrase import Phrase, say
from mystery_table.store.preferences import Preference, Preferences
from mystery_table.store.secrets import LINK as LINK_NAME

# This is one value, so that the link never tries a new broker with the old broker's password.
LINK: Preference[dict[str, Any]] = Preference(LINK_NAME, {})
TABLE_ID = Preference("fleet.id", "")
# This stands for the broker that the linked tables run themselves. No address has a space in it.
PAIRED = "linked tables"
LONGEST = {"name": 40, "broker": 260, "user": 200, "password": 200, "certificate": 20_000}


class BadSetting(Malformed):
    def __init__(self, why: Phrase) -> None:
        super().__init__(str(why))
        self.why = why


@dataclass(frozen=True)
class LinkSettings:
    name: str = ""
    # This is "host" or "host:port", or `PAIRED`. If it is empty, the table is on its own.
    broker: str = ""
    user: str = ""
    password: str = field(default="", repr=False)
    tls: bool = True
    # This is the PEM of whoever signed the broker's certificate. If empty, the system's are used.
    certificate: str = ""
    # This is the PEM with which any of the paired tables can run their broker.
    key: str = field(default="", repr=False)

    @property
    def is_paired(self) -> bool:
        return self.broker == PAIRED

    @property
    def is_usable(self) -> bool:
        """A backup leaves the key out, so a restored table has to be paired again."""
        return bool(self.key if self.is_paired else self.broker)

    @property
    def address(self) -> tuple[str, int]:
        try:
            url = urlsplit(f"//{self.broker}")
            host, port = url.hostname or "", url.port
            host.encode("idna")
        except ValueError:
            host, port = "", None
        if not host or port == 0 or any(mark in self.broker for mark in " /@?#"):
            raise BadSetting(
                say("Write the broker as a name or an address, such as bar.local:1883.")
            )
        return host, port or (8883 if self.tls else 1883)

    def tls_context(self) -> ssl.SSLContext:
        try:
            context = ssl.create_default_context(cadata=self.certificate or None)
        except (ssl.SSLError, ValueError, TypeError):
            why = say("The certificate must be the whole text of a PEM file, from -----BEGIN on.")
            raise BadSetting(why) from None
        # The tables' own broker moves about, and its certificate is the only one that is trusted.
        context.check_hostname = not (self.is_paired and self.certificate)
        return context


def read_settings(preferences: Preferences) -> LinkSettings:
    settings = LinkSettings(**preferences.get(LINK))
    name = settings.name or socket.gethostname()[: LONGEST["name"]]
    # A new link is encrypted, even if an earlier release saved the table's name with TLS off.
    return replace(settings, name=name, tls=settings.tls or not settings.broker)


def save_settings(preferences: Preferences, settings: LinkSettings) -> None:
    """Saves the settings, or raises `BadSetting` and changes nothing."""
    settings = replace(
        settings,
        name=" ".join(settings.name.split()),
        broker=settings.broker.strip(),
        user=settings.user.strip(),
        certificate=settings.certificate.strip("\ufeff \r\n\t"),
    )
    for name, longest in LONGEST.items():
        if len(getattr(settings, name)) > longest:
            raise BadSetting(
                say("The {field} has at most {most} characters.", field=name, most=longest)
            )
    if settings.is_paired:
        settings = replace(settings, tls=True)
    elif settings.key:
        settings = replace(settings, key="")
    if settings.broker and not settings.is_paired:
        _ = settings.address
    if settings.certificate:
        settings.tls_context()
    preferences.set(LINK, asdict(settings))


def table_id(preferences: Preferences) -> str:
    return preferences.get(TABLE_ID) or new_table_id(preferences)


def new_table_id(preferences: Preferences) -> str:
    preferences.set(TABLE_ID, new := secrets.token_hex(6))
    return new

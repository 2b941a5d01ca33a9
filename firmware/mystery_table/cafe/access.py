"""Who can reach the pages. The table and the command line write this, and the server follows."""

from ipaddress import IPv4Address
from random import SystemRandom
from unicodedata import normalize

from mystery_engine.game import Malformed
from mystery_table.store.preferences import Preference, Preferences

OPEN = Preference("pages.open", False)
PASSWORD_HASH = Preference("pages.password", "")
# The server notes its port here, so that the table can put it into the guests' link.
PORT = Preference("pages.port", 8080)
SHORTEST, LONGEST = 8, 200
# None of these is mistaken for another on a small screen. Twelve of them hold 57 bits.
_LETTERS = "acdefhjkmnprstuvwxyz2345679"
_NOT_THE_CAFE = ("docker", "br-", "veth", "virbr", "tun", "tailscale", "wg")


def has_password(preferences: Preferences) -> bool:
    return bool(preferences.get(PASSWORD_HASH))


def is_open(preferences: Preferences) -> bool:
    return preferences.get(OPEN) and has_password(preferences)


def open_pages(preferences: Preferences) -> str | None:
    """Opens the pages to the network. If that took a first password, gives it, to show once."""
    password = None if has_password(preferences) else new_password(preferences)
    preferences.set(OPEN, True)
    return password


def close_pages(preferences: Preferences) -> None:
    preferences.set(OPEN, False)


def new_password(preferences: Preferences) -> str:
    """Replaces the password with one such as k7mp-x3rd-9tsa, which cannot be read back later."""
    set_password(preferences, password := made_up_password())
    return password


def made_up_password() -> str:
    # As `secrets` would choose, without the 4 MB of OpenSSL that importing it costs the table.
    return "-".join("".join(SystemRandom().choices(_LETTERS, k=4)) for _ in range(3))


def set_password(preferences: Preferences, password: str) -> None:
    """Also logs everybody out."""
    from werkzeug.security import generate_password_hash

    if not is_fit_password(password):
        raise Malformed(f"a password has {SHORTEST} to {LONGEST} characters")
    preferences.set(PASSWORD_HASH, generate_password_hash(_plain(password)))


def is_fit_password(password: str) -> bool:
    return SHORTEST <= len(_plain(password)) <= LONGEST


def is_password(preferences: Preferences, password: str) -> bool:
    from werkzeug.security import check_password_hash

    return check_password_hash(preferences.get(PASSWORD_HASH), _plain(password))


def guest_link(preferences: Preferences, game_uuid: str = "") -> str | None:
    """The live page, or one game's own. None while the pages are closed or there is no network."""
    if not is_open(preferences) or not (address := own_address()):
        return None
    page = f"games/{game_uuid}" if game_uuid else ""
    return f"http://{address}:{preferences.get(PORT)}/{page}"


def own_address() -> str | None:
    """This computer on the local network."""
    return next(iter(own_addresses()), None)


def own_addresses() -> list[str]:
    """The private ones first. They are read from the adapters, and nothing is sent."""
    import ifaddr

    addresses = [
        IPv4Address(one.ip)
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.startswith(_NOT_THE_CAFE)
        for one in adapter.ips
        if one.is_IPv4
    ]
    usable = [one for one in addresses if not one.is_loopback and not one.is_link_local]
    return [str(one) for one in sorted(usable, key=lambda one: not one.is_private)]


def _plain(password: str) -> str:
    # Phones add a space after a word, and keyboards differ in how they spell an accent.
    return normalize("NFKC", password).strip()

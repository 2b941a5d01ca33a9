"""Controls who can reach the pages. The table and the command line set it, and the server obeys."""

from ipaddress import IPv4Address
from random import SystemRandom
from unicodedata import normalize

from mystery_engine.game import Malformed
from mystery_table.store.preferences import Preference, Preferences

OPEN = Preference("pages.open", False)
PASSWORD_HASH = Preference("pages.password", "")
# The server notes its port here, so that the table can put it into the guests' link.
PORT = Preference("pages.port", 8080)
# It notes its certificate's SHA-256 too, which staff compare with the one in their browser.
FINGERPRINT = Preference("pages.fingerprint", "")
SHORTEST, LONGEST = 8, 200
# None of these is mistaken for another on a small screen. Twelve of them hold 57 bits.
_LETTERS = "acdefhjkmnprstuvwxyz2345679"
_NOT_THE_CAFE = ("docker", "br-", "veth", "virbr", "tun", "tailscale", "wg")


def has_password(preferences: Preferences) -> bool:
    return bool(preferences.get(PASSWORD_HASH))


def is_open(preferences: Preferences) -> bool:
    return preferences.get(OPEN) and has_password(preferences)


def open_pages(preferences: Preferences) -> str | None:
    """Opens the pages to the network. Returns the password if a first one had to be made."""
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
    # `secrets` chooses the same way, but importing it loads 4 MB of OpenSSL.
    return "-".join("".join(SystemRandom().choices(_LETTERS, k=4)) for _ in range(3))


def set_password(preferences: Preferences, password: str) -> None:
    """Sets the password, which logs everybody out."""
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
    """Returns the live page's link, or one game's. It is None if guests cannot reach it."""
    if not is_open(preferences) or not (address := own_address()):
        return None
    page = f"games/{game_uuid}" if game_uuid else ""
    return f"http://{address}:{preferences.get(PORT)}/{page}"


def staff_link(preferences: Preferences, page: str = "") -> str | None:
    link = guest_link(preferences)
    return link and f"https{link.removeprefix('http')}staff{page}"


def own_address() -> str | None:
    """Returns this computer's address on the local network."""
    return next(iter(own_addresses()), None)


def own_addresses() -> list[str]:
    """Reads the adapters' addresses, private ones first. Nothing is sent."""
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

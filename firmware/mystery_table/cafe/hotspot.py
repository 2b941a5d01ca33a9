"""Tells guests how to join when the table is its own network."""

from mystery_engine.phrase import say
from mystery_table.cafe.access import guest_link, made_up_password, own_addresses
from mystery_table.computer import wifi
from mystery_table.store.preferences import Preference, Preferences
from mystery_table.store.secrets import HOTSPOT
from mystery_table.views import Notice

# Guests are shown this, so it is no secret. It is kept so that phones which joined once still can.
PASSWORD = Preference(HOTSPOT, "")


def password(preferences: Preferences) -> str:
    if not preferences.get(PASSWORD):
        preferences.set(PASSWORD, made_up_password())
    return preferences.get(PASSWORD)


def joining_page(name: str, secret: str) -> Notice:
    lines = (name, say("Password: {password}", password=secret))
    return Notice(say("Join the table's Wi-Fi"), lines, qr=wifi.joining_code(name, secret))


def joining_pages(preferences: Preferences) -> list[Notice]:
    """Returns the code to join by, if the table is a hotspot."""
    # The hotspot is recognised by its address, so that no player waits for NetworkManager.
    if (secret := preferences.get(PASSWORD)) and wifi.HOTSPOT_ADDRESS in own_addresses():
        return [joining_page(wifi.own_name(), secret)]
    return []


def phone_pages(preferences: Preferences) -> list[Notice]:
    """Returns the codes that a guest scans, to join any hotspot and to follow the game."""
    pages = joining_pages(preferences)
    if link := guest_link(preferences):
        pages.append(Notice(say("Follow on your phone"), (link,), qr=link))
    return pages


def offered_to_guests(preferences: Preferences) -> list[Notice]:
    """Guests are not asked to join a hotspot that has no pages to show them."""
    return phone_pages(preferences) if guest_link(preferences) else []

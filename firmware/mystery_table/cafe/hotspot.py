"""What guests are told when the table is its own network."""

from mystery_engine.phrase import say
from mystery_table.cafe.access import guest_link, made_up_password
from mystery_table.computer import wifi
from mystery_table.store.preferences import Preference, Preferences
from mystery_table.views import Notice

# Guests are shown it, so it is no secret. It is kept so that phones which joined once still can.
PASSWORD = Preference("hotspot.password", "")
RUNNING = Preference("hotspot.running", False)


def password(preferences: Preferences) -> str:
    if not preferences.get(PASSWORD):
        preferences.set(PASSWORD, made_up_password())
    return preferences.get(PASSWORD)


def note_running(preferences: Preferences, running: bool) -> None:
    """So that the players' menu need not ask NetworkManager."""
    if running != preferences.get(RUNNING):
        preferences.set(RUNNING, running)


def phone_pages(preferences: Preferences, name: str = "") -> list[Notice]:
    """The codes that a guest scans: to join the hotspot if it runs, then to follow the game."""
    pages = []
    if preferences.get(RUNNING) and (secret := preferences.get(PASSWORD)):
        name = name or wifi.own_name()
        lines = (name, say("Password: {password}", password=secret))
        pages.append(
            Notice(say("Join the table's Wi-Fi"), lines, qr=wifi.joining_code(name, secret))
        )
    if link := guest_link(preferences):
        pages.append(Notice(say("Follow on your phone"), (link,), qr=link))
    return pages

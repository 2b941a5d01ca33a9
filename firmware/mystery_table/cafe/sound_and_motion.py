"""Volume, voice and motion. Staff choose them for the table, and a party for itself."""

from mystery_table.store.preferences import Preference, Preferences

# This is in percent.
VOLUME = Preference("volume", 70)
MUTE = Preference("mute", False)
# This sets how much the host says: "full", "brief" or "off".
TALK = Preference("voice", "full")
REDUCED_MOTION = Preference("reduced-motion", False)


def loudness(preferences: Preferences) -> float:
    """Returns the volume, from 0 to 1."""
    return 0 if preferences.get(MUTE) else min(max(preferences.get(VOLUME), 0), 100) / 100

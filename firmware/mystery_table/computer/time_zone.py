"""The computer's time zone, by which games are dated and counted by day."""

import time
import zoneinfo
from contextlib import suppress
from pathlib import Path

from mystery_table.computer.commands import Refused, run

LOCALTIME = Path("/etc/localtime")


def current_zone() -> str:
    try:
        name = str(LOCALTIME.readlink()).partition("zoneinfo/")[2]
    except OSError:
        name = ""
    return name.removeprefix("Etc/") or "UTC"


def zones_by_region() -> dict[str, list[str]]:
    """Returns at least one zone for each country, without the system's old aliases."""
    lists = [Path(folder, "zone.tab") for folder in zoneinfo.TZPATH]
    text = next((each.read_text("utf-8") for each in lists if each.exists()), "")
    zones = [line.split("\t")[2] for line in text.splitlines() if not line.startswith("#")]
    regions: dict[str, list[str]] = {}
    for zone in sorted(zones, key=city_of):
        regions.setdefault(zone.partition("/")[0], []).append(zone)
    return regions


def city_of(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


def set_zone(zone: str) -> None:
    run("timedatectl", "--no-ask-password", "set-timezone", zone, timeout=40)
    # Only an installed table has this, which gives the Wi-Fi the zone's country.
    with suppress(Refused):
        run("systemctl", "start", "--no-ask-password", "mystery-table-country.service", timeout=40)
    time.tzset()

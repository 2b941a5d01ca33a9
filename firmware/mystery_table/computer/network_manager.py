"""Talks to NetworkManager. The calls take seconds, and raise `Refused`."""

from typing import Any, TypeAlias

from mystery_table.computer.commands import Refused, run

# A profile is NetworkManager's settings by section, each as a D-Bus signature and a value.
Profile: TypeAlias = dict[str, dict[str, tuple[str, Any]]]
CONNECTS_WITHIN = 60


def add(profile: Profile) -> None:
    """Goes over D-Bus, because any user can read a password on nmcli's command line."""
    from jeepney.io.blocking import open_dbus_connection  # type: ignore[import-untyped]
    from jeepney.wrappers import (  # type: ignore[import-untyped]
        DBusAddress,
        DBusErrorResponse,
        new_method_call,
        unwrap_msg,
    )

    name = "org.freedesktop.NetworkManager"
    settings = DBusAddress("/org/freedesktop/NetworkManager/Settings", name, f"{name}.Settings")
    call = new_method_call(settings, "AddConnection", "a{sa{sv}}", (profile,))
    try:
        with open_dbus_connection("SYSTEM") as bus:
            unwrap_msg(bus.send_and_get_reply(call, timeout=CONNECTS_WITHIN))
    except (OSError, DBusErrorResponse) as error:
        raise Refused(str(error)) from error


def bring_up(profile: str) -> None:
    nmcli("--wait", str(CONNECTS_WITHIN), "connection", "up", "id", profile)


def forget(profile: str) -> None:
    if [profile] in rows("NAME", "connection", "show"):
        nmcli("connection", "delete", "id", profile)


def rows(fields: str, *command: str) -> list[list[str]]:
    """A name may hold colons, so it must be the last field."""
    text = nmcli("--escape", "no", "--get-values", fields, *command)
    found = [line.split(":", fields.count(",")) for line in text.split("\n") if line]
    return [row for row in found if len(row) == fields.count(",") + 1]


def nmcli(*arguments: str) -> str:
    return run("nmcli", *arguments, timeout=CONNECTS_WITHIN + 15)

"""The settings that staff may choose. The wiring is in settings.toml, which the doctor checks.

The page is one form, so nothing that was typed is lost to another panel's button. Each field
carries what it showed at first, so only what was changed is saved.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mystery_engine.phrase import Text, say
from mystery_table.cafe import access
from mystery_table.cafe.house_rules import suggest, suggested_rules
from mystery_table.cafe.languages import LANGUAGE, LANGUAGES
from mystery_table.cafe.sound_and_motion import MUTE, REDUCED_MOTION, TALK, VOLUME
from mystery_table.fleet.settings import LONGEST, BadSetting, read_settings, save_settings
from mystery_table.sound.host import Talk
from mystery_table.store.preferences import Preference
from mystery_table.web.staff import login
from mystery_table.web.staff.messages import show_message
from mystery_table.web.visit import games, store

pages = Blueprint("settings", __name__, url_prefix="/settings")

_TICK = {"on": True, "": False}
# This lists what each field may hold, and what is stored for it.
_PREFERENCES: dict[Preference[Any], Mapping[str, object]] = {
    LANGUAGE: {code: code for code in LANGUAGES},
    VOLUME: {str(level): level for level in range(101)},
    TALK: {talk.value: talk.value for talk in Talk},
    MUTE: _TICK,
    REDUCED_MOTION: _TICK,
}
_LINK = ("name", "broker", "user", "tls", "certificate")


class _Refused(Exception):
    def __init__(self, why: Text, status: int = 400) -> None:
        self.why, self.status = why, status


@pages.get("")
def page(typed: Mapping[str, str] | None = None, clashes: tuple[str, ...] = ()) -> str:
    """`typed` are the changes of a form that was refused, so that none has to be typed twice."""
    saved = _saved()
    return render_template(
        "staff/settings.html",
        saved=saved,
        shown={**saved, **(typed or {})},
        clashes=clashes,
        retype=_passwords_typed() if typed is not None else (),
        longest=LONGEST,
        is_paired=read_settings(store().preferences).is_paired,
        is_open=access.is_open(store().preferences),
        shortest=access.SHORTEST,
    )


@pages.post("")
def save() -> ResponseReturnValue:
    saved = _saved()
    changed = _changes(saved)
    # A typed password belongs to the broker that the form showed, so that counts as changed.
    meant = [*changed, *(["broker"] if request.form.get("password") else [])]
    if clashes := tuple(name for name in meant if _was(name, saved) != saved[name]):
        why = say("Somebody else has just changed what is marked. Check it, and save again.")
        show_message(say("Nothing was saved. {why}", why=why), "warn")
        return page(changed, clashes), 409
    try:
        _check_choices(changed)
        password = _new_password()
        _save_link(changed)
    except _Refused as refused:
        show_message(say("Nothing was saved. {why}", why=refused.why), "bad")
        return page(changed), refused.status
    _save_choices(changed)
    # This page and its messages are in the language that was just chosen.
    g.pop("language", None)
    g.pop("translator", None)
    show_message(say("Saved."))
    if any("." in name for name in changed):
        show_message(say("A game under way keeps the rules that it began with."))
    if password:
        access.set_password(store().preferences, password)
        login.start_session()
        show_message(say("The password is changed, and everybody else is logged out."))
    return _follow_network_button()


def _passwords_typed() -> list[str]:
    """No page carries a password, so the form that comes back asks for these again."""
    return [name for name in ("new", "password") if request.form.get(name)]


def _saved() -> dict[str, str]:
    preferences = store().preferences
    link = read_settings(preferences)
    values = {one.name: preferences.get(one) for one in _PREFERENCES}
    values |= {name: getattr(link, name) for name in _LINK}
    for game in games().values():
        rules = suggested_rules(game, preferences)
        values |= {f"{game.id}.{switch.name}": rules[switch.name] for switch in game.switches}
    return {
        name: "on" * value if isinstance(value, bool) else _plain(str(value))
        for name, value in values.items()
    }


def _plain(text: str) -> str:
    # A browser sends every line break as two characters.
    return text.replace("\r\n", "\n").strip()


def _was(name: str, saved: Mapping[str, str]) -> str:
    return _plain(request.form.get(f"was.{name}", saved[name]))


def _changes(saved: Mapping[str, str]) -> dict[str, str]:
    form = request.form
    # An unticked box is not sent.
    sent = {name: _plain(form.get(name, "")) for name in saved if {name, f"was.{name}"} & {*form}}
    return {name: now for name, now in sent.items() if now not in (_was(name, saved), saved[name])}


def _check_choices(changed: Mapping[str, str]) -> None:
    allowed = {one.name: list(choices) for one, choices in _PREFERENCES.items()}
    for game in games().values():
        allowed |= {f"{game.id}.{switch.name}": list(switch.choices) for switch in game.switches}
    if any(value not in allowed[name] for name, value in changed.items() if name in allowed):
        raise _Refused(say("Choose from the lists, and a volume from 0 to 100."))


def _save_choices(changed: Mapping[str, str]) -> None:
    preferences = store().preferences
    for preference, choices in _PREFERENCES.items():
        if preference.name in changed:
            preferences.set(preference, choices[changed[preference.name]])
    for game in games().values():
        rules = suggested_rules(game, preferences)
        chosen = {name: changed.get(f"{game.id}.{name}", one) for name, one in rules.items()}
        if chosen != rules:
            suggest(game, chosen, preferences)


def _save_link(changed: Mapping[str, str]) -> None:
    typed: dict[str, Any] = {name: changed[name] for name in _LINK if name in changed}
    if "tls" in typed:
        typed["tls"] = bool(typed["tls"])
    # A stored password is never shown, and never sent to a broker that it was not meant for.
    if (password := request.form.get("password", "")) or "broker" in typed:
        typed["password"] = password
    try:
        if typed:
            save_settings(store().preferences, replace(read_settings(store().preferences), **typed))
    except BadSetting as error:
        raise _Refused(error.why) from None


def _new_password() -> str:
    """Returns the new password, or "". A browser may fill in the current one unasked."""
    new, again, current = (request.form.get(name, "") for name in ("new", "again", "current"))
    if not (new or again):
        if "change-password" in request.form:
            raise _Refused(say("Type the current password, and the new one twice."))
        return ""
    if problem := login.check_password(current):
        raise _Refused(*problem)
    if new != again:
        raise _Refused(say("The two new passwords differ."))
    if not access.is_fit_password(new):
        least, most = access.SHORTEST, access.LONGEST
        raise _Refused(say("A password has {least} to {most} characters.", least=least, most=most))
    return new


def _follow_network_button() -> ResponseReturnValue:
    if "close" in request.form:
        access.close_pages(store().preferences)
        show_message(
            say("The pages are closed to the network. The table's staff menu opens them again.")
        )
        # A redirect would fail, because the pages might close before the phone followed it.
        return page()
    if "open" in request.form:
        access.open_pages(store().preferences)
        show_message(say("The pages are open to the local network."))
    return redirect(url_for(".page"), 303)

"""What staff may choose. The wiring stays in settings.toml, where the doctor can check it."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mystery_engine.game import Malformed
from mystery_table.cafe import access
from mystery_table.cafe.house_rules import suggest, suggested_rules
from mystery_table.cafe.languages import LANGUAGE, LANGUAGES
from mystery_table.cafe.sound_and_motion import MUTE, REDUCED_MOTION, TALK, VOLUME
from mystery_table.fleet.settings import LONGEST, LinkSettings, read_settings, save_settings
from mystery_table.sound.host import Talk
from mystery_table.web.staff import login
from mystery_table.web.visit import games, store

pages = Blueprint("settings", __name__, url_prefix="/settings")


@pages.get("")
def page(typed: LinkSettings | None = None) -> str:
    """`typed` is a form that was refused, so that nothing has to be typed twice."""
    preferences = store().preferences
    return render_template(
        "staff/settings.html",
        spoken=preferences.get(LANGUAGE),
        volume=preferences.get(VOLUME),
        talk=preferences.get(TALK),
        mute=preferences.get(MUTE),
        reduced_motion=preferences.get(REDUCED_MOTION),
        languages=LANGUAGES,
        rules={game: suggested_rules(game, preferences) for game in games().values()},
        link=typed or read_settings(preferences),
        longest=LONGEST,
        is_open=access.is_open(preferences),
        shortest=access.SHORTEST,
    )


@pages.post("/table")
def table() -> ResponseReturnValue:
    form, preferences = request.form, store().preferences
    volume = form.get(VOLUME.name, -1, int)
    if form[LANGUAGE.name] not in LANGUAGES or not 0 <= volume <= 100:
        raise Malformed("choose a language from the list, and a volume from 0 to 100")
    preferences.set(LANGUAGE, form[LANGUAGE.name])
    preferences.set(VOLUME, volume)
    preferences.set(TALK, Talk(form.get(TALK.name, preferences.get(TALK))).value)
    for switch in MUTE, REDUCED_MOTION:
        preferences.set(switch, switch.name in form)
    return _back("Saved.")


@pages.post("/rules/<game_id>")
def rules(game_id: str) -> ResponseReturnValue:
    game = games().get(game_id) or abort(404)
    chosen = {switch.name: request.form[switch.name] for switch in game.switches}
    suggest(game, chosen, store().preferences)
    return _back("Saved. A game under way keeps the rules that it began with.")


@pages.post("/link")
def link() -> ResponseReturnValue:
    form, old = request.form, read_settings(store().preferences)
    # A stored password is never shown, and never sent to a broker that it was not meant for.
    kept = old.password if form["broker"].strip() == old.broker else ""
    typed = LinkSettings(
        name=form["name"],
        broker=form["broker"],
        user=form["user"],
        password=form["password"] or kept,
        tls="tls" in form,
        certificate=form["certificate"],
    )
    try:
        save_settings(store().preferences, typed)
    except Malformed as error:
        flash(f"Not saved: {error.cause}.", "bad")
        return page(typed), 400
    return _back("Saved. The Floor page shows whether the broker answers.")


@pages.post("/network")
def network() -> ResponseReturnValue:
    if "open" in request.form:
        access.open_pages(store().preferences)
        return _back("The pages are open to the local network.")
    access.close_pages(store().preferences)
    # No redirect: by the time that a phone followed it, the pages might be closed.
    flash("The pages are closed to the network. The table's staff menu opens them again.")
    return page()


@pages.post("/password")
def password() -> ResponseReturnValue:
    form = request.form
    if problem := login.check_password(form["current"]):
        return _back(problem[0], "bad")
    if form["new"] != form["again"]:
        return _back("The two new passwords differ, so nothing was changed.", "bad")
    access.set_password(store().preferences, form["new"])
    login.start_session()
    return _back("The password is changed, and everybody else is logged out.")


def _back(message: str, tone: str = "good") -> ResponseReturnValue:
    flash(message, tone)
    return redirect(url_for(".page"), 303)

"""The pages behind the login. Every page that is registered here is guarded."""

from collections.abc import Iterable

from flask import Blueprint

from mystery_table.web.staff import (
    backups,
    boxes,
    decks,
    figures,
    floor,
    history,
    leaders,
    login,
    printing,
    repeats,
    settings,
    upgrade,
)


def staff_pages(of_games: Iterable[Blueprint]) -> Blueprint:
    staff = Blueprint("staff", __name__, url_prefix="/staff")
    staff.before_request(login.admit)
    staff.after_request(repeats.note_answer)
    staff.teardown_request(repeats.let_repeats_on)
    of_play = floor, history, leaders, figures
    for part in login, *of_play, boxes, decks, printing, settings, backups, upgrade:
        staff.register_blueprint(part.pages)
    for pages in of_games:
        staff.register_blueprint(pages)
    return staff

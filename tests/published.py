"""What a guest downloads, made by the code that the guests' page calls."""

from flask import Flask

from mystery_engine.record import write_record
from mystery_table.games.catalog import GAMES
from mystery_table.web.public import record_of

APP = Flask(__name__)
APP.config["GAMES"] = GAMES


def public_record(match):
    with APP.app_context():
        return record_of(write_record(match.setup, match.entries))

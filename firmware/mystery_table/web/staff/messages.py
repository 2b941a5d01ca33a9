"""Tells staff the result of the form that they have just sent."""

from flask import flash

from mystery_engine.game import Malformed
from mystery_engine.phrase import Text
from mystery_table.web.visit import translator


def show_message(message: Text, tone: str = "good") -> None:
    """Shows a message at the top of the next page. The tone is good, warn or bad."""
    flash(translator()(message), tone)


def sentence(error: Malformed) -> str:
    """Makes a sentence of an error's cause, which is always in English."""
    return f"{error.cause[:1].upper()}{error.cause[1:]}{'.' * (not error.cause.endswith('?'))}"

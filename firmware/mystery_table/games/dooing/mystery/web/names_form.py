"""The form that gives the suspects a party's names. It is the only one that a guest can send."""

from contextlib import closing
from hmac import compare_digest
from typing import NamedTuple
from unicodedata import normalize

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mystery_engine.dooing.cards import Deck, Kind
from mystery_engine.game import Refusal
from mystery_engine.phrase import Text, say
from mystery_table.fleet.hidden import hidden_names
from mystery_table.games.dooing.deck.in_use import installed_deck
from mystery_table.games.dooing.emblems import illustration_of
from mystery_table.games.dooing.mystery.maker import usable
from mystery_table.games.dooing.mystery.names import sentences
from mystery_table.games.dooing.mystery.names_by_phone import key_in_force, note_use
from mystery_table.games.dooing.mystery.party_names import SUSPECT_NAMES, with_name
from mystery_table.games.dooing.mystery.pictures import Picture
from mystery_table.games.dooing.mystery.web.tokens import token_of
from mystery_table.play.party_preferences import PartyPreferences
from mystery_table.sound.ahead import make_ahead
from mystery_table.store.errors import StoreError
from mystery_table.store.store import Store
from mystery_table.table.spelling import LONGEST_NAME, may_follow, too_long
from mystery_table.web.game_page import Token
from mystery_table.web.mask import masked_speech
from mystery_table.web.visit import data_folder, origin_in_play, store

pages = Blueprint("names", __name__, template_folder="templates")

_LAPSED = say(
    "This link is not in use now. At the table, choose “Friends as suspects” and then"
    " “Type them on a phone”."
)


class Field(NamedTuple):
    card: str
    face: Token
    typed: str
    # This is the name that was saved when the form was made.
    was: str
    problem: Text = ""


@pages.route("/names/<key>", methods=["GET", "POST"])
def page(key: str) -> ResponseReturnValue:
    """The key does the work of a CSRF token too, as no other site can know it."""
    right = key_in_force(_party(store()), store())
    if not (right and compare_digest(right.encode(), key.encode())):
        return _render(typed_fields() if request.method == "POST" else [], _LAPSED), 403
    if request.method == "GET":
        return _render(present_fields(), "")
    fields, why = save_typed()
    return (_render(fields, why), 400) if why else redirect(url_for(".page", key=key, saved=1), 303)


def present_fields() -> list[Field]:
    names = _saved_names()
    return _fields(names, names)


def typed_fields() -> list[Field]:
    """Gives the form back as it came. It may be a stranger's, so it has no saved name."""
    sent = request.form.to_dict()
    return _fields(sent, {name.removeprefix("was-"): sent[name] for name in sent if "was-" in name})


def save_typed() -> tuple[list[Field], Text]:
    """Saves every name or none. Returns the fields, and the reason if nothing was saved."""
    saved, deck, hidden = _saved_names(), installed_deck(data_folder()), hidden_names(store())
    fields = [_merged(one, saved.get(one.card, "")) for one in typed_fields()]
    names = {one.card: name for one in fields if (name := _tidied(one.typed))}
    fields = [
        one._replace(problem=one.problem or _problem(one.card, names, deck, hidden))
        for one in fields
    ]
    if any(one.problem for one in fields):
        return fields, say("Nothing is saved yet. Change the names that are marked.")
    try:
        with closing(Store(data_folder())) as writable:
            note_use(party := _party(writable), writable)
            party.set(SUSPECT_NAMES, names)
    except StoreError:
        return fields, say("The table could not save them. Try again.")
    make_ahead(data_folder(), names=names.values())
    return fields, ""


def _party(opened: Store) -> PartyPreferences:
    return PartyPreferences(opened.database, origin_in_play())


def _saved_names() -> dict[str, str]:
    names, hidden = _party(store()).get(SUSPECT_NAMES), hidden_names(store())
    return {card: name for card, name in names.items() if not _is_in(hidden, name)}


def _merged(field: Field, saved: str) -> Field:
    """Several phones may scan one code, and none may wipe out what another has saved."""
    typed, fresh = _tidied(field.typed), field._replace(was=saved)
    if typed == field.was:
        return fresh._replace(typed=saved)
    if saved in ("", field.was, typed):
        return fresh
    clash = say("Somebody has just put {name} here. Save again to replace it.", name=saved)
    return fresh._replace(problem=clash)


def _fields(typed: dict[str, str], was: dict[str, str]) -> list[Field]:
    deck = installed_deck(data_folder())
    cards = (deck[card] for card in usable(deck, Kind.NPC))
    faces = {one.id: Picture(illustration_of(one, deck), one.name, one) for one in cards}
    return [
        Field(card, token_of(face), typed.get(card, ""), was.get(card, ""))
        for card, face in faces.items()
    ]


def _tidied(typed: str) -> str:
    """Phones add a space after a word, curl an apostrophe, and may send an accent by itself."""
    name = " ".join(normalize("NFC", typed).replace("\u2019", "'").split())
    return name[:1].title() + name[1:]


def _problem(card: str, names: dict[str, str], deck: Deck, hidden: list[str]) -> Text:
    if not (name := names.get(card)):
        return ""
    if len(name) > LONGEST_NAME:
        return too_long()
    for at, character in enumerate(name):
        if not may_follow(name[:at], character):
            return say("The table cannot use “{character}” there.", character=character)
    if _is_in(hidden, name):
        return say("That name cannot be used here. Choose another.")
    try:
        with_name(names, deck, card, name)
    except Refusal as refusal:
        return sentences(refusal.why, refusal.instead)
    return ""


def _is_in(hidden: list[str], name: str) -> bool:
    return masked_speech([name], {one: "" for one in hidden if one.strip()}) != [name]


def _render(fields: list[Field], why: Text) -> str:
    return render_template("mystery/names.html", fields=fields, why=why)

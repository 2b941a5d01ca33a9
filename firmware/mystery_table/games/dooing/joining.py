"""Seats somebody who has come late (C17)."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from mystery_engine.dooing.moves import Join
from mystery_engine.dooing.seating import characters_for_joiner
from mystery_engine.game import Position
from mystery_engine.phrase import Series, Text, say
from mystery_table.play.live_game import LiveGame
from mystery_table.play.party import keep_party, party_of
from mystery_table.store.errors import NotSaved
from mystery_table.table.naming import Naming, Who
from mystery_table.table.pages import Walkthrough
from mystery_table.table.scene import Navigator, Scene
from mystery_table.views import Notice


def joining(
    game: LiveGame, navigator: Navigator, back: Scene, *, with_characters: bool = True
) -> Scene:
    preferences, setup = navigator.store.preferences, game.setup
    party = party_of(game.uuid, preferences)
    seated = tuple(Who(setup.name(seat), party.emblem(seat)) for seat in setup.seats)

    def join(everybody: tuple[Who, ...]) -> Scene:
        before, name = game.position, everybody[-1].name
        cards = (
            characters_for_joiner(setup, before.seated, before.missing) if with_characters else ()
        )
        game.apply([Join(name, cards)])
        with suppress(NotSaved):
            emblems = tuple(who.emblem for who in everybody)
            keep_party(replace(party, emblems=emblems), game.uuid, preferences)
        page = Notice(
            say("Welcome, {who}!", who=name),
            _steps(cards, before)[: None if with_characters else 1],
            everybody[-1].emblem,
        )
        return Walkthrough([page], navigator.play(game))

    return Naming(len(seated) + 1, navigator, join).ask(seated, back)


def _steps(cards: Sequence[str], before: Position) -> tuple[Text, ...]:
    setup = before.setup
    holders = {
        card: setup.name(s) for s in before.seated for card in setup.players[s - 1].characters
    }
    names = tuple(
        say("{card} from {who}", card=setup.pieces[card].name, who=holders[card])
        if card in holders
        else setup.pieces[card].name
        for card in cards
    )
    return (
        say("Sit on {who}'s left.", who=setup.name(before.seated[-1])),
        say("Take these characters: {names}.", names=Series(names)),
        say("Draw five cards. You start level with last place."),
    )

"""A name that staff have hidden reaches guests by no way out."""

from contextlib import closing
from random import Random

import pytest

from mystery_engine.phrase import Translator, say
from mystery_engine.record import read_record, replay
from mystery_table.fleet.hidden import set_hidden
from mystery_table.sound.relay import Relay
from mystery_table.sound.speech import parts_of
from mystery_table.store.games import folded
from mystery_table.web.mask import masked_speech
from tests.web.cafe import CHASE, begin, play


def heard(store, guest, *texts, language="en"):
    with closing(relay := Relay(store.data)):
        relay.send(parts=[one for text in texts for one in parts_of(text, Translator(), language)])
        relay._worker.submit(int).result()
        return " ".join(part["words"] for part in guest.get("/sound/").json["speech"])


@pytest.mark.parametrize(
    ("game", "ending", "moves"),
    [("dominoes", "", None), ("dooing", "timed", 9), ("dooing", "mystery", 9)],
)
def test_no_route_of_the_guests_gives_a_hidden_name(app, store, guest, game, ending, moves):
    uuid, match = play(store, game, ("Stinky", "Ben", "Player 1"), moves=moves, ending=ending)
    set_hidden(store, "STINKY", True)
    for rule in app.url_map.iter_rules():
        if not rule.rule.startswith("/staff") and rule.arguments <= {"uuid"}:
            page = guest.get(rule.rule.replace("<uuid>", uuid), query_string={"seen": uuid})
            assert page.status_code == 200 and b"stinky" not in page.data.lower(), rule
    assert guest.get("/").text.count(">Player 1</b>") == 2
    if ending != "mystery":
        record = read_record(guest.get(f"/games/{uuid}/record").text)
        assert replay(record).match.position.scores == match.position.scores


def test_a_late_joiner_who_was_taken_back_is_not_in_the_download(store, guest):
    seats = CHASE.split("1 play")[0]
    game = begin(store, f'{seats}join "Stinky" extra-3 extra-4\nundo\n')
    set_hidden(store, "Stinky", True)
    record = guest.get(f"/games/{game.uuid}/record").text
    assert "Stinky" not in record and "Player 5" in record


def test_speech_is_masked_before_during_and_after_a_game(store, guest):
    for name in "stinky", "Mr. Poo":
        set_hidden(store, name, True)
    seated = say("Nearest the screen, you are {who}.", who="Mr. Poo")
    assert heard(store, guest, seated) == "Nearest the screen, you are Mystery Guest."
    play(store, "dominoes", ("Ben", "Stinky"))
    assert heard(store, guest, "STINKY's prize, not Stinkyfoot's.") == (
        "Player 2's prize, not Stinkyfoot's."
    )
    assert heard(store, guest, "Gana Stinky.", language="es") == "Gana Jugador 2."


def test_any_name_is_masked_however_it_is_written_and_split():
    dice = Random(1)
    for _ in range(300):
        words = ["".join(dice.choices("aßİéﬁ.*(Ж1", k=3)) for _ in range(dice.randint(1, 3))]
        name = " ".join(words)
        parts = f"Over to {name.replace(' ', dice.choice(' |'))}, now".split("|")
        masked = masked_speech(["Hello.", *parts], {folded(name): "X"})
        assert "".join(masked) == "Hello.Over to X, now", name

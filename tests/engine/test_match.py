"""The public view of a match, and the limit on going back."""

from dataclasses import replace

from mystery_engine.dominoes import DOMINOES as GAME
from mystery_engine.dominoes.moves import Draw, Play
from mystery_engine.game import Player, Secrets
from mystery_engine.match import MAX_REFEREED_AGAIN, Match, Undo
from mystery_engine.moves import Finish, Missing
from mystery_engine.record import replay, write_record
from tests.engine.referee import record
from tests.examples import DOMINOES

# A variant in which nobody may know which tiles are missing.
SECRETIVE = replace(
    GAME,
    secrets=Secrets(
        lambda setup: True,
        lambda position: position._replace(missing=frozenset()),
        lambda move, after: None if isinstance(move, Missing) else move,
    ),
)


def played(*entries):
    match = Match.start(SECRETIVE.set_up([Player("Ana"), Player("Ben")]))
    for entry in entries:
        match = match.then(entry)
    return match


def public_record(match):
    public = match.public()
    return write_record(public.setup, public.entries)


def test_the_public_view_has_no_secret_and_nothing_that_was_taken_back():
    match = played(
        Missing("fred-van"),
        Play(1, "van-van"),
        Play(2, "velma-van"),
        Undo(),
        Draw(2),
        Missing("fred-fred"),
    )
    public = match.public()
    assert public.entries == [Play(1, "van-van"), Draw(2)]
    assert public.position == match.position._replace(missing=frozenset())
    assert not any(step.before.missing or step.after.missing for step in public.steps)
    assert "fred" not in public_record(match) and "velma" not in public_record(match)


def test_a_finished_game_is_public_whole():
    match = played(Missing("fred-van"), Play(1, "van-van"), Finish())
    assert match.public() is match and "missing fred-van" in public_record(match)


def test_a_record_that_goes_back_without_end_is_refused_at_the_limit():
    result = replay(record(DOMINOES, "1 adjust 0;" * 99 + "1 adjust 0 before 99;" * 200))
    assert result.refusal.rule == "undo"
    assert len(result.match.entries) == 99 + MAX_REFEREED_AGAIN // 99

"""Stores the players' vote for best performer. It scores nothing, so it is not in the record."""

from mystery_engine.moves import Seat
from mystery_table.store.preferences import Preference


def best_performer(game_uuid: str) -> Preference[Seat | None]:
    return Preference(f"best-performer.{game_uuid}", None)

"""A tally as figures, and the figures as a page of text with bar charts."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from math import sqrt
from statistics import median

from mystery_table.balance.tally import Tally, Wins

# How far from a fair share a seat or character may be.
TOLERANCE = 0.15
_BAR = 30
_LONG_CHASE = 6


@dataclass(frozen=True)
class Share:
    """`of_fair` is 1 for a fair share of the wins, give or take `margin` 19 times in 20."""

    games: int
    win_rate: float
    of_fair: float
    margin: float

    @classmethod
    def of(cls, wins: Wins, players: int) -> "Share":
        rate, fair = wins.won / wins.games, 1 / players
        margin = 1.96 * sqrt(fair * (1 - fair) / wins.games) / fair
        return cls(wins.games, round(rate, 4), round(rate / fair, 3), round(margin, 3))

    @property
    def uneven(self) -> bool:
        return abs(self.of_fair - 1) > TOLERANCE


@dataclass(frozen=True)
class Report:
    """Its fields are the keys of `simulate --json`."""

    game: str
    players: int
    seed: str
    rules: dict[str, str]
    games: int
    finished: int
    moves: int
    seconds_per_move: float
    minutes: dict[str, float]
    endings: dict[str, int]
    chases: dict[int, int]
    seats: dict[int, Share]
    characters: dict[str, Share]
    # Of a co-operative game only: the share that was won, and the game's other figures.
    solved: float | None = None
    shares: dict[str, float] = field(default_factory=dict)
    medians: dict[str, float] = field(default_factory=dict)

    @classmethod
    def of(cls, tally: Tally) -> "Report":
        defaults = {switch.name: switch.choices[0] for switch in tally.game.switches}
        shares = {name: round(of / (whole or 1), 4) for name, (of, whole) in tally.parts.items()}
        return cls(
            solved=shares.pop("solved", None),
            shares=shares,
            medians={name: median(counts) for name, counts in tally.counts.items()},
            game=tally.game.id,
            players=tally.players,
            seed=tally.seed,
            rules=defaults | dict(tally.rules),
            games=tally.games,
            finished=tally.lengths.total(),
            moves=tally.moves,
            seconds_per_move=tally.seconds_per_move,
            minutes=_minutes(sorted(tally.lengths.elements()), tally.seconds_per_move),
            endings=dict(tally.endings.most_common()),
            chases=dict(sorted(tally.chases.items())),
            seats={seat: Share.of(wins, tally.players) for seat, wins in tally.seats.items()},
            characters={
                name: Share.of(tally.characters[name], tally.players)
                for name in sorted(tally.characters)
            },
        )

    @property
    def chase_lengths(self) -> Mapping[str, int]:
        chases = Counter[str]()
        for cards, count in self.chases.items():
            chases[str(cards) if cards < _LONG_CHASE else f"{_LONG_CHASE} or more"] += count
        return chases

    @property
    def named_seats(self) -> Mapping[str, Share]:
        return {f"seat {seat}": share for seat, share in self.seats.items()}

    def lines(self) -> Iterator[str]:
        yield f"{self.game}, {self.players} players, seed {self.seed}"
        yield "Rules: " + ", ".join(f"{name}={choice}" for name, choice in self.rules.items())
        yield f"{self.finished:,} of {self.games:,} games finished, in {self.moves:,} moves."
        if not self.finished:
            return
        lengths = ", ".join(f"{name} {minutes:.0f}" for name, minutes in self.minutes.items())
        yield f"Minutes, at an assumed {self.seconds_per_move:g} s a move: {lengths}"
        if self.solved is not None:
            yield "That allows for the story and for talking over each clue."
            for name, share in {"solved": self.solved, **self.shares}.items():
                yield f"{name.replace('_', ' ').capitalize()}: {share:.1%}"
        yield from (f"Median {name}: {count:g}" for name, count in self.medians.items())
        yield from _chart("How games ended", self.endings)
        yield from _chart("Chase cards in a chase", self.chase_lengths)
        wins = "Wins" if self.solved is None else "Best in a won game,"
        yield from _win_chart(f"{wins} by seat", self.named_seats)
        yield from _win_chart(f"{wins} by character", self.characters)
        if self.seats:
            yield ""
            yield _verdict([*self.named_seats.items(), *self.characters.items()])


def _minutes(lengths: list[int], seconds_per_move: float) -> dict[str, float]:
    places = {"shortest": 0, "p10": 0.1, "median": 0.5, "p90": 0.9, "longest": 1}
    return {
        name: round(lengths[round(place * (len(lengths) - 1))] * seconds_per_move / 60, 1)
        for name, place in places.items()
        if lengths
    }


def _chart(title: str, counts: Mapping[str, int]) -> Iterator[str]:
    if counts:
        yield f"\n{title}"
    for label, count in counts.items():
        part = count / sum(counts.values())
        yield f"  {label:<24} {'#' * round(part * _BAR):<{_BAR}} {part:6.1%}"


def _win_chart(title: str, shares: Mapping[str, Share]) -> Iterator[str]:
    if shares:
        yield f"\n{title} (| is a fair share, 1.00)"
    for label, share in shares.items():
        fair = _BAR * 2 // 3
        bar = ("#" * round(share.of_fair * fair)).ljust(_BAR)[:_BAR]
        figures = f"{share.win_rate:6.1%}  {share.of_fair:.2f} +/- {share.margin:.2f}"
        yield f"  {label:<24} {bar[: fair - 1]}|{bar[fair:]} {figures}"


def _verdict(shares: list[tuple[str, Share]]) -> str:
    uneven = {label: share for label, share in shares if share.uneven}
    if not uneven:
        return f"All are within {TOLERANCE:.0%} of a fair share."
    verdict = f"More than {TOLERANCE:.0%} from a fair share: {', '.join(uneven)}."
    if all(abs(share.of_fair - 1) - share.margin <= TOLERANCE for share in uneven.values()):
        verdict += " That may be chance: play more games."
    return verdict

import json
from collections import Counter
from xml.etree import ElementTree

import pytest

from mystery_engine.dooing.cards import Kind, of_kind
from mystery_engine.dooing.game import DOOING
from mystery_table.balance.report import Report, Share
from mystery_table.balance.tally import Tally, Wins
from mystery_table.cli import main
from mystery_table.games.dooing.deck.reading import SHIPPED, shipped_deck


def simulate(capsys, *arguments, status=0):
    assert main(["simulate", *arguments, "--json"]) == status
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("game", ["dooing", "dominoes"])
def test_the_figures_add_up_and_repeat_with_the_seed(capsys, game):
    report = simulate(capsys, game, "--games=12", "--players=3")
    assert report["games"] == report["finished"] == sum(report["endings"].values()) == 12
    assert sum(seat["win_rate"] for seat in report["seats"].values()) == pytest.approx(1, abs=1e-3)
    minutes = report["moves"] / 12 * report["seconds_per_move"] / 60
    assert report["minutes"]["shortest"] < minutes < report["minutes"]["longest"]
    assert simulate(capsys, game, "--games=12", "--players=3") == report
    assert (
        simulate(capsys, game, "--games=12", "--players=3", "--seed=2")["moves"] != report["moves"]
    )


def test_a_slower_table_makes_fewer_moves_in_a_timed_game(capsys):
    quick, slow = (
        simulate(capsys, "dooing", "--games=5", f"--seconds-per-move={s}") for s in (8, 24)
    )
    assert quick["moves"] > 2 * slow["moves"]


def without(tmp_path, kind):
    lines = SHIPPED.read_text(encoding="utf-8").splitlines()
    path = tmp_path / "deck.csv"
    path.write_text("\n".join(x for x in lines if f",{kind}," not in x), encoding="utf-8")
    return f"--deck={path}"


def test_a_deck_that_cannot_end_is_reported(capsys, tmp_path):
    arguments = "--games=1", "--rule=ending=accusation", without(tmp_path, "npc")
    assert simulate(capsys, "dooing", *arguments, status=1)["finished"] == 0


def test_a_deck_with_no_chase_cards_has_only_empty_chases(capsys, tmp_path):
    report = simulate(capsys, "dooing", "--games=2", without(tmp_path, "chase"))
    assert list(report["chases"]) == ["0"]


@pytest.mark.parametrize("arguments", [["--players=6"], ["--rule=ending=timed"], ["--deck=x"]])
def test_what_dominoes_does_not_have_is_refused(capsys, arguments):
    assert main(["simulate", "dominoes", *arguments]) == 2
    assert "dominoes" in capsys.readouterr().err


def test_a_share_is_measured_against_one_in_the_number_of_players():
    assert Share.of(Wins(1200, 360), 4) == Share(1200, 0.3, 1.2, 0.098)


def test_the_chart_names_who_is_out_of_line():
    seats = {1: Wins(3000, 1300), 2: Wins(3000, 900), 3: Wins(3000, 800)}
    lines = list(Report.of(Tally(DOOING, 3, "1", {}, lengths=Counter([9]), seats=seats)).lines())
    assert (
        "  seat 1                   ###################|######      43.3%  1.30 +/- 0.05" in lines
    )
    assert lines[-1] == "More than 15% from a fair share: seat 1, seat 3."


@pytest.mark.parametrize("kind", [Kind.BRIBE, Kind.TRAP, Kind.CHASE])
def test_the_shipped_deck_names_every_character_about_as_often(kind):
    cards = [card for card in of_kind(shipped_deck(), kind) if not card.everyone]
    named = Counter(name for card in cards for name in card.characters)
    assert len(named) == 10
    assert max(named.values()) - min(named.values()) <= 2


def test_the_chart_shows_the_figures_of_the_report(capsys, tmp_path):
    report = simulate(capsys, "dooing", "--games=2", f"--chart={tmp_path / 'chart.svg'}")
    words = {
        text.strip() for text in ElementTree.parse(tmp_path / "chart.svg").getroot().itertext()
    }
    assert {*report["endings"], *report["characters"], "seat 4"} <= words
    assert {f"{share['of_fair']:.2f}" for share in report["seats"].values()} <= words

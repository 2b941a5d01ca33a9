import json
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit
from uuid import UUID

import pygame
import pytest
import zxingcpp
from PIL import Image

from mystery_engine.match import Match
from mystery_engine.phrase import Translator
from mystery_engine.record import read_entry, read_record
from mystery_table.draw.layout import SIZES
from mystery_table.games.catalog import GAMES
from mystery_table.play.bgstats import play_link
from mystery_table.views import Page, Result, Screen
from tests.examples import DECK, DOMINOES, DOOING


def result_of(header, *lines):
    match = Match.start(read_record(header, lambda _: DECK, GAMES).setup)
    for line in lines:
        match = match.then(read_entry(line, match.setup))
    return Result(match, (), "an-id", "2025-10-31 21:30:00", 610, Page.TAKE_HOME)


def scanned(easel, screen, size):
    surface, painter = easel(size)
    painter.paint(screen, Translator(), 0)
    frame = Image.frombytes("RGB", size, pygame.image.tobytes(surface, "RGB"))
    return [code.text for code in zxingcpp.read_barcodes(frame)]


def play_in(link):
    assert link.startswith("https://app.bgstatsapp.com/createPlay.html?data=")
    return json.loads(parse_qs(urlsplit(link).query)["data"][0])


@pytest.mark.parametrize("size", SIZES)
def test_the_code_on_the_screen_logs_the_play(easel, size):
    header = DOMINOES.replace("Ana", "Zoë & Al+")
    result = result_of(header, "2 play scooby-scooby", "finish")
    [link] = scanned(easel, Screen(result, {}), size)
    first = {"name": "Zoë & Al+", "sourcePlayerId": "Zoë & Al+", "score": 5, "rank": 2}
    second = {"name": "Ben", "sourcePlayerId": "Ben", "score": 2, "rank": 1}
    assert play_in(link) == {
        "sourceName": "Mystery Table",
        "sourcePlayId": "an-id",
        "playDate": "2025-10-31 21:30:00",
        "durationMin": 10,
        "game": {
            "name": "Scooby-Doo! Dominoes",
            "sourceGameId": "dominoes",
            "highestWins": False,
            "noPoints": False,
        },
        "players": [
            {**first, "winner": False, "startPlayer": False},
            {**second, "winner": True, "startPlayer": True},
        ],
    }


def test_ten_players_need_a_larger_screen(screens, easel):
    screen = screens["worst-dooing-take-home"]
    assert scanned(easel, screen, (320, 240)) == []
    assert scanned(easel, screen, (800, 480)) == [play_link(screen.view)]


def test_equals_share_a_rank_and_a_leaver_is_last():
    result = result_of(DOOING, "1 adjust +9", "2 adjust +4", "3 adjust +4", "1 leave", "finish")
    players = play_in(play_link(result))["players"]
    assert [one["rank"] for one in players] == [4, 1, 1, 3]
    assert [one["winner"] for one in players] == [False, True, True, False]


@pytest.mark.parametrize("name", ["worst-link", "worst-attract"])
@pytest.mark.parametrize("size", SIZES)
def test_the_guests_link_scans(screens, easel, name, size):
    assert scanned(easel, screens[name], size) == [screens[name].view.qr]


@pytest.mark.parametrize("players", [3, 4, 5])
def test_a_family_can_scan_it_on_the_smallest_screen(easel, players):
    names = ["Owl", "Bat", "Cat", "Frog", "Spider"][:players]
    header = "game dominoes\n" + "".join(f"player {name}\n" for name in names)
    result = result_of(header, "2 play scooby-scooby", "finish")
    result = replace(result, uuid=str(UUID(int=0)))
    assert scanned(easel, Screen(result, {}), (320, 240)) == [play_link(result)]

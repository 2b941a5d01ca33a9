"""Frames of the real PDFs, through the camera's reader."""

import math
from itertools import islice
from random import Random

import pytest
from PIL import Image, ImageFilter
from pypdfium2 import PdfDocument

from mystery_hardware.clock import VirtualClock
from mystery_hardware.events import Advice, Advised, ReaderStatus, Shown
from mystery_hardware.readers.camera import CameraReader
from mystery_hardware.readers.camera_showings import Showings
from mystery_hardware.readers.camera_sightings import sightings
from mystery_hardware.readers.faults import Fault
from mystery_hardware.readers.kinds import READER_KINDS
from mystery_hardware.readers.settings import ReaderSettings
from mystery_hardware.simulated.camera import DOTS, Conditions, Placed, Pose, with_glare
from mystery_table.cli import main
from mystery_table.decks.codes import code_of, codes_of
from mystery_table.games.catalog import GAMES
from tests.laptop.webcam import Webcam, printed, room
from tools.cutting import cut_out

CARDS = GAMES["dooing"].piece_set
NPC, PLACE = (Shown(code_of("dooing", CARDS, one)) for one in ("npc-1", "place-1"))


def card(piece="npc-1", **pose):
    return Placed(printed("dooing", piece), Pose(**pose))


def turned(piece, roll, z=300):
    """Returns a card that is turned about a point below the hand, as in a fan."""
    turn = math.radians(roll)
    return card(piece, x=70 * math.sin(turn), y=70 * (1 - math.cos(turn)), z=z, roll=roll)


def watched(*scenes, resting=True, **conditions):
    """Each scene is a number of frames and what is in them."""
    heard, number = [], 0
    showings = Showings(heard.append, report_resting=resting)
    for frames, pieces in scenes:
        frame = room().frame(pieces, Conditions(**conditions))
        for _ in range(frames):
            showings.watch(frame, (number := number + 1) / 15)
    return heard


def shown(*scenes, **options):
    return [one for one in watched(*scenes, **options) if isinstance(one, Shown)]


def test_printed_codes_never_change_and_never_clash():
    assert NPC.code == "3104118828"
    assert code_of("dominoes", GAMES["dominoes"].piece_set, "fred-van") == "343728"
    for game in GAMES.values():
        codes_of(game.id, game.piece_set, game.piece_set.shipped())
    with pytest.raises(Exception, match="would get the same code"):
        codes_of("dooing", CARDS, ["plumless", "buckeroo"])


@pytest.mark.parametrize(("game", "sheets"), [("dooing", 6), ("dominoes", 2)])
def test_every_piece_of_a_starter_has_its_own_code(game, sheets, tmp_path):
    options = ["--starter", "--codes", "--paper", "letter", "--data", str(tmp_path)]
    assert main(["print", game, "-o", str(tmp_path / "out.pdf"), *options]) == 0
    pdf, pieces = PdfDocument(tmp_path / "out.pdf"), GAMES[game].piece_set
    faces = islice(cut_out(tmp_path / "out.pdf", game), 36)
    padded = (face.crop((-40, 0, face.width + 40, face.height)) for face in faces)
    read = [seen.code for face in padded for seen in sightings(face)]
    assert len(pdf) == sheets
    assert read == [code_of(game, pieces, one) for one in GAMES[game].starter(pieces.shipped())]


def test_a_piece_counts_once_and_again_after_it_was_taken_away():
    held, blink, away = (5, [card()]), (3, []), (8, [])
    assert shown(held, blink, held, away, held, (5, [card("place-1")])) == [NPC, NPC, PLACE]


def test_a_second_card_may_be_held_beside_one_that_has_counted():
    assert shown((5, [card(x=-75)]), (5, [card(x=-75), card("place-1", x=55)])) == [NPC, PLACE]


def test_glare_or_darkness_does_not_make_a_held_piece_count_twice():
    one = card()
    glared = one._replace(picture=with_glare(with_glare(one.picture, 50, 13, 45, 1), 50, 13, 45, 1))
    dark = Placed(Image.new("L", (3000, 2000), 5), Pose())
    assert shown((5, [one]), (9, [glared]), (5, [one]), (9, [dark]), (5, [one])) == [NPC]


def test_a_piece_that_is_moved_in_a_blur_does_not_count_twice():
    moving = [(1, [card(x=8 * n - 40)._replace(smear=(6, 0))]) for n in range(10)]
    assert shown((5, [card(x=-40)]), *moving, (5, [card(x=40)])) == [NPC]


def test_a_piece_that_lies_or_passes_does_not_count():
    assert not shown((6, [card(y=90, z=350, pitch=-70)]), (6, [card(x=150)]), (6, [card(z=750)]))
    assert not shown(*((1, [card(x=3 * n - 20)]) for n in range(10)))


def test_a_piece_that_was_there_at_the_start_counts_only_once_it_is_picked_up():
    there, covered = (5, [card()]), (24, [])
    assert not shown(there, covered, there, resting=False)
    assert shown(there, covered, (5, [card(z=250)]), resting=False) == [NPC]


@pytest.mark.parametrize("seed", range(6))
def test_no_card_of_a_fanned_hand_counts(seed):
    dice = Random(seed)
    step, z = dice.uniform(6, 18) * (-1) ** seed, dice.uniform(220, 400)
    hand = [turned("bribe-1", -2 * step, z), turned("place-1", -step, z), card(z=z)]
    assert not shown((6, hand))
    assert shown((6, hand[-1:])) == [NPC]


@pytest.mark.parametrize("roll", [-9, 6])
def test_a_striped_shirt_neither_hides_a_second_card_nor_passes_for_one(roll):
    stripes = Image.frombytes("L", (1, 80), bytes([30, 220] * 40))
    shirt = Placed(stripes.resize((160 * DOTS, 160 * DOTS), Image.Resampling.NEAREST), Pose())
    assert not shown((6, [shirt, turned("place-1", roll), card()]))
    assert shown((6, [shirt, card()])) == [NPC]


def test_a_fan_does_not_count_when_only_its_front_card_is_in_focus():
    behind = turned("place-1", -7)
    soft = behind._replace(picture=behind.picture.filter(ImageFilter.GaussianBlur(0.55 * DOTS)))
    assert not shown((6, [soft, card()]), light=0.3, noise=5)


@pytest.mark.parametrize(
    ("pieces", "light", "advice"),
    [
        ([{"z": 600}], 1, Advice.CLOSER),
        ([{"z": 95, "x": -19, "y": 31}], 1, Advice.FURTHER),
        ([{"x": -150}], 1, Advice.TO_THE_MIDDLE),
        ([], 0.1, Advice.MORE_LIGHT),
        ([], 5, Advice.LESS_GLARE),
    ],
)
def test_wrong_light_or_distance_is_named_once(pieces, light, advice):
    assert watched((15, [card(**pose) for pose in pieces]), light=light) == [Advised(advice)]


def test_a_computer_that_manages_two_frames_a_second_still_counts_once():
    heard, frames = [], [room().frame(pieces, Conditions()) for pieces in ([card()], [])]
    showings = Showings(heard.append, report_resting=True)
    for number, which in enumerate((0, 0, 1, 0, 0)):
        showings.watch(frames[which], number / 2)
    assert heard == [NPC]


def test_a_search_for_a_reader_never_opens_a_camera():
    assert READER_KINDS["camera"] not in ReaderSettings().kinds


def test_an_unplugged_camera_is_reported_and_found_again_among_a_pis_decoders(monkeypatch):
    clock, heard = VirtualClock(), []
    webcam, reader = Webcam(monkeypatch, clock.now), CameraReader("", clock, heard.append)
    webcam.names = ["decoder", "USB"]
    for webcam.fault in None, "no such device", None:
        clock.sleep(reader.poll() + 0.1)
    assert heard == [ReaderStatus(Fault.NO_CAMERA), ReaderStatus(None)]
    assert webcam.started == ["USB", "USB"]


def test_scan_reads_a_folder_of_frames_and_writes_nothing(tmp_path, capsys):
    tile = Placed(printed("dominoes", "fred-van"), Pose(roll=180))
    for number, pieces in enumerate([[card()]] * 4 + [[tile]] * 4):
        room().frame(pieces, Conditions()).convert("RGB").save(tmp_path / f"{number}.JPG")
    (tmp_path / "._0.JPG").write_text("a Mac's companion file")
    before = sorted(tmp_path.iterdir())
    scan = ["scan", "--reader", "camera", "--frames", str(tmp_path), "--data", str(tmp_path / "d")]
    assert main(scan) == 0 and sorted(tmp_path.iterdir()) == before
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == [
        "npc-1",
        "fred-van",
    ]
    (tmp_path / "9.png").write_text("no picture")
    assert main(scan) == 1 and "9.png cannot be read as a picture" in capsys.readouterr().err

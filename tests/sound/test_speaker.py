import math
import os
import sys
import time
import wave
from array import array
from contextlib import closing
from io import BytesIO
from pathlib import Path
from queue import Queue
from threading import get_native_id

import pytest

from mystery_hardware.clock import VirtualClock
from mystery_hardware.mixer import DUCKED_MUSIC, RATE
from mystery_hardware.simulated.speaker import RecordingSpeaker
from mystery_hardware.speaker import NICENESS, Speaker
from mystery_table.sound.clips import HIGHEST_COUNT, chase_music, clip_of


def level(value, seconds):
    return array("h", [value] * round(seconds * RATE)).tobytes()


def loudness(samples):
    return math.sqrt(sum(one * one for one in samples) / len(samples))


@pytest.fixture
def recorded(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("SDL_NO_SIGNAL_HANDLERS", "1")

    def record(script):
        file, clock = BytesIO(), VirtualClock()
        with closing(RecordingSpeaker(file, clock)) as speaker:
            script(speaker, clock)
        with wave.open(BytesIO(file.getvalue())) as wav:
            assert wav.getparams()[:3] == (1, 2, RATE)
            return array("h", wav.readframes(wav.getnframes()))

    return record


def test_speech_comes_in_order_at_its_time_and_a_hush_cuts_it_off(recorded):
    def script(speaker, clock):
        clock.sleep(1)
        speaker.speak([(level(100, 0.2), 0.1), (b"", 5), (level(200, 0.2), 0)], 1)
        speaker.speak([(level(300, 5), 0), (level(400, 5), 0)], 1)
        clock.sleep(1)
        speaker.hush()
        speaker.speak([(level(1000, 0.5), 0)], 0.5)

    samples = recorded(script)
    heard = [samples[round(at * RATE)] for at in (0.9, 1.1, 1.25, 1.4, 1.9, 2.05)]
    assert heard == [0, 100, 0, 200, 300, 500]
    assert len(samples) / RATE == pytest.approx(2.5, abs=0.8) and 400 not in samples


def test_music_ducks_under_speech_and_comes_back(recorded):
    def script(speaker, clock, words):
        speaker.music(chase_music(3), 1)
        clock.sleep(1)
        speaker.speak(words, 1)
        clock.sleep(3)

    alone = recorded(lambda *rest: script(*rest, []))
    under = recorded(lambda *rest: script(*rest, [(level(0, 1), 0)]))
    spans = [slice(round(at * RATE), round((at + 0.5) * RATE)) for at in (0.3, 1.3, 3.2)]
    shares = [loudness(under[span]) / loudness(alone[span]) for span in spans]
    assert shares == pytest.approx([1, DUCKED_MUSIC, 1], abs=0.01)


def test_the_music_grows_with_the_count_and_stays_at_its_height(recorded):
    def bar(count):
        def script(speaker, clock):
            speaker.music(chase_music(count), 1)
            clock.sleep(2)

        return loudness(recorded(script))

    assert 1000 < bar(1) < bar(4) < bar(HIGHEST_COUNT) == bar(30)


def test_a_damaged_clip_is_passed_over(recorded, tmp_path):
    (damaged := tmp_path / "damaged.opus").write_bytes(b"OggS")
    speech = [(damaged, 9), (clip_of("Cold Pizza"), 0)]
    samples = recorded(lambda speaker, clock: speaker.speak(speech, 1))
    assert loudness(samples[: RATE // 2]) > 1000


def test_through_sdl_a_hush_also_drops_what_was_queued(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(played := tmp_path / "played.raw"))

    def heard():
        return played.read_bytes() if played.exists() else b""

    def wait_for(value):
        deadline = time.monotonic() + 20
        while level(value, 0.01) not in heard():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    with closing(Speaker()) as speaker:
        speaker.speak([(level(100, 30), 0), (level(200, 30), 0)], 1)
        wait_for(100)
        speaker.hush()
        speaker.speak([(level(300, 0.05), 0), (level(400, 0.05), 0), (level(500, 0.05), 0)], 1)
        wait_for(500)
    assert level(400, 0.05) in heard() and level(200, 0.05) not in heard()


def threads():
    return {int(folder.name) for folder in Path("/proc/self/task").iterdir()}


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a priority for each thread")
def test_only_the_thread_that_makes_sounds_yields_to_the_table(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    usual, before, makers = os.nice(0), threads(), Queue()

    def speech():
        makers.put(get_native_id())
        yield level(100, 1), 0

    with closing(Speaker()) as speaker:
        speaker.speak(speech(), 1)
        maker = makers.get(timeout=20)
        others = threads() - before - {maker}
        assert os.getpriority(os.PRIO_PROCESS, maker) == min(usual + NICENESS, 19)
        # These are the thread that opened the device, and SDL's own, which feeds it.
        assert len(others) >= 2
        assert max(os.getpriority(os.PRIO_PROCESS, one) for one in others) == os.nice(0) == usual

import math
import random
from array import array
from itertools import pairwise

import pygame
import pytest

from mystery_engine.phrase import Translator, say
from mystery_hardware.mixer import RATE
from mystery_hardware.speaker import open_for_decoding
from mystery_table.sound.host import Host, Talk
from mystery_table.sound.line import line
from mystery_table.sound.revoicing import USUAL, revoiced
from mystery_table.sound.speech import parts_of, sounds_of
from mystery_table.sound.suspects import MANNERS


def hum(hertz, seconds):
    """A pulse that rings and dies away, as a voice's does."""
    period = round(RATE / hertz)
    pulse = [round(9000 * math.exp(-at / 25) * math.cos(at / 6)) for at in range(period)]
    return array("h", pulse * round(seconds * hertz)).tobytes()


@pytest.mark.parametrize("manner", MANNERS)
def test_a_voice_has_its_own_pitch_and_pace(manner):
    samples, rate = revoiced(hum(USUAL, 0.5), manner._replace(gravel=0))
    sound = array("h", samples)
    high = max(sound) * 0.45
    rises = [at for at in range(1, len(sound)) if sound[at - 1] < high <= sound[at]]
    pulses = 1 + sum(b - a > 45 for a, b in pairwise(rises))
    seconds = len(sound) / rate
    assert seconds == pytest.approx(0.5 / manner.pace, rel=0.02)
    assert pulses / seconds == pytest.approx(USUAL * manner.pitch, rel=0.06)


def test_any_sound_can_be_revoiced():
    dice = random.Random(1)
    for size in 0, 1, 50, 700, 3000:
        for samples in bytes(2 * size), dice.randbytes(2 * size), hum(dice.randint(60, 600), 0.05):
            manner = dice.choice(MANNERS)
            made, rate = revoiced(samples, manner)
            assert len(made) / rate == pytest.approx(len(samples) / RATE / manner.pace, abs=0.001)


def test_a_suspects_line_is_played_and_captioned_at_that_suspects_pace():
    def seconds(voice):
        lines = [line(say("Here comes {npc}.", npc="Watchman Winks"), voice=voice)]
        (said,) = Host().speak(lines, Talk.FULL, Translator(), 0)
        parts = list(parts_of(said.text, Translator(), "en"))
        assert all(part.clip for part in parts)
        return said.ends, sum(len(sound) for sound, _ in sounds_of(parts))

    open_for_decoding()
    try:
        sleepy, quick = seconds(4), seconds(3)
    finally:
        pygame.mixer.quit()
    slower = MANNERS[3].pace / MANNERS[4].pace
    assert [a / b for a, b in zip(sleepy, quick, strict=True)] == pytest.approx([slower] * 2, 0.02)

import signal
import time
from contextlib import closing
from random import Random

import pytest

from mystery_table.store.games import Origin
from mystery_table.virtual.headless import HeadlessTable


def test_a_taps_frame_comes_before_its_sound(tmp_path):
    done = []
    with closing(HeadlessTable(tmp_path, Origin.VIRTUAL, Random(1))) as table:
        table.do(table.fingers.set_up("dominoes", 2))
        table.wait(60)
        table.devices.show = lambda: done.append(table.table.screen.note)
        table.devices.play = lambda *_: done.append("sound")
        table.do(table.fingers.tap("dominoes", "velma-fred"))
        refusal = table.table.screen.note
    assert refusal and done.index(refusal) < done.index("sound")


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="This system has no timer signal.")
def test_a_signal_at_the_end_of_a_wait_does_not_hang_the_loop(tmp_path):
    signals = []

    def handle(number, _):
        assert not signals, "The loop was still waiting when the next signal came."
        signals.append(number)
        time.sleep(0.06)

    with closing(HeadlessTable(tmp_path, Origin.VIRTUAL, Random(1))) as table:
        table.devices.poll = lambda: signal.setitimer(signal.ITIMER_REAL, 0.01, 5)
        before = signal.signal(signal.SIGALRM, handle)
        try:
            table.loop.step(0.05)
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, before)
    assert signals == [signal.SIGALRM]

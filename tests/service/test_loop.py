from contextlib import closing
from random import Random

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

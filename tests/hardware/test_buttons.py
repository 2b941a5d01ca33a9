import random
import threading

import pytest

from mystery_hardware.buttons import Buttons
from mystery_hardware.buzzer import Buzzer
from mystery_hardware.clock import VirtualClock
from mystery_hardware.events import Button, FigureOnStand, Hold, Press
from mystery_hardware.figure_holder import FigureHolder
from mystery_hardware.pacer import STEP, pacing
from mystery_hardware.simulated.bench import Bench
from mystery_hardware.simulated.pins import SimulatedPins
from mystery_hardware.wiring import Wiring

WIRING = Wiring()


class Board:
    """Contacts that are worked by a script, and a part that is polled at the pacer's rate."""

    def __init__(self):
        self.clock, self.events = VirtualClock(), []
        self.pins = SimulatedPins(self.clock)
        self._due = 0

    def with_buttons(self, listener=None):
        self.part = Buttons(WIRING.buttons, self.pins, self.clock, listener or self.events.append)
        return self

    def with_stand(self, **options):
        self.part = FigureHolder(WIRING, self.pins, self.clock, self.events.append, **options)
        return self

    def work(self, pin, *milliseconds):
        """Closed for the first time given, open for the second, and so on."""
        for index, length in enumerate(milliseconds):
            self.pins.connect(pin, closed=index % 2 == 0)
            for _ in range(length):
                self.clock.sleep(0.001)
                if self.clock.now() >= self._due:
                    self._due += STEP
                    self.part.poll()


@pytest.mark.parametrize("button", Button)
@pytest.mark.parametrize("gap", [1, 10, 40, 500])
def test_a_short_pulse_then_a_real_press_counts_once(button, gap):
    board = Board().with_buttons()
    board.work(WIRING.buttons[button], 2, gap, 80, 100)
    assert board.events == [Press(button)]


def test_a_spike_is_no_press():
    board = Board().with_buttons()
    board.work(WIRING.ok, 1, 200, 5, 200)
    assert board.events == []


def test_a_worn_contact_that_drops_out_is_one_press():
    board = Board().with_buttons()
    board.work(WIRING.ok, 60, 20, 60, 100)
    assert board.events == [Press(Button.OK)]


@pytest.mark.parametrize("seed", range(5))
def test_every_bouncy_press_counts_exactly_once(seed):
    dice, board, meant = random.Random(seed), Board().with_buttons(), []

    def bounce():
        return [dice.randint(1, 4) for _ in range(2 * dice.randint(0, 4))]

    for button in dice.choices(list(Button), k=40):
        held = dice.choice([20, 60, 300, 900])
        board.work(WIRING.buttons[button], *bounce(), held, *bounce(), dice.randint(30, 200))
        meant.append(Hold(button) if button is Button.UNDO and held == 900 else Press(button))
    board.work(WIRING.ok, 0, 100)
    assert board.events == meant


def test_a_long_press_is_reported_while_it_lasts_and_is_no_press():
    board = Board().with_buttons()
    board.work(WIRING.undo, 900)
    assert board.events == [Hold(Button.UNDO)]
    board.work(WIRING.undo, 3000, 100)
    assert board.events == [Hold(Button.UNDO)]


def test_a_button_that_is_down_at_the_start_is_no_press():
    board = Board()
    board.pins.connect(WIRING.undo, closed=True)
    board.with_buttons().work(WIRING.undo, 2000, 100)
    assert board.events == []


def test_a_press_counts_when_a_stall_delivers_both_edges_together():
    board = Board().with_buttons()
    edge = board.pins.pin(WIRING.ok).when_changed
    edge(100.0, 0)
    edge(100.08, 1)
    assert board.events == [Press(Button.OK)]


def test_a_listener_that_raises_does_not_silence_the_buttons(caplog):
    heard = []

    def listener(event):
        heard.append(event)
        raise KeyError(event)

    Board().with_buttons(listener).work(WIRING.ok, 60, 60, 60, 60)
    assert heard == [Press(Button.OK)] * 2
    assert "KeyError" in caplog.text


@pytest.mark.parametrize("closed", [True, False])
@pytest.mark.parametrize("figure_closes", [True, False])
def test_the_stand_is_read_at_the_start(closed, figure_closes):
    board = Board()
    board.pins.connect(WIRING.stand_switch, closed=closed)
    board.with_stand(figure_closes=figure_closes)
    assert board.events == [FigureOnStand(closed == figure_closes)]


def test_a_figure_that_rocks_or_is_knocked_is_put_back_once():
    board = Board().with_stand()
    board.work(WIRING.stand_switch, 50, 80, 90, 40, 1000, 120, 1000)
    assert board.events == [FigureOnStand(False), FigureOnStand(True)]


def test_the_bench_has_a_figure_a_light_and_a_finger_that_is_never_too_quick():
    clock, events = VirtualClock(), []
    bench = Bench(clock, events.append, stand=True)
    bench.light(True)
    bench.lift_figure()
    for button in (Button.OK, Button.OK, Button.UNDO):
        bench.push(button)
        bench.release(button)
    for _ in range(30):
        clock.sleep(0.01)
        bench.poll()
    presses = [Press(Button.OK), Press(Button.OK), Press(Button.UNDO)]
    assert events == [FigureOnStand(True), *presses, FigureOnStand(False)]
    assert bench.light_on and not bench.figure_on_stand
    bench.light(False)
    bench.return_figure()
    assert bench.figure_on_stand and not bench.light_on


def test_the_buzzer_plays_notes_and_rests_without_blocking_and_then_stops():
    board = Board()
    buzzer, pin = Buzzer(WIRING.buzzer, board.pins, board.clock), board.pins.pin(WIRING.buzzer)
    buzzer.play([(440, 0.1), (0, 0.1), (20_000, 0.1)], 1)
    assert board.clock.now() == 0
    heard = []
    while buzzer.poll():
        heard.append(pin.frequency if pin.state else 0)
        board.clock.sleep(0.06)
    assert heard == [440, 440, 0, 0, 10_000, 10_000]
    assert not pin.state


@pytest.mark.parametrize("volume, duty", [(0, 0), (0.05, 0.01), (0.5, 0.125), (1, 0.5), (7, 0.5)])
def test_the_buzzers_volume(volume, duty):
    board = Board()
    buzzer = Buzzer(WIRING.buzzer, board.pins, board.clock)
    buzzer.play([(440, 0.1)], volume)
    assert board.pins.pin(WIRING.buzzer).state == duty


def test_the_pacer_polls_only_while_there_is_work():
    woken, done, calls = threading.Event(), threading.Semaphore(0), []
    answers = iter([False, True, True, False])

    def poll():
        calls.append(next(answers, False))
        if not calls[-1]:
            done.release()
        return calls[-1]

    with pacing([poll], woken):
        assert done.acquire(timeout=10)
        woken.set()
        assert done.acquire(timeout=10)
        assert not done.acquire(timeout=0.05)
    assert calls == [False, True, True, False]

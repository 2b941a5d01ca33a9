import time

import pytest

from mystery_hardware.events import Button


@pytest.fixture
def staff(new_table):
    new_table.as_staff()
    new_table.choose("set-up")
    return new_table


def press_wired(owner, button):
    for closed in True, False:
        owner.built.pins.connect(owner.built.wiring.buttons[button], closed=closed)
        time.sleep(0.03)
        owner.loop.step()


def test_each_button_is_tried_and_swapped_wires_are_named(staff):
    staff.choose("buttons", "yes", "left")
    assert "not a wired button" in staff.words
    press_wired(staff, Button.RIGHT)
    assert "wired as RIGHT" in staff.words and "LEFT belongs on pin 29" in staff.words
    for button in Button.LEFT, Button.RIGHT:
        press_wired(staff, button)
    staff.wait(16)
    assert staff.title == "OK was not felt" and "pin 33" in staff.words
    staff.choose("again")
    for button in Button.OK, Button.UNDO:
        press_wired(staff, button)
    assert staff.title == "Set-up" and "All four buttons work" in staff.words


@pytest.mark.parametrize("figure_closes", [True, False])
def test_the_stand_is_learnt_whichever_way_its_switch_works(staff, figure_closes):
    pins, wiring = staff.built.pins, staff.built.wiring
    pins.connect(wiring.stand_switch, closed=figure_closes)
    staff.until(lambda: staff.devices.stand.is_closed == figure_closes)
    staff.choose("stand", *["yes"] * (not figure_closes), "there")
    assert not pins.pin(wiring.stand_light).state
    pins.connect(wiring.stand_switch, closed=not figure_closes)
    staff.sees("light on?")
    staff.until(lambda: pins.pin(wiring.stand_light).state)
    assert staff.settings.figure_closes == figure_closes and not staff.devices.stand.present
    staff.choose("no")
    assert "pin 32" in staff.words

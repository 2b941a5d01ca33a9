"""A webcam as a built table's reader."""

import time

from mystery_hardware.simulated.camera import Placed, Pose
from tests.laptop.webcam import Webcam, printed
from tests.table.owner import Owner


def test_staff_choose_a_webcam_on_the_screen_and_need_tag_nothing(tmp_path, monkeypatch):
    owner, webcam = Owner(tmp_path, monkeypatch), Webcam(monkeypatch, time.monotonic)
    monkeypatch.setattr("mystery_hardware.readers.camera_showings.SURVEY", 0)
    try:
        owner.plug_in()
        owner.choose("start", "en", "yes")
        assert not webcam.started
        owner.choose("camera")
        assert webcam.on and owner.title == "Show a piece to the camera"
        owner.choose("back")
        assert not webcam.on and owner.table.flow.devices.needs_tags
        owner.choose("yes", "camera")
        webcam.held = [Placed(printed("dominoes", "fred-van"), Pose())]
        webcam._now = owner.built.clock.now
        owner.until(lambda: owner.settings.reader.kind == "camera")
        assert not owner.table.flow.devices.needs_tags
    finally:
        owner.unplug()

import os

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every outside program, so there a skipped test means that one went missing."""
    report = yield
    if report.skipped and os.environ.get("MYSTERY_TABLE_NO_SKIPS"):
        report.outcome = "failed"
    return report


@pytest.fixture
def blank_emblems(monkeypatch):
    """For tests that look only at the words. Drawing the emblems would be half of their time."""
    import pygame

    monkeypatch.setattr(
        pygame.image, "load_sized_svg", lambda _, size: pygame.Surface(size, pygame.SRCALPHA)
    )

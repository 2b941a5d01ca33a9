import os

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every outside program, so there a skipped test means that one went missing."""
    report = yield
    if report.skipped and os.environ.get("MYSTERY_TABLE_NO_SKIPS"):
        report.outcome = "failed"
    return report

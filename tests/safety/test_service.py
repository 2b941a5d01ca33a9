"""The table as systemd sees it, over a real notify socket."""

import io
import os
import socket
import subprocess
import sys
import time
import uuid
from pathlib import Path

import pytest

from mystery_table.backups.restoring import stage_restore
from mystery_table.backups.writing import write_backup
from mystery_table.service.notify import Notifier
from tests.safety.conftest import OPENING, started
from tests.service.built import PANEL

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")
PATIENCE = 30


@pytest.fixture
def systemd():
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listening:
        name = f"mystery-table-test-{uuid.uuid4()}"
        listening.bind(f"\0{name}")
        listening.settimeout(PATIENCE)
        yield listening, {"NOTIFY_SOCKET": f"@{name}", "WATCHDOG_USEC": "300000"}


def waiting(listening):
    listening.setblocking(False)
    heard = []
    try:
        while True:
            heard.append(listening.recv(100).decode())
    except BlockingIOError:
        return heard


def test_ready_then_the_watchdog_through_a_restore_then_sigterm(systemd, tmp_path, data):
    listening, environment = systemd
    (data / "settings.toml").write_text(PANEL)
    write_backup(data, tmp_path / "table.zip")
    with subprocess.Popen(
        [sys.executable, "-m", "tests.safety.built_table", tmp_path],
        cwd=Path(__file__).parents[2],
        env={**os.environ, **environment},
    ) as table:
        try:
            assert listening.recv(100) == b"READY=1"
            assert any((tmp_path / "dev/fb1").read_bytes()), "ready before the first frame"
            assert [listening.recv(100) for _ in range(3)] == [b"WATCHDOG=1"] * 3
            stage_restore(tmp_path / "data", io.BytesIO((tmp_path / "table.zip").read_bytes()))
            assert b"WATCHDOG_USEC=600000000" in (listening.recv(100) for _ in range(100))
            assert [listening.recv(100) for _ in range(2)] == [b"WATCHDOG_USEC=300000", b"READY=1"]
            assert listening.recv(100) == b"WATCHDOG=1"
            table.terminate()
            assert b"STOPPING=1" in (listening.recv(100) for _ in range(100))
            assert table.wait(PATIENCE) == 0
        finally:
            table.kill()
    assert started(tmp_path / "data") == (None, [OPENING])


def test_the_watchdog_is_fed_three_times_in_its_limit_and_only_by_the_loop(systemd):
    listening, environment = systemd
    notifier = Notifier(environment | {"WATCHDOG_USEC": "30000000"})
    assert waiting(listening) == []
    for tenth in range(300):
        notifier.alive(tenth / 10)
    assert waiting(listening) == ["WATCHDOG=1"] * 3


def test_slow_work_on_the_data_is_given_more_time_and_a_hang_is_not(systemd):
    listening, environment = systemd
    notifier = Notifier(environment)
    for asked in "EXTEND_TIMEOUT_USEC=600000000", "WATCHDOG_USEC=600000000":
        with notifier.patiently(every=0.02):
            while not (heard := waiting(listening)):
                pass
        assert {*heard, *waiting(listening)} == {asked}
        notifier.reopening()
        waiting(listening)
    with notifier.patiently(every=0.02):
        time.sleep(0.3)
    assert len(waiting(listening)) < 5


def test_another_process_s_watchdog_is_not_fed(systemd):
    listening, environment = systemd
    Notifier(environment | {"WATCHDOG_PID": str(os.getpid() + 1)}).alive(0)
    assert waiting(listening) == []


def test_a_socket_in_the_file_system_and_one_that_has_gone(tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    notifier = Notifier({"NOTIFY_SOCKET": "notify"})
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listening:
        listening.bind("notify")
        notifier.ready()
        assert waiting(listening) == ["READY=1"]
    notifier.stopping()
    assert "systemd was not told STOPPING=1" in caplog.text

import io
import json

import pytest


@pytest.fixture
def requests(tmp_path, monkeypatch):
    (folder := tmp_path / "requests").mkdir()
    monkeypatch.setenv("MYSTERY_TABLE_UPGRADE_REQUESTS", str(folder))
    monkeypatch.setenv("MYSTERY_TABLE_UPGRADE_STATUS", str(tmp_path / "upgrade.json"))
    return folder


def upload(visitor, content):
    return visitor.send("/upgrade", package=(io.BytesIO(content), "new.upgrade")).text


def test_a_package_is_handed_over_once_and_its_fate_is_told(staff, guest, requests):
    upload(guest, b"a guest's")
    assert not list(requests.iterdir())
    assert "Upgrading" in upload(staff, package := b"x" * 200_000)
    upload(staff, b"sent twice")
    handed = {path.name: path.read_bytes() for path in requests.iterdir()}
    assert handed == {"request": b"upload", "package.upgrade": package}
    (requests / "request").unlink()
    told = {
        "state": "failed",
        "version": None,
        "cause": "unsigned",
        "detail": "<b>",
        "reboot": False,
        "at": 0,
    }
    (requests.parent / "upgrade.json").write_text(json.dumps(told))
    page = staff.get("/staff/upgrade").text
    assert "not signed" in page and "&lt;b&gt;" in page and 'type="file"' in page


def test_a_table_that_was_not_installed_says_that_it_cannot_upgrade(staff):
    assert "cannot upgrade itself" in upload(staff, b"x")

"""The staff's pages off this computer. A second loopback address stands for the network."""

import socket
import ssl
from contextlib import closing
from hashlib import sha256
from http.client import HTTPSConnection
from io import BytesIO
from zipfile import ZipFile

import pytest

from mystery_table.cafe import access
from mystery_table.computer.certificates import certificate_in
from mystery_table.web.encryption import KEY_FILE
from tests.web.cafe import PASSWORD, served, token_in


def certificate_of(address, data):
    """Fetches the login page as a browser would that trusts the table's certificate alone."""
    context = ssl.create_default_context(cadata=certificate_in((data / KEY_FILE).read_bytes()))
    context.check_hostname = False
    with closing(HTTPSConnection(*address, context=context, timeout=20)) as connection:
        connection.request("GET", "/staff/login")
        assert "; Secure" in connection.getresponse().headers["Set-Cookie"]
        return sha256(connection.sock.getpeercert(True)).hexdigest()


def test_the_table_shows_the_certificate_that_is_served_and_keeps_it(app, store, staff):
    with served(app, store.data) as addresses:
        addresses.get(timeout=20)
    assert not (store.data / KEY_FILE).exists()
    access.open_pages(store.preferences)
    seen = []
    for damaged in False, False, True:
        if damaged:
            (store.data / KEY_FILE).write_bytes(bytes(100))
        with served(app, store.data) as addresses:
            address = addresses.get(timeout=20)
            # A phone that stops in the middle of its handshake holds nobody up.
            with socket.create_connection(address) as stalled:
                stalled.sendall(b"\x16\x03")
                seen.append(certificate_of(address, store.data))
        assert store.preferences.get(access.FINGERPRINT) == seen[-1]
    assert seen[0] == seen[1] != seen[2]
    assert (store.data / KEY_FILE).stat().st_mode & 0o077 == 0
    assert KEY_FILE not in ZipFile(BytesIO(staff.send("/backup").data)).namelist()


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_no_staff_page_answers_the_network_in_the_clear(app, staff, method):
    form = {"password": PASSWORD, "csrf_token": token_in(staff.get("/staff/login"))}
    staff.client.environ_base["REMOTE_ADDR"] = "192.0.2.9"
    rules = [one for one in app.url_map.iter_rules() if one.rule.startswith("/staff")]
    paths = [one.rule for one in rules if method in one.methods and "<" not in one.rule]
    assert "/staff/login" in paths
    for path in paths:
        answer = staff.client.open(path, method=method, data=form)
        assert answer.location.startswith("https://localhost/staff"), path
        assert "Set-Cookie" not in answer.headers
    assert staff.client.get("/").status_code == 200

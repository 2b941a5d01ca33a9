import io
import re
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest

from mystery_table.cafe import access
from mystery_table.cli import main
from mystery_table.web import limits, serving
from tests.web.cafe import served


def ask(address, method="GET", path="/", headers=None):
    with closing(HTTPConnection(*address, timeout=20)) as connection:
        connection.request(method, path, headers=headers or {})
        return connection.getresponse().status


def test_the_server_follows_staff_onto_the_network_and_back(app, store, monkeypatch):
    monkeypatch.setattr(serving, "LOOK_EVERY", 0.05)
    with served(app, store.data) as addresses:
        host, port = addresses.get(timeout=20)
        assert host == "127.0.0.1" and store.preferences.get(access.PORT) == port
        access.open_pages(store.preferences)
        assert addresses.get(timeout=20) == ("127.0.0.2", port)
        assert ask(("127.0.0.2", port)) == 200
        store.preferences.set(access.PASSWORD_HASH, "")
        assert addresses.get(timeout=20) == (host, port)
        with pytest.raises(ConnectionRefusedError):
            ask(("127.0.0.2", port))


def test_only_staff_are_asked_for_the_body_of_an_upload(app, store, staff):
    cookie = staff.client.get_cookie("mystery_table", path="/staff")

    def answer(address, size, cookie="", body=b"", path="backup/restore", more=""):
        with socket.create_connection(address, timeout=20) as line:
            headers = f"Content-Length: {size}\r\nCookie: {cookie}\r\n{more}"
            line.sendall(f"POST /staff/{path} HTTP/1.1\r\n{headers}\r\n".encode() + body)
            return int(line.recv(100).split()[1])

    with served(app, store.data) as addresses:
        address, own = addresses.get(timeout=20), f"{cookie.key}={cookie.value}"
        assert answer(address, limits.MB) == 413
        assert answer(address, limits.MB, "mystery_table=made-up") == 413
        # Staff whose login has ended are led to the login.
        upload = "Content-Type: multipart/form-data; boundary=b\r\n"
        assert answer(address, limits.MB, more=upload) == 303
        for path, most in [
            ("backup/restore", limits.BACKUP),
            ("deck/cards/check", limits.DECK),
            ("settings", limits.FORM),
        ]:
            for more in "", "Expect: 100-continue\r\n":
                assert answer(address, most + 1, own, path=path, more=more) == 413
            assert answer(address, most, own, path=path, more=more) == 100
        # It was taken in, and then refused for having no token.
        assert answer(address, limits.MB, own, bytes(limits.MB)) == 400


def test_the_link_is_on_the_cafes_network_and_only_while_open(store, monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "wlan0": "10.0.0.7"}
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)])
        for name, ip in found.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert access.guest_link(store.preferences) is None
    assert access.open_pages(store.preferences) is None
    assert access.guest_link(store.preferences) == "http://10.0.0.7:8080/"
    adapters.pop()
    assert access.guest_link(store.preferences) is None


def test_the_command_opens_closes_and_sets_the_password(store, capsys, monkeypatch):
    data, preferences = ["--data", str(store.data)], store.preferences
    preferences.set(access.PASSWORD_HASH, "")
    assert main(["web", "open", *data]) == 0 and access.is_open(preferences)
    assert access.is_password(preferences, re.search(r"is (\S{14})\.", capsys.readouterr().out)[1])
    assert main(["web", "close", *data]) == 0 and not access.is_open(preferences)
    monkeypatch.setattr(sys, "stdin", io.StringIO("short\nlong enough\n"))
    assert [main(["web", "password", *data]) for _ in range(2)] == [2, 0]
    assert access.is_password(preferences, "long enough")


def test_the_command_serves_on_loopback_until_it_is_told_to_stop(tmp_path):
    code = "import sys, mystery_table.cli as cli; sys.exit(cli.main())"
    command = [sys.executable, "-c", code, "web", "--port", "0", "--data", str(tmp_path)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = re.search(r"http://127\.0\.0\.1:(\d+)/", server.stderr.readline())[1]
            assert ask(("127.0.0.1", int(port))) == 200
            second = subprocess.run([*command, "--port", port], capture_output=True, text=True)
            assert second.returncode == 1 and f"mystery-table: port {port}: " in second.stderr
        finally:
            server.terminate()
        assert server.wait(20) == 0

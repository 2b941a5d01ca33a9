"""The CPU time and the memory that the pages cost, from a real `mystery-table web` on loopback.

Linux only, because it reads /proc.
"""

import os
import re
import subprocess
import sys
from contextlib import closing
from http.cookiejar import CookieJar
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from mystery_table.cafe import access
from mystery_table.games.dooing.game import DOOING
from mystery_table.store.games import Line, Origin
from mystery_table.store.store import Store
from mystery_table.virtual.bot_games import play_out, seat_bots

PROGRAM = "import sys, mystery_table.cli as cli; sys.exit(cli.main())"


def prepare(data):
    """Leaves a timed game of six on the table, one move from its end. Gives the password."""
    setup = seat_bots(DOOING, 6, Random(1), {"ending": "timed"})
    lines = [Line(str(move), False, 0) for move, _ in play_out(setup, "1")][:-1]
    with closing(Store(data)) as store:
        store.games.append(store.games.begin(setup, Origin.TABLE).id, 0, lines, None, None)
        print(f"A game of {len(lines)} moves is on the table.")
        return access.new_password(store.preferences)


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_mb(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def measure(site, pid, password):
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def fetch(path, form=None, headers=None):
        try:
            with browser.open(Request(site + path, form, headers or {})) as answer:
                return answer.read(), answer.headers
        except HTTPError as error:
            if error.code != 304:
                raise

    def timed(name, times, *request):
        before = cpu_seconds(pid)
        for _ in range(times):
            fetch(*request)
        each = 1000 * (cpu_seconds(pid) - before) / times
        print(f"{name:<24}{each:8.1f} ms of CPU, peak {peak_mb(pid):4.0f} MB")

    timed("live page, unchanged", 500, "", None, {"If-None-Match": fetch("")[1]["ETag"]})
    timed("live page, whole", 200, "")
    token = re.search(rb'name="csrf_token" value="([^"]+)"', fetch("staff")[0])[1]
    timed(
        "login", 1, "staff/login", urlencode({"csrf_token": token, "password": password}).encode()
    )
    assert b"Log out" in fetch("staff")[0]
    timed("floor page", 200, "staff")
    timed("PDF of the cards", 1, "staff/print/dooing.pdf")


def main():
    with TemporaryDirectory() as data:
        password = prepare(Path(data))
        command = [sys.executable, "-c", PROGRAM, "web", "--port", "0", "--data", data]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                measure(re.search(r"http://\S+", server.stderr.readline())[0], server.pid, password)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()

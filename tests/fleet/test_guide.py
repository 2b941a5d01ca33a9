"""The manual's broker and messages work as they are written."""

import re
import subprocess
from pathlib import Path

from mystery_table.fleet import messages
from tools.broker import until

DOCS = Path(__file__).parents[2] / "docs"
BROKER = (DOCS / "makers/broker.md").read_text(encoding="utf-8")
TOPICS = (DOCS / "developers/network.md").read_text(encoding="utf-8")


def test_its_broker_lets_in_only_those_with_the_password(start_broker, table, tmp_path):
    # All but the listener, which a test keeps on loopback.
    lines = re.search(r"(?s)listener 8883\n(.*?)END", BROKER)[1]
    certify = re.search(r"(?s)openssl req.*?cert.pem", BROKER)[0]
    commands = certify.replace("DNS:bar.local", "IP:127.0.0.1")
    commands += " && mosquitto_passwd -c -b passwords table snack"
    subprocess.run(commands, shell=True, cwd=tmp_path, check=True, capture_output=True)
    broker = start_broker(lines.replace("/etc/mosquitto", str(tmp_path)))
    trust = {"tls": True, "certificate": (tmp_path / "cert.pem").read_text()}
    bar = table("Bar", broker, user="table", password="snack", **trust).switch_on()
    stranger = table("Stranger", broker, **trust).switch_on()
    until(lambda: bar.link.connected and "refused" in str(stranger.link.problem))


def test_its_messages_can_be_read():
    state, result, box = (one.encode() for one in re.findall(r"(?s)```json\n(.*?)```", TOPICS))
    assert messages.read_report("tables/3f0a9c41d7be", state).game == "dominoes"
    topic = messages.results_topic("7c9e6679-7425-40de-944b-e07fc1f90ae7")
    assert [fact.version for fact in messages.read_facts(topic, result)] == [41]
    assert [fact.version for fact in messages.read_facts(messages.box_topic("Red"), box)] == [1, 2]

"""A real Mosquitto on loopback, for tests and benchmarks."""

import getpass
import os
import shutil
import socket
import subprocess
import time

from paho.mqtt import publish

from mystery_table.fleet.messages import ROOT

# Debian puts it where only root's PATH looks.
MOSQUITTO = shutil.which("mosquitto", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
HOW_TO_GET = "needs Mosquitto: apt install mosquitto"


def until(is_true, seconds=30):
    deadline = time.monotonic() + seconds
    while not is_true():
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.02)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Broker:
    """It keeps nothing on disk, so it always starts empty."""

    def __init__(self, folder, lines="allow_anonymous true"):
        self.port = free_port()
        self.address = f"127.0.0.1:{self.port}"
        self.config = folder / "mosquitto.conf"
        self.config.write_text(
            f"user {getpass.getuser()}\nset_tcp_nodelay true\n"
            f"listener {self.port} 127.0.0.1\n{lines}\n"
        )
        self.start()

    def start(self):
        self.process = subprocess.Popen([MOSQUITTO, "-c", self.config], stderr=subprocess.DEVNULL)
        try:
            until(lambda: is_listening(self.port))
        except BaseException:
            self.stop()
            raise

    def stop(self):
        self.process.kill()
        self.process.wait()

    def send(self, *messages):
        retained = [(ROOT + topic, payload, 1, True) for topic, payload in messages]
        publish.multiple(retained, "127.0.0.1", self.port)

"""An emulated computer with one processor and 512 MB, which has no way to any network."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Self

from image.gpio_chip import GpioChip
from image.host import System

MEMORY, SCREEN = 512, (800, 480)
# Seconds. Emulation on a busy computer is slow, but nothing may run for ever.
LONGEST_RUN, LONGEST_COMMAND = 3 * 3600, 1800
# While the machine works, its clock counts 2 ns for each instruction. So it is equally fast on any
# host, however busy, and its own time limits mean the same.
CLOCK = "-icount shift=1 -rtc clock=vm"
BOARDS = {
    "arm64": ("-machine virt -cpu cortex-a53", "ttyAMA0"),
    "amd64": ("-machine pc -cpu Nehalem -vga none", "ttyS0"),
}
# These guard against attacks on a real processor, and make an emulated one much slower.
UNGUARDED = "mitigations=off nokaslr norandmaps init_on_alloc=0 cryptomgr.notests"
# The agent is started from the kernel's command line, so the card needs no way in of its own.
BOOT = (
    "console=tty1 root=LABEL=mystery-root rw fsck.repair=yes rootwait quiet cgroup_enable=memory"
    " systemd.default_timeout_start_sec=600"
    # A Pi has no clock chip, and no power key on its GPIO chip.
    " initcall_blacklist=pl031_driver_init,cmos_init modprobe.blacklist=gpio_keys"
    " systemd.unit=multi-user.target systemd.wants=kernel-command-line.service"
    " systemd.run_success_action=none systemd.run_failure_action=none"
    ' systemd.run="/bin/mount -t 9p -o ro,msize=262144,cache=loose share /mnt"'
    ' systemd.run="/bin/systemd-run --unit=agent -p CPUWeight=1000 -p StartupCPUWeight=50'
    ' /bin/python3 -B /mnt/guest/agent.py"'
)


class GuestError(Exception):
    pass


class Link:
    """Lines of JSON over a socket, which is how both QEMU and the agent talk."""

    def __init__(self, address: Path, process: subprocess.Popen[bytes]) -> None:
        self._socket = socket.socket(socket.AF_UNIX)
        while self._socket.connect_ex(str(address)):
            if process.poll() is not None:
                raise GuestError("QEMU did not start.")
            time.sleep(0.05)
        self._socket.settimeout(LONGEST_COMMAND)
        self._lines = self._socket.makefile("rb")

    def ask(self, request: dict[str, Any]) -> Any:
        self._socket.sendall(json.dumps(request).encode() + b"\n")
        for line in self._lines:
            if "error" in (answer := json.loads(line)):
                raise GuestError(answer["error"])
            if "return" in answer:
                return answer["return"]
        raise GuestError("The machine has stopped.")

    def wait_for_greeting(self) -> None:
        if not self._lines.readline():
            raise GuestError("The machine stopped before it had booted.")

    def close(self) -> None:
        self._lines.close()
        self._socket.close()


class VirtualMachine:
    """`boot` holds the kernel and its initramfs. The machine sees `share` as /mnt."""

    def __init__(self, system: System, disk: Path, boot: Path, share: Path) -> None:
        self._system, self._disk, self._boot, self._share = system, disk, boot, share
        self._process: subprocess.Popen[bytes] | None = None
        self._links: list[Link] = []
        self._gpio: GpioChip | None = None

    def __enter__(self) -> Self:
        self._sockets = Path(tempfile.mkdtemp())
        return self

    def __exit__(self, *_: object) -> None:
        self.cut_power()
        shutil.rmtree(self._sockets)

    def start(self) -> None:
        """Returns when the agent answers."""
        guest = Path(__file__).with_name("guest")
        shutil.copytree(guest, self._share / guest.name, dirs_exist_ok=True)
        self._process = subprocess.Popen(self._command(), stdin=subprocess.DEVNULL)
        for name in "qemu", "agent":
            self._links.append(Link(self._sockets / name, self._process))
            self._links[-1].wait_for_greeting()
        self.qemu("qmp_capabilities")
        self._gpio = None

    @property
    def gpio(self) -> GpioChip:
        """Only the arm64 board has one."""
        if not self._gpio:
            devices = self.qemu("qom-list", path="/machine/unattached")
            [name] = (each["name"] for each in devices if each["type"] == "child<pl061>")
            link = socket.socket(socket.AF_UNIX)
            link.connect(str(self._sockets / "wires"))
            self._gpio = GpioChip(link, f"/machine/unattached/{name}")
        return self._gpio

    def qemu(self, command: str, **arguments: Any) -> Any:
        return self._links[0].ask({"execute": command, "arguments": arguments})

    def agent(self, action: str, *arguments: Any) -> Any:
        return self._links[1].ask({"action": action, "arguments": arguments})

    def attempt(self, script: str) -> tuple[int, str]:
        """Runs it as root, and gives its exit status and all that it printed."""
        status, said = self.agent("run", script)
        return status, said.strip()

    def run(self, script: str) -> str:
        status, said = self.attempt(script)
        if status:
            raise GuestError(f"`{script}` exited with {status}:\n{said[-3000:]}")
        return said

    def photograph(self, picture: Path) -> Path:
        """The screen, as the emulated graphics card sends it out."""
        self.qemu("screendump", filename=str(picture), format="png")
        return picture

    def click(self, across: float, down: float) -> None:
        """With the USB pointer, at those shares of the screen."""
        for axis, share in ("x", across), ("y", down):
            move = {"type": "abs", "data": {"axis": axis, "value": int(share * 0x7FFF)}}
            self.qemu("input-send-event", events=[move])
        for is_down in True, False:
            time.sleep(0.2)
            button = {"type": "btn", "data": {"button": "left", "down": is_down}}
            self.qemu("input-send-event", events=[button])

    def plug_in_stick(self, stick: Path) -> None:
        """`unplug` knows it by the file's stem. It may be plugged in again afterwards."""
        if stick.stem not in (node["node-name"] for node in self.qemu("query-named-block-nodes")):
            file = {"driver": "file", "filename": str(stick)}
            self.qemu("blockdev-add", **{"driver": "raw", "node-name": stick.stem, "file": file})
        self.qemu("device_add", driver="usb-storage", id=stick.stem, drive=stick.stem)

    def plug_in_speaker(self) -> Path:
        """Gives the WAV file that records it."""
        self.qemu("device_add", driver="usb-audio", id="speaker", audiodev="room", buffer=65536)
        return self._disk.with_suffix(".wav")

    def unplug(self, name: str) -> None:
        self.qemu("device_del", id=name)

    def cpu_seconds(self) -> float:
        """What emulation has cost since the power came on. Other work does not lengthen it."""
        assert self._process
        [qemu] = (
            Path(f"/proc/{self._process.pid}/task/{self._process.pid}/children").read_text().split()
        )
        user, system = Path(f"/proc/{qemu}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def shut_down(self) -> None:
        self.run("systemd-run --on-active=1 systemctl poweroff")
        self.wait_until_off()

    def wait_until_off(self) -> None:
        assert self._process
        if status := self._process.wait(600):
            raise GuestError(f"QEMU exited with {status}.")
        self.cut_power()

    def cut_power(self) -> None:
        """The machine gets no warning, and whatever it has not sent to its disk is lost."""
        if self._process:
            self._process.terminate()
            self._process.wait()
        for link in self._links:
            link.close()
        for address in self._sockets.iterdir():
            address.unlink()
        self._process, self._links = None, []

    def _command(self) -> list[str]:
        board, serial = BOARDS[self._system.architecture]
        kind = "qcow2" if self._disk.suffix == ".qcow2" else "raw"
        width, height = SCREEN
        return [
            *("timeout", "--foreground", "--kill-after=10", str(LONGEST_RUN), "nice"),
            f"qemu-system-{self._system.processor}",
            *f"{board} -accel tcg {CLOCK} -smp 1 -m {MEMORY} -nodefaults -display none".split(),
            *("-kernel", str(max(self._boot.glob("vmlinuz-*")))),
            *("-initrd", str(max(self._boot.glob("initrd.img-*")))),
            *("-append", f"console={serial} {UNGUARDED} {BOOT}"),
            *("-serial", f"file:{self._disk.with_suffix('.log')}"),
            *("-drive", f"file={self._disk},format={kind},if=virtio,discard=unmap"),
            *(
                "-virtfs",
                f"local,path={self._share},mount_tag=share,security_model=none,readonly=on",
            ),
            *("-device", f"virtio-gpu-pci,xres={width},yres={height}"),
            *(
                "-netdev",
                "user,id=net,restrict=on",
                "-device",
                "virtio-net-pci,netdev=net,romfile=",
            ),
            *("-device", "virtio-rng-pci", "-device", "qemu-xhci", "-device", "virtio-serial-pci"),
            *("-chardev", f"socket,id=agent,path={self._sockets}/agent,server=on,wait=off"),
            *("-device", "virtserialport,chardev=agent,name=agent"),
            *("-device", "usb-tablet"),
            *("-audiodev", f"wav,id=room,path={self._disk.with_suffix('.wav')}"),
            *("-qtest", f"unix:{self._sockets}/wires,server=on,wait=off", "-qtest-log", "none"),
            *("-qmp", f"unix:{self._sockets}/qemu,server=on,wait=off"),
        ]

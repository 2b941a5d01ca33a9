"""The wires on the emulated arm64 computer's GPIO chip, worked from outside through qtest."""

import queue
import socket
import threading
from collections import Counter


class GpioChip:
    def __init__(self, link: socket.socket, device: str) -> None:
        self._link, self._device = link, device
        self._answers = queue.SimpleQueue[str]()
        # These follow the lines that the machine drives.
        self.high: dict[int, bool] = {}
        self.rises = Counter[int]()
        # QEMU would stall if nobody read what it reports.
        threading.Thread(target=self._listen, daemon=True).start()
        self._ask(f"irq_intercept_out {device}")

    def drive(self, line: int, high: bool) -> None:
        self._ask(f"set_irq_in {self._device} unnamed-gpio-in {line} {high:d}")

    def _ask(self, command: str) -> None:
        self._link.sendall(f"{command}\n".encode())
        if (answer := self._answers.get(timeout=60)) != "OK":
            raise OSError(f"QEMU answered `{command}` with {answer}")

    def _listen(self) -> None:
        with self._link, self._link.makefile() as heard:
            for text in heard:
                match text.split():
                    case ["IRQ", change, line]:
                        self.high[int(line)] = change == "raise"
                        self.rises[int(line)] += change == "raise"
                    case _:
                        self._answers.put(text.strip())

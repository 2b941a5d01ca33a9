"""A table with a reader on SPI, four buttons, a stand and a piezo, all on their default pins."""

import json

from image.boot_test.table import HOME, Table, until
from mystery_hardware.wiring import Wiring

PINS = Wiring()
BUTTONS = {button.name.lower(): pin for button, pin in PINS.buttons.items()}
OTHERS = (PINS.stand_switch, PINS.stand_light, PINS.buzzer, PINS.reader_reset)
# This gives the line of QEMU's chip that stands for each pin of the header.
LINES = {pin: line for line, pin in enumerate((*BUTTONS.values(), *OTHERS))}
DROP_IN = "/run/systemd/system/mystery-table.service.d"
PRESS, LONG_PRESS, TAP = 0.1, 1.0, 0.4


class WiredTable(Table):
    """Every press and tap goes over a wire. The table's unit and its sandbox are unchanged."""

    def wire_up(self) -> None:
        """The table must be stopped."""
        for pin in *BUTTONS.values(), PINS.stand_switch:
            self._connect(pin, closed=False)
        environment = "PYTHONPATH=/run/header HEADER_LINES=/run/header/lines.json"
        self.run(
            f"mkdir -p {DROP_IN} && cp -r /mnt/guest/header /run"
            f" && echo '{json.dumps(LINES)}' > /run/header/lines.json"
            f" && printf '[Service]\\nEnvironment={environment}\\n' > {DROP_IN}/header.conf"
            " && systemctl daemon-reload && modprobe cuse"
        )

    def unwire(self) -> None:
        self.run(f"systemctl stop spi-reader && rm -r {DROP_IN} && systemctl daemon-reload")

    def fit_reader(self, kind: str) -> None:
        self.machine.attempt("systemctl stop spi-reader")
        program = f"{HOME}/current/bin/python -B /mnt/guest/spi_reader.py {kind}"
        self.run(f"systemd-run --collect --unit=spi-reader -p CPUWeight=1000 {program}")
        group = "stat --format=%G /dev/spidev0.0"
        until("the SPI device", lambda: self.machine.attempt(group)[1] == "spi", 60)

    def press(self, *keys: str) -> None:
        for key in keys:
            pin = BUTTONS["undo" if key == "menu" else key]
            self._connect(pin, closed=True)
            self.machine.agent("wait", LONG_PRESS if key == "menu" else PRESS)
            self._connect(pin, closed=False)
            self.settle()

    def tap(self, uid: str) -> None:
        self.run(f"echo {uid} > /run/spi-reader && sleep {TAP} && echo > /run/spi-reader")
        self.settle()

    def put_figure(self, on_the_stand: bool) -> None:
        self._connect(PINS.stand_switch, closed=on_the_stand)
        self.settle()

    @property
    def is_lit(self) -> bool:
        return self.machine.gpio.high.get(LINES[PINS.stand_light], False)

    @property
    def piezo_swings(self) -> int:
        return self.machine.gpio.rises[LINES[PINS.buzzer]]

    def _connect(self, pin: int, closed: bool) -> None:
        """QEMU's chip has no pull-up resistors, so an open contact is driven high."""
        self.machine.gpio.drive(LINES[pin], high=not closed)

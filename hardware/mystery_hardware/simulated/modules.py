"""Stand-ins for `spidev` and `RPi.GPIO`, so that code which imports them runs off a Pi."""

from types import SimpleNamespace

from mystery_hardware.clock import Clock
from mystery_hardware.simulated.chip import SimulatedChip

# A transfer costs this much besides its bits, for the system call and the driver's set-up.
CALL_TAKES = 20e-6


class SimulatedPi:
    """Given a clock, every transfer takes its modelled time on it."""

    def __init__(self, chip: SimulatedChip, clock: Clock | None = None) -> None:
        self.chip, self.clock = chip, clock
        # Set this, and the SPI node fails with it.
        self.error: OSError | None = None
        self.open_now = self.transfers = 0
        self.busy = 0.0
        self.numbering: int | None = None
        self.outputs: dict[int, int] = {}

    def modules(self) -> dict[str, object]:
        """Returns entries for `sys.modules`."""
        gpio = SimpleNamespace(
            BOARD=10,
            BCM=11,
            OUT=0,
            getmode=lambda: self.numbering,
            setmode=lambda mode: setattr(self, "numbering", mode),
            setup=lambda pin, direction: self.outputs.setdefault(pin, 0),
            output=self.outputs.__setitem__,
            cleanup=self.outputs.clear,
        )
        spidev = SimpleNamespace(SpiDev=lambda: SpiDev(self))
        return {"spidev": spidev, "RPi": SimpleNamespace(GPIO=gpio), "RPi.GPIO": gpio}


class SpiDev:
    def __init__(self, pi: SimulatedPi) -> None:
        self._pi = pi
        self.max_speed_hz, self.mode = 1_000_000, 0

    def open(self, bus: int, device: int) -> None:
        if self._pi.error:
            raise self._pi.error
        self._pi.open_now += 1

    def xfer2(self, data: list[int]) -> list[int]:
        pi, takes = self._pi, CALL_TAKES + len(data) * 8 / self.max_speed_hz
        if pi.error:
            raise pi.error
        pi.transfers += 1
        pi.busy += takes
        if pi.clock:
            pi.clock.sleep(takes)
        return pi.chip.xfer2(data)

    def close(self) -> None:
        self._pi.open_now -= 1

"""`mystery-table` on a simulated chip. It is timed from outside, so it imports nothing else."""

import sys

if __name__ == "__main__":
    import pygame

    from mystery_hardware.clock import RealClock
    from mystery_hardware.readers import bus
    from mystery_hardware.simulated.chip import SimulatedChip
    from mystery_table.cli import main

    bus.open_spidev = lambda *_: SimulatedChip(RealClock())
    pygame.display.get_driver = lambda: "KMSDRM"
    sys.exit(main())

"""The Raspberry Pi's 40-pin header."""

# This lists each physical pin from pin 1 on, as a GPIO's BCM number or a name.
HEADER: tuple[int | str, ...] = (
    *("3V3", "5V", 2, "5V", 3, "GND", 4, 14, "GND", 15),
    *(17, 18, 27, "GND", 22, 23, "3V3", 24, 10, "GND"),
    *(9, 25, 11, 8, "GND", 7, "ID_SD", "ID_SC", 5, "GND"),
    *(6, 12, 13, "GND", 19, 16, 26, 20, "GND", 21),
)
GPIOS = range(2, 28)
# These are keyed by SPI bus.
SPI_LINES = {0: {"SCK": 11, "MOSI": 10, "MISO": 9}, 1: {"SCK": 21, "MOSI": 20, "MISO": 19}}
SPI_SELECTS = {0: (8, 7), 1: (18, 17, 16)}


def physical(gpio: int) -> int:
    return HEADER.index(gpio) + 1


def name_pin(gpio: int) -> str:
    return f"pin {physical(gpio)} (GPIO {gpio})"

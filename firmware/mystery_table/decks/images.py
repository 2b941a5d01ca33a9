"""The owner's own pictures, which lie beside the spreadsheet that names them."""

import io
import unicodedata
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from mystery_engine.game import Malformed
from mystery_table.files import read_bytes

if TYPE_CHECKING:
    from PIL import Image

MAX_BYTES = 25 * 1024 * 1024
# This counts decoded pixels. A plain JPEG is decoded smaller, so any phone's photo fits.
MAX_PIXELS = 16_000_000
# The WebP decoder makes four whole copies.
MAX_WEBP_PIXELS = MAX_PIXELS // 4
# This gives over 300 dots an inch across a whole card.
KEPT_SIZE = (1000, 1000)
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")


def find_image(folder: Path, cell: str) -> Path:
    """Finds an image, forgiving letter case and backslashes as Windows does."""
    path = folder
    try:
        for part in cell.replace("\\", "/").split("/"):
            alike = (one for one in path.iterdir() if spelling(one.name) == spelling(part))
            path = path / part if (path / part).exists() else next(alike)
        inside = path.resolve().is_relative_to(folder.resolve()) and path.is_file()
    except (StopIteration, OSError, ValueError):
        inside = False
    if not inside:
        raise Malformed(f"there is no picture '{cell}' in the spreadsheet's folder")
    return path


def spelling(name: str) -> str:
    """Ignores case and how accents are encoded, as a Mac or Windows does in file names."""
    return unicodedata.normalize("NFC", name).casefold()


def as_png(path: Path) -> bytes:
    """Converts an image to PNG, and drops metadata such as where a photo was taken."""
    png = io.BytesIO()
    upright(path).save(png, "PNG", compress_level=3, icc_profile=None)
    return png.getvalue()


def upright(path: Path) -> "Image.Image":
    """Loads an image the right way up, and small enough for the screen to load at once."""
    from PIL import Image, ImageOps

    most = MAX_PIXELS
    try:
        source = io.BytesIO(read_bytes(path, MAX_BYTES))
        with warnings.catch_warnings(action="ignore"), Image.open(source, formats=_FORMATS) as one:
            most = MAX_WEBP_PIXELS if one.format == "WEBP" else MAX_PIXELS
            whole = one.width * one.height
            one.draft("RGB", KEPT_SIZE)
            # A progressive JPEG is held at its full size, however small the draft.
            if (whole if one.info.get("progressive") else one.width * one.height) > most:
                raise Image.DecompressionBombError
            image = _shrunk(one)
            image.thumbnail(KEPT_SIZE)
            return ImageOps.exif_transpose(image)
    except Malformed as error:
        raise Malformed(f"the picture '{path.name}' {error.cause}") from None
    except Image.DecompressionBombError:
        cause = f"has more than {most // 10**6} million pixels; make it smaller"
        raise Malformed(f"the picture '{path.name}' {cause}") from None
    except (OSError, ValueError, SyntaxError):
        cause = f"is damaged, or is not one of {', '.join(_FORMATS)}"
        raise Malformed(f"the picture '{path.name}' {cause}") from None


def _shrunk(one: "Image.Image") -> "Image.Image":
    """Shrinks a strip at a time, because converting and scaling each copy their input."""
    from PIL import Image

    mode = "RGBA" if one.has_transparency_data else "RGB"
    by = max(1, max(one.size) // KEPT_SIZE[0])
    small = Image.new(mode, (-(-one.width // by), -(-one.height // by)))
    for top in range(0, one.height, 64 * by):
        strip = one.crop((0, top, one.width, min(top + 64 * by, one.height)))
        small.paste(_in_eight_bits(strip).convert(mode).reduce(by), (0, top // by))
    # Its EXIF says which way is up.
    small.info = {key: value for key, value in one.info.items() if key != "transparency"}
    return small


def _in_eight_bits(strip: "Image.Image") -> "Image.Image":
    """Pillow clips 16-bit greys instead of scaling them, which leaves all but black white."""
    if not strip.mode.startswith("I"):
        return strip
    wide, levels = strip.convert("I"), range(2**16)
    clear = wide.info.pop("transparency", None)
    grey = wide.point([level >> 8 for level in levels], "L")
    if clear is not None:
        grey.putalpha(wide.point([255 * (level != clear) for level in levels], "L"))
    return grey

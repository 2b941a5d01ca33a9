"""A webcam as a reader. Each frame is looked at and dropped: none is stored or sent."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import pygame
import pygame.camera
from PIL import Image, ImageOps

from mystery_hardware.clock import Clock
from mystery_hardware.events import DeviceError, Listener
from mystery_hardware.readers.camera_showings import Glimpse, Showings
from mystery_hardware.readers.faults import Fault, Health, ReaderError

SIZE = (1280, 720)
FRAMES_A_SECOND = 15
# A camera that gives no frame for this many seconds has been unplugged or taken.
SILENT_FOR = 5.0
# Listing and opening cameras is slow, and flashes their lights.
OPEN_EVERY = 2.0
PICTURES = (".png", ".jpg", ".jpeg", ".bmp", ".webp", ".pgm", ".ppm", ".tif", ".tiff")
_ASK_EVERY = 0.01
_PREVIEW_WIDTH = 320
# pygame reports a camera's faults with all of these. OpenCV, which it uses on a Mac, adds its own.
_FAULTS = Exception
_PRIVACY = {
    "win32": " Allow desktop apps to use it, under Settings, Privacy, Camera.",
    "darwin": " Allow your terminal to use it, under System Settings, Privacy, Camera.",
}


class CameraReader:
    """`device` is a camera's name, or empty for the first that works."""

    def __init__(
        self, device: str, clock: Clock, listener: Listener, *, report_resting: bool = False
    ) -> None:
        self._device, self._clock, self._listener = device, clock, listener
        self._report_resting, self.health = report_resting, Health(listener)
        self._camera: pygame.camera.Camera | None = None
        self._showings = Showings(listener)
        self._frame_at = self._due = 0.0
        # While this is set, `preview` is a small mirror image of the last frame.
        self.wants_preview = False
        self.preview: pygame.Surface | None = None

    @property
    def glimpse(self) -> Glimpse:
        return self._showings.glimpse

    def poll(self) -> float:
        try:
            picture = self._next_picture(self._camera or self._open())
        except ReaderError as error:
            self.close()
            self.health.failed(error)
            return OPEN_EVERY
        now = self._clock.now()
        # Every frame is taken, so that none waits in the driver, but a fast camera's are thinned.
        if picture is None or now < self._due:
            return _ASK_EVERY
        self._due = max(self._due, now - 0.5 / FRAMES_A_SECOND) + 1 / FRAMES_A_SECOND
        self.health.works()
        self._showings.watch(_grey(picture), now)
        self.preview = _mirrored(picture) if self.wants_preview else None
        return _ASK_EVERY

    def close(self) -> None:
        camera, self._camera, self.preview = self._camera, None, None
        self._showings.glimpse = Glimpse()
        if camera:
            with suppress(_FAULTS):
                camera.stop()

    def _open(self) -> "pygame.camera.Camera":
        names = cameras()
        cause = "No camera is plugged in." if not names else ""
        if names and self._device and self._device not in names:
            cause = f"There is no camera called {self._device}. There is: {', '.join(names)}."
        if cause:
            raise ReaderError(Fault.NO_CAMERA, cause + _PRIVACY.get(sys.platform, ""))
        # Linux lists a Pi's video decoders among its cameras, and they refuse to start.
        for name in [self._device] if self._device else names:
            try:
                camera = pygame.camera.Camera(name, SIZE)
                camera.start()
            except _FAULTS as error:
                cause = cause or f"The camera {name} does not start ({error})."
                continue
            self._camera, self._frame_at = camera, self._clock.now()
            self._showings = Showings(self._listener, report_resting=self._report_resting)
            self.health.found = f"Camera {name}"
            return camera
        remedy = f"{cause} Close any other program that uses it.{_PRIVACY.get(sys.platform, '')}"
        raise ReaderError(Fault.CAMERA_BUSY, remedy)

    def _next_picture(self, camera: "pygame.camera.Camera") -> pygame.Surface | None:
        try:
            picture = camera.get_image() if camera.query_image() else None
        except _FAULTS as error:
            raise ReaderError(Fault.NO_CAMERA, f"The camera has stopped ({error}).") from error
        if picture is not None:
            self._frame_at = self._clock.now()
        elif self._clock.now() - self._frame_at > SILENT_FOR:
            raise ReaderError(Fault.CAMERA_BUSY, "The camera gives no picture. Is it in use?")
        return picture


def cameras() -> list[str]:
    """Lists the cameras by name, and switches none on."""
    try:
        pygame.camera.init()
        return [str(name) for name in pygame.camera.list_cameras()]
    except _FAULTS as error:
        raise ReaderError(Fault.NO_PACKAGE, f"No camera can be used here ({error}).") from error


def watch_folder(folder: Path, listener: Listener) -> None:
    """Takes a folder's pictures, in order of name, as a camera's frames."""
    showings = Showings(listener, report_resting=True)
    for number, frame in enumerate(_frames_in(folder)):
        showings.watch(frame, number / FRAMES_A_SECOND)


def _frames_in(folder: Path) -> Iterator[Image.Image]:
    pictures = (path for path in folder.iterdir() if path.suffix.lower() in PICTURES)
    # A Mac leaves a hidden companion beside each file on a USB stick.
    if not (paths := sorted(path for path in pictures if not path.name.startswith("."))):
        raise DeviceError(f"{folder} has no pictures, such as PNG or JPEG files")
    for path in paths:
        try:
            with Image.open(path) as picture:
                frame = ImageOps.exif_transpose(picture).convert("L")
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
            raise DeviceError(f"{path} cannot be read as a picture ({error})") from error
        yield _usual_size(frame)


def _grey(picture: pygame.Surface) -> Image.Image:
    """Takes the green of each pixel, which is the sharpest, without copying the other colours."""
    if picture.get_bytesize() < 3:
        picture = picture.convert(24)
    layout, size = "RGB" if picture.get_bytesize() == 3 else "RGBX", picture.get_size()
    colours = Image.frombuffer(
        "RGB", size, picture.get_buffer().raw, "raw", layout, picture.get_pitch(), 1
    )
    return _usual_size(colours.getchannel("G"))


def _usual_size(frame: Image.Image) -> Image.Image:
    if frame.width <= SIZE[0]:
        return frame
    size = SIZE[0], max(1, frame.height * SIZE[0] // frame.width)
    return frame.resize(size, Image.Resampling.BOX)


def _mirrored(picture: pygame.Surface) -> pygame.Surface:
    small = pygame.transform.scale_by(picture, _PREVIEW_WIDTH / picture.get_width())
    return pygame.transform.flip(small, True, False)

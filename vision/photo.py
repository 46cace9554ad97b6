"""The one door for pictures: whatever a phone or a chat app saved becomes upright RGB pixels."""

import io
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageFile, JpegImagePlugin

from scorer import HupaiError

MAX_BYTES = 300_000_000
MAX_PIXELS = 260_000_000
"""Above a 200 MP phone camera, which Pillow's own guard would refuse."""

PHOTO_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".webp", ".heic", ".heif", ".hif"}
    | {".avif", ".bmp", ".gif", ".tif", ".tiff"}
)

_WORKING_SIDE = 2600
_SHARP_SIDE = 4100
_HEAD_BYTES = 32
_KINDS = "JPEG, PNG, HEIC, WebP, AVIF, TIFF, BMP or GIF"
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

PhotoSource = str | os.PathLike[str] | bytes | IO[bytes]


class PhotoError(HupaiError):
    """A file that cannot be used as a photo."""


@dataclass(frozen=True, eq=False)
class Photo:
    """An upright picture. `width` and `height` are its full size; `pixels` may be smaller."""

    name: str
    width: int
    height: int
    pixels: NDArray[np.uint8] = field(repr=False)
    data: bytes | None = field(default=None, repr=False)
    """The file as it was given, where there was one."""

    @classmethod
    def from_array(cls, rgb: NDArray[np.uint8], name: str = "photo") -> "Photo":
        """Wrap upright pixels of shape (height, width, 3)."""
        if rgb.ndim != 3 or rgb.shape[2] != 3 or rgb.dtype != np.uint8 or not rgb.size:
            raise PhotoError(f"{name} is not an array of 8-bit RGB pixels.")
        return cls(name, rgb.shape[1], rgb.shape[0], rgb)

    @property
    def scale(self) -> float:
        """Multiply a length in the full-size photo by this to get one in `pixels`."""
        return self.pixels.shape[1] / self.width

    def sharper(self) -> "Photo":
        """The same photo decoded with more pixels, for small tiles; itself if it has no more."""
        full_side = max(self.width, self.height)
        sharp_side = -(-full_side // _reduction(full_side, _SHARP_SIDE))
        if self.data is None or max(self.pixels.shape[:2]) >= sharp_side:
            return self
        return _decode(self.data, self.name, _SHARP_SIDE)


def open_photo(source: PhotoSource, name: str | None = None) -> Photo:
    """Decode a path, a file's bytes or an open file. Its content tells its format, not its name."""
    name = name or photo_name(source)
    return _decode(read_photo_bytes(source, name), name, _WORKING_SIDE)


def photo_name(source: PhotoSource) -> str:
    """What to call a photo in results and messages."""
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    return str(getattr(source, "name", "photo"))


def read_photo_bytes(source: PhotoSource, name: str) -> bytes:
    """A picture file's content. One that is too big or no picture is refused before it is read."""
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                return _read(file, name)
        return _read(io.BytesIO(source) if isinstance(source, bytes) else source, name)
    except FileNotFoundError:
        raise PhotoError(f"{name} does not exist.") from None
    except IsADirectoryError:
        raise PhotoError(f"{name} is a folder, not a photo; `hupai batch` takes folders.") from None
    except OSError as error:
        raise PhotoError(f"{name} cannot be read: {error.strerror or error}.") from None


def looks_like_photo(path: Path) -> bool:
    """Whether a file is named like a picture or starts like one."""
    if path.suffix.lower() in PHOTO_SUFFIXES:
        return True
    try:
        with path.open("rb") as file:
            # The marks of BMP and TIFF are too weak alone: text and camera raw files have them.
            return _format(file.read(_HEAD_BYTES)) not in (None, "BMP", "TIFF")
    except OSError:
        return False


def _read(file: IO[bytes], name: str) -> bytes:
    if not file.seekable():
        file = io.BytesIO(file.read(MAX_BYTES + 1))
    size = file.seek(0, os.SEEK_END)
    if size == 0:
        raise PhotoError(f"{name} is empty (0 bytes).")
    if size > MAX_BYTES:
        raise PhotoError(f"{name} is too big: the limit is {MAX_BYTES // 10**6} MB.")
    file.seek(0)
    if _format(file.read(_HEAD_BYTES)) is None:
        raise PhotoError(f"{name} is not an image that hupai reads ({_KINDS}).")
    file.seek(0)
    return file.read()


def _format(head: bytes) -> str | None:
    if head.startswith(b"\xff\xd8\xff"):
        return "JPEG"  # also MPO, whose first picture is a plain JPEG
    return next((kind for kind, accept in _other_formats().items() if accept(head) is True), None)


@cache
def _other_formats() -> dict[str, Callable[[bytes], bool | str]]:
    """Each format's test of a file's first bytes. Loaded late, as most photos are JPEGs."""
    import pillow_heif

    Image.init()
    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    kinds = ("PNG", "WEBP", "HEIF", "AVIF", "TIFF", "BMP", "GIF")
    return {kind: accept for kind in kinds if (accept := Image.OPEN[kind][1])}


def _open(data: bytes) -> ImageFile.ImageFile:
    """Parse the header. `Image.open` is avoided: its pixel limit is global and below 200 MP."""
    kind = _format(data[:_HEAD_BYTES])
    if kind == "JPEG" or kind is None:
        return JpegImagePlugin.JpegImageFile(io.BytesIO(data))
    if kind == "HEIF" and b"avif" in data[8:_HEAD_BYTES]:
        kind = "AVIF"  # the two share a container and its generic brands
    return Image.OPEN[kind][0](io.BytesIO(data), "")


def _decode(data: bytes, name: str, longest: int) -> Photo:
    try:
        image = _open(data)
        width, height = image.size
        if width * height > MAX_PIXELS:
            raise PhotoError(
                f"{name} has too many pixels ({width} × {height}): "
                f"the limit is {MAX_PIXELS // 10**6} megapixels."
            )
        if image.format == "PNG":
            _open(data).verify()  # finds a cut-off file without decoding it
        step = _reduction(max(width, height), longest)
        if image.format == "JPEG":
            image.draft(None, (max(width // step, 1), max(height // step, 1)))
        image.load()
        turn = _turn(image)
        rgb = _to_rgb(image)
    except PhotoError:
        raise
    except (MemoryError, Image.DecompressionBombError):
        raise PhotoError(f"{name} is too big to decode. Save it as a JPEG.") from None
    except Exception as error:  # decoders fail with many types: OSError, SyntaxError, ValueError...
        cause = " ".join(str(error).split()).rstrip(".")
        raise PhotoError(f"{name} is cut off or damaged ({cause}). Copy it again.") from None
    if (step := _reduction(max(rgb.size), longest)) > 1:
        rgb = rgb.reduce(step)
    if turn is not None:
        stored_size, rgb = rgb.size, rgb.transpose(turn)
        if rgb.size != stored_size:
            width, height = height, width
    return Photo(name, width, height, np.asarray(rgb), data)


def _reduction(side: int, longest: int) -> int:
    """The least power of two that brings a side down to `longest`, as JPEG drafts need."""
    step = 1
    while side > longest * step:
        step *= 2
    return step


def _turn(image: Image.Image) -> Image.Transpose | None:
    """What makes the picture upright. Broken metadata does not spoil good pixels."""
    with suppress(Exception):
        return _UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    return None


def _to_rgb(image: Image.Image) -> Image.Image:
    """Convert as a viewer shows it: `convert` alone clips 16 bits and blackens transparency."""
    if image.mode.startswith(("I", "F")):
        grey = np.asarray(image)
        image = Image.fromarray((grey * np.float32(255 / (grey.max() or 1))).astype(np.uint8))
    if image.has_transparency_data:
        rgba = image.convert("RGBA")
        ground = Image.new("RGB", image.size, "white")
        ground.paste(rgba, mask=rgba)
        return ground
    if image.mode == "CMYK" and (profile := image.info.get("icc_profile")):
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            shown = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB")
            image = shown or image
    return image if image.mode == "RGB" else image.convert("RGB")

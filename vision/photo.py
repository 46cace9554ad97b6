"""The one door for pictures: whatever a phone or a chat app saved becomes upright RGB pixels."""

import io
import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import IO, cast

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageFile, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile, get_sampling

from scorer import HupaiError
from scorer.language import _, sentences
from vision.sampling import SHARP_SIDE, WORKING_SIDE, reduction

MAX_BYTES = 300_000_000
MAX_MEGAPIXELS = {"JPEG": 260, "HEIF": 210, "WEBP": 65, "AVIF": 65}
"""By format, so that none takes much over 1 GB to decode. Phones save 200 in the first two."""
MAX_OTHER_MEGAPIXELS = 130
_HALVED_COLOUR = 2
"""Pillow's number for a JPEG's 4:2:0."""
_STRIP_PIXELS = 4_000_000

PHOTO_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".webp", ".heic", ".heif", ".hif"}
    | {".avif", ".bmp", ".gif", ".tif", ".tiff"}
)

_DISTINCT_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF")
_FORMATS = (*_DISTINCT_FORMATS, "TIFF", "BMP")  # text and camera raw files can start like these
_lifting_guard = threading.Lock()

PhotoSource = str | os.PathLike[str] | bytes | IO[bytes]


class PhotoError(HupaiError):
    """A file that cannot be used as a photo."""

    code = "bad_photo"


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
            raise PhotoError(_("{name} is not an array of 8-bit RGB pixels.").format(name=name))
        return cls(name, rgb.shape[1], rgb.shape[0], rgb)

    @property
    def scale(self) -> float:
        """Multiply a length in the full-size photo by this to get one in `pixels`."""
        return self.pixels.shape[1] / self.width

    def sharper(self) -> "Photo":
        """The same photo decoded with more pixels, for small tiles; itself if it has no more."""
        full_side = max(self.width, self.height)
        sharp_side = -(-full_side // reduction(full_side, SHARP_SIDE))
        if self.data is None or max(self.pixels.shape[:2]) >= sharp_side:
            return self
        return _decode(self.data, self.name, SHARP_SIDE)

    def jpeg(self, longest: int, quality: int) -> bytes:
        """The pixels alone as a file, shrunk if a side is over `longest`."""
        image = Image.fromarray(self.pixels)
        image.thumbnail((longest, longest))
        image.save(file := io.BytesIO(), "JPEG", quality=quality, optimize=True)
        return file.getvalue()


@dataclass(frozen=True)
class PackedPhoto:
    """A photo's pixels as a JPEG, so that a program can keep many."""

    width: int
    height: int
    jpeg: bytes

    @classmethod
    def of(cls, photo: Photo) -> "PackedPhoto":
        """A copy, which no later change to the pixels reaches."""
        image = Image.fromarray(photo.pixels)
        image.reduce(-(-max(image.size) // WORKING_SIDE)).save(file := io.BytesIO(), "JPEG")
        return cls(photo.width, photo.height, file.getvalue())

    def unpacked(self) -> Photo:
        """The photo again, with its full size as it was."""
        return Photo("", self.width, self.height, np.asarray(Image.open(io.BytesIO(self.jpeg))))


def open_photo(source: PhotoSource, name: str | None = None) -> Photo:
    """Decode a path, a file's bytes or an open file. Its content tells its format, not its name."""
    if isinstance(source, str | os.PathLike):
        name = name or os.fspath(source)
    name = name or str(getattr(source, "name", "photo"))
    return _decode(read_photo_bytes(source, name), name, WORKING_SIDE)


def taken_at(data: bytes) -> str | None:
    """When a photo's file says that it was taken, in ISO 8601: `2026-03-09T18:05:00+02:00`."""
    with suppress(PhotoError), _opened(io.BytesIO(data), "") as image:
        tags = Image.Image.getexif(image).get_ifd(ExifTags.IFD.Exif)  # a PNG's own would decode it
        clock = str(tags.get(ExifTags.Base.DateTimeOriginal)).strip("\0 ")
        zone = re.match(r"([+-]\d\d:\d\d)?", str(tags.get(ExifTags.Base.OffsetTimeOriginal)))
        return datetime.fromisoformat(clock.replace(":", "-", 2) + zone[0]).isoformat()  # type: ignore[index]
    return None


def as_photo(given: object) -> Photo:
    """The photo in whatever a program holds: a source to open, a Pillow image or RGB pixels."""
    if isinstance(given, np.ndarray):
        return Photo.from_array(given)
    if isinstance(given, Image.Image):
        name = str(getattr(given, "filename", "") or "photo")
        try:
            return Photo.from_array(np.asarray(_to_rgb(ImageOps.exif_transpose(given))), name)
        except (OSError, ValueError) as error:
            raise _damaged(name, str(error).rstrip(".")) from None
    if isinstance(given, bytes | bytearray | memoryview):
        return open_photo(bytes(given))
    is_file = hasattr(given, "read") and not isinstance(given, io.TextIOBase)
    if not (is_file or isinstance(given, str | os.PathLike)):
        message = _("A photo is a path, bytes, a binary file, an image or an array, not {kind}.")
        raise PhotoError(message.format(kind=type(given).__name__))
    return open_photo(cast(PhotoSource, given))


def read_photo_bytes(source: PhotoSource, name: str) -> bytes:
    """A picture file's content. One that is too big or no picture is refused before it is read."""
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                return _read(file, name)
        return _read(io.BytesIO(source) if isinstance(source, bytes) else source, name)
    except FileNotFoundError:
        raise PhotoError(_("{name} does not exist.").format(name=name), code="no_file") from None
    except OSError as error:
        if isinstance(source, str | os.PathLike) and os.path.isdir(source):  # noqa: PTH112
            message = _("{name} is a folder, not a photo; `hupai batch` takes folders.")
            raise PhotoError(message.format(name=name), code="is_folder") from None
        cause = error.strerror or error
        message = _("{path} cannot be read: {cause}.").format(path=name, cause=cause)
        raise PhotoError(message, code="unreadable_file") from None


def looks_like_photo(path: Path) -> bool:
    """Whether a file is named like a picture or starts like one."""
    if path.suffix.lower() in PHOTO_SUFFIXES:
        return True
    try:
        with path.open("rb") as file, _opened(file, path.name, _DISTINCT_FORMATS):
            return True
    except (OSError, PhotoError) as error:
        return getattr(error, "code", None) == "damaged_photo"


def open_jpeg(file: Path | IO[bytes]) -> JpegImageFile:
    """A JPEG of any size, not yet decoded. Raise SyntaxError if it is none."""
    with _no_pixel_limit():
        return JpegImageFile(file)


def _read(file: IO[bytes], name: str) -> bytes:
    if not file.seekable():
        file = io.BytesIO(file.read(MAX_BYTES + 1))
    size = file.seek(0, os.SEEK_END)
    if size == 0:
        raise PhotoError(_("{name} is empty (0 bytes).").format(name=name), code="empty_file")
    if size > MAX_BYTES:
        message = _("{name} is too big: the limit is {limit} MB.")
        raise PhotoError(message.format(name=name, limit=MAX_BYTES // 10**6), code="file_too_large")
    with _opened(file, name) as image:
        _check_size(image, name)
        file.seek(0)
    return file.read()


def _open(file: IO[bytes], formats: tuple[str, ...]) -> ImageFile.ImageFile:
    file.seek(0)
    with suppress(SyntaxError):  # most photos are JPEGs, which need not wait for the other plugins
        return open_jpeg(file)
    import pillow_heif

    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    with _no_pixel_limit():
        return Image.open(file, formats=formats)


@contextmanager
def _no_pixel_limit() -> Iterator[None]:
    """Lift Pillow's own. It is global, so it is put back for the caller's program."""
    with _lifting_guard:
        guard, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS = guard


@contextmanager
def _opened(
    file: IO[bytes], name: str, formats: tuple[str, ...] = _FORMATS
) -> Iterator[ImageFile.ImageFile]:
    """The image, not yet decoded. Whatever a decoder raises in the block becomes a PhotoError."""
    try:
        yield _open(file, formats)
    except PhotoError:
        raise
    except UnidentifiedImageError:
        file.seek(0)
        start = file.read(16)
        if any((accepts := Image.OPEN[kind][1]) and accepts(start) for kind in formats):
            raise _damaged(name, _("its header is incomplete")) from None
        message = _(
            "{name} is not an image that hupai reads "
            "(JPEG, PNG, HEIC, WebP, AVIF, TIFF, BMP or GIF)."
        )
        raise PhotoError(message.format(name=name), code="not_an_image") from None
    except (MemoryError, Image.DecompressionBombError):
        raise _too_big(name) from None
    except Exception as error:  # decoders fail with many types: OSError, SyntaxError, ValueError...
        if re.search("memory|security limit", str(error), re.IGNORECASE):  # libheif's and libavif's
            raise _too_big(name) from None
        raise _damaged(name, " ".join(str(error).split()).rstrip(".")) from None


def _too_big(name: str) -> PhotoError:
    message = _("{name} is too big to decode. Save it as a JPEG.")
    return PhotoError(message.format(name=name), code="too_many_pixels")


def _damaged(name: str, cause: str) -> PhotoError:
    message = _("{name} is cut off or damaged ({cause}). Copy it again.")
    return PhotoError(message.format(name=name, cause=cause), code="damaged_photo")


def _check_size(image: Image.Image, name: str) -> None:
    limit = MAX_MEGAPIXELS.get(image.format or "", MAX_OTHER_MEGAPIXELS)
    if image.info.get("progressive") and get_sampling(image) != _HALVED_COLOUR:
        limit = MAX_OTHER_MEGAPIXELS  # it is held whole, however small a draft is asked for
    if image.width * image.height > limit * 10**6:
        message = _(
            "{name} has too many pixels ({width} × {height}): the limit is {limit} megapixels."
        ).format(name=name, width=image.width, height=image.height, limit=limit)
        advice = _("An ordinary JPEG may have {limit}.").format(limit=MAX_MEGAPIXELS["JPEG"])
        is_lower = limit < MAX_MEGAPIXELS["JPEG"]
        raise PhotoError(
            sentences(message, advice) if is_lower else message, code="too_many_pixels"
        )


def _decode(data: bytes, name: str, longest: int) -> Photo:
    with _opened(io.BytesIO(data), name) as image:
        _check_size(image, name)
        width, height = image.size
        if image.format == "PNG":
            _open(io.BytesIO(data), _FORMATS).verify()  # finds a cut-off file without decoding it
        if image.format == "AVIF" and 2 * width * height > (Image.MAX_IMAGE_PIXELS or 0):
            with _no_pixel_limit():  # its decoder would stop at half of Pillow's
                image.load()
        if image.format == "JPEG":
            step = reduction(max(width, height), longest)
            image.draft(None, (max(width // step, 1), max(height // step, 1)))
        rgb = _reduced(image, data, reduction(max(image.size), longest))
    stored_size = rgb.size
    with suppress(Exception):  # broken metadata does not spoil good pixels
        rgb.getexif()[ExifTags.Base.Orientation] = image.getexif()[ExifTags.Base.Orientation]
        ImageOps.exif_transpose(rgb, in_place=True)
    if rgb.size != stored_size:
        width, height = height, width
    return Photo(name, width, height, np.asarray(rgb), data)


def _reduced(image: Image.Image, data: bytes, step: int) -> Image.Image:
    """RGB at 1 / `step` of the size. It is made in strips, so no second full-size copy is held."""
    if step == 1 or (image.mode, image.format) == ("RGB", "JPEG"):
        image.load()
        return _to_rgb(image).reduce(step) if step > 1 else _to_rgb(image)
    rows = step * max(1, _STRIP_PIXELS // image.width // step)
    strips = _heif_strips(data, rows) if image.format == "HEIF" else _strips(image, rows)
    is_deep = image.mode.startswith(("I", "F")) and image.format != "HEIF"
    white = max(np.asarray(strip).max() for strip in _strips(image, rows)) if is_deep else None
    reduced = [np.asarray(_to_rgb(strip, white).reduce(step)) for strip in strips]
    return Image.fromarray(np.vstack(reduced))


def _strips(image: Image.Image, rows: int) -> Iterator[Image.Image]:
    image.load()
    for top in range(0, image.height, rows):
        yield image.crop((0, top, image.width, min(top + rows, image.height)))


def _heif_strips(data: bytes, rows: int) -> Iterator[Image.Image]:
    """Straight from the decoder's own pixels, which Pillow would first copy whole."""
    import pillow_heif

    heif = pillow_heif.open_heif(io.BytesIO(data), remove_stride=False)
    pixels, stride, (width, height) = memoryview(heif.data), heif.stride, heif.size
    for top in range(0, height, rows):
        size = width, min(rows, height - top)
        yield Image.frombytes(heif.mode, size, pixels[top * stride :], "raw", heif.mode, stride)


def _to_rgb(image: Image.Image, white: float | None = None) -> Image.Image:
    """Convert as a viewer shows it: `convert` alone clips 16 bits and blackens transparency."""
    if image.mode.startswith(("I", "F")):
        grey = np.asarray(image)
        image = Image.fromarray(
            (grey * np.float32(255 / (white or grey.max() or 1))).astype(np.uint8)
        )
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

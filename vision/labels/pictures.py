"""The pictures behind labels: their size, their identity, and copies without metadata."""

import hashlib
import io
import math
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageTransform

from vision.labels.label import PhotoLabels, TileLabel
from vision.photo import Photo, open_jpeg, open_photo

_JPEG_QUALITY = 95
_SMALL_SIZE = (480, 480)
_END_OF_JPEG = b"\xff\xd9"
_HARMLESS_SEGMENTS = (b"JFIF\0", b"ICC_PROFILE\0", b"Adobe")


@dataclass(frozen=True)
class LabelledPhoto:
    """A picture file and its labels."""

    path: Path
    labels: PhotoLabels
    embedded: bytes | None = field(default=None, repr=False)
    """The picture itself, where it is stored inside its label file and `path` does not exist."""

    def open(self) -> Photo:
        """Decode the picture. Labels times `Photo.scale` are places in `Photo.pixels`."""
        return open_photo(self.embedded or self.path, str(self.path))


def clean_copy(photo: Photo) -> tuple[bytes, tuple[int, int]]:
    """An upright JPEG with no place, time or camera in it, and its width and height.

    A JPEG that is clean already keeps its bytes, so copies of copies lose nothing.
    """
    if photo.data is not None and _is_clean_jpeg(photo.data):
        return photo.data, (photo.width, photo.height)
    image, file = Image.fromarray(photo.sharper().pixels), io.BytesIO()
    image.save(file, "JPEG", quality=_JPEG_QUALITY, subsampling=0)  # for thin coloured strokes
    return file.getvalue(), image.size


def small_copy(path: Path) -> bytes:
    """A `clean_copy`'s file as a small JPEG, decoding no more than that needs. Empty if damaged."""
    with suppress(OSError, SyntaxError, ValueError), open_jpeg(path) as image:
        image.thumbnail(_SMALL_SIZE, Image.Resampling.BILINEAR, reducing_gap=1)
        image.save(file := io.BytesIO(), "JPEG", quality=70)
        return file.getvalue()
    return b""


def cut_out(image: Image.Image, label: TileLabel) -> np.ndarray:
    """What lies inside an outline, straightened, with its first corner at the top left."""
    a, b, c, d = label.clockwise().corners
    width, height = (min(max(round(math.dist(a, to)), 1), max(image.size)) for to in (b, d))
    quad = ImageTransform.QuadTransform((*a, *d, *c, *b))
    return np.asarray(image.transform((width, height), quad, resample=Image.Resampling.BICUBIC))


def pixel_digest(photo: Photo) -> str:
    """Names the picture whatever its file's name, container or metadata."""
    return hashlib.sha256(photo.pixels.tobytes()).hexdigest()


def upright_size(source: Path | bytes) -> tuple[int, int, int]:
    """A picture's upright width and height, and a JPEG's EXIF orientation (else 1)."""
    file = io.BytesIO(source) if isinstance(source, bytes) else source
    # Only the header is read. `open_photo` deals with every other format and explains any damage.
    with suppress(Exception), open_jpeg(file) as image:
        orientation = int(image.getexif().get(ExifTags.Base.Orientation, 1))
        width, height = image.size[::-1] if 5 <= orientation <= 8 else image.size
        return width, height, orientation
    photo = open_photo(source)
    return photo.width, photo.height, 1


def _is_clean_jpeg(data: bytes) -> bool:
    if not data.startswith(b"\xff\xd8\xff") or data.find(_END_OF_JPEG) != len(data) - 2:
        return False  # another format, or something follows the picture
    image = open_jpeg(io.BytesIO(data))
    return image.mode == "RGB" and all(
        content.startswith(_HARMLESS_SEGMENTS) for _, content in image.applist
    )

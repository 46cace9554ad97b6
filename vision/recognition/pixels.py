"""The operations on pixels that reading needs, done with OpenCV."""

import cv2
import numpy as np

from vision.hand.reading import PlacedTile
from vision.photo import Photo
from vision.recognition.corrections import CROP_SIDE, CROP_SPAN
from vision.recognition.model import PADDING
from vision.sampling import crop_grids, pyramid_level


class OpenCvPixels:
    """The `Pixels` of a decoded photo. All its views share one image pyramid."""

    def __init__(self, photo: Photo) -> None:
        self._photo, self._pyramid = photo, [np.asarray(photo.pixels)]
        self.size = photo.pixels.shape[1], photo.pixels.shape[0]
        self.full_size = photo.width, photo.height

    async def warp(self, matrix: np.ndarray, size: tuple[int, int]) -> np.ndarray:
        levels, (level, matrix) = self._pyramid, pyramid_level(matrix, self.size)
        while len(levels) <= level:
            levels.append(_next_level(levels[-1]))
        return cv2.warpAffine(levels[level], matrix, size, borderValue=PADDING)

    async def cut(self, quads: np.ndarray, size: int, span: float) -> np.ndarray:
        grids = crop_grids(quads, size, span)
        return np.array([_sampled(self._photo.pixels, *each, size) for each in grids])

    async def shrink(self, size: tuple[int, int]) -> np.ndarray:
        return cv2.resize(self._photo.pixels, size, interpolation=cv2.INTER_AREA)

    async def sharper(self) -> "OpenCvPixels":
        return OpenCvPixels(self._photo.sharper())


def _next_level(pixels: np.ndarray) -> np.ndarray:
    """The picture at half its width and height."""
    return cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def resized(crop: np.ndarray, size: int) -> np.ndarray:
    """A square picture at another size."""
    return cv2.resize(crop, (size, size))


def remembered_crop(photo: Photo, placed: PlacedTile) -> np.ndarray:
    """A tile of the photo as a correction keeps it."""
    return cut(photo.pixels, np.array(placed.corners) * photo.scale, CROP_SIDE, CROP_SPAN)


def cut(pixels: np.ndarray, quad: np.ndarray, size: int, span: float) -> np.ndarray:
    """A square picture of `size` pixels, in whose middle the quad measures `span` pixels."""
    return _sampled(pixels, *crop_grids(quad[None], size, span)[0], size)


def _sampled(pixels: np.ndarray, grid: np.ndarray, detail: int, size: int) -> np.ndarray:
    patch = cv2.warpAffine(
        pixels,
        grid,
        (size * detail, size * detail),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return patch if detail == 1 else cv2.resize(patch, (size, size), interpolation=cv2.INTER_AREA)

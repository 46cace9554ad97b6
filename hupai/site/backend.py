"""The reader's `Networks` and `Pixels`, supplied by the worker's JavaScript."""

import json
import math
from collections.abc import Awaitable, Sequence
from typing import Any

import numpy as np

from scorer import HupaiError
from scorer.language import _
from vision import geometry
from vision.assets import released_models
from vision.recognition.backend import scale_of
from vision.recognition.model import PADDING, ModelInfo
from vision.sampling import (
    SHARP_SIDE,
    WORKING_SIDE,
    crop_grids,
    pyramid_level,
    reduction,
)

Browser = Any
"""The functions that static/worker.js hands to Python."""

_BATCH = 16
_MORE_EDGE = -1


class BrowserNetworks:
    """The released networks on onnxruntime-web."""

    def __init__(self, browser: Browser) -> None:
        self._browser, self.info = browser, ModelInfo.load(released_models())

    def detect(self, view: np.ndarray) -> Awaitable[np.ndarray]:
        async def cells(run: Awaitable[Any]) -> np.ndarray:
            return _outputs(await run)[0][0]

        return cells(self._start("detector", view[None]))

    async def classify(self, crops: np.ndarray) -> list[np.ndarray]:
        """In an even number of batches, so that two workers end together."""
        batches = np.array_split(crops, min(len(crops), 2 * math.ceil(len(crops) / _BATCH / 2)))
        runs = [self._start("classifier", batch) for batch in batches]
        answers = [_outputs(await run) for run in runs]
        return [np.concatenate(output) for output in zip(*answers, strict=True)]

    def _start(self, network: str, pixels: np.ndarray) -> Awaitable[Any]:
        return self._browser.run(network, pixels.tobytes(), *pixels.shape)


class BrowserPixels:
    """A photo as the browser decodes it. Its pixels stay in JavaScript, as a `Picture`."""

    def __init__(self, browser: Browser, picture: Any, full_size: tuple[int, int], data: bytes):
        self._browser, self._pyramid, self._data = browser, [picture], data
        self.size, self.full_size = (picture.width, picture.height), full_size

    @classmethod
    async def decode(
        cls, browser: Browser, data: bytes, longest: int = WORKING_SIDE
    ) -> "BrowserPixels | None":
        """The upright photo, halved until it fits `longest`; None if the browser cannot."""
        if not (bitmap := await browser.decode(data)):
            return None
        full_size = bitmap.width, bitmap.height
        picture = browser.pictureOf(bitmap, reduction(max(full_size), longest))
        return cls(browser, picture, full_size, data)

    async def warp(self, matrix: np.ndarray, size: tuple[int, int]) -> np.ndarray:
        levels, (level, matrix) = self._pyramid, pyramid_level(matrix, self.size)
        while len(levels) <= level:
            half = round(levels[-1].width / 2), round(levels[-1].height / 2)
            levels.append(levels[-1].reduced(2, *half))
        inverse = geometry.inverted(matrix)
        return _array(levels[level].warped(*inverse.ravel().tolist(), *size, PADDING[0]))

    async def cut(self, quads: np.ndarray, size: int, span: float) -> np.ndarray:
        grids = crop_grids(quads, size, span)
        return np.array([self._sampled(grid, (size, size), detail) for grid, detail in grids])

    async def shrink(self, size: tuple[int, int]) -> np.ndarray:
        detail = -(-self.size[0] // size[0])
        x, y = np.divide(self.size, size) / detail
        return self._sampled(np.array([(x, 0, (x - 1) / 2), (0, y, (y - 1) / 2)]), size, detail)

    async def sharper(self) -> "BrowserPixels":
        if reduction(max(self.full_size), SHARP_SIDE) == round(1 / scale_of(self)):
            return self
        if not (pixels := await self.decode(self._browser, self._data, SHARP_SIDE)):
            raise HupaiError(_("The photo could not be read."), code="bad_photo")
        return pixels

    def crop(self, quad: np.ndarray, size: int, span: float) -> np.ndarray:
        """One square of `cut`."""
        grid, detail = crop_grids(quad[None], size, span)[0]
        return self._sampled(grid, (size, size), detail)

    def jpeg_url(self, longest: int) -> Awaitable[str]:
        """The whole photo as a data URL. The browser starts on it at once."""
        return self._pyramid[0].jpegUrl(longest)

    def small_jpeg(self, attempts: Sequence[tuple[int, int]], most: int) -> Awaitable[Any]:
        """The whole photo as a buffer, by the first side and quality that give `most` bytes."""
        return self._pyramid[0].smallJpeg(json.dumps(attempts), most)

    def _sampled(self, grid: np.ndarray, size: tuple[int, int], detail: int) -> np.ndarray:
        """Each pixel is the mean of `detail` by `detail` samples, which `grid` places."""
        fine = size[0] * detail, size[1] * detail
        samples = self._pyramid[0].warped(*grid.ravel().tolist(), *fine, _MORE_EDGE)
        return _array(samples.reduced(detail, *size) if detail > 1 else samples)


def _outputs(tensors: Any) -> list[np.ndarray]:
    return [np.array(each.data.to_py(), np.float32).reshape([*each.dims]) for each in tensors]


def _array(picture: Any) -> np.ndarray:
    rgba = np.frombuffer(picture.data.to_bytes(), np.uint8)
    return np.ascontiguousarray(rgba.reshape(picture.height, picture.width, 4)[..., :3])

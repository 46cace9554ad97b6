"""Where a view's and a crop's pixels are sampled, so that every backend takes the same ones.

The matrices that are given out count from pixel centres, as OpenCV does.
"""

import numpy as np

from vision import geometry

WORKING_SIDE, SHARP_SIDE = 2600, 4100
"""The longest side of a photo's first decoding, and of the one for small tiles."""

_LEAST_SCALE = 0.6
"""Bilinear sampling aliases when it shrinks by more than this."""


def reduction(side: int, longest: int) -> int:
    """The least power of two that brings a side down to `longest`, as JPEG drafts need."""
    return 1 << ((side - 1) // longest).bit_length()


def pyramid_level(matrix: np.ndarray, size: tuple[int, int]) -> tuple[int, np.ndarray]:
    """How often to halve a picture of this size before a warp, and the matrix from that level."""
    matrix, level = matrix.copy(), 0
    while np.hypot(*matrix[0, :2]) < _LEAST_SCALE and min(size) >> level > 1:
        level += 1
        matrix[:, :2] *= 2
    matrix[:, 2] += matrix[:, :2].sum(axis=1) / 2 - 0.5
    return level, matrix


def crop_grids(quads: np.ndarray, size: int, span: float) -> list[tuple[np.ndarray, int]]:
    """For each crop, the matrix from its samples to the photo, and the samples across a pixel."""
    details = (geometry.sizes(quads) / span).round().clip(1, 4).astype(int)  # against aliasing
    steps = np.stack(geometry.axes(quads), axis=2) / (span * details[:, None, None])
    origins = quads.mean(axis=1) - 0.5 - steps.sum(axis=2) * (size * details[:, None] - 1) / 2
    return list(zip(np.dstack([steps, origins]), details.tolist(), strict=True))

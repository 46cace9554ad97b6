"""A pinhole camera above the table."""

import math
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Camera:
    """Maps table points (x, y, height) to pixels."""

    position: np.ndarray
    rotation: np.ndarray
    """Its rows are the picture's right, its down, and the line of sight."""
    focal: float
    size: tuple[int, int]

    def project(self, points: np.ndarray) -> np.ndarray:
        """Pixels for points of any shape."""
        seen = (points - self.position) @ self.rotation.T
        return seen[..., :2] / np.maximum(seen[..., 2:], 0.5) * self.focal + np.array(self.size) / 2


def aim(
    subject: np.ndarray,
    size: tuple[int, int],
    *,
    slant: float,
    bearing: float,
    roll: float,
    fill: float,
    distance: float,
    offset: tuple[float, float] = (0, 0),
) -> Camera:
    """A camera whose picture the subject's points fill to the share `fill`.

    Angles are radians: `slant` from straight down, `bearing` around the table from the owner's
    side, `roll` about the line of sight. `distance` is in multiples of the subject's extent, and
    `offset` moves the point looked at, in tile widths.
    """
    low, high = subject.min(axis=0), subject.max(axis=0)
    target = (low + high) / 2 + (*offset, 0)
    ahead = np.array([-math.sin(bearing), math.cos(bearing), 0])
    sight = ahead * math.sin(slant) - np.array([0, 0, math.cos(slant)])
    right = np.array([ahead[1], -ahead[0], 0])
    down = np.cross(sight, right)
    cos, sin = math.cos(roll), math.sin(roll)
    rotation = np.array([right * cos + down * sin, down * cos - right * sin, sight])
    position = target - sight * distance * max(float(np.linalg.norm(high - low)), 10)
    unit = Camera(position, rotation, 1, size).project(subject) / size - 0.5
    return Camera(position, rotation, fill * 0.5 / float(np.abs(unit).max()), size)

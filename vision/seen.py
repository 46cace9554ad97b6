"""The tiles seen in a photo, before anything is made of how they lie."""

from dataclasses import dataclass, fields

import numpy as np

from vision.networks import CLASSES

BONUS = np.array([tile.is_bonus for tile in CLASSES])
BACK = CLASSES.index("back")
SURELY_THERE = 2.5
"""Log odds beyond which a tile's presence, or its absence, is not questioned."""


@dataclass(frozen=True)
class Seen:
    """A row for each tile."""

    quads: np.ndarray
    """Outlines in pixels of the full-size photo."""
    chances: np.ndarray
    """The calibrated probability of each face in `CLASSES`."""
    ups: np.ndarray
    """The probability that each corner is the glyph's top left."""
    presence: np.ndarray
    """The log odds that there is a tile here at all."""

    @classmethod
    def nothing(cls) -> "Seen":
        """No tiles."""
        return cls(np.zeros((0, 4, 2)), np.zeros((0, len(CLASSES))), np.zeros((0, 4)), np.zeros(0))

    def __len__(self) -> int:
        return len(self.quads)

    def __getitem__(self, which: np.ndarray) -> "Seen":
        return Seen(*(getattr(self, field.name)[which] for field in fields(self)))

    def __add__(self, other: "Seen") -> "Seen":
        names = (field.name for field in fields(self))
        return Seen(*(np.concatenate([getattr(self, n), getattr(other, n)]) for n in names))

"""The tiles detected in a photo, before anything is made of how they lie."""

from dataclasses import dataclass, field, fields
from functools import cached_property

import numpy as np

from scorer import Tile

CLASSES = tuple(Tile)
"""The faces in the order of every row of probabilities, whatever order a model has them in."""
NO_TILE = len(CLASSES)
"""The column after them in the classifier's logits: a crop with no single tile in its middle."""
BONUS = np.array([tile.is_bonus for tile in CLASSES])
BACK = CLASSES.index(Tile.BACK)


@dataclass(frozen=True)
class Detections:
    """A row for each tile. `Detections()` has none."""

    quads: np.ndarray = field(default_factory=lambda: np.zeros((0, 4, 2)))
    """Outlines in pixels of the full-size photo."""
    probabilities: np.ndarray = field(default_factory=lambda: np.zeros((0, len(CLASSES))))
    """The calibrated probability of each face in `CLASSES`."""
    ups: np.ndarray = field(default_factory=lambda: np.zeros((0, 4)))
    """The probability that each corner is the glyph's top left."""
    presence: np.ndarray = field(default_factory=lambda: np.zeros(0))
    """The log odds that there is a tile here at all."""
    red: np.ndarray = field(default_factory=lambda: np.zeros(0))
    """The log odds that it is red, if it is a five."""
    covered: np.ndarray = field(default_factory=lambda: np.zeros(0))
    """The log odds that a finger or glare hides a good part of it."""
    cut_off: np.ndarray = field(default_factory=lambda: np.zeros(0, bool))
    """Whether the photo's edge cuts through it. It then counts as covered too."""
    disputed: np.ndarray = field(default_factory=lambda: np.zeros(0, int))
    """The face that one photo's correction sets against a sure classifier's, or else `NO_TILE`."""

    @cached_property
    def bonus(self) -> np.ndarray:
        """The probability that each tile is a flower or a season."""
        return self.probabilities[:, BONUS].sum(axis=1)

    @cached_property
    def oriented(self) -> bool:
        """Whether anything is known of the ways that the glyphs point."""
        return bool((self.ups != self.ups[:, :1]).any())

    def likeliest(self, tile: int) -> Tile:
        """The most probable face of the tile at this index."""
        return CLASSES[self.probabilities[tile].argmax()]

    def __len__(self) -> int:
        return len(self.quads)

    def __getitem__(self, which: np.ndarray | slice) -> "Detections":
        return Detections(*(column[which] for column in self._columns()))

    def __add__(self, other: "Detections") -> "Detections":
        return Detections(*map(np.concatenate, zip(self._columns(), other._columns(), strict=True)))

    def _columns(self) -> tuple[np.ndarray, ...]:
        return tuple(getattr(self, column.name) for column in fields(self))

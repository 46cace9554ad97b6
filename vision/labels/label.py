"""The labels of one photo."""

from dataclasses import dataclass

from scorer import Hand, Tile
from vision.reading import Quad, Role


@dataclass(frozen=True)
class TileLabel:
    """One tile's face and where it lies."""

    tile: Tile
    corners: Quad
    role: Role | None = None
    """None where the labels' source does not say; likewise `turned`."""
    turned: bool | None = None
    level_box: bool = False
    """The corners are only an axis-aligned box around the tile."""
    glyph_order: bool = False
    """The first corner is known to be the glyph's top left."""
    confidence: float | None = None
    """The reader's confidence in a draft."""


@dataclass(frozen=True)
class PhotoLabels:
    """Every labelled tile of a photo, in pixels of the upright picture."""

    image: str
    """The picture's path inside its data set, with forward slashes."""
    width: int
    height: int
    tiles: tuple[TileLabel, ...]
    tile_set: str = ""
    """The physical set or design shown. Training holds out whole tile sets."""
    checked: bool = False
    hand: Hand | None = None
    """The hand with its melds and givers, where known."""

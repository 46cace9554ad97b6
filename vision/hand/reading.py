"""What the reader makes of one photo: tiles with their roles, a hand, and doubts."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

from scorer import Hand, Tile
from vision.corners import Quad

if TYPE_CHECKING:  # A typed hand loads this module, and needs nothing that corrects a photo.
    from vision.hand.edits import Edit


class Role(StrEnum):
    """The part that a tile plays in the photographed hand."""

    CONCEALED = "concealed"
    WIN = "win"
    MELD = "meld"
    FLOWER = "flower"
    OTHER = "other"


class DoubtKind(StrEnum):
    """What a doubt is about."""

    TILE = "tile"
    FLOWER_NUMBER = "flower_number"
    RED = "red"
    MISSING = "missing"
    GROUP = "group"
    GIVER = "giver"
    WIN = "win"
    PHOTO = "photo"


@dataclass(frozen=True)
class PlacedTile:
    """One tile of the photo. Its corners start at the glyph's top left, as far as that shows."""

    tile: Tile
    corners: Quad
    turned: bool
    role: Role
    confidence: float
    alternatives: tuple[tuple[Tile, float], ...] = ()
    """The next likeliest faces with their probabilities, best first."""
    meld: int | None = None
    """For a meld's tile, that meld's index in the hand."""
    red: bool = False
    """Whether it is a red five."""


@dataclass(frozen=True)
class Answer:
    """One thing that a player may say to a doubt, and what that does to the hand."""

    label: str
    edits: "tuple[Edit, ...]" = ()
    tiles: tuple[int, ...] = ()
    """The tiles that it speaks of, as indexes into `Reading.tiles`."""
    face: Tile | None = None
    """The face that it names, if a picture of that says it all."""
    instead: "Reading | None" = None
    """A whole other hand to score, with its own doubts. Its tiles have the same indexes."""


@dataclass(frozen=True)
class Doubt:
    """A question for a player, or without `answers` something to check."""

    kind: DoubtKind
    message: str
    tiles: tuple[int, ...] = ()
    """Indexes into `Reading.tiles`."""
    runner_up: Tile | None = None
    only_if_it_matters: bool = False
    """Not worth raising when every answer scores and pays the same."""
    code: str = field(default="", kw_only=True)
    """Names the message for programs, the same in every language."""
    answers: tuple[Answer, ...] = field(default=(), kw_only=True)
    """The likeliest first."""
    sets: tuple[tuple[int, ...], ...] = field(default=(), kw_only=True)
    """Where any of several sets may be chosen, the sets. Each answer's tiles are one choice."""


@dataclass(frozen=True)
class Reading:
    """The tiles of a photo, the hand's first and in the owner's order, and the hand that they make.

    `hand` holds only what a photo shows. It may have a wrong count or no shape, and its `win` is
    None where nothing marks the winning tile. It is None when no row of face-up tiles is in view.
    """

    tiles: tuple[PlacedTile, ...]
    hand: Hand | None
    doubts: tuple[Doubt, ...] = ()
    mirrored: bool = False
    """Whether the photo shows the table in a mirror. The hand is that on the table."""

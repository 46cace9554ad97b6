"""The ways in which reading may go back to the photo for more than was seen at first."""

from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass

import numpy as np

from vision.detections import Detections

LookAgain = Callable[[Detections, np.ndarray], Awaitable[Detections]]
"""Takes the tiles so far and a hand's quads. Gives the same object if it finds nothing new."""


async def _no_tiles(places: np.ndarray) -> Detections:
    return Detections()


async def _same_tiles(tiles: Detections, hand: np.ndarray) -> Detections:
    return tiles


@dataclass(frozen=True)
class FurtherLooks:
    """Further looks at one photo. Those that are not given find nothing."""

    at: Callable[[np.ndarray], Coroutine[None, None, Detections]] = _no_tiles
    """At places that have no outline."""
    closer: LookAgain = _same_tiles
    """At a hand and what lies beside it."""
    afar: LookAgain = _same_tiles
    """Across the table, for a hand's melds."""

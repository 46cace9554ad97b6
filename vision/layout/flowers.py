"""Which of the flowers in view are the hand's."""

import numpy as np

from vision.layout.search import Layout
from vision.seen import BONUS, SURELY_THERE

_REACH = 6.0
"""A flower within this many tile widths of the hand, or of a flower of it, is the hand's."""
_WORTH_ASKING = 0.1


def find_flowers(layout: Layout) -> tuple[list[int], list[int]]:
    """The hand's flowers from -x to +x, and the tiles that may be more of them."""
    table, hand = layout.table, list(layout.parts.members)
    bonus, units = table.seen.chances[:, BONUS].sum(axis=1), table.frame.units
    reach = table.distances[hand].min(axis=0)
    nearest = np.array(hand)[table.distances[hand].argmin(axis=0)]
    alike = np.abs(np.log(units / units[nearest])) < 0.45
    plain = (bonus < _WORTH_ASKING) & np.array([not table.is_back(t) for t in range(len(bonus))])
    plain[hand] = False
    heaped = (table.distances[:, plain] < 0.8).sum(axis=1) >= 2
    likely = np.flatnonzero((bonus >= _WORTH_ASKING) & alike & ~heaped & (table.seen.presence > 1))
    candidates = sorted(set(likely.tolist()).difference(hand), key=reach.__getitem__)

    own = _chained(layout, [tile for tile in candidates if bonus[tile] > 0.5])
    # Flowers lie together, so a tile that touches one is one if it looks at all like it.
    own += [t for t in candidates if t not in own and (table.distances[t, own] < 0.4).any()]
    unsure = [
        tile
        for tile in candidates
        if tile not in own
        and table.seen.presence[tile] > SURELY_THERE
        and reach[tile] < _REACH * (2 if bonus[tile] > 0.9 else 1)
    ]
    return sorted(own, key=lambda tile: table.frame.centres[tile, 0]), unsure


def _chained(layout: Layout, nearest_first: list[int]) -> list[int]:
    own: list[int] = []
    for tile in nearest_first:
        if layout.table.distances[tile, [*layout.parts.members, *own]].min() < _REACH:
            own.append(tile)
    return own

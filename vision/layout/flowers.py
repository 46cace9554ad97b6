"""Which of the flowers in view are the hand's."""

import numpy as np

from vision.layout.search import Layout
from vision.seen import BACK, BONUS, SURELY_THERE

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
    chances, presence = table.seen.chances, table.seen.presence
    # The pictures on flowers vary so much that a face which is like nothing known may be one.
    flowery = (bonus >= _WORTH_ASKING) | (chances.max(axis=1) < 0.6)
    plain = ~flowery & (chances[:, BACK] < 0.5)
    plain[hand] = False
    heaped = (table.distances[:, plain] < 0.8).sum(axis=1) - plain >= 2
    present = presence > np.where(bonus > 0.9, 0, SURELY_THERE)
    spare = np.flatnonzero(alike & ~heaped & present & (chances[:, BACK] < 0.5)).tolist()
    spare = sorted(set(spare).difference(hand), key=reach.__getitem__)

    def touches(tile: int, others: list[int]) -> bool:
        return bool((table.distances[tile, others] < 0.4).any())

    own = _chained(layout, [tile for tile in spare if bonus[tile] > 0.5])
    own += [tile for tile in spare if tile not in own and flowery[tile] and touches(tile, own)]
    unsure = [
        tile
        for tile in spare
        if tile not in own
        and (
            touches(tile, own)
            or (flowery[tile] and reach[tile] < _REACH * (2 if bonus[tile] > 0.9 else 0.6))
        )
    ]
    return sorted(own, key=lambda tile: table.frame.centres[tile, 0]), unsure


def _chained(layout: Layout, nearest_first: list[int]) -> list[int]:
    own: list[int] = []
    for tile in nearest_first:
        if layout.table.distances[tile, [*layout.parts.members, *own]].min() < _REACH:
            own.append(tile)
    return own

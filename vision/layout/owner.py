"""Which side of the rows the hand's owner sits on. That decides left, right and every giver."""

import numpy as np

from vision.layout.parts import LaidMeld, set_costs
from vision.layout.search import Layout

_CARELESSNESS = np.array([0.02, 0.2, 0.5])
"""Shares of upside-down tiles: a tidy player's, a usual one's, and one's who never looks."""
_PLAYERS = np.array([0.35, 0.4, 0.25])


def owner_side(layout: Layout) -> float:
    """The log odds that the owner sits at +y, and so has -x on the left."""
    frame = layout.table.frame
    camera = 1.6 * frame.picture_down**5  # a row that is not level was not shot from the seat
    flush = sum(_flush(layout, meld) for meld in layout.parts.melds)
    melds = sum(_chow(layout, meld) + _rider(layout, meld) for meld in layout.parts.melds)
    return camera + _glyphs(layout) + float(np.clip(flush, -4, 4)) + melds + _beyond(layout)


def _glyphs(layout: Layout) -> float:
    """Most tiles face their owner."""
    ups = layout.table.frame.ups[list(layout.parts.members)]
    toward = (ups[:, 0] + 0.02) / (ups[:, 0] + ups[:, 2] + 0.04)
    toward = np.where(np.abs(toward - 0.5) > 0.35, toward, 0.5)[:, None]
    near, far = (
        np.prod(2 * (share * (1 - _CARELESSNESS) + (1 - share) * _CARELESSNESS), axis=0) @ _PLAYERS
        for share in (toward, 1 - toward)
    )
    return float(np.log(near / far))


def _flush(layout: Layout, meld: LaidMeld) -> float:
    """A turned tile shares its near edge with its neighbours."""
    if len(meld.turned) != 1:
        return 0.0
    frame, turned = layout.table.frame, meld.tiles[meld.turned[0]]
    upright = [tile for tile in meld.tiles if tile != turned]
    offset = frame.steps()[upright, turned, 1].mean() / frame.extents[upright, 1].mean()
    return float(np.sign(offset) * np.clip((abs(offset) - 0.04) * 35, 0, 2.2))


def _chow(layout: Layout, meld: LaidMeld) -> float:
    """A chow's turned tile is at the owner's left."""
    alike, chow = set_costs(layout.table.seen.chances[list(meld.tiles)])
    return 2.2 * (chow < alike) * ((meld.turned == (0,)) - (meld.turned == (2,)))


def _rider(layout: Layout, meld: LaidMeld) -> float:
    """The tile added to a pung lies behind it."""
    if meld.rider is None:
        return 0.0
    ys = layout.table.frame.centres[:, 1]
    return 2.2 * float(np.sign(ys[list(meld.tiles)].mean() - ys[meld.rider]))


def _beyond(layout: Layout) -> float:
    """Melds and flowers lie beyond the concealed tiles, and so do the discards."""
    table, parts = layout.table, layout.parts
    ahead = table.frame.centres[list(parts.concealed), 1].mean() - table.frame.centres[:, 1]
    sides = np.sign(ahead) * (np.abs(ahead) > 0.9)
    own = [*parts.members[len(parts.concealed) :], *table.flowers]
    others = np.delete(sides, [*parts.concealed, *own])
    return float(np.clip(sides[own].sum(), -1.5, 1.5) + np.clip(others.sum() / 2, -2.5, 2.5))

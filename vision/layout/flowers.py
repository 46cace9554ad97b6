"""Which of the flowers in view are the hand's."""

from collections.abc import Sequence

import numpy as np

from vision.detections import BACK, Detections
from vision.layout.frame import TableFrame
from vision.layout.search import Layout
from vision.priors import GroupPriors


def find_flowers(layout: Layout, other_hand: Sequence[int] = ()) -> tuple[list[int], list[int]]:
    """The hand's flowers from -x to +x, and the tiles that may be more of them.

    Those that lie nearer to the tiles of `other_hand` are that one's.
    """
    grouping, hand = layout.grouping, list(layout.parts.members)
    p, tiles, frame = grouping.priors.groups, grouping.tiles, grouping.frame
    bonus, distances = tiles.bonus, grouping.distances
    reach, surely_there = distances[hand].min(axis=0), tiles.presence > grouping.priors.surely_there
    spare = tiles.probabilities[:, BACK] < 0.5
    spare[[*hand, *other_hand]] = False
    spare &= reach <= distances[list(other_hand)].min(axis=0, initial=np.inf)
    flowery = spare & ((bonus >= p.no_flower) | (tiles.probabilities.max(axis=1) < p.unknown_face))
    plain = spare & ~flowery
    in_heap = (distances[:, plain] < p.discard_reach).sum(axis=1) - plain >= 2
    spare_in_heap, spare = spare & in_heap, spare & ~in_heap
    nearest = np.array(hand)[distances[hand].argmin(axis=0)]
    alike = np.abs(np.log(frame.units / frame.units[nearest])) < p.alike
    likely = (bonus > np.where(surely_there & (tiles.covered < 0), 0.5, p.sure_flower)) & alike
    likely &= ~faces_another_seat(frame, reach, p)

    askew = (np.abs(frame.tilts) > p.flower_askew[0]) & (reach > p.flower_askew[1])

    own, touching = np.zeros(len(tiles), bool), distances < p.flower_touching
    for tile in sorted(np.flatnonzero(spare & likely & surely_there & ~askew), key=reach.item):
        own[tile] = min(reach[tile], distances[tile, own].min(initial=np.inf)) < p.flower_reach
    for _ in range(2):  # flowers lie together
        own |= spare & flowery & alike & (touching @ own)

    beside = (touching @ own) & (tiles.presence > p.flower_presence)
    unclear = ((bonus > 0.5) | (flowery & alike & surely_there)) & (reach < p.flower_close)
    unsure = spare & (unclear | (likely & (reach < p.flower_far)))
    # A slant distorts size and shape, so a sure flower whose glyph stands upright is asked about.
    clear = surely_there & (bonus > p.sure_flower) & (frame.ups[:, [0, 2]].sum(axis=1) > 0.5)
    unsure |= spare & clear & (reach < p.flower_reach)
    unsure |= spare_in_heap & (bonus > 0.5) & (reach < p.flower_close)
    unsure = ((unsure & ~is_out_of_frame(tiles, reach, p)) | (spare & beside)) & ~own
    in_order = sorted(np.flatnonzero(own).tolist(), key=frame.centres[:, 0].item)
    return in_order, np.flatnonzero(unsure).tolist()


def faces_another_seat(frame: TableFrame, reach: np.ndarray, p: GroupPriors) -> np.ndarray:
    """Which tiles lie sideways to the hand, and not close to it."""
    return (frame.sideways > p.flower_sideways) & (reach > p.flower_close)


def is_out_of_frame(tiles: Detections, reach: np.ndarray, p: GroupPriors) -> np.ndarray:
    """Which tiles the photo's edge cuts, so far from the hand that they were not meant to be in it.

    Those are discards, though half a face often looks like a flower.
    """
    return tiles.cut_off & (reach > p.cut_off_reach) & (tiles.bonus < p.cut_off_flower)

"""Settles which tiles are really there, by the hands that they would make."""

from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from vision import geometry
from vision.detections import Detections
from vision.hand.faces import DecodedHand, Decoder
from vision.hand.two_hands import near_and_far
from vision.layout.search import layouts


@dataclass(frozen=True)
class Selection:
    """The tiles taken as present, the hands that they make, and the candidates left out."""

    present: Detections
    hands: list[DecodedHand]
    """Cheapest first; empty if there is no row."""
    candidates: Detections
    second_hands: list[DecodedHand] = field(default_factory=list)
    """The same for another hand, farther from the camera; empty if there is none."""

    @property
    def lacks_a_win(self) -> bool:
        """Whether there is a hand, and the best one is no win."""
        return bool(self.hands) and not self.hands[0].complete

    @property
    def members(self) -> np.ndarray:
        """The best hand's tiles without its flowers, as indexes into `present`."""
        return np.array(self.hands[0].layout.parts.members)

    @property
    def cost(self) -> float:
        """Of the best hand, and of going against the networks about what is there."""
        against = -self.present.presence.clip(max=0).sum() + self.candidates.presence.clip(0).sum()
        return float(against) + (self.hands[0].cost if self.hands else 0)


def select(tiles: Detections, decoder: Decoder, is_present: np.ndarray | None = None) -> Selection:
    """Lay out and decode the tiles that are marked as present, or else the likely ones."""
    is_present = tiles.presence > 0 if is_present is None else is_present
    present = tiles[is_present]
    near, far = near_and_far(layouts(present, decoder.rules.hand_size, decoder.priors), decoder)
    return Selection(present, near, tiles[~is_present], far)


def cheaper_selection(selection: Selection, decoder: Decoder) -> Selection | None:
    """The best of leaving out a faint tile of the hand or taking in a candidate, if that helps."""
    p, tiles = decoder.priors.hand, selection.present + selection.candidates
    indexes, count, odds = np.arange(len(tiles)), len(selection.present), tiles.presence
    unsure = [tile for tile in selection.members.tolist() if odds[tile] < p.faint]
    unsure += (candidates_near(selection, selection.members) + count).tolist()
    unsure.sort(key=lambda tile: odds[tile] if tile < count else -odds[tile])
    masks = ((indexes < count) ^ (indexes == tile) for tile in unsure[: p.trials])
    trials = [select(tiles, decoder, mask) for mask in masks]
    best = min(trials, key=lambda trial: trial.cost, default=selection)
    return best if best.cost < selection.cost else None


def candidates_near(
    selection: Selection, tiles: Collection[int], reach: float | None = None
) -> np.ndarray:
    """The indexes of the candidates that lie where a neighbour of these tiles might.

    Given a `reach`, they may lie so many sizes away.
    """
    layout, candidates = selection.hands[0].layout, selection.candidates
    priors, quads = layout.grouping.priors, selection.present.quads[list(tiles)]
    p, sizes = priors.hand, geometry.sizes(quads)
    apart = np.linalg.norm(candidates.quads.mean(axis=1)[:, None] - quads.mean(axis=1), axis=2)
    misfit = np.abs(np.log(geometry.sizes(candidates.quads)[:, None] / sizes))
    near = ((apart < (reach or p.candidate_reach) * sizes) & (misfit < p.candidate_misfit)).any(
        axis=1
    )
    return np.flatnonzero(near & (candidates.presence > -priors.surely_there))

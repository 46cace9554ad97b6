"""Every tile near the hand that is left out needs an explanation, or else it is asked about."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from scorer import Tile
from vision import geometry
from vision.detections import BACK, BONUS, CLASSES
from vision.hand.doubts import belonging
from vision.hand.faces import playing_faces
from vision.hand.order import OrderedHand
from vision.hand.presence import Selection
from vision.hand.reading import Doubt
from vision.layout.flowers import faces_another_seat, is_out_of_frame
from vision.layout.surroundings import lone_tiles

_LOOKALIKES = np.array([tile.is_honour or tile in ("1s", "1p") for tile in CLASSES])
"""The faces with one large character or picture, for which a new kind of flower may pass."""


def doubts(chosen: OrderedHand, selection: Selection) -> Iterator[Doubt]:
    """Tiles that would make a kong or complete the hand, and those that may be flowers."""
    p, grouping, tiles = chosen.decoder.priors.hand, chosen.grouping, chosen.detections
    hand = list(chosen.parts.members)
    spare = np.ones(len(tiles), bool)
    spare[hand + list(chosen.flowers)] = False
    left, reach = spare & grouping.playing, grouping.distances[hand].min(axis=0)
    alone = lone_tiles(grouping, left)
    yield from _fourths(chosen, selection, left, alone)
    odd = spare & _may_be_flowers(chosen, reach)
    # Flowers lie together, so only familiar tiles make them a heap of discards.
    company = grouping.distances[:, left & ~odd] < grouping.priors.search.company_reach
    odd &= company.sum(axis=1) < grouping.priors.search.lone_company
    odd |= _lie_as_flowers(chosen, reach, left)
    for tile in np.flatnonzero((alone | odd) & (reach < p.unexplained_reach)).tolist():
        if alone[tile] and _would_win(chosen, tile):
            yield belonging.maybe_winning_tile(chosen, tile)
        elif odd[tile] and tiles.covered[tile] > 0:
            yield belonging.part_of_a_tile(chosen, tile)
        elif odd[tile]:
            yield belonging.maybe_flower(chosen, tile)


def _may_be_flowers(chosen: OrderedHand, reach: np.ndarray) -> np.ndarray:
    """Which tiles have even a small chance of being flowers, and lie where one might.

    Flowers vary so much that the classifier takes new kinds for jokers, birds or dots.
    """
    priors, tiles, rules = chosen.decoder.priors, chosen.detections, chosen.decoder.rules
    p, units = priors.hand, chosen.grouping.frame.units
    foreign = BONUS | [tile is Tile.JOKER and tile not in rules.tiles for tile in CLASSES]
    hand = np.array(chosen.parts.members)
    nearest = hand[chosen.grouping.distances[hand].argmin(axis=0)]
    placed = (reach < priors.groups.flower_reach) & (tiles.probabilities[:, BACK] < 0.5)
    placed &= np.abs(np.log(units / units[nearest])) < p.candidate_misfit
    placed &= ~faces_another_seat(chosen.grouping.frame, reach, priors.groups)
    odd = (tiles.probabilities @ foreign > p.part_of_a_flower) & (placed | (tiles.covered > 0))
    odd |= placed & (tiles.covered > p.surely_covered) & ~tiles.cut_off  # whatever it seems to show
    return odd & ~is_out_of_frame(tiles, reach, priors.groups)


def _lie_as_flowers(chosen: OrderedHand, reach: np.ndarray, left: np.ndarray) -> np.ndarray:
    """Which lookalikes lie upright by the hand and far from other strays, where flowers count."""
    grouping, priors = chosen.grouping, chosen.decoder.priors
    are_played = any(tile.is_bonus for tile in chosen.decoder.rules.tiles)
    placed = left & (reach < priors.hand.lookalike_reach) & (grouping.frame.sideways < 0)
    placed &= (grouping.distances[:, left] < priors.search.company_reach).sum(axis=1) == 1
    return are_played & placed & _LOOKALIKES[chosen.detections.probabilities.argmax(axis=1)]


def _fourths(
    chosen: OrderedHand, selection: Selection, left: np.ndarray, alone: np.ndarray
) -> Iterator[Doubt]:
    p, tiles = chosen.decoder.priors.hand, chosen.detections
    covers = np.concatenate([tiles[left].quads, selection.candidates.quads])
    covers = covers[np.append(tiles.covered[left], selection.candidates.covered) > p.surely_covered]
    for pung, is_melded in chosen.decoded.pungs():
        face, reach = chosen.decoded.faces[pung[0]], chosen.grouping.distances[list(pung)].min(0)
        beside = left & (reach < np.where(alone, p.fourth_reach, p.fourth_touching))
        alike = [t for t in np.flatnonzero(beside).tolist() if tiles.likeliest(t) == face]
        around = geometry.grown(tiles.quads[list(pung)], p.cover_reach)
        is_covered = geometry.overlaps(around, covers).any()
        is_covered |= (tiles.covered[list(pung)] > p.surely_covered).any()
        in_row = any(len(group) > 3 and set(pung) & set(group) for group in chosen.grouping.groups)
        if alike:
            turned = bool(chosen.grouping.frame.sideways[alike[0]] > 0)
            yield belonging.maybe_fourth(chosen, alike[0], pung, added=is_melded and turned)
        elif is_covered and (is_melded or not in_row):
            yield belonging.covered_fourth(chosen, pung)


def _would_win(chosen: OrderedHand, tile: int) -> bool:
    """Whether a hand that is one tile short wins with this one."""
    decoded, parts = chosen.decoded, chosen.parts
    if decoded.complete or parts.size % 3 != 1:
        return False
    face = playing_faces(chosen.detections.probabilities[tile])[0][0]
    layout = replace(decoded.layout, parts=replace(parts, concealed=(*parts.concealed, tile)))
    return chosen.decoder.judged(layout, {**decoded.faces, tile: face}).complete

"""Tells a back from a blank white dragon, which no crop can by itself: by the tiles beside it."""

from dataclasses import replace

import numpy as np

from scorer import Tile
from vision import geometry
from vision.detections import BACK, CLASSES, Detections
from vision.priors import ClassifierPriors

_WHITE = CLASSES.index(Tile.WHITE)


def with_blanks_compared(tiles: Detections, crops: np.ndarray, p: ClassifierPriors) -> Detections:
    """A blank in the colour of its neighbours' faces leans to the dragon, another to a back."""
    probabilities, centres = tiles.probabilities.copy(), tiles.quads.mean(axis=1)
    blank = probabilities[:, _WHITE] + probabilities[:, BACK]
    marked = np.flatnonzero((blank < p.marked_blank) & (probabilities.max(axis=1) > p.marked_clear))
    if len(marked) < p.marked_neighbours:
        return tiles
    margin = round(p.blank_margin * crops.shape[1])
    middles = crops[:, margin:-margin:4, margin:-margin:4].reshape(len(crops), -1, 3)
    for tile in np.flatnonzero(blank > p.blank):
        low, own, high = np.quantile(middles[tile], (0.05, 0.5, 0.95), axis=0)
        if (high - low).max() > p.frame_contrast * own.max():
            continue
        nearest = np.linalg.norm(centres[marked] - centres[tile], axis=1).argsort()
        around = middles[marked[nearest[: p.marked_neighbours]]].reshape(-1, 3)
        brightness = around.sum(axis=1)
        if np.median(brightness) < p.black_set * np.quantile(brightness, 0.97):
            continue  # black sets have black backs
        ground = np.median(around[brightness >= np.median(brightness)], axis=0)
        ratios = np.log((own + p.colour_floor) / (ground + p.colour_floor))
        distance = np.linalg.norm(ratios - ratios.mean()) + p.brightness_weight * abs(ratios.mean())
        is_flanked = _lies_between(tiles.quads[tile], centres[marked[nearest[:2]]], p)
        least = p.flanked_odds if is_flanked else p.colour_odds[0]
        odds = np.clip(p.colour_slope * (distance - p.same_colour), least, p.colour_odds[1])
        pair = probabilities[tile, [_WHITE, BACK]] * (1, np.exp(odds))
        probabilities[tile, [_WHITE, BACK]] = blank[tile] * pair / pair.sum()
    return replace(tiles, probabilities=probabilities)


def _lies_between(quad: np.ndarray, pair: np.ndarray, p: ClassifierPriors) -> bool:
    """Whether it has these two centres close on either side, as a back in a row seldom has."""
    steps = (pair - quad.mean(axis=0)) / geometry.sizes(quad)
    is_close = np.linalg.norm(steps, axis=1).max() < p.flanked_reach
    return bool(is_close and np.linalg.norm(steps.sum(axis=0)) < p.flanked_offset)

"""Batches for the classifier: patches drawn by how hard they are, and varied at random."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from vision import geometry
from vision.detections import BONUS, NO_TILE
from vision.synth.covers import covered_shares
from vision.training import augment
from vision.training.engraving import engraved
from vision.training.examples import ANY_BONUS, ANY_WAY_UP, NO_TILES, UNKNOWN, balanced_weights
from vision.training.patches import CROP_SIZE, CROP_SPAN, PATCH_SIZE, PLAIN_FACES, Patches
from vision.training.red_ink import dyed_red

_SYNTHETIC_SHARE, _NO_TILES_SHARE = 0.53, 0.07
_EASIEST, _USUAL, _HARDEST = 0.15, 0.3, 0.8
"""A cap keeps wrong labels and unreadable crops from taking over."""
_FLOWER_WEIGHT = 1.5
_ENGRAVED_SHARE, _GRAZED_SHARE = 0.035, 0.2
_BATCHES_A_DRAW = 50
_COVERED = (0.08, 0.25)
"""A tile is clear with less than the first share of it hidden, and covered past the second."""
_TILE = geometry.from_xywhr(np.array([CROP_SIZE / 2, CROP_SIZE / 2, CROP_SPAN, CROP_SPAN, 0]))


class CropBatch(NamedTuple):
    """Crops with their faces, and which of the four ways up each may be."""

    crops: Any
    faces: Any
    ups: Any
    traits: Any
    """Whether each is a red five, and whether it is covered: 1, 0 or `UNKNOWN`."""
    patches: Any
    """The index of each crop's patch."""


class Hardness:
    """How badly each patch was last read. It lies in a file, which several processes share."""

    def __init__(self, path: Path, count: int) -> None:
        self._above_usual = np.memmap(path, np.float32, "r+" if path.exists() else "w+", 0, count)

    def weights(self) -> np.ndarray:
        """How often each patch should come up."""
        return _EASIEST + _USUAL + self._above_usual

    def update(self, batch: CropBatch, losses: np.ndarray) -> None:
        """Take in how a batch went. A covered crop says little about its patch."""
        clear = np.asarray(batch.traits[:, 1]) < 1
        patches, latest = (
            np.asarray(batch.patches)[clear],
            np.fmin(losses[clear], _HARDEST) - _USUAL,
        )
        self._above_usual[patches] = 0.4 * self._above_usual[patches] + 0.6 * latest


def crop_batches(parts: Sequence[Path], size: int, hardness_file: Path) -> Iterator[CropBatch]:
    """Endless batches. A patch that was misread comes up more often, as most are soon easy."""
    rng = np.random.default_rng()  # unseeded, or a resumed run would repeat its batches
    patches = Patches(parts)
    hardness = Hardness(hardness_file, len(patches.faces))
    weights = balanced_weights(patches.sources, _SYNTHETIC_SHARE, _NO_TILES_SHARE)
    weights /= np.bincount(patches.faces, weights)[patches.faces] ** 0.4  # rare faces come oftener
    flowers = np.isin(patches.faces, np.flatnonzero(BONUS))
    weights[flowers | (patches.faces == ANY_BONUS)] *= _FLOWER_WEIGHT
    graftable = flowers & np.isin(patches.ups, (1, 2, 4, 8))
    donors = np.flatnonzero(graftable & ~np.char.startswith(patches.sources, "synthetic"))
    pictures = np.flatnonzero(patches.sources == NO_TILES)
    while True:
        odds = weights * hardness.weights()
        for chosen in rng.choice(len(weights), (_BATCHES_A_DRAW, size), p=odds / odds.sum()):
            turns, varied = rng.integers(4, size=size), []
            faces, ways, reds = patches.faces[chosen], patches.ups[chosen], patches.reds[chosen]
            for row, (index, turn) in enumerate(zip(chosen, turns, strict=True)):
                patch = patches.pixels(index)
                if graftable[index] and len(donors) and rng.random() < 0.35:
                    patch = _grafted(patches, index, rng.choice(donors), rng)
                elif len(pictures) and _takes_engraving(patch, faces[row], rng):
                    patch = engraved(patch, patches.pixels(rng.choice(pictures)), CROP_SPAN, rng)
                    faces[row], ways[row], reds[row] = ANY_BONUS, ANY_WAY_UP, UNKNOWN
                varied.append(_varied(patch, turn, faces[row], reds[row], rng))
            crops, *traits = zip(*varied, strict=True)
            ups = ways[:, None] >> (np.arange(4) - turns[:, None]) % 4 & 1
            yield CropBatch(np.stack(crops), faces, ups > 0, np.array(traits, np.float32).T, chosen)


def _takes_engraving(patch: np.ndarray, face: int, rng: np.random.Generator) -> bool:
    """Now and then, for the face of a light tile."""
    return face not in PLAIN_FACES[1:] and rng.random() < _ENGRAVED_SHARE and _is_light(patch)


def _is_light(patch: np.ndarray) -> bool:
    return bool(np.median(patch[30:54:3, 30:54:3]) > 90)


def _grafted(patches: Patches, index: int, donor: int, rng: np.random.Generator) -> np.ndarray:
    """A flower with another's picture under its own writing, so that it is read by the writing."""
    turns = [int(patches.ups[each]).bit_length() - 1 for each in (index, donor)]
    own, other = (
        np.rot90(patches.pixels(each), n) for each, n in zip((index, donor), turns, strict=True)
    )
    margin = (PATCH_SIZE - CROP_SPAN) // 2 + 2
    picture = np.s_[margin + rng.integers(19, 25) : -margin, margin:-margin]
    grounds = [
        np.sort(each[picture][::4, ::4].reshape(-1, 3), axis=0)[-12] + 1.0 for each in (own, other)
    ]
    grafted = own.copy()
    grafted[picture] = np.minimum(other[picture] * (grounds[0] / grounds[1]), 255)
    return np.ascontiguousarray(np.rot90(grafted, -turns[0]))


def _varied(
    patch: np.ndarray, turns: int, face: int, red: int, rng: np.random.Generator
) -> tuple[np.ndarray, int, int]:
    """A crop as another set, light and camera might give it; whether it is red; whether covered."""
    marked = face not in PLAIN_FACES
    other_inks, negative, grey = (rng.random(3) < (0.08 * marked, 0.05 * marked, 0.04)).tolist()
    if red == 0 and rng.random() < 0.2 and _is_light(patch):
        patch, red = dyed_red(patch, CROP_SPAN, rng), 1
    crop = _framed(patch, turns, rng)
    if rng.random() < 0.3:
        crop = augment.wavy(crop, rng)
    is_grazed = rng.random() < _GRAZED_SHARE
    if is_grazed:
        crop = augment.grazed(crop, rng)
    if other_inks:
        crop = np.ascontiguousarray(crop[..., rng.permutation(3)])
    if marked and rng.random() < 0.12:  # bolder or finer strokes
        operation = cv2.erode if rng.random() < 0.6 else cv2.dilate
        crop = cv2.addWeighted(crop, 0.3, operation(crop, np.ones((2, 2))), 0.7, 0)
    hidden = 0.0
    if not negative and rng.random() < (0.16 if face == NO_TILE else 0.07):
        hidden = float(covered_shares(_TILE[None], augment.cover(crop, _TILE, rng))[0])
    elif rng.random() < 0.1:
        crop = augment.glossy(crop, rng)
    elif rng.random() < 0.04:  # past the photo's edge, its last pixels are repeated
        sideways, edge = np.rot90(crop, int(rng.integers(4))), rng.integers(22, 58)
        sideways[edge:], red = sideways[edge], UNKNOWN
    crop = augment.recoloured(crop, rng, negative=negative, grey=grey)
    crop = augment.degraded(crop, rng, 0.8 if is_grazed else 0.45)
    covered = 0 if hidden < _COVERED[0] else 1 if hidden > _COVERED[1] else UNKNOWN
    return crop, UNKNOWN if other_inks or negative or grey or covered else red, covered


def _framed(patch: np.ndarray, turns: int, rng: np.random.Generator) -> np.ndarray:
    """A crop as a detector might cut it, turned clockwise by so many quarters."""
    askew = rng.uniform(-0.8, 0.8) if rng.random() < 0.05 else rng.normal(0, 0.06)
    cos, sin = math.cos(turns * math.pi / 2 + askew), math.sin(turns * math.pi / 2 + askew)
    warp = np.diag(np.exp(rng.normal(0, 0.06, 2) + rng.normal(0, 0.05)))
    warp[0, 1] = warp[1, 0] = rng.normal(0, 0.07)
    linear = np.array([[cos, -sin], [sin, cos]]) @ warp
    shift = (CROP_SIZE - 1) / 2 + rng.normal(0, 2.4, 2) - linear.sum(axis=1) * (PATCH_SIZE - 1) / 2
    matrix = np.column_stack([linear, shift])
    return cv2.warpAffine(patch, matrix, (CROP_SIZE, CROP_SIZE), borderMode=cv2.BORDER_REPLICATE)

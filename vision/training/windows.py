"""Batches for the detector: square windows, turned and scaled at random."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from vision import geometry
from vision.recognition.model import PADDING
from vision.synth.covers import covered_shares
from vision.training import augment
from vision.training.examples import Example, balanced_weights, load_examples

STRIDE = 8
_SMALL, _LARGE = 224, 448
_LARGE_SHARE = 0.2
"""Only large windows have bare table far from any edge, where it would else see tiles."""
_SYNTHETIC_SHARE, _NO_TILES_SHARE = 0.46, 0.17
_TRUSTED_SHARE = 0.6
_GRAZED_SHARE = 0.12
"""Of real windows. They are squashed, as few real photos were taken from low down."""
_COMPANY_REACH = 1.5
"""In tile sizes, from centre to centre."""
_LEAST_VISIBLE = 0.27
"""A tile that shows less than this share, under a finger or past the edge, may be missed."""


class WindowBatch(NamedTuple):
    """Square pictures, the cells that the loss skips, and each tile with its picture's index."""

    pixels: Any
    skipped: Any
    boxes: Any
    """Centre, size and angle."""
    owners: Any


_Window = tuple[np.ndarray, np.ndarray, np.ndarray]
"""One picture, its skipped cells and its boxes."""


def window_batches(parts: Sequence[Path], size: int) -> Iterator[WindowBatch]:
    """Endless batches of `size` small windows, or of as many pixels in large ones."""
    rng = np.random.default_rng()  # unseeded, or a resumed run would repeat its batches
    examples = [each for part in parts for each in load_examples(part) if _fit_for_detector(each)]
    sources = np.array([example.source for example in examples])
    weights = balanced_weights(sources, _SYNTHETIC_SHARE, _NO_TILES_SHARE)
    while True:
        side = _LARGE if rng.random() < _LARGE_SHARE else _SMALL
        count = size * _SMALL**2 // side**2
        each = min(4, max(1, count // 8))  # decoding a picture costs more than cutting a window
        chosen = rng.choice(len(examples), count // each, p=weights)
        windows = (w for index in chosen for w in _windows(examples[index], side, each, rng))
        pixels, skipped, boxes = zip(*windows, strict=True)
        owners = np.repeat(np.arange(len(boxes)), [len(each) for each in boxes])
        yield WindowBatch(np.stack(pixels), np.stack(skipped), np.concatenate(boxes), owners)


def typical_windows(parts: Sequence[Path], count: int) -> list[np.ndarray]:
    """So many batches of one small window each, to calibrate a quantised detector on."""
    batches = (batch.pixels for batch in window_batches(parts, 4))
    return list(islice((each[:1] for each in batches if each.shape[1] == _SMALL), count))


def _fit_for_detector(example: Example) -> bool:
    """Level boxes that overlap are drawn around tilted tiles, and would teach wrong angles."""
    boxes = example.quads[example.level]
    if len(boxes) < 4:
        return not len(boxes)
    return float(np.sort(geometry.overlaps(boxes, boxes), axis=1)[:, -2].mean()) < 0.07


def _windows(
    example: Example, side: int, count: int, rng: np.random.Generator
) -> Iterator[_Window]:
    if len(example.quads):
        wanted = float(np.clip(np.exp(rng.normal(math.log(30), 0.45)), 12, 84))
        scale = wanted / float(np.median(geometry.sizes(example.quads)))
    else:
        scale = float(np.exp(rng.uniform(math.log(0.45), math.log(2.4))))
    halved = scale < 0.6
    pixels = example.pixels(halved=halved)
    for _ in range(count):
        extent = np.array(pixels.shape[1::-1]) * (1 + halved)
        matrix = _placement(example, extent, scale * rng.uniform(0.85, 1.15), side, rng)
        on_pixels = matrix * ((2, 2, 1) if halved else 1)
        on_pixels[:, 2] += on_pixels[:, :2].sum(axis=1) / 2 - 0.5
        picture = cv2.warpAffine(pixels, on_pixels, (side, side), borderValue=PADDING)
        quads = geometry.transformed(example.quads, matrix)
        quads = quads[:, ::-1] if np.linalg.det(matrix[:, :2]) < 0 else quads
        quads = quads[((quads.max(axis=1) > 0) & (quads.min(axis=1) < side)).all(axis=1)]
        if rng.random() < 0.15:
            picture = np.ascontiguousarray(picture[..., rng.permutation(3)])
        visible = _share_inside(quads, np.array([(0, 0), (side, side)])) - _cover(
            picture, quads, rng
        )
        picture = augment.recoloured(
            picture, rng, negative=rng.random() < 0.04, grey=rng.random() < 0.04
        )
        picture = augment.degraded(picture, rng, 0.6)
        visible = np.minimum(visible, _cut_off(picture, quads, rng))
        # Photos whose labels may have gaps still have to teach what real tables look like.
        trusted = example.complete or rng.random() < _TRUSTED_SHARE
        shown = visible > _LEAST_VISIBLE
        unsure = np.concatenate(
            [geometry.transformed(example.ignored, matrix), quads[~shown & (visible > 0.05)]]
        )
        yield picture, _skipped(quads[shown], unsure, side, trusted), _boxes(quads[shown])


def _share_inside(quads: np.ndarray, box: np.ndarray) -> np.ndarray:
    """About how much of each quad lies within a level box, given by two corners."""
    low, high = quads.min(axis=1), quads.max(axis=1)
    return ((np.clip(high, *box) - np.clip(low, *box)) / (high - low)).prod(axis=1)


def _cover(picture: np.ndarray, quads: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """At times put a finger or glare on a tile. Return the share of each tile that it hides."""
    if not len(quads) or rng.random() > 0.3:
        return np.zeros(len(quads))
    return covered_shares(quads, augment.cover(picture, _a_tile(quads, rng), rng))


def _a_tile(quads: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """One of the quads, oftener one with little company: only its own look shows a lone tile."""
    centres = quads.mean(axis=1)
    apart = np.linalg.norm(centres[:, None] - centres, axis=2) / geometry.sizes(quads)
    weights = (apart < _COMPANY_REACH).sum(axis=1) ** -2.0
    return rng.choice(quads, p=weights / weights.sum())


def _cut_off(picture: np.ndarray, quads: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """At times let the photo end within a tile. Return the share of each tile that is left."""
    box = np.array([(0, 0), picture.shape[:2]])
    if len(quads) and rng.random() < 0.12:
        quad, (end, axis) = quads[rng.integers(len(quads))], rng.integers(2, size=2)
        edge = rng.uniform(quad[:, axis].min(), quad[:, axis].max())
        box[end, axis] = edge = int(np.clip(edge, 0, len(picture)))
        np.swapaxes(picture, 0, 1 - axis)[slice(edge, None) if end else slice(edge)] = PADDING
    return _share_inside(quads, box)


def _placement(
    example: Example, extent: np.ndarray, scale: float, side: int, rng: np.random.Generator
) -> np.ndarray:
    """The affine map from the picture to a window. Most windows are level, as in reading."""
    centre, angle = rng.random(2) * extent, rng.uniform(0, math.tau)
    if len(example.decoys) and rng.random() < (0.1 if len(example.quads) else 0.6):
        centre = example.decoys[rng.integers(len(example.decoys))].mean(axis=0)
        centre += rng.uniform(-0.3, 0.3, 2) * side / scale
        angle *= rng.random() < 0.5
    elif len(example.quads):
        box = geometry.to_xywhr(_a_tile(example.quads, rng))
        if rng.random() < 0.8:
            centre = box[:2] + rng.uniform(-0.35, 0.35, 2) * side / scale
        if rng.random() < 0.55:
            angle = rng.normal(0, 0.09) - box[4] + rng.integers(4) * math.pi / 2
    cos, sin = math.cos(angle), math.sin(angle)
    stretch = np.diag(np.exp(rng.normal(0, 0.07 if example.synthetic else 0.12, 2)))
    if not example.synthetic and rng.random() < _GRAZED_SHARE:
        stretch = np.array([(1.2, rng.normal(0, 0.25)), (0, rng.uniform(0.4, 0.75))])
    mirror = np.diag([rng.choice([-1, 1]), 1])  # harmless here: the detector names no faces
    linear = mirror @ np.array([[cos, -sin], [sin, cos]]) @ stretch * scale
    return np.column_stack([linear, side / 2 - linear @ centre])


def _skipped(quads: np.ndarray, unsure: np.ndarray, side: int, trusted: bool) -> np.ndarray:
    """The cells that may hold a tile which has no label."""
    skipped = np.full((side // STRIDE,) * 2, not trusted, np.uint8)
    areas = [(geometry.grown(quads, 1.8), 0), (unsure, 1), (geometry.grown(quads, 0.7), 0)]
    for group, value in areas:
        for quad in ((group / STRIDE - 0.5) * 16).astype(np.int32):
            cv2.fillConvexPoly(skipped, quad, (value,), shift=4)
    return skipped.astype(bool)


def _boxes(quads: np.ndarray) -> np.ndarray:
    boxes = geometry.to_xywhr(quads)
    quarters = np.round(boxes[:, 4] / (math.pi / 2))
    boxes[:, 4] -= quarters * math.pi / 2  # within 45° of level, whichever side is the longer
    boxes[quarters % 2 == 1, 2:4] = boxes[quarters % 2 == 1, 3:1:-1]
    return boxes.astype(np.float32)

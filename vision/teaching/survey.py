"""Finds the tiles in a photo of a set, and cuts out the pictures to teach with."""

from dataclasses import dataclass, replace
from random import Random

import numpy as np

from vision import geometry
from vision.detections import Detections
from vision.recognition.backend import Pixels, scale_of
from vision.recognition.likeness import halved
from vision.recognition.mirror import MirroredPixels
from vision.recognition.recogniser import Recogniser

VIEWS = 6
_LEAST_PRESENCE = -1
_JITTER = 0.04
"""Of a view's corners, in tile sizes."""


@dataclass(frozen=True, eq=False)
class Survey:
    """The tiles of one photo, row by row as their glyphs stand."""

    name: str
    tiles: Detections
    """Each outline starts at its glyph's top left."""
    views: np.ndarray
    """For each tile, `VIEWS` crops as other photos may show it. The first is upright and exact."""
    places: tuple[tuple[int, int], ...]
    """For each tile, its row and its place in that row, from 1."""


async def survey(pixels: Pixels, recogniser: Recogniser, name: str) -> Survey:
    """Look at a photo of some or all of a set."""
    tiles, pixels = await recogniser.recognise(pixels)
    if len(tiles):
        tiles = await recogniser.looks(pixels).closer(tiles, tiles.quads)
    tiles = tiles[tiles.presence > _LEAST_PRESENCE]
    if not len(tiles):
        return Survey(name, tiles, np.zeros(0), ())
    corners = (tiles.ups.argmax(axis=1)[:, None] + np.arange(4)) % 4
    tiles = replace(tiles, quads=np.take_along_axis(tiles.quads, corners[..., None], axis=1))
    rows = _rows(tiles.quads)
    tiles = tiles[np.concatenate(rows)]
    step = -1 if isinstance(pixels, MirroredPixels) else 1
    places = [(r, n) for r, row in enumerate(rows, 1) for n in range(1, len(row) + 1)[::step]]
    return Survey(name, tiles, await _views(pixels, recogniser, tiles.quads), tuple(places))


def _rows(quads: np.ndarray) -> list[list[int]]:
    """The tiles in rows from the top, each from the left, with most of the glyphs upright."""
    across, down = (each @ (1, 1j) for each in geometry.axes(quads))
    heading = np.angle((across / abs(across)).sum())
    tilts = np.angle(across * np.exp(-1j * heading))
    heading += np.median((tilts + np.pi / 4) % (np.pi / 2) - np.pi / 4)
    centres = quads.mean(axis=1) @ (1, 1j) * np.exp(-1j * heading) / np.median(abs(down))
    rows: list[list[int]] = []
    for tile in np.argsort(centres.real).tolist():
        offsets = [abs(centres[tile].imag - centres[row[-1]].imag) for row in rows]
        if min(offsets, default=1) < 0.5:
            rows[np.argmin(offsets)].append(tile)
        else:
            rows.append([tile])
    return sorted(rows, key=lambda row: centres[row].imag.mean())


async def _views(pixels: Pixels, recogniser: Recogniser, quads: np.ndarray) -> np.ndarray:
    """Each tile turned, framed a little otherwise, and every third time as if farther off."""
    rng, views = Random(0), []
    for view in range(VIEWS):
        noise = np.reshape([rng.gauss(0, _JITTER) for _each in quads.flat], quads.shape)
        moves = noise * geometry.sizes(quads)[:, None, None] * (view > 0)
        outlines = (np.roll(quads, view, axis=1) + moves) * scale_of(pixels)
        crops = await recogniser.classifier.crops(pixels, outlines)
        if view % 3 == 2 and crops.shape[1] % 2 == 0:
            crops = halved(crops).repeat(2, axis=1).repeat(2, axis=2)
        views.append(crops)
    return np.stack(views, axis=1)

"""Photos that show the table in a mirror, as front cameras take them: telling, and turning back."""

from collections import Counter
from dataclasses import replace

import numpy as np

from scorer import Tile
from vision import geometry
from vision.detections import CLASSES, Detections
from vision.hand.reading import Reading
from vision.priors import MirrorPriors
from vision.recognition.backend import Pixels
from vision.recognition.classifier import Classified, TileClassifier

_WRITTEN = [i for i, tile in enumerate(CLASSES) if tile[-1] in "mzf" and tile is not Tile.WHITE]
"""The faces with writing. Dots and bamboos look as good in a mirror."""


class MirroredPixels:
    """Other `Pixels`, with left and right swapped."""

    def __init__(self, pixels: Pixels) -> None:
        self._pixels, self.size, self.full_size = pixels, pixels.size, pixels.full_size
        self._swap = np.array([(-1, 0, self.size[0]), (0, 1, 0), (0, 0, 1)])

    async def warp(self, matrix: np.ndarray, size: tuple[int, int]) -> np.ndarray:
        return await self._pixels.warp(matrix @ self._swap, size)

    async def cut(self, quads: np.ndarray, size: int, span: float) -> np.ndarray:
        return await self._pixels.cut(geometry.transformed(quads, self._swap[:2]), size, span)

    async def shrink(self, size: tuple[int, int]) -> np.ndarray:
        return (await self._pixels.shrink(size))[:, ::-1]

    async def sharper(self) -> "MirroredPixels":
        return MirroredPixels(await self._pixels.sharper())


async def is_mirrored(
    classifier: TileClassifier, crops: np.ndarray, answers: Classified, p: MirrorPriors
) -> bool:
    """Whether these tiles, the best seen first, are clearer to the classifier in a mirror.

    `answers` are those for the crops as they are. Each face votes once before any votes twice.
    """
    counts, order = Counter[int](), []
    for tile, face in enumerate(answers.logits.argmax(axis=1).tolist()):
        counts[face] += 1
        order += [(counts[face], tile)] * (face in _WRITTEN)
    voters, vote = [tile for _count, tile in sorted(order)[: p.voters]], 0.0
    votes: list[float] = []
    while len(votes) < len(voters) and abs(vote) < p.settled:
        more = voters[len(votes) : len(votes) + p.voters_at_once]
        flipped = await classifier.classify(crops[more, :, ::-1], careful=False)
        votes += (_clarity(flipped) - _clarity(answers)[more]).clip(-p.most, p.most).tolist()
        vote = sum(votes) / len(votes) ** 0.5
    return vote > p.least


def _clarity(answers: Classified) -> np.ndarray:
    """For each crop, the log odds of its likeliest face, and those of its likeliest way up."""
    ranked = np.sort(answers.logits), np.sort(answers.up_logits)
    face, up = (each[:, -1] - np.logaddexp.reduce(each[:, :-1], axis=1) for each in ranked)
    return face + up


def mirrored_quads(quads: np.ndarray, width: int) -> np.ndarray:
    """Where the mirror image of a photo this wide has these outlines, still clockwise."""
    return quads[..., [1, 0, 3, 2], :] * (-1, 1) + (width, 0)


def mirrored_tiles(tiles: Detections, width: int) -> Detections:
    """The same tiles in the mirror image of a photo this wide, where left and right are swapped."""
    return replace(tiles, quads=mirrored_quads(tiles.quads, width), ups=tiles.ups[:, [0, 3, 2, 1]])


def in_mirror(reading: Reading, width: int) -> Reading:
    """The same hand, with its outlines where the mirror image of a photo this wide has them."""
    quads = (mirrored_quads(np.array(tile.corners), width) for tile in reading.tiles)
    tiles = zip(reading.tiles, map(geometry.as_quad, quads), strict=True)
    doubts = (
        replace(
            doubt,
            answers=tuple(
                replace(each, instead=each.instead and in_mirror(each.instead, width))
                for each in doubt.answers
            ),
        )
        for doubt in reading.doubts
    )
    placed = tuple(replace(tile, corners=corners) for tile, corners in tiles)
    return Reading(placed, reading.hand, tuple(doubts), mirrored=True)

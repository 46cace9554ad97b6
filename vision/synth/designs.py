"""Tile designs: the marks of each face, from drawings or lifted off photographed tiles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image

from scorer import Tile

MARKS_SIZE = (96, 128)
"""Width and height of the RGBA pictures that a design holds."""

FACES = tuple(tile for tile in Tile if tile != Tile("back"))
INDEX_LETTERS = {"1z": "E", "2z": "S", "3z": "W", "4z": "N", "5z": "P", "6z": "F", "7z": "C"}
"""What export sets print on the honours."""


@dataclass(frozen=True)
class Design:
    """For each face, one or more pictures of its marks on a transparent ground."""

    name: str
    marks: Mapping[Tile, Sequence[np.ndarray]]
    names_flowers: bool = True
    """Whether its flowers and seasons show which they are."""

    def pick(self, tile: Tile, rng: Random) -> np.ndarray:
        """One picture of the face."""
        return rng.choice(self.marks[tile])


@cache
def own_design() -> Design:
    """The project's own drawings."""
    from vision.drawing.faces.raster import face_image

    return Design("hupai", {tile: [_fitted(face_image(tile, 192))] for tile in FACES})


def drawn_design(folder: Path) -> Design:
    """A design from a folder of transparent pictures named `<tile>.png`."""
    paths = {tile: folder / f"{tile}.png" for tile in FACES}
    marks = {
        tile: [_fitted(np.asarray(Image.open(path).convert("RGBA")))]
        for tile, path in paths.items()
        if path.is_file()
    }
    return Design(folder.name, marks)


def crop_paths(folder: Path) -> dict[Tile, list[Path]]:
    """The upright single-tile photos under `folder/<tile>/`."""
    found = {tile: sorted((folder / tile).glob("[!.]*.*")) for tile in Tile}
    return {tile: paths for tile, paths in found.items() if paths}


def photographed_design(folder: Path) -> Design:
    """A design whose marks are lifted off upright photos of single tiles."""
    marks = {
        tile: [_lifted(np.asarray(Image.open(path).convert("RGB"))) for path in paths]
        for tile, paths in crop_paths(folder).items()
        if tile in FACES
    }
    return Design(folder.name, marks)


def _fitted(rgba: np.ndarray) -> np.ndarray:
    """At the common size, and without the outline that some drawings put around the face."""
    marks = np.array(Image.fromarray(rgba).resize(MARKS_SIZE, Image.Resampling.LANCZOS))
    rim = np.ones(marks.shape[:2], bool)
    rim[7:-7, 6:-6] = False
    marks[rim & (marks[..., 3] < 110), 3] = 0
    return marks


def _lifted(crop: np.ndarray) -> np.ndarray:
    """Separate ink from the tile's own colour and lighting."""
    crop = cv2.resize(crop, MARKS_SIZE, interpolation=cv2.INTER_AREA)
    ground = cv2.blur(cv2.morphologyEx(crop, cv2.MORPH_CLOSE, np.ones((41, 41))), (21, 21))
    through = np.clip(crop / np.maximum(ground * 0.93, 1), 0, 1)
    alpha = 1 - through.min(axis=2, keepdims=True)
    ink = (through - (1 - alpha)) / np.maximum(alpha, 1e-3)
    inside = np.zeros(crop.shape[:2], np.float32)
    inside[6:-6, 6:-6] = 1
    alpha = np.clip(alpha * 1.15, 0, 1) * cv2.blur(inside, (5, 5))[..., None]
    return (np.concatenate([ink, alpha], axis=2) * 255).astype(np.uint8)

"""Detections from a stock YOLO whose classes are tiles. It cannot tell which way a glyph points."""

import math
from collections.abc import Sequence

import numpy as np

from scorer.errors import quoted
from scorer.language import _
from vision import geometry
from vision.detections import CLASSES, NO_TILE, Detections
from vision.further_looks import FurtherLooks
from vision.labels.label import RED_FIVES, LabelError
from vision.labels.names import UnknownNamesError, resolve_names
from vision.priors import DEFAULT_PRIORS, Priors
from vision.recognition.backend import Pixels, scale_of
from vision.recognition.corrections import CorrectedHand
from vision.recognition.model import ModelError
from vision.recognition.outlines import Outlines, non_maximum_suppression
from vision.recognition.quality import cut_off
from vision.recognition.stock_files import StockModel

_NAMES_SHOWN = 5
_FACELESS = {"unknown": None}
"""The class that some published models have for a tile that they cannot name."""


class StockRecogniser:
    """Stands in for a `Recogniser`. With no classifier, it has nothing to add by looking again."""

    def __init__(self, model: StockModel, priors: Priors = DEFAULT_PRIORS) -> None:
        self._model, self.priors, codes = model, priors, _tile_codes(model)
        faces = np.array([[tile == RED_FIVES.get(c or "", c) for tile in CLASSES] for c in codes])
        faces[~faces.any(axis=1)] = faces.any(axis=0)
        self._faces = faces / faces.sum(axis=1, keepdims=True)
        """A row for each of the model's classes: a 1 at its face, or shared out if it has none."""
        self._is_red = np.array([code in RED_FIVES for code in codes])
        self._boxes(np.zeros((*self._input_size(np.array(model.size))[::-1], 3)))  # fail at once

    async def recognise(self, pixels: Pixels) -> tuple[Detections, Pixels]:
        """Every tile that may be there. Level boxes fit only level rows, so others are turned."""
        tiles = await self._detect(pixels, 0)
        p, angle = self.priors.stock, self._row_angle(tiles)
        if self._model.task == "detect" and abs(angle) > p.level_tilt:
            level = await self._detect(pixels, angle)
            left = abs(math.remainder(self._row_angle(level) - angle, math.pi / 2))
            before, after = (each.presence.clip(0).sum() for each in (tiles, level))
            if left < min(abs(angle) / 2, p.clear_tilt) and after >= p.level_share * before:
                tiles = level
        return tiles, pixels

    def looks(self, pixels: Pixels, corrections: Sequence[CorrectedHand] = ()) -> FurtherLooks:
        """None that finds anything."""
        return FurtherLooks()

    def _row_angle(self, tiles: Detections) -> float:
        quads = tiles.quads[tiles.presence > 0]
        reach = self.priors.detector.row_reach
        return geometry.row_angle(quads, geometry.sizes(quads), reach) if len(quads) else 0

    async def _detect(self, pixels: Pixels, angle: float) -> Detections:
        """Look at the whole photo with `angle` level, letterboxed as ultralytics does it."""
        p, cos, sin = self.priors, math.cos(angle), math.sin(angle)
        turn = np.array([[cos, sin], [-sin, cos]])
        extent = np.abs(turn) @ pixels.size
        scale = (self._model.size / extent).min()
        fitted = np.round(extent * scale).clip(1)
        size = self._input_size(fitted)
        linear, middle = (fitted / extent)[:, None] * turn, (size - fitted) // 2 + fitted / 2
        matrix = np.column_stack([linear, middle - linear @ pixels.size / 2])
        quads, scores = self._boxes(await pixels.warp(matrix, size))
        quads = geometry.transformed(quads, geometry.inverted(matrix))
        inside = (np.abs(quads.mean(axis=1) / pixels.size - 0.5) < 0.5).all(axis=1)
        quads, scores = quads[inside] / scale_of(pixels), scores[inside]
        outlines = Outlines(quads, scores.max(axis=1))
        kept = non_maximum_suppression(outlines, p.detector.iou_in_view, p.detector.most_tiles)
        # Another class of the same tile may come as a box of its own.
        same = geometry.overlaps(kept.quads, quads) > p.detector.iou_between_views
        pooled = [scores[boxes].max(axis=0, initial=0) for boxes in same]
        return self._weighed(kept, np.reshape(pooled, (-1, len(self._faces))), pixels.full_size)

    def _input_size(self, fitted: np.ndarray) -> tuple[int, int]:
        if not (stride := self._model.stride):
            return self._model.size
        width, height = (math.ceil(side / stride) * stride for side in fitted)
        return width, height

    def _boxes(self, view: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The quads that the model finds in a picture, and for each a score of every class."""
        try:
            output = self._model.network(view.transpose(2, 0, 1) / np.float32(255))
            boxes, scores = _decoded(output.astype(float), len(self._faces), self._model.task)
        except Exception as error:  # neither runtime's errors share a narrower base
            message = _("{path} does not run on colour photos as a YOLO detect or obb model does.")
            raise ModelError(message.format(path=self._model.path)) from error
        best = scores.max(axis=1)
        likely = (best > self.priors.detector.least_score) & (boxes[:, 2:4] > 1).all(axis=1)
        found = np.flatnonzero(likely & np.isfinite(boxes).all(axis=1))
        found = found[np.argsort(-best[found], kind="stable")][: self.priors.stock.most_boxes]
        return geometry.from_xywhr(boxes[found]), scores[found]

    def _weighed(self, kept: Outlines, scores: np.ndarray, size: tuple[int, int]) -> Detections:
        """Classes are scored one by one. What the best falls short by is left to the others."""
        p, count = self.priors, len(scores)
        best = np.minimum(kept.scores, p.classifier.most_score)
        faces = (scores[:, :, None] * self._faces).max(axis=1)
        faces += (1 - best[:, None]) ** 2 * self._faces.any(axis=0) / len(CLASSES)
        odds = np.log(best / (1 - best) * (1 - p.stock.even_score) / p.stock.even_score)
        own = self._faces.T[faces.argmax(axis=1)] == 1
        red, plain = (
            (scores * own * kind).max(axis=1) + p.stock.least_colour
            for kind in (self._is_red, ~self._is_red)
        )
        return Detections(
            kept.quads,
            faces / faces.sum(axis=1, keepdims=True),
            ups=np.full((count, 4), 0.25),
            presence=p.classifier.detector_weight * odds,
            red=np.log(red / plain) * (own & self._is_red).any(axis=1),
            covered=np.full(count, -p.surely_there),
            cut_off=cut_off(kept.quads, size, p.quality),
            disputed=np.full(count, NO_TILE),
        )


def _decoded(output: np.ndarray, classes: int, task: str) -> tuple[np.ndarray, np.ndarray]:
    """Boxes as centre, width, height and angle, and their classes' scores.

    A raw head gives a column for each cell: the box, then every score. An end-to-end head or an
    export with NMS gives a row for each find: the box, a score and a class. An angle comes last.
    """
    angled = int(task == "obb")
    if output.shape[1] == 6 + angled:
        rows, scores = output, np.eye(classes)[output[:, 5].astype(int)] * output[:, 4:5]
        low, high = rows[:, :2], rows[:, 2:4]  # without an angle, these boxes are two corners
        boxes = rows[:, :4] if angled else np.hstack([(low + high) / 2, high - low])
    elif len(output) == 4 + classes + angled:
        rows = output.T
        boxes, scores = rows[:, :4], rows[:, 4 : 4 + classes]
    else:
        raise ValueError(output.shape)
    return np.column_stack([boxes, rows[:, -1] * angled]), scores


def _tile_codes(model: StockModel) -> list[str | None]:
    names = list(model.names.values())
    try:
        codes = resolve_names(names, given=_FACELESS if len(names) > 1 else {})
    except UnknownNamesError as error:
        unknown = [*map(quoted, error.candidates)]
        shown = ", ".join(unknown[:_NAMES_SHOWN] + ["…"] * (len(unknown) > _NAMES_SHOWN))
        message = _("{path} has classes that name no one tile: {names}. Use codes such as 1m.")
        raise ModelError(
            message.format(path=model.path, names=shown), code="model_classes"
        ) from None
    except LabelError as error:
        raise ModelError(f"{model.path}: {error}", code="model_classes") from None
    return [codes[name] for name in names]

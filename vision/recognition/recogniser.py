"""Both networks together: from a photo's pixels to its detections."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import numpy as np

from vision import geometry
from vision.detections import BONUS, NO_TILE, Detections
from vision.further_looks import FurtherLooks
from vision.priors import DEFAULT_PRIORS, Priors
from vision.recognition.backend import Networks, Pixels, scale_of
from vision.recognition.blanks import with_blanks_compared
from vision.recognition.classifier import Classified, TileClassifier, softmax
from vision.recognition.corrections import CorrectedHand, recalled
from vision.recognition.detector import TileDetector, near_size
from vision.recognition.ink import with_inks_compared
from vision.recognition.mirror import MirroredPixels, is_mirrored
from vision.recognition.outlines import Outlines
from vision.recognition.plastic import with_plastic_compared
from vision.recognition.quality import cut_off
from vision.recognition.repairs import relative_areas, with_repairs
from vision.recognition.taught import Refit

_Find = Callable[[Pixels, np.ndarray, np.ndarray], Awaitable[Outlines]]
_Recall = Callable[[Detections], Awaitable[Detections]]


class Recogniser:
    """Detects and names tiles with one model. `refit` corrects it for a taught tile set."""

    def __init__(
        self, networks: Networks, priors: Priors = DEFAULT_PRIORS, refit: Refit | None = None
    ) -> None:
        self.detector = TileDetector(networks, priors.detector)
        self.classifier = TileClassifier(networks, priors.classifier)
        self.priors, self.refit = priors, refit

    async def recognise(self, pixels: Pixels) -> tuple[Detections, Pixels]:
        """Every tile that may be there, and the decoding of the photo that they were cut from.

        A mirrored photo is turned back: the decoding is then `MirroredPixels`.
        """
        p, outlines = self.priors, await self.detector.find(pixels)
        if not len(outlines.quads):
            return Detections(), pixels
        outlines = with_repairs(outlines, p.detector)
        quads = outlines.quads / scale_of(pixels)
        near = near_size(outlines.leading(p.detector), p.detector)
        careful = geometry.sizes(outlines.quads) > p.classifier.careful_size * near
        sharp = await pixels.sharper() if near < p.classifier.small_pixels else pixels
        answers, crops = await self._classified(sharp, quads, careful)
        tiles = self._weighed(Outlines(quads, outlines.scores), answers, pixels.full_size)
        if not isinstance(pixels, MirroredPixels):
            sure = np.flatnonzero((tiles.presence > p.surely_there) & (tiles.covered < 0))
            sure = sure[np.argsort(-geometry.sizes(quads[sure]))]
            own = Classified(*(values[sure] for values in answers))
            if await is_mirrored(self.classifier, crops[sure], own, p.mirror):
                return await self.recognise(MirroredPixels(pixels))
        return _without_rivals(_within_their_set(tiles, crops, p), p), sharp

    def looks(self, pixels: Pixels, corrections: Sequence[CorrectedHand] = ()) -> FurtherLooks:
        """The further looks at the decoding that `recognise` gave. Their finds are corrected."""
        recall = partial(recalled, pixels=pixels, hands=corrections, p=self.priors.corrections)
        return FurtherLooks(
            partial(self._look_at, pixels, recall),
            partial(self._look_again, self.detector.find_around, pixels, recall),
            partial(self._look_again, self.detector.find_afar, pixels, recall),
        )

    async def _look_again(
        self, find: _Find, pixels: Pixels, recall: _Recall, tiles: Detections, hand: np.ndarray
    ) -> Detections:
        """The tiles and the new ones that `find` outlines; the same object if there are none."""
        p, scale = self.priors, scale_of(pixels)
        known = tiles.quads[tiles.presence > p.surely_there] * scale
        found = await find(pixels, hand * scale, known)
        if not len(quads := found.quads / scale):
            return tiles
        answers, crops = await self._classified(pixels, quads)
        more = self._weighed(Outlines(quads, found.scores), answers, pixels.full_size)
        crops = np.concatenate([await self.classifier.crops(pixels, tiles.quads * scale), crops])
        more = await recall(_within_their_set(tiles + more, crops, p)[len(tiles) :])
        # A hand bears out a faint tile, but nothing bears out a faint flower.
        more = more[more.presence > np.where(more.bonus < 0.5, 0, p.surely_there)]
        return _without_rivals(tiles + more, p) if len(more) else tiles

    async def _look_at(self, pixels: Pixels, recall: _Recall, quads: np.ndarray) -> Detections:
        """Ask the classifier alone about places, in the full-size photo, that have no outline.

        Those are kept that may hold a tile, or that something covers.
        """
        inside = (np.abs(quads.mean(axis=1) / pixels.full_size - 0.5) < 0.5).all(axis=1)
        if not inside.any():
            return Detections()
        scores = np.full(inside.sum(), self.priors.classifier.unprompted_score)
        answers, _crops = await self._classified(pixels, quads[inside])
        tiles = self._weighed(Outlines(quads[inside], scores), answers, None)
        bare = tiles.presence <= self.priors.classifier.least_presence
        return await recall(_without_rivals(tiles, self.priors)) + tiles[bare & (tiles.covered > 0)]

    async def name(self, pixels: Pixels, outlines: Outlines) -> Detections:
        """One quick look at each outline of the full-size photo, in the same order."""
        answers, _crops = await self._classified(pixels, outlines.quads, careful=False)
        return self._weighed(outlines, answers, pixels.full_size)

    async def _classified(
        self, pixels: Pixels, quads: np.ndarray, careful: np.ndarray | bool = True
    ) -> tuple[Classified, np.ndarray]:
        """The classifier's answers for quads of the full-size photo, and their crops."""
        crops = await self.classifier.crops(pixels, quads * scale_of(pixels))
        return await self.classifier.classify(crops, careful), crops

    def _weighed(
        self, outlines: Outlines, answers: Classified, size: tuple[int, int] | None
    ) -> Detections:
        """Calibrate the faces, and weigh what both networks say of each tile's presence.

        Given the photo's `size`, a tile that its edge cuts through counts as covered.
        """
        quads, scores = outlines.quads, outlines.scores
        cut = cut_off(quads, size, self.priors.quality) if size else np.zeros(len(quads), bool)
        p, logits = self.priors.classifier, answers.logits[:, :NO_TILE]
        is_tile = np.logaddexp.reduce(logits, axis=1) - answers.logits[:, NO_TILE]
        red, covered = answers.trait_logits.T
        covered = np.where(cut, p.cut_off_odds, covered)
        if self.refit:
            logits = self.refit.adjusted(logits, answers.features)
            red = self.refit.adjusted_red(red, answers.features)
        # The temperature was fitted on whole tiles, and would flatter covered or unfamiliar ones.
        strange = (covered > 0) | (is_tile < p.familiar)
        temperatures = np.where(strange, 1, self.classifier.info.temperature)
        probabilities = softmax(logits / temperatures[:, None])
        likeness = np.maximum(probabilities.max(axis=1), probabilities[:, BONUS].sum(axis=1))
        presence = p.detector_weight * np.log(scores / (1 - np.minimum(scores, p.most_score)))
        presence += p.classifier_weight * np.clip(is_tile, *p.classifier_odds)
        presence += np.where(covered > 0, 0, np.log(likeness))
        ups, disputed = softmax(answers.up_logits), np.full(len(cut), NO_TILE)
        return Detections(quads, probabilities, ups, presence, red, covered, cut, disputed)


def _within_their_set(tiles: Detections, crops: np.ndarray, p: Priors) -> Detections:
    """Judge blanks, and each tile's plastic and ink, by the other tiles in the photo."""
    tiles = with_blanks_compared(tiles, crops, p.classifier)
    return with_inks_compared(with_plastic_compared(tiles, crops, p.classifier), crops, p.ink)


def _without_rivals(tiles: Detections, priors: Priors) -> Detections:
    """Tiles do not overlap: of outlines that do, keep the most convincing in look and size."""
    p = priors.classifier
    tiles = tiles[tiles.presence > p.least_presence]
    sure = tiles.quads[tiles.presence > priors.surely_there]
    misfit = np.abs(np.log(relative_areas(tiles.quads, sure, priors.detector)))
    cost = p.misfit_cost * np.clip(misfit - p.misfit_free, 0, p.misfit_most)
    tiles = tiles[np.argsort(cost - (tiles.presence + np.log(tiles.probabilities.max(axis=1))))]
    areas = geometry.sizes(tiles.quads) ** 2
    shares = geometry.shared_areas(tiles.quads, tiles.quads) / np.minimum.outer(areas, areas)
    kept: list[int] = []
    for tile, row in enumerate(shares):
        if row[kept].max(initial=0) < p.rival_overlap and row[kept].sum() < p.rivals_overlap:
            kept.append(tile)
    return tiles[np.array(kept, int)]

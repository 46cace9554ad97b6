"""The whole way from a photo to a reading: recognition, then layout and hand, then quality."""

import hashlib
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from scorer import Rules, Tile
from scorer.language import _
from vision.assets import released_models
from vision.detections import Detections
from vision.further_looks import FurtherLooks
from vision.hand import presence
from vision.hand.doubts import doubts_about
from vision.hand.extracted import apart_from_extracted
from vision.hand.faces import Decoder
from vision.hand.free_places import places_at_row_ends, places_beside_flowers, places_of_fourths
from vision.hand.looking_again import select_looking_again
from vision.hand.order import OrderedHand, placed
from vision.hand.reading import DoubtKind, Reading, Role
from vision.priors import DEFAULT_PRIORS, Priors
from vision.recognition.backend import Pixels, run_sync
from vision.recognition.corrections import CorrectedHand, recalled
from vision.recognition.mirror import MirroredPixels, in_mirror, mirrored_quads, mirrored_tiles
from vision.recognition.model import ModelError
from vision.recognition.quality import crowding, photo_faults
from vision.recognition.recogniser import Recogniser
from vision.recognition.taught import TaughtSet
from vision.teaching.survey import Survey, survey

if TYPE_CHECKING:
    from vision.photo import Photo
    from vision.recognition.stock import StockRecogniser


async def read_photo(
    pixels: Pixels,
    recogniser: "Recogniser | StockRecogniser",
    rules: Rules,
    indicator: Tile | None = None,
    corrections: Sequence[CorrectedHand] = (),
) -> Reading:
    """The tiles, the hand that they make under these rules, and what to check."""
    detections, pixels = await recogniser.recognise(pixels)
    detections = await recalled(detections, pixels, corrections, recogniser.priors.corrections)
    decoder = Decoder(rules, indicator, recogniser.priors)
    reading = await read_detections(detections, decoder, recogniser.looks(pixels, corrections))
    own = np.array([tile.corners for tile in reading.tiles if tile.role is not Role.OTHER])
    size, priors = reading.hand.size if reading.hand else 0, recogniser.priors
    in_trouble, is_short = size < rules.hand_size, size < priors.search.smallest_win - 1
    in_trouble |= any(doubt.kind in (DoubtKind.TILE, DoubtKind.MISSING) for doubt in reading.doubts)
    faults = await photo_faults(
        pixels, own.reshape(-1, 4, 2), priors.quality, in_trouble=in_trouble, is_short=is_short
    )
    faults += crowding(len(reading.tiles), priors.quality)
    reading = replace(reading, doubts=(*reading.doubts, *faults))
    return (
        in_mirror(reading, pixels.full_size[0]) if isinstance(pixels, MirroredPixels) else reading
    )


@apart_from_extracted
async def read_detections(detections: Detections, decoder: Decoder, looks: FurtherLooks) -> Reading:
    """Lay out and decode, going back to the photo where that may help.

    Once the detector has had its further looks, a hand that is no win has its rows' ends looked at
    and other tiles tried. At last, look beside the pungs for a fourth, and beside the flowers.
    """
    selection = await select_looking_again(detections, decoder, looks)
    for _round in range(decoder.priors.hand.rounds):
        if not selection.lacks_a_win:
            break
        found = await looks.at(places_at_row_ends(selection))
        selection = replace(selection, candidates=selection.candidates + found)
        if not (cheaper := presence.cheaper_selection(selection, decoder)):
            break
        selection = cheaper
    if not selection.hands:
        tiles, p = selection.present, decoder.priors.hand
        return Reading(tuple(placed(tiles, index, p) for index in range(len(tiles))), None)
    theirs = [tile for hand in selection.second_hands[:1] for tile in hand.layout.parts.members]
    chosen = OrderedHand(selection.hands[0], decoder, theirs)
    places = places_of_fourths(selection), places_beside_flowers(selection, chosen.flowers)
    found = await looks.at(np.concatenate(places))
    selection = replace(selection, candidates=selection.candidates + found)
    return Reading(chosen.tiles(), chosen.hand(), tuple(doubts_about(chosen, selection)))


class Reader:
    """`read_photo` on this computer. Threads may share it.

    The model is a folder of hupai's, which a taught set may correct, or a stock YOLO's file.
    """

    def __init__(
        self,
        model: Path | None = None,
        taught: TaughtSet | None = None,
        threads: int | None = None,
        priors: Priors = DEFAULT_PRIORS,
    ) -> None:
        from vision.recognition.native import OnnxNetworks  # a browser has its own
        from vision.recognition.pixels import resized

        path, self._taught = Path(model) if model else released_models(), taught
        self._recogniser: Recogniser | StockRecogniser
        if path.is_file():
            from vision.recognition import stock, stock_files

            yolo = stock_files.open_stock_model(path, threads)
            self._digest, self._recogniser = yolo.digest, stock.StockRecogniser(yolo, priors)
        else:
            networks = OnnxNetworks(path, threads)
            self._digest, self._recogniser = networks.digest, Recogniser(networks, priors)
        if taught:
            classifier = self.recogniser.classifier  # the set may have been taught to another
            crops = np.array([resized(crop, classifier.info.crop_size) for crop in taught.crops])
            answers = run_sync(classifier.classify(crops, careful=False))
            self.recogniser.refit = taught.refit(answers)

    @property
    def recogniser(self) -> Recogniser:
        """The detector and the classifier. Raise ModelError if the model is a stock YOLO."""
        if not isinstance(self._recogniser, Recogniser):
            message = _("A YOLO model cannot be taught a tile set. That needs hupai's own weights.")
            raise ModelError(message, code="model_not_teachable")
        return self._recogniser

    def warn_of_limits(self) -> None:
        """Say what is lost, if the model is a stock YOLO."""
        if not isinstance(self._recogniser, Recogniser):
            message = _(
                "A YOLO model gives no orientation: turned tiles are told by their shape alone "
                "and your side of the table is unknown, so expect more questions about melds, "
                "who gave them and the winning tile. It does not see that a tile is covered."
            )
            warnings.warn(message, stacklevel=1)

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the weights, the taught set or the priors."""
        digests = [self._digest(), *([self._taught.digest] if self._taught else [])]
        if (priors := self._recogniser.priors) != DEFAULT_PRIORS:
            digests.append(hashlib.sha256(repr(priors).encode()).hexdigest()[:16])
        return "+".join(digests)

    def survey(self, photo: "Photo") -> Survey:
        """The tiles in a photo of a set that is to be taught."""
        from vision.recognition.pixels import OpenCvPixels

        return run_sync(survey(OpenCvPixels(photo), self.recogniser, photo.name))

    def read(
        self,
        photo: "Photo",
        rules: Rules,
        indicator: Tile | None = None,
        corrections: Sequence[CorrectedHand] = (),
    ) -> Reading:
        """The tiles, the hand that they make under these rules, and what to check."""
        from vision.recognition.pixels import OpenCvPixels

        pixels = OpenCvPixels(photo)
        return run_sync(read_photo(pixels, self._recogniser, rules, indicator, corrections))

    def detect(self, photo: "Photo") -> tuple[Detections, Callable[[np.ndarray], Detections]]:
        """What the networks see, with no hand in mind, and a way to ask them about other quads."""
        from vision.recognition.pixels import OpenCvPixels

        seen, pixels = run_sync(self._recogniser.recognise(OpenCvPixels(photo)))
        looks, width = self._recogniser.looks(pixels), photo.width
        if not isinstance(pixels, MirroredPixels):
            return seen, lambda quads: run_sync(looks.at(quads))

        def look_at(quads: np.ndarray) -> Detections:
            return mirrored_tiles(run_sync(looks.at(mirrored_quads(quads, width))), width)

        return mirrored_tiles(seen, width), look_at

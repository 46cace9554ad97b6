"""Follows the tiles through a camera's frames, and says what is wrong or which frame to keep.

It only chooses a frame. That frame is then read as any photo is, with all its questions.
"""

from collections import deque
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import reduce
from itertools import cycle
from operator import add
from typing import NamedTuple

import numpy as np

from scorer import Rules
from vision import geometry
from vision.detections import BONUS, Detections
from vision.further_looks import FurtherLooks
from vision.hand.faces import Decoder
from vision.hand.reading import Role
from vision.reader import read_detections
from vision.recognition.backend import Pixels
from vision.recognition.detector import near_size
from vision.recognition.outlines import Outlines
from vision.recognition.quality import cut_off, photo_faults
from vision.recognition.recogniser import Recogniser

FRAMES_KEPT = 3
"""How many frames vote on a tile's face. The one that is chosen is among the last so many."""

_SEARCH_SIDES = (480, 256, 640)  # of the detector's view, by turns, until it finds tiles
_SIDE_RANGE = (192, 640)  # and after that, when it shows them at
_TILE_SIZE = 26  # this size, which is a little under the best but much quicker
_NAMED_A_FRAME = 16
_SAME_TILE = 0.45  # the farthest that an outline moves between frames, in its own sizes
_STILL = 0.25  # and the farthest while the camera is held still
_STILL_SECONDS = 0.45  # for which it must be, so that a camera on its way takes nothing
_PATIENCE_SECONDS = 2.5  # after which a face that still flickers is left to the reader's questions


class Guidance(StrEnum):
    """What keeps the picture from being taken. Those of a photo's faults have their codes."""

    NO_TILES = auto()
    HOLD_STILL = auto()
    MOVE_BACK = auto()
    CUT_OFF = auto()
    COVERED = auto()
    TOO_FEW = auto()
    TOO_DARK = auto()
    TOO_SMALL = auto()
    BLURRED = auto()


class Sight(NamedTuple):
    """What one frame shows. The indexes are into `quads`."""

    quads: np.ndarray
    advice: Guidance
    own: tuple[int, ...] = ()
    """The tiles of the hand, once that is known."""
    at_fault: tuple[int, ...] = ()
    size: int = 0
    """Of the hand."""
    chosen: int | None = None
    """The number of the frame to keep, once the reading is steady."""


@dataclass(eq=False)
class _Track:
    """One tile, with what the classifier said of it in its last frames, by their numbers."""

    quad: np.ndarray
    votes: deque[tuple[int, Detections]] = field(default_factory=lambda: deque(maxlen=FRAMES_KEPT))

    @property
    def voted(self) -> Detections:
        """The latest look, with the faces' probabilities and the odds averaged over all."""
        votes = [vote for _number, vote in self.votes]
        columns = ("probabilities", "presence", "covered")
        means = {name: np.mean([getattr(vote, name) for vote in votes], axis=0) for name in columns}
        return replace(votes[-1], quads=self.quad[None], **means)

    @property
    def is_steady(self) -> bool:
        """Whether the last two looks gave the same face. One flower is as good as another."""
        faces = [int(vote.probabilities.argmax()) for _number, vote in self.votes][-2:]
        return len(faces) == 2 and (faces[0] == faces[1] or bool(BONUS[faces].all()))


class Viewfinder:
    """One opening of the camera. With no `rules` any tiles will do, as for horses."""

    def __init__(self, recogniser: Recogniser, rules: Rules | None) -> None:
        self._recogniser, self._rules, self._priors = recogniser, rules, recogniser.priors
        self._tracks: list[_Track] = []
        self._search_sides = cycle(_SEARCH_SIDES)
        self._moved_at = 0.0
        self._laid_out: tuple[list[_Track], list[_Track], int] = [], [], 0

    async def look(self, pixels: Pixels, number: int, seconds: float) -> Sight:
        """Take in the next frame, which has this number and was captured at this time."""
        found = await self._recogniser.detector.glance(pixels, self._side(pixels))
        is_sure = found.scores > self._priors.detector.sure_score
        quads, scores = found.quads[is_sure], found.scores[is_sure]
        if self._follow(quads) > _STILL:
            self._moved_at = seconds
        if not len(quads):
            is_dark = await self._fault(pixels, quads, in_trouble=True) is Guidance.TOO_DARK
            return Sight(quads, Guidance.TOO_DARK if is_dark else Guidance.NO_TILES)
        await self._vote(pixels, Outlines(quads, scores), number)
        still_for = seconds - self._moved_at
        if not still_for:
            return Sight(quads, Guidance.HOLD_STILL)
        return await self._judged(pixels, quads, number, still_for)

    def _side(self, pixels: Pixels) -> float:
        if len(self._tracks) < (self._priors.detector.enough_tiles if self._rules else 1):
            return next(self._search_sides)
        size = near_size(np.array([track.quad for track in self._tracks]), self._priors.detector)
        return float(np.clip(max(pixels.size) * _TILE_SIZE / size, *_SIDE_RANGE))

    def _follow(self, quads: np.ndarray) -> float:
        """Give each outline its track, and say how far most have moved, in their sizes."""
        before, self._tracks = self._tracks, [_Track(quad) for quad in quads]
        if not before or not len(quads):
            return np.inf
        earlier = np.array([track.quad for track in before]).mean(axis=1)
        steps = np.linalg.norm(quads.mean(axis=1)[:, None] - earlier, axis=2)
        steps /= geometry.sizes(quads)[:, None]
        for index, nearest in enumerate(steps.argmin(axis=1)):
            if steps[index, nearest] < _SAME_TILE and steps[:, nearest].argmin() == index:
                self._tracks[index], before[nearest].quad = before[nearest], quads[index]
        return float(np.quantile(steps.min(axis=1), 0.8))  # the others may flicker

    async def _vote(self, pixels: Pixels, outlines: Outlines, number: int) -> None:
        """Name as many tiles as a frame has time for: those named longest ago, nearest first."""
        named_at = [track.votes[-1][0] if track.votes else -1 for track in self._tracks]
        due = np.lexsort([-geometry.sizes(outlines.quads), np.array(named_at)])[:_NAMED_A_FRAME]
        tiles = await self._recogniser.name(
            pixels, Outlines(outlines.quads[due], outlines.scores[due])
        )
        for row, index in enumerate(due):
            self._tracks[index].votes.append((number, tiles[row : row + 1]))

    async def _judged(
        self, pixels: Pixels, quads: np.ndarray, number: int, still_for: float
    ) -> Sight:
        hand, size = await self._hand()
        own = np.array([self._tracks.index(track) for track in hand], int)
        sight = Sight(quads, Guidance.HOLD_STILL, tuple(own.tolist()), size=size)
        is_short = size < (self._rules.hand_size if self._rules else 1)
        if is_short and not all(track.votes for track in self._tracks):
            return sight
        # Even a whole hand needs a margin: beyond it may lie a flower, or a kong's fourth tile.
        at_edge = own[cut_off(quads[own], pixels.size, self._priors.quality, or_near=True)]
        if len(at_edge):
            is_too_wide = (np.ptp(quads[at_edge].mean(axis=1), axis=0) / pixels.size).max() > 0.5
            advice = Guidance.MOVE_BACK if is_too_wide else Guidance.CUT_OFF
            return sight._replace(advice=advice, at_fault=tuple(at_edge.tolist()))
        if covered := [i for i in own.tolist() if self._tracks[i].voted.covered[0] > 0]:
            return sight._replace(advice=Guidance.COVERED, at_fault=tuple(covered))
        is_steady = all(track.is_steady for track in hand) or still_for > _PATIENCE_SECONDS
        if not is_short and (still_for < _STILL_SECONDS or not is_steady):
            return sight
        if fault := await self._fault(pixels, quads[own], in_trouble=is_short):
            return sight._replace(advice=fault)
        if is_short:
            return sight._replace(advice=Guidance.TOO_FEW if size else Guidance.NO_TILES)
        return sight._replace(chosen=_truest_frame(hand, number))

    async def _hand(self) -> tuple[list[_Track], int]:
        """The hand's tracks and its size. It is laid out again only when the tiles change."""
        tracks = [track for track in self._tracks if track.votes]
        if not self._rules:
            return self._tracks, len(tracks) * (len(tracks) == len(self._tracks))
        known, hand, size = self._laid_out
        if {*tracks} != {*known} or size < self._rules.hand_size:
            tiles = reduce(add, (track.voted for track in tracks))
            decoder = Decoder(self._rules, None, self._priors)
            reading = await read_detections(tiles, decoder, FurtherLooks())
            own = np.array([t.corners for t in reading.tiles if t.role is not Role.OTHER])
            steps = own.reshape(-1, 4, 2).mean(axis=1)[:, None] - tiles.quads.mean(axis=1)
            hand = [tracks[index] for index in np.linalg.norm(steps, axis=2).argmin(axis=1)]
            self._laid_out = tracks, hand, (size := reading.hand.size if reading.hand else 0)
        return hand, size

    async def _fault(
        self, pixels: Pixels, quads: np.ndarray, in_trouble: bool = False
    ) -> Guidance | None:
        """Whether the frame is too dark or blurred, or its tiles too small."""
        faults = await photo_faults(
            pixels, quads, self._priors.quality, in_trouble=in_trouble, is_short=False
        )
        return Guidance(faults[0].code) if faults else None


def _truest_frame(hand: list[_Track], latest: int) -> int:
    """Of the last frames, the one whose least clear tile agrees best with the vote."""
    agreement: dict[int, float] = {}
    for track in hand:
        face = track.voted.probabilities.argmax()
        for number, vote in track.votes:
            if number > latest - FRAMES_KEPT:
                share = vote.bonus[0] if BONUS[face] else vote.probabilities[0, face]
                agreement[number] = min(agreement.get(number, 1), round(float(share), 2))
    return max(agreement, key=lambda number: (agreement[number], number), default=latest)

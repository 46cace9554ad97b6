"""The Norths that three players extract, and lay beside the hand as flowers lie in other games.

They are told from the hand's own Norths first. The rest is then read without them.
"""

from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass, replace
from functools import partial, wraps
from typing import TYPE_CHECKING

import numpy as np

from scorer.language import _
from vision import geometry
from vision.detections import BONUS, CLASSES, Detections
from vision.further_looks import FurtherLooks, LookAgain
from vision.hand import presence
from vision.hand.edits import Drop, Keep, Take
from vision.hand.faces import DecodedHand, Decoder
from vision.hand.order import placed
from vision.hand.reading import Answer, Doubt, DoubtKind, PlacedTile, Reading, Role
from vision.layout.flowers import find_flowers

if TYPE_CHECKING:
    from vision.layout.groups import Grouping

_Read = Callable[[Detections, Decoder, FurtherLooks], Coroutine[None, None, Reading]]
_SAME_TILE = 0.4
"""Two outlines that overlap by more are of one tile."""


def apart_from_extracted(read: _Read) -> _Read:
    """Make a function that reads detections never see the extracted tiles, and add those after."""

    @wraps(read)
    async def read_all(detections: Detections, decoder: Decoder, looks: FurtherLooks) -> Reading:
        if not (extracted := find_extracted(detections, decoder)):
            return _asking(await read(detections, decoder, looks), decoder)
        rest = await read(extracted.others(detections), decoder, extracted.overlooked_by(looks))
        return extracted.added_to(_asking(rest, decoder))

    return read_all


@dataclass(frozen=True)
class Extracted:
    """The tiles that show the extracted face and are not among the hand's."""

    quads: np.ndarray
    tiles: tuple[PlacedTile, ...]
    """The winner's have the role of flowers."""
    unsure: tuple[int, ...]
    """The indexes into `tiles` of those to ask about."""

    def others(self, seen: Detections) -> Detections:
        """The detections that are not of these tiles."""
        is_same = geometry.overlaps(seen.quads, self.quads) > _SAME_TILE
        return seen[np.asarray(~is_same.any(axis=1))]

    def overlooked_by(self, looks: FurtherLooks) -> FurtherLooks:
        """The same looks, which find only `others`."""

        async def at(places: np.ndarray) -> Detections:
            return self.others(await looks.at(places))

        async def again(look: LookAgain, seen: Detections, hand: np.ndarray) -> Detections:
            found = await look(seen, hand)
            return seen if found is seen else self.others(found)

        return FurtherLooks(at, partial(again, looks.closer), partial(again, looks.afar))

    def added_to(self, reading: Reading) -> Reading:
        """A reading of the `others`, with these tiles after its own."""
        count, first = sum(tile.role is Role.FLOWER for tile in self.tiles), len(reading.tiles)
        doubts = [replace(d, answers=tuple(map(self._whole, d.answers))) for d in reading.doubts]
        doubts += [_doubt(first + index, self.tiles[index]) for index in self.unsure]
        hand = reading.hand and reading.hand.with_facts(norths=count)
        return Reading((*reading.tiles, *self.tiles), hand, tuple(doubts))

    def _whole(self, answer: Answer) -> Answer:
        if answer.instead is None:
            return answer
        # Another player's hand is taken to have none of them, and each is asked about.
        theirs = tuple(replace(tile, role=Role.OTHER) for tile in self.tiles)
        unowned = Extracted(self.quads, theirs, tuple(range(len(theirs))))
        return replace(answer, instead=unowned.added_to(answer.instead))


def find_extracted(seen: Detections, decoder: Decoder) -> Extracted | None:
    """The tiles that lie outside the hand with the face that the rules extract; None if none do."""
    if (face := decoder.rules.extracted) is None:
        return None
    tiles, column = decoder.in_play(seen[seen.presence > 0]), CLASSES.index(face)
    alike = np.flatnonzero(tiles.probabilities.argmax(axis=1) == column).tolist()
    if not (alike and (hands := presence.select(tiles, decoder).hands)):
        return None
    plain, size = hands[0], decoder.rules.hand_size
    wins_as_it_lies = plain.complete and plain.layout.parts.size == size
    left_out = [tile for tile in alike if tile not in plain.layout.parts.members]
    loose = _loose(plain.layout.grouping, alike)
    apart = [t for group in plain.layout.grouping.groups if {*group} <= {*loose} for t in group]
    trials = dict.fromkeys(tuple(sorted({*some, *left_out})) for some in (apart, loose, ()))
    read = [(aside, _without(tiles, aside, decoder) if aside else plain) for aside in trials]

    def merit(hand: DecodedHand | None) -> tuple[bool, bool]:
        count = hand.layout.parts.size if hand else 0
        return bool(hand and hand.complete and count == size), count == size - 1

    aside, hand = max(read, key=lambda x: merit(x[1]))
    if not (aside and hand):
        return None
    own, possible = find_flowers(hand.layout)
    grouping, p = hand.layout.grouping, decoder.priors
    strangers = np.ones(len(tiles), bool)
    strangers[[*hand.layout.parts.members, *aside]] = False
    in_company = np.asarray((grouping.distances[:, strangers] < p.groups.discard_reach).any(axis=1))

    def is_unsure(tile: int) -> bool:
        is_faint = tiles.probabilities[tile, column] < p.hand.sure_flower
        was_needed = wins_as_it_lies and tile not in left_out
        return tile in possible or (tile in own and (in_company[tile] or is_faint or was_needed))

    roles = {
        tile: Role.FLOWER if tile in own and not in_company[tile] else Role.OTHER for tile in aside
    }
    return Extracted(
        tiles.quads[list(aside)],
        tuple(replace(placed(tiles, tile, p.hand), role=role) for tile, role in roles.items()),
        tuple(index for index, tile in enumerate(aside) if is_unsure(tile)),
    )


def _loose(grouping: "Grouping", alike: Sequence[int]) -> list[int]:
    """Those at an end of their group, with none turned among them as a claimed pung has."""
    loose: list[int] = []
    for group in grouping.groups:
        for side in (group, group[::-1]):
            run = side[: [*(tile in alike for tile in side), False].index(False)]
            if len(run) < 3 or not (grouping.frame.sideways[list(run)] > 0).any():
                loose += run
    return sorted({*loose})


def _without(tiles: Detections, aside: Sequence[int], decoder: Decoder) -> DecodedHand | None:
    """The best hand if these tiles are flowers, so that they are found where flowers would be."""
    probabilities = tiles.probabilities.copy()
    probabilities[list(aside)] = BONUS / BONUS.sum()
    hands = presence.select(replace(tiles, probabilities=probabilities), decoder).hands
    return hands[0] if hands else None


def _asking(reading: Reading, decoder: Decoder) -> Reading:
    """With a doubt for each such tile that only a second look has found, or left out."""
    face, tiles = decoder.rules.extracted, enumerate(reading.tiles if reading.hand else ())
    late = [_doubt(at, tile) for at, tile in tiles if (tile.tile, tile.role) == (face, Role.OTHER)]
    return replace(reading, doubts=(*reading.doubts, *late)) if late else reading


def _doubt(place: int, tile: PlacedTile) -> Doubt:
    message = _("Did the winner extract this {tile}? It is tile {number}.")
    message = message.format(tile=tile.tile.title, number=place + 1)
    if tile.role is Role.FLOWER:
        answers = Answer(_("Yes"), (Keep((place,)),), (place,)), Answer(_("No"), (Drop((place,)),))
    else:
        answers = Answer(_("No")), Answer(_("Yes"), (Take(place, tile.tile, True),), (place,))
    return Doubt(
        DoubtKind.GROUP, message, (place,), None, True, code="maybe_extracted", answers=answers
    )

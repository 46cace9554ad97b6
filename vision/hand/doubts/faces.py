"""Which tile is this? Faces that were changed or close, and flowers' numbers."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from scorer import Tile
from scorer.language import N_, _, ngettext
from vision.detections import CLASSES
from vision.hand.doubts.naming import free_flowers, named, places
from vision.hand.edits import Face, Red
from vision.hand.faces import bonus_faces, playing_faces
from vision.hand.order import OrderedHand
from vision.hand.reading import Answer, Doubt, DoubtKind

_QUESTIONS = {
    "face_changed": N_(
        "Which tile is this? Tile {number} looks most like {other}, but {face} fits the hand."
    ),
    "face_unclear": N_("Which tile is this? Tile {number} may be {face} or {other}."),
    "face_corrected": N_(
        "Which tile is this? Tile {number} may be {face} or {other}. "
        "You corrected one like it; the Teach screen can forget that."
    ),
    "face_would_win": N_(
        "Which tile is this? Tile {number} looks like {face}, but {other} would make a win."
    ),
    "flower_number": N_("Which flower is this? The number on tile {number} is unclear."),
}


def doubts(chosen: OrderedHand) -> Iterator[Doubt]:
    """The doubts about the faces of the hand's tiles and flowers."""
    yield from (each := [*_playing_tiles(chosen)])
    yield from _misread_together(chosen, asked={doubt.tiles[0] for doubt in each})
    yield from _copies(chosen)
    yield from _red_fives(chosen)
    sure = chosen.decoder.priors.hand.sure_flower_number
    for tile, face in chosen.flowers.items():
        row = chosen.detections.probabilities[tile]
        others = [other for other in free_flowers(chosen, bonus_faces(row), tile) if other != face]
        if others and row[CLASSES.index(face)] < sure * chosen.detections.bonus[tile]:
            yield which_face(chosen, tile, others, "flower_number")


def which_face(
    chosen: OrderedHand,
    tile: int,
    others: Sequence[Tile],
    code: str = "face_unclear",
    copies: Sequence[int] = (),
) -> Doubt:
    """Which tile is this: the face that it was read as, or one of `others`, the likeliest first?

    The answer holds for its `copies` too.
    """
    face, place = (chosen.flowers | dict(chosen.decoded.faces))[tile], chosen.place[tile]
    alike = places(chosen, [tile, *copies, *_backs_named_by(chosen, tile)])
    answers = tuple(
        Answer(each.title, (Face(alike, each),), (place,), each)
        for each in dict.fromkeys([face, *others])
        if each is not Tile.BACK
    )
    if chosen.detections.disputed[tile] in map(CLASSES.index, (face, others[0])):
        code = "face_corrected"
    message = _(_QUESTIONS[code]).format(number=place + 1, face=face.title, other=others[0].title)
    kind = DoubtKind.FLOWER_NUMBER if face.is_bonus else DoubtKind.TILE
    return Doubt(kind, message, (place,), others[0], face.is_bonus, code=code, answers=answers)


def whether_red(chosen: OrderedHand, tile: int) -> Doubt:
    """Is this five of the hand a red one?"""
    place, is_red = chosen.place[tile], tile in _counted_red(chosen)
    labels = {True: _("Yes, red"), False: _("No, plain")}
    answers = tuple(
        Answer(labels[red], (Red(place, red),), (place,)) for red in (is_red, not is_red)
    )
    message = _("Is this five red? {tile}.").format(tile=named(chosen, [tile]))
    return Doubt(
        DoubtKind.RED,
        message,
        (place,),
        only_if_it_matters=True,
        code="red_unclear",
        answers=answers,
    )


def _counted_red(chosen: OrderedHand) -> set[int]:
    return chosen.decoder.red_tiles(chosen.decoded.layout, chosen.decoded.faces)


def _red_fives(chosen: OrderedHand) -> Iterator[Doubt]:
    """The fives whose colour is unclear, and those that look red beyond what the set has."""
    faces, sure = chosen.decoded.faces, chosen.decoder.priors.hand.sure_red
    for tile in sorted(faces, key=chosen.place.__getitem__):
        if faces[tile] in chosen.decoder.rules.red_fives:
            odds = chosen.detections.red[tile]
            if abs(odds) < sure or (odds > 0 and tile not in _counted_red(chosen)):
                yield whether_red(chosen, tile)


def _backs_named_by(chosen: OrderedHand, tile: int) -> list[int]:
    """A concealed kong's face-down tiles take the face of its first face-up one."""
    for meld in chosen.parts.melds:
        if [member for member in meld.tiles if member in chosen.decoded.faces][:1] == [tile]:
            return [member for member in meld.tiles if member not in chosen.decoded.faces]
    return []


def _sure_face(chosen: OrderedHand) -> float:
    """The probability below which a face is asked about, even if no other would fit as well.

    A win bears out its only unclear tile, if that is in full view. Several may be wrong together.
    """
    p, tiles = chosen.decoder.priors.hand, chosen.detections[np.array([*chosen.decoded.faces])]
    if not chosen.decoded.complete:
        return p.sure_otherwise
    unclear = tiles.probabilities.max(axis=1) < p.sure_otherwise
    is_alone = unclear.sum() == 1 and tiles.covered[unclear][0] < 0
    return p.sure_alone_in_a_win if is_alone else p.sure_in_a_win


def _playing_tiles(chosen: OrderedHand) -> Iterator[Doubt]:
    p, decoded = chosen.decoder.priors.hand, chosen.decoded
    sure = _sure_face(chosen)
    for tile in sorted(decoded.faces, key=chosen.place.__getitem__):
        face, row = decoded.faces[tile], chosen.detections.probabilities[tile]
        others = [pair for pair in playing_faces(row) if pair[0] != face]
        rivals = [
            chosen.decoder.judged(decoded.layout, {**decoded.faces, tile: other})
            for place, (other, probability) in enumerate(others[: p.rival_faces])
            if place == 0 or probability > p.rival_probability
        ]
        rivals.sort(key=lambda rival: rival.cost)
        close = [rival.faces[tile] for rival in rivals if rival.cost - decoded.cost < p.close_face]
        if (first := chosen.detections.likeliest(tile)) != face:
            yield which_face(chosen, tile, [first, *close, others[0][0]], "face_changed")
        elif row.max() < sure or close:
            code = "face_would_win" if rivals[0].complete > decoded.complete else "face_unclear"
            yield which_face(chosen, tile, [rivals[0].faces[tile], *close, others[0][0]], code)


def _misread_together(chosen: OrderedHand, asked: set[int]) -> Iterator[Doubt]:
    """Copies that share a rival face and would win with it, as none of them could alone.

    Those too whose rival is the face that the classifier is sure of, and one correction denies.
    """
    decoded, copies = chosen.decoded, defaultdict(list)
    least = chosen.decoder.priors.hand.shared_rival
    for tile in sorted(decoded.faces, key=chosen.place.__getitem__):
        for other, probability in playing_faces(chosen.detections.probabilities[tile]):
            if probability > least and other != decoded.faces[tile]:
                copies[decoded.faces[tile], other].append(tile)
    for (face, other), (first, *rest) in copies.items():
        if asked.isdisjoint(places(chosen, [first, *rest])):
            faces = {**decoded.faces, **dict.fromkeys([first, *rest], other)}
            is_overruled = CLASSES.index(face) in chosen.detections.disputed[[first, *rest]]
            if is_overruled or (rest and chosen.decoder.judged(decoded.layout, faces).complete):
                yield which_face(chosen, first, [other], copies=rest)


def _copies(chosen: OrderedHand) -> Iterator[Doubt]:
    faces = chosen.decoded.faces
    for face, count in Counter(chosen.hand().tiles).items():
        if count > (most := chosen.decoder.rules.tiles.get(face, 0)):
            code = "face_not_in_set"
            message = ngettext(
                "{face} was read {count} times, and the set has none.",
                "{face} was read {count} times, and the set has none.",
                count,
            )
            if most:
                code = "too_many_copies"
                message = ngettext(
                    "{face} was read {count} times, and the set has {most}.",
                    "{face} was read {count} times, and the set has {most}.",
                    count,
                )
            tiles = places(chosen, (tile for tile in faces if faces[tile] == face))
            message = message.format(face=face.title, count=count, most=most)
            yield Doubt(DoubtKind.TILE, message, tiles, code=code)

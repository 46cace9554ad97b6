"""Is this tile yours? Tiles that were left out, are faint, or may be hidden."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from scorer import Tile
from scorer.language import _
from vision import geometry
from vision.detections import CLASSES
from vision.hand.doubts.naming import faces_of, free_flowers, named, places
from vision.hand.edits import Drop, Edit, Fourth, Keep, Lay, Take, Win
from vision.hand.faces import bonus_faces, playing_faces
from vision.hand.order import OrderedHand
from vision.hand.presence import Selection, candidates_near
from vision.hand.reading import Answer, Doubt, DoubtKind

WHETHER_YOURS = frozenset(
    {"maybe_winning_tile", "maybe_flower", "maybe_fourth", "part_of_a_tile", "whose_tiles"}
    | {"faint_tile", "maybe_no_flower"}
)
WHETHER_A_KONG = frozenset({"covered_fourth", "missed_fourth"})
"""The codes of doubts that ask the same thing, if they are about the same tiles."""


def doubts(chosen: OrderedHand, selection: Selection) -> Iterator[Doubt]:
    """The doubts about whether tiles are there at all, and whose the flowers are."""
    yield from _faint_tiles(chosen)
    yield from (maybe_flower(chosen, tile) for tile in chosen.possible_flowers)
    yield from _missed_tiles(chosen, selection)
    if not chosen.decoded.complete:
        yield from _hidden_tiles(chosen)


def maybe_winning_tile(chosen: OrderedHand, tile: int, face: Tile | None = None) -> Doubt:
    """Is this left-out tile yours, as the winning tile? It has its likeliest face, or `face`."""
    face, place = (
        face or playing_faces(chosen.detections.probabilities[tile])[0][0],
        chosen.place[tile],
    )
    message = _("Is this tile yours? {tile} would be the winning tile.")
    message = message.format(tile=named(chosen, [tile], {tile: face}))
    answers = _no_or_yes((place,), Take(place, face), Win(place))
    return Doubt(DoubtKind.GROUP, message, (place,), code="maybe_winning_tile", answers=answers)


def maybe_flower(chosen: OrderedHand, tile: int) -> Doubt:
    """Is this left-out tile yours, as a flower? With an unclear number, each one is an answer."""
    row, place = chosen.detections.probabilities[tile], chosen.place[tile]
    p, bonus = chosen.decoder.priors.hand, chosen.detections.bonus[tile]
    faces = free_flowers(chosen, ranked := bonus_faces(row), tile) or ranked[:1]
    is_clear = row[CLASSES.index(faces[0])] >= max(p.sure_flower_number * bonus, p.part_of_a_flower)
    message = _("Is this tile yours? {tile} would count as a flower.")
    message = message.format(tile=named(chosen, [tile], {tile: faces[0]}))
    no, yes = _no_or_yes((place,), Take(place, faces[0]))
    return Doubt(
        DoubtKind.GROUP,
        message,
        (place,),
        only_if_it_matters=bool(is_clear),
        code="maybe_flower",
        answers=(no, yes) if is_clear else (no, *_as_flowers(place, faces)),
    )


def maybe_fourth(
    chosen: OrderedHand, tile: int, pung: Sequence[int], *, added: bool = False
) -> Doubt:
    """Is this left-out tile yours, as the fourth of a pung, melded or concealed?

    With `added` it lies as one that was added to a claimed pung later.
    """
    place, face = chosen.place[tile], faces_of(chosen, pung)[0]
    message = _("Is this tile yours? Tile {number} would make a kong of the pung of {face}.")
    message = message.format(number=place + 1, face=face.title)
    answers = _no_or_yes((place,), Fourth(places(chosen, pung), place, added))
    return Doubt(DoubtKind.GROUP, message, (place,), code="maybe_fourth", answers=answers)


def covered_fourth(chosen: OrderedHand, pung: Sequence[int]) -> Doubt:
    """Is this pung a kong, whose fourth tile is covered and was not detected?"""
    message = _("Something covers the place beside this pung. Is it a kong? {tiles}.")
    return _whether_a_kong(chosen, pung, message, "covered_fourth")


def only_makes_a_kong(doubt: Doubt, pung: Sequence[int]) -> bool:
    """Whether all that a doubt can change is to take one tile in as this pung's fourth."""

    def makes_it(answer: Answer) -> bool:
        match answer.edits:
            case [Take(tile), Lay(tiles)]:
                return set(tiles) == {*pung, tile}
        return False

    return bool(doubt.answers[1:]) and all(map(makes_it, doubt.answers[1:]))


def part_of_a_tile(chosen: OrderedHand, tile: int) -> Doubt:
    """Is this left-out tile, of which only a part shows, a flower? Its number may be any."""
    place, ranked = chosen.place[tile], bonus_faces(chosen.detections.probabilities[tile])
    message = _("Part of a tile shows here. Is it a flower of yours? It is tile {number}.")
    flowers = _as_flowers(place, free_flowers(chosen, ranked, tile))
    message, answers = message.format(number=place + 1), (Answer(_("No")), *flowers)
    return Doubt(
        DoubtKind.MISSING,
        message,
        (place,),
        only_if_it_matters=True,
        code="part_of_a_tile",
        answers=answers,
    )


def or_as_a_flower(doubt: Doubt, flower: Doubt) -> Doubt:
    """A doubt about a left-out playing tile, with the answers of one that takes it for a flower."""
    edits = (edit for answer in flower.answers for edit in answer.edits)
    faces = [edit.face for edit in edits if isinstance(edit, Take)]
    return replace(doubt, answers=(*doubt.answers, *_as_flowers(flower.tiles[0], faces)))


def _as_flowers(place: int, faces: Sequence[Tile]) -> Iterator[Answer]:
    for face in faces:
        yield Answer(_("Yes, {face}").format(face=face.title), (Take(place, face),), (place,), face)


def _no_or_yes(tiles: tuple[int, ...], *edits: Edit) -> tuple[Answer, Answer]:
    return Answer(_("No")), Answer(_("Yes"), edits, tiles)


def _whether_a_kong(chosen: OrderedHand, pung: Sequence[int], message: str, code: str) -> Doubt:
    tiles, message = places(chosen, pung), message.format(tiles=named(chosen, pung))
    answers: tuple[Answer, ...] = (
        Answer(_("No, a pung"), (), tiles),
        Answer(_("Yes, a kong"), (Fourth(tiles, None),), tiles),
    )
    if any(set(meld.tiles) == set(pung) for meld in chosen.parts.melds):
        answers += (Answer(_("Yes, added to the pung later"), (Fourth(tiles, None, True),), tiles),)
    return Doubt(DoubtKind.MISSING, message, tiles, code=code, answers=answers)


def _faint_tiles(chosen: OrderedHand) -> Iterator[Doubt]:
    priors, seen, decoded = chosen.decoder.priors, chosen.detections, chosen.decoded

    def doubt(tile: int, message: str, code: str, other: Tile | None = None) -> Doubt:
        tiles, message = places(chosen, [tile]), message.format(tile=named(chosen, [tile]))
        answers = Answer(_("Yes"), (Keep(tiles),), tiles), Answer(_("No"), (Drop(tiles),))
        return Doubt(DoubtKind.TILE, message, tiles, other, code=code, answers=answers)

    least = 0 if decoded.complete else priors.surely_there
    blanks = _doubtful_blanks(chosen)
    for tile in decoded.faces:
        if seen.presence[tile] < least or tile in blanks:
            message = _("Is this a tile of your hand? {tile} is faint, and may be no tile at all.")
            yield doubt(tile, message, "faint_tile")
    for tile in chosen.flowers:
        if seen.bonus[tile] < priors.hand.sure_flower or seen.presence[tile] < priors.surely_there:
            message = _("Is this a flower of yours? {tile} may be something else.")
            yield doubt(
                tile, message, "maybe_no_flower", playing_faces(seen.probabilities[tile])[0][0]
            )


def _doubtful_blanks(chosen: OrderedHand) -> list[int]:
    """The faint white dragons that may be other tiles' blank sides.

    A win does not bear out a kong's fourth, nor a set or pair of nothing but sides.
    """
    odds, least = chosen.detections.presence, chosen.decoder.priors.hand.sure_blank
    blanks = {tile for tile, face in chosen.decoded.faces.items() if face is Tile.WHITE}
    faint = sorted((tile for tile in blanks if odds[tile] < least), key=odds.item)
    if len(faint) == len(blanks) > 1:
        return faint
    is_kong = any(len(blanks.intersection(meld.members)) == 4 for meld in chosen.parts.melds)
    return faint[:1] if is_kong else []


def _missed_tiles(chosen: OrderedHand, selection: Selection) -> Iterator[Doubt]:
    """Faint outlines near the hand, which are not among the reading's tiles."""
    decoded, near_hand = chosen.decoded, candidates_near(selection, chosen.parts.members)
    faces = [(candidate, selection.candidates.likeliest(candidate)) for candidate in near_hand]
    for candidate, face in [*faces, *_faint_flowers(chosen, selection)]:
        members = [*chosen.parts.members, *(chosen.flowers if face.is_bonus else ())]
        steps = (chosen.detections.quads[members] - selection.candidates.quads[candidate]).mean(1)
        beside = members[np.linalg.norm(steps, axis=1).argmin()]
        if pung := _pung_beside(chosen, selection.candidates.quads[candidate], face, beside):
            message = _("Is this a kong? {tiles} may have a fourth beside them that was missed.")
            yield _whether_a_kong(chosen, pung, message, "missed_fourth")
        elif face.is_bonus or not decoded.complete:  # a win has room for nothing else
            tiles, message = (
                places(chosen, [beside]),
                _("Was a tile of yours missed beside tile {number}? It would be {face}."),
            )
            if face.is_bonus:
                ranked = bonus_faces(selection.candidates.probabilities[candidate])
                face = (free_flowers(chosen, ranked, None) or ranked)[0]
            answers = () if face is Tile.BACK else _no_or_yes((), Take(None, face))
            message = message.format(face=face.title, number=tiles[0] + 1)
            yield Doubt(
                DoubtKind.MISSING, message, tiles, face, code="missed_tile", answers=answers
            )


def _faint_flowers(chosen: OrderedHand, selection: Selection) -> Iterator[tuple[int, Tile]]:
    """The faint outlines within reach that may be flowers, as one under a finger is."""
    p, faint = chosen.decoder.priors.hand, selection.candidates
    own = [*chosen.parts.members, *chosen.flowers]
    beside = candidates_near(selection, own)
    for tile in candidates_near(selection, own, p.faint_flower_reach).tolist():
        is_hidden = faint.covered[tile] > p.surely_covered
        may_be = faint.bonus[tile] > (p.part_of_a_flower if is_hidden else p.faint_flower)
        if (may_be and not faint.cut_off[tile]) or (
            tile in beside and faint.likeliest(tile).is_bonus
        ):
            yield tile, bonus_faces(faint.probabilities[tile])[0]


def _pung_beside(
    chosen: OrderedHand, quad: np.ndarray, face: Tile, nearest: int
) -> tuple[int, ...]:
    """The pung of this face that an outline is next to, if any. `nearest` is a tile of the hand.

    Three concealed tiles count only in a win, as any other hand has room for one more.
    """
    decoded, reach = chosen.decoded, chosen.decoder.priors.hand.fourth_reach
    for pung, is_melded in decoded.pungs():
        if decoded.faces[pung[0]] == face and (is_melded or decoded.complete):
            apart = np.linalg.norm((chosen.detections.quads[list(pung)] - quad).mean(1), axis=1)
            if nearest in pung or apart.min() < reach * geometry.sizes(quad):
                return pung
    return ()


def _hidden_tiles(chosen: OrderedHand) -> Iterator[Doubt]:
    """Gaps that are one tile wide, and kongs that were not turned up."""
    p, grouping, members = chosen.decoder.priors.hand, chosen.grouping, set(chosen.parts.members)
    own = [group for group in grouping.groups if members.intersection(group)]
    is_short = len(members) < chosen.decoder.rules.hand_size
    for pair in ((a[-1], b[0]) for a in own for b in own if a != b and is_short):
        (along, across), gap = grouping.frame.steps[pair], grouping.gaps[pair]
        if along > 0 and abs(across) < p.hiding_offset and geometry.within(gap, p.hiding_gap):
            first, last = tiles = places(chosen, pair)
            message = _("Is a tile hidden in the gap between tiles {first} and {last}?")
            message = message.format(first=first + 1, last=last + 1)
            yield Doubt(DoubtKind.MISSING, message, tiles, code="gap_in_row")
    for group in grouping.groups:
        if len(group) == 4 and all(map(grouping.is_back, group)) and chosen.parts.size % 3 == 2:
            message = _("Four tiles lie face down. If they are a concealed kong, turn it up.")
            yield Doubt(DoubtKind.MISSING, message, places(chosen, group), code="face_down_kong")

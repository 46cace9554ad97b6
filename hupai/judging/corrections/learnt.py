"""What the reader can learn from a player's draft: the faces that were named or confirmed."""

import hashlib
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from hupai.judging.corrections.corrected import FACE_DOUBTS
from hupai.judging.corrections.draft import Draft
from scorer import Rules, Tile
from scorer.tiles import FIVES
from vision.hand.reading import DoubtKind, PlacedTile, Reading, Role
from vision.recognition.corrections import CorrectedHand, RememberedTile
from vision.recognition.likeness import thumbnails


class Said(NamedTuple):
    """What a player said of one tile. None stands for nothing."""

    face: Tile | None
    red: bool | None


def said_of(reading: Reading, draft: Draft) -> dict[int, Said]:
    """By their indexes, the photo's tiles that were changed, or kept in answer to a question."""
    reading = draft.instead or reading
    answered = [reading.doubts[index] for index in draft.settled if index < len(reading.doubts)]
    named = {d.tiles[0] for d in answered if d.kind in FACE_DOUBTS and d.runner_up and d.tiles}
    inked = {tile for doubt in answered if doubt.kind is DoubtKind.RED for tile in doubt.tiles}
    first = {piece.id: piece for piece in Draft.of(reading.hand, reading.tiles).pieces}
    said = {}
    for piece in draft.pieces:
        if piece.id >= len(reading.tiles) or (placed := reading.tiles[piece.id]).tile is Tile.BACK:
            continue
        is_named = piece.tile is not placed.tile or piece.id in named
        was_red = first[piece.id].red if piece.id in first else placed.red
        is_inked = piece.tile in FIVES and (piece.red != was_red or piece.id in inked)
        if is_named or is_inked:
            said[piece.id] = Said(piece.tile if is_named else None, piece.red if is_inked else None)
    return said


def photo_digest(data: bytes) -> str:
    """Tells a photo's file from others."""
    return hashlib.sha256(data).hexdigest()[:16]


def corrected_hand(
    hand_id: str,
    photo: str,
    reading: Reading,
    draft: Draft,
    rules: Rules,
    cut: Callable[[PlacedTile], np.ndarray],
) -> CorrectedHand:
    """The tiles that were spoken of, and a thumbnail of each other face. `cut` gives a crop."""
    said, reading = said_of(reading, draft), draft.instead or reading
    tiles, shown = [], {Tile.BACK}

    def picture(placed: PlacedTile) -> np.ndarray:
        return cut(placed)[:, ::-1] if reading.mirrored else cut(placed)

    for piece in (piece for piece in draft.pieces if said and piece.id < len(reading.tiles)):
        placed = reading.tiles[piece.id]
        if word := said.get(piece.id):
            read = word.face and placed.tile, placed.confidence
            tiles.append(RememberedTile(piece.id, picture(placed), piece.tile, *read, word.red))
        elif placed.tile not in shown and placed.role is not Role.OTHER:
            shown.add(placed.tile)
            tiles.append(RememberedTile(piece.id, thumbnails(picture(placed)[None])[0], piece.tile))
    before, after = (bool(x and rules.is_complete(x)) for x in (reading.hand, draft.hand))
    return CorrectedHand(hand_id, photo, tuple(tiles), after - before, after)

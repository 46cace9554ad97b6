"""From what the reader saw, and what a person corrected, to labels."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from scorer import Hand, Tile
from vision.labels.label import PhotoLabels, TileLabel
from vision.photo import Photo
from vision.reading import PlacedTile, Reading, Role


def draft(photo: Photo, reading: Reading) -> PhotoLabels:
    """The reader's tiles as labels that nobody has checked."""
    tiles = tuple(_label(placed, photo) for placed in reading.tiles)
    return PhotoLabels(photo.name, photo.width, photo.height, tiles)


def corrected(
    photo: Photo, reading: Reading, faces: Mapping[int, Tile], hand: Hand | None
) -> PhotoLabels:
    """Labels for a reading whose `faces`, by index, a person changed to arrive at `hand`.

    They count as checked only if the outlines account for that hand tile by tile. A tile that was
    added or removed has no outline to match, so such a photo stays a draft.
    """
    labels = draft(photo, reading)
    tiles = [
        replace(label, tile=faces[index], confidence=None) if index in faces else label
        for index, label in enumerate(labels.tiles)
    ]
    if hand is None or (cast := _with_roles(tiles, hand)) is None:
        return replace(labels, tiles=tuple(tiles))
    return replace(labels, tiles=cast, checked=True, hand=hand)


def _label(placed: PlacedTile, photo: Photo) -> TileLabel:
    label = TileLabel(
        placed.tile, placed.corners, placed.role, placed.turned, confidence=placed.confidence
    )
    return label.moved(lambda p: (min(max(p[0], 0), photo.width), min(max(p[1], 0), photo.height)))


def _with_roles(tiles: Sequence[TileLabel], hand: Hand) -> tuple[TileLabel, ...] | None:
    """Give each outline of the hand its role in it, changing as few as possible."""
    places = Counter(_places(hand))
    cast = list(tiles)
    open_indexes = []
    for index, label in enumerate(tiles):
        if label.role is Role.OTHER or label.tile is Tile.BACK:
            continue
        if label.role and places[label.tile, label.role]:
            places[label.tile, label.role] -= 1
        else:
            open_indexes.append(index)
    for index in open_indexes:
        place = next((place for place in +places if place[0] is tiles[index].tile), None)
        if place is None:
            return None
        places[place] -= 1
        cast[index] = replace(tiles[index], role=place[1])
    backs = sum(label.tile is Tile.BACK and label.role is not Role.OTHER for label in tiles)
    hideable = {(meld.tiles[0], Role.MELD) for meld in hand.melds if not meld.is_open}
    unseen = +places
    return tuple(cast) if unseen.total() <= backs and unseen.keys() <= hideable else None


def _places(hand: Hand) -> Iterable[tuple[Tile, Role]]:
    yield from ((tile, Role.CONCEALED) for tile in hand.concealed)
    yield from ((tile, Role.MELD) for meld in hand.melds for tile in meld.tiles)
    yield from ((tile, Role.FLOWER) for tile in hand.flowers)
    if hand.win:
        yield hand.win, Role.WIN

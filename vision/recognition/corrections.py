"""What players have corrected, and what that says of the tiles in a later photo.

A correction is evidence, never an order. It bears only on tiles that look like the corrected one,
in a set that looks like its own, and it leaves the classifier's face as a rival until a second
photo agrees. So a wrong tap costs a later hand a question at worst.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer import Tile
from scorer.tiles import FIVES
from vision.detections import CLASSES, NO_TILE, Detections
from vision.priors import CorrectionPriors
from vision.recognition.backend import Pixels, scale_of
from vision.recognition.ink import redness
from vision.recognition.likeness import likeness, thumbnails

CROP_SIDE, CROP_SPAN = 64, 52
"""The pixels of a remembered tile's picture each way, and of the tile in its middle."""


@dataclass(frozen=True, eq=False)
class RememberedTile:
    """One tile of a corrected hand."""

    place: int
    """Its index among its photo's tiles."""
    picture: np.ndarray
    face: Tile
    read: Tile | None = None
    """The face that the reader gave it, if a player then named or confirmed `face`."""
    confidence: float = 1.0
    """The reader's, in `read`."""
    red: bool | None = None
    """Whether it is a red five, if a player said."""

    @property
    def is_said(self) -> bool:
        """Whether a player spoke of it. The other tiles only show what the set looks like."""
        return self.read is not None or self.red is not None


@dataclass(frozen=True, eq=False)
class CorrectedHand:
    """The tiles of one photo in which something was corrected."""

    id: str
    photo: str
    """A digest of the photo, which counts once however often it is corrected."""
    tiles: tuple[RememberedTile, ...]
    gain: int = 0
    """1 if the corrections made a winning hand, -1 if they broke one, and else 0."""
    wins: bool = False

    @property
    def look(self) -> dict[Tile, np.ndarray]:
        """A thumbnail of each face that was left as it was read, and that has marks."""
        plain = (t for t in self.tiles if not t.is_said and t.face not in (Tile.WHITE, Tile.BACK))
        return {tile.face: thumbnails(tile.picture[None])[0] for tile in plain}


def set_likeness(one: dict[Tile, np.ndarray], other: dict[Tile, np.ndarray]) -> float | None:
    """How alike two looks draw the faces that they share. None if they share none."""
    if not (shared := sorted(one.keys() & other.keys())[:4]):
        return None
    pairs = (np.array([look[face] for face in shared]) for look in (one, other))
    return float(np.median(likeness(*pairs)))


def by_set(hands: Sequence[CorrectedHand], p: CorrectionPriors) -> list[list[CorrectedHand]]:
    """The hands in groups, each of what looks like one tile set."""
    groups: list[tuple[dict[Tile, np.ndarray], list[CorrectedHand]]] = []
    for hand in hands:
        for look, members in groups:
            if (set_likeness(look, hand.look) or 0) > np.mean(p.same_set):
                look |= hand.look
                members.append(hand)
                break
        else:
            groups.append((hand.look, [hand]))
    return [members for _look, members in groups]


async def recalled(
    tiles: Detections, pixels: Pixels, hands: Sequence[CorrectedHand], p: CorrectionPriors
) -> Detections:
    """The tiles after what these hands, the latest first, say of them."""
    if not (pairs := _worth_comparing(tiles, hands, p)):
        return tiles
    crops = await pixels.cut(tiles.quads * scale_of(pixels), CROP_SIDE, CROP_SPAN)
    small = thumbnails(crops)
    sure = np.flatnonzero((tiles.probabilities.max(axis=1) > p.sure) & (tiles.covered < 0))
    look = {tiles.likeliest(tile): small[tile] for tile in sure[np.argsort(tiles.presence[sure])]}
    theirs = np.concatenate([thumbnails(known.picture[None]) for _tile, _hand, known in pairs])
    scores = likeness(small[[tile for tile, _hand, _known in pairs]], theirs)
    alike = {
        hand: set_likeness(look, hand.look)
        for hand in {
            hand
            for (_tile, hand, _known), score in zip(pairs, scores, strict=True)
            if score > p.same_tile[0]
        }
    }
    matches = defaultdict(list)
    for (tile, hand, known), score in zip(pairs, scores.tolist(), strict=True):
        strength = np.interp(score, p.same_tile, (0, 1))
        if strength := strength * np.interp(alike.get(hand) or score, p.same_set, (0, 1)):
            matches[tile].append(_Match(hand, known, score, float(strength)))
    rows, presence, red = tiles.probabilities.copy(), tiles.presence.copy(), tiles.red.copy()
    disputed = tiles.disputed.copy()
    for tile, found in matches.items():
        rows[tile] = _faces(rows[tile], found, p)
        disputed[tile] = _disputing_face(tiles.probabilities[tile], rows[tile], found, p)
        red[tile] = _red_odds(red[tile], crops[tile], found, p)
        kept = (match.strength for match in found if match.known.is_said and match.hand.gain >= 0)
        if (strength := max(kept, default=0)) > 0.5:
            presence[tile] = max(presence[tile], strength * p.presence)
    return replace(tiles, probabilities=rows, presence=presence, red=red, disputed=disputed)


@dataclass(frozen=True)
class _Match:
    hand: CorrectedHand
    known: RememberedTile
    likeness: float
    strength: float
    """From 0 to 1: how surely it is the same face of the same set."""


def _worth_comparing(
    tiles: Detections, hands: Sequence[CorrectedHand], p: CorrectionPriors
) -> list[tuple[int, CorrectedHand, RememberedTile]]:
    """Each tile with the remembered ones that may correct it, and with one that may object.

    That is the latest of its own face that nobody corrected in a winning hand.
    """
    known: dict[tuple[Tile, Tile, bool | None], dict] = defaultdict(dict)
    for hand in hands:
        for each in (tile for tile in hand.tiles if tile.is_said):
            known[each.face, each.read or each.face, each.red].setdefault(hand, each)
    if not (known and len(tiles)):
        return []
    kinds, rows = [*known], tiles.probabilities
    faces, reads = (rows[:, [CLASSES.index(kind[part]) for kind in kinds]] for part in (0, 1))
    doubt = 1 - rows.max(axis=1, keepdims=True)
    promise = np.maximum(np.maximum(faces, reads), p.strange * doubt)
    promise *= np.minimum(np.exp(tiles.presence), 1)[:, None]
    may_change = (faces < p.most_share[1]) | [red is not None for _face, _read, red in kinds]
    promise *= (may_change & (promise > p.least_promise)).any(axis=1, keepdims=True)
    best = np.argsort(-promise.T.round(2), axis=None, kind="stable")
    chosen = np.column_stack(np.unravel_index(best, promise.T.shape))[: p.most_pairs].tolist()
    pairs = [
        (tile, *each)
        for kind, tile in chosen
        if promise[tile, kind] > p.least_promise
        for each in [*known[kinds[kind]].items()][: p.most_alike]
    ][: p.most_pairs]
    won = [(hand, each) for hand in hands if hand.wins for each in hand.tiles if not each.is_said]
    for tile in sorted({tile for tile, _hand, each in pairs if each.face != tiles.likeliest(tile)}):
        face = tiles.likeliest(tile)
        pairs += [(tile, hand, each) for hand, each in won if each.face is face][:1]
    return pairs


def _faces(row: np.ndarray, matches: Sequence[_Match], p: CorrectionPriors) -> np.ndarray:
    """A tile's probabilities, with a share given to the face that the likest tiles have."""
    likest = max(match.likeness for match in matches)
    votes: dict[Tile, dict[str, float]] = defaultdict(dict)
    for match in (m for m in matches if m.likeness > likest - p.as_like):
        weight = match.strength * p.evidence[match.hand.gain + 1 if match.known.read else 1]
        photos = votes[match.known.face]
        photos[match.hand.photo] = max(weight, photos.get(match.hand.photo, 0))
    face = max(votes, key=lambda face: sum(votes[face].values()))
    if not (named := [match for match in matches if match.known.face is face and match.known.read]):
        return row
    lead = 2 * sum(votes[face].values()) - sum(sum(each.values()) for each in votes.values())
    is_number = face.is_bonus and CLASSES[row.argmax()].is_bonus
    surprise = -p.resistance * np.log(row[CLASSES.index(face)] + 1e-12)
    odds = lead - min(surprise, p.number_resistance if is_number else p.most_resistance)
    if CLASSES[row.argmax()] is not face:  # a tile far clearer than the misread one is no copy
        clearer = _logit(row.max()) - max(_logit(match.known.confidence) for match in named)
        odds -= max(0, clearer - p.as_clear)
    most = p.most_share[len(votes[face]) > 1] * max(match.strength for match in named)
    share = min(most, 1 / (1 + np.exp(-odds)))
    return (1 - share) * row + share * np.eye(len(row))[CLASSES.index(face)]


def _disputing_face(
    before: np.ndarray, after: np.ndarray, matches: Sequence[_Match], p: CorrectionPriors
) -> int:
    """The face that gained on a sure one by the word of a single photo, or else `NO_TILE`."""
    face = int((after - before).argmax())
    photos = {match.hand.photo for match in matches if match.known.face is CLASSES[face]}
    is_disputed = before.max() > p.sure and after[before.argmax()] < p.sure and len(photos) == 1
    return face if is_disputed else NO_TILE


def _red_odds(
    odds: float, crop: np.ndarray, matches: Sequence[_Match], p: CorrectionPriors
) -> float:
    """A five's odds, drawn to what was said of fives in the same ink, once for each photo."""
    votes = {
        match.hand.photo: match.strength * (1 if match.known.red else -1)
        for match in matches
        if match.known.red is not None
        and match.known.face in FIVES
        and abs(redness(crop) - redness(match.known.picture)) < p.same_ink
    }
    lead = sum(votes.values())
    said = p.red_evidence * np.sign(lead) * max(1, abs(lead))
    return odds if (said - odds) * lead <= 0 else odds + min(1, abs(lead)) * (said - odds)


def _logit(probability: float) -> float:
    return float(np.log(probability + 1e-7) - np.log(1 + 1e-7 - min(probability, 1)))

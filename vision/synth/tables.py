"""Whole synthetic photos with their labels. The same seed gives the same table."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from scorer import Hand, Tile, load_rules
from scorer.tiles import BONUS_TILES, FIVES, PLAYING_TILES
from vision import geometry
from vision.hand.reading import Role
from vision.labels.label import PhotoLabels, TileLabel
from vision.synth import bystanders, scenery
from vision.synth.camera import Camera, aim
from vision.synth.dealing import deal
from vision.synth.designs import FACES, Design, own_design
from vision.synth.look import Look
from vision.synth.pieces import Posture, StagedTile, bounds, moved
from vision.synth.solids import Painter, Solid, corners_of
from vision.synth.staging import Habits, Stage

Table = tuple[np.ndarray, PhotoLabels]
"""An RGB picture and its labels."""

_KINDS = {
    "hand": 16,
    "seated": 24,
    "heap": 6,
    "box": 5,
    "rows": 22,
    "melds": 8,
    "flowers": 21,
    "bare": 2,
}
"""How often each kind of training table comes up."""


def render_tables(count: int, seed: int = 0) -> Iterator[Table]:
    """Winning hands in the project's own tile drawings."""
    return tables_in([own_design()], count, seed)


def tables_in(
    designs: Sequence[Design], count: int, seed: int, fewest_melds: int = 0, long_side: int = 1280
) -> Iterator[Table]:
    """Winning hands in each of the designs by turns."""
    for index in range(count):
        rng = Random(f"{seed}/{index}")
        design = designs[index % len(designs)]
        melds, look = rng.randint(fewest_melds, 4), Look(rng, [design, own_design()])
        pixels, labels = hand_table(rng, look, melds, long_side=long_side)
        yield pixels, replace(labels, image=f"synthetic-{seed}-{index:05}.jpg")


def hand_table(
    rng: Random,
    look: Look,
    meld_count: int,
    *,
    long_side: int = 1280,
    steepest: float = 50,
) -> Table:
    """A winning hand in full view from any side, at any rotation, up to `steepest`° of slant."""
    pieces, hand, subject, standing = _staged_hand(rng, look, meld_count)
    camera = _random_camera(rng, subject, long_side, steepest, standing=standing)
    return photograph(rng, pieces, look, camera, hand)


def seated_table(
    rng: Random, look: Look, meld_count: int, ground: np.ndarray | None = None
) -> Table:
    """A standing hand as its player sees it: the melds and flowers lie flat, at a grazing angle."""
    pieces, hand, subject, _ = _staged_hand(rng, look, meld_count, standing=True)
    camera = aim(
        subject,
        (1400, 1050),
        slant=math.radians(rng.uniform(55, 75)),
        bearing=rng.gauss(0, 0.3),
        roll=rng.gauss(0, 0.05),
        fill=rng.uniform(0.7, 0.97),
        distance=rng.uniform(0.9, 1.8),
        offset=(rng.uniform(-1, 1), rng.uniform(-1, 3)),
    )
    return photograph(rng, pieces, look, camera, hand, ground=ground)


def far_table(rng: Random, look: Look, meld_count: int) -> Table:
    """A hand seen from close by, whose melds lie across the table at half the size or less."""
    pieces, hand, _, standing = _staged_hand(rng, look, meld_count)
    row = [piece for piece in pieces if piece.role in (Role.CONCEALED, Role.WIN)]
    melds = [piece for piece in pieces if piece.role is Role.MELD]
    (left, _, right, _), (first, _, last, _) = bounds(row), bounds(melds)
    side, away = (first > right) - (last < left), rng.uniform(2, 8)
    pieces = row + moved(melds, side * away, 0 if side else away)
    camera = aim(
        corners_of(pieces, look),
        (2000, 1500),
        slant=math.radians(rng.uniform(50, 66)),
        bearing=-side * rng.uniform(0.3, 1.0 if standing else 1.3) if side else rng.gauss(0, 0.3),
        roll=rng.gauss(0, 0.05),
        fill=rng.uniform(0.7, 0.97),
        distance=rng.uniform(0.7, 1.1),
    )
    return photograph(rng, pieces, look, camera, replace(hand, flowers=()))


def training_table(rng: Random, designs: Sequence[Design], ground: np.ndarray | None) -> Table:
    """A hand, or else what only the networks need: a heap, a box, rows, flowers, a bare table.

    With a `ground`, the tiles lie on that photo.
    """
    kind = rng.choices(list(_KINDS), list(_KINDS.values()))[0]
    steepest, long_side = rng.choice([45, 55, 70]), rng.choice([900, 1120])
    look = Look(rng, designs, aged=rng.random() < 0.25)
    if kind == "seated":
        return seated_table(rng, look, rng.randint(1, 3), ground=ground)
    faces = [*FACES, Tile("j"), Tile("1s"), *[Tile("5z")] * 3, *FIVES]
    standing = kind == "rows" and rng.random() < 0.5
    if kind == "hand":
        pieces, _, subject, standing = _staged_hand(rng, look, rng.randint(0, 4))
    else:
        if kind == "heap":
            pieces = bystanders.heap(rng, faces, rng.randint(15, 45))
        elif kind == "box":
            count, columns = rng.randint(18, 45), rng.randint(6, 12)
            pieces = bystanders.grid(rng, faces, count, columns, look.height)
        elif kind == "rows":
            pieces = _rows(rng, faces, look, standing=standing)
        elif kind == "melds":
            pieces = _packed_melds(rng, faces, look)
        elif kind == "flowers":
            pieces, long_side = _flowers(rng, faces, look), rng.choice([448, 640])
        else:
            pieces = [piece for piece in bystanders.wall(rng, faces) if piece.in_wall]
        subject = corners_of(pieces, look)
    camera = _random_camera(rng, subject, long_side, steepest, standing=standing, close=True)
    return photograph(rng, pieces, look, camera, ground=ground)


def _staged_hand(
    rng: Random, look: Look, meld_count: int, *, standing: bool = False
) -> tuple[list[StagedTile], Hand, np.ndarray, bool]:
    """The table's pieces, the hand, the corners of its tiles, and whether they stand."""
    dealt = deal(rng, meld_count, [tile for tile in BONUS_TILES if tile in look.design.marks])
    habits = Habits.random(rng, dealt)
    habits = replace(habits, standing=standing or habits.standing)
    pieces, hand = Stage(rng, habits, look.height, load_rules("mcr")).lay_out(dealt)
    subject = corners_of(pieces, look)
    if rng.random() < 0.4:
        spare = Counter(PLAYING_TILES * 4) - Counter(piece.tile for piece in pieces)
        pieces += bystanders.bystanders(rng, pieces, look.height, list(spare.elements()))
    return pieces, hand, subject, habits.standing


def photograph(
    rng: Random,
    pieces: Sequence[StagedTile],
    look: Look,
    camera: Camera,
    hand: Hand | None = None,
    harshness: float = 1.0,
    ground: np.ndarray | None = None,
) -> Table:
    """Render staged pieces. A `harshness` under 0.5 gives a clean cloth and kind light."""
    if ground is None:
        things = rng.choice([0, 2, 4, 9]) if harshness >= 0.5 else None
        canvas = scenery.table_top(rng, camera.size, look.design, things)
    else:
        canvas = scenery.photo_ground(rng, camera.size, ground)
    pieces = [
        replace(piece, red=True) if piece.tile in FIVES and rng.random() < look.red_fives else piece
        for piece in pieces
    ]
    shown = Painter(canvas, camera, look, rng).paint([Solid(piece, look) for piece in pieces])
    width = float(np.median([geometry.sizes(s.corners) for s in shown])) if shown else 30.0
    tiles = tuple(
        TileLabel(
            s.tile,
            geometry.as_quad(s.corners),
            s.piece.role,
            s.piece.turned,
            glyph_order=True,
            red=s.piece.red and s.tile in FIVES,
        )
        for s in shown
    )
    tile_set = f"synthetic-{look.design.name}"
    labels = PhotoLabels("", *camera.size, tiles, tile_set, checked=True, hand=hand)
    return scenery.photographed(canvas, rng, width, harshness), labels


def _rows(rng: Random, faces: list[Tile], look: Look, *, standing: bool) -> list[StagedTile]:
    """Long rows with runs of equal tiles, whose seams are the hardest to find."""
    stage = Stage(
        rng,
        Habits(upside_down=0.2, ragged=rng.choice([0.002, 0.01, 0.03])),
        look.height,
        load_rules("mcr"),
    )
    pieces = []
    for line in range(rng.randint(1, 3)):
        runs = [
            [rng.choice(faces + [Tile("5z")] * 4)] * rng.choice([1, 1, 2, 3, 4]) for _ in range(14)
        ]
        tiles = [tile for run in runs for tile in run][: rng.randint(9, 15)]
        turned = () if standing else (rng.randrange(len(tiles)), len(tiles) - rng.randint(0, 1))
        row, _ = stage.row(tiles, Role.OTHER, turned, standing=standing)
        for piece in row:
            hidden = not standing and rng.random() < 0.08
            pieces.append(
                replace(
                    piece,
                    y=piece.y + line * 3.2,
                    posture=Posture.FACE_DOWN if hidden else piece.posture,
                )
            )
        if rng.random() < 0.4:  # a winning tile laid on top of the row
            under, level = rng.choice(row), look.height / look.thickness if standing else 1.001
            yaw = rng.choice([0, math.pi / 2, rng.uniform(0, math.tau)])
            pieces.append(
                StagedTile(rng.choice(faces), under.x, line * 3.2 + 0.2, yaw, level=level)
            )
    return pieces


def _flowers(rng: Random, faces: list[Tile], look: Look) -> list[StagedTile]:
    """All the flowers and seasons among a few other tiles, in rows or strewn."""
    tiles = rng.sample([*BONUS_TILES, *rng.choices(faces, k=2)], 10)
    strewn = rng.random() < 0.25
    places = (
        bystanders.heap(rng, faces, 10)
        if strewn
        else bystanders.grid(rng, faces, 10, 5, look.height)
    )
    return [replace(place, tile=tile) for place, tile in zip(places, tiles, strict=False)]


def _packed_melds(rng: Random, faces: list[Tile], look: Look) -> list[StagedTile]:
    """Pungs and kongs pushed together, with turned tiles beside and behind each other."""
    stage = Stage(rng, Habits(upside_down=0.3, ragged=0.015), look.height, load_rules("mcr"))
    pieces: list[StagedTile] = []
    for column in range(rng.randint(1, 3)):
        y = 0.0
        for _ in range(4):
            count, turned = rng.choice([3, 3, 4]), rng.randrange(3)
            places = (turned, turned + 1) if count == 4 and rng.random() < 0.5 else (turned,)
            meld, width = stage.row([rng.choice(faces)] * count, Role.OTHER, places)
            added = count == 3 and rng.random() < 0.6
            meld += moved(meld[turned : turned + added], 0, 1.01)
            pieces += moved(meld, column * 5.2 - width, y)
            y += 2.04 if added else look.height + 0.04
    return pieces


def _random_camera(
    rng: Random,
    subject: np.ndarray,
    long_side: int,
    steepest: float,
    *,
    standing: bool,
    close: bool = False,
) -> Camera:
    """With `close`, the camera is at times so near a row's end that the row runs away from it."""
    bearing = (
        rng.uniform(0, math.tau) if not standing and rng.random() < 0.3 else rng.gauss(0, 0.12)
    )
    slant, distance = rng.uniform(38 if standing else 0, steepest), rng.uniform(1.1, 2.2)
    if close and rng.random() < 0.25:
        bearing = rng.uniform(0.4, 1.0 if standing else 1.5) * rng.choice([-1, 1])
        slant, distance = (
            rng.uniform(55, 80) if standing else rng.uniform(40, 65),
            rng.uniform(0.75, 1.1),
        )
    return aim(
        subject,
        (long_side, long_side * 3 // 4),
        slant=math.radians(slant),
        bearing=bearing,
        roll=rng.uniform(0, math.tau) if rng.random() < 0.3 else rng.gauss(0, 0.04),
        fill=rng.uniform(0.7, 1.1 if close else 0.97),
        distance=distance,
        offset=(rng.uniform(-1, 1), rng.uniform(-1, 3)),
    )

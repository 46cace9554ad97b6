"""What the networks would report of staged pieces, slips and all, with no picture rendered."""

import math
from collections.abc import Sequence
from random import Random

import numpy as np

from scorer import Tile, parse_tiles
from scorer.tiles import PLAYING_TILES
from vision import geometry
from vision.detections import CLASSES, NO_TILE, Detections
from vision.synth.camera import Camera, aim
from vision.synth.look import Look
from vision.synth.pieces import Posture, StagedTile
from vision.synth.solids import Solid, corners_of

_SAME_UPSIDE_DOWN = parse_tiles("1234589p245689s5z")
_LEAST_FACING = 0.27
_SIZE = (1600, 1200)


def strangers_camera(rng: Random, hand: Sequence[StagedTile], look: Look) -> Camera:
    """Mostly from the owner's seat, from anywhere between the row's end and the whole table."""
    standing = any(piece.posture is Posture.STANDING for piece in hand)
    anywhere = not standing and rng.random() < 0.15
    return aim(
        corners_of(hand, look),
        _SIZE,
        slant=math.radians(rng.uniform(40, 70) if standing else rng.triangular(0, 60, 30)),
        bearing=rng.uniform(0, math.tau) if anywhere else rng.gauss(0, rng.choice([0.08, 0.4])),
        roll=rng.uniform(0, math.tau) if rng.random() < 0.2 else rng.gauss(0, 0.05),
        fill=rng.uniform(0.5, 0.95),
        distance=rng.uniform(0.95, 2.2),
        offset=(rng.uniform(-1, 1), rng.uniform(-1, 5)),
    )


def false_finds(rng: Random, pieces: Sequence[StagedTile]) -> list[StagedTile]:
    """At times, faint things beside the tiles that the networks take for more of them."""
    beside = rng.choices(pieces, k=rng.choice([0] * 8 + [1, 2]))
    steps = (
        (rng.choice([-1.05, 1.05]), 0) if rng.random() < 0.5 else (0, rng.uniform(-3, 3))
        for _ in beside
    )
    postures = rng.choices([Posture.FACE_UP, Posture.FACE_DOWN], [2, 1], k=len(beside))
    finds = [
        StagedTile(rng.choice(PLAYING_TILES), p.x + dx, p.y + dy, posture=posture, false=True)
        for p, (dx, dy), posture in zip(beside, steps, postures, strict=True)
    ]
    return [f for f in finds if all(abs(f.x - p.x) > 1 or abs(f.y - p.y) > 1.3 for p in pieces)]


def detected(
    pieces: Sequence[StagedTile], look: Look, camera: Camera, rng: np.random.Generator | None = None
) -> tuple[Detections, list[StagedTile]]:
    """The detections, and the piece of each. With no `rng`, the networks are flawless."""
    in_view = [
        (piece, quad) for piece in pieces if (quad := _outline(piece, look, camera)) is not None
    ]
    shown = [piece for piece, _ in in_view]
    faces = [Tile.BACK if piece.posture is Posture.FACE_DOWN else piece.tile for piece in shown]
    quads = np.array([quad for _, quad in in_view]).reshape(-1, 4, 2)
    logits = np.eye(len(CLASSES))[[CLASSES.index(face) for face in faces]] * 9.2
    ups = np.full((len(shown), 4), 0.003)
    for row, face in zip(ups, faces, strict=True):
        row[:: 1 if face is Tile.BACK else 2 if face in _SAME_UPSIDE_DOWN else 4] = 1
    presence = np.full(len(shown), 6.0)
    if rng is not None:
        jitter = rng.uniform(0.015, 0.05) * geometry.sizes(quads)[:, None, None]
        quads = quads + rng.normal(0, 1, quads.shape) * jitter
        unclear = np.flatnonzero(rng.random(len(shown)) < rng.choice([0.005, 0.04]))
        logits[unclear, rng.integers(34, size=len(unclear))] += rng.normal(7.5, 1.5, len(unclear))
        ups[rng.random(len(shown)) < 0.04] += 0.5
        presence -= rng.exponential(1.2, len(shown)).clip(0, 5.9)
        false = np.flatnonzero([piece.false for piece in shown])
        presence[false] = rng.exponential(1, len(false))
        logits[false] *= 0.5
        for find in false:
            quads[find] = geometry.grown(quads[find], np.exp(rng.normal(0, 0.3)))
    probabilities, ups = (each / each.sum(axis=1, keepdims=True) for each in (np.exp(logits), ups))
    rectangles, never = geometry.from_xywhr(geometry.to_xywhr(quads)), np.full(len(shown), -6.0)
    traits = never, never, never > 0, np.full(len(shown), NO_TILE)
    return Detections(rectangles, probabilities, ups, presence, *traits), shown


def _outline(piece: StagedTile, look: Look, camera: Camera) -> np.ndarray | None:
    """Where a piece's face, or a lying one's back, is in the picture; None if it does not show."""
    solid, is_back = Solid(piece, look), piece.posture is Posture.FACE_DOWN
    towards = camera.position - solid.centre
    facing = solid.frame[2] @ towards / np.linalg.norm(towards) * (-1 if is_back else 1)
    quad = camera.project(solid.corners()[4:][::-1] if is_back else solid.corners()[:4])
    inside = (np.abs(quad.mean(axis=0) / camera.size - 0.5) < 0.5).all()
    ahead = -towards @ camera.rotation[2] > 3
    return quad if inside and ahead and facing > _LEAST_FACING and not piece.in_wall else None

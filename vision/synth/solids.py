"""Draws pieces as thick, rounded, two-coloured tiles, and tells where their faces show."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from scorer import Tile
from vision import geometry
from vision.synth.camera import Camera
from vision.synth.look import Look
from vision.synth.pieces import Posture, StagedTile

_CORNERS = np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)]) / 2
_SUBPIXEL_BITS = 4
_LEAST_VISIBLE = 0.4
_LEAST_FACING = 0.19


@dataclass(frozen=True)
class Shown:
    """A face or back that the camera sees, with its corners from the glyph's top left."""

    piece: StagedTile
    tile: Tile
    corners: np.ndarray


class Solid:
    """A piece in space."""

    def __init__(self, piece: StagedTile, look: Look) -> None:
        self.piece, self._look = piece, look
        right = np.array([math.cos(piece.yaw), math.sin(piece.yaw), 0])
        ahead, sky = np.array([-right[1], right[0], 0]), np.array([0, 0, 1.0])
        rise = look.thickness * (piece.level + 0.5)
        if piece.posture == Posture.STANDING:
            frame, rise = [right, sky, -ahead], look.height / 2
        else:
            frame = (
                [right, ahead, sky] if piece.posture == Posture.FACE_UP else [-right, ahead, -sky]
            )
        self.frame = np.array(frame) * ([[-1], [-1], [1]] if piece.upside_down else 1)
        """The glyph's right and up, and the face's normal."""
        self.centre = np.array([piece.x, piece.y, rise])

    def points(self, outline: np.ndarray, depth: float) -> np.ndarray:
        """An outline in space, at a depth from -0.5 (the back) to 0.5 (the face)."""
        return self.centre + outline @ self.frame[:2] + self.frame[2] * depth * self._look.thickness

    def corners(self) -> np.ndarray:
        """All eight."""
        outline = _CORNERS * (1, self._look.height)
        return np.concatenate([self.points(outline, 0.5), self.points(outline, -0.5)])


def corners_of(pieces: Sequence[StagedTile], look: Look) -> np.ndarray:
    """Every corner of every piece."""
    return np.concatenate([Solid(piece, look).corners() for piece in pieces])


class Painter:
    """Paints solids onto a picture of the bare table."""

    def __init__(self, canvas: np.ndarray, camera: Camera, look: Look, rng: Random) -> None:
        self._canvas, self._camera, self._look, self._rng = canvas, camera, look, rng
        self._owner = np.full(canvas.shape[:2], -1, np.int16)
        light = np.array([rng.uniform(-0.9, 0.9), rng.uniform(-1, 0.6), 1])
        self._light = light / np.linalg.norm(light)
        self._ambient = rng.uniform(0.45, 0.92)
        self._rectangle = _CORNERS * (1, look.height)
        angles = np.radians([180, 135, 90, 90, 45, 0, 0, -45, -90, -90, -135, -180])
        centres = np.repeat(self._rectangle - np.sign(_CORNERS) * look.radius, 3, axis=0)
        self._rounded = centres + np.column_stack([np.cos(angles), np.sin(angles)]) * look.radius

    def paint(self, solids: Sequence[Solid]) -> list[Shown]:
        """Paint all, far to near, and return the faces that can be read."""
        solids = sorted(filter(self._in_view, solids), key=self._farness, reverse=True)
        self._shadows(solids)
        low = [s for s in solids if s.piece.posture != Posture.STANDING and not s.piece.level]
        for solid in low:
            self._body(solid)
        tops = [(solid, self._top(solid, index)) for index, solid in enumerate(low)]
        for solid in sorted(solids, key=lambda solid: solid.piece.level > 1):  # perched ones last
            if solid not in low:
                self._body(solid)
                tops.append((solid, self._top(solid, len(tops))))
        visible = np.bincount(self._owner.ravel() + 1, minlength=len(tops) + 1)[1:]
        return [
            shown
            for (solid, shown), area in zip(tops, visible, strict=True)
            if area > _LEAST_VISIBLE * geometry.sizes(shown.corners) ** 2 and self._labelled(solid)
        ]

    def _labelled(self, solid: Solid) -> bool:
        facing, piece = self._facing(solid), solid.piece
        lying_back = piece.posture == Posture.FACE_DOWN and not piece.in_wall
        return abs(facing) > _LEAST_FACING and (facing > 0 or lying_back)

    def _in_view(self, solid: Solid) -> bool:
        camera = self._camera
        x, y = camera.project(solid.centre) / camera.size
        return (
            (solid.centre - camera.position) @ camera.rotation[2] > 3
            and -0.1 < x < 1.1
            and -0.1 < y < 1.1
        )

    def _farness(self, solid: Solid) -> float:
        return float(np.linalg.norm((solid.centre - self._camera.position)[:2]))

    def _facing(self, solid: Solid) -> float:
        towards = self._camera.position - solid.centre
        return float(solid.frame[2] @ towards / np.linalg.norm(towards))

    def _brightness(self, normal: np.ndarray) -> float:
        return (
            self._ambient
            + (1 - self._ambient) * max(0.0, float(normal @ self._light)) / self._light[2]
        )

    def _shadows(self, solids: Sequence[Solid]) -> None:
        height, width = self._canvas.shape[:2]
        mask = np.zeros((height // 2, width // 2), np.uint8)
        for solid in solids:
            corners = solid.corners()
            ground = corners - self._light * corners[:, 2:] / self._light[2]
            hull = cv2.convexHull((self._camera.project(ground) / 2).astype(np.int32))
            cv2.fillConvexPoly(mask, hull, (self._rng.randint(250, 255),))
        soft = cv2.GaussianBlur(mask, (0, 0), self._rng.uniform(0.6, 4))
        lit = cv2.resize(
            255 - (soft * self._rng.uniform(0.15, 0.75)).astype(np.uint8), (width, height)
        )
        self._canvas[:] = cv2.multiply(self._canvas, cv2.merge([lit] * 3), scale=1 / 255)

    def _fill(self, points: np.ndarray, colour: np.ndarray) -> np.ndarray:
        pixels = (self._camera.project(points) - 0.5) * 2**_SUBPIXEL_BITS
        hull = cv2.convexHull(pixels.astype(np.int32))
        cv2.fillConvexPoly(self._canvas, hull, colour.tolist(), cv2.LINE_AA, _SUBPIXEL_BITS)
        return hull

    def _body(self, solid: Solid) -> None:
        look = self._look
        split = look.back_share - 0.5
        layers = [(-0.5, split, look.back), (split, 0.5, look.ivory)]
        towards = self._camera.position - solid.centre
        normals = [solid.frame[1], solid.frame[0], -solid.frame[1], -solid.frame[0]]
        for near, far, colour in layers if self._facing(solid) > 0 else layers[::-1]:
            rings = np.stack([solid.points(self._rounded * 0.985, depth) for depth in (near, far)])
            hull = self._fill(rings.reshape(-1, 3), colour * self._ambient * (1 - look.seam))
            cv2.fillConvexPoly(self._owner, hull, (-1,), shift=_SUBPIXEL_BITS)
            for side, normal in enumerate(normals):
                if normal @ towards > 0.7:
                    flat = rings[:, [3 * side + 2, (3 * side + 3) % 12]].reshape(-1, 3)
                    self._fill(flat, colour * self._brightness(normal))

    def _top(self, solid: Solid, index: int) -> Shown:
        """Paint whichever of face and back is turned to the camera."""
        sign = 1 if self._facing(solid) > 0 else -1
        tile = solid.piece.tile if sign > 0 else Tile("back")
        corners = self._camera.project(solid.points(self._rectangle * (sign, 1), sign / 2))
        x0, y0 = np.maximum(corners.min(axis=0).astype(int) - 1, 0)
        x1, y1 = np.minimum(corners.max(axis=0).astype(int) + 2, self._camera.size)
        if x1 > x0 and y1 > y0:
            texture = self._look.texture(tile, int(geometry.sizes(corners)), solid.piece.red)
            source = (_CORNERS * (1, -1) + 0.5) * texture.shape[1::-1] - 0.5
            target = corners - (x0 + 0.5, y0 + 0.5)
            matrix = cv2.getPerspectiveTransform(
                source.astype(np.float32), target.astype(np.float32)
            )
            face = cv2.warpPerspective(
                texture, matrix, (x1 - x0, y1 - y0), borderMode=cv2.BORDER_REPLICATE
            )
            window = np.zeros(face.shape[:2], np.uint8)
            cv2.fillConvexPoly(window, (target * 16).astype(np.int32), (1,), shift=_SUBPIXEL_BITS)
            alpha = (face[..., 3] * window / np.float32(255))[..., None]
            worn = self._rng.uniform(-1.2, 0.8) * self._look.wear * np.array([0.8, 1, 1.3])
            gain = self._brightness(solid.frame[2] * sign) * (1 + worn.astype(np.float32))
            region = self._canvas[y0:y1, x0:x1]
            region[:] = np.minimum(region * (1 - alpha) + face[..., :3] * (alpha * gain), 255)
            self._owner[y0:y1, x0:x1][window > 0] = index
        return Shown(solid.piece, tile, corners)

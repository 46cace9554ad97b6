"""Finds tiles: an overview of the whole photo, then a close, level view of where they lie."""

import math

import numpy as np

from vision import geometry
from vision.priors import DetectorPriors
from vision.recognition.backend import Networks, Pixels
from vision.recognition.outlines import Outlines, box_voting, non_maximum_suppression

_STRIDE = 32
"""The sides of what the detector sees are multiples of this."""

_View = tuple[np.ndarray, np.ndarray]
"""An affine matrix from the photo to what the detector sees, and the latter's width and height."""


class TileDetector:
    """The YOLO detector. Its outlines are in the coordinates of the `Pixels` that it is given."""

    def __init__(self, networks: Networks, priors: DetectorPriors) -> None:
        self._networks, self.priors = networks, priors

    async def find(self, pixels: Pixels) -> Outlines:
        """Every likely tile, best first. Rival outlines of one tile may remain."""
        p, (overview, scale) = self.priors, await self._overview(pixels)
        if not len(overview.quads) or _is_plain(overview, scale, p):
            return overview
        close = await self._detect(pixels, _close_view(overview.leading(p), p))
        overlaps = geometry.overlaps(overview.quads, close.sure(p)).max(axis=1, initial=0)
        new = overlaps <= p.iou_between_views
        both = close + Outlines(overview.quads[new], overview.scores[new] * p.overview_weight)
        return non_maximum_suppression(both, p.iou_between_views, p.most_tiles)

    async def glance(self, pixels: Pixels, side: float) -> Outlines:
        """The likely tiles of one view of the whole picture, whose longer side is this."""
        scale = side / max(pixels.size)
        return await self._detect(pixels, (np.eye(2, 3) * scale, np.array(pixels.size) * scale))

    async def find_around(self, pixels: Pixels, quads: np.ndarray, known: np.ndarray) -> Outlines:
        """Look again where these tiles lie, and give the outlines that are not `known`."""
        found = await self._detect(pixels, *_closer_views(quads, self.priors))
        return _new_among(found, known, self.priors)

    async def find_afar(self, pixels: Pixels, quads: np.ndarray, known: np.ndarray) -> Outlines:
        """The same across the table from these tiles, where more may be too small for the overview.

        One wide view shows where there is something new, and the likeliest places get closer ones.
        """
        p, views = self.priors, list[_View]()
        found = await self._detect(pixels, _wide_view(quads, pixels.size, p))
        is_new = geometry.overlaps(found.quads, known).max(axis=1, initial=0) < p.afar_overlap
        left = found.quads[is_new]  # the best first
        for _place in range(p.afar_places):
            if len(left):
                apart = np.linalg.norm((left - left[0]).mean(axis=1), axis=1)
                together = apart < p.afar_together * geometry.sizes(left[0])
                views, left = views + _closer_views(left[together], p), left[~together]
        return _new_among(found + await self._detect(pixels, *views) if views else found, known, p)

    async def find_sized(self, pixels: Pixels, size: float) -> Outlines:
        """Every likely tile of about a known size, whatever its angle."""
        p, corners = self.priors, np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * pixels.size
        views = (_view_of(corners, angle, size, 0, p) for angle in (0, math.pi / 4))
        found = await self._detect(pixels, *views)
        return non_maximum_suppression(found, p.iou_between_angles, p.most_tiles)

    async def _overview(self, pixels: Pixels) -> tuple[Outlines, float]:
        """The whole photo's outlines at the scale that suits its tiles, and that scale."""
        p, extent, tries = self.priors, np.array(pixels.size), []
        sides = [p.overview_side, *p.close_up_sides]
        for side in sides:
            scale = side / extent.max()
            found = await self.glance(pixels, side)
            tries.append((found, scale))
            size = near_size(found.leading(p), p) * scale if len(found.quads) else math.inf
            if len(found.sure(p)) >= p.enough_tiles and size < p.size_range[1]:
                break
            if side == p.overview_side and size < p.size_range[0]:
                sides.append(p.fine_side)
        # By area too, or the many parts of one large tile would outweigh it.
        return max(
            tries, key=lambda f: float(f[0].scores ** 4 @ np.sqrt(geometry.sizes(f[0].quads)))
        )

    async def _detect(self, pixels: Pixels, *views: _View) -> Outlines:
        """The outlines in one view or more. All are started before any is awaited."""
        runs = []
        for matrix, extent in views:
            width, height = (max(1, math.ceil(side / _STRIDE)) * _STRIDE for side in extent)
            runs.append((self._networks.detect(await pixels.warp(matrix, (width, height))), matrix))
        first, *others = [self._outlines(await run, matrix, pixels) for run, matrix in runs]
        return sum(others, first)

    def _outlines(self, cells: np.ndarray, matrix: np.ndarray, pixels: Pixels) -> Outlines:
        p = self.priors
        cells = cells[:, cells[4] > p.least_score].T.astype(float)
        quads = geometry.from_xywhr(cells[:, [0, 1, 2, 3, 5]])
        quads = geometry.transformed(quads, geometry.inverted(matrix))
        beyond = np.abs(quads.mean(axis=1) - np.divide(pixels.size, 2)) - np.divide(pixels.size, 2)
        inside = beyond.max(axis=1) < p.beyond_edge * geometry.sizes(quads)
        outlines = Outlines(quads[inside], cells[inside, 4])
        kept = non_maximum_suppression(outlines, p.iou_in_view, p.most_tiles)
        return box_voting(kept, outlines, p.vote_reach)


def near_size(quads: np.ndarray, p: DetectorPriors) -> float:
    """The size of the tiles that are nearer to the camera."""
    return float(np.quantile(geometry.sizes(quads), p.near_quantile))


def _is_plain(overview: Outlines, scale: float, p: DetectorPriors) -> bool:
    """Whether a close view would show nothing new: all is sure, level and large enough."""
    sizes = geometry.sizes(overview.quads)
    return bool(
        len(sizes) >= p.enough_tiles
        and overview.scores.min() > p.plain_score
        and geometry.within(sizes * scale, (p.plain_size, p.size_range[1])).all()
        and abs(geometry.row_angle(overview.quads, sizes, p.row_reach)) < p.plain_tilt
    )


def _close_view(quads: np.ndarray, p: DetectorPriors) -> _View:
    """A view of these tiles in which the nearer rows are level."""
    sizes, size = geometry.sizes(quads), near_size(quads, p)
    points = quads[sizes > p.far_size * size].reshape(-1, 2)
    return _view_of(points, geometry.row_angle(quads, sizes, p.row_reach), size, p.margin * size, p)


def _closer_views(quads: np.ndarray, p: DetectorPriors) -> list[_View]:
    """Views of these tiles at scales that suit the narrowest, as at a receding row's far end."""
    angle = geometry.row_angle(quads, geometry.sizes(quads), p.row_reach)
    margin = p.margin * near_size(quads, p)
    widths = geometry.to_xywhr(quads)[:, 2:4].min(axis=1)
    narrowest = float(np.quantile(widths, p.narrow_quantile))
    return [
        _view_of(quads.reshape(-1, 2), angle, narrowest * p.best_size / width, margin, p)
        for width in p.closer_widths
    ]


def _wide_view(quads: np.ndarray, photo_size: tuple[int, int], p: DetectorPriors) -> _View:
    """An enlarged view of the table far around these tiles."""
    reach, corners = p.afar_reach * near_size(quads, p), quads.reshape(-1, 2)
    low = np.maximum(corners.min(axis=0) - reach, 0)
    extent = np.minimum(corners.max(axis=0) + reach, photo_size) - low
    scale = min(p.afar_size / geometry.sizes(quads).min(), math.sqrt(p.afar_pixels / extent.prod()))
    return np.column_stack([np.eye(2), -low]) * scale, extent * scale


def _new_among(found: Outlines, known: np.ndarray, p: DetectorPriors) -> Outlines:
    """The outlines of several views that score fairly, and are not of `known` tiles."""
    found = non_maximum_suppression(found, p.iou_in_view, p.most_tiles)
    new = geometry.overlaps(found.quads, known).max(axis=1, initial=0) < p.iou_in_view
    new &= found.scores > p.repair_score
    return Outlines(found.quads[new], found.scores[new])


def _view_of(
    points: np.ndarray, angle: float, size: float, margin: float, p: DetectorPriors
) -> _View:
    """A view of the points, with `angle` level and tiles of `size` as the detector likes them."""
    cos, sin = math.cos(angle), math.sin(angle)
    turn = np.array([[cos, sin], [-sin, cos]])
    low, high = (points @ turn.T).min(axis=0) - margin, (points @ turn.T).max(axis=0) + margin
    scale = min(p.best_size / size, math.sqrt(p.most_pixels / np.prod(high - low)))
    return np.column_stack([turn, -low]) * scale, (high - low) * scale

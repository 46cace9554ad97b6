"""How one physical set looks: its shape, its plastic, and its design in its own inks."""

import colorsys
from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from scorer import Tile
from vision.synth.designs import INDEX_LETTERS, MARKS_SIZE, Design


def hsv(hue: float, saturation: float, value: float) -> np.ndarray:
    """An RGB colour from 0 to 255, given on scales from 0 to 1."""
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value), np.float32) * 255


class Look:
    """A set of tiles, one tile wide. A face that the first design lacks comes from a later one."""

    def __init__(
        self, rng: Random, designs: Sequence[Design], *, varied: bool = True, aged: bool = False
    ) -> None:
        """An `aged` set is of yellowed, streaked bone, and its ink is worn."""
        self._rng, self._designs, self.design = rng, designs, designs[0]
        self.height = rng.uniform(1.25, 1.45)
        self.thickness = rng.uniform(0.55, 0.85)
        self.back_share = rng.uniform(0.2, 0.5)
        self.radius = rng.uniform(0.04, 0.15)
        self.seam = rng.choice([rng.uniform(0.03, 0.15), rng.uniform(0.1, 0.5)])
        """How much darker the rounded edges are."""
        self._black = varied and rng.random() < 0.1
        tint = rng.choice([0.12, 0.12, 0.14, 0.1, rng.random() if varied else 0.13])
        saturation = rng.choice([0.02, 0.05, 0.1, rng.uniform(0.05, 0.35) if varied else 0.08])
        value = rng.uniform(0.06, 0.22) if self._black else rng.uniform(0.85, 1)
        self.ivory = hsv(tint, saturation, value)
        hue = rng.choice([0.1, 0.12, 0.36, 0.4, 0.58, 0.62, rng.random(), rng.random()])
        self.back = hsv(hue, rng.uniform(0.35, 0.95), rng.uniform(0.2, 0.95))
        if not varied:
            self.back = hsv(0.1, 0.75, 0.9)
        if self._black and rng.random() < 0.6:
            self.back = self.ivory * 1.1
        self._blank_dragon = varied and not self._black and rng.random() < 0.45
        self._indexed = varied and rng.random() < 0.15
        self._index_x = rng.choice([4, 75])
        self._index_size = rng.uniform(0.55, 0.95) if varied else 0.7
        self._index_ink = (25, 25, 40) if varied and rng.random() < 0.3 else (200, 30, 30)
        self.wear = rng.choice([0.025, 0.025, 0.025, 0.1]) if varied else 0.025
        """How much one tile's colour differs from the next."""
        if varied and rng.random() < 0.1:  # cards, or tiles on a screen
            self.thickness = rng.uniform(0.02, 0.3)
            self.seam = rng.uniform(0.3, 0.9)
        self._stroke = rng.choice([0, 0, 0, 1, 1, -1]) if varied else 0
        self._fill = (rng.uniform(0.8, 1.02), rng.uniform(0.82, 1.02)) if varied else (0.92, 0.92)
        self._inks = self._choose_inks() if varied and (self._black or rng.random() < 0.6) else None
        self._carving = rng.uniform(0, 0.35)
        self.red_fives = rng.choice([0, 0, 0.5]) if varied else 0
        """The share of its fives that are red."""
        self._age = rng.uniform(0.3, 1) if aged and not self._black else 0.0
        if self._age:
            self.ivory = hsv(rng.uniform(0.09, 0.14), rng.uniform(0.1, 0.6), rng.uniform(0.75, 1))
            self.wear = rng.uniform(0.03, 0.12)
        self._textures: dict[tuple[Tile, bool, int], np.ndarray] = {}
        self._shade, self._outline = self._bevel()

    def texture(self, tile: Tile, width: int, red: bool = False) -> np.ndarray:
        """The face, or the back, as an RGBA picture for a tile that is `width` pixels wide."""
        width = min(MARKS_SIZE[0], max(16, width // 8 * 8 + 16))
        whole, wanted = (tile, red, 0), (tile, red, width)
        if wanted not in self._textures:
            if whole not in self._textures:
                self._textures[whole] = self._paint(tile, red)
            size = (width, width * 4 // 3)
            small = cv2.resize(self._textures[whole], size, interpolation=cv2.INTER_AREA)
            self._textures[wanted] = small
        return self._textures[wanted]

    def _choose_inks(self) -> np.ndarray:
        """What becomes of red, green, blue and black."""
        rng = self._rng
        if self._black:
            white, gold = hsv(0.1, 0.05, 0.92), hsv(0.12, rng.uniform(0.4, 0.8), 0.85)
            bright = [hsv(0, 0.7, 0.9), hsv(0.38, 0.6, 0.8), hsv(0.55, 0.5, 0.9), white]
            return np.array([rng.choice([white, gold, own]) for own in bright])
        red = hsv(rng.uniform(-0.04, 0.04), rng.uniform(0.65, 0.95), rng.uniform(0.4, 0.9))
        green = hsv(rng.uniform(0.3, 0.47), rng.uniform(0.6, 0.95), rng.uniform(0.12, 0.6))
        blue = hsv(rng.uniform(0.58, 0.7), rng.uniform(0.6, 0.95), rng.uniform(0.15, 0.7))
        black = hsv(0.6, 0.2, rng.uniform(0.03, 0.2))
        return np.array([red, green, rng.choice([blue, black]), rng.choice([black, black, blue])])

    def _red_ink(self) -> np.ndarray:
        rng = self._rng
        return hsv(rng.uniform(-0.04, 0.03), rng.uniform(0.6, 0.95), rng.uniform(0.55, 0.95))

    def _bevel(self) -> tuple[np.ndarray, np.ndarray]:
        """The shading of the rounded edge, and the face's outline as an alpha channel."""
        width, height = MARKS_SIZE
        radius = self.radius * width
        x = np.abs(np.arange(width) - width / 2 + 0.5)[None] - width / 2 + radius
        y = np.abs(np.arange(height) - height / 2 + 0.5)[:, None] - height / 2 + radius
        inside = radius - np.hypot(np.maximum(x, 0), np.maximum(y, 0))
        edge = np.clip(1 - inside / min(radius, self._rng.uniform(3, 9)), 0, 1) ** 2
        shade = 1 + edge * (self._rng.uniform(0.3, 2) if self._black else -self.seam)
        return shade[..., None].astype(np.float32), np.clip(inside * 255, 0, 255).astype(np.uint8)

    def _marks(self, tile: Tile, red: bool) -> np.ndarray:
        rng = self._rng
        marks = next(d for d in self._designs if tile in d.marks).pick(tile, rng).copy()
        if tile == "1s" and self._inks is not None and rng.random() < 0.5:
            marks = marks[:, ::-1].copy()  # birds face either way
        solid = marks[..., 3:] / np.float32(255)
        if self._inks is not None or red:
            rgb = marks[..., :3].astype(np.int16)
            high, low = rgb.max(axis=2), rgb.min(axis=2)
            ink = np.where(high - low < 45, 3, rgb.argmax(axis=2))
            solid = solid * np.clip((255 - low[..., None]) / np.float32(170), 0, 1)
            marks[..., :3] = self._red_ink() if red or self._inks is None else self._inks[ink]
        layers = np.concatenate([marks[..., :3] * solid, solid], axis=2).astype(np.float32)
        if self._stroke:
            operation = cv2.dilate if self._stroke > 0 else cv2.erode
            layers[:] = (layers + operation(layers, np.ones((2, 2)))) / 2
        centre = np.array(MARKS_SIZE) / 2
        fill = np.diag(self._fill) * (0.9 if self._indexed else 1)
        shift = centre - fill @ centre + (rng.uniform(-2, 2), rng.uniform(-2, 2))
        layers[:] = cv2.warpAffine(layers, np.column_stack([fill, shift]), MARKS_SIZE)
        if self._indexed and tile[-1] in "mpsz":
            mask = np.zeros(layers.shape[:2], np.uint8)
            text = INDEX_LETTERS.get(tile, tile[0])
            corner = (self._index_x, int(8 + 24 * self._index_size))
            place = (39, 73) if tile == "8s" and rng.random() < 0.4 else corner
            cv2.putText(mask, text, place, cv2.FONT_HERSHEY_SIMPLEX, self._index_size, (255,), 2)
            layers[mask > 127] = (*self._index_ink, 1)
        return layers

    def _paint(self, tile: Tile, red: bool) -> np.ndarray:
        if tile == "back":
            colour = self.back * self._shade
        elif tile == "5z" and self._blank_dragon:
            colour = self.ivory * self._shade
        else:
            layers = self._marks(tile, red)
            if self._age:
                layers *= 1 - self._age * self._blotches((6, 8)) * 0.7
            cover = layers[..., 3:]
            glint = np.maximum(cover - np.roll(cover, (2, 1), (0, 1)), 0) * self._carving * 255
            colour = self.ivory * self._shade * (1 - cover) + layers[..., :3] + glint
        if self._age:
            colour = colour * (1 - self._age * self._blotches((30, 3)) ** 3 * (0.12, 0.16, 0.22))
        return np.dstack([np.clip(colour, 0, 255).astype(np.uint8), self._outline])

    def _blotches(self, cells: tuple[int, int]) -> np.ndarray:
        """Smooth noise from 0 to 1 over a face, with this many cells across and down."""
        noise = np.random.default_rng(self._rng.getrandbits(32)).random(cells[::-1], np.float32)
        return cv2.resize(noise, MARKS_SIZE)[..., None]

"""Designs made up at random, so that the classifier learns what all sets share."""

import math
from collections.abc import Sequence
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from scorer import Tile
from vision.synth.designs import FACES, MARKS_SIZE, Design

_Colour = tuple[int, int, int, int]
_RED, _GREEN, _BLUE = (200, 25, 30, 255), (15, 120, 55, 255), (25, 50, 160, 255)
_BLACK, _CLEAR = (20, 20, 25, 255), (0, 0, 0, 0)
_INKS = (_RED, _GREEN, _BLUE, _BLACK)
_WIDTH, _HEIGHT = 192, 256


def _grid(xs: Sequence[float], ys: Sequence[float]) -> list[tuple[float, float]]:
    return [(x, y) for y in ys for x in xs]


_DOTS = {
    2: (0.21, _grid([0.5], [0.28, 0.72])),
    3: (0.17, [(0.25, 0.2), (0.5, 0.5), (0.75, 0.8)]),
    4: (0.18, _grid([0.28, 0.72], [0.28, 0.72])),
    5: (0.16, [*_grid([0.25, 0.75], [0.22, 0.78]), (0.5, 0.5)]),
    6: (0.155, _grid([0.32, 0.68], [0.18, 0.56, 0.81])),
    7: (0.135, [(0.21, 0.15), (0.5, 0.25), (0.79, 0.35), *_grid([0.33, 0.67], [0.62, 0.84])]),
    8: (0.135, _grid([0.33, 0.67], [0.16, 0.387, 0.613, 0.84])),
    9: (0.135, _grid([0.2, 0.5, 0.8], [0.2, 0.5, 0.8])),
}
_STICKS = {
    2: (0.37, _grid([0.5], [0.28, 0.72])),
    3: (0.37, [(0.5, 0.28), (0.27, 0.72), (0.73, 0.72)]),
    4: (0.37, _grid([0.29, 0.71], [0.28, 0.72])),
    5: (0.37, [*_grid([0.21, 0.79], [0.28, 0.72]), (0.5, 0.5)]),
    6: (0.37, _grid([0.22, 0.5, 0.78], [0.28, 0.72])),
    7: (0.26, [(0.5, 0.2), *_grid([0.22, 0.5, 0.78], [0.5, 0.8])]),
    9: (0.26, _grid([0.22, 0.5, 0.78], [0.2, 0.5, 0.8])),
}


def invented_design(rng: Random, fonts: Sequence[str], lenders: Sequence[Design]) -> Design:
    """A whole new set, with characters from one of `fonts` and its bird from one of `lenders`."""
    artist = _Artist(rng, rng.choice(fonts))
    bird = Tile("1s")
    marks = {tile: [artist.draw(tile)] for tile in FACES if tile != bird}
    marks[bird] = [rng.choice([d for d in lenders if bird in d.marks]).pick(bird, rng)]
    return Design("invented", marks)


class _Artist:
    """Draws every face in one randomly chosen manner."""

    def __init__(self, rng: Random, font: str) -> None:
        self.rng = rng
        self.font = ImageFont.truetype(font, 96)
        self.bold = rng.choice([0, 1, 2, 2, 3])
        self.dark = rng.choice([_BLUE, _BLACK])
        self.simplified = rng.random() < 0.15 and self._has("万")
        self.rings = sorted(
            (rng.uniform(0.12, 0.88) for _ in range(rng.randint(0, 4))), reverse=True
        )
        self.petals = rng.choice([0, 0, 4, 5, 6, 8])
        self.dot_size = rng.uniform(0.85, 1.2)
        self.stick_width = rng.uniform(0.06, 0.16)
        self.knots = rng.uniform(1.0, 1.7)
        self.groove = rng.choice([0, 0.25, 0.4, 0.6])
        self.plain = rng.random() < 0.4
        self.numbered = rng.random() < 0.85
        self._start()

    def draw(self, tile: Tile) -> np.ndarray:
        self._start()
        if tile == "j":
            self._joker()
        else:
            painters = {"m": self._character, "p": self._dots, "s": self._bamboo}
            painters |= {"z": self._honour, "f": self._bonus}
            painters[tile[1]](int(tile[0]))
        return np.asarray(self.image.resize(MARKS_SIZE, Image.Resampling.BOX))

    def _start(self) -> None:
        self.image = Image.new("RGBA", (_WIDTH, _HEIGHT))
        self.pen = ImageDraw.Draw(self.image)

    def _has(self, text: str) -> bool:
        mask = bytes(self.font.getmask(text))
        return any(mask) and mask != bytes(self.font.getmask("\U0010fffd"))

    def _text(self, text: str, x: float, y: float, w: float, h: float, ink: _Colour) -> None:
        """Stretch text over the box of this centre and size, all in shares of the face."""
        mask = Image.new("L", (130 * len(text), 150))
        ImageDraw.Draw(mask).text((12, 8), text, 255, self.font, stroke_width=self.bold)
        glyph = mask.crop(mask.getbbox() or (0, 0, 1, 1))
        if text in "一二三四1":
            w, h = (
                (w * 0.6, h) if text == "1" else (w, h * min(1, glyph.height / glyph.width * 1.1))
            )
        glyph = glyph.resize((max(1, int(w * _WIDTH)), max(1, int(h * _HEIGHT))))
        glyph = glyph.rotate(self.rng.uniform(-2, 8), Image.Resampling.BILINEAR, expand=True)
        corner = (int(x * _WIDTH - glyph.width / 2), int(y * _HEIGHT - glyph.height / 2))
        self.image.paste(ink, corner, glyph)

    def _disc(self, x: float, y: float, radius: float, ink: _Colour) -> None:
        self.pen.circle((x * _WIDTH, y * _HEIGHT), radius * _WIDTH, ink)

    def _circlet(self, x: float, y: float, radius: float, count: int, ink: _Colour) -> None:
        for step in range(count):
            angle = math.tau * step / count
            dx, dy = radius * math.cos(angle), radius * math.sin(angle) * 0.75
            self._disc(x + dx, y + dy, radius * min(0.45, 2.3 / count), ink)

    def _line(self, points: Sequence[tuple[float, float]], width: float, ink: _Colour) -> None:
        scaled = [(x * _WIDTH, y * _HEIGHT) for x, y in points]
        self.pen.line(scaled, ink, max(1, int(width * _WIDTH)), joint="curve")

    def _character(self, rank: int) -> None:
        rng = self.rng
        numeral = "伍" if rank == 5 and rng.random() < 0.7 else "一二三四五六七八九"[rank - 1]
        self._text(numeral, 0.5, 0.26, rng.uniform(0.5, 0.72), rng.uniform(0.26, 0.34), self.dark)
        myriad = "万" if self.simplified else "萬"
        self._text(myriad, 0.5, 0.69, rng.uniform(0.55, 0.78), rng.uniform(0.4, 0.48), _RED)

    def _dots(self, rank: int) -> None:
        rng = self.rng
        if rank == 1:
            radius = rng.uniform(0.3, 0.44)
            for layer in range(rng.randint(3, 7)):
                self._disc(0.5, 0.5, radius, _CLEAR if layer % 2 else rng.choice(_INKS))
                if rng.random() < 0.5:
                    ink = rng.choice(_INKS) if layer % 2 else _CLEAR
                    self._circlet(0.5, 0.5, radius * 0.85, rng.randint(8, 22), ink)
                radius *= rng.uniform(0.6, 0.9)
            return
        radius, places = _DOTS[rank]
        if rank == 6 and rng.random() < 0.15:
            places = _grid([0.32, 0.68], [0.22, 0.5, 0.78])
        radius *= self.dot_size
        inks = {
            y: self.dark if self.plain and rng.random() < 0.6 else rng.choice(_INKS)
            for _, y in places
        }
        for x, y in places:
            self._disc(x, y, radius, inks[y])
            for layer, share in enumerate(self.rings):
                self._disc(x, y, radius * share, inks[y] if layer % 2 else _CLEAR)
            self._circlet(
                x, y, radius * 0.5, self.petals, inks[y] if len(self.rings) % 2 else _CLEAR
            )

    def _stick(self, top: tuple[float, float], foot: tuple[float, float], ink: _Colour) -> None:
        self._line([top, foot], self.stick_width, ink)
        radius = min(0.1, self.stick_width * self.knots / 2)
        for share in (0.06, 0.5, 0.94):
            x, y = (a + (b - a) * share for a, b in zip(top, foot, strict=True))
            x, y, r = x * _WIDTH, y * _HEIGHT, radius * _WIDTH
            self.pen.ellipse((x - r, y - r * 0.6, x + r, y + r * 0.6), ink)
        if self.groove:
            spans = [(0.12, 0.42), (0.58, 0.88)] if self.petals else [(0.1, 0.9)]
            for span in spans:
                ends = [
                    (top[0] + (foot[0] - top[0]) * s, top[1] + (foot[1] - top[1]) * s) for s in span
                ]
                self._line(ends, self.stick_width * self.groove, _CLEAR)

    def _bamboo(self, rank: int) -> None:
        if rank == 8:
            upper, lower = self.rng.choice([(0.17, 0.44)] * 4 + [(0.44, 0.17)])
            for flip in (0, 1):
                for x in (0.17, 0.83):
                    self._stick((x, abs(flip - 0.1)), (x, abs(flip - 0.46)), _GREEN)
                    foot = (x + (0.5 - x) * 0.15, abs(flip - lower))
                    self._stick((0.5, abs(flip - upper)), foot, _GREEN)
            return
        length, places = _STICKS[rank]
        middle = (
            _GREEN if self.plain and self.rng.random() < 0.5 else self.rng.choice([_RED, _BLUE])
        )
        for x, y in places:
            ink = middle if x == 0.5 and rank in (5, 7, 9) else _GREEN
            if rank == 7 and x == 0.5 and y > 0.3 and middle == _RED:
                ink = _GREEN
            self._stick((x, y - length / 2), (x, y + length / 2), ink)

    def _honour(self, rank: int) -> None:
        rng = self.rng
        if rank == 5:
            x, y, ink = (
                rng.uniform(18, 42),
                rng.uniform(22, 48),
                rng.choice([self.dark] * 4 + [_GREEN]),
            )
            for _ in range(rng.randint(1, 3)):
                box, line = (x, y, _WIDTH - x, _HEIGHT - y), rng.randint(3, 11)
                self.pen.rounded_rectangle(box, rng.choice([0, 0, 8, 16]), outline=ink, width=line)
                x, y = x + line + rng.uniform(2, 6), y + line + rng.uniform(2, 6)
            if rng.random() < 0.1:
                self._start()
                self._text("白", 0.5, 0.5, 0.6, 0.6, self.dark)
            return
        glyph = ("东南西北白发中" if self.simplified and self._has("东") else "東南西北白發中")[
            rank - 1
        ]
        ink = {6: _GREEN, 7: _RED}.get(rank, self.dark)
        width = rng.uniform(0.5, 0.7) if rank == 7 else rng.uniform(0.65, 0.85)
        self._text(glyph, 0.5, 0.5, width, rng.uniform(0.55, 0.8), ink)

    def _plant(self) -> None:
        rng = self.rng
        root = (rng.uniform(0.3, 0.7), rng.uniform(0.75, 0.92))
        for _ in range(rng.randint(3, 10)):
            tip = (rng.uniform(0.12, 0.88), rng.uniform(0.35, 0.85))
            bend = (
                (root[0] + tip[0]) / 2 + rng.uniform(-0.15, 0.15),
                (root[1] + tip[1]) / 2 - 0.06,
            )
            self._line(
                [root, bend, tip], rng.uniform(0.012, 0.05), rng.choice([_GREEN, _GREEN, self.dark])
            )
        for _ in range(rng.randint(0, 4)):
            x, y, radius = rng.uniform(0.25, 0.75), rng.uniform(0.45, 0.8), rng.uniform(0.05, 0.17)
            self._circlet(x, y, radius, rng.randint(5, 12), rng.choice([_RED, _RED, _BLUE]))

    def _bonus(self, rank: int) -> None:
        rng, number = self.rng, (rank - 1) % 4
        self._plant()
        side = rng.choice([0.25, 0.75])
        names = "梅蘭竹菊" if self.numbered and rng.random() < 0.5 else "梅蘭菊竹"
        name = (names + "春夏秋冬")[rank - 1]
        size = rng.uniform(0.25, 0.4)
        self._text(name, side, 0.2, size, size * 0.75, rng.choice([_RED, self.dark]))
        if self.numbered:
            digit = rng.choice(["1234"] * 3 + ["一二三四"])[number]
            width = rng.uniform(0.13, 0.2) if digit.isascii() else 0.26
            y = rng.choice([0.18] * 5 + [0.85])
            self._text(
                digit, 1 - side, y, width, rng.uniform(0.13, 0.2), rng.choice([_RED, self.dark])
            )

    def _joker(self) -> None:
        rng, ink = self.rng, self.rng.choice(_INKS)
        manner = rng.choice(["word", "word", "百搭", "百搭", "飛"])
        if manner == "飛":
            self._text(manner, 0.5, 0.5, 0.7, 0.6, ink)
        elif manner == "百搭":
            for glyph, y in zip(manner, (0.29, 0.7), strict=True):
                self._text(glyph, 0.5, y, rng.uniform(0.45, 0.65), 0.36, ink)
        else:
            self._text("JOKER", 0.5, rng.uniform(0.15, 0.22), 0.8, rng.uniform(0.11, 0.17), ink)
            if rng.random() < 0.6:
                self._disc(0.5, 0.62, 0.37, rng.choice(_INKS))
                self._disc(0.5, 0.62, 0.33, _CLEAR)
            self._plant()

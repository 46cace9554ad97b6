"""A blank face to draw marks on. Places and sizes are shares of the face's width and height."""

import math
from collections.abc import Sequence
from functools import cache
from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps

from vision.synth.designs import MARKS_SIZE

Colour = tuple[int, int, int, int]
Place = tuple[float, float]

RED, GREEN, BLUE = (200, 25, 30, 255), (15, 120, 55, 255), (25, 50, 160, 255)
BLACK, ORANGE, CLEAR = (20, 20, 25, 255), (225, 130, 20, 255), (0, 0, 0, 0)
INKS = (RED, GREEN, BLUE, BLACK)
ASPECT = MARKS_SIZE[0] / MARKS_SIZE[1]

_WIDTH, _HEIGHT = 192, 256


class Canvas:
    """One face. Drawing in `CLEAR` erases."""

    def __init__(self, rng: Random, fonts: Sequence[str], bold: int) -> None:
        """Each character comes from the first of `fonts` that has it."""
        self.rng, self._fonts, self._bold = rng, fonts, bold
        self._image = Image.new("RGBA", (_WIDTH, _HEIGHT))
        self._pen = ImageDraw.Draw(self._image)

    def marks(self) -> np.ndarray:
        """The drawing as a design holds it."""
        return np.asarray(self._image.resize(MARKS_SIZE, Image.Resampling.BOX))

    def is_free(self, x: float, y: float) -> bool:
        """Whether a small mark would fit here."""
        (left, top), (right, bottom) = _in_pixels([(x - 0.06, y - 0.06), (x + 0.06, y + 0.06)])
        return self._image.crop((left, top, right, bottom)).getbbox() is None

    def squeeze(self, wide: float, high: float, *, to_left: bool) -> None:
        """Shrink all that is drawn into a lower corner."""
        small = self._image.resize((int(wide * _WIDTH), int(high * _HEIGHT)))
        self._image.paste(CLEAR, (0, 0, _WIDTH, _HEIGHT))
        self._image.paste(small, (0 if to_left else _WIDTH - small.width, _HEIGHT - small.height))

    def paste(self, marks: np.ndarray, below: float) -> None:
        """Take another face's marks from this height down, mirrored or not."""
        picture = Image.fromarray(marks[:, :: self.rng.choice([-1, 1])]).resize((_WIDTH, _HEIGHT))
        top = int(below * _HEIGHT)
        self._image.paste(
            picture.crop((0, top, _WIDTH, _HEIGHT)), (0, top - self.rng.randrange(12))
        )

    def caption(self, text: str, x: float, y: float, w: float, h: float, ink: Colour) -> None:
        """Text in a place that is first cleared for it."""
        self._pen.ellipse(
            _in_pixels([(x - 0.6 * w, y - 0.6 * h), (x + 0.6 * w, y + 0.6 * h)]), CLEAR
        )
        self.text(text, x, y, w, h, ink)

    def text(self, text: str, x: float, y: float, w: float, h: float, ink: Colour) -> None:
        """Stretch text over the box of this centre and size."""
        glyph = self._glyph(text, self._bold)
        if text == "1":
            w *= 0.6
        elif text in "一二三四":
            h *= min(1, glyph.height / glyph.width * 1.1)
        glyph = glyph.resize((max(1, int(w * _WIDTH)), max(1, int(h * _HEIGHT))))
        glyph = glyph.rotate(self.rng.uniform(-6, 10), Image.Resampling.BILINEAR, expand=True)
        corner = (int(x * _WIDTH - glyph.width / 2), int(y * _HEIGHT - glyph.height / 2))
        self._image.paste(ink, corner, glyph)

    def can_write(self, text: str) -> bool:
        """Whether one of the fonts has this text."""
        return any(can_write(font, text) for font in self._fonts)

    def pictograph(self, sign: str, x: float, y: float, w: float, h: float) -> None:
        """A font's picture over the box of this centre and size, in patches of several inks."""
        rng, size = self.rng, (int(w * _WIDTH), int(h * _HEIGHT))
        glyph = self._glyph(sign, 0).resize(size)
        glyph = ImageOps.mirror(glyph) if rng.random() < 0.5 else glyph
        if rng.random() < 0.75:  # a carver outlines what the font fills
            glyph = ImageChops.subtract(glyph, glyph.filter(ImageFilter.MinFilter(9)))
        glyph = glyph.filter(ImageFilter.MaxFilter(rng.choice([3, 3, 5])))
        patches = Image.new("RGBA", (3, 4))
        patches.putdata(rng.choices(rng.choices([GREEN, *INKS], k=3), k=12))
        corner = (int(x * _WIDTH - size[0] / 2), int(y * _HEIGHT - size[1] / 2))
        self._image.paste(patches.resize(size, Image.Resampling.NEAREST), corner, glyph)

    def _glyph(self, text: str, bold: int) -> Image.Image:
        font = next((name for name in self._fonts if can_write(name, text)), self._fonts[0])
        mask = Image.new("L", (150 * len(text), 150))
        ImageDraw.Draw(mask).text((12, 8), text, 255, _font(font), stroke_width=bold)
        return mask.crop(mask.getbbox() or (0, 0, 1, 1))

    def disc(self, x: float, y: float, radius: float, ink: Colour, squash: float = 1) -> None:
        """A circle, or an ellipse that is `squash` times as high as wide."""
        x, y, wide = x * _WIDTH, y * _HEIGHT, radius * _WIDTH
        self._pen.ellipse((x - wide, y - wide * squash, x + wide, y + wide * squash), ink)

    def circlet(
        self, x: float, y: float, radius: float, count: int, ink: Colour, size: float = 1
    ) -> None:
        """A ring of beads or petals."""
        for step in range(count):
            bead = size * radius * min(0.45, 2.3 / count)
            self.disc(*toward((x, y), math.tau * (step + 0.5) / count, radius), bead, ink)

    def line(self, points: Sequence[Place], width: float, ink: Colour) -> None:
        """A stroke through the points."""
        self._pen.line(_in_pixels(points), ink, max(1, int(width * _WIDTH)), joint="curve")

    def polygon(self, points: Sequence[Place], ink: Colour) -> None:
        """A filled shape."""
        self._pen.polygon(_in_pixels(points), ink)

    def leaf(self, root: Place, tip: Place, width: float, ink: Colour) -> None:
        """A shape that is pointed at both ends, as leaves, petals and feathers are."""
        angle = math.atan2((tip[1] - root[1]) / ASPECT, tip[0] - root[0]) + math.pi / 2
        edge = [(step / 6, width / 2 * math.sin(math.pi * step / 6)) for step in range(7)]
        outline = edge + [(share, -bulge) for share, bulge in edge[::-1]]
        self.polygon([toward(between(root, tip, s), angle, bulge) for s, bulge in outline], ink)

    def frame(self, x: float, y: float, width: float, ink: Colour, radius: int = 0) -> None:
        """A rectangle's outline, so far from the face's edges."""
        box = _in_pixels([(x, y), (1 - x, 1 - y)])
        self._pen.rounded_rectangle(box, radius, outline=ink, width=max(1, int(width * _WIDTH)))


@cache
def can_write(font: str, text: str) -> bool:
    """Whether a font has every character. Japanese fonts lack some that tiles need."""
    missing = bytes(_font(font).getmask("\U0010fffd"))
    masks = (bytes(_font(font).getmask(character)) for character in text)
    return all(any(mask) and mask != missing for mask in masks)


@cache
def _font(name: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(name, 96)


def toward(start: Place, angle: float, distance: float) -> Place:
    """The place at an angle and a distance in face widths."""
    return start[0] + distance * math.cos(angle), start[1] + distance * math.sin(angle) * ASPECT


def between(start: Place, end: Place, share: float) -> Place:
    """The place so far along the way."""
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _in_pixels(points: Sequence[Place]) -> list[Place]:
    return [(x * _WIDTH, y * _HEIGHT) for x, y in points]

"""Designs made up at random, so that the classifier learns what all sets share."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from random import Random

import numpy as np

from scorer import Tile
from scorer.tiles import BONUS_TILES
from vision.synth import motifs
from vision.synth.canvas import (
    BLACK,
    BLUE,
    CLEAR,
    GREEN,
    INKS,
    RED,
    Canvas,
    Colour,
    Place,
    between,
    toward,
)
from vision.synth.designs import FACES, INDEX_LETTERS, Design


def _grid(xs: Sequence[float], ys: Sequence[float]) -> list[Place]:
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


CHARACTERS = "一二三四五伍六七八九萬万東东南西北白發发中梅蘭兰竹菊春夏秋冬百搭飛"
"""What the fonts must have between them."""
_MOTTOES = "漁樵耕讀琴棋書畫福祿壽喜風花雪月天官賜文章山水仙女散江上清明財神"
"""Antique flowers spell sayings, a character to a tile."""
_ENGLISH = ("PLUM", "ORCHID", "MUM", "BAMBOO", "SPRING", "SUMMER", "AUTUMN", "WINTER")


def invented_design(rng: Random, fonts: Sequence[str], lenders: Sequence[Design]) -> Design:
    """A whole new set. Its characters are from one of `fonts`, and some faces from `lenders`."""
    artist = _Artist(rng, rng.sample(fonts, len(fonts)), lenders)
    return Design("invented", _DrawnWhenNeeded(artist), names_flowers=not artist.antique)


class _DrawnWhenNeeded(Mapping[Tile, list[np.ndarray]]):
    """A table shows few of a set's faces, and drawing them is most of the work of rendering it."""

    def __init__(self, artist: "_Artist") -> None:
        self._draw = cache(artist.draw)

    def __getitem__(self, tile: Tile) -> list[np.ndarray]:
        return [self._draw(tile)]

    def __contains__(self, tile: object) -> bool:
        return tile in FACES

    def __iter__(self) -> Iterator[Tile]:
        return iter(FACES)

    def __len__(self) -> int:
        return len(FACES)


class _Artist:
    """Draws every face in one randomly chosen manner."""

    def __init__(self, rng: Random, fonts: Sequence[str], lenders: Sequence[Design]) -> None:
        self.rng, self.fonts, self.lenders = rng, fonts, lenders
        self.bold = rng.choice([0, 1, 2, 2, 3])
        self.dark = rng.choice([BLUE, BLACK])
        self.antique = rng.random() < 0.35
        self.simplified = rng.random() < (0.4 if self.antique else 0.1)
        self.tapered = rng.random() < (0.4 if self.antique else 0.05)
        self.rings = sorted(
            (rng.uniform(0.12, 0.88) for _ in range(rng.randint(0, 4))), reverse=True
        )
        self.petals = rng.choice([0, 0, 4, 4, 5, 6, 8])
        self.pointed = rng.random() < 0.5
        self.dot_size = rng.uniform(0.8, 1.2)
        self.stick_width = rng.uniform(0.05, 0.17)
        self.stick_length = rng.uniform(0.8, 1.12)
        self.knots = rng.uniform(0.9, 2.0)
        self.index_side = rng.choice([0.14, 0.86]) if rng.random() < 0.3 else None
        self.index_size, self.index_ink = rng.uniform(0.13, 0.23), rng.choice([RED, RED, self.dark])
        self.joints = rng.choice([(0.06, 0.5, 0.94)] * 3 + [(0.1, 0.9), (0.05, 0.35, 0.65, 0.95)])
        self.knot_squash = rng.uniform(0.25, 0.9)
        self.groove = rng.choice([0, 0.25, 0.4, 0.6])
        self.spread = rng.uniform(0.85, 1.1)
        self.plain = rng.random() < 0.4
        self.motley = rng.random() < 0.3
        self.captions = rng.choices(["both", "names", "numbers"], [7, 1.2, 1.8])[0]
        """What is written on the flowers and seasons."""

    def draw(self, tile: Tile) -> np.ndarray:
        lent = self._borrowed(tile) if self.rng.random() < 0.5 * (tile == "1s") else None
        if lent is not None:
            return lent
        face = Canvas(self.rng, self.fonts, self.bold)
        if tile == "j":
            self._joker(face)
        else:
            painters = {"m": self._character, "p": self._dots, "s": self._bamboo}
            bonus = self._antique_bonus if self.antique else self._bonus
            painters |= {"z": self._honour, "f": bonus}
            painters[tile[1]](face, int(tile[0]))
        if self.index_side and tile[-1] in "mpsz" and tile != "5z":
            self._index(face, INDEX_LETTERS.get(tile, tile[0]), self.index_side)
        return face.marks()

    def _borrowed(self, tile: Tile) -> np.ndarray | None:
        owners = [design for design in self.lenders if tile in design.marks]
        return self.rng.choice(owners).pick(tile, self.rng) if owners else None

    def _index(self, face: Canvas, text: str, side: float) -> None:
        """An export set's numeral: in a free place, or in a corner that the marks make room for."""
        rng, size = self.rng, self.index_size
        free = [(x, y) for x, y in ((0.5, 0.5), (0.5, 0.14), (0.5, 0.36)) if face.is_free(x, y)]
        place = rng.choice(free) if free and rng.random() < 0.6 else (side, 0.04 + size / 2)
        if place not in free:
            wide, high = rng.choice([(rng.uniform(0.72, 0.9), 1), (1, 0.96 - size), (0.85, 0.9)])
            face.squeeze(wide, high, to_left=side > 0.5)
        face.text(text, *place, size * 0.85, size, self.index_ink)

    def _character(self, face: Canvas, rank: int) -> None:
        rng = self.rng
        numeral = "伍" if rank == 5 and rng.random() < 0.7 else "一二三四五六七八九"[rank - 1]
        face.text(numeral, 0.5, 0.26, rng.uniform(0.42, 0.74), rng.uniform(0.24, 0.36), self.dark)
        myriad = "万" if self.simplified else "萬"
        face.text(myriad, 0.5, 0.69, rng.uniform(0.5, 0.8), rng.uniform(0.4, 0.48), RED)

    def _dots(self, face: Canvas, rank: int) -> None:
        rng = self.rng
        if rank == 1:
            radius = rng.uniform(0.3, 0.44)
            for layer in range(rng.randint(3, 7)):
                face.disc(0.5, 0.5, radius, CLEAR if layer % 2 else rng.choice(INKS))
                if rng.random() < 0.5:
                    ink = rng.choice(INKS) if layer % 2 else CLEAR
                    face.circlet(0.5, 0.5, radius * 0.85, rng.randint(8, 22), ink)
                radius *= rng.uniform(0.6, 0.9)
            self._petals(face, (0.5, 0.5), max(radius, 0.15), rng.choice([CLEAR, RED]))
            return
        radius, places = _DOTS[rank]
        if rank == 6 and rng.random() < 0.15:
            places = _grid([0.32, 0.68], [0.22, 0.5, 0.78])
        elif rank == 7 and rng.random() < 0.4:  # the three may crowd together, and lie flatter
            reach, drop, top = (
                rng.uniform(0.17, 0.29),
                rng.uniform(0.03, 0.1),
                rng.uniform(0.5, 0.62),
            )
            places = [(0.5 + step * reach, 0.23 + step * drop) for step in (-1, 0, 1)]
            places += _grid([0.33, 0.67], [top, 0.83])
        if rank in (3, 7) and rng.random() < 0.3:
            places = [(1 - x, y) for x, y in places]
        radius *= self.dot_size
        plain = {y: self.plain and rng.random() < 0.6 for _, y in places}
        inks = {y: self.dark if is_plain else rng.choice(INKS) for y, is_plain in plain.items()}
        for x, y in places:
            ink = rng.choice(INKS) if self.motley else inks[y]
            face.disc(x, y, radius, ink)
            for layer, share in enumerate(self.rings):
                face.disc(x, y, radius * share, ink if layer % 2 else CLEAR)
            self._petals(face, (x, y), radius, ink if len(self.rings) % 2 else CLEAR)

    def _petals(self, face: Canvas, centre: Place, radius: float, ink: Colour) -> None:
        if not self.pointed:
            face.circlet(*centre, radius * 0.5, self.petals, ink)
            return
        for petal in range(self.petals):
            tip = toward(centre, math.tau * (petal + 0.5) / self.petals, radius * 0.85)
            face.leaf(centre, tip, radius * 1.6 / self.petals, ink)

    def _stick(self, face: Canvas, top: Place, foot: Place, ink: Colour) -> None:
        if self.tapered:
            face.leaf(between(top, foot, -0.05), foot, max(0.08, self.stick_width), ink)
            face.disc(*between(top, foot, 0.5), self.stick_width * 0.6, ink, self.knot_squash)
            return
        face.line([top, foot], self.stick_width, ink)
        radius = min(0.11, self.stick_width * self.knots / 2)
        for share in self.joints:
            face.disc(*between(top, foot, share), radius, ink, self.knot_squash)
        if self.groove:
            for span in [(0.12, 0.42), (0.58, 0.88)] if self.petals else [(0.1, 0.9)]:
                ends = [between(top, foot, share) for share in span]
                face.line(ends, self.stick_width * self.groove, CLEAR)
        elif self.pointed:
            face.disc(*between(top, foot, 0.5), radius, CLEAR, 0.2)

    def _bamboo(self, face: Canvas, rank: int) -> None:
        rng = self.rng
        if rank == 1:
            motifs.bird(face)
        elif rank == 8:
            upper, lower = rng.choice([(0.17, 0.44)] * 4 + [(0.44, 0.17)])
            for flip in (0, 1):
                ink = rng.choice(INKS) if self.motley else GREEN
                for x in (0.17, 0.83):
                    self._stick(face, (x, abs(flip - 0.1)), (x, abs(flip - 0.46)), ink)
                    foot = (x + (0.5 - x) * 0.15, abs(flip - lower))
                    self._stick(face, (0.5, abs(flip - upper)), foot, ink)
        else:
            length, places = _STICKS[rank]
            if rank == 6 and rng.random() < 0.22:
                length, places = 0.26, _grid([0.32, 0.68], [0.2, 0.5, 0.8])
            length *= self.stick_length / 2
            for (x, y), ink in zip(places, self._stick_inks(rank, places), strict=True):
                x = 0.5 + (x - 0.5) * self.spread
                self._stick(face, (x, y - length), (x, y + length), ink)

    def _stick_inks(self, rank: int, places: Sequence[Place]) -> list[Colour]:
        rng = self.rng
        if self.motley:  # an ink for each row, or for each column
            axis = rng.randrange(2)
            inks = {place[axis]: rng.choice([GREEN, *INKS]) for place in places}
            return [inks[place[axis]] for place in places]
        middle = GREEN if self.plain and rng.random() < 0.5 else rng.choice([RED, BLUE])
        reach = 0.3 if rank == 7 and middle == RED else rank in (5, 7, 9)
        return [middle if x == 0.5 and y < reach else GREEN for x, y in places]

    def _honour(self, face: Canvas, rank: int) -> None:
        rng = self.rng
        if rank == 5 and rng.random() < 0.92:
            motifs.dragon_frame(face, rng.choice([self.dark] * 4 + [GREEN]))
            return
        glyphs = "东南西北白发中" if self.simplified else "東南西北白發中"
        ink = {6: GREEN, 7: RED}.get(rank, self.dark)
        width = rng.uniform(0.5, 0.7) if rank == 7 else rng.uniform(0.65, 0.88)
        face.text(glyphs[rank - 1], 0.5, 0.5, width, rng.uniform(0.55, 0.82), ink)

    def _bonus(self, face: Canvas, rank: int) -> None:
        """Any picture goes with any number: only the writing tells flowers apart in every set."""
        rng, is_season = self.rng, rank > 4
        if self.captions == "names" and rng.random() < 0.25:  # the name is all that it shows
            face.text("梅蘭菊竹春夏秋冬"[rank - 1], 0.5, 0.5, 0.65, 0.55, rng.choice(INKS))
            return
        lent = self._borrowed(rng.choice(BONUS_TILES)) if rng.random() < 0.45 else None
        if lent is not None:
            face.paste(lent, below=0.33)
        else:
            rng.choice([motifs.plant, motifs.plant, motifs.sketch, motifs.figure])(face)
        usual = rng.random() < 0.7  # a season has a red name at the right, a flower a dark one
        side = (0.75 if is_season else 0.25) if usual else rng.choice([0.25, 0.75])
        inks = (RED, self.dark) if is_season else (self.dark, rng.choice([RED, RED, BLUE]))
        name_ink, number_ink = inks if usual else rng.choices([RED, self.dark, GREEN], k=2)
        if self.captions != "numbers":
            names = "梅蘭竹菊" if self.captions == "both" and rng.random() < 0.2 else "梅蘭菊竹"
            name, size = (names + "春夏秋冬")[rank - 1], rng.uniform(0.26, 0.46)
            name = "兰" if name == "蘭" and rng.random() < 0.4 else name
            face.caption(
                name, side, rng.uniform(0.16, 0.22), size, size * rng.uniform(0.6, 0.85), name_ink
            )
        if self.captions != "names":
            chinese = is_season if self.captions == "numbers" else rng.random() < 0.08
            digit = ("一二三四" if chinese else "1234")[(rank - 1) % 4]
            width = rng.uniform(0.24, 0.36) if chinese else rng.uniform(0.12, 0.24)
            if self.captions == "numbers":
                side, number_ink = 1 - side, name_ink
            y = rng.uniform(0.12, 0.21) if rng.random() < 0.93 else 0.85
            face.caption(digit, 1.06 - 1.12 * side, y, width, rng.uniform(0.12, 0.23), number_ink)

    def _antique_bonus(self, face: Canvas, rank: int) -> None:
        """A figure, perhaps with a number, a character of a saying or an English name."""
        rng = self.rng
        motifs.figure(face)
        if rng.random() < 0.12:
            face.frame(0.06, 0.05, rng.uniform(0.015, 0.04), rng.choice(INKS), rng.choice([0, 12]))
        if rng.random() < 0.12:  # made for export
            word, y = _ENGLISH[rank - 1][: rng.choice([3, 6])], rng.choice([0.12, 0.88])
            face.caption(word, 0.5, y, 0.13 * len(word), rng.uniform(0.1, 0.16), rng.choice(INKS))
            return
        side = rng.choice([0.22, 0.78])
        if rng.random() < 0.6 and face.can_write(word := rng.choice(_MOTTOES)):
            size = rng.uniform(0.24, 0.4)
            face.caption(word, side, 0.17, size, size * 0.75, rng.choice(INKS))
        if rng.random() < 0.7:
            digit = rng.choice(["1234", "1234", "一二三四"])[(rank - 1) % 4]
            size = rng.uniform(0.12, 0.22)
            face.caption(digit, 1.06 - 1.12 * side, 0.14, size, size * 0.9, rng.choice(INKS))

    def _joker(self, face: Canvas) -> None:
        rng, ink = self.rng, self.rng.choice(INKS)
        manner = rng.choice(["word", "word", "百搭", "百搭", "飛"])
        if manner == "飛":
            face.text(manner, 0.5, 0.5, 0.7, 0.6, ink)
        elif manner == "百搭":
            for glyph, y in zip(manner, (0.29, 0.7), strict=True):
                face.text(glyph, 0.5, y, rng.uniform(0.45, 0.65), 0.36, ink)
        else:
            face.text("JOKER", 0.5, rng.uniform(0.15, 0.22), 0.8, rng.uniform(0.11, 0.17), ink)
            if rng.random() < 0.6:
                face.disc(0.5, 0.62, 0.37, rng.choice(INKS))
                face.disc(0.5, 0.62, 0.33, CLEAR)
            motifs.plant(face)

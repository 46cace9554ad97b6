"""Everything in a synthetic photo but the tiles: the table, things on it, light and the lens."""

from random import Random

import cv2
import numpy as np

from vision.synth.look import hsv


def _field(rng: Random, size: tuple[int, int], cells: tuple[int, int]) -> np.ndarray:
    """Smooth noise of unit strength with this many cells across and down."""
    noise = np.random.default_rng(rng.getrandbits(32)).standard_normal(cells[::-1], np.float32)
    return cv2.resize(noise, size, interpolation=cv2.INTER_CUBIC)


def _weave(rng: Random, size: tuple[int, int]) -> np.ndarray:
    """A mat's regular pattern of dots, checks or ribs."""
    step = rng.uniform(0.15, 1.3)
    across, down = (np.sin(np.arange(side, dtype=np.float32) * step) for side in size)
    return np.clip(2 * np.outer(down if rng.random() < 0.8 else down * 0 + 1, across), -1, 1)


def table_top(rng: Random, size: tuple[int, int], *, cluttered: bool) -> np.ndarray:
    """Cloth, wood or stone, with rims, print and small things on it when `cluttered`."""
    width, height = size
    material = rng.choices(["cloth", "wood", "stone"], [6, 2, 2])[0] if cluttered else "cloth"
    if material == "cloth":
        hue = rng.choice([0.33, 0.38, 0.42, 0.47, 0.58, rng.random()])
        colour = hsv(hue, rng.uniform(0.3, 0.95), rng.uniform(0.25, 0.8))
        colour = colour if cluttered else hsv(0.43, 0.7, 0.4)
        grain = _field(rng, size, (width // 3, height // 3)) * rng.uniform(0.01, 0.06)
    elif material == "wood":
        colour = hsv(rng.uniform(0.04, 0.11), rng.uniform(0.2, 0.7), rng.uniform(0.3, 0.9))
        cells = rng.choice([(4, 120), (120, 4), (8, 200)])
        grain = _field(rng, size, cells) * rng.uniform(0.03, 0.12)
    else:
        colour = hsv(rng.random(), rng.uniform(0, 0.12), rng.choice([rng.random(), 0.85]))
        grain = _field(rng, size, (rng.randint(6, 60),) * 2) * rng.uniform(0.01, 0.08)
    if cluttered and rng.random() < 0.2:
        grain += _weave(rng, size) * rng.uniform(0.05, 0.4)
    canvas = cv2.merge([cv2.convertScaleAbs(grain + 1, alpha=float(channel)) for channel in colour])
    for _ in range(rng.choice([0, 2, 6, 14]) if cluttered else 0):
        _thing(canvas, rng)
    return canvas


def _thing(canvas: np.ndarray, rng: Random) -> None:
    """Something that is no tile: a rim, a line, print, a die, a chip, keys, holes, fingers..."""
    height, width = canvas.shape[:2]
    x, y, unit = rng.randrange(width), rng.randrange(height), rng.randint(8, 34)
    colour = hsv(rng.random(), rng.choice([0.05, rng.random()]), rng.random()).tolist()
    dx, dy = rng.uniform(-1, 1), rng.uniform(-1, 1)
    kind = rng.choice(["rim", "line", "print", "die", "chip", "stick", "keys", "holes", "fingers"])
    if kind in ("rim", "line"):
        end = rng.randrange(height) if rng.random() < 0.3 else y + rng.randint(-30, 30)
        cv2.line(
            canvas, (0, y), (width, end), colour, unit * 3 if kind == "rim" else 2, cv2.LINE_AA
        )
    elif kind == "print":
        text = "".join(rng.choices("0123456789ABEHKMNSW ", k=rng.randint(3, 10)))
        cv2.putText(
            canvas, text, (x, y), cv2.FONT_HERSHEY_DUPLEX, unit / 18, colour, 2, cv2.LINE_AA
        )
    elif kind == "die":
        side = unit // 2 + 5
        cv2.rectangle(canvas, (x, y), (x + side, y + side), (235, 232, 225), -1)
        for pip in rng.sample([(1, 1), (3, 3), (2, 2), (1, 3), (3, 1)], rng.randint(1, 5)):
            centre = (x + side * pip[0] // 4, y + side * pip[1] // 4)
            cv2.circle(canvas, centre, max(1, side // 9), (rng.choice([20, 190]), 20, 30), -1)
    elif kind == "chip":
        cv2.circle(canvas, (x, y), unit, colour, -1, cv2.LINE_AA)
        cv2.circle(canvas, (x, y), unit * 2 // 3, (230, 230, 230), 2, cv2.LINE_AA)
    elif kind == "stick":
        end_point = (int(x + dx * unit * 4), int(y + dy * unit * 4))
        cv2.line(canvas, (x, y), end_point, (235, 232, 225), unit // 3, cv2.LINE_AA)
    elif kind == "holes":
        rows, radius = rng.choice([1, 2, 2, 5]), max(2, int(unit * rng.uniform(0.12, 0.4)))
        for hole in range(rows * rng.randint(6, 14)):
            along, across = hole // rows * unit, hole % rows * unit
            centre = (int(x + dx * along - dy * across), int(y + dy * along + dx * across))
            cv2.circle(canvas, centre, radius, colour, -1, cv2.LINE_AA)
    elif kind == "keys":
        for key in range(rng.randint(4, 20)):
            left, top = x + key % 8 * (unit + 5), y + key // 8 * (unit + 5)
            cv2.rectangle(canvas, (left, top), (left + unit, top + unit), (35, 35, 40), -1)
            cv2.putText(
                canvas, chr(65 + key), (left + 3, top + unit // 2), 0, unit / 70, (200, 200, 200)
            )
    else:
        skin = hsv(rng.uniform(0.03, 0.08), rng.uniform(0.25, 0.55), rng.uniform(0.45, 0.95))
        for finger in range(4):
            root = (int(x - dy * unit * finger), int(y + dx * unit * finger))
            tip = (int(root[0] + dx * unit * 4), int(root[1] + dy * unit * 4))
            cv2.line(canvas, root, tip, (skin * 0.7).tolist(), unit, cv2.LINE_AA)
            cv2.line(canvas, root, tip, skin.tolist(), unit * 3 // 4, cv2.LINE_AA)


def photographed(
    canvas: np.ndarray, rng: Random, tile_width: float, harshness: float
) -> np.ndarray:
    """The picture after uneven light, glare, blur, sensor noise and JPEG, all by `harshness`."""
    height, width = canvas.shape[:2]
    small = (width // 8, height // 8)
    light = 1 + _field(rng, small, (3, 3)) * rng.uniform(0, 0.14) * harshness
    if rng.random() < 0.25 * harshness:
        light *= 1 - np.clip(_field(rng, small, (4, 3)) * rng.uniform(2, 12), 0, 1) * rng.uniform(
            0.15, 0.45
        )
    cast = np.array([1 + rng.gauss(0, 0.06) * harshness for _ in range(3)])
    gain = light[..., None] * cast * (1 + rng.uniform(-0.3, 0.25) * harshness)
    gain = cv2.resize(np.clip(gain * 128, 20, 255).astype(np.uint8), (width, height))
    canvas = cv2.multiply(canvas, gain, scale=1 / 128)
    if rng.random() < 0.3 * harshness:
        glare = np.clip(_field(rng, small, (7, 5)) - 0.8, 0, 1) * rng.uniform(30, 130)
        canvas = cv2.add(
            canvas, cv2.merge([cv2.resize(glare.astype(np.uint8), (width, height))] * 3)
        )
    canvas = cv2.GaussianBlur(canvas, (0, 0), 0.4 + rng.random() ** 2 * harshness * tile_width / 35)
    speckle = _field(rng, (width // 4 + 1, height // 4 + 1), (width // 4 + 1, height // 4 + 1))
    noise = np.tile((speckle * rng.uniform(0, 6) * harshness).astype(np.int8), (4, 4))[
        :height, :width
    ]
    canvas = cv2.add(canvas, cv2.merge([noise] * 3), dtype=cv2.CV_8U)
    quality = int(95 - rng.uniform(0, 55) * harshness)
    _, packed = cv2.imencode(".jpg", canvas[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR_RGB))

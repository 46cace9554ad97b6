"""The pictures of an invented design: birds, plants, figures and the white dragon's frame."""

import math

from vision.synth.canvas import (
    ASPECT,
    BLACK,
    BLUE,
    CLEAR,
    GREEN,
    INKS,
    ORANGE,
    RED,
    Canvas,
    Colour,
    Place,
    between,
    toward,
)

_FIGURES = [
    chr(code)
    for first, last in (
        (0x1F330, 0x1F343),  # plants
        (0x1F3A0, 0x1F3A3),  # fairs and fishing
        (0x1F3B7, 0x1F3BB),  # instruments
        (0x1F3C2, 0x1F3C4),  # sports
        (0x1F3D4, 0x1F3F0),  # landscapes and houses
        (0x1F400, 0x1F412),  # animals, but no birds: those are 1 Bamboo
        (0x1F415, 0x1F422),
        (0x1F46A, 0x1F483),  # people
        (0x1F6A2, 0x1F6A4),  # boats
        (0x1F6B4, 0x1F6BA),  # people
    )
    for code in range(first, last + 1)
]


def bird(face: Canvas) -> None:
    """A sparrow or a peacock: a tail that hangs, rises or fans out, a body, a head and a perch."""
    rng, side = face.rng, face.rng.choice([-1, 1])
    plumage = [rng.choice([GREEN, GREEN, BLUE, BLACK, RED]) for _ in range(3)]
    hangs = rng.random() < 0.55
    y = rng.uniform(0.36, 0.48) if hangs else rng.uniform(0.6, 0.7)
    neck = (0.5 - side * rng.uniform(0.08, 0.22), y - rng.uniform(0.1, 0.18))
    rump = (0.5 + side * rng.uniform(0.05, 0.25), y + rng.uniform(0.03, 0.16))
    spread, feathers = rng.uniform(0.1, 0.5 if hangs else 1.5), rng.randint(3, 9)
    heading = math.pi / 2 * (1 if hangs else -1) + rng.uniform(-0.4, 0.4) * (1 - spread / 2)
    length = rng.uniform(0.4, 0.55) if hangs else rng.uniform(0.6, 0.85) - spread / 8
    for feather in range(feathers):
        tip = toward(rump, heading + spread * (feather / (feathers - 1) - 0.5), length)
        face.leaf(rump, tip, rng.uniform(0.03, 0.1), rng.choice([plumage[0], plumage[0], RED]))
        if spread > 0.7:
            face.circlet(*between(rump, tip, 0.85), 0.04, 6, plumage[1])
    perch = rump[1] + rng.uniform(-0.04, 0.12)
    if rng.random() < 0.7:
        ends = [(rng.uniform(0.1, 0.3), perch + 0.03), (rng.uniform(0.7, 0.9), perch - 0.03)]
        face.line(ends, rng.uniform(0.02, 0.05), rng.choice([GREEN, GREEN, BLACK]))
    for foot in (0.42, 0.52):
        face.line([(0.5, y), (foot, perch)], 0.02, RED)
    girth, head = rng.uniform(0.22, 0.38), rng.uniform(0.07, 0.12)
    face.leaf(between(neck, rump, -0.15), between(neck, rump, 1.1), girth, plumage[1])
    face.disc(*neck, head, plumage[2])
    if rng.random() < 0.6:  # drawn in outline
        face.leaf(neck, rump, girth - 0.07, CLEAR)
        face.disc(*neck, head - 0.025, CLEAR)
    for _ in range(rng.randint(2, 6)):
        tip = (rump[0] + side * rng.uniform(-0.1, 0.2), rump[1] + rng.uniform(-0.2, 0.05))
        face.leaf(between(neck, rump, 0.3), tip, rng.uniform(0.03, 0.08), rng.choice(plumage))
    face.disc(*neck, 0.02, BLACK)
    beak = (neck[0] - side * (head + 0.1), neck[1] + rng.uniform(-0.03, 0.05))
    face.leaf(between(neck, beak, 0.3), beak, 0.05, RED)
    for _ in range(rng.choice([0, 0, 2, 3])):
        crest = (neck[0] + side * rng.uniform(0, 0.3), neck[1] - rng.uniform(0.08, 0.16))
        face.leaf((neck[0], neck[1] - 0.05), crest, 0.04, rng.choice([RED, plumage[2]]))


def plant(face: Canvas) -> None:
    """Stems or canes, leaves and blossoms, at times in a pot."""
    rng = face.rng
    root = (rng.uniform(0.3, 0.7), rng.uniform(0.75, 0.92))
    for _ in range(rng.choice([0, 0, 0, 1, 2])):
        foot, top = (rng.uniform(0.3, 0.7), 0.93), (rng.uniform(0.35, 0.65), rng.uniform(0.1, 0.4))
        width, ink = rng.uniform(0.04, 0.11), rng.choice([GREEN, GREEN, BLUE])
        for joint in range(4):
            face.line([between(foot, top, (joint + s) / 4) for s in (0, 0.9)], width, ink)
    leafy = rng.random() < 0.6
    for _ in range(rng.randint(2, 11)):
        tip, ink = (
            (rng.uniform(0.08, 0.92), rng.uniform(0.35, 0.9)),
            rng.choice([GREEN] * 4 + [BLACK]),
        )
        bend = (
            between(root, tip, 0.5)[0] + rng.uniform(-0.15, 0.15),
            (root[1] + tip[1]) / 2 - 0.06,
        )
        face.line([root, bend, tip], rng.uniform(0.012, 0.02 if leafy else 0.05), ink)
        if leafy:
            face.leaf(bend, tip, rng.uniform(0.05, 0.14), ink)
    if rng.random() < 0.2:
        pot = [(0.25, 0.8), (0.75, 0.8), (0.66, 0.94), (0.34, 0.94), (0.25, 0.8)]
        face.line(pot, rng.uniform(0.02, 0.06), rng.choice(INKS))
    count = rng.randint(0, 4)
    for _ in range(count):
        centre = (rng.uniform(0.3, 0.7), rng.uniform(0.45, 0.75))
        _blossom(face, centre, rng.uniform(0.12, 0.42) / math.sqrt(count))


def sketch(face: Canvas) -> None:
    """Curved strokes all over the face, as on hand-carved flowers and those that show figures."""
    rng = face.rng
    inks, width = rng.choices([GREEN, GREEN, BLACK, BLUE, RED], k=3), rng.uniform(0.015, 0.04)
    for _ in range(rng.randint(10, 32)):
        points = [(rng.uniform(0.2, 0.8), rng.uniform(0.25, 0.88))]
        heading, bend, step = rng.uniform(0, math.tau), rng.gauss(0, 0.5), rng.uniform(0.02, 0.07)
        for turn in range(rng.randint(2, 7)):
            points.append(toward(points[-1], heading + bend * turn, step))
        face.line(points, width * rng.uniform(0.7, 1.5), rng.choice(inks))
    for _ in range(rng.randint(0, 2)):
        _blossom(face, (rng.uniform(0.3, 0.7), rng.uniform(0.45, 0.75)), rng.uniform(0.08, 0.2))


def figure(face: Canvas) -> None:
    """People, animals or houses, as on antique flowers. Without a font that has them, a sketch."""
    rng = face.rng
    if not face.can_write(sign := rng.choice(_FIGURES)):
        sketch(face)
        return
    if rng.random() < 0.3:
        rng.choice([plant, sketch])(face)
    high = rng.uniform(0.5, 0.88)
    y = rng.uniform(0.5, 0.95 - high / 2)
    face.pictograph(sign, rng.uniform(0.44, 0.56), y, rng.uniform(0.5, 0.85), high)


def _blossom(face: Canvas, centre: Place, radius: float) -> None:
    rng = face.rng
    ink, petals = rng.choice([RED, RED, RED, BLUE, ORANGE]), rng.choice([5, 5, 6, 8, 12, 16])
    arc = rng.choice([math.tau, math.tau, math.pi])
    layers = [(ink, 1.0), (CLEAR, rng.uniform(0.6, 0.85))][: rng.randint(1, 2)]
    is_round = rng.random() < 0.4
    for colour, size in layers:
        if is_round:
            face.circlet(*centre, radius * 0.62, petals, colour, 1.4 * size)
            continue
        for petal in range(petals):
            tip = toward(centre, -arc * (petal + 0.5) / petals, radius * (0.6 + 0.4 * size))
            face.leaf(centre, tip, size**2 * radius * min(0.6, arc * 0.7 / petals), colour)
    face.disc(*centre, radius * 0.15, rng.choice([ink, ORANGE, BLUE]))


def dragon_frame(face: Canvas, ink: Colour) -> None:
    """Plain lines, or a band with a pattern, at times with cut corners."""
    rng = face.rng
    x, y = rng.uniform(0.08, 0.24), rng.uniform(0.08, 0.2)
    line, radius = rng.uniform(0.015, 0.055), rng.choice([0, 0, 8, 16])
    face.frame(x, y, line, ink, radius)
    if rng.random() < 0.12:
        face.text(rng.choice("BP"), 0.5, 0.5, 0.16, 0.17, RED)
    if rng.random() < 0.25:
        return
    band = rng.uniform(0.05, 0.19)
    inner = (x + band, y + band * ASPECT)
    face.frame(*inner, line * rng.uniform(0.6, 1), ink, radius // 2)
    middle = between((x, y), inner, 0.55)
    corners = [
        (abs(a - middle[0]), abs(b - middle[1])) for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))
    ]
    pattern = rng.choice(["none", "corners", "corners", "rungs", "blocks"])
    steps, other = rng.randint(3, 8), rng.choice([ink, ink, RED, GREEN])
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        if pattern == "corners":
            face.line([between(start, (0.5, 0.5), share) for share in (-0.15, 0.25)], line, ink)
        for step in range(steps if pattern in ("rungs", "blocks") else 0):
            fill = 0.25 if pattern == "rungs" else 0.7
            dash = [between(start, end, (step + share) / steps) for share in (0, fill)]
            face.line(dash, band * 0.7, other if step % 2 else ink)

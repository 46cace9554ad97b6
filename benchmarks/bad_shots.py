"""Bad shots made from good ones: a finger, glare, dim light, a slant, a mirror, two hands.

python benchmarks/bad_shots.py HANDS [--art DESIGN...] [--flowers] [--seed 0] [--only KIND...]

It spoils each real photo of a winning hand in HANDS, or with --art up to 40 synthetic tables with
melds in those designs. Fingers and glare aim at a meld or a flower where there is one.
With --flowers, a strange flower is also laid beside each hand: in full view, and under a finger.
Its picture is a sign of the font DejaVu Sans, which must be installed.
A shot is wrong if its tiles are not exactly the labelled ones.
"""

import argparse
import json
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from hupai.api import load_reader
from hupai.evaluation import measure
from scorer import load_rules
from scorer.tiles import BONUS_TILES
from vision import geometry
from vision.labels.formats import read_folder
from vision.labels.label import PhotoLabels
from vision.photo import Photo
from vision.recognition.pixels import cut
from vision.synth.covers import draw_finger, draw_glare
from vision.synth.designs import drawn_design
from vision.synth.tables import tables_in

_LONG_SIDE = 1800
_SMALL_TILE = 22
_SIGNS = "☂☃☎☔☕☘☙☠☤☸♔♘♜♞♨⚑⚒⚓⚔⚖⚘⚜✂✈"
_INKS = ("#1a1a1a", "#14642d", "#b01e1e", "#1e3c8c")


def covered(pixels, tiles, rng, *, glare):
    apart = [tile for tile in tiles if tile.role in ("meld", "flower")] or tiles
    quad = np.array(apart[rng.integers(len(apart))].corners)
    size, centre, pixels = float(geometry.sizes(quad)), quad.mean(axis=0), pixels.copy()
    if glare:
        draw_glare(pixels, centre + rng.normal(0, 0.15 * size, 2), 0.7 * size, rng)
    else:
        heading = rng.uniform(0, math.tau)
        tip = centre - np.array([math.cos(heading), math.sin(heading)]) * size * rng.uniform(0, 0.6)
        draw_finger(pixels, tip, size * rng.uniform(0.7, 1), rng, heading)
    return pixels


def strange_flower(rng):
    """A face with a picture in one ink, and no writing."""
    sheet, face = Image.new("L", (300, 300)), Image.new("RGB", (120, 160), "white")
    font = ImageFont.truetype("DejaVuSans.ttf", 200)
    ImageDraw.Draw(sheet).text((150, 150), rng.choice([*_SIGNS]), 255, font, "mm")
    sign = ImageOps.pad(sheet.crop(sheet.getbbox()), (100, 130))
    face.paste(str(rng.choice(_INKS)), (10, 15), sign)
    return np.asarray(face)


def with_flower(pixels, tiles, face, rng):
    """The picture with this face on a copy of a tile beyond the hand, and that; None if no room."""
    taken, size = np.array([tile.corners for tile in tiles]), pixels.shape[1::-1]
    for _ in range(40):
        tile = tiles[rng.integers(len(tiles))]
        quad = np.array(tile.corners)
        across, down = geometry.axes(quad)
        step = across * rng.uniform(-1, 1) - down * np.sign(down[1]) * rng.uniform(1.4, 3.2)
        room = geometry.grown(quad + step, 1.5)[None]
        is_free = not geometry.overlaps(room, taken).any() and ((room > 0) & (room < size)).all()
        if is_free and tile.role == "concealed":
            break
    else:
        return None
    plastic = np.quantile(cut(pixels, quad, 32, 36).reshape(-1, 3), 0.75, axis=0)
    face = np.minimum(face / np.quantile(face.reshape(-1, 3), 0.75, axis=0), 1) * plastic
    frame = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * face.shape[1::-1]
    inner = geometry.grown(quad + step, 0.88).astype(np.float32)
    to_face = cv2.getPerspectiveTransform(frame.astype(np.float32), inner)
    layers = (
        (cv2.warpAffine(pixels, np.column_stack([np.eye(2), step]), size), 1.06),
        (cv2.warpPerspective(face, to_face, size, borderMode=cv2.BORDER_REPLICATE), 0.88),
    )
    pixels = pixels.copy()
    for layer, share in layers:
        outline = geometry.grown(quad + step, share).round().astype(np.int32)
        inside = cv2.fillConvexPoly(np.zeros(size[::-1], np.uint8), outline, (1,)) > 0
        pixels[inside] = layer[inside]
    return pixels, replace(tile, corners=geometry.as_quad(quad + step))


def dim(pixels, rng):
    return (pixels * 0.22 + rng.normal(0, 3.5, pixels.shape)).clip(0, 255).astype(np.uint8)


def small(pixels, quads):
    shrink = min(1, _SMALL_TILE / float(np.median(geometry.sizes(quads))))
    return cv2.resize(pixels, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)


def slanted(pixels, degrees, axis):
    """The print of the photo, turned about its upright (0) or level (1) axis, and shot again."""
    extent = np.array(pixels.shape[1::-1], float)
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * extent
    places, angle = corners - extent / 2, math.radians(degrees)
    depths = 1 + places[:, axis] * math.sin(angle) / (1.4 * extent.max())
    places[:, axis] *= math.cos(angle)
    places = places / depths[:, None]
    places -= places.min(axis=0)
    matrix = cv2.getPerspectiveTransform(corners.astype(np.float32), places.astype(np.float32))
    size = np.ceil(places.max(axis=0)).astype(int).tolist()
    return cv2.warpPerspective(pixels, matrix, size, borderValue=(70, 70, 70))


def with_far_hand(near, far):
    """Two photos' hands, the second a little smaller and facing the far seat."""
    strips, unit = [], float(np.median(geometry.sizes(near[1])))
    for (pixels, quads), share in ((far, 0.85), (near, 1)):
        size, corners = float(np.median(geometry.sizes(quads))), quads.reshape(-1, 2)
        (left, top), (right, bottom) = (corners.min(0) - size).clip(0), corners.max(0) + size
        strip, scale = pixels[int(top) : int(bottom), int(left) : int(right)], share * unit / size
        strips.append(cv2.resize(strip, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
    strips[0], width = strips[0][::-1, ::-1], max(strip.shape[1] for strip in strips)
    margins = [((0, int(2 * unit)), (0, width - strip.shape[1]), (0, 0)) for strip in strips]
    return np.vstack(
        [np.pad(s, m, constant_values=70) for s, m in zip(strips, margins, strict=True)]
    )


def good_shots(args) -> Iterator[tuple[np.ndarray, PhotoLabels, str]]:
    """Pictures with their labels and rules."""
    if args.art:
        designs = [drawn_design(folder) for folder in args.art]
        for pixels, labels in tables_in(designs, 40, args.seed, 1, _LONG_SIDE):
            own = [tile.tile for tile in labels.tiles if tile.role != "other"]
            if len(own) == len(labels.hand.tiles) + len(labels.hand.flowers):  # all are legible
                faces = tuple(face for face in own if face != "back")
                yield pixels, replace(labels, tiles=(), face_up=faces), "mcr"
        return
    lines = (args.hands / "labels.jsonl").read_text("utf-8").splitlines()
    records = {record["image"]: record for record in map(json.loads, lines)}
    for photo in read_folder(args.hands):
        record, pixels = records[photo.labels.image], photo.open().pixels
        if record["complete"] or "taiwan16-complete" in record["tags"]:
            shrink = min(1, _LONG_SIDE / max(pixels.shape))
            pixels = cv2.resize(pixels, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
            yield pixels, photo.labels, "mcr" if record["complete"] else "taiwanese"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hands", type=Path)
    parser.add_argument("--art", type=Path, nargs="+")
    parser.add_argument("--flowers", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", metavar="KIND")
    parser.add_argument("--model", type=Path)
    parser.add_argument("--save", type=Path, help="a folder for the shots that are read wrongly")
    args = parser.parse_args()
    reader, counts, before = load_reader(args.model), dict[str, Counter](), None
    for number, (pixels, labels, rules_name) in enumerate(good_shots(args)):
        rules, rng = load_rules(rules_name), np.random.default_rng([args.seed, number])
        in_view = reader.read(Photo.from_array(pixels), rules).tiles
        tiles = [tile for tile in in_view if tile.role != "other"]
        quads = np.array([tile.corners for tile in tiles])
        shots = {
            "finger": covered(pixels, tiles, rng, glare=False),
            "glare": covered(pixels, tiles, rng, glare=True),
            "dim": dim(pixels, rng),
            "small": small(pixels, quads),
            "50° left": slanted(pixels, -50, 0),
            "50° right": slanted(pixels, 50, 0),
            "50° away": slanted(pixels, -50, 1),
            "mirrored": pixels[:, ::-1],
            **({"two hands": with_far_hand((pixels, quads), before)} if before else {}),
        }
        before, truths = (pixels, quads), dict.fromkeys(shots, labels)
        if args.flowers and (laid := with_flower(pixels, in_view, strange_flower(rng), rng)):
            shots["flower"] = laid[0]
            shots["flower, finger"] = covered(laid[0], laid[1:], rng, glare=False)
            more = replace(labels, face_up=(*labels.face_up, BONUS_TILES[0]), hand=None)
            truths = dict.fromkeys(shots, more) | truths
        for kind in (kind for kind in shots if kind in (args.only or shots)):
            _, packed = cv2.imencode(".jpg", shots[kind][..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 85])
            photo = Photo.from_array(cv2.imdecode(packed, cv2.IMREAD_COLOR_RGB))
            outcome, _ = measure(reader, photo, truths[kind], rules)
            exact, ok = outcome.comparison.exact, outcome.status == "ok"
            count = counts.setdefault(kind, Counter())
            count.update(shots=1, exact=exact, ok=ok, wrong_but_ok=ok and not exact)
            if not exact:
                slips = "; ".join(outcome.comparison.mistakes[:3])
                print(f"  {labels.image}, {kind} ({outcome.status}): {slips}", flush=True)
                if args.save:
                    (args.save / f"{Path(labels.image).stem} {kind}.jpg").write_bytes(
                        packed.tobytes()
                    )
    for kind, count in counts.items():
        print(f"{kind}: {', '.join(f'{n} {name}' for name, n in count.items())}".replace("_", " "))


if __name__ == "__main__":
    main()

"""A mirrored photo is read as the photo itself, with its outlines where the mirror has them."""

import numpy as np
import pytest

from scorer import Hand, load_rules
from tests.vision.staged import lay, read, see
from vision import geometry
from vision.assets import samples_folder
from vision.photo import Photo, open_photo
from vision.reader import Reader
from vision.recognition.backend import run_sync
from vision.recognition.mirror import MirroredPixels, in_mirror
from vision.recognition.pixels import OpenCvPixels
from vision.synth.pieces import moved
from vision.synth.samples import tidy_table
from vision.synth.staging import Habits

READER, RULES = Reader(), load_rules()


def mirrored(pixels):
    return Photo.from_array(np.ascontiguousarray(pixels[:, ::-1]))


def corners(reading):
    return np.array([tile.corners for tile in reading.tiles])


@pytest.mark.parametrize("name", ["mixed-straight", "guangdong"])
def test_a_mirrored_sample_has_the_same_hand_and_givers(name):
    pixels = open_photo(samples_folder() / f"{name}.jpg").pixels
    plain, other = (
        READER.read(Photo.from_array(pixels), RULES),
        READER.read(mirrored(pixels), RULES),
    )
    assert other.hand == plain.hand
    places = corners(plain).mean(axis=1) * (-1, 1) + (pixels.shape[1], 0)
    assert np.allclose(corners(other).mean(axis=1), places, atol=3)
    across, down = geometry.axes(corners(other))
    assert (across[:, 0] * down[:, 1] > across[:, 1] * down[:, 0]).all(), "still clockwise"


@pytest.mark.parametrize("text", ["111999p999s11999m", "789m123456p789s11s", "666m123p456789s99p"])
def test_nine_characters_stay_nine_and_six_stay_six(text):
    pixels, _labels = tidy_table(Hand.parse(text), Habits())
    reading = READER.read(mirrored(pixels), RULES)
    assert sorted(reading.hand.tiles) == sorted(Hand.parse(text).tiles)


@pytest.mark.parametrize("number", ["03", "04", "17", "47"])
def test_a_real_photo_and_its_mirror_image_have_one_hand(shared, number):
    pixels = open_photo(shared / "photos" / "hands" / "images" / f"{number}.jpg").pixels
    hand = READER.read(Photo.from_array(pixels), RULES).hand
    assert READER.read(mirrored(pixels), RULES).hand == hand


def test_mirrored_pixels_are_those_of_the_mirror_image():
    pixels = np.random.default_rng(0).integers(0, 256, (64, 96, 3), np.uint8)
    lazy, real = (
        MirroredPixels(OpenCvPixels(Photo.from_array(pixels))),
        OpenCvPixels(mirrored(pixels)),
    )
    quads = geometry.from_xywhr(np.array([(30, 25, 20, 28, 0.4)]))
    for method, *arguments in (
        ("warp", np.array([(0.4, 0.2, 3), (-0.2, 0.4, 20)]), (64, 64)),
        ("cut", quads, 32, 26),
        ("shrink", (48, 32)),
    ):
        first, second = (run_sync(getattr(each, method)(*arguments)) for each in (lazy, real))
        assert np.abs(first.astype(int) - second).mean() < 1, method


def test_the_other_of_two_hands_is_mirrored_too():
    far = moved(lay("111999m234p567s55z"), 14, 12, np.pi)
    reading = read(see(lay("123m456p789s11222z") + far, slant=40))
    other = in_mirror(reading, 1600).doubts[0].answers[1].instead
    assert other == in_mirror(reading.doubts[0].answers[1].instead, 1600)
    assert not np.allclose(corners(other), corners(reading))


def test_detections_in_a_mirror_point_the_other_way():
    pixels = open_photo(samples_folder() / "mixed-straight.jpg").pixels

    def rightwards(photo):
        """How far the top of each sideways glyph points to the right, from the left."""
        seen = READER.detect(photo)[0]
        tops = [np.roll(q, -up, 0) for q, up in zip(seen.quads, seen.ups.argmax(1), strict=True)]
        ups = -geometry.axes(np.array(tops))[1][seen.quads[:, 0, 0].argsort()]
        return [np.sign(x) for x, y in ups if abs(x) > abs(y)]

    plain = rightwards(Photo.from_array(pixels))
    assert plain and rightwards(mirrored(pixels)) == [-way for way in plain[::-1]]

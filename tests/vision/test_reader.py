"""The released weights on the project's samples, on spoilt copies of them, and on real photos."""

import json
import math
from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

import hupai
from tests.vision.staged import LOOK, essence, lay
from vision import geometry
from vision.assets import first_sample, released_models, samples_folder
from vision.evaluation.rotation import rotated
from vision.hand.doubts.belonging import WHETHER_A_KONG
from vision.labels.formats import read_folder
from vision.labels.label import PhotoLabels
from vision.photo import Photo, open_photo
from vision.priors import DEFAULT_PRIORS
from vision.reader import Reader
from vision.synth.camera import aim
from vision.synth.covers import draw_finger, draw_glare
from vision.synth.designs import own_design
from vision.synth.samples import tidy_table
from vision.synth.scenery import table_top
from vision.synth.solids import corners_of
from vision.synth.staging import Habits
from vision.synth.tables import photograph

ABOUT_FLOWERS = {"maybe_flower", "maybe_no_flower", "missed_tile", "part_of_a_tile"}
SAMPLES = json.loads((samples_folder() / "samples.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("degrees", [0, 35, 180])
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["image"])
def test_each_sample_is_read_at_any_rotation(sample, degrees):
    photo = open_photo(samples_folder() / sample["image"])
    photo, _ = rotated(photo, PhotoLabels("", photo.width, photo.height, ()), degrees)
    result = hupai.score_photo(photo.pixels, rules=sample["rules"])
    assert essence(result.hand) == essence(hupai.Hand.from_json(sample["hand"]))
    assert (result.status, result.doubts) == ("ok", ())


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda rgb: rgb // 14, "too dark"),
        (lambda rgb: cv2.GaussianBlur(rgb, (0, 0), 14), "blurred"),
        (
            lambda rgb: cv2.resize(rgb, None, fx=0.12, fy=0.12, interpolation=cv2.INTER_AREA),
            "small",
        ),
        (lambda rgb: np.ascontiguousarray(rgb[:, 330:]), "cuts through"),
    ],
    ids=["dark", "blurred", "small", "cut off"],
)
def test_a_poor_photo_says_how_to_retake_it(spoil, advice):
    result = hupai.score_photo(spoil(open_photo(first_sample()).pixels))
    assert result.status != "ok"
    assert any(advice in doubt.message for doubt in result.doubts)


def test_a_photo_with_more_tiles_than_can_be_read_says_so():
    few = replace(DEFAULT_PRIORS, quality=replace(DEFAULT_PRIORS.quality, most_tiles=10))
    (doubt,) = Reader(priors=few).read(open_photo(first_sample()), hupai.load_rules()).doubts
    assert doubt.code == "too_many_tiles" and "more than 10 tiles" in doubt.message


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (700, 900)])
def test_noise_is_no_hand(shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    assert hupai.score_photo(noise).status == "no_hand"


@pytest.mark.parametrize("colour", [(120, 120, 120), (20, 100, 60), (235, 235, 230), (0, 0, 0)])
def test_wide_bare_table_holds_no_tiles(colour):
    assert hupai.score_photo(np.full((1200, 1600, 3), colour, np.uint8)).tiles == ()


@pytest.mark.parametrize("number", ["03", "11", "12", "15", "26", "30"])
def test_real_melds_and_winning_tiles(shared, number):
    photos = read_folder(shared / "photos" / "hands")
    photo = next(photo for photo in photos if number in photo.labels.image)
    hand = hupai.score_photo(photo.open().pixels).hand

    def lie(hand):
        return sorted(hand.standing), sorted((sorted(m.tiles), m.turned) for m in hand.melds)

    assert lie(hand) == lie(photo.labels.hand)
    assert hand.win == photo.labels.hand.win


def test_a_tightly_framed_waiting_hand_is_not_called_cut_off():
    pixels, labels = tidy_table(hupai.Hand.parse("123m456p789s1122z"), Habits())
    corners = np.array([tile.corners for tile in labels.tiles]).reshape(-1, 2).astype(int)
    (left, top), (right, bottom) = corners.min(axis=0) - 4, corners.max(axis=0) + 4
    result = hupai.score_photo(np.ascontiguousarray(pixels[top:bottom, left:right]))
    assert result.hand.size == 13 and "cut_off" not in [doubt.code for doubt in result.doubts]


@pytest.mark.parametrize("seed", range(6))
def test_a_flower_half_hidden_is_counted_or_asked_about(seed):
    pixels, rng = open_photo(first_sample()).pixels.copy(), np.random.default_rng(seed)
    (flower,) = [np.array(t.corners) for t in hupai.score_photo(pixels).tiles if t.role == "flower"]
    middle, size = flower.mean(axis=0), float(geometry.sizes(flower))
    if seed % 3 == 0:
        pixels = np.ascontiguousarray(pixels[int(middle[1]) - 5 * seed :])
    elif seed % 3 == 1:
        draw_finger(pixels, middle, 0.8 * size, rng, -seed / 2)
    else:
        draw_glare(pixels, middle, 0.6 * size, rng)
    result = hupai.score_photo(pixels)
    offered = [answer.hand for doubt in result.doubts for answer in doubt.answers]
    assert any(len(hand.flowers) == 1 for hand in (result.hand, *offered))
    assert {doubt.code for doubt in result.doubts} <= {*ABOUT_FLOWERS, "cut_off"}


@pytest.mark.parametrize("seed", range(6))
def test_keys_writing_and_markers_are_no_hand(seed):
    table = table_top(Random(seed), (1000, 750), own_design(), things=16)
    assert hupai.score_photo(table).status == "no_hand"


@pytest.mark.parametrize(
    ("name", "total", "codes"),
    [
        ("kong-finger", 10, WHETHER_A_KONG),
        ("kongs-finger", 96, WHETHER_A_KONG),
        ("flower-finger", 12, ABOUT_FLOWERS),
        ("tilt-false-flower", 30, ABOUT_FLOWERS),
        ("two-hands-far", 4, {"two_hands"}),
    ],
)
def test_a_real_bad_shot_is_right_or_one_answer_makes_it_so(shared, name, total, codes):
    result = hupai.score_photo(shared / "photos" / "hard" / f"{name}.jpg")
    offered = [a.total for doubt in result.doubts if doubt.code in codes for a in doubt.answers]
    assert total in (result.score.total, *offered)


def test_the_released_models_are_small():
    assert sum(path.stat().st_size for path in released_models().iterdir()) < 25_000_000


def test_a_meld_at_the_far_corner_of_the_table_is_found():
    pieces = lay("123m456p789s11z" + " _" * 9 + " 3p' 24p")
    angles = {"slant": math.radians(58), "bearing": -0.6, "roll": 0}
    camera = aim(corners_of(pieces, LOOK), (2000, 1500), fill=0.9, distance=0.8, **angles)
    pixels, _ = photograph(Random(0), pieces, LOOK, camera, harshness=0.3)
    near = replace(DEFAULT_PRIORS, detector=replace(DEFAULT_PRIORS.detector, afar_reach=0))
    photo, rules = Photo.from_array(pixels), hupai.load_rules()
    assert not Reader(priors=near).read(photo, rules).hand.melds, "it must be hard to find"
    assert [sorted(meld.tiles) for meld in Reader().read(photo, rules).hand.melds] == [
        ["2p", "3p", "4p"]
    ]

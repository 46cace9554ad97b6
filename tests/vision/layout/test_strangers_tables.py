"""Untidy tables: nothing of the hand is dropped, and what is left out is explained or asked."""

import math
from dataclasses import replace

import numpy as np
import pytest

from scorer import Hand, load_rules
from scorer.tiles import BONUS_TILES
from tests.vision.staged import essence, lay, read, see, unsure
from vision import geometry
from vision.detections import Detections
from vision.further_looks import FurtherLooks
from vision.hand.faces import Decoder
from vision.priors import LayoutWeights
from vision.reader import read_detections
from vision.recognition.backend import run_sync
from vision.synth.pieces import moved
from vision.training.layout_weights import candidates, fitted, staged_tables


def is_hand(reading, text):
    return essence(reading.hand) == essence(Hand.parse(text))


def codes(reading):
    return [doubt.code for doubt in reading.doubts]


@pytest.mark.parametrize("rules", ["mcr", "taiwanese"])
@pytest.mark.parametrize("row", ["123m456p789s1122z", "123456m456p789s1122z"])
def test_a_winning_tile_thrown_askew_above_the_row_is_taken(row, rules):
    pieces = lay(row) + moved(lay("2z"), 4, 3.5, 0.9)
    assert is_hand(read(see(pieces, slant=40), rules), f"{row} +2z")


def test_no_meld_is_dropped_to_make_a_win_of_the_chosen_rules_size():
    reading = read(see(lay("5p' 46p", "123456m789s11222z")))
    assert is_hand(reading, "123456m789s11222z [456p left]")


def test_a_meld_at_the_far_corner_is_the_hand_s():
    pieces = lay("123m456p789s11z") + moved(lay("2z' 22z"), 22, 3)
    assert is_hand(read(see(pieces)), "123m456p789s11z [222z left]")


def test_sets_jumbled_at_any_angle_are_a_hand():
    pieces = []
    for number, tiles in enumerate(["123m", "456p", "789s", "222z", "11z"]):
        for place, piece in enumerate(lay(tiles)):
            spun = replace(piece, x=1, y=0, yaw=1.3 * (number + place))
            pieces += moved([spun], number % 3 * 5.5, number // 3 * 5, math.tau * place / 3)
    reading = read(see(pieces))
    assert sorted(reading.hand.tiles) == sorted(Hand.parse("123m456p789s11222z").tiles)


def test_flowers_within_the_row_are_never_bent_into_playing_tiles():
    reading = read(see(lay("54m 31f 6z 5f 3m 4z 9p 4f 3s 6f 45s 25m")))
    assert len(reading.hand.flowers) == 5


def test_a_tile_of_a_pung_s_face_beside_it_is_its_fourth_or_is_asked_about():
    pieces = lay("123m456p789s11z _ 2z' 22z") + moved(lay("2z"), 15.5, 2.2, 0.6)
    reading = read(see(pieces))
    assert len(reading.hand.tiles) == 15 or {"maybe_fourth", "whose_tiles"} & {*codes(reading)}


def test_a_finger_where_a_fourth_tile_would_lie_is_asked_about():
    kong = see(lay("123m456p789s11z _ 22z 2z'^"))

    def with_cover(odds):
        async def look_at(places):
            there = geometry.overlaps(places, kong.quads[-1:])[:, 0] > 0.6
            cover = replace(kong[[-1]], presence=np.array([-9.0]), covered=np.array([odds]))
            return cover if there.any() else Detections()

        return run_sync(read_detections(kong[:-1], Decoder(load_rules()), FurtherLooks(look_at)))

    assert codes(with_cover(5.0)) == ["covered_fourth"]
    assert codes(with_cover(-5.0)) == []


def test_glare_on_a_pung_that_lies_apart_may_hide_its_fourth_but_not_within_the_row():
    for line, asked in (("123m456p789s11z _ 222z", True), ("123m456p789s11222z", False)):
        tiles = see(lay(line))
        tiles.covered[12] = 5
        assert ("covered_fourth" in codes(read(tiles))) == asked


def test_a_flower_that_the_detector_missed_is_looked_for_beside_the_others():
    tiles = see(lay("15f", "", "123m456p789s11222z"))

    async def look_at(places):
        there = (geometry.overlaps(places, tiles.quads[-1:]) > 0.6).any()
        return replace(tiles[[-1]], presence=np.array([0.5])) if there else Detections()

    reading = run_sync(read_detections(tiles[:-1], Decoder(load_rules()), FurtherLooks(look_at)))
    assert [(doubt.code, doubt.runner_up) for doubt in reading.doubts] == [("missed_tile", "5f")]


def test_part_of_a_tile_near_the_hand_may_be_a_flower():
    tiles = see(lay("3s", "123m456p789s11222z"))
    probabilities, covered = tiles.probabilities.copy(), tiles.covered.copy()
    probabilities[-1], covered[-1] = 0.7 * probabilities[-1] + 0.3 / 44, 5
    assert not read(tiles).doubts
    assert codes(read(replace(tiles, probabilities=probabilities, covered=covered))) == [
        "part_of_a_tile"
    ]


def test_of_two_hands_the_near_one_is_taken_and_both_are_offered():
    far = moved(lay("111999m234p567s55z"), 14, 12, math.pi)
    reading = read(see(lay("123m456p789s11222z") + far, slant=40))
    assert is_hand(reading, "123m456p789s11222z") and codes(reading) == ["two_hands"]
    assert is_hand(reading.doubts[0].answers[1].instead, "111999m234p567s55z")


def test_a_neighbour_s_waiting_hand_is_no_second_hand():
    far = moved(lay("111999m234p567s5z"), 14, 12, math.pi)
    assert not read(see(lay("123m456p789s11222z") + far, slant=40)).doubts


def test_fitting_mends_bad_weights_and_the_released_ones_read_fresh_tables():
    tables, spoilt = (
        list(staged_tables(60, "tests")),
        LayoutWeights(tile=0.5, turn_evidence=0.1, joint_plain=-1),
    )

    def right(weights):
        offered = [candidates(*table, weights) for table in tables]
        return offered, sum(each.true[:1].any() for each in offered)

    offered, before = right(spoilt)
    assert right(fitted([each for each in offered if each.exact.any()], spoilt))[1] > before + 5
    assert right(LayoutWeights())[1] >= 0.85 * len(tables)


@pytest.mark.parametrize("depth", [2.7, 5.4, 8])
@pytest.mark.parametrize("flower", [0.2, 0.4, 0.6, 0.8, 0.95])
def test_a_half_hidden_flower_within_reach_is_never_dropped(flower, depth):
    tiles = see(lay("123m456p789s11222z") + moved(lay("1f"), 3, depth))
    tiles = unsure(tiles, 14, _1f=flower, _3s=1 - flower)
    tiles.covered[14] = 5
    reading = read(tiles)
    assert reading.hand.flowers or [doubt.tiles for doubt in reading.doubts] == [(14,)]


@pytest.mark.parametrize("shift", [-0.1, 0.1])
def test_a_faint_fourth_is_asked_about_though_another_tile_lies_nearer_to_it(shift):
    pieces = lay("123m456p789s11z _ 22z 2z'") + moved(lay("2z"), 11.11 + shift, 0)
    tiles = see(pieces, slant=0)
    tiles.presence[14] = -1
    assert codes(read(tiles)) == ["missed_fourth"]


def test_a_question_about_a_flower_does_not_hide_one_about_a_kong():
    pieces = lay("123m456p789s11222z") + moved(lay("2z"), 12.5, 2.2, 0.6)
    tiles = unsure(see(pieces), 14, _2z=0.8, _1f=0.2)
    (doubt,) = read(tiles).doubts
    assert doubt.code == "maybe_fourth"
    assert [answer.face for answer in doubt.answers] == [None, None, "1f"]


def beyond_the_hand(text, depth=4):
    return see(lay("123m456p789s11222z") + moved(lay(text), 3, depth))


def test_strange_tiles_beside_the_hand_may_be_flowers_however_many():
    tiles = unsure(beyond_the_hand("1234f"), 14, j=1.0)
    for tile, face in ((15, "1p"), (16, "1s"), (17, "6z")):
        tiles = unsure(tiles, tile, **{face: 0.95, "3f": 0.05})
    assert codes(read(tiles)) == ["maybe_flower"] * 4


@pytest.mark.parametrize(("numbers", "may_pass"), [((0.4, 0), True), ((0.2, 0.2), False)])
def test_a_possible_flower_passes_as_worthless_only_if_its_number_is_clear(numbers, may_pass):
    tiles = unsure(beyond_the_hand("1f"), 14, _1s=0.6, _3f=numbers[0], _1f=numbers[1])
    (doubt,) = read(tiles).doubts
    assert (doubt.code, doubt.only_if_it_matters) == ("maybe_flower", may_pass)


@pytest.mark.parametrize(("flower", "asked"), [("1f", True), ("1f'", False)])
def test_a_sure_flower_of_another_size_is_asked_about_if_it_faces_the_owner(flower, asked):
    tiles = beyond_the_hand(flower, 5.5)
    tiles.quads[14] = geometry.grown(tiles.quads[14], 0.55)
    assert codes(read(tiles)) == ["maybe_flower"] * asked


def test_a_lone_tile_under_a_finger_is_asked_about_whatever_it_seems_to_show():
    tiles = beyond_the_hand("1p")
    tiles.covered[14] = 6
    assert [doubt.tiles for doubt in read(tiles).doubts] == [(14,)]


@pytest.mark.parametrize(
    ("strays", "rules", "asked"),
    [("7z", "mcr", True), ("7z", "riichi", False), ("4p", "mcr", False), ("7z 4p", "mcr", False)],
)
def test_a_lone_character_right_by_the_hand_may_be_a_flower(strays, rules, asked):
    assert codes(read(beyond_the_hand(strays, 2.4), rules)) == ["maybe_flower"] * asked


@pytest.mark.parametrize(("face", "asked"), [("5z", True), ("2z", False)])
def test_a_kong_s_faint_blank_may_be_another_tile_s_side(face, asked):
    tiles = see(lay(f"123m456p789s11z _ {face} {face} {face} {face}'"))
    tiles.presence[12] = 3.5
    assert codes(read(tiles)) == ["faint_tile"] * asked


@pytest.mark.parametrize(("faint", "asked"), [([11, 12, 13], 3), ([11, 12], 0)])
def test_a_pung_of_faint_blanks_may_be_the_sides_of_other_tiles(faint, asked):
    tiles = see(lay("123m456p789s11555z"))
    tiles.presence[faint] = 3.5
    assert codes(read(tiles)) == ["faint_tile"] * asked


@pytest.mark.parametrize(
    "faces", [{"_7z": 0.999, "_2f": 0.001}, {"_1s": 0.6, "_1f": 0.2, "_2f": 0.2}]
)
def test_a_possible_flower_s_unclear_number_is_never_guessed(faces):
    tiles = unsure(beyond_the_hand("7z", 2.4), 14, **faces)
    (doubt,) = read(tiles, "hongkong").doubts
    assert sorted(answer.face for answer in doubt.answers[1:]) == sorted(BONUS_TILES)


def test_a_familiar_stray_and_an_unclear_discard_are_no_flowers():
    assert not read(beyond_the_hand("1p")).doubts
    assert not read(unsure(beyond_the_hand("1p 9m 4s 5z 8p"), 16, _4s=0.95, _3f=0.05)).doubts


@pytest.mark.parametrize(("covered", "asked"), [(6, ["missed_tile"]), (-6, [])])
def test_a_faint_outline_under_a_finger_may_be_a_flower(covered, asked):
    tiles = unsure(beyond_the_hand("1f"), 14, _5z=0.95, _1f=0.05)
    tiles.presence[14], tiles.covered[14] = -1, covered
    assert codes(read(tiles)) == asked


@pytest.mark.parametrize(("depth", "asked"), [(2.2, ["maybe_flower"]), (5, [])])
def test_what_the_photo_s_edge_cuts_is_asked_about_only_near_the_hand(depth, asked):
    tiles = unsure(beyond_the_hand("1f", depth), 14, _1f=0.7, _1m=0.3)
    tiles.cut_off[14], tiles.covered[14] = True, 5
    assert codes(read(tiles)) == asked


def test_a_back_at_the_row_s_end_does_not_undo_a_chow_that_touches_the_row():
    reading = read(see(lay("# 234p789s456m33z 3s' 12s")))
    assert is_hand(reading, "234p789s456m33z [312s left]") and not reading.doubts


def test_a_turned_tile_within_a_sorted_row_may_be_a_claim_or_the_winning_one():
    assert codes(read(see(lay("234p789s456m33z 3s' 45s")))) == ["other_grouping"]


def test_a_stray_that_a_waiting_hand_does_not_want_is_left_out():
    pieces = lay("123m456p789s1122z") + moved(lay("4z"), 11, 2.8)
    reading = read(see(pieces))
    assert is_hand(reading, "123m456p789s1122z") and codes(reading) == ["whose_tiles"]


def test_loose_tiles_that_would_make_a_longer_hand_of_a_win_are_not_asked_about():
    loose = [moved(lay("7z"), 4 + 1.7 * n, 5.5 + n % 2 / 2, 0.7 * (n - 1))[0] for n in range(3)]
    reading = read(see(lay("123m456p789s11222z") + loose))
    assert is_hand(reading, "123m456p789s11222z") and not reading.doubts

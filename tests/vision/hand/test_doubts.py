"""The likeliest legal hand wins, and whatever was changed or close is said."""

from dataclasses import replace

import numpy as np
import pytest

from hupai.judging.judge import judge
from scorer import Hand, load_rules
from tests.vision.staged import essence, lay, read, see, unsure
from vision import geometry
from vision.further_looks import FurtherLooks
from vision.hand.faces import Decoder
from vision.reader import read_detections
from vision.recognition.backend import run_sync

WIN = "123m456p789s11222z"
SEEN = see(lay(WIN))


def test_a_clear_win_has_no_doubt():
    assert read(SEEN).doubts == ()


def test_an_unclear_tile_is_bent_to_the_win_and_named():
    result = judge(read(unsure(SEEN, 2, _2m=0.7, _3m=0.3)), load_rules())
    (doubt,) = result.doubts
    assert (result.status, essence(result.hand)) == ("check", essence(Hand.parse(WIN)))
    assert (doubt.tiles, doubt.runner_up, doubt.changes_score) == ((2,), "2m", True)
    assert doubt.message.startswith("Which tile is this? Tile 3 looks most like 2 Characters")


def test_a_confident_tile_is_never_bent():
    result = judge(read(unsure(SEEN, 2, _2m=0.92, _3m=0.08)), load_rules())
    assert (result.tiles[2].tile, result.score.reason) == ("2m", "not_a_winning_shape")
    assert "would make a win" in result.doubts[0].message


def test_a_close_call_between_two_wins_is_a_doubt():
    (doubt,) = judge(read(unsure(SEEN, 0, _1m=0.93, _4m=0.07)), load_rules()).doubts
    assert doubt.runner_up == "4m" and "4m" in doubt.answers[1].hand.concealed


def test_a_win_bears_out_one_unclear_tile_but_not_two_nor_a_covered_one():
    one = unsure(SEEN, 2, _3m=0.6, _7p=0.4)
    assert read(one).doubts == ()
    covered = replace(one, covered=np.where(np.arange(14) == 2, 3.0, -6.0))
    for seen in (unsure(one, 4, _5p=0.9, _9m=0.1), covered):
        assert [(doubt.code, doubt.tiles) for doubt in read(seen).doubts] == [
            ("face_unclear", (2,))
        ]


def test_a_fifth_copy_goes_to_the_least_sure():
    reading = read(unsure(see(lay("11119m456p789s112z")), 4, _1m=0.6, _2m=0.4))
    assert reading.hand.concealed.count("1m") == 4 and reading.doubts[0].tiles == (4,)


def test_five_confident_copies_are_reported_as_seen():
    reading = read(see(lay("11111m456p789s222z")))
    assert reading.hand.concealed.count("1m") == 5
    assert any("5 times" in doubt.message for doubt in reading.doubts)


def test_a_bird_that_looks_like_a_flower_stays_in_its_row():
    reading = read(unsure(see(lay("123m456p123s11222z")), 6, _2f=0.95, _1s=0.05))
    assert "1s" in reading.hand.concealed and not reading.hand.flowers
    assert reading.doubts[0].tiles == (6,)


def test_a_faint_tile_is_taken_where_it_completes_the_hand_and_doubted():
    presence = np.where(np.arange(14) == 13, -1.0, 6.0)
    reading = read(replace(SEEN, presence=presence))
    assert reading.hand.size == 14 and "faint" in reading.doubts[0].message


@pytest.mark.parametrize(("rules", "status"), [("mcr", "ok"), ("hongkong", "check")])
def test_an_unclear_flower_number_is_a_doubt_where_it_scores(rules, status):
    seen = unsure(see(lay("1f", "111222333m77755z")), 14, _1f=0.6, _2f=0.4)
    assert judge(read(seen, rules), load_rules(rules)).status == status


def test_a_chow_that_the_rules_forbid_is_read_and_refused():
    reading = read(see(lay("5p' 46p _ 123m789s11222z")), "guangdong")
    assert judge(reading, load_rules("guangdong")).score.reason == "chow_not_allowed"


def test_a_joker_is_read_under_letra():
    assert "j" in read(see(lay("123m456p789s1122z j")), "letra").hand.concealed


def test_a_tile_that_the_detector_missed_is_looked_for_at_the_row_s_end():
    async def look_at(places):
        if not len(places):  # the hand has no melded pung
            return SEEN[:0]
        (fits,) = geometry.overlaps(SEEN.quads[13:], places)
        assert len(fits) == 2 and fits.max() > 0.9
        return replace(SEEN[[13]], presence=np.array([-1.0]))

    reading = run_sync(read_detections(SEEN[:13], Decoder(load_rules()), FurtherLooks(look_at)))
    assert reading.hand.size == 14 and reading.doubts[0].code == "faint_tile"

import math
from random import Random

import pytest

from scorer import Tile, format_tiles, parse_tiles
from vision.labels.label import LabelError, TileLabel
from vision.labels.rows import label_row


def box(x, y=0, width=30, height=40):
    return TileLabel.from_xyxy(Tile.BACK, (x, y, x + width, y + height))


def row(count, x=0, y=0):
    return [box(x + 31 * place, y) for place in range(count)]


def typed(labels, selected, text):
    return [str(label.tile) for label in label_row(labels, selected, parse_tiles(text))]


@pytest.mark.parametrize("degrees", [0, 20, -40, 60, 90, 120])
def test_a_ragged_row_at_any_slant_is_named_in_reading_order(degrees):
    rng, faces = Random(degrees), parse_tiles("123m456p789s11222z")
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    hand = [box(31 * place + 25 * (place > 10), rng.uniform(-5, 5)) for place in range(14)]
    labels = [
        label.moved(lambda p: (p[0] * cos - p[1] * sin, p[0] * sin + p[1] * cos))
        for label in hand[::-1] + row(6, 90, -150) + row(6, 90, -110)
    ]
    for selected in ([], [5]):
        named = [label.tile for label in label_row(labels, selected, faces)]
        assert named == [*faces[::-1], *[Tile.BACK] * 12]


def test_a_group_behind_a_gap_can_be_typed_alone():
    assert typed(row(2) + row(3, x=100), [3], "978p") == ["back", "back", "9p", "7p", "8p"]


def test_selected_outlines_are_the_row():
    assert typed(row(3), [2, 0], "12m") == ["1m", "back", "2m"]


@pytest.mark.parametrize(
    ("strip", "boxes"),
    [
        (box(0, width=90), [(0, 0, 30, 40), (30, 0, 60, 40), (60, 0, 90, 40)]),
        (box(0, width=40, height=90), [(0, 0, 40, 30), (0, 30, 40, 60), (0, 60, 40, 90)]),
    ],
)
def test_one_outline_round_a_row_is_cut_into_tiles(strip, boxes):
    parts = label_row([strip], [0], parse_tiles("123s"))
    assert [part.xyxy for part in parts] == boxes
    assert format_tiles(part.tile for part in parts) == "123s"


@pytest.mark.parametrize(
    ("labels", "selected", "cause"),
    [
        (row(4), [1], "That row has 4 outlines, but you typed 3"),
        (row(1), [0], "That row has 1 outlines"),
        (row(4), [0, 1], "2 outlines are selected"),
        (row(3) + row(3, y=300), [], "Several rows"),
        ([], [], "First draw"),
    ],
)
def test_a_count_that_does_not_fit_changes_nothing(labels, selected, cause):
    with pytest.raises(LabelError, match=cause):
        typed(labels, selected, "123m")

from dataclasses import replace

import numpy as np
import pytest

from scorer import Tile, parse_tiles
from vision.detections import CLASSES, NO_TILE, Detections
from vision.labels.audit import disputes
from vision.labels.label import PhotoLabels, TileLabel


def box(place, tile):
    return TileLabel.from_xyxy(Tile(tile), (40 * place, 0, 40 * place + 38, 50))


def labelled(run, *more):
    return PhotoLabels("", 2000, 50, (*(box(*pair) for pair in enumerate(parse_tiles(run))), *more))


def seen(run, sureness=None, places=None, red=-9.0):
    tiles = parse_tiles(run)
    quads = np.array([box(place, "j").corners for place in places or range(len(tiles))], float)
    rows = [
        [sure if face is tile else (1 - sure) / len(CLASSES) for face in CLASSES]
        for tile, sure in zip(tiles, sureness or [0.999] * len(tiles), strict=True)
    ]
    each = np.ones(len(tiles))
    ups = np.ones((len(tiles), 4))
    return Detections(
        quads, np.array(rows), ups, 8 * each, red * each, -9 * each, each < 0, NO_TILE * each
    )


def said(labels, detections):
    return [(s.index_in(labels), s.label, s.suggested) for s in disputes(labels, detections)]


@pytest.mark.parametrize(
    ("labels", "detections", "suspects"),
    [
        (labelled("123m"), seen("123m"), []),
        (labelled("123m"), seen("12p3m", [0.6, 0.999, 1]), [(1, "2m", "2p"), (0, "1m", "1p")]),
        (labelled("12m"), seen("123m"), [(None, None, "3m")]),
        (labelled("123m"), seen("12m"), [(2, "3m", None)]),
        (labelled("12m", box(1, "2m")), seen("12m"), [(2, "2m", None)]),
        (labelled("12m"), seen("12mback"), []),
        (labelled("1m"), seen("123m", places=[0, 30, 1]), [(None, None, "3m"), (None, None, "2m")]),
        (labelled("1f1m"), seen("2f2m"), [(1, "1m", "2m"), (0, "1f", "2f")]),
        (labelled("1p11111m"), seen("2p11112m"), [(5, "1m", "2m"), (0, "1p", "2p")]),
        (labelled("5m", box(1, "5m").named("5m")), seen("55m", red=9), [(1, "5m", "0m")]),
    ],
)
def test_disputes_come_the_most_suspect_first(labels, detections, suspects):
    assert said(labels, detections) == suspects


def test_what_a_person_upheld_is_not_disputed_again():
    labels, detections = labelled("1m"), seen("23m")
    upheld = replace(labels, tiles=(replace(labels.tiles[0], confirmed=True),))
    settled = replace(upheld, not_tiles=(box(1, "j").corners,))
    assert [suspect.is_open_in(settled) for suspect in disputes(labels, detections)] == [False] * 2
    assert said(settled, detections) == []

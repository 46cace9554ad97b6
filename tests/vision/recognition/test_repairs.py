"""What neighbouring tiles tell about an outline's size and a blank's colour."""

import numpy as np
import pytest

from vision import geometry
from vision.detections import CLASSES, Detections
from vision.priors import DEFAULT_PRIORS
from vision.recognition.blanks import with_blanks_compared
from vision.recognition.outlines import Outlines
from vision.recognition.repairs import with_repairs


def boxes(*rows):
    return geometry.from_xywhr(np.array([(*row, 0) for row in rows], float))


ROW = [(30 * place, 0, 30, 40) for place in range(4)]


@pytest.mark.parametrize(
    ("found", "offered"),
    [
        ([(120, -10, 30, 20), (120, 10, 30, 20)], [(120, 0, 30, 40)]),
        ([(135, 0, 60, 40)], [(120, 0, 30, 40), (150, 0, 30, 40)]),
        ([(125, 5, 40, 30), (125, -25, 40, 30)], []),
    ],
    ids=["split", "merged", "two turned tiles"],
)
def test_repairs(found, offered):
    quads = boxes(*ROW, *found)
    added = with_repairs(Outlines(quads, np.full(len(quads), 0.8)), DEFAULT_PRIORS.detector).quads[
        len(quads) :
    ]
    assert len(added) == len(offered)
    assert not offered or geometry.overlaps(boxes(*offered), added).max(axis=1).min() > 0.99


@pytest.mark.parametrize(("colour", "face"), [((170, 140, 220), "back"), ((228, 224, 210), "5z")])
def test_a_blank_is_held_against_the_faces_beside_it(colour, face):
    crops = np.full((4, 64, 64, 3), (240, 236, 220), np.uint8)
    crops[:3, 24:40, 24:40], crops[3] = 20, colour
    probabilities = np.eye(len(CLASSES))[:4]
    probabilities[3] = [0.5 * (tile in ("5z", "back")) for tile in CLASSES]
    tiles = Detections(boxes(*ROW), probabilities)
    compared = with_blanks_compared(tiles, crops, DEFAULT_PRIORS.classifier).probabilities
    assert compared[3, CLASSES.index(face)] > 0.8
    assert np.array_equal(compared[:3], probabilities[:3])


@pytest.mark.parametrize(("place", "face"), [(1, "5z"), (3, "back")], ids=["within", "at the end"])
def test_a_blank_between_two_faces_in_their_colour_is_a_white_dragon(place, face):
    crops = np.full((4, 64, 64, 3), (240, 236, 220), np.uint8)
    crops[np.arange(4) != place, 24:40, 24:40] = 20
    probabilities = np.eye(len(CLASSES))[:4]
    probabilities[place] = [{"5z": 0.05, "back": 0.95}.get(tile, 0) for tile in CLASSES]
    tiles = Detections(boxes(*ROW), probabilities)
    assert with_blanks_compared(tiles, crops, DEFAULT_PRIORS.classifier).likeliest(place) == face

"""Which hands send the detector back to the photo, and what becomes of its finds."""

from dataclasses import replace

import numpy as np
import pytest

from scorer import load_rules
from tests.vision.staged import lay, see
from vision.further_looks import FurtherLooks
from vision.hand.faces import Decoder
from vision.reader import read_detections
from vision.recognition.backend import run_sync

WIN = "123m456p789s11z _ 2z' 22z"


def looks_taken(seen, rules="mcr", afar_finds=None):
    """The names of the looks in their order, and the reading."""
    taken = []

    async def closer(tiles, hand):
        taken.append("closer")
        return tiles

    async def afar(tiles, hand):
        taken.append("afar")
        return tiles if afar_finds is None else tiles + afar_finds

    looks = FurtherLooks(closer=closer, afar=afar)
    return taken, run_sync(read_detections(seen, Decoder(load_rules(rules)), looks))


@pytest.mark.parametrize(
    ("row", "slant", "wanted"),
    [
        (WIN, 20, []),
        (WIN, 70, ["closer"]),
        ("123m456p789s1122z", 20, []),
        ("123m456p789s1122z", 70, ["closer"]),
        ("123m456p789s112z", 20, ["closer"]),
        ("123m456p789s11z", 20, ["afar", "closer"]),
    ],
)
def test_only_a_short_or_foreshortened_hand_is_looked_at_again(row, slant, wanted):
    assert looks_taken(see(lay(row), slant))[0] == wanted


def test_a_waiting_hand_with_a_faint_tile_is_looked_at_again():
    seen = see(lay("123m456p789s1122z"))
    faint = replace(seen, presence=np.where(np.arange(len(seen)) == 4, 3, seen.presence))
    assert looks_taken(faint)[0] == ["closer"]


def test_a_meld_found_afar_completes_the_hand():
    seen = see(lay(WIN))
    taken, reading = looks_taken(seen[:-3], afar_finds=seen[-3:])
    assert taken == ["afar"] and load_rules().is_complete(reading.hand)


def test_an_extracted_north_that_is_seen_again_counts_once():
    seen = see(lay("4z", "123p456p789s11z _ 2z' 22z"))
    row, meld, north = seen[:11], seen[11:14], seen[14:]
    _, reading = looks_taken(row + north, "riichi-three", meld + north)
    assert [tile.tile for tile in reading.tiles].count("4z") == 1 and reading.hand.melds

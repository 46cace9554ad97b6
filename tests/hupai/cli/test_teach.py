"""`hupai teach`, on a set whose joker and birds the classifier cannot know."""

import io
import os

import numpy as np
import pytest
from PIL import Image

from hupai.api import load_reader
from hupai.storage.taught import TaughtFiles
from scorer import parse_tiles
from tests.strange_set import SHUFFLED_ROWS, photograph
from vision.synth.designs import own_design
from vision.teaching.census import ORDER

HAND = parse_tiles("123m456p11123s11zj")


def test_teaching_mends_what_was_misread(cli, tmp_path):
    hand = photograph(tmp_path / "hand.jpg", [HAND], seed=1)

    def faces(*flags):
        tiles = cli("score", hand, "--rules", "letra", "--json", *flags).json["tiles"]
        return sorted(tile["tile"] for tile in tiles if tile["confidence"] > 0.5)

    assert faces() != sorted(HAND)
    taught = cli("teach", photograph(tmp_path / "set.jpg", ORDER), "--name", "玉/set", "--json")
    assert taught.json == {"name": "玉/set", "faces": 43}
    assert faces("--tiles", "玉/SET") == sorted(HAND)
    assert cli("teach", "--list", "--json").json == {"names": ["玉/set"]}
    assert (reader := load_reader(tiles="玉/set")) is load_reader(tiles="玉/set")
    os.utime(TaughtFiles().path("玉/set"), (0, 0))  # as if taught again
    assert load_reader(tiles="玉/set") is not reader
    assert cli("teach", "--forget", "玉/set").status == 0
    assert "No tile set" in cli("score", hand, "--tiles", "玉/set").err
    assert cli("teach", "--list", "--json").json == {"names": []}


def test_two_photos_may_share_the_rows_and_leave_out_flowers(cli, tmp_path):
    first = photograph(tmp_path / "a.jpg", ORDER[:2])
    second = photograph(tmp_path / "b.jpg", [ORDER[2], ORDER[3][:7]])
    teach = "teach", first, second, "--name", "x", "--json"
    unclear = cli(*teach).json.get("unclear", [])
    answers = [f"--face={each['number']}={each['guesses'][0]}" for each in unclear]
    assert cli(*teach, *answers).json == {"name": "x", "faces": 34}
    assert "Only 18 of a set's 34 faces" in cli("teach", first, "--name", "y").err
    assert TaughtFiles().names() == ["x"]


def test_unclear_tiles_are_left_out_until_they_are_named(cli, tmp_path):
    photo = photograph(tmp_path / "set.jpg", SHUFFLED_ROWS)
    first = cli("teach", photo, "--name", "x", "--json").json
    truths = {
        each["number"]: SHUFFLED_ROWS[each["row"] - 1][each["place"] - 1]
        for each in first["unclear"]
    }
    assert "j" in truths.values() and first["faces"] == 43 - len(truths) >= 40
    answers = [f"--face={number}={face}" for number, face in truths.items()]
    assert cli("teach", photo, "--name", "x", *answers, "--json").json == {"name": "x", "faces": 43}
    assert (
        cli("teach", photo, "--name", "x", "--face=44=1m", "--json").json["code"] == "no_such_tile"
    )
    assert cli("teach", photo, "--name", "x", "--face=1m").status == 2


@pytest.mark.parametrize(("version", "cause"), [(1, None), (3, "newer hupai"), (None, "damaged")])
def test_the_stored_format(cli, version, cause):
    crops = [Image.fromarray(own_design().marks[t][0]).resize((64, 64)) for t in ("1m", "2m")]
    file = io.BytesIO()
    np.savez(file, format=version or 1, faces=["1m", "2m"], crops=np.array(crops)[..., :3])
    TaughtFiles().path("old").parent.mkdir()
    TaughtFiles().path("old").write_bytes(file.getvalue()[: None if version else 99])
    run = cli("score", "--sample", "--tiles", "old")
    assert (run.status == 1 and cause in run.err) if cause else "Total: 12" in run.out

"""Teaching from a set however it lies, and its red fives."""

import io
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from scorer import HupaiError, Tile, load_rules, parse_tiles, red_fives
from vision.photo import Photo, open_photo
from vision.reader import Reader
from vision.recognition.backend import run_sync
from vision.recognition.taught import TaughtSet
from vision.synth import samples, tables
from vision.synth.designs import own_design
from vision.synth.look import Look
from vision.teaching.lesson import lesson_of

READER = Reader()
ROWS = "123456789m 123456789p 123456789s 1234567z"


def photograph(rows, seed=0):
    """Rows of runs, in which a 0 is a red five."""
    reds = [code[0] == "0" for code in red_fives.codes(rows)]

    def dyed(rng, pieces, *others, **named):
        pieces = [replace(piece, red=red) for piece, red in zip(pieces, reds, strict=True)]
        return tables.photograph(rng, pieces, *others, **named)

    look = Look(Random(0), [own_design()], varied=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(samples, "photograph", dyed)
        pixels, _ = samples.teaching_table([*map(parse_tiles, rows.split())], Random(seed), look)
    return Photo.from_array(pixels)


def teach(rows, **options):
    """What the rows teach, and the face that each of their tiles is taught as."""
    survey = READER.survey(photograph(rows))
    lesson = lesson_of([survey], **options)
    faces = {c.tobytes(): f for c, f in zip(lesson.taught.crops, lesson.taught.faces, strict=True)}
    named = [{faces.get(view.tobytes()) for view in views} - {None} for views in survey.views]
    return lesson, [face for each in named for face in each]


@pytest.fixture(scope="module")
def taught():
    return TaughtSet.from_bytes(teach(f"{ROWS} 0s0m0p")[0].taught.to_bytes(), "set")


def test_taught_red_fives_are_told_from_plain_ones(taught):
    reading = Reader(taught=taught).read(photograph("055m505p550s", 1), load_rules("mcr"))
    tiles = sorted(reading.tiles, key=lambda tile: tile.corners[0][0])
    assert [place for place, tile in enumerate(tiles) if tile.red] == [0, 4, 8]


@pytest.mark.parametrize("belief", [-9, 9])
def test_the_refit_mends_a_classifier_that_calls_every_five_the_same(taught, belief):
    answers = run_sync(READER.recogniser.classifier.classify(taught.crops, careful=False))
    answers.trait_logits[:, 0] = belief
    logits = taught.refit(answers).adjusted_red(answers.trait_logits[:, 0], answers.features)
    fives = np.array([face.is_suited and face.rank == 5 for face in taught.faces])
    assert (logits > 0)[fives].tolist() == np.array(taught.red)[fives].tolist()


def test_a_set_without_the_row_is_stored_in_the_first_format_and_leaves_red_alone():
    plain = teach(ROWS)[0].taught
    assert np.load(io.BytesIO(plain.to_bytes()))["format"] == 1
    logits = np.array([-9.0, 9.0])
    assert Reader(taught=plain).recogniser.refit.adjusted_red(logits, None) is logits


@pytest.mark.parametrize(
    "rows",
    [
        "9s3z4m7p1s5z2p8m6s 5m1z3s9p7z4s6p2m8s 1p6z7m5s3p2z9m4p 2s8p4z1m7s6m5p3m",
        "123546789m 987654321p 123456789s 765z1234z 56781234f",
        "111122223333444455m 55666677778888m9999m 111122223333444455p 55666677778888p9999p "
        "111122223333444455s 55666677778888s9999s 111122223333444455z 5566667777z12345678f",
    ],
)
def test_each_tile_is_taught_as_what_it_is_however_the_set_lies(rows):
    lesson, faces = teach(rows)
    assert (lesson.unclear, lesson.missing, lesson.taught.red) == ((), (), ())
    assert faces == list(parse_tiles(rows))


def test_a_face_that_was_not_laid_out_is_named_and_no_copy_stands_in_for_it():
    lesson, faces = teach(rows := ROWS.replace("1234567z", "1134567z"))
    assert "2z" in lesson.missing and len(lesson.unclear) <= 2
    assert set(faces) <= set(parse_tiles(rows))


def test_flowers_may_be_numbered_as_they_lie():
    _, faces = teach(f"{ROWS} 56781234f", trust_flowers=True)
    assert faces[-8:] == list(parse_tiles("12345678f"))


@pytest.mark.parametrize(("number", "count"), [("01", 42), ("04", 34), ("08", 42)])
def test_real_photos_of_a_set_teach_it(shared, number, count):
    photo = open_photo(shared / "photos" / "sets" / f"set-{number}.jpg")
    lesson = lesson_of([READER.survey(photo)])
    assert (len(set(lesson.taught.faces)), lesson.unclear, lesson.taught.red) == (count, (), ())


def test_a_set_with_any_byte_spoilt_opens_whole_or_is_called_damaged():
    rng = np.random.default_rng(0)
    taught = TaughtSet((Tile("1m"), Tile("2m")), rng.integers(0, 9, (2, 16, 16, 3), np.uint8))
    data, refused = taught.to_bytes(), 0
    for place in range(len(data)):
        spoilt = data[:place] + bytes([data[place] ^ int(rng.integers(1, 256))]) + data[place + 1 :]
        try:
            assert TaughtSet.from_bytes(spoilt, "jade").digest == taught.digest
        except HupaiError as error:
            assert error.code == "damaged_tile_set"
            refused += 1
    assert refused > len(data) / 2

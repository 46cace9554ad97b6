"""Synthetic tables and their labels."""

import itertools
from collections import Counter
from random import Random

import numpy as np
import pytest

from scorer import Tile, load_rules
from vision import geometry
from vision.detections import BONUS
from vision.synth import invented
from vision.synth.canvas import Canvas, can_write
from vision.synth.designs import FACES, MARKS_SIZE, own_design
from vision.synth.look import Look
from vision.synth.tables import far_table, render_tables, seated_table, training_table
from vision.training.examples import ANY_BONUS
from vision.training.synthetic import synthetic_examples


def test_a_seed_gives_the_same_table():
    (first, labels), (again, same), (other, _) = (
        next(render_tables(1, seed)) for seed in (3, 3, 4)
    )
    assert np.array_equal(first, again) and labels == same
    assert not np.array_equal(first, other)


def test_the_labels_are_a_winning_hand_in_full_view():
    for pixels, labels in render_tables(12, seed=1):
        own = [tile for tile in labels.tiles if tile.role != "other"]
        wanted = Counter([*labels.hand.standing, *labels.hand.flowers])
        wanted.update(tile for meld in labels.hand.melds for tile in meld.tiles)
        assert load_rules().is_complete(labels.hand)
        assert len(own) == wanted.total()
        assert Counter(tile.tile for tile in own if tile.tile is not Tile.BACK) <= wanted
        corners = np.array([tile.corners for tile in own])
        assert (corners >= 0).all() and (corners <= pixels.shape[1::-1]).all()


def test_training_tables_hold_what_real_photos_do_not_label():
    tables = [training_table(Random(seed), [own_design()], None)[1] for seed in range(45)]
    tiles = [tile for labels in tables for tile in labels.tiles]
    assert {tile.tile for tile in tiles} == set(Tile)
    assert any(tile.turned for tile in tiles)
    for labels in tables:
        quads = np.array([tile.corners for tile in labels.tiles]).reshape(-1, 4, 2)
        assert (geometry.overlaps(quads, quads) - np.eye(len(quads))).max(initial=0) < 0.5


def sides(labels, role):
    """The shorter side of each outline with this role."""
    quads = np.array([tile.corners for tile in labels.tiles if tile.role == role])
    return geometry.to_xywhr(quads.reshape(-1, 4, 2))[:, 2:4].min(axis=1)


@pytest.mark.parametrize("table", [seated_table, far_table])
def test_from_a_seat_or_across_the_table_melds_are_thinner_than_the_row(table):
    shares = []
    for rng in map(Random, range(8)):
        _, labels = table(rng, Look(rng, [own_design()]), 2)
        assert load_rules().is_complete(labels.hand)
        if len(melded := sides(labels, "meld")):
            shares.append(np.median(melded) / np.median(sides(labels, "concealed")))
    assert len(shares) > 5 and np.median(shares) < 0.65


def test_antique_flowers_are_trained_on_without_a_number(chinese_fonts, tmp_path):
    examples = list(synthetic_examples(tmp_path, range(24), [], chinese_fonts, [], seed=0))
    kinds = {
        ((example.faces == ANY_BONUS).any(), np.isin(example.faces, np.flatnonzero(BONUS)).any())
        for example in examples
    }
    assert kinds == {(False, False), (True, False), (False, True)}


def test_an_aged_set_is_yellower_and_stained():
    def plastic(seed, aged):
        face = Look(Random(seed), [own_design()], varied=False, aged=aged).texture(Tile("2s"), 96)
        return face[25:100, 12:24, :3].reshape(-1, 3).astype(float)

    new, old = (np.array([plastic(seed, aged) for seed in range(8)]) for aged in (False, True))
    assert (old[..., 0] - old[..., 2]).mean() > (new[..., 0] - new[..., 2]).mean() + 20
    assert old.std(axis=1).mean() > new.std(axis=1).mean()


@pytest.mark.parametrize("seed", range(4))
def test_a_pictograph_fills_its_box_and_no_more(chinese_fonts, seed):
    face = Canvas(Random(seed), chinese_fonts, 0)
    face.pictograph("♞", 0.5, 0.6, 0.6, 0.5)
    rows, columns = np.nonzero(face.marks()[..., 3] > 128)
    box = np.array([columns.min(), rows.min(), columns.max(), rows.max()]) / (MARKS_SIZE * 2)
    assert box == pytest.approx([0.2, 0.35, 0.8, 0.85], abs=0.04)


def test_every_face_of_an_invented_design_has_marks_of_its_own(chinese_fonts):
    assert all(any(can_write(f, c) for f in chinese_fonts) for c in invented.CHARACTERS)
    for seed in range(6):
        design = invented.invented_design(Random(seed), chinese_fonts, [own_design()])
        inks = [design.marks[tile][0][..., 3] for tile in FACES]
        assert min(ink.mean() for ink in inks) > 2
        assert not any(np.array_equal(a, b) for a, b in itertools.combinations(inks, 2))


@pytest.fixture
def chinese_fonts():
    """The first has no Chinese at all, so that every character must come from the second."""
    fonts = ["DejaVuSans.ttf", "wqy-microhei.ttc"]
    try:
        assert [can_write(font, "發") for font in fonts] == [False, True]
    except OSError:
        pytest.skip("the fonts DejaVu Sans and WenQuanYi Micro Hei are not installed")
    return fonts

"""Recipes, and which tile sets a run holds out."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from scorer import HupaiError
from vision.assets import released_models
from vision.labels.label import PhotoLabels
from vision.training.material import gather, held_out_sets
from vision.training.recipe import Recipe, load_recipe

TEXT = 'format = 1\nstart = "nothing"\nrounds = [1, 3]\nphotos = ["mine"]\nheld_out = "jade"\n'


def written(tmp_path, text, encoding="utf-8"):
    (tmp_path / "recipe.toml").write_bytes(text.encode(encoding))
    return load_recipe(tmp_path / "recipe.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_recipe_of_format_1(tmp_path, encoding):
    recipe = written(tmp_path, TEXT.replace("\n", "\r\n"), encoding)
    assert recipe == Recipe("nothing", (1, 3), (str(tmp_path / "mine"),), held_out=("jade",))
    assert written(tmp_path, recipe.to_text(tmp_path)) == recipe
    assert recipe.lasting(8).rounds == (2, 6)


def test_a_recipe_as_a_word_processor_saves_it(tmp_path):
    typed = TEXT.replace('start = "nothing"', "Start\u00a0= “Nothing”").replace("1\n", '"1"\n')
    assert written(tmp_path, typed) == written(tmp_path, TEXT)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("round = [1]", "Did you mean 'rounds'"),
        ("rounds = [0]", "line 1: 'rounds' must be"),
        ("rounds = []", "one round"),
        ("networks = []", "one network"),
        ('networks = "reader"', "detector or classifier"),
        ("keep = 50", "'keep' must be"),
        ("synthetic = 1.5", "whole number"),
        ("photos = [1]", "in quotes"),
        ("format = 2", "Upgrade"),
        ("", "sets nothing"),
        ("photos = [", "TOML"),
    ],
)
def test_a_fault_is_named(tmp_path, text, cause):
    with pytest.raises(HupaiError, match=cause):
        written(tmp_path, text)


@pytest.mark.parametrize(
    ("recipe", "cause"),
    [
        (Recipe(photos=("nowhere",)), "no folder nowhere"),
        (Recipe(fonts=("nowhere.ttf",)), "not installed"),
        (Recipe(held_out=("jade",)), "No photo shows"),
        (Recipe("nothing", networks=("detector",)), "one network alone"),
        (Recipe("nothing", keep=0.5), "start from a model"),
        (Recipe(synthetic=0), "nothing to train on"),
    ],
)
def test_missing_material_stops_a_run_before_it_starts(recipe, cause):
    with pytest.raises(HupaiError, match=cause):
        gather(recipe)


def photos(**sizes):
    labels = (
        PhotoLabels("", 1, 1, (), tile_set=name) for name, n in sizes.items() for _ in range(n)
    )
    return [SimpleNamespace(labels=each) for each in labels]


@pytest.mark.parametrize(
    ("sizes", "named", "held"),
    [
        ({"a": 80, "b": 9, "c": 5, "d": 6}, [], {"c", "d"}),
        ({"a": 5, "b": 6}, [], {"a"}),
        ({"a": 5, "b": 6}, ["b"], {"b"}),
        ({"a": 5}, [], set()),
    ],
)
def test_whole_tile_sets_are_held_out(sizes, named, held):
    assert held_out_sets(photos(**sizes), named) == held


@pytest.mark.parametrize("sets", ["aaaaa", "aaaab", "aabbb", "abbbc"])
def test_marked_photos_are_never_trained_on(sets, tmp_path, monkeypatch):
    found = [
        SimpleNamespace(labels=PhotoLabels("", 1, 1, (), checked=True, tile_set=name, split=split))
        for name, split in zip(sets, ["valid", "train", "test", "", "train"], strict=True)
    ]
    monkeypatch.setattr("vision.training.material.read_folder", lambda folder: found)
    material = gather(Recipe(photos=(str(tmp_path),)))
    assert {"train"} <= {photo.labels.split for photo in material.training} <= {"", "train"}
    assert len(material.training) + len(material.held_out) + len(material.marked) == 5


def test_the_released_recipes_hold_out_the_same_and_never_name_the_test_photos():
    recipes = [load_recipe(path) for path in released_models().glob("*.toml")]
    assert len({(recipe.held_out, recipe.held_out_art) for recipe in recipes}) == 1
    for recipe in recipes:
        assert [Path(folder).name for folder in recipe.photos] == ["boxes"]
        assert not set(recipe.art) & set(recipe.held_out_art)

"""Gathers what a recipe names, and keeps whole tile sets and marked photos out of training."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from vision.labels.formats import read_folder
from vision.labels.formats.folder import split_named
from vision.labels.label import RESERVED_SPLITS
from vision.labels.pictures import LabelledPhoto
from vision.labels.splits import check_tile_sets
from vision.photo import looks_like_photo
from vision.synth.canvas import can_write
from vision.synth.designs import Design, drawn_design, photographed_design
from vision.synth.invented import CHARACTERS
from vision.training.recipe import NETWORKS, Recipe, TrainingError

_HELD_OUT_SHARE = 0.15


@dataclass(frozen=True)
class Material:
    """The photos and designs of a run."""

    training: list[LabelledPhoto]
    held_out: list[LabelledPhoto]
    drafts: int
    """How many photos were left out because nobody has checked their labels."""
    designs: list[Design]
    held_out_designs: list[Design]
    no_tiles: list[Path]
    """The photos without tiles that are not held out."""
    marked: Sequence[LabelledPhoto] = ()
    """The photos marked valid or test, of tile sets that are not held out."""
    crops: Sequence[LabelledPhoto] = ()
    """The pictures of single tiles to train on, which only the classifier sees."""


def gather(recipe: Recipe) -> Material:
    """Read and check everything before any time is spent."""
    if (start := recipe.start_folder) and start.is_file():
        raise TrainingError(
            f"Training cannot start from {start}: it needs a folder made by `hupai train`. "
            "Train a stock YOLO with ultralytics, on the output of `hupai dataset export`."
        )
    if not start and set(recipe.networks) != set(NETWORKS):
        raise TrainingError("To train one network alone, start from a model that has the other.")
    if not start and recipe.keep:
        raise TrainingError("To keep a share of the first weights, start from a model.")
    for folder in (
        *recipe.photos,
        *recipe.no_tiles,
        *recipe.crops,
        *recipe.art,
        *recipe.held_out_art,
    ):
        if not Path(folder).is_dir():
            raise TrainingError(f"There is no folder {folder}.")
    _check_fonts(recipe.fonts)
    photos = [photo for folder in recipe.photos for photo in read_folder(Path(folder))]
    checked = [photo for photo in photos if photo.labels.checked]
    crops, scenes = ([p for p in checked if p.labels.is_crop is kind] for kind in (True, False))
    outlined = [photo for photo in scenes if photo.labels.tiles or not photo.labels.face_up]
    if recipe.photos and not (outlined or crops):
        cause = "outlines of tiles" if checked else "checked labels: accept them on the Label page"
        raise TrainingError(f"None of the {len(photos)} photos has {cause}.")
    # Crops measure nothing, so a set of them is held out only by name.
    held = held_out_sets(outlined + crops if recipe.held_out else outlined, recipe.held_out)
    crops = [p for p in crops if p.labels.tile_set not in held and not p.labels.is_reserved]
    rest = [photo for photo in outlined if photo.labels.tile_set not in held]
    training = [photo for photo in rest if not photo.labels.is_reserved]
    marked = [photo for photo in rest if photo.labels.is_reserved]
    if not training and not recipe.synthetic:
        raise TrainingError("There is nothing to train on: no photos are left, and synthetic is 0.")
    designs = [
        *map(drawn_design, map(Path, recipe.art)),
        *map(photographed_design, map(Path, recipe.crops)),
    ]
    held_designs = [drawn_design(Path(folder)) for folder in recipe.held_out_art]
    for design in designs + held_designs:
        if not design.marks:
            raise TrainingError(
                f"The folder {design.name} has no pictures named after tiles, such as 1m."
            )
    held_photos = [photo for photo in outlined if photo.labels.tile_set in held]
    no_tiles = [path for folder in recipe.no_tiles for path in split_no_tiles(Path(folder))[0]]
    drafts = len(photos) - len(checked)
    return Material(training, held_photos, drafts, designs, held_designs, no_tiles, marked, crops)


def split_no_tiles(folder: Path) -> tuple[list[Path], list[Path]]:
    """A folder's photos without tiles: those to train on, and those held out.

    Those are every fifth by name, and all in a folder with a name such as `valid` or `test`.
    """
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and looks_like_photo(path))
    if not paths:
        raise TrainingError(f"The folder {folder} has no photos.")
    held = set(paths[4::5])
    for path in paths:
        if any(split_named(p) in RESERVED_SPLITS for p in path.relative_to(folder).parent.parts):
            held.add(path)
    return [path for path in paths if path not in held], sorted(held)


def _check_fonts(fonts: Sequence[str]) -> None:
    """A character that no font has would make blank tiles with wrong labels."""
    lacking = set(CHARACTERS)
    for font in fonts:
        try:
            lacking -= {character for character in CHARACTERS if can_write(font, character)}
        except OSError:
            raise TrainingError(
                f"The font {font} is not installed. Install it, or take it out of the recipe."
            ) from None
    if fonts and lacking:
        raise TrainingError(f"None of the fonts has {''.join(sorted(lacking))}. Add one that does.")


def held_out_sets(photos: Sequence[LabelledPhoto], named: Sequence[str]) -> set[str]:
    """The named sets; else those wholly marked valid or test; else the smallest, if some remain."""
    sizes = Counter(photo.labels.tile_set for photo in photos)
    check_tile_sets(photos, named)
    marked = set(sizes) - {p.labels.tile_set for p in photos if not p.labels.is_reserved}
    if named or (marked and marked != set(sizes)):
        return set(named) or marked
    held: set[str] = set()
    for name in sorted(sizes, key=lambda name: (sizes[name], name))[:-1]:
        if held and sum(sizes[each] for each in (*held, name)) > _HELD_OUT_SHARE * len(photos):
            break
        held.add(name)
    return held

"""Renders the synthetic share of the training pictures."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from vision.detections import BONUS
from vision.labels.label import PhotoLabels
from vision.photo import open_photo
from vision.synth.designs import Design, own_design
from vision.synth.invented import invented_design
from vision.synth.scenery import photographed, table_top
from vision.synth.tables import tables_in, training_table
from vision.training.examples import ANY_BONUS, NO_TILES, Example, make_example

_INVENTED_SHARE = 0.6
_ON_PHOTO_SHARE = 0.25
_CLUTTERED_SIZE = (800, 600)


def synthetic_examples(
    folder: Path,
    indexes: range,
    designs: Sequence[Design],
    fonts: Sequence[str],
    grounds: Sequence[Path],
    seed: int,
) -> Iterator[Example]:
    """Tables in the given designs, the project's own, and designs invented with the fonts.

    Some are laid on the photos of `grounds`.
    """
    designs = [*designs, own_design()]
    whole = [design for design in designs if len(design.marks) > 30]
    weights = [sum(map(len, design.marks.values())) ** 0.6 for design in whole]
    for index in indexes:
        rng = Random(f"training/{seed}/{index}")
        invent = fonts and rng.random() < _INVENTED_SHARE
        first = invented_design(rng, fonts, whole) if invent else rng.choices(whole, weights)[0]
        on_photo = grounds and rng.random() < _ON_PHOTO_SHARE
        ground = open_photo(rng.choice(grounds)).pixels if on_photo else None
        pixels, labels = training_table(rng, [first, *rng.sample(designs, len(designs))], ground)
        example = make_example(pixels, labels, folder / f"{seed}-{index}.jpg", labels.tile_set)
        if not first.names_flowers:
            example.faces[BONUS[example.faces]] = ANY_BONUS
        yield example


def cluttered_examples(
    folder: Path, indexes: range, designs: Sequence[Design], seed: int
) -> Iterator[Example]:
    """Tables with no tile, but full of keys, writing and markers."""
    for index in indexes:
        rng = Random(f"clutter/{seed}/{index}")
        canvas = table_top(rng, _CLUTTERED_SIZE, rng.choice([*designs, own_design()]), things=16)
        labels = PhotoLabels("", *_CLUTTERED_SIZE, (), checked=True)
        yield make_example(
            photographed(canvas, rng, 30, 1), labels, folder / f"{index}.jpg", NO_TILES
        )


def held_out_examples(folder: Path, count: int, designs: Sequence[Design]) -> Iterator[Example]:
    """Hands in designs that training never sees; none if there are no such designs."""
    for pixels, labels in tables_in(designs, count if designs else 0, seed=-1):
        yield make_example(pixels, labels, folder / labels.image, labels.tile_set)

"""How synthetic tables with one to four melds are read, in designs held out of training.

python benchmarks/reading_synthetic.py DESIGN... [--tables 500] [--view seated|far] [--model DIR]

A DESIGN is a folder of `<tile>.png`. Tables are seen from any side, at any rotation and at up to
50° of slant, at the size to which the reader decodes a 12 MP photo. The view `seated` is of a
standing hand at 55° to 75°, and in the view `far` the melds lie across the table. Those two leave
out a table that hides one of the hand's tiles.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from hupai.api import load_reader
from hupai.evaluation import measure, totals_text
from scorer import load_rules
from vision.photo import Photo
from vision.synth.designs import drawn_design, own_design
from vision.synth.look import Look
from vision.synth.tables import Table, far_table, seated_table, tables_in

_HARD_VIEWS = {"seated": seated_table, "far": far_table}


def hard_tables(designs, args) -> Iterator[Table]:
    for index in range(args.tables):
        rng = Random(f"{args.seed}/{index}")
        look = Look(rng, [designs[index % len(designs)], own_design()])
        pixels, labels = _HARD_VIEWS[args.view](rng, look, rng.randint(1, 3))
        shown = sum(tile.role != "other" for tile in labels.tiles)
        if shown == len(labels.hand.tiles) + len(labels.hand.flowers):
            yield pixels, replace(labels, image=f"{args.view}-{args.seed}-{index}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("designs", type=Path, nargs="+")
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--seed", type=int, default=500)
    one_of = parser.add_mutually_exclusive_group()
    one_of.add_argument("--long-side", type=int, default=2000)
    one_of.add_argument("--view", choices=_HARD_VIEWS)
    parser.add_argument("--model", type=Path)
    args = parser.parse_args()
    reader, rules = load_reader(args.model), load_rules()
    designs = [drawn_design(folder) for folder in args.designs]
    columns = defaultdict(list)
    tables = tables_in(designs, args.tables, args.seed, 1, args.long_side)
    for pixels, labels in hard_tables(designs, args) if args.view else tables:
        row, _ = measure(reader, Photo.from_array(pixels), labels, rules)
        for column in ("all", labels.tile_set.removeprefix("synthetic-")):
            columns[column].append(row)
        if not row.right:
            print(f"{row.image} ({row.status}): {'; '.join(row.comparison.mistakes)}")
    print(totals_text(columns))


if __name__ == "__main__":
    main()

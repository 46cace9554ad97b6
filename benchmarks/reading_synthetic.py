"""How synthetic tables with one to four melds are read, in designs held out of training.

python benchmarks/reading_synthetic.py DESIGN... [--tables 500] [--model DIR]

A DESIGN is a folder of `<tile>.png`. Tables are seen from any side, at any rotation and at up to
50° of slant, at the size to which the reader decodes a 12 MP photo.
"""

import argparse
from collections import defaultdict
from pathlib import Path

from hupai.api import load_reader
from hupai.evaluation import measure, totals_text
from scorer import load_rules
from vision.photo import Photo
from vision.synth.designs import drawn_design
from vision.synth.tables import tables_in


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("designs", type=Path, nargs="+")
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--seed", type=int, default=500)
    parser.add_argument("--long-side", type=int, default=2000)
    parser.add_argument("--model", type=Path)
    args = parser.parse_args()
    reader, rules = load_reader(args.model), load_rules()
    designs = [drawn_design(folder) for folder in args.designs]
    columns = defaultdict(list)
    for pixels, labels in tables_in(designs, args.tables, args.seed, 1, args.long_side):
        row, _ = measure(reader, Photo.from_array(pixels), labels, rules)
        for column in ("all", labels.tile_set.removeprefix("synthetic-")):
            columns[column].append(row)
        if not row.right:
            print(f"{row.image} ({row.status}): {'; '.join(row.comparison.mistakes)}")
    print(totals_text(columns))


if __name__ == "__main__":
    main()

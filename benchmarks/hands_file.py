"""The whole-process rate and the peak memory of `hupai score --hands FILE --json`.

python benchmarks/hands_file.py [--lines 20000 100000 1000000]

The hands are seeded and reach every fan. Past 100,000 lines the same hands come round again.
"""

import argparse
import json
import tempfile
from itertools import cycle, islice
from pathlib import Path

from _process import measure
from mcr_agreement import random_hands

_DISTINCT_HANDS = 100_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, nargs="+", default=[20_000, 100_000, 1_000_000])
    sizes = parser.parse_args().lines
    hands = islice(random_hands(seed=0), min(max(sizes), _DISTINCT_HANDS))
    lines = [json.dumps(hand.to_json()) + "\n" for hand in hands]
    with tempfile.TemporaryDirectory() as scratch:
        given, scores = Path(scratch, "hands.jsonl"), Path(scratch, "scores.jsonl")
        for size in sizes:
            with given.open("w") as file:
                file.writelines(islice(cycle(lines), size))
            usage = measure("score", "--hands", given, "--json", output=scores)
            with scores.open("rb") as file:
                answered = sum(1 for _ in file)
            rate = answered / usage.seconds
            print(f"{answered} hands: {usage.seconds:.1f} s, {rate:.0f}/s, {usage.peak_mb:.0f} MB")


if __name__ == "__main__":
    main()

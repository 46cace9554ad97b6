"""The rate of `hupai batch` with one worker and with two, start-up included.

python benchmarks/batch_workers.py [--photos 400]
"""

import argparse
import tempfile
from pathlib import Path

from _process import measure_batch


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=400)
    photos = parser.parse_args().photos
    with tempfile.TemporaryDirectory() as scratch:
        one, two = (photos / measure_batch(Path(scratch), photos, n).seconds for n in (1, 2))
    print(f"one worker {one:.1f} photos/s, two workers {two:.1f} photos/s: ×{two / one:.2f}")


if __name__ == "__main__":
    main()

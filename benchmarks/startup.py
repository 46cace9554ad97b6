"""How long the quick commands take, as whole processes.

python benchmarks/startup.py [--runs 20]
"""

import argparse
import statistics
import subprocess
import sys
import time

HAND = ["score", "--hand", "123m456p789s1122z +2z"]
COMMANDS = [
    ["--help"],
    *([*HAND, "--rules", rules] for rules in ("mcr", "guangdong", "letra", "hongkong")),
]


def seconds(arguments: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "hupai", *arguments], check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=20)
    runs = parser.parse_args().runs
    for arguments in COMMANDS:
        times = [seconds(arguments) for _ in range(runs)]
        command = subprocess.list2cmdline(arguments)
        print(f"median {statistics.median(times):.3f} s, worst {max(times):.3f} s: hupai {command}")


if __name__ == "__main__":
    main()

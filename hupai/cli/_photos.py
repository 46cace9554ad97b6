"""Reading the photos named on the command line, one after another."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from hupai.api import read_and_judge
from hupai.cli import options
from hupai.cli.output import UsageError, print_error, print_json
from hupai.cli.text import photo_text
from hupai.facts import Facts
from hupai.result import PhotoResult, failure
from scorer import Rules
from vision.annotate import SUFFIXES, is_annotation, save_annotated
from vision.photo import PHOTO_SUFFIXES, PhotoError, open_photo


def answer_photos(args: Namespace, rules: Rules, facts: Facts, *, waiting: bool) -> int:
    """Print each photo's result, and return the exit status."""
    paths: list[str] = args.photos
    targets = _annotation_paths(args.annotate, paths) if args.annotate else None
    status = 0
    with ThreadPoolExecutor(1) as decoder:  # decodes the next photo while this one is read
        upcoming = decoder.submit(open_photo, paths[0])
        reader = options.reader_from(args)
        for index, path in enumerate(paths):
            decoding = upcoming
            if index + 1 < len(paths):
                upcoming = decoder.submit(open_photo, paths[index + 1])
            try:
                photo = decoding.result()
                result = read_and_judge(reader, photo, rules, facts, waiting=waiting)
            except PhotoError as error:
                _print(failure(path, error), as_json=args.json)
                status = 1
                continue
            _print(result, as_json=args.json, gap=index > 0)
            status |= result.status.failed
            if targets:
                doubted = {tile for doubt in result.doubts for tile in doubt.tiles}
                save_annotated(targets[index], photo.sharper(), result.tiles, doubted)
                print(f"Saved {targets[index]}", file=sys.stderr)
    return status


def _print(result: PhotoResult, *, as_json: bool, gap: bool = False) -> None:
    if as_json:
        print_json(result.to_json())
    elif result.status.failed:
        message = result.message or ""
        print_error(message if message.startswith(result.image) else f"{result.image}: {message}")
    else:
        print("\n" * gap + photo_text(result))
    sys.stdout.flush()


def _annotation_paths(where: str, photos: Sequence[str]) -> list[Path]:
    """Where each outlined photo goes. Only an earlier outlined photo is ever written over."""
    place = Path(where)
    if place.suffix.lower() in PHOTO_SUFFIXES and not place.is_dir():
        if len(photos) > 1:
            raise UsageError("With several photos, --annotate takes a folder.")
        if place.suffix.lower() not in SUFFIXES:
            raise UsageError(f"--annotate saves {', '.join(SUFFIXES)} files, not {place.suffix}.")
        targets = [place]
    else:
        stems = [Path(photo).stem for photo in photos]
        repeats = [stems[:index].count(stem) for index, stem in enumerate(stems)]
        targets = [
            place / f"{stem}{f'-{seen + 1}' if seen else ''}.annotated.jpg"
            for stem, seen in zip(stems, repeats, strict=True)
        ]
    for target in targets:
        if target.exists() and target.stat().st_size and not is_annotation(target):
            raise UsageError(f"{target} exists and hupai did not make it: choose another name.")
    return targets

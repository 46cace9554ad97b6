"""`hupai score`: a photo, a typed hand or a file of hands."""

from argparse import ArgumentParser, Namespace

from hupai.cli import _judging
from hupai.cli.text import score_line, score_text
from scorer import Score
from vision.assets import first_sample

FLAGS_AMONG_FILES = True
_SCORE = _judging.Question(
    lambda rules, hand: rules.score(hand), Score.to_json, score_text, score_line
)


def add_arguments(parser: ArgumentParser) -> None:
    _judging.add_arguments(parser, example="234m88p34s +5s [777z] [123p] 15f")
    parser.add_argument(
        "--sample", action="store_true", help="score a rendered table that comes with hupai"
    )


def run(args: Namespace) -> int:
    if args.sample:
        args.photos = [str(first_sample()), *args.photos]
    return _judging.answer(args, _SCORE)

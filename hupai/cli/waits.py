"""`hupai waits`: the tiles that would complete 13, and what each would score."""

from argparse import ArgumentParser, Namespace

from hupai.cli import _judging
from hupai.cli.output import UsageError
from hupai.cli.text import waits_line, waits_text
from scorer import Wait

FLAGS_AMONG_FILES = True
_WAITS = _judging.Question[list[Wait]](
    lambda rules, hand: rules.waits(hand),
    lambda waits: {"waits": [wait.to_json() for wait in waits]},
    waits_text,
    waits_line,
    waiting=True,
)


def add_arguments(parser: ArgumentParser) -> None:
    _judging.add_arguments(parser, example="234m88p34s [777z] [123p]")


def run(args: Namespace) -> int:
    if args.win:
        raise UsageError("Waits are for a hand that has not won yet: leave out --win.")
    return _judging.answer(args, _WAITS)

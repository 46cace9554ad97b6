"""The players' names."""

import unicodedata
from collections.abc import Iterable

from scorer.errors import HupaiError, quoted
from scorer.settings import has_controls

_LONGEST_NAME = 60


class GameError(HupaiError):
    """Something that cannot happen in this game, or cannot be done to it."""


def same_name(name: str) -> str:
    """One spelling for all the ways in which a name gets typed."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def one_line(text: str, what: str, longest: int) -> str:
    """A person's text with its spaces tidied, if it is fit to keep and to print."""
    line = " ".join(text.split())
    if len(line) > longest:
        raise GameError(f"{what} may have {longest} characters, but {quoted(line)} has more.")
    if has_controls(line):
        raise GameError(f"{what} cannot hold control characters, as {quoted(line)} does.")
    return line


def four_players(names: Iterable[str]) -> tuple[str, ...]:
    """The names, if they are those of four different players."""
    players = tuple(one_line(name, "A name", _LONGEST_NAME) for name in names)
    if len(players) != 4:
        raise GameError(f"A game needs four players, not {len(players)}.")
    if not all(players):
        raise GameError("Every player needs a name.")
    spellings = [same_name(player) for player in players]
    for player, spelling in zip(players, spellings, strict=True):
        if spellings.count(spelling) > 1:
            raise GameError(f"Two players are called {quoted(player)}: tell them apart.")
    return players

"""Reading the single values of a hand's JSON form, with a sentence for each wrong one."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cache
from typing import Any, TypeVar

from scorer.errors import HandError, quoted
from scorer.tiles import Tile, fold, parse_tile, parse_tiles

_Choice = TypeVar("_Choice", bound=StrEnum)
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": False}


def wrong_value(key: str, wanted: str, value: object) -> HandError:
    """The error for a key that holds the wrong kind of value."""
    return HandError(f"'{key}' must be {wanted}, not {quoted(value)}.")


def as_word(text: str) -> str:
    """A name as people type it (`Last-of-Wall`) in its one spelling (`last_of_wall`)."""
    return "_".join(fold(text).replace("-", " ").split())


def as_tiles(key: str, value: object) -> tuple[Tile, ...]:
    """A run of tiles, or a list of runs."""
    if isinstance(value, str):
        return parse_tiles(value)
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        return tuple(tile for item in value for tile in parse_tiles(item))
    raise wrong_value(key, 'tiles such as "123m44z"', value)


def as_tile(key: str, value: object) -> Tile | None:
    """One tile, or None where it is left out."""
    if value is None or value == "":
        return None
    if not isinstance(value, str):
        raise wrong_value(key, 'one tile such as "5s"', value)
    return parse_tile(value)


def as_bool(key: str, value: object) -> bool:
    """True or false; false where it is left out."""
    if value is None or value in (False, True):
        return bool(value)
    if isinstance(value, str) and as_word(value) in _TRUTH:
        return _TRUTH[as_word(value)]
    raise wrong_value(key, "true or false", value)


def as_small_number(value: object) -> int | None:
    """A whole number from 0 to 99 however it was saved, or None if the value is not one."""
    if isinstance(value, str):
        digits = fold(value).strip()
        return int(digits) if digits.isdecimal() and len(digits) <= 2 else None
    if isinstance(value, int | float) and not isinstance(value, bool) and value in range(100):
        return int(value)
    return None


def as_choice(key: str, value: object, choices: type[_Choice]) -> _Choice:
    """A member of `choices`, by its value."""
    if isinstance(value, str):
        members = _by_value(choices)
        if member := members.get(value) or members.get(as_word(value)):
            return member
    *others, last = choices
    raise wrong_value(key, f"{', '.join(others)} or {last}", value)


@cache
def _by_value(choices: type[StrEnum]) -> dict[str, Any]:
    return {member.value: member for member in choices}


def as_list(key: str, value: object) -> Sequence[Any]:
    """A list; empty where it is left out."""
    if value is None or isinstance(value, list | tuple):
        return value or ()
    raise wrong_value(key, "a list", value)


def as_object(what: str, value: object, example: str) -> Mapping[str, Any]:
    """A JSON object; `example` shows one in the message."""
    if isinstance(value, dict | Mapping):
        return value
    raise HandError(f"{what} must be an object such as {example}, not {quoted(value)}.")

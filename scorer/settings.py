"""How a rule set declares what a club may set: each setting's meaning and the values it takes.

The defaults are not here but in the built-in rule files.
"""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from scorer.conduct import Conduct
from scorer.errors import did_you_mean, quoted
from scorer.fields import as_word
from scorer.payments import exact
from scorer.score import Amount

LARGEST = 1_000_000
"""No number in a rule file or on a score sheet is larger."""


@dataclass(frozen=True)
class Values:
    """The values that a setting takes. For others `read` raises ValueError, with any hint."""

    wanted: str
    read: Callable[[object], Any]
    word: str | None = None
    """How a file writes None."""


def setting(meaning: str, values: Values) -> Any:
    """A field of a `Settings` class."""
    return field(metadata={"meaning": meaning, "values": values})


def whole(least: int = 0, most: int = LARGEST, *, word: str | None = None) -> Values:
    """A whole number, or else the `word`, which is read as None."""

    def read(value: object) -> int | None:
        if isinstance(value, str) and as_word(value) == word:
            return None
        number = _number(value)
        if number.denominator != 1 or not least <= number <= most:
            raise ValueError
        return int(number)

    wanted = f"a whole number from {least} to {most:,}"
    return Values(f'{wanted}, or "{word}"' if word else wanted, read, word)


def one_of(*words: str) -> Values:
    """One of a few words."""

    def read(value: object) -> str:
        if not isinstance(value, str):
            raise ValueError
        if as_word(value) not in words:
            raise ValueError(did_you_mean(as_word(value), words))
        return as_word(value)

    *others, last = (f'"{word}"' for word in words)
    return Values(f"{', '.join(others)} or {last}", read)


def some_of(*words: str) -> Values:
    """A list drawn from a few words; "none" and "all" stand for the obvious lists."""
    one = one_of(*words)

    def read(value: object) -> tuple[str, ...]:
        if isinstance(value, str) and as_word(value) in ("none", "all"):
            return words if as_word(value) == "all" else ()
        return list_of(one).read(value)

    return Values(f'"none", "all" or a list of {one.wanted}', read)


def list_of(values: Values) -> Values:
    """A list of such values. One value alone is a list of one."""

    def read(value: object) -> tuple[Any, ...]:
        items = []
        for item in value if isinstance(value, list) else [value]:
            try:
                items.append(values.read(item))
            except ValueError as error:
                hint = f" It has {quoted(item)}." if isinstance(value, list) else ""
                raise ValueError(hint + str(error)) from None
        return tuple(items)

    return Values(f"a list, each {values.wanted}", read)


def _number(value: object) -> Fraction:
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        raise ValueError
    try:
        return Fraction(str(float(value)))  # by way of text, so that 0.1 is a tenth
    except (ValueError, OverflowError):
        raise ValueError from None


def _amount(value: object) -> Amount:
    number = _number(value)
    if not 0 <= number <= LARGEST or 1000 % number.denominator:
        raise ValueError
    return exact(number)


def _switch(value: object) -> bool:
    words = {"true": True, "yes": True, "false": False, "no": False}
    if not isinstance(value, bool | str) or as_word(str(value)) not in words:
        raise ValueError
    return words[as_word(str(value))]


def has_controls(text: str) -> bool:
    """Whether it holds characters that a terminal would obey or that UTF-8 cannot store."""
    return any(unicodedata.category(character) in ("Cc", "Cs") for character in text)


def _text(value: object) -> str:
    if not isinstance(value, str) or len(value) > 300:
        raise ValueError
    line = " ".join(value.split())
    if has_controls(line):
        raise ValueError
    return line


AMOUNT = Values(f"a number from 0 to {LARGEST:,} with at most three decimals", _amount)
SWITCH = Values("true or false", _switch)
TEXT = Values("printable text in quotes, of at most 300 characters", _text)


@dataclass(frozen=True)
class Settings(ABC):
    """The settings of one family of rules."""

    @abstractmethod
    def conduct(self) -> Conduct:
        """How a whole game runs."""

    @property
    def highest(self) -> int | None:
        """The most that a hand is worth, if there is a limit."""
        return getattr(self, "cap", None)

    def switched_on(self) -> tuple[str, ...]:
        """The rows that these settings put into play, whatever the table says."""
        return ()

    def conflict(self) -> tuple[str, str] | None:
        """A setting that the others make impossible, and a sentence on why."""
        return None

"""The one way to decode a user's text, however their editor or spreadsheet saved it."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from scorer.errors import HupaiError

_LARGEST_WHOLE_FILE = 256 * 2**20
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LONE_ACCENT = re.compile(rb"(?<![\x80-\xff])[\xc0-\xff](?![\x80-\xff])")
_EVERYDAY_CHARACTERS = (("gb2312", b"\xb0\xa1", b"\xd7\xfe"), ("big5", b"\xa4\x40", b"\xc6\x7e"))


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32, GBK, Big5 or Windows-1252: no BOM, lines ending in LF."""
    wide = _wide_encoding(data)
    text = data.decode(wide, errors="replace") if wide else _decode_narrow(data)
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: str | PathLike[str]) -> str:
    """A whole file, decoded. Raise HupaiError if it cannot be read or is not text."""
    with _opened(path) as file:
        data = file.read(_LARGEST_WHOLE_FILE + 1)
    if len(data) > _LARGEST_WHOLE_FILE:
        raise HupaiError(f"{path} is too large: the limit is {_LARGEST_WHOLE_FILE >> 20} MB.")
    text = decode(data)
    if "\0" in text:
        raise HupaiError(f"{path} is not a text file.")
    return text


def read_lines(source: str | PathLike[str] | BinaryIO) -> Iterator[str]:
    """The lines of a file or binary stream without their ends, each as soon as it arrives."""
    if isinstance(source, str | PathLike):
        with _opened(source) as file:
            yield from read_lines(file)
        return
    buffered = source if isinstance(source, io.BufferedReader) else io.BufferedReader(source)  # type: ignore[type-var]
    wide = _wide_encoding(buffered.peek(4))
    # Latin-1 keeps every byte, so that each line can be decoded by itself.
    lines = io.TextIOWrapper(buffered, encoding=wide or "latin-1", errors="replace")
    try:
        for line in lines:
            if not wide and not line.isascii():
                line = _decode_narrow(line.encode("latin-1"))
            yield line.lstrip("\ufeff").removesuffix("\n")
    finally:
        if not lines.closed:  # Leave the caller's stream open.
            lines.detach()
            if buffered is not source:
                buffered.detach()


@contextmanager
def _opened(path: str | PathLike[str]) -> Iterator[BinaryIO]:
    try:
        with Path(path).open("rb") as file:
            yield file
    except FileNotFoundError:
        raise HupaiError(f"There is no file {path}.") from None
    except IsADirectoryError:
        raise HupaiError(f"{path} is a folder, not a file.") from None
    except OSError as error:
        raise HupaiError(f"{path} cannot be read: {error.strerror}.") from None


def _wide_encoding(start: bytes) -> str | None:
    """UTF-16 or UTF-32, known by the byte order mark or by the zero byte of each ASCII letter."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    zeros = tuple(byte == 0 for byte in start[:4])
    if zeros == (False, True, False, True):
        return "utf-16-le"
    return "utf-16-be" if zeros == (True, False, True, False) else None


def _decode_narrow(data: bytes) -> str:
    if (text := _attempt(data, "utf-8")) is not None:
        return text
    # "Renée" is valid GBK too, but Chinese text has more than lone accented letters.
    if not _LONE_ACCENT.sub(b"", data).isascii():
        readings = [text for name in ("gb18030", "cp950") if (text := _attempt(data, name))]
        if readings:
            return max(readings, key=lambda text: sum(map(_is_everyday, text[:10_000])))
    return data.decode("cp1252", errors="replace")


def _attempt(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _is_everyday(character: str) -> bool:
    """Whether it is a common Chinese character, as those of a wrong decoding seldom are."""
    return not character.isascii() and any(
        first <= character.encode(encoding, errors="ignore") <= last
        for encoding, first, last in _EVERYDAY_CHARACTERS
    )

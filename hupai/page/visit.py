"""One browser's state.

Streamlit forgets a session on a reload and soon after a phone falls asleep. So a random cookie
names the browser, and its hand and batch are kept here, out of every other browser's reach.
"""

import hashlib
import re
import secrets
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import streamlit as st

from hupai.api import load_reader
from hupai.games import GameStore
from hupai.page.editor import Editor
from hupai.page.preferences import GAME_RULES, OWN_FILE, Preferences
from hupai.result import PhotoResult
from hupai.taught import taught_names, taught_path
from scorer import HupaiError, Rules, load_rules, rulefiles
from scorer.game import Game

if TYPE_CHECKING:
    from vision.reader import Reader

_COOKIE = "hupai_visitor"
_YEAR = 365 * 24 * 3600
_VISITS_KEPT = 32


@dataclass(frozen=True)
class Launch:
    """The flags that the server was started with."""

    model: Path | None = None
    tiles: str | None = None

    def reader(self, tiles: str | None) -> "Reader":
        """The reader of this server's model, with a taught set or none."""
        if tiles is None:
            return load_reader(self.model)
        return _taught_reader(self.model, tiles, taught_path(tiles).stat().st_mtime_ns)


launch = Launch()


@dataclass
class Visit:
    """All that belongs to one browser."""

    visitor: str
    preferences: Preferences
    editor: Editor = field(default_factory=Editor)
    batch: list[Editor | PhotoResult] = field(default_factory=list)
    """Each photo of the batch, or the failure of one that could not be read."""

    @property
    def cookie(self) -> str:
        """What the browser must store to be known again."""
        return f"{_COOKIE}={self.visitor}; path=/; max-age={_YEAR}; samesite=lax"

    def signed(self, token: str) -> str:
        """An id for a game's entry that tells, without giving the cookie away, who made it."""
        return f"{token}-{hashlib.sha256(f'{self.visitor}{token}'.encode()).hexdigest()[:16]}"

    def has_signed(self, entry_id: str) -> bool:
        """Whether this browser made the entry, and so may see its photo."""
        return self.signed(entry_id.partition("-")[0]) == entry_id

    def prefer(self, **choices: Any) -> None:
        """Change and remember preferences."""
        self.preferences = replace(self.preferences, **choices)
        self.preferences.save(self.visitor)

    def edit(self, editor: Editor) -> None:
        """Put a hand on the Score screen."""
        if self.editor.snapshot and self.editor is not editor:
            self.editor.snapshot.rest()
        self.editor = editor


def current() -> Visit:
    """The visit of the browser that is being served."""
    if "visitor" not in st.session_state:
        known = str(st.context.cookies.get(_COOKIE))
        is_ours = re.fullmatch("[0-9a-f]{32}", known)
        st.session_state.visitor = known if is_ours else secrets.token_hex(16)
    return _visit_of(st.session_state.visitor)


def go_to(screen: str) -> None:
    """Change screens once the tap's action is done."""
    st.session_state.next_screen = screen


def game() -> Game | None:
    """The game that the visitor follows, as it stands now."""
    if game_id := current().preferences.game:
        with suppress(HupaiError):  # deleted meanwhile; the Game screen reports a damaged store
            return GameStore().game(game_id)
    return None


def rules() -> Rules:
    """The visitor's rules, or the default where the chosen game or file has gone."""
    chosen = current().preferences
    if chosen.rules == GAME_RULES and (followed := game()):
        return followed.rules
    if chosen.rules == OWN_FILE:
        with suppress(HupaiError):
            return _rules_of_file(chosen.file_text, chosen.file_name)
    return load_rules(chosen.rules if chosen.rules in rulefiles.NAMES else "mcr")


def tiles() -> str | None:
    """The name of the taught set in use."""
    chosen = current().preferences.tiles
    wanted = (launch.tiles if chosen is None else chosen) or ""
    return next((name for name in taught_names() if name.casefold() == wanted.casefold()), None)


def use_tiles(name: str | None) -> None:
    """Choose a taught set, or none."""
    current().prefer(tiles=name or "")


def reader() -> "Reader":
    """The reader for the visitor's tiles."""
    return launch.reader(tiles())


def plain_reader() -> "Reader":
    """The reader with no taught set."""
    return launch.reader(None)


@lru_cache(maxsize=_VISITS_KEPT)
def _visit_of(visitor: str) -> Visit:
    return Visit(visitor, Preferences.load(visitor))


@lru_cache(maxsize=4)
def _taught_reader(model: Path | None, tiles: str, _taught_at: int) -> "Reader":
    return load_reader(model, tiles)


_rules_of_file = lru_cache(maxsize=8)(rulefiles.from_text)

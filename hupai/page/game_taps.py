"""What each tap and form of the Game screen does."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

import streamlit as st

from hupai.games import GameStore
from hupai.page import visit
from hupai.page.fact_taps import kong_of
from hupai.page.preferences import GAME_RULES
from hupai.page.table import editor_of
from hupai.page.view import Actions
from scorer import Hand, HupaiError, Wind
from scorer.game import DeadHand, Draw, Event, FalseWin, Game, Penalty, Win

Fields = Mapping[str, str]
KONG_ROWS = 4


@dataclass(frozen=True)
class Form:
    """The form that is open for a line of the sheet."""

    kind: str
    """The value of an `EntryKind`."""
    corrects: str | None = None
    """The id of the entry to replace."""
    token: str = field(default_factory=lambda: secrets.token_hex(8))


def actions() -> Actions:
    """The screen's actions by name."""
    return {
        "start": _start,
        "follow": _follow,
        "leave": lambda: _follow(0),
        "score_hand": _score_hand,
        "open_form": lambda kind, corrects: _set_form(Form(kind, corrects)),
        "close_form": lambda: _set_form(None),
        "submit": _submit,
        "correct": _correct,
        "remove": lambda entry_id: GameStore().undo(_game().id, entry_id),
        "show_photo": lambda entry_id: st.session_state.update(game_photo=entry_id),
        "end": lambda: GameStore().end(_game().id),
        "resume": lambda: GameStore().resume(_game().id),
        "delete": _delete,
    }


def _game() -> Game:
    if game := visit.game():
        return game
    raise HupaiError("That game is no longer there.")


def _set_form(form: Form | None) -> None:
    st.session_state.game_form = form


def _start(fields: Fields) -> None:
    if visit.game():  # the second of a double tap
        return
    minutes = _number(fields, "minutes") if fields["minutes"].strip() else None
    players = [fields[wind] for wind in Wind]
    _follow(
        GameStore().start(visit.rules(), players, by_lot="by_lot" in fields, minutes=minutes).id
    )


def _follow(game_id: int) -> None:
    here = visit.current()
    if here.preferences.rules != GAME_RULES:
        here.prefer(rules_before_game=here.preferences.rules)
    here.prefer(game=game_id, rules=GAME_RULES if game_id else here.preferences.rules_before_game)
    _set_form(None)


def _delete() -> None:
    GameStore().delete(_game().id)
    _follow(0)


def _score_hand() -> None:
    _follow(_game().id)
    visit.go_to("Score")


def _correct(entry_id: str) -> None:
    line = _game().line(entry_id)
    if (hand := line.entry.hand) and hand.tiles:
        visit.current().edit(editor_of(line, hand))
        _score_hand()
    else:
        _set_form(Form(line.entry.kind, entry_id))


def _submit(token: str, deal: int, in_time: bool, fields: Fields) -> None:
    form: Form | None = st.session_state.get("game_form")
    if form is None or form.token != token:  # the second of a double tap
        return
    event, store = _event(form.kind, fields), GameStore()
    if form.corrects:
        store.correct(_game().id, form.corrects, event)
    else:
        store.record(_game().id, event, entry_id=token, deal=deal, in_time=in_time)
    _set_form(None)


def _event(kind: str, fields: Fields) -> Event:
    player, note = fields.get("player", ""), fields["note"]
    rows = [(fields.get(f"by{row}"), fields.get(f"how{row}", "")) for row in range(KONG_ROWS)]
    kongs = tuple(kong_of(by, how) for by, how in rows if by)
    match kind:
        case "win":
            discarder, points = fields["discarder"] or None, _number(fields, "points")
            return Win(player, Hand((), kongs=kongs), points, discarder, not discarder, note=note)
        case "draw":
            return Draw(kongs, note)
        case "false_win":
            return FalseWin(player, "below_minimum" in fields, kongs, note)
        case "dead_hand":
            return DeadHand(player, note)
    return Penalty(player, _number(fields, "points"), "to_each" in fields, note)


def _number(fields: Fields, name: str) -> int:
    try:
        return int(fields[name])
    except ValueError:
        raise HupaiError(f"Give the {name} as a whole number.") from None

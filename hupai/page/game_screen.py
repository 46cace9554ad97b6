"""Game: the score sheet. It is read from the store each time, so no session holds any of it."""

import math
from typing import Any

import streamlit as st

from hupai.games import GameStore, sheet_csv
from hupai.page import game_taps, visit
from hupai.page.pictures import Snapshot
from hupai.page.table import ran_out_of_time
from hupai.page.view import show_view
from scorer import rulefiles
from scorer.definition import PROVISIONAL
from scorer.game import Game, standings

_GAMES_LISTED = 20
_WATCH_SECONDS = 5
# Told apart with any kind of colour vision; game.css gives the players' cards the same four.
_PLAYER_COLOURS = ["#1d9e6f", "#e08a00", "#3b8fd9", "#cc6aa4"]


def show() -> None:
    """Draw the screen."""
    if game := visit.game():
        _show_sheet(game)
        return
    rules, games = visit.rules(), GameStore().games(most=_GAMES_LISTED)
    usual_minutes = rulefiles.definition_of(rules).settings.conduct().minutes
    values = {"rules": rules, "games": games, "usual_minutes": usual_minutes}
    show_view("game_start", game_taps.actions(), key="game", **values)


def _show_sheet(game: Game) -> None:
    store, here = GameStore(), visit.current()
    photos = store.photographed(game.id)
    own = {entry_id for entry_id in photos if here.has_signed(entry_id)}
    shown = st.session_state.get("game_photo")
    data = store.photo(game.id, shown) if shown in own else None
    form = st.session_state.get("game_form")
    corrected = [line for line in game.lines if form and line.entry.id == form.corrects]
    show_view(
        "game",
        game_taps.actions(),
        game=game,
        is_late=ran_out_of_time(game),
        minutes_left=_minutes_left(game),
        places={standing.player: standing for standing in standings([game])},
        provisional=PROVISIONAL if rulefiles.definition_of(game.rules).provisional else None,
        form=form,
        corrected=corrected[0] if corrected else None,
        kong_rows=range(game_taps.KONG_ROWS),
        photos=photos,
        own_photos=own,
        open_photos={shown: Snapshot("The photo", data).outlined()} if data else {},
    )
    if game.lines:
        st.vega_lite_chart(_chart(game), width="stretch", height=240)
        name = f"hupai-game-{game.id}.csv"
        st.download_button(
            "Download CSV", sheet_csv(game), name, "text/csv", on_click="ignore", width="stretch"
        )
    _watch(_state(game))


def _chart(game: Game) -> dict[str, Any]:
    """The running totals, as a Vega-Lite chart."""
    totals = [dict.fromkeys(game.players, 0), *(line.totals for line in game.lines)]
    points = [
        {"line": number, "player": player, "total": float(total)}
        for number, so_far in enumerate(totals)
        for player, total in so_far.items()
    ]
    colours = {"domain": game.players, "range": _PLAYER_COLOURS}
    return {
        "data": {"values": points},
        "mark": {"type": "line", "point": True, "strokeWidth": 3},
        "encoding": {
            "x": {"field": "line", "type": "ordinal", "title": None, "axis": {"labelAngle": 0}},
            "y": {"field": "total", "type": "quantitative", "title": None},
            "color": {"field": "player", "scale": colours, "title": None},
        },
        "config": {"legend": {"orient": "bottom", "labelLimit": 70}},
    }


@st.fragment(run_every=_WATCH_SECONDS)
def _watch(drawn: object) -> None:
    """Draw the sheet again when the clock moves or another phone writes on it."""
    if _state(visit.game()) != drawn:
        st.rerun()


def _state(game: Game | None) -> object:
    return game and (game.entries, game.ending, _minutes_left(game))


def _minutes_left(game: Game) -> int | None:
    return None if game.time_left is None else math.ceil(game.time_left.total_seconds() / 60)

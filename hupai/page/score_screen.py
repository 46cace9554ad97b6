"""Score: a photo or tapped tiles, their score, and the means to correct them."""

from functools import partial
from typing import Any

import streamlit as st

from hupai.facts import NO_FACTS
from hupai.page import label, visit
from hupai.page.editor import Editor
from hupai.page.fact_taps import FactTaps
from hupai.page.pictures import Snapshot
from hupai.page.reading import keep_read, upload_button
from hupai.page.samples import samples
from hupai.page.score_view import score_values
from hupai.page.table import current_table, record_hand
from hupai.page.text import plain
from hupai.page.tile_taps import TileTaps
from hupai.page.view import Actions, show_view
from hupai.result import doubted_tiles
from scorer import HupaiError, Rules


def show() -> None:
    """Draw the screen."""
    rules = visit.rules()
    uploaded = upload_button(":material/photo_camera: Take or choose a photo", "photo")
    with st.container(key="notice"):
        try:
            for snapshot in uploaded:
                _open(snapshot, rules)
            keep_read(visit.current().editor, rules)
        except HupaiError as error:
            st.error(plain(error))
    editor = visit.current().editor
    if editor.is_empty:
        show_view("start", _actions(), key="score", samples=samples())
    else:
        _show_hand(editor, rules)


def _show_hand(editor: Editor, rules: Rules) -> None:
    table = current_table()
    result = editor.result(rules, table.facts if table else NO_FACTS)
    show_view("score", _actions(), **score_values(editor, result, rules, table))
    if editor.snapshot:
        # Apart from the view, so that a tap which leaves the photo as it is does not send it again.
        url = editor.snapshot.outlined(result.tiles, doubted_tiles(result))
        st.html(f'<style>.hp .photo{{background-image:url("{url}") !important}}</style>')
        label.add_control(editor.snapshot.photo, result)


def _open(snapshot: Snapshot, rules: Rules) -> None:
    """Replace the hand only once the photo is read, so that a broken file loses nothing."""
    editor = Editor(snapshot)
    keep_read(editor, rules)
    visit.current().edit(editor)


def _try_sample(index: int) -> None:
    sample = samples()[index]
    suits_chosen_rules = sample.rules == "mcr" and visit.rules().allows_chows
    if not suits_chosen_rules and current_table() is None:
        visit.current().prefer(rules=sample.rules)
    _open(sample.snapshot(), visit.rules())


def _actions() -> Actions:
    names = [name for taps in (TileTaps, FactTaps) for name in vars(taps) if name[0] != "_"]
    return {name: partial(_tap, name) for name in names} | {
        "new_hand": lambda: visit.current().edit(Editor()),
        "try_sample": _try_sample,
        "record": record_hand,
    }


def _tap(name: str, *arguments: Any) -> None:
    """Apply a tap to the hand that is open by now, which an earlier tap may have replaced."""
    editor = visit.current().editor
    taps = TileTaps(editor, visit.rules()) if hasattr(TileTaps, name) else FactTaps(editor)
    getattr(taps, name)(*arguments)

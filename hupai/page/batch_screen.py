"""Batch: many photos at once, those to check first, each opening on the Score screen."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from hupai.batch.rows import check_first, csv_of, row
from hupai.page import visit
from hupai.page.editor import Editor
from hupai.page.reading import is_due, keep_read, upload_button
from hupai.page.view import show_view
from hupai.result import PhotoResult, failure
from scorer import Hand, HupaiError, Rules


@dataclass(frozen=True)
class _Row:
    index: int
    opens: bool
    hand: Hand | None
    cells: dict[str, Any]


def show() -> None:
    """Draw the screen."""
    batch, rules = visit.current().batch, visit.rules()
    uploaded = upload_button(":material/photo_library: Choose photos", "photos", many=True)
    batch += map(Editor, uploaded)
    if not batch:
        st.caption("Choose all of an evening's photos. Those that need a look are listed first.")
        return
    results = _score_all(batch, rules)
    data = [result.to_json() for result in results]
    order = sorted(range(len(batch)), key=lambda index: check_first(data[index]))
    st.download_button(
        "Download CSV",
        csv_of(data[index] for index in order),
        "hupai-batch.csv",
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
        width="stretch",
    )
    rows = [_Row(i, isinstance(batch[i], Editor), results[i].hand, row(data[i])) for i in order]
    show_view("batch", {"open": _open, "clear": batch.clear}, rows=rows)


def _score_all(batch: list[Editor | PhotoResult], rules: Rules) -> list[PhotoResult]:
    """Each reading is kept as it is made, so that an interrupted run goes on where it stopped."""
    progress, results = st.empty(), []
    for index, entry in enumerate(batch):
        if isinstance(entry, Editor) and entry.snapshot and is_due(entry, rules):
            progress.progress(index / len(batch), f"Reading photo {index + 1} of {len(batch)}")
            try:
                keep_read(entry, rules)
            except HupaiError as error:
                batch[index] = failure(entry.snapshot.name, error)
            entry.snapshot.rest()
        done = batch[index]
        results.append(done.result(rules) if isinstance(done, Editor) else done)
    progress.empty()
    return results


def _open(index: int) -> None:
    for entry in visit.current().batch[index : index + 1]:
        if isinstance(entry, Editor):
            visit.current().edit(entry)
            visit.go_to("Score")

"""The outline editor: the server's half of the component in static/label/.

The browser edits its own copy of a photo's tiles and sends all of them after every change, with at
most one command, until it hears the message's id back. So a lost message loses no work.
"""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any

import streamlit as st

from hupai.page.label.workbench import Workbench
from hupai.page.pictures import jpeg_url
from hupai.page.view import render, static_text
from scorer import HupaiError, parse_tiles
from vision.labels.faults import label_faults
from vision.labels.label import SURE
from vision.labels.records import tile_from_json, tile_to_json
from vision.labels.rows import label_row

_KEY = "label_editor"
_SCRIPTS = ("quads", "stage", "edits", "panel", "main")


@dataclass
class _Link:
    """What the server knows of the browser's half."""

    heard: str = ""
    error: str = ""
    picture: str = ""
    """The picture that the browser has already, which need not be sent again."""


def show_editor(bench: Workbench, select: int | None = None) -> None:
    """Draw the current photo for editing, at first with the tile `select` chosen."""
    link = st.session_state.setdefault(f"{_KEY}_link", _Link())

    def on_message() -> None:
        if message := st.session_state[_KEY].get("message"):
            _receive(message, bench, link)

    data = _photo_data(bench, link) | {"heard": link.heard, "select": select}
    _component()(key=_KEY, data=data, on_message_change=on_message)


def _receive(message: Mapping[str, Any], bench: Workbench, link: _Link) -> None:
    if message["id"] == link.heard:
        return
    link.heard, link.error, link.picture = message["id"], "", message["picture"]
    if message["folder"] != str(bench.dataset.folder):
        return
    try:
        if (tiles := message["tiles"]) is not None:
            bench.edit(message["name"], [tile_from_json(t) for t in tiles], message["tileSet"])
        if message["command"] and message["name"] in bench.photos:
            bench.current = message["name"]
            _run(bench, *message["command"])
    except HupaiError as error:
        link.error = str(error)


def _run(bench: Workbench, command: str, *arguments: Any) -> None:
    def type_row(selected: list[int], text: str) -> None:
        tiles = bench.photos[bench.current].labels.tiles
        selected = [index for index in selected if index < len(tiles)]
        bench.edit(bench.current, label_row(tiles, selected, parse_tiles(text)))

    commands: dict[str, Callable[..., None]] = {
        "accept": bench.accept,
        "reopen": lambda: bench.set_checked(False),
        "step": bench.step,
        "remove": bench.remove,
        "row": type_row,
    }
    commands[command](*arguments)


def _photo_data(bench: Workbench, link: _Link) -> dict[str, Any]:
    photo = bench.photos[bench.current]
    labels, picture, error = photo.labels, None, link.error
    if link.picture != str(photo.path):
        try:
            picture = jpeg_url(photo.open().pixels)
        except HupaiError as fault:
            picture, error = "", str(fault)
    return {
        "folder": str(bench.dataset.folder),
        "name": bench.current,
        "path": str(photo.path),
        "picture": picture,
        "size": [labels.width, labels.height],
        "tiles": [tile_to_json(label) for label in labels.tiles],
        "tileSet": labels.tile_set,
        "checked": labels.checked,
        "faults": [asdict(fault) for fault in label_faults(labels) if fault.kind != "unnamed"],
        "place": bench.order.index(bench.current) + 1,
        "count": len(bench.order),
        "unchecked": bench.unchecked,
        "sure": SURE,
        "error": error,
    }


@cache
def _component() -> Callable[..., Any]:
    script = "\n".join(static_text(f"label/{name}.js") for name in _SCRIPTS)
    return st.components.v2.component(
        "hupai_label_editor", html=render("label_editor"), js=script, isolate_styles=False
    )

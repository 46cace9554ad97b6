"""Templates that answer taps.

Streamlit's own buttons cannot be tile pictures, and dozens of them are slow on a phone. A view is
one component that shows a rendered template. An element with `{{ do("name", 1) }}` calls the
action of that name with those arguments; a form or a field adds what was entered as the last one.
"""

import json
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import jinja2
import streamlit as st
from markupsafe import Markup

from scorer import HupaiError, Tile, Wind
from scorer.score import Amount

Actions = Mapping[str, Callable[..., object]]


def show_view(
    template: str, actions: Actions | None = None, *, key: str | None = None, **values: Any
) -> None:
    """Draw templates/TEMPLATE.html. An action's HupaiError is shown as a sentence on the page.

    Templates that take each other's place share a `key`, so that no tap is lost between them.
    """
    key = f"view_{key or template}"
    progress = st.session_state.setdefault(f"{key}_progress", {"done": {}, "error": None})

    def on_taps() -> None:
        _run_new_taps(st.session_state[key].get("taps"), progress, actions or {})

    html = render(template, **values)
    _component()(key=key, data={"html": html, **progress}, on_taps_change=on_taps)


def render(template: str, **values: Any) -> str:
    """A template as HTML, with every value escaped."""
    return _templates().get_template(f"{template}.html").render(values)


def static_text(name: str) -> str:
    """A style sheet or script of the page."""
    return files("hupai.page").joinpath("static", name).read_text(encoding="utf-8")


def _run_new_taps(sent: Mapping[str, Any] | None, progress: dict, actions: Actions) -> None:
    """Streamlit keeps only the last of several quick messages. So the browser sends every tap that
    is not yet confirmed, numbered, and each runs once."""
    if not sent:
        return
    sender = sent["sender"]
    for number, name, *arguments in sent["queue"]:
        if number <= progress["done"].get(sender, 0):
            continue
        progress.update(done={sender: number}, error=None)
        try:
            actions[name](*arguments)
        except HupaiError as error:
            progress["error"] = str(error)


def _do(action: str, *arguments: object) -> Markup:
    return Markup('data-do="{}"').format(json.dumps([action, *arguments]))


def _signed(amount: Amount) -> str:
    return f"{float(amount):+,.12g}".replace("-", "−") if amount else "0"


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("hupai.page"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(do=_do, Tile=Tile, Wind=Wind)
    templates.filters.update(signed=_signed)
    return templates


@cache
def _component() -> Callable[..., Any]:
    return st.components.v2.component("hupai_view", js=static_text("view.js"), isolate_styles=False)

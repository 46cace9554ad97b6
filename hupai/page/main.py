"""The frame around every screen: styles, the choice of rules and tiles, and the tabs."""

from functools import cache

import streamlit as st

from hupai.page import batch_screen, game_screen, label, rules_screen, score_screen, teach, visit
from hupai.page.pictures import faces_css, svg_url
from hupai.page.preferences import GAME_RULES, OWN_FILE
from hupai.page.text import plain
from hupai.page.view import show_view, static_text
from hupai.taught import taught_names
from scorer import HupaiError, Tile, rulefiles

_SCREENS = {
    "Score": score_screen.show,
    "Game": game_screen.show,
    "Batch": batch_screen.show,
    "Rules": rules_screen.show,
    "Label": label.show,
    "Teach": teach.show,
}
_STYLE_SHEETS = ("frame.css", "parts.css", "score.css", "game.css")
_SHORT_TITLES = {"mcr": "MCR", "mcr-chinese": "MCR, Chinese", "hongkong": "Hong Kong"}
_NEW_FILE = "upload"


def main() -> None:
    """Draw the page once. Streamlit calls this again after every tap."""
    pages = {
        title: st.Page(show, title=title, url_path=title.lower(), default=title == "Score")
        for title, show in _SCREENS.items()
    }
    here = st.navigation(list(pages.values()), position="hidden")
    st.set_page_config(f"{here.title} · hupai", svg_url(Tile.RED), layout="wide")
    if wanted := st.session_state.pop("next_screen", None):
        st.switch_page(pages[wanted])
    st.html(_styles())
    _show_masthead()
    with st.container(key="tabs", horizontal=True, gap=None):
        for title, page in pages.items():
            with st.container(key="tab_here" if title == here.title else None):
                st.page_link(page, width="stretch")
    try:
        here.run()
    except HupaiError as error:
        st.error(plain(error))


def _show_masthead() -> None:
    chosen = visit.current().preferences
    rule_sets = {name: _short_title(name) for name in rulefiles.NAMES}
    if game := visit.game():
        rule_sets = {GAME_RULES: f"Game: {_short_title(game.rules.name)}"} | rule_sets
    if chosen.file_text:
        rule_sets[OWN_FILE] = chosen.file_name
    show_view(
        "masthead",
        {"choose_rules": _choose_rules, "choose_tiles": visit.use_tiles},
        cookie=visit.current().cookie,
        rule_sets=rule_sets | {_NEW_FILE: "Upload a rule file…"},
        chosen=chosen.rules if chosen.rules in rule_sets else "mcr",
        tile_sets=taught_names(),
        tiles=visit.tiles(),
    )


def _short_title(name: str) -> str:
    return _SHORT_TITLES.get(name, name[:1].upper() + name[1:])


def _choose_rules(name: str) -> None:
    if name == _NEW_FILE:
        st.session_state.wants_file = True
        visit.go_to("Rules")
    else:
        visit.current().prefer(rules=name)


@cache
def _styles() -> str:
    return f"<style>{''.join(map(static_text, _STYLE_SHEETS))}{faces_css()}</style>"

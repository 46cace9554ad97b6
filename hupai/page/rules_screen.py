"""Rules: a club's own rule file, and a searchable list of the chosen rules' fans."""

import streamlit as st

from hupai.page import visit
from hupai.page.preferences import OWN_FILE
from hupai.page.text import plain
from hupai.page.view import show_view
from scorer import FanInfo, Hand, HupaiError, rulefiles, textfile
from scorer.tiles import fold


def show() -> None:
    """Draw the screen."""
    rules = visit.rules()
    fault = st.session_state.pop("rule_file_fault", None)
    turn = st.session_state.get("rule_file_turn", 0)
    with st.expander("Your club's rule file", expanded=st.session_state.get("wants_file", False)):
        st.file_uploader(
            "A TOML file that changes a rule set. `hupai rules` writes one to start from.",
            key=f"rule_file_{turn}",
            on_change=_take_file,
            args=(turn,),
            max_upload_size=1,
        )
        if fault:
            st.error(plain(fault))
    query = st.session_state.get("fan_query", "")
    show_view(
        "fans",
        {"search": lambda text: st.session_state.update(fan_query=text)},
        rules=rules,
        query=query,
        titles={fan.id: fan.name for fan in rules.fans},
        fans=[(f, f.example and Hand.parse(f.example)) for f in rules.fans if _matches(f, query)],
    )


def _matches(fan: FanInfo, query: str) -> bool:
    """Every word must occur; a number is taken for the fan's points."""
    text = " ".join((fan.id, fan.name, fan.chinese, fan.meaning)).casefold()
    return all(
        fold(word) == str(fan.points) if word.isdecimal() else word in text or fold(word) in text
        for word in query.casefold().split()
    )


def _take_file(turn: int) -> None:
    """The uploader then gets a new key, and so is empty for a mended file."""
    if file := st.session_state[f"rule_file_{turn}"]:
        st.session_state.rule_file_turn = turn + 1
        try:
            rulefiles.from_text(file.getvalue(), file.name)
        except HupaiError as error:
            st.session_state.rule_file_fault = str(error)
        else:
            text = textfile.decode(file.getvalue())
            visit.current().prefer(rules=OWN_FILE, file_name=file.name, file_text=text)

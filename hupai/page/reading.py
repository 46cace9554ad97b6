"""From an upload to an editor that holds its reading."""

import streamlit as st

from hupai.page import visit
from hupai.page.editor import Editor
from hupai.page.pictures import Snapshot
from scorer import Rules


def upload_button(label: str, key: str, *, many: bool = False) -> list[Snapshot]:
    """A button for photos. It gives each upload once, and is then empty for the next."""
    turn = st.session_state.setdefault(f"{key}_turn", 0)

    def on_upload() -> None:
        if st.session_state[f"{key}_turn"] != turn:
            return  # a tap that cuts the run short makes Streamlit report the same upload again
        sent = st.session_state.get(f"{key}_{turn}")
        if files := sent if many else sent and [sent]:
            st.session_state[f"{key}_new"] = [Snapshot(f.name, f.getvalue()) for f in files]
            st.session_state[f"{key}_turn"] = turn + 1

    with st.container(key="upload"):
        # No `type`: Streamlit would turn other files away without a word, and the decoder says why.
        st.file_uploader(
            label, accept_multiple_files=many, key=f"{key}_{turn}", on_change=on_upload
        )
    return list(st.session_state.pop(f"{key}_new", ()))


def keep_read(editor: Editor, rules: Rules) -> None:
    """Read the editor's photo if that is due. Raise HupaiError if it cannot be read.

    The rules, the indicator and the taught set all guide the reader, so a change of these calls for
    a new reading, unless that would undo a correction.
    """
    if not is_due(editor, rules):
        return
    if editor.snapshot and editor.is_as_read:
        indicator = editor.facts(rules).indicator
        editor.take(visit.reader().read(editor.snapshot.photo, rules, indicator))
    else:
        editor.draft = editor.draft.under(rules)
    editor.read_for = _guidance(editor, rules)


def is_due(editor: Editor, rules: Rules) -> bool:
    """Whether `keep_read` has anything to do."""
    return editor.read_for != _guidance(editor, rules)


def _guidance(editor: Editor, rules: Rules) -> object:
    return rules, visit.tiles(), editor.facts(rules).indicator

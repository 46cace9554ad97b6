"""People's own words, made safe for the places where Streamlit reads Markdown."""

import re

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def plain(text: object) -> str:
    """Escape text so that `st.markdown`, `st.error` and widget labels show it as it was typed."""
    return _PUNCTUATION.sub(r"\\\g<0>", str(text))

"""The Teach screen: a photo of a whole set, laid out in order, adapts the reader to that set."""

from collections.abc import Sequence

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from hupai.page import visit
from hupai.page.pictures import PHOTO_TYPES
from hupai.page.text import plain
from hupai.page.view import show_view
from hupai.taught import forget_taught, save_taught, taught_names, taught_path
from scorer import HupaiError
from vision.photo import open_photo


def show() -> None:
    """Draw the layout to copy, and the form that teaches."""
    from vision.teaching import ORDER  # brings in the reader's libraries

    layout, form = st.columns(2, gap="medium")
    with layout:
        show_view("teach", rows=ORDER)
    with form:
        _show_form()


def _show_form() -> None:
    """A refused attempt keeps what was entered. A good one empties the form by changing its key."""
    attempt = st.session_state.setdefault("teach_attempt", 0)
    if name := st.session_state.pop("teach_done", None):
        st.success(f"Taught. Photos are now read as tiles of “{plain(name)}”.")
    with st.form(f"teach_{attempt}", border=False):
        name = st.text_input(
            "A name for this set", placeholder="the green set", key=f"teach_name_{attempt}"
        )
        files = st.file_uploader(
            "One or two photos",
            PHOTO_TYPES,
            accept_multiple_files=True,
            key=f"teach_files_{attempt}",
        )
        pressed = st.form_submit_button("Teach", type="primary", width="stretch")
    if pressed:
        try:
            _teach(name.strip(), files)
        except HupaiError as error:
            st.error(plain(error))
        else:
            st.session_state.update(teach_attempt=attempt + 1, teach_done=name.strip())
            st.rerun()
    if names := taught_names():
        show_view("taught", {"forget": _forget}, names=names)


def _forget(name: str) -> None:
    forget_taught(name)
    visit.use_tiles(visit.tiles())


def _teach(name: str, files: Sequence[UploadedFile]) -> None:
    from vision.teaching import teach

    path = taught_path(name)  # refuses a bad name before the work is done
    if not files:
        raise HupaiError("Add a photo of the set, laid out as shown.")
    with st.spinner("Learning your tiles…"):
        photos = [open_photo(file.getvalue(), file.name) for file in files]
        save_taught(name, teach(visit.plain_reader(), photos))
    visit.use_tiles(next(known for known in taught_names() if taught_path(known) == path))

"""The Label screen: choose a data set, add photos, and correct their labels."""

from pathlib import Path

import streamlit as st

from hupai.datasets import DEFAULT_NAME, known_datasets, open_or_start, remember
from hupai.page.label.adding import add_uploads
from hupai.page.label.editor import show_editor
from hupai.page.label.sheet import Sheet
from hupai.page.label.workbench import Workbench
from hupai.page.pictures import PHOTO_TYPES
from hupai.page.text import plain
from hupai.page.view import static_text
from scorer import HupaiError
from vision.labels.dataset import Dataset

_PHOTOS, _CROPS = "Photos", "Crops"


def show() -> None:
    """Draw the screen. Its address names the data set and photo, so a reload comes back to them."""
    st.html(f"<style>{static_text('label/label.css')}</style>")
    folders = known_datasets()
    bar = st.container(horizontal=True, vertical_alignment="center", key="label_bar")
    try:
        with bar:
            folder = _choose_folder(folders)
        bench = _bench(folder) if folder else None
    except HupaiError as error:
        st.error(plain(error))
        bench = None
    with bar:
        has_photos = bool(bench and bench.photos)
        if bench and has_photos:
            st.segmented_control(
                "View", [_PHOTOS, _CROPS], key="label_view", label_visibility="collapsed"
            )
            with st.popover("Add photos", icon=":material/add_a_photo:"):
                _uploader(bench.dataset)
        with st.popover("New set", icon=":material/create_new_folder:"):
            _starter()
    with st.container():  # always there, so that a warning does not redraw the editor
        unreadable = bench.unreadable.values() if bench else ()
        for sentence in (*st.session_state.pop("label_left_out", ()), *unreadable):
            st.warning(plain(sentence))
    if bench and has_photos:
        _work(bench)
    else:
        st.markdown(
            "Add photos of your tiles. hupai drafts their labels, you correct them here, "
            "and `hupai train` learns from them."
        )
        _uploader(bench.dataset if bench else None)


def _choose_folder(folders: list[Path]) -> Path | None:
    if not folders:
        return None
    paths = sorted(map(str, folders))
    names = [folder.name for folder in folders]
    if st.session_state.get("label_folder") not in paths:
        wanted = st.query_params.get("set")
        st.session_state.label_folder = wanted if wanted in paths else str(folders[0])
    chosen = st.selectbox(
        "Data set",
        paths,
        key="label_folder",
        format_func=lambda path: Path(path).name if names.count(Path(path).name) == 1 else path,
        label_visibility="collapsed",
        width=200,
    )
    return Path(chosen)


def _bench(folder: Path) -> Workbench:
    bench: Workbench | None = st.session_state.get("label_bench")
    if bench is None or bench.dataset.folder != folder:
        same_set = st.query_params.get("set") == str(folder)
        bench = Workbench(Dataset(folder), st.query_params.get("photo") if same_set else None)
        st.session_state.update(label_bench=bench, label_sheet=Sheet())
        remember(bench.dataset)
    st.session_state.setdefault("label_view", _PHOTOS)
    bench.refresh()
    return bench


def _work(bench: Workbench) -> None:
    def open_tile(name: str, index: int) -> None:
        bench.current = name
        st.session_state.update(label_view=_PHOTOS, label_select=index)

    place = {"set": str(bench.dataset.folder), "photo": bench.current}
    if any(st.query_params.get(key) != value for key, value in place.items()):
        st.query_params.update(place)
    if st.session_state.label_view == _CROPS:
        st.session_state.label_sheet.show(bench, open_tile)
    else:
        show_editor(bench, st.session_state.pop("label_select", None))


def _uploader(dataset: Dataset | None) -> None:
    """Photos are added as soon as they arrive; a new key then empties the uploader."""
    round_number = st.session_state.setdefault("label_uploads", 0)
    tile_set = st.text_input(
        "Tile set",
        key="label_tile_set",
        placeholder="the green set",
        help="Which tiles the photos show. Training tests itself on sets that it has not seen.",
    )
    files = st.file_uploader(
        "Photos", PHOTO_TYPES, accept_multiple_files=True, key=f"label_upload_{round_number}"
    )
    if files:
        try:
            dataset = open_or_start(DEFAULT_NAME) if dataset is None else dataset
            left_out = add_uploads(dataset, files, tile_set)
        except HupaiError as error:
            left_out = [str(error)]
        st.session_state.update(label_uploads=round_number + 1, label_left_out=left_out)
        st.session_state.pop("label_bench", None)
        st.query_params.pop("photo", None)
        st.rerun()


def _starter() -> None:
    def start() -> None:
        try:
            st.session_state.label_folder = str(open_or_start(st.session_state.label_new).folder)
        except HupaiError as error:
            st.session_state.label_left_out = [str(error)]

    with st.form("label_start", border=False, clear_on_submit=True):
        st.text_input("A new name, or the folder of an existing data set", key="label_new")
        st.form_submit_button("Use this set", on_click=start)

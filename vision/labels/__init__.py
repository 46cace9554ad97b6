"""Labelled photos: data sets and the formats that they travel in."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from vision.labels.formats import read_folder

__all__ = ["read_folder"]


def __getattr__(name: str) -> Any:
    """Load the format readers on first use, so that the label types cost nothing to import."""
    if name == "read_folder":
        from vision.labels.formats import read_folder

        return read_folder
    raise AttributeError(name)

"""hupai's own data sets, read like any other folder of labels."""

from collections.abc import Iterator
from pathlib import Path

from vision.labels.dataset import FORMAT, MANIFEST, Dataset
from vision.labels.formats.source import Found, Source
from vision.labels.label import LabelError


def detect(source: Source) -> bool:
    """Whether the folder is a data set or holds some."""
    return bool(_manifests(source))


def read(source: Source) -> Iterator[Found]:
    """The photos of every data set in the folder."""
    for manifest in _manifests(source):
        dataset = Dataset(manifest.parent)
        for name in dataset.names():
            with source.entry():
                photo = dataset[name]
                if not photo.path.is_file():
                    raise LabelError(f"{photo.path} is missing, though it has labels.")
                yield Found(photo)


def _manifests(source: Source) -> list[Path]:
    return list(source.json_with(FORMAT, ending=MANIFEST))

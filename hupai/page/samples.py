"""The project's own rendered tables, offered to a visitor who has no photo yet."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from hupai.page.pictures import Snapshot, thumbnail_url
from vision.assets import samples_folder


@dataclass(frozen=True)
class Sample:
    """A sample photo and the rules that it is laid out for."""

    path: Path
    title: str
    rules: str
    thumbnail: str

    def snapshot(self) -> Snapshot:
        """The sample as if it had been uploaded."""
        return Snapshot(self.path.name, self.path.read_bytes())


@cache
def samples() -> list[Sample]:
    """All the samples, in the order of their list."""
    folder = samples_folder()
    listed = json.loads((folder / "samples.json").read_bytes())
    return [
        Sample(path := folder / entry["image"], entry["title"], entry["rules"], thumbnail_url(path))
        for entry in listed
    ]

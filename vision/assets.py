"""Where the released weights and the sample photos are, in a checkout and in an installed wheel."""

import json
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent


def released_models() -> Path:
    """The folder of the weights that ship with hupai."""
    return _ROOT / "models"


def samples_folder() -> Path:
    """The folder of the project's own rendered tables and their `samples.json`."""
    return _ROOT / "datasets" / "samples"


def samples() -> list[Path]:
    """The sample photos, by name."""
    return sorted(samples_folder().glob("*.jpg"))


def first_sample() -> Path:
    """The sample to try first: the first that `samples.json` lists for the default rules."""
    listed = json.loads((samples_folder() / "samples.json").read_text(encoding="utf-8"))
    return samples_folder() / next(entry["image"] for entry in listed if entry["rules"] == "mcr")

"""A recipe: the data, the starting weights and the time of one training run."""

import json
import math
import os
import tomllib
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from scorer import HupaiError
from scorer.errors import did_you_mean, quoted
from scorer.textfile import read_text
from vision.assets import released_models

FORMAT = 1
RELEASED, NOTHING, IMAGENET = "released", "nothing", "imagenet"
_FOLDERS = ("photos", "crops", "art", "held_out_art")


class TrainingError(HupaiError):
    """A run that cannot start or go on."""


@dataclass(frozen=True)
class Recipe:
    """The defaults suit a short run on a user's own photos."""

    start: str = RELEASED
    """`released`, `nothing`, `imagenet` (downloads the classifier's backbone) or a model folder."""
    rounds: tuple[float, ...] = (20,)
    """Minutes of each. Before a round, the latest model mends the photos' labels."""
    photos: tuple[str, ...] = ()
    """Folders of labelled photos, in any format that can be imported."""
    crops: tuple[str, ...] = ()
    """Folders of upright single tiles, as `<tile>/<any name>`."""
    art: tuple[str, ...] = ()
    """Folders of drawn faces, as `<tile>.png`."""
    fonts: tuple[str, ...] = ()
    """Files of Chinese fonts to invent designs with."""
    synthetic: int = 400
    """How many tables to render."""
    held_out: tuple[str, ...] = ()
    """Tile sets kept for calibrating and comparing. With none, some are chosen."""
    held_out_art: tuple[str, ...] = ()
    detector_rate: float = 0.0
    """The peak learning rate; 0 takes one that suits `start`."""
    classifier_rate: float = 0.0
    seed: int = 0

    @property
    def start_folder(self) -> Path | None:
        """The model to start from, if any."""
        if self.start in (NOTHING, IMAGENET):
            return None
        return released_models() if self.start == RELEASED else Path(self.start)

    @property
    def rates(self) -> dict[str, float]:
        """The peak learning rate of each network."""
        detector, classifier = (0.0004, 0.0001) if self.start_folder else (0.004, 0.002)
        return {
            "detector": self.detector_rate or detector,
            "classifier": self.classifier_rate or classifier,
        }

    def lasting(self, minutes: float) -> "Recipe":
        """The same, with its rounds stretched to this many minutes in all."""
        return replace(
            self, rounds=tuple(each * minutes / sum(self.rounds) for each in self.rounds)
        )

    def based_at(self, folder: Path) -> "Recipe":
        """With each relative path taken from `folder`, and made absolute."""
        return self._with_paths(lambda path: str((folder / Path(path).expanduser()).resolve()))

    def to_text(self, folder: Path) -> str:
        """A recipe file to be kept in `folder`."""

        def relative(path: str) -> str:
            same_drive = Path(path).anchor == folder.resolve().anchor
            return Path(os.path.relpath(path, folder.resolve()) if same_drive else path).as_posix()

        values = {"format": FORMAT} | vars(self._with_paths(relative))
        return "".join(
            f"{key} = {json.dumps(v, ensure_ascii=False)}\n" for key, v in values.items()
        )

    def _with_paths(self, change: Any) -> "Recipe":
        paths: dict[str, Any] = {key: tuple(map(change, getattr(self, key))) for key in _FOLDERS}
        named = self.start in (RELEASED, NOTHING, IMAGENET)
        return replace(self, start=self.start if named else change(self.start), **paths)


def load_recipe(path: Path) -> Recipe:
    """Read a TOML recipe. Its paths count from its own folder."""
    try:
        values = tomllib.loads(read_text(path).replace("\r\n", "\n").replace("\r", "\n"))
    except tomllib.TOMLDecodeError as error:
        raise TrainingError(f"{path} is not valid TOML: {error}.") from None
    if values.pop("format", FORMAT) != FORMAT:
        raise TrainingError(
            f"{path} is in a format that this hupai does not know. Upgrade to use it."
        )
    if not values:
        raise TrainingError(f"{path} sets nothing. A recipe names at least its photos.")
    defaults = {field.name: field.default for field in fields(Recipe)}
    for key, value in values.items():
        if key not in defaults:
            raise TrainingError(
                f"{path}: {quoted(key)} is no key of a recipe.{did_you_mean(key, defaults)}"
            )
        if isinstance(defaults[key], tuple):
            values[key] = tuple(value) if isinstance(value, list) else (value,)
        if wanted := _fault(key, values[key], defaults[key]):
            raise TrainingError(f"{path}: {key} must be {wanted}.")
    return Recipe(**values).based_at(path.parent)


def _fault(key: str, value: Any, default: object) -> str | None:
    """What the value should have been, if it is not that."""
    if key == "rounds":
        good = value and all(type(each) in (int, float) and 0 < each < math.inf for each in value)
        return None if good else "a list of minutes, each above 0"
    if isinstance(default, tuple):
        return None if all(isinstance(each, str) for each in value) else "a list of names in quotes"
    if isinstance(default, str):
        return None if isinstance(value, str) else "a name in quotes"
    if isinstance(default, int):
        return None if type(value) is int and value >= 0 else "a whole number from 0"
    return None if type(value) in (int, float) and 0 <= value < 1 else "a number from 0 to under 1"

"""A recipe: the data, the starting weights and the time of one training run."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import tomli_w

from scorer import HupaiError
from scorer.fields import STRING, Validator, as_word, has_controls, list_of, number, only, whole
from scorer.rules.rulefiles.toml_file import TomlFile
from scorer.textfile import read_text
from vision.assets import released_models

FORMAT = 1
RELEASED, NOTHING, IMAGENET = "released", "nothing", "imagenet"
NETWORKS = ("detector", "classifier")
_FOLDERS = ("photos", "no_tiles", "crops", "art", "held_out_art")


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
    no_tiles: tuple[str, ...] = ()
    """Folders of photos without tiles: negatives, and grounds for rendered tables."""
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
    networks: tuple[str, ...] = NETWORKS
    """Those to train. The other keeps the weights of `start`, and is only exported anew."""
    keep: float = 0.0
    """The share that the weights before a round have in those after it, so less is forgotten."""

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
        rates = self.detector_rate or detector, self.classifier_rate or classifier
        return dict(zip(NETWORKS, rates, strict=True))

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

        return tomli_w.dumps({"format": FORMAT} | vars(self._with_paths(relative)))

    def _with_paths(self, change: Callable[[str], str]) -> "Recipe":
        paths: dict[str, Any] = {key: tuple(map(change, getattr(self, key))) for key in _FOLDERS}
        word = as_word(self.start)
        start = word if word in (RELEASED, NOTHING, IMAGENET) else change(self.start)
        return replace(self, start=start, **paths)


def load_recipe(path: Path) -> Recipe:
    """Read a TOML recipe. Its paths count from its own folder."""
    source = TomlFile(read_text(path), str(path))
    given = source.keyed((), source.data)
    if source.value(("format",), given.pop("format", FORMAT), whole(1), FORMAT) > FORMAT:
        raise TrainingError(f"{path} was written for a newer hupai. Upgrade to use it.")
    if not given:
        raise TrainingError(f"{path} sets nothing. A recipe names at least its photos.")
    values = {}
    for key, value in given.items():
        if key in _VALUES:
            values[key] = source.value((key,), value, _VALUES[key], None)
        else:
            source.unknown((key,), "There is no recipe key {word}.", key, _VALUES)
    if values.get("rounds") == ():
        source.fault(("rounds",), "'rounds' needs the minutes of one round at least.")
    if values.get("networks") == ():
        source.fault(("networks",), "'networks' needs one network at least.")
    source.stop_on_faults()
    return Recipe(**values).based_at(path.parent)


_NAME = Validator(
    lambda: "a name in quotes",
    lambda v: only(name := STRING.convert(v).strip(), name and not has_controls(v)),
)
_NETWORK = Validator(
    lambda: "detector or classifier",
    lambda v: only(name := as_word(STRING.convert(v)), name in NETWORKS),
)
_VALUES: dict[str, Validator[Any]] = {
    "start": _NAME,
    "rounds": list_of(number(1e-6, 100_000)),
    "networks": list_of(_NETWORK),
    **dict.fromkeys((*_FOLDERS, "fonts", "held_out"), list_of(_NAME)),
    **dict.fromkeys(("synthetic", "seed"), whole()),
    **dict.fromkeys(("detector_rate", "classifier_rate"), number(0, 1)),
    "keep": number(0, 0.9),
}

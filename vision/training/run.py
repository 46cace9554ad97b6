"""A whole training run, from a recipe to a model folder. Each finished step is kept in `work/`."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout
from tqdm import tqdm

from vision.detections import CLASSES
from vision.files import write_atomically
from vision.labels.label import PhotoLabels
from vision.labels.pictures import LabelledPhoto
from vision.photo import open_photo
from vision.reader import Reader
from vision.recognition.model import ModelInfo
from vision.recognition.native import OnnxNetworks
from vision.training.calibration import fitted_temperature
from vision.training.completion import completed
from vision.training.examples import NO_TILES, Example, load_examples, make_example, save_examples
from vision.training.losses import save_losses
from vision.training.material import Material
from vision.training.migrations import upgrade_stopped_run
from vision.training.parts import Maker, prepared
from vision.training.patches import save_patches, single_tile_patches
from vision.training.recipe import IMAGENET, Recipe, TrainingError, load_recipe
from vision.training.synthetic import cluttered_examples, held_out_examples, synthetic_examples
from vision.training.workers import TrainingJob, run_jobs

REPORT = "report.md"

_WEIGHTS = ("detector.onnx", "detector.pt", "classifier.onnx", "classifier.pt")
_PICTURES_A_PART = 60
_TABLES_A_CLUTTERED = 30
_CALIBRATION_TABLES = 60
_LOG_SECONDS = 30


def train(
    recipe: Recipe, material: Material, out: Path, report: Callable[[Path], str] | None = None
) -> None:
    """Train into `out`, or go on with the same recipe's run that was stopped there.

    `report` gets a folder with the finished model, and gives the text of the run's report.
    """
    start = recipe.start_folder
    info = OnnxNetworks(start).info if start else ModelInfo()
    work = _claim(out, recipe)
    rounds = [work / f"round-{number + 1}" for number in range(len(recipe.rounds))]
    log = partial(save_losses, rounds, out)
    try:
        with FileLock(work / "lock", timeout=0):
            upgrade_stopped_run(work)
            real = _to_mend(recipe, material, work)
            fixed = [*_rendered(recipe, material, work), _single_tiles(recipe, material, work)]
            for number, folder in enumerate(rounds):
                if not (folder / "model.json").exists():
                    makers = {folder / part.name: partial(_mended, part, start) for part in real}
                    parts = prepared(makers, "mending labels") + fixed
                    _round(recipe, number, start, parts, folder, log)
                start = folder
            last, temperature = rounds[-1], _temperature(rounds[-1], material, work / "held-out")
            info = ModelInfo(temperature or info.temperature, CLASSES)
            write_atomically(last / "model.json", info.to_text())
            if report:
                write_atomically(out / REPORT, report(last))
            for name in (*_WEIGHTS, "model.json"):  # the last marks the run as done
                write_atomically(out / name, (last / name).read_bytes())
    except Timeout:
        raise TrainingError(f"Another run is training into {out}.") from None
    shutil.rmtree(work)


def _temperature(model: Path, material: Material, folder: Path) -> float | None:
    """Calibrate on what was held out. That is a fit too, so it leaves out the marked photos."""
    photos = [photo for photo in material.held_out if not photo.labels.is_reserved]
    held = [*_copies(folder, photos)]
    held += held_out_examples(folder, _CALIBRATION_TABLES, material.held_out_designs)
    progress = tqdm(held, "calibrating", leave=False, disable=None)
    return fitted_temperature(Reader(model).recogniser, progress)


def _claim(out: Path, recipe: Recipe) -> Path:
    """Make the folder this run's, unless it holds anything else."""
    note = out / "recipe.toml"
    if (out / "model.json").exists():
        raise TrainingError(
            f"{out} already holds a model. Choose another --out; --from {out} builds on it."
        )
    if note.exists() and load_recipe(note) != recipe.based_at(Path.cwd()):
        raise TrainingError(
            f"{out} holds a run with other settings. "
            f"Go on with `hupai train {note} --out {out}`, or choose another --out."
        )
    if not note.exists() and any(out.glob("[!.]*")):
        raise TrainingError(f"{out} is not empty. Choose another --out.")
    write_atomically(note, recipe.to_text(out))
    (out / "work").mkdir(exist_ok=True)
    return out.resolve() / "work"


def _to_mend(recipe: Recipe, material: Material, folder: Path) -> list[Path]:
    """The parts that the model goes over before each round: real photos, and those with no tile."""
    cluttered = partial(cluttered_examples, designs=material.designs, seed=recipe.seed)
    makers = (
        _in_parts(folder / "real", _copies, material.training)
        | _in_parts(folder / "no-tiles", _bare_copies, material.no_tiles)
        | _in_parts(folder / "clutter", cluttered, range(recipe.synthetic // _TABLES_A_CLUTTERED))
    )
    return prepared(makers, "copying photos", cut=False)


def _in_parts(
    stem: Path, make: Callable[..., Iterable[Example]], items: Sequence
) -> dict[Path, Maker]:
    """`make` takes a folder for the pictures, and one part's items."""
    makers: dict[Path, Maker] = {}
    for first in range(0, len(items), _PICTURES_A_PART):
        folder = stem.with_name(f"{stem.name}-{first}")
        part = items[first : first + _PICTURES_A_PART]
        makers[folder.with_suffix(".jsonl")] = partial(make, folder, part)
    return makers


def _copies(folder: Path, photos: list[LabelledPhoto]) -> Iterator[Example]:
    for index, photo in enumerate(photos):
        path = folder / f"{index}.jpg"
        yield make_example(photo.open().pixels, photo.labels, path, photo.labels.tile_set)


def _bare_copies(folder: Path, paths: list[Path]) -> Iterator[Example]:
    for index, photo in enumerate(map(open_photo, paths)):
        labels = PhotoLabels("", photo.width, photo.height, (), checked=True)
        yield make_example(photo.pixels, labels, folder / f"{index}.jpg", NO_TILES)


def _rendered(recipe: Recipe, material: Material, work: Path) -> list[Path]:
    render = partial(
        synthetic_examples,
        designs=material.designs,
        fonts=recipe.fonts,
        grounds=material.no_tiles,
        seed=recipe.seed,
    )
    return prepared(
        _in_parts(work / "synthetic", render, range(recipe.synthetic)), "rendering tables"
    )


def _single_tiles(recipe: Recipe, material: Material, work: Path) -> Path:
    """A part with patches alone."""
    part = work / "single-tiles.jsonl"
    if not part.exists():
        save_patches(part, single_tile_patches(map(Path, recipe.crops), material.crops))
        save_examples(part, ())
    return part


def _round(
    recipe: Recipe,
    number: int,
    start: Path | None,
    parts: list[Path],
    folder: Path,
    log: Callable[[], None],
) -> None:
    """Train the networks from the model so far, into `folder`, and `log` now and then."""
    folder.mkdir(exist_ok=True)
    seconds, pretrained = recipe.rounds[number] * 60, start is None and recipe.start == IMAGENET
    job = partial(
        TrainingJob,
        folder=folder,
        parts=parts,
        start=start,
        pretrained=pretrained,
        keep=recipe.keep,
    )
    jobs = [
        job(name=name, seconds=seconds * (name in recipe.networks), rate=rate)
        for name, rate in recipe.rates.items()
    ]
    spent = dict.fromkeys(recipe.networks, 0.0)
    losses: dict[str, float] = {}
    layout = "{desc}: {percentage:3.0f}%|{bar}| {n:.0f}/{total:.0f} s{postfix}"
    with tqdm(
        desc=f"round {number + 1} of {len(recipe.rounds)}", total=seconds, bar_format=layout
    ) as bar:
        bar.mininterval = 0.5 if bar.fp.isatty() else 30

        def report(name: str, seconds_spent: float, loss: float) -> None:
            spent[name], losses[name] = seconds_spent, 0.98 * losses.get(name, loss) + 0.02 * loss
            bar.set_postfix_str(
                ", ".join(f"{n} loss {v:.3f}" for n, v in losses.items()), refresh=False
            )
            before, now = bar.n, min(seconds, *spent.values())
            bar.update(now - before)
            if now // _LOG_SECONDS > before // _LOG_SECONDS:
                log()

        run_jobs(jobs, report)
    log()
    write_atomically(folder / "model.json", ModelInfo(classes=CLASSES).to_text())
    for patches in folder.glob("*.rgb"):
        patches.unlink()


def _mended(part: Path, model: Path | None) -> Iterable[Example]:
    """A part's examples, with their labels mended by the model so far."""
    if model is None:
        return load_examples(part)
    recogniser = Reader(model, threads=1).recogniser
    return (completed(each, recogniser) for each in load_examples(part))

"""`hupai train` for real, if briefly, and `hupai evaluate`."""

import csv
import itertools
import json
import re
import shutil
import subprocess
import sys
import time
from functools import partial
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from PIL import Image

from vision.assets import first_sample, released_models
from vision.training.parts import prepared
from vision.training.synthetic import synthetic_examples


@pytest.fixture
def data(cli, tmp_path):
    for seed, (name, count) in enumerate([("ivory", 5), ("jade", 2)]):
        flags = ["--count", count, "--seed", seed, "--tile-set", name]
        assert cli("dataset", "synth", "--into", tmp_path / "set", *flags).status == 0
    return tmp_path / "set"


@pytest.fixture
def torch():
    pytest.importorskip("timm", reason="the train extra is not installed")
    return pytest.importorskip("torch")


def test_from_a_data_set_to_a_model_that_reads_across_a_kill(cli, data, tmp_path, torch):
    out = tmp_path / "model"
    call = ["train", str(data), "--out", str(out), "--minutes", "0.15", "--synthetic", "2"]
    with subprocess.Popen([sys.executable, "-m", "hupai", *call]) as first:
        while not (checkpoints := list(out.glob("work/*/*.checkpoint"))):
            assert first.poll() is None
            time.sleep(0.05)
        for process in [psutil.Process(first.pid), *psutil.Process(first.pid).children()]:
            process.kill()
    before = torch.load(checkpoints[0])["history"]
    assert len(before) and not (out / "model.json").exists()
    assert "other settings" in cli(*call, "--minutes", 9).err

    run = cli(*call)
    assert run.status == 0, run.err
    assert "Held out: jade." in run.out
    assert run.out.split("Held-out tile sets\n")[1].split()[:2] == ["old", "new"]
    for name in ("detector.pt", "classifier.pt"):
        old, new = (torch.load(folder / name) for folder in (released_models(), out))
        assert any(not torch.equal(old[key], new[key]) for key in old if key.endswith("weight"))
        assert {v.dtype for v in new.values() if v.is_floating_point()} == {torch.float16}
    rows = list(csv.DictReader((out / "losses.csv").read_text().splitlines()))
    logged = {n: [row for row in rows if row["network"] == n] for n in ("detector", "classifier")}
    for steps in logged.values():
        assert [int(row["step"]) for row in steps] == [*range(1, len(steps) + 1)]
        assert float(steps[-1]["seconds"]) >= 9
    kept = [float(row["loss"]) for row in logged[checkpoints[0].stem][: len(before)]]
    assert kept == pytest.approx(before[:, 2].tolist(), abs=1e-4)
    assert len(Image.open(out / "losses.png").getcolors(99999)) > 10
    table = run.out.split("Held-out tile sets\n")[1].split("\n\n")[0]
    assert table in (out / "report.md").read_text()
    assert cli("score", "--sample", "--model", out, "--json").json["score"]["total"] == 12
    assert "already holds a model" in cli(*call).err


def test_training_from_nothing_on_one_tile_set(cli, data, tmp_path, torch, monkeypatch):
    """Every photo that is trained or calibrated on is first copied by `make_example`."""
    from vision.training import run as running

    def copy(pixels, labels, *rest, make=running.make_example):
        copied.append(labels.split)
        return make(pixels, labels, *rest)

    copied, splits = [], ["valid", "test", "", "", "train", "train", "train"]
    for path, split in zip(sorted(data.glob("labels/*.json")), splits, strict=True):
        path.write_text(
            json.dumps(json.loads(path.read_text()) | {"tile_set": "a", "split": split})
        )
    min(data.glob("images/*.jpg")).write_bytes(b"damaged")
    monkeypatch.setattr(running, "make_example", copy)
    flags = ["--from", "nothing", "--minutes", 0.01, "--synthetic", 0]
    run = cli("train", data, "--out", tmp_path / "model", *flags)
    assert run.status == 0, run.err
    assert sorted(copied) == splits[2:] and "2 photos marked valid or test" in run.out
    assert re.search(r"marked valid.*\n.*\nPhotos read exactly +\d of 1", run.out)
    assert "left out of the figures" in run.err
    assert cli("score", "--sample", "--model", tmp_path / "model", "--json").json["status"] != "ok"


@pytest.mark.parametrize(("name", "steps"), [("detector", 16), ("classifier", 24)])
def test_training_learns(tmp_path, torch, monkeypatch, name, steps):
    """By a clock that ticks once a step, and judged on batches of other tables.

    A body takes thousands of steps to learn, so only the released networks' heads start anew.
    """
    from vision.training import (
        classifier,
        crop_batches,
        detector,
        export,
        feeding,
        fitting,
        windows,
    )

    def batches(seed):
        part = tmp_path / f"{seed}.jsonl"
        prepared({part: partial(synthetic_examples, tmp_path, range(4), [], [], [], seed)}, "")
        if name == "detector":
            return feeding.fed(partial(windows.window_batches, [part], 4), 0)
        return feeding.fed(partial(crop_batches.crop_batches, [part], 32, tmp_path / str(seed)), 0)

    def loss():
        with torch.no_grad():
            return sum(float(network.train().loss(batch).mean()) for batch in unseen)

    torch.manual_seed(0)
    torch.set_num_threads(1)
    seeded = np.random.default_rng
    monkeypatch.setattr(np.random, "default_rng", lambda seed=0: seeded(seed))
    if name == "detector":
        network = export.load_network(detector.Detector, released_models(), name)
        heads = network.yolo.model[-1].cv2[0][-1], network.yolo.model[-1].cv3[0][-1]
    else:
        network = export.load_network(classifier.Classifier, released_models(), name)
        heads = network.faces, network.ups, network.traits
    for head in heads:
        head.reset_parameters()
    with batches(1) as others:
        unseen = list(itertools.islice(others, 4))
    before = loss()
    monkeypatch.setattr(fitting, "time", SimpleNamespace(monotonic=itertools.count().__next__))
    torch.save({"network": {}, "spent": steps}, tmp_path / "old")  # of version 1: not gone on from
    with batches(2) as own:
        fitting.fit(
            network, own, tmp_path / "old", seconds=steps, rate=0.002, keep=0, report=lambda *_: 0
        )
    assert loss() < 0.85 * before


def test_feeding_processes_end_in_order(torch):
    program = """
import itertools, functools, multiprocessing, numpy
from vision.training.feeding import fed
multiprocessing.set_start_method("spawn")
large = functools.partial(itertools.starmap, numpy.zeros, itertools.repeat([(50_000_000,), "u1"]))
with fed(large, 1) as batches:
    (feeder,) = multiprocessing.active_children()
    next(batches), next(batches)
print(feeder.exitcode)
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout == "0\n" and "killed" not in run.stderr


def test_a_folder_with_other_files_is_not_trained_into(cli, data, torch):
    run = cli("train", data, "--out", data)
    assert run.status == 1 and "is not empty" in run.err


def test_evaluate_counts_and_draws_the_mistakes(cli, data, tmp_path):
    def evaluate(*flags):
        return cli("evaluate", data, "--set", "jade", "--out", tmp_path / "seen", *flags)

    *rows, last = evaluate("--json").lines
    exact = [row for row in rows if row["exact"]]
    assert exact and last["totals"]["exact"] == [len(exact), 2]

    label = data / "labels" / exact[0]["image"].split("/")[-1].replace(".jpg", ".json")
    label.write_text(label.read_text().replace('"role": "concealed"', '"role": "other"', 1))
    run = evaluate()
    assert " extra" in run.out
    assert re.search(rf"Photos read exactly +{len(exact) - 1} of 2", run.out)
    pictures = sorted((tmp_path / "seen").iterdir())
    assert [path.name[:7] for path in pictures[:2]] == ["confusi", "worst-1"]
    assert all(min(Image.open(path).size) > 100 for path in pictures)


def test_evaluate_sets_models_side_by_side(cli, data, tmp_path):
    other = shutil.copytree(released_models(), tmp_path / "other")
    info = json.loads((other / "model.json").read_text())
    (other / "model.json").write_text(json.dumps(info | {"classes": info["classes"][::-1]}))
    call = ["evaluate", data, "--set", "jade", "--out", tmp_path / "seen"]
    call += ["--model", "released", "--model", other]
    *rows, ours, theirs = cli(*call, "--json").lines
    assert [line["model"] for line in (*rows, ours, theirs)] == ["released", str(other)] * 3
    assert ours["totals"]["tiles"][0] > theirs["totals"]["tiles"][0]
    assert re.search(
        r"released +\S+other\nPhotos read exactly +\d of 2 \S+ +0 of 2", cli(*call).out
    )
    assert (tmp_path / "seen" / "2-other" / "confusion.png").exists()


def test_drafts_measure_nothing(cli, tmp_path):
    cli("dataset", "add", first_sample(), "--into", tmp_path / "set")
    run = cli("evaluate", tmp_path / "set")
    assert run.status == 1 and "checked labels" in run.err

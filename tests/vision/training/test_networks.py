"""Loading, widening and saving the networks."""

import itertools
from types import SimpleNamespace

import numpy as np
import pytest

from scorer import Tile
from vision.detections import CLASSES, NO_TILE
from vision.recognition.model import ModelInfo

pytest.importorskip("timm", reason="the train extra is not installed")

import torch

from vision.training.classifier import Classifier
from vision.training.export import load_network
from vision.training.fitting import fit
from vision.training.migrations import upgrade_stopped_run


def test_a_model_that_lacks_a_face_loads_and_is_widened_to_train_on(tmp_path):
    classes = tuple(tile for tile in reversed(CLASSES) if tile is not Tile.JOKER)
    torch.save(Classifier(classes).state_dict(), tmp_path / "classifier.pt")
    (tmp_path / "model.json").write_text(ModelInfo(classes=classes).to_text())
    narrow = load_network(Classifier, tmp_path, "classifier").eval()
    crops = torch.from_numpy(np.random.default_rng(0).integers(0, 256, (3, 64, 64, 3), np.uint8))
    own, wide = narrow(crops)[0], narrow.with_every_class().eval()(crops)[0]
    assert own.shape[1] == len(classes) + 1 and wide.shape[1] == NO_TILE + 1
    assert torch.allclose(wide[:, [*map(CLASSES.index, classes), NO_TILE]], own, atol=1e-5)
    assert (wide.argmin(1) == CLASSES.index(Tile.JOKER)).all()


def test_a_classifier_of_version_1_loads_and_finds_nothing_red_or_covered(tmp_path):
    weights = {k: v for k, v in Classifier().state_dict().items() if not k.startswith("traits")}
    torch.save(weights, tmp_path / "classifier.pt")
    (tmp_path / "model.json").write_text('{"format": 1, "temperature": 0.677}')
    classifier = load_network(Classifier, tmp_path, "classifier").eval()
    assert (classifier(torch.zeros(2, 64, 64, 3))[3] == -4).all()


def test_a_share_of_the_first_weights_is_kept(tmp_path, monkeypatch):
    clock = SimpleNamespace(monotonic=itertools.count().__next__)
    monkeypatch.setattr("vision.training.fitting.time", clock)

    class Line(torch.nn.Linear):
        def loss(self, batch):
            return (self(torch.ones(1, 1, device=self.weight.device)).float()[0] - 9) ** 2

    def trained(keep):
        """A second call finds its time spent in the checkpoint, and takes the same average."""
        torch.nn.init.constant_((line := Line(1, 1, bias=False)).weight, 1)
        settings = {"seconds": 20, "rate": 0.1, "keep": keep, "report": lambda *_: None}
        fit(line, itertools.repeat(None), tmp_path / "line.checkpoint", **settings)
        return line.weight.item()

    whole = trained(0)
    assert whole > 1 and trained(0.25) == pytest.approx(0.25 + 0.75 * whole)


def test_a_run_that_version_1_began_loses_only_the_parts_that_lack_patches(tmp_path):
    kept = ["real-0.jsonl", "synthetic-0.jsonl", "synthetic-0.rgb"]
    kept += ["round-1/model.json", "round-1/real-0.jsonl"]
    for name in (*kept, "synthetic-60.jsonl", "round-2/real-0.jsonl"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    upgrade_stopped_run(tmp_path)
    assert {*tmp_path.rglob("*.*")} == {tmp_path / name for name in kept}

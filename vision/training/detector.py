"""The one-class YOLO that finds tiles as oriented boxes, and its loss."""

import os
import tempfile
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from PIL import Image
from torch import nn

from vision.training.windows import Window

_ARCHITECTURE = {
    "nc": 1,
    "reg_max": 8,
    "backbone": [
        [-1, 1, "Conv", [16, 3, 2]],
        [-1, 1, "Conv", [32, 3, 2]],
        [-1, 1, "C2f", [32, True]],
        [-1, 1, "Conv", [64, 3, 2]],
        [-1, 2, "C2f", [64, True]],
        [-1, 1, "Conv", [128, 3, 2]],
        [-1, 2, "C2f", [128, True]],
        [-1, 1, "SPPF", [128, 3]],
    ],
    "head": [
        [-1, 1, "nn.Upsample", [None, 2, "nearest"]],
        [[-1, 4], 1, "Concat", [1]],
        [-1, 1, "C2f", [64, True]],
        [[-1], 1, "OBB26", [1, 1]],
    ],
}


def _new_yolo() -> Any:
    """Build the network with ultralytics offline, and without its patch of Pillow."""
    os.environ.setdefault("YOLO_CONFIG_DIR", tempfile.gettempdir())
    os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="false", YOLO_VERBOSE="false")
    os.environ["ULTRALYTICS_SAFE_LOAD"] = "1"
    plain_open = Image.open
    from ultralytics.cfg import get_cfg
    from ultralytics.nn.tasks import OBBModel

    Image.open = plain_open  # the patch runs pip on meeting an unknown file
    yolo: Any = OBBModel(dict(_ARCHITECTURE), verbose=False)
    yolo.args = get_cfg(overrides={"cls": 1.0, "angle": 2.0})
    return yolo


class Detector(nn.Module):
    """Takes RGB bytes (batch, height, width, 3); gives x, y, width, height, score and angle."""

    def __init__(self) -> None:
        super().__init__()
        self.yolo = _new_yolo()
        self._criterion: Any = None

    def forward(self, pixels: torch.Tensor) -> Any:
        """The raw outputs in training; otherwise (batch, 6, cells)."""
        outputs = self.yolo(pixels.permute(0, 3, 1, 2).float() / 255)
        return outputs[0] if isinstance(outputs, tuple) else outputs

    def loss(self, windows: Sequence[Window]) -> torch.Tensor:
        """YOLO's loss, blind to the cells that may hold an unlabelled tile."""
        device = next(self.parameters()).device
        self._criterion = self._criterion or self.yolo.init_criterion()
        raw = self(torch.from_numpy(np.stack([window.pixels for window in windows])).to(device))
        skipped = torch.from_numpy(np.stack([window.skipped for window in windows])).to(device)
        boxes = np.concatenate([window.boxes for window in windows]) / (
            *[len(windows[0].pixels)] * 4,
            1,
        )
        owners = np.repeat(np.arange(len(windows)), [len(window.boxes) for window in windows])
        targets = {"batch_idx": owners, "cls": np.zeros(len(owners)), "bboxes": boxes}
        with torch.autocast(device.type, enabled=False):
            raw |= {key: raw[key].float() for key in ("boxes", "scores", "angle")}
            raw["feats"] = [feature.detach().float() for feature in raw["feats"]]
            raw["scores"] = raw["scores"].masked_fill(skipped.flatten(1)[:, None], -12)
            batch = {
                key: torch.from_numpy(value).float().to(device) for key, value in targets.items()
            }
            return self._criterion(raw, batch)[0].sum() / len(windows)

"""The training loop: it runs to a time budget, and carries on from its checkpoint after a kill."""

import copy
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.optim.swa_utils import AveragedModel

from vision.files import replacing
from vision.training.classifier import Classifier
from vision.training.detector import Detector
from vision.training.losses import save_steps

Network = Detector | Classifier

_CHECKPOINT_FORMAT = 2
"""Format 1 is of other networks. Its round begins again."""
_CHECKPOINT_SECONDS = 30
_WARM_UP = 0.03
_DECAY_FROM = 0.3


def fit(
    network: Network,
    batches: Iterator[Any],
    checkpoint: Path,
    *,
    seconds: float,
    rate: float,
    keep: float,
    report: Callable[[float, float], None],
    learnt: Callable[[Any, np.ndarray], None] = lambda batch, losses: None,
) -> None:
    """Train until `seconds` are spent, counting earlier runs, and leave the averaged weights.

    Those are mixed with the share `keep` of the weights that the network came with.
    `report` gets the seconds spent and the latest loss, and may raise to stop. `learnt` gets each
    batch with its losses. The loss of every step so far is written beside the checkpoint.
    """
    device, first = best_device(), copy.deepcopy(network.state_dict())
    torch.backends.cudnn.benchmark = True  # batches come in one or two shapes
    network.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    average = AveragedModel(network, multi_avg_fn=_moving_average, use_buffers=True)
    groups = [
        {"params": [p for p in network.parameters() if p.ndim > 1], "weight_decay": 0.03},
        {"params": [p for p in network.parameters() if p.ndim <= 1], "weight_decay": 0.0},
    ]
    optimiser = torch.optim.AdamW(groups, fused=True)
    parts: dict[str, Any] = {"network": network, "average": average, "optimiser": optimiser}
    spent, steps, history = _restore(checkpoint, parts)
    began, saved = time.monotonic() - spent, spent
    while spent < seconds:
        share = spent / seconds
        for group in optimiser.param_groups:
            group["lr"] = rate * min(
                0.05 + share / _WARM_UP, 1, 0.01 + (1 - share) / (1 - _DECAY_FROM)
            )
        batch = next(batches)
        with torch.autocast(device.type, torch.bfloat16, enabled=_has_bfloat16(device)):
            losses = network.loss(batch)
        optimiser.zero_grad()
        losses.mean().backward()
        if torch.nn.utils.clip_grad_norm_(network.parameters(), 10, foreach=True).isfinite():
            optimiser.step()
        steps += 1
        if steps % 4 == 1:
            average.update_parameters(network)
        spent, known = time.monotonic() - began, losses.detach().cpu().numpy()
        history.append([steps, spent, float(known.mean())])
        if spent - saved > min(_CHECKPOINT_SECONDS, seconds / 3) or spent >= seconds:
            save_steps(checkpoint, history)  # first, as no step follows the last checkpoint
            with replacing(checkpoint) as file:
                state = {name: part.state_dict() for name, part in parts.items()}
                state |= {"format": _CHECKPOINT_FORMAT, "spent": spent, "steps": steps}
                torch.save(state | {"history": torch.tensor(history, dtype=torch.double)}, file)
            saved = spent
        learnt(batch, known)
        report(spent, float(known.mean()))
    network.load_state_dict(average.module.state_dict())
    for name, weights in network.cpu().eval().state_dict().items():
        if weights.is_floating_point():
            weights.lerp_(first[name], keep)


def best_device() -> torch.device:
    """A GPU where there is one."""
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def _has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware computes in it. Emulated, it is slower than full precision."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()


def _restore(checkpoint: Path, parts: dict[str, Any]) -> tuple[float, int, list[list[float]]]:
    if not checkpoint.exists():
        return 0.0, 0, []
    state = torch.load(checkpoint, map_location="cpu", weights_only=True)
    if state.get("format", 1) != _CHECKPOINT_FORMAT:
        return 0.0, 0, []
    for name, part in parts.items():
        part.load_state_dict(state[name])
    return state["spent"], state["steps"], state.get("history", torch.zeros(0)).tolist()


@torch.no_grad()
def _moving_average(averaged: Any, current: Any, count: Any) -> None:
    """Follows closely at first, so that short runs are not held back by their start."""
    if averaged[0].is_floating_point():  # each call has tensors of one type
        torch._foreach_lerp_(averaged, current, max(0.015, 9 / (10 + int(count))))

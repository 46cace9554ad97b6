"""Trains the two networks side by side, each in a process of its own."""

import multiprocessing
import signal
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import cast

from scorer import HupaiError
from vision.cores import usable_cores
from vision.training.recipe import TrainingError


@dataclass(frozen=True)
class TrainingJob:
    """One network's part in one round."""

    name: str
    """`detector` or `classifier`."""
    folder: Path
    """The round's: it takes the checkpoint and the result."""
    parts: list[Path]
    """The lists of examples, each with its patches beside it."""
    start: Path | None
    pretrained: bool
    seconds: float
    """With none, the network is only exported."""
    rate: float
    keep: float
    """The share of the weights of `start` in the result."""


def run_jobs(jobs: list[TrainingJob], report: Callable[[str, float, float], None]) -> None:
    """Run all to their end. `report` gets a job's name, its seconds spent and its loss."""
    context = multiprocessing.get_context("spawn")
    threads = max(1, usable_cores() // max(1, sum(job.seconds > 0 for job in jobs)))
    processes, waiting = [], {}
    try:
        for job in jobs:
            receiver, sender = context.Pipe(duplex=False)
            processes.append(context.Process(target=_work, args=(job, threads, sender)))
            processes[-1].start()
            sender.close()
            waiting[receiver] = job.name
        while waiting:
            for ready in cast(list[Connection], wait(list(waiting))):
                message = _receive(ready, waiting[ready])
                if message is None:
                    del waiting[ready]
                else:
                    report(waiting[ready], *message)
    finally:
        for process in processes:
            process.terminate()
            process.join()


def _receive(connection: Connection, name: str) -> tuple[float, float] | None:
    try:
        message = connection.recv()
    except EOFError:
        message = f"Training the {name} was stopped from outside, perhaps for want of memory."
    if isinstance(message, str):
        raise TrainingError(f"{message} Run the same command to go on.")
    return message


def _work(job: TrainingJob, threads: int, connection: Connection) -> None:
    """Sends progress, then None or a sentence. If the parent is killed, sending ends this too."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        _train(job, threads, lambda *progress: connection.send(progress))
        connection.send(None)
    except BrokenPipeError:
        return
    except Exception as error:
        cause = str(error) if isinstance(error, HupaiError) else f"{type(error).__name__}: {error}"
        connection.send(f"Training the {job.name} failed. {cause}")


def _train(job: TrainingJob, cores: int, report: Callable[[float, float], None]) -> None:
    import torch

    from vision.training.classifier import Classifier
    from vision.training.crop_batches import Hardness, crop_batches
    from vision.training.detector import Detector
    from vision.training.export import load_network, save_network
    from vision.training.feeding import fed
    from vision.training.fitting import best_device, fit
    from vision.training.patches import Patches
    from vision.training.windows import typical_windows, window_batches

    on_gpu = best_device().type != "cpu"
    torch.set_num_threads(1 if on_gpu else cores)
    feeders = cores - 1 if on_gpu and job.seconds else 0
    checkpoint = job.folder / f"{job.name}.checkpoint"
    train = partial(
        fit, checkpoint=checkpoint, seconds=job.seconds, rate=job.rate, keep=job.keep, report=report
    )
    if job.name == "detector":
        network = load_network(Detector, job.start, job.name) if job.start else Detector()
        with fed(partial(window_batches, job.parts, 96 if on_gpu else 12), feeders) as batches:
            train(network, batches)
        save_network(network, job.folder, job.name, typical_windows(job.parts, 32))
        return
    if job.start:
        classifier = load_network(Classifier, job.start, job.name).with_every_class()
    else:
        classifier = Classifier(pretrained=job.pretrained)
    hardness = Hardness(job.folder / "hardness", len(Patches(job.parts).faces))
    crops = partial(crop_batches, job.parts, hardness_file=job.folder / "hardness")
    typical = [batch.crops for batch in islice(crops(64), 8)]
    with fed(partial(crops, 384 if on_gpu else 64), feeders) as batches:
        train(classifier, batches, learnt=hardness.update)
    save_network(classifier, job.folder, job.name, typical)

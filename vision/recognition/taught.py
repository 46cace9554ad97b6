"""A taught tile set: pictures of its faces, and what the classifier makes of them."""

import hashlib
import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from scorer import HupaiError, Tile
from scorer.language import _
from scorer.tiles import FIVES
from vision.detections import CLASSES, NO_TILE
from vision.recognition.classifier import Classified, softmax

FORMAT = 2
"""Format 2 adds `red`. A set without red fives is still stored as format 1."""

_STEPS, _MOMENTUM = 30, 0.85  # of gradient descent
_LEARNING_RATE = 12.0
_WHOLE_SET = 200  # crops. Fewer take shorter steps, or the momentum would overshoot
_WEIGHT_DECAY = 0.004 / NO_TILE
_MARGIN = 4.0  # by which the true logit should lead
_MOST_RED_ODDS = 4.0  # what is kept of the classifier's own log odds of a five being red


@dataclass(frozen=True)
class Refit:
    """A correction to the classifier's last layer."""

    weights: np.ndarray
    centre: np.ndarray
    red_weights: np.ndarray | None = None
    """None unless red fives were taught."""

    def adjusted(self, logits: np.ndarray, features: np.ndarray) -> np.ndarray:
        """The logits of the faces, corrected."""
        return logits + _directions(features, self.centre) @ self.weights

    def adjusted_red(self, logits: np.ndarray, features: np.ndarray) -> np.ndarray:
        """The logits of being a red five, corrected."""
        if self.red_weights is None:
            return logits
        kept = logits.clip(-_MOST_RED_ODDS, _MOST_RED_ODDS)
        return kept + _directions(features, self.centre) @ self.red_weights


@dataclass(frozen=True, eq=False)
class TaughtSet:
    """Crops rather than weights, so that a taught set outlives the model that it was taught to."""

    faces: tuple[Tile, ...]
    crops: np.ndarray
    """For each of `faces`, one picture as the classifier takes it."""
    red: tuple[bool, ...] = ()
    """For each of `faces`, whether it is a red five. Empty if none is."""

    @property
    def digest(self) -> str:
        """Identifies the content."""
        content = "".join(self.faces).encode() + self.crops.tobytes() + bytes(self.red)
        return hashlib.sha256(content).hexdigest()[:16]

    def refit(self, answers: Classified) -> Refit:
        """Given the answers for `crops`, move the last layer a little, until it names them well."""
        logits, features = answers.logits, answers.features
        truth = np.eye(NO_TILE)[[CLASSES.index(face) for face in self.faces]]
        start = logits[:, :NO_TILE] - _MARGIN * truth
        centre = features.mean(axis=0)
        inputs = _directions(features, centre)
        weights = _fitted(inputs, truth, lambda change: softmax(start + change))
        red_weights = self._red_weights(answers.trait_logits[:, 0], inputs) if self.red else None
        return Refit(weights, centre, red_weights)

    def _red_weights(self, logits: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        """Logistic regression on the fives alone, starting from what the classifier says."""
        fives = np.array([face in FIVES for face in self.faces])
        inputs, truth = inputs[fives], np.array(self.red)[fives]
        start = logits[fives].clip(-_MOST_RED_ODDS, _MOST_RED_ODDS) + _MARGIN * (0.5 - truth)
        return _fitted(inputs, truth, lambda change: 1 / (1 + np.exp(-start - change)))

    def to_bytes(self) -> bytes:
        """The stored form: a NumPy archive."""
        buffer = io.BytesIO()
        version: dict[str, Any] = {"format": FORMAT, "red": self.red} if self.red else {"format": 1}
        np.savez_compressed(buffer, **version, faces=[str(f) for f in self.faces], crops=self.crops)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes, name: str) -> "TaughtSet":
        """Read what `to_bytes` wrote."""
        try:
            archive = np.load(io.BytesIO(data), allow_pickle=False)
            if archive["format"] <= FORMAT:
                faces = tuple(map(Tile, archive["faces"].tolist()))
                red = archive["red"].reshape(len(faces)) if archive["format"] > 1 else ()
                return cls(faces, archive["crops"], tuple(map(bool, red)))
        except Exception:  # zipfile, zlib and NumPy's header parser fail with many types
            message = _("The tile set {name} is damaged. Teach it again.")
            raise HupaiError(message.format(name=name), code="damaged_tile_set") from None
        message = _("The tile set {name} was taught to a newer hupai. Upgrade to use it.")
        raise HupaiError(message.format(name=name), code="newer_tile_set")


def _fitted(
    inputs: np.ndarray, truth: np.ndarray, predict: Callable[[np.ndarray], np.ndarray]
) -> np.ndarray:
    """The weights of a logistic regression. `predict` takes what they add to the logits."""
    weights = np.zeros((inputs.shape[1], *truth.shape[1:]))
    speed, rate = np.zeros_like(weights), _LEARNING_RATE * min(1, len(inputs) / _WHOLE_SET)
    for _step in range(_STEPS):
        slope = inputs.T @ (predict(inputs @ weights) - truth) / len(inputs)
        speed = _MOMENTUM * speed + slope + _WEIGHT_DECAY * weights
        weights -= rate * speed
    return weights


def _directions(features: np.ndarray, centre: np.ndarray) -> np.ndarray:
    offsets = features - centre
    return offsets / np.maximum(np.linalg.norm(offsets, axis=1, keepdims=True), 1e-6)

"""From the features of a term's candidates to the chance that each is its parent."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array, softmax
from lexrel.network import Network, gradients

FILE = Path(__file__).parents[1] / "data" / "placement.npz"
_BATCH, _MOMENTUM = 64, 0.9


class Lessons(NamedTuple):
    """Terms whose parents are known."""

    features: Array  # (terms, candidates, features)
    is_candidate: Array
    is_parent: Array

    def take(self, rows: Array) -> Lessons:
        return Lessons(*(own[rows] for own in self))


@dataclass(frozen=True)
class Ranker:
    """A softmax over the candidates and *none of them*, whose score is 0.

    The network sees each feature, and how far it falls short of the best candidate's.
    """

    names: tuple[str, ...]  # of the features
    centre: Array
    scale: Array
    network: Network
    sharpness: float = 1

    def scores(self, features: Array, is_candidate: Array) -> Array:
        """Shape (terms, candidates + 1): the last is that of *none*."""
        parts = np.array_split(features, 1 + len(features) // 100)
        return _with_none(np.vstack([self.network(self._inputs(p)) for p in parts]), is_candidate)

    def chances(self, features: Array, is_candidate: Array) -> Array:
        """Shape (terms, candidates)."""
        return softmax(self.sharpness * self.scores(features, is_candidate))[:, :-1]

    def fitted(
        self, lessons: Lessons, steps: int, rate: float, pull: float, rng: np.random.Generator
    ) -> Ranker:
        """After gradient descent, in which a `pull` holds the weights near their present values."""
        start = list(vars(self.network).values())
        weights, speeds = [own.copy() for own in start], [np.zeros_like(own) for own in start]
        network = Network(*weights)
        for step in range(steps):
            batch = lessons.take(rng.integers(len(lessons.features), size=_BATCH))
            inputs = self._inputs(batch.features)
            outputs, hidden = network.forward(inputs)
            scores = _with_none(outputs, batch.is_candidate)
            slope = softmax(scores) - softmax(np.where(outcomes(batch), scores, -np.inf))
            found = gradients(network, inputs, hidden, slope[:, :-1].reshape(-1, 1) / _BATCH)
            for weight, first, speed, gradient in zip(weights, start, speeds, found, strict=True):
                speed *= _MOMENTUM
                speed += gradient + pull * (weight - first)
                weight -= rate * (1 - step / steps) * speed
        return replace(self, network=network)

    def _inputs(self, features: Array) -> Array:
        scaled = (features - self.centre) * self.scale
        both = np.concatenate([scaled, scaled - scaled.max(1, keepdims=True)], -1)
        return both.reshape(-1, both.shape[-1])

    def save(self, path: Path) -> None:
        own = {"names": np.array(self.names), "centre": self.centre, "scale": self.scale}
        np.savez(path, allow_pickle=False, **own, **vars(self.network))


def outcomes(lessons: Lessons) -> Array:
    """Shape (terms, candidates + 1): which are right."""
    return np.column_stack([lessons.is_parent, ~lessons.is_parent.any(1)])


def _with_none(outputs: Array, is_candidate: Array) -> Array:
    scores = np.where(is_candidate, outputs.reshape(is_candidate.shape), -np.inf)
    return np.pad(scores, ((0, 0), (0, 1)))


@cache
def shipped_ranker() -> Ranker:
    """What `scripts/fit_placement.py` learned from taxonomies of many fields."""
    with np.load(FILE) as file:
        arrays = dict(file)
    names, centre, scale = (arrays.pop(name) for name in ("names", "centre", "scale"))
    return Ranker(tuple(names.tolist()), centre, scale, Network(**arrays))

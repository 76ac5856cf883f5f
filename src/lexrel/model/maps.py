"""A relation is a map from a word's vector to the vector that its answers lie close to."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from lexrel.arrays import Array, softmax, unit
from lexrel.network import Network


@dataclass
class Scaling:
    """Weighs each dimension. For antonyms, the polarity dimensions get a negative weight."""

    weights: Array

    def __call__(self, vectors: Array) -> Array:
        scaled: Array = vectors[:, : len(self.weights)] * self.weights
        return scaled


@dataclass
class Projection:
    """One matrix a cluster. The gate mixes them, and sees only the query."""

    matrices: Array  # (clusters, dimensions, dimensions)
    gate: Network

    def __call__(self, vectors: Array) -> Array:
        base = vectors[:, : self.matrices.shape[1]]
        return unit(self.mixed(base, softmax(self.gate(base))))

    def mixed(self, base: Array, shares: Array) -> Array:
        predicted = np.zeros_like(base)
        for matrix, share in zip(self.matrices, shares.T, strict=True):
            used = share > 0
            predicted[used] += share[used, None] * (base[used] @ matrix)
        return predicted


@dataclass
class Ranker:
    network: Network

    def __call__(self, vectors: Array) -> Array:
        return self.network(vectors[:, : len(self.network.linear)])


# A map may read and write only the leading, base dimensions.
Map: TypeAlias = Scaling | Projection | Ranker

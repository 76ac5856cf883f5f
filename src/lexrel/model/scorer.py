"""The one learned judge of pairs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

import numpy as np

from lexrel.arrays import Array
from lexrel.network import Network


@dataclass
class PairScorer:
    """From a pair's named features to the log-odds of each relation."""

    features: list[str]  # its inputs; `query.features` says what each name means
    relations: list[str]  # its outputs
    layers: list[Network]  # each reads the output of the one before
    thresholds: dict[str, float]  # each relation's default `min_confidence`

    @classmethod
    def untrained(cls, relations: Sequence[str] = ()) -> PairScorer:
        """One that gives even odds."""
        return cls([], list(relations), [Network.affine(np.zeros((0, len(relations))))], {})

    def pruned(self) -> PairScorer:
        """Without the features that have no weight, so that no query works them out."""
        first, *others = self.layers
        used: Any = first.linear.any(1) | first.inner.any(1)
        first = replace(first, linear=first.linear[used], inner=first.inner[used])
        return replace(self, features=list(compress(self.features, used)), layers=[first, *others])

    def __call__(self, features: Mapping[str, Array], shape: tuple[int, ...]) -> Array:
        """Shape (*shape, relations), from features that broadcast to `shape`."""
        values = feature_matrix(features, self.features, shape)
        for layer in self.layers:
            values = layer(values)
        return values.reshape(*shape, len(self.relations))


def feature_matrix(
    features: Mapping[str, Array], names: list[str], shape: tuple[int, ...]
) -> Array:
    """Shape (pairs, names). A feature that no pair has is 0."""
    planes = np.zeros((len(names), *shape), np.float32)
    for plane, name in zip(planes, names, strict=True):
        if name in features:
            plane[:] = features[name]
    return planes.reshape(len(names), int(np.prod(shape))).T

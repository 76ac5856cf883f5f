"""The one learned judge of pairs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import compress
from math import prod
from typing import Any, TypeAlias

import numpy as np

from lexrel.arrays import Array
from lexrel.network import Network

# Groups of features. Each array's first axis runs over its group's names.
Features: TypeAlias = dict[tuple[str, ...], Array]

HAS_CONTEXT = "has_context"  # the name of a feature
_FARTHEST = 8


@dataclass
class PairScorer:
    """From a pair's named features to the log-odds of each relation."""

    features: list[str]  # its inputs; `query.features` says what each name means
    relations: list[str]  # its outputs
    layers: list[Network]  # each reads the output of the one before
    thresholds: dict[str, float]  # each relation's default `min_confidence`
    # For a query with a context, this has the last word on its own relations. Among its features
    # are the log-odds that this scorer gives, as `relation/logit`.
    in_context: PairScorer | None = None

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

    def __call__(self, features: Features, shape: tuple[int, ...]) -> Array:
        """Shape (*shape, relations), from features that broadcast to `shape`."""
        values = feature_matrix(features, self.features, shape)
        for layer in self.layers:
            values = layer(values)
        logits = values.reshape(*shape, len(self.relations))
        if self.in_context and any(HAS_CONTEXT in names for names in features):
            columns = [self.relations.index(name) for name in self.in_context.relations]
            final = self.in_context(features | self.as_features(logits), shape)
            has_context = feature_matrix(features, [HAS_CONTEXT], shape).reshape(*shape, 1) > 0
            logits[..., columns] = np.where(has_context, final, logits[..., columns])
        return logits

    def as_features(self, logits: Array) -> Features:
        """This scorer's outputs, as features for the one that reads contexts."""
        bounded = np.moveaxis(logits.clip(-_FARTHEST, _FARTHEST), -1, 0)
        return {tuple(f"{name}/logit" for name in self.relations): bounded}

    def threshold(self, relation: str, has_context: bool) -> float:
        own = self.in_context.thresholds if has_context and self.in_context else {}
        return own.get(relation, self.thresholds.get(relation, 0))


def grouped(features: Mapping[str, Array]) -> Features:
    """Features of one shape, as a group."""
    return {tuple(features): np.array([*features.values()], np.float32)}


def feature_matrix(features: Features, names: Sequence[str], shape: tuple[int, ...]) -> Array:
    """Shape (pairs, names). A feature that no group has is 0."""
    planes = np.zeros((len(names) + 1, *shape), np.float32)
    for places, values in zip(_places(tuple(names), *features), features.values(), strict=True):
        planes[places] = values
    return planes[:-1].reshape(len(names), prod(shape)).T


@lru_cache
def _places(names: tuple[str, ...], *groups: tuple[str, ...]) -> list[Array]:
    """Where each group's features are among `names`, or -1."""
    place_of = {name: place for place, name in enumerate(names)}
    return [np.array([place_of.get(name, -1) for name in group], int) for group in groups]

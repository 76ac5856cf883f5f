"""Piecewise projection: one matrix for each cluster of offsets `y - x`."""

from __future__ import annotations

import warnings
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array, row_dots, unit
from lexrel.methods.projection.solve import Method, Solver
from lexrel.model.maps import Projection
from lexrel.network import Network

CLUSTER_CHOICES = (5, 10, 15, 25, 35, 45)
_SAMPLE, _CONTESTANTS = 2000, 500  # validation pairs that choose k, and a weight
_COMMONEST = 4000


class Pairs(NamedTuple):
    x: Array
    y: Array

    @property
    def offsets(self) -> Array:
        offsets: Array = self.y - self.x
        return offsets


class Contest:
    """Validation pairs, and the candidates likeliest to beat their targets: the commonest words,
    and the queries' own neighbours. It ranks nearly as the whole vocabulary would, far faster.
    """

    def __init__(self, validation: Pairs, candidates: Array) -> None:
        """`candidates` are vectors, commonest first."""
        chosen = np.random.default_rng(0).permutation(len(validation.x))[:_CONTESTANTS]
        self.pairs, count = (
            Pairs(validation.x[chosen], validation.y[chosen]),
            min(12, len(candidates)),
        )
        rows = [np.arange(min(_COMMONEST, len(candidates)))]
        for some in np.array_split(self.pairs.x, len(chosen) // 64 + 1):
            rows.append(np.argpartition(some @ candidates.T, -count)[:, -count:].ravel())
        self._rivals = candidates[np.unique(np.concatenate(rows))]
        self._others = self.pairs.x @ self._rivals.T < 1 - 1e-5  # a query is not its own rival

    def merit(self, guesses: Array) -> float:
        """Like the mean reciprocal rank, with more weight on the rest of the top ten."""
        bars = row_dots(guesses, self.pairs.y)[:, None] + 1e-5
        return float(np.mean(1 / (5 + ((guesses @ self._rivals.T > bars) & self._others).sum(1))))


class Clustering(NamedTuple):
    centres: Array
    gate: Network  # guesses the cluster from x alone

    def of(self, offsets: Array) -> Array:
        return _nearest(self.centres, offsets)


def cluster(training: Pairs, validation: Pairs, k: int, seed: int) -> Clustering:
    """k-means on the training offsets. If `k` is 0, the best silhouette on `validation` sets it."""
    offsets = training.offsets
    if k == 1 or len(offsets) < 2:
        return Clustering(offsets.mean(0)[None], Network.affine(np.zeros((offsets.shape[1], 1))))
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression

    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        sizes = sorted({min(size, len(offsets)) for size in ([k] if k else CLUSTER_CHOICES)})
        fits = [KMeans(n, n_init=1, max_iter=25, random_state=seed).fit(offsets) for n in sizes]
        held = (validation.offsets if len(validation.x) else offsets)[:_SAMPLE]
        best = max(fits, key=lambda fit: 0 if k else _silhouette(fit.cluster_centers_, held))
        used, labels = np.unique(_nearest(best.cluster_centers_, offsets), return_inverse=True)
        if len(used) == 1:
            return cluster(training, validation, 1, seed)
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # few pairs a cluster
            gate = LogisticRegression(C=3, max_iter=40).fit(training.x, labels)
    weights, bias = gate.coef_.T, gate.intercept_
    if len(used) == 2:  # one column, for the second cluster against the first
        weights, bias = np.hstack([0 * weights, weights]), np.hstack([0, bias])
    return Clustering(best.cluster_centers_[used], Network.affine(weights, bias))


class Piecewise:
    """One method's solutions on clustered pairs."""

    def __init__(self, method: Method, training: Pairs, clustering: Clustering) -> None:
        self.method, self.clustering = method, clustering
        labels = clustering.of(training.offsets)
        members = (labels == number for number in range(len(clustering.centres)))
        self._solvers = [Solver(method, training.x[rows], training.y[rows]) for rows in members]

    def projection(self, weight: float) -> Projection:
        matrices = np.array([solver.matrix(weight) for solver in self._solvers])
        return Projection(matrices, self.clustering.gate)

    def gold_routed(self, projection: Projection, pairs: Pairs) -> Array:
        """Predictions whose cluster is chosen by the answer: only to compare with the paper."""
        shares = np.eye(len(self._solvers), dtype=np.float32)[self.clustering.of(pairs.offsets)]
        return unit(projection.mixed(pairs.x, shares))

    def best_weight(self, contest: Contest, gold: bool = False) -> float:
        """The λ or α that ranks the validation targets highest."""
        pairs = contest.pairs

        def merit(weight: float) -> float:
            projection = self.projection(weight)
            return contest.merit(
                self.gold_routed(projection, pairs) if gold else projection(pairs.x)
            )

        grid = self.method.grid
        return max(grid, key=merit) if len(grid) > 1 and len(pairs.x) else grid[0]


def _nearest(centres: Array, points: Array) -> Array:
    nearest: Array = (points @ centres.T - row_dots(centres, centres) / 2).argmax(1)
    return nearest


def _silhouette(centres: Array, points: Array) -> float:
    from sklearn.metrics import silhouette_score

    labels = _nearest(centres, points)
    return float(silhouette_score(points, labels)) if 1 < len(set(labels)) < len(points) else -1

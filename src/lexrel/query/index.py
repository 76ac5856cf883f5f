"""The vector search: the rows with the highest inner product with a query, plus a prior."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import simsimd

from lexrel.arrays import Array, best_by_group
from lexrel.language.words import POS_BITS
from lexrel.model.space import Space

_FEW = 8  # for up to so many queries, int8 products beat a conversion for BLAS
_FIRST_ROWS = 1024  # about so many are read in full, to learn what score is worth keeping
_POS_WEIGHT = 0.5  # of a cluster's share of the right part of speech, in its promise
_PEAK_WEIGHT = 0.3  # of its highest prior, beside the mean
NEVER = np.float32(-1e9)  # the prior of a row that is no answer


@dataclass
class Index:
    space: Space
    centres: Array  # (clusters, dimensions), in codes
    prior: Array  # for each row
    pos: Array  # each row's parts of speech; all of them if unknown
    probes: int  # how many clusters a query reads by default

    def search(self, queries: Array, pos: Array, count: int, probes: int | None = None) -> Array:
        """Shape (queries, count): rows that share a part of speech in `pos`, best first, or -1.

        Queries may have only the space's leading dimensions.
        """
        codes, step = self._quantised(queries)
        probed = self.cluster_order(queries, pos)[:, : probes or self.probes]
        if len(queries) <= _FEW:
            found = [
                self._one(*query, count) for query in zip(codes, step, probed, pos, strict=True)
            ]
            return np.array(found).reshape(len(queries), count)
        return self._many(codes * step[:, None], probed, pos, count)

    def cluster_order(self, queries: Array, pos: Array) -> Array:
        """For each query, the clusters from the most promising to the least."""
        width = queries.shape[1]
        nearness = (queries * self.space.steps[:width]) @ self.centres[:, :width].T
        nearness -= nearness.sum(1, keepdims=True) / len(self.centres)
        spread = np.sqrt(np.vecdot(nearness, nearness) / len(self.centres))[:, None]
        nearness += _POS_WEIGHT * spread * self._log_pos_shares.take(pos, 0)
        order: Array = (-self._cluster_priors - nearness).argsort()
        return order

    @cached_property
    def _log_pos_shares(self) -> Array:
        """Shape (masks, clusters): how much of each cluster shares a part of speech with a mask."""
        bounds, masks = self.space.bounds, np.arange(POS_BITS + 1)
        runs = zip(bounds[:-1].tolist(), bounds[1:].tolist(), strict=True)
        counts = np.array([np.bincount(self.pos[a:b], minlength=len(masks)) for a, b in runs])
        shares = (masks[:, None] & masks > 0) @ counts.T / np.diff(bounds)
        return np.log(shares + 1e-6, dtype=np.float32)

    @cached_property
    def _cluster_priors(self) -> Array:
        """Between the mean and the highest prior of each cluster's answers."""
        starts, answers = self.space.bounds[:-1], self.prior > NEVER
        counts = np.add.reduceat(answers, starts, dtype=np.float32)
        means = np.add.reduceat(self.prior * answers, starts) / np.maximum(counts, 1)
        peaks = np.maximum.reduceat(self.prior, starts)
        return np.where(counts, means + _PEAK_WEIGHT * (peaks - means), NEVER)

    def _quantised(self, queries: Array) -> tuple[Array, Array]:
        scaled = queries * self.space.steps[: queries.shape[1]]
        step = np.maximum(np.abs(scaled).max(1), 1e-12) / 127
        return np.rint(scaled / step[:, None]).astype(np.int8), step

    def _one(self, query: Array, step: float, clusters: Array, pos: int, count: int) -> Array:
        is_read = np.zeros(len(self.centres) + 2, bool)
        is_read[clusters + 1] = True
        # Neighbouring clusters are read as one run.
        starts, ends = self.space.bounds[is_read[1:] != is_read[:-1]].reshape(-1, 2).T
        runs = list(map(slice, starts.tolist(), ends.tolist()))
        codes, query = self.space.codes[:, : len(query)], query[None]
        # SimSIMD's `out` argument corrupts the reference count of None, so it is not used.
        scores = [simsimd.dot(codes[run], query, out_dtype="float32") for run in runs]
        totals = np.concatenate(scores, None, dtype=np.float32)
        totals *= step
        totals += np.concatenate([self.prior[run] for run in runs])
        totals += NEVER * (np.concatenate([self.pos[run] for run in runs]) & pos == 0)
        sample = totals[:: 1 + len(totals) // (100 * count)]  # its best are a floor for the rest
        (best,) = (totals >= np.maximum(_kth_best(sample, count), NEVER / 2)).nonzero()
        best = best[(-totals[best]).argsort(kind="stable")[:count]]
        rows, run_ends = np.full(count, -1), (ends - starts).cumsum()
        rows[: len(best)] = best + (ends - run_ends)[run_ends.searchsorted(best, "right")]
        return rows

    def _many(self, queries: Array, probed: Array, pos: Array, count: int) -> Array:
        """Read each cluster once, for all the queries that probe it."""
        bounds = self.space.bounds
        queries = np.column_stack([queries, np.ones(len(queries), np.float32)])
        first = 1 + max(_FIRST_ROWS, 8 * count) * (len(bounds) - 1) // bounds[-1]
        floor = self._floor(queries, probed[:, :first], pos, count)
        floor[pos == 0] = np.inf
        found, size = [], 0
        for run, askers, _ in self._by_cluster(probed):
            scores = self._scores(queries[askers], run)
            hits = np.flatnonzero(scores >= floor[askers, None])
            asker, row = askers[hits // scores.shape[1]], hits % scores.shape[1] + run.start
            fits = self.pos[row] & pos[asker] > 0
            found.append((asker[fits], row[fits], scores.ravel()[hits[fits]]))
            size += len(found[-1][0])
            if size > 5 * count * len(queries):  # so memory is bounded
                asker, row, score = map(np.concatenate, zip(*found, strict=True))
                best = best_by_group(asker, np.arange(len(row)), score, len(queries), count)
                floor = np.where(best[:, -1] >= 0, score[best[:, -1]], floor)
                kept = best[best >= 0]
                found, size = [(asker[kept], row[kept], score[kept])], len(kept)
        asker, row, score = map(np.concatenate, zip(*found, strict=True))
        return best_by_group(asker, row, score, len(queries), count)

    def _floor(self, queries: Array, probed: Array, pos: Array, count: int) -> Array:
        """A score that `count` rows of these clusters reach, for each query."""
        best = np.full((*probed.shape, count), NEVER)
        for run, askers, turn in self._by_cluster(probed):
            scores = self._scores(queries[askers], run)
            scores += NEVER * (self.pos[run] & pos[askers, None] == 0)
            kept = min(count, scores.shape[1])
            best[askers, turn, :kept] = np.partition(scores, -kept)[:, -kept:]
        floor: Array = np.maximum(_kth_best(best.reshape(len(best), -1), count), NEVER / 2)
        return floor - np.float32(1e-4)  # the same product may round differently next time

    def _by_cluster(self, probed: Array) -> list[tuple[slice, Array, Array]]:
        """Each probed cluster's rows, the queries that probe it, and its place in their lists."""
        clusters, bounds = probed.ravel().astype(np.uint16), self.space.bounds.tolist()
        askers, turns = np.divmod(np.argsort(clusters, kind="stable"), probed.shape[1])
        ends = np.cumsum(np.bincount(clusters)).tolist()
        return [
            (slice(bounds[cluster], bounds[cluster + 1]), askers[start:end], turns[start:end])
            for cluster, (start, end) in enumerate(zip([0, *ends], ends, strict=False))
            if start < end
        ]

    def _scores(self, queries: Array, run: slice) -> Array:
        """The prior is one more column, which the queries meet with a 1."""
        block = np.empty((run.stop - run.start, queries.shape[1]), np.float32)
        block[:, :-1] = self.space.codes[run, : block.shape[1] - 1]
        block[:, -1] = self.prior[run]
        scores: Array = queries @ block.T
        return scores


def _kth_best(scores: Array, k: int) -> Array:
    k = min(k, scores.shape[-1])
    kth: Array = np.partition(scores, -k)[..., -k]
    return kth

"""The search index: clusters of similar words, and how many of them a query has to read."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import sparse

from lexrel.arrays import Array, unit
from lexrel.model.space import Space
from lexrel.query.features import Candidates, Describer
from lexrel.query.pipeline import Pipeline
from lexrel.query.retrieve import WEAK
from lexrel.threads import side_by_side
from lexrel.training.fit import COMMON_ENOUGH

_MIN_WORDS = 20_000  # fewer are simply all read
_SAMPLE_PER_CLUSTER = 100
_ROUNDS = (0.25, 0.25, 0.5, 0.5, 1, 1)  # the share of the sample that each reads
_POLARITY_WEIGHT = 0.3  # about its weight in queries
# Priors follow commonness, and answers share a part of speech, so these are dimensions too.
_COMMONNESS_WEIGHT, _POS_WEIGHT = 2.3, 0.4
_BLOCK = 8192
_TOP, _RECALL = 10, 0.992


def is_clustered(space: Space) -> bool:
    """Polarity alone is spread too evenly for a search to skip any of it."""
    return len(space.codes) >= _MIN_WORDS and space.base_dimensions > 0


def cluster_rows(
    space: Space, commonness: Array, pos: Array, rng: np.random.Generator, threads: int
) -> Array:
    """Each word's cluster, by spherical k-means."""
    words = len(commonness)
    if not is_clustered(space):
        return np.arange(words) // _BLOCK
    from scipy.cluster import hierarchy

    usual = np.minimum(commonness, COMMON_ENOUGH)
    bits = unit(pos[:, None] >> np.arange(4) & 1)
    extra = np.column_stack([_COMMONNESS_WEIGHT * (usual - usual.mean()), _POS_WEIGHT * bits])

    def points(rows: Array) -> Array:
        base, polarity = space.split(space.vectors(rows))
        return np.column_stack([base, polarity * _POLARITY_WEIGHT, extra[rows]])

    def nearest(rows: Array, vectors_of: Callable[[Array], Array], centres: Array) -> Array:
        def of_block(block: Array) -> Array:
            found: Array = (vectors_of(block) @ centres.T).argmax(1)
            return found

        blocks = np.array_split(rows, len(rows) // _BLOCK + 1)
        return np.concatenate(side_by_side([partial(of_block, own) for own in blocks], threads))

    present = np.flatnonzero(space.codes.any(1))
    count = int(1.5 * len(present) ** 0.5) + 1
    luck = 3 * usual[present] + rng.gumbel(size=len(present))  # finer clusters for common words
    sample = rng.permutation(present[np.argsort(-luck)[: count * _SAMPLE_PER_CLUSTER]])
    vectors = points(sample)
    centres = unit(vectors[:count])
    for share in _ROUNDS:
        read = np.arange(int(share * len(sample)))
        members = (
            np.ones(len(read), np.float32),
            (nearest(read, vectors.__getitem__, centres), read),
        )
        centres = unit(sparse.csr_array(members, shape=(count, len(sample))) @ vectors)
    if count > 1:  # a search reads neighbouring clusters as one run, so like ones stand together
        centres = centres[hierarchy.leaves_list(hierarchy.ward(centres))]
    labels = count + np.arange(words) // _BLOCK  # for the words without a vector
    labels[present] = nearest(present, points, centres)
    return labels


def measure_probes(pipeline: Pipeline, rows: Array, threads: int) -> dict[str, int]:
    """For each relation, how many clusters hold nearly all that a search adds for these rows."""
    tables = pipeline.tables
    if not is_clustered(tables.space):
        return dict.fromkeys(tables.predictors, len(tables.centres))
    describer = pipeline.describe([pipeline.encoder.entry(row) for row in rows.tolist()])
    jobs = [partial(_probes, pipeline, describer, name) for name in tables.predictors]
    return dict(zip(tables.predictors, side_by_side(jobs, threads), strict=True))


def _probes(pipeline: Pipeline, describer: Describer, relation: str) -> int:
    tables, retriever = pipeline.tables, pipeline.retriever(relation)
    candidates = retriever.candidates(describer, _TOP, exact=True)
    scores = pipeline.judge.score(describer, Candidates(candidates))
    number = tables.relations.index(relation)
    confidence = scores.confidences()[number] * ~scores.certain[number]
    is_weak = confidence < min(WEAK, tables.scorer.threshold(relation, has_context=False))
    candidates, pos = np.where(is_weak, -1, candidates), retriever.wanted_pos(describer.queries)
    best = np.take_along_axis(candidates, np.argsort(-confidence)[:, :_TOP], 1)
    # What the graph's paths reach needs no search.
    is_searched = (best[..., None] != retriever.by_paths(describer, pos, _TOP)[:, None]).all(-1)
    homes = np.searchsorted(tables.space.bounds, best, "right") - 1
    turns = np.argsort(retriever.index.cluster_order(describer.mapped[relation], pos))
    needed = (np.take_along_axis(turns, homes, 1) * is_searched)[best >= 0]
    return int(np.quantile(needed, _RECALL)) + 1 if len(needed) else len(tables.centres)

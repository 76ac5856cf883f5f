"""Rescore: what is known about a query and a candidate, for the network that gives confidence."""

from __future__ import annotations

import numpy as np

from lexrel.arrays import Array
from lexrel.model.encode import Queries
from lexrel.model.listed import Listed
from lexrel.model.tables import Predictor, Tables
from lexrel.model.vocabulary import IN_LEXICON, PHRASE, ends_of

# The order is part of the file format.
FEATURES = (
    "score",
    "first_votes",
    "second_votes",
    "related",
    "alike",
    "prior",
    "commonness",
    "commonness_gap",
    "in_lexicon",
    "is_phrase",
    "times_an_answer",
    "shared_start",
    "shared_end",
    "ends_the_query",
    "ends_with_the_query",
    "query_aptness",
    "query_opposition",
    "query_best",
    "query_commonness",
    "query_in_lexicon",
    "query_is_phrase",
)


def pair_features(
    tables: Tables,
    predictor: Predictor,
    inverse: Listed,
    queries: Queries,
    mapped: Array,
    rows: Array,
    votes: Array,
    vectors: Array | None = None,
) -> Array:
    """Shape (queries, candidates, FEATURES), for candidate `rows` of shape (queries, candidates).

    `vectors` stands in for the rows' own, where candidates lie outside the vocabulary.
    """
    space, words = tables.space, tables.vocabulary
    probes = np.zeros((*queries.vectors.shape, 3), np.float32)
    cut = space.base_dimensions
    probes[:, : mapped.shape[1], 0] = mapped
    probes[:, :cut, 1], probes[:, cut:, 2] = space.split(queries.vectors)
    if vectors is None:
        products = space.codes.take(rows, 0).astype(np.float32) @ (probes * space.steps[:, None])
    else:
        products = vectors @ probes
    known, query_known, heads = rows >= 0, queries.heads[:, None] >= 0, queries.heads[:, None]
    prior, flags = predictor.priors(rows) * known, words.flags[rows] * known
    first, last, length = words.ends(np.maximum(rows, 0))
    query_first, query_last, query_length = (part[:, None] for part in ends_of(queries.texts))
    shorter = np.minimum(length, query_length) * known
    shared_end = np.minimum(_equal_low_bytes(last, query_last), shorter)
    nested = known & (shared_end >= np.minimum(shorter, 8))
    commonness = words.commonness[rows] * known
    query_commonness = words.commonness[heads].astype(np.float32) * query_known
    score = products[..., 0] + prior
    columns = (
        score,
        np.sqrt(votes[..., 0]),
        np.sqrt(votes[..., 1]),
        products[..., 1],
        products[..., 2],
        prior,
        commonness,
        np.abs(commonness - query_commonness),
        flags & IN_LEXICON > 0,
        flags & PHRASE > 0,
        np.log1p(inverse.counts[rows] * known, dtype=np.float32),
        np.minimum(_equal_low_bytes(first, query_first), shorter),
        shared_end,
        nested & (length < query_length),
        nested & (length > query_length),
        predictor.aptness(queries.vectors[:, :cut]).clip(-6, 3) if predictor.aptness else 0,
        (-products[..., 1].clip(0) * products[..., 2] * known).max(1, keepdims=True),
        score.max(1, keepdims=True, where=known, initial=-9),
        query_commonness,
        ((queries.rows >= 0) & (words.flags[queries.rows] & IN_LEXICON > 0))[:, None],
        np.array([" " in text for text in queries.texts])[:, None],
    )
    features = np.empty((len(FEATURES), *rows.shape), np.float32)
    for plane, column in zip(features, columns, strict=True):
        plane[:] = column
    return features.transpose(1, 2, 0)


def _equal_low_bytes(a: Array, b: Array) -> Array:
    differing = a ^ b
    count: Array = np.bitwise_count(~differing & (differing - np.uint64(1))) >> 3
    return count

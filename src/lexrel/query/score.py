"""Score: each pair's confidence in every relation. All candidates come this way."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array, sigmoid
from lexrel.language.english import is_function_word
from lexrel.lexicon.relations import contrary
from lexrel.model.graph import LISTED, SURE
from lexrel.model.tables import Tables
from lexrel.model.vocabulary import HAS_VECTOR
from lexrel.query.features import NO_CANDIDATE, Candidates, Describer
from lexrel.query.reading import Queries

_SUREST = 30  # log-odds; only a certain pair has confidence 1, and only an impossible one 0


class Scores(NamedTuple):
    """Each has shape (relations, queries, candidates), in the order of `Tables.relations`."""

    chances: Array  # as the scorer gives them, relation by relation
    listed: Array
    certain: Array

    def confidences(self) -> Array:
        """One distribution for each pair: what the relations leave of 1 is the chance of none.

        A pair that is certain in some relations has confidence 1 in those, and 0 in the others.
        """
        return np.where(self.certain.any(0), self.certain, self.shares())

    def shares(self) -> Array:
        """The chances, cut to a sum of at most 1. The likeliest relation keeps all of its own.

        So *price* is no worse a synonym of *cost* for also being a kind of it.
        """
        likeliest = self.chances.max(0, initial=0)
        is_likeliest = (self.chances == likeliest) & ((self.chances == likeliest).cumsum(0) == 1)
        others = self.chances.sum(0) - likeliest
        scale = np.minimum((1 - likeliest) / np.maximum(others, 1e-300), 1)
        return np.where(is_likeliest, self.chances, self.chances * scale)


def score(tables: Tables, describer: Describer, candidates: Candidates) -> Scores:
    rows, queries = candidates.rows, describer.queries
    shape = (len(tables.relations), *rows.shape)
    scores = Scores(np.zeros(shape), np.zeros(shape, bool), np.zeros(shape, bool))
    outputs = [tables.relations.index(name) for name in tables.scorer.relations]
    for part, features in describer.blocks(candidates):
        logits = tables.scorer(features, rows[part].shape).transpose(2, 0, 1)
        scores.chances[outputs, part] = sigmoid(logits.clip(-_SUREST, _SUREST).astype(np.float64))
        _mark_listed(tables, features, scores, part)
    flags = tables.vocabulary.flags[rows.clip(0)]
    has_vectors = queries.vectors.any(1, keepdims=True) & ((rows < 0) | (flags & HAS_VECTOR > 0))
    has_vectors &= ~_are_function_words(tables, queries)[:, None]
    is_pair = (rows != NO_CANDIDATE) & (rows != queries.rows[:, None])
    for number, name in enumerate(tables.relations):
        predictable = has_vectors & (name in tables.predictors)
        opposite = contrary(name, tables.both_ways)
        if opposite in tables.relations:
            predictable &= ~scores.listed[tables.relations.index(opposite)]
        scores.chances[number] *= is_pair & (scores.listed[number] | predictable)
    return scores


def _are_function_words(tables: Tables, queries: Queries) -> Array:
    """Those that the lexicon knows first as such. Their neighbours are no synonyms of theirs."""
    senses, found = tables.graph.senses, np.zeros(len(queries.rows), bool)
    for at, text in enumerate(queries.texts if tables.language == "en" else ()):
        if is_function_word(text) and (own := senses.of_word(queries.rows[at])):
            found[at] = not senses.pos[senses.concepts[own[0]]]
    return found


def _mark_listed(
    tables: Tables, features: Mapping[str, Array], scores: Scores, part: slice
) -> None:
    for number, name in enumerate(tables.relations):
        for kind in (kind for kind in LISTED if f"{name}/{kind}" in features):
            is_linked = features[f"{name}/{kind}"] > 0
            scores.listed[number, part] |= is_linked
            if kind in SURE:
                scores.certain[number, part] |= is_linked

"""Score: each pair's confidence in every relation. All candidates come this way."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array, sigmoid
from lexrel.language.english import is_function_word
from lexrel.lexicon.relations import contrary
from lexrel.model.graph import LISTED, SURE
from lexrel.model.tables import Tables
from lexrel.model.vocabulary import HAS_VECTOR
from lexrel.query.features import NO_CANDIDATE, Candidates, Describer
from lexrel.query.paths import named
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
        others = self.chances.sum(0) - likeliest
        shares: Array = self.chances * np.minimum((1 - likeliest) / np.maximum(others, 1e-300), 1)
        if len(shares):
            is_likeliest = self.chances.argmax(0) == np.arange(len(shares))[:, None, None]
            np.copyto(shares, self.chances, where=is_likeliest)
        return shares


class Judge:
    """Scores candidates with one model's scorer, whose paths have these `names`."""

    def __init__(self, tables: Tables, names: Sequence[str]) -> None:
        self._tables, relations = tables, tables.relations
        self._outputs = np.array([relations.index(name) for name in tables.scorer.relations], int)
        self._is_predicted = np.isin(relations, [*tables.predictors])[:, None, None]
        # Shape (relations, paths) twice over: the paths that list a pair, and that make it certain.
        linking = [np.isin(names, named(r, kinds)) for kinds in (LISTED, SURE) for r in relations]
        self._linking = np.array(linking, np.float32).reshape(-1, len(names))
        opposites = [contrary(name, tables.both_ways) for name in relations]
        self._has_contrary = np.array([name in relations for name in opposites])[:, None, None]
        self._contraries = [relations.index(name) if name in relations else 0 for name in opposites]

    def score(self, describer: Describer, candidates: Candidates) -> Scores:
        tables, rows, queries = self._tables, candidates.rows, describer.queries
        shape = (len(tables.relations), *rows.shape)
        chances, linked = np.zeros(shape), np.zeros((2, *shape), bool)
        for part, features in describer.blocks(candidates):
            logits = tables.scorer(features, rows[part].shape).transpose(2, 0, 1)
            logits = np.clip(logits, -_SUREST, _SUREST, dtype=np.float64, order="C")
            chances[self._outputs, part] = sigmoid(logits)
            strengths = features[describer.evidence.names]
            totals = self._linking @ strengths.reshape(len(strengths), -1)
            linked[:, :, part] = totals.reshape(linked[:, :, part].shape) > 0
        (listed, certain), owners = linked, candidates.owners
        is_readable = queries.vectors.any(1) & ~_are_function_words(tables, queries)
        flags = tables.vocabulary.flags.take(rows, mode="clip")
        has_vectors = is_readable[owners, None] & ((rows < 0) | (flags & HAS_VECTOR > 0))
        is_contradicted = listed.take(self._contraries, 0) & self._has_contrary
        is_pair = (rows != NO_CANDIDATE) & (rows != queries.rows[owners, None])
        chances *= is_pair & (listed | (has_vectors & self._is_predicted & ~is_contradicted))
        return Scores(chances, listed, certain)


def _are_function_words(tables: Tables, queries: Queries) -> Array:
    """Those that the lexicon knows first as such. Their neighbours are no synonyms of theirs."""
    senses, found = tables.graph.senses, np.zeros(len(queries.rows), bool)
    for at, text in enumerate(queries.texts if tables.language == "en" else ()):
        if is_function_word(text) and (own := senses.of_word(queries.rows[at])):
            found[at] = not senses.pos[senses.concepts[own[0]]]
    return found

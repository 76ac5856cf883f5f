"""Ranks the concepts of one taxonomy as parents of new terms."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array
from lexrel.lexicon.concepts import Concept
from lexrel.taxonomy.adaptation import FEWEST_LEAVES, MOST_LEAVES, Accuracy, adapted, left_out
from lexrel.taxonomy.candidates import Candidates, Index
from lexrel.taxonomy.descriptions import Describer
from lexrel.taxonomy.hints import find_hints
from lexrel.taxonomy.ranker import shipped_ranker
from lexrel.taxonomy.tree import Taxonomy

_BATCH = 2000  # terms whose features are held at once
_NONE = np.zeros(0, np.int64)
# Nothing fits a term that is this unsure, and is further from every concept than nearly all leaves.
_UNSURE, _FURTHEST_SHARE, _USUAL_FURTHEST = 0.3, 0.03, 0.25


class Ranking(NamedTuple):
    """Each has a row for every term. Terms are numbered on from the taxonomy's concepts."""

    parents: Array  # best first, then -1
    chances: Array
    fits: Array  # whether any concept does


class Placer:
    """Making one reads all labels, and adapts the shipped ranker to the taxonomy's leaves."""

    def __init__(self, taxonomy: Taxonomy, terms: list[Concept], describer: Describer) -> None:
        self._taxonomy, self._terms, self._describer = taxonomy, terms, describer
        self._is_defined = np.array([bool(term.definition) for term in terms], bool)
        grown = taxonomy.with_terms(terms, [[] for _ in terms])
        self._all = describer.describe(grown.concepts, bool(self._is_defined.any()))
        self._old = self._all.take(slice(len(taxonomy)))
        self._new = self._all.take(slice(len(taxonomy), None))
        self._hints = find_hints(grown.labels[len(taxonomy) :], grown, describer)
        self._ranker, self._least_nearness = shipped_ranker(), _USUAL_FURTHEST
        self.accuracy: Accuracy | None = None
        if len(taxonomy.leaves) >= FEWEST_LEAVES:
            self._adapt(np.random.default_rng(0))

    def rank(self) -> Ranking:
        """A term whose head or hypernym is another new term is ranked again, with that in place."""
        taxonomy, rows = self._taxonomy, np.arange(len(self._terms))
        ranking = self._ranked(Index(taxonomy, self._old, _NONE), rows)
        hinted = self._hints.concepts - len(taxonomy)
        is_new = (hinted >= 0) & (hinted != rows[:, None])
        if is_new.any():
            is_parent = np.isin(rows, hinted[is_new])
            places = np.where(is_parent & ranking.fits, ranking.parents[:, 0], -1).tolist()
            grown = taxonomy.with_terms(self._terms, [[own] * (own >= 0) for own in places])
            index = Index(grown, self._all, len(taxonomy) + rows[~is_parent])
            again = rows[is_new.any(1)]
            for whole, part in zip(ranking, self._ranked(index, again), strict=True):
                whole[again] = part
        return ranking

    def _adapt(self, rng: np.random.Generator) -> None:
        taxonomy = self._taxonomy
        leaves = rng.permutation(taxonomy.leaves)[:MOST_LEAVES]
        # The leaves stand for the terms, so no more of them may have definitions.
        terms = self._old.take(leaves).undefined(rng.random(len(leaves)) >= self._is_defined.mean())
        # A user's model may have learned the leaves' parents, and its hints would give them away.
        labels = ["" if self._describer.is_own else taxonomy.labels[leaf] for leaf in leaves]
        hints = find_hints(labels, taxonomy, self._describer)
        lessons, found = left_out(taxonomy, self._old, leaves, terms, hints)
        self._ranker, self.accuracy = adapted(self._ranker, lessons, rng)
        self._least_nearness = float(np.quantile(found.nearness, _FURTHEST_SHARE))

    def _ranked(self, index: Index, rows: Array) -> Ranking:
        parts = [
            self._scored(
                index.candidates(
                    self._new.take(some), self._hints.take(some), len(self._taxonomy) + some
                )
            )
            for some in np.array_split(rows, 1 + len(rows) // _BATCH)
        ]
        return Ranking(*map(np.concatenate, zip(*parts, strict=True)))

    def _scored(self, found: Candidates) -> Ranking:
        chances = self._ranker.chances(found.features, found.concepts >= 0)
        order = np.argsort(-chances, 1, stable=True)
        fits = (chances.max(1) >= _UNSURE) | (found.nearness > self._least_nearness)
        parents, chances = (np.take_along_axis(a, order, 1) for a in (found.concepts, chances))
        return Ranking(parents, chances, fits)

"""Fitting each relation's confidence on the pairs that a trial model did not see."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from lexrel.arrays import Array, pair_keys
from lexrel.descent import fit_classifier
from lexrel.lexicon.links import among, keys
from lexrel.model.encode import Queries, Reading, TextEncoder
from lexrel.model.rescore import FEATURES
from lexrel.model.search import POOL, Search
from lexrel.model.tables import Tables
from lexrel.model.vocabulary import HAS_VECTOR, POS_BITS
from lexrel.model.votes import Votes
from lexrel.network import Network

_HIDDEN = 32
# With fewer right answers than these, a judge is linear, or looks at few features.
_FOR_HIDDEN, _FOR_ALL_FEATURES = 400, 80
_FEW_FEATURES = ("score", "alike")


@dataclass
class Examples:
    features: list[Array] = field(default_factory=list)
    labels: list[Array] = field(default_factory=list)

    @property
    def positives(self) -> int:
        return sum(map(np.count_nonzero, self.labels))

    def judge(self, rescored: bool, calibrated: bool, rng: np.random.Generator) -> Network:
        if not self.positives:
            return Network.affine(np.eye(len(FEATURES), 1) / 100, -5)
        features, labels = np.concatenate(self.features), np.concatenate(self.labels)[:, None]
        if rescored and calibrated and self.positives >= _FOR_ALL_FEATURES:
            return fit_classifier(features, labels, _HIDDEN * (self.positives >= _FOR_HIDDEN), rng)
        if rescored:
            return fit_classifier(features * np.isin(FEATURES, _FEW_FEATURES), labels, 0, rng, 300)
        line = fit_classifier(features[:, :1], labels, 0, rng, steps=800)
        slope = max(line.linear.item(), 0.01)  # so that the ranking stays the method's own
        bias = line.bias + (line.linear.item() - slope) * features[:, 0].mean()
        return Network.affine(np.eye(len(FEATURES), 1) * slope, bias)


@dataclass
class Evidence:
    """One relation's examples: of candidates that a search finds, and of ones that a user gives."""

    found: Examples = field(default_factory=Examples)
    given: Examples = field(default_factory=Examples)

    def collect(
        self,
        search: Search,
        rows: Array,
        truth: Array,
        seen: Array,
        rivals: Array,
        rng: np.random.Generator,
    ) -> None:
        """Ask about `rows`. All the links are in `truth`, `seen` are those that the model lists,
        and `rivals` are of other relations.
        """
        queries = queries_for(search.tables, rows)
        if not len(queries.rows):
            return
        truth, seen = (links[np.isin(links["x"], rows)] for links in (truth, seen))
        truth = truth[np.argsort(keys(truth))]
        present = search.tables.vocabulary.flags & HAS_VECTOR > 0
        pool, votes = search.candidates(queries, POOL)
        hidden = _some(truth[~among(truth, seen)], queries.rows, 3, rng)
        strays = [rng.permutation(hidden[:, 0]) for _ in range(4)]
        near = rng.permuted(pool, axis=1)[:, :1]
        given = np.column_stack([hidden, *strays, near, _some(rivals, queries.rows, 2, rng)])
        for examples, candidates in ((self.found, pool), (self.given, given)):
            asked = pair_keys(queries.rows[:, None], candidates).ravel()
            used = (
                present[candidates] & (candidates >= 0) & (candidates != queries.rows[:, None])
            ).ravel()
            used &= ~np.isin(asked, keys(seen))
            examples.features.append(_features(search, queries, candidates, votes)[used])
            examples.labels.append(_labels(asked[used], truth, graded=examples is self.found))


def queries_for(tables: Tables, rows: Array) -> Queries:
    """Of those rows that have a vector."""
    words = tables.vocabulary
    rows = rows[words.flags[rows] & HAS_VECTOR > 0]
    readings = [Reading(words[row], row, words.flags[row] & POS_BITS) for row in rows.tolist()]
    return TextEncoder(tables).queries(readings)


def _features(search: Search, queries: Queries, rows: Array, votes: Votes) -> Array:
    return np.concatenate(list(search.features(queries, rows, votes)))


def _labels(asked: Array, truth: Array, graded: bool) -> Array:
    """If `graded`, an answer for a rare sense, or one only derived, counts as partly right."""
    if not len(truth):
        return np.zeros(len(asked), np.float32)
    at = np.searchsorted(keys(truth), asked).clip(max=len(truth) - 1)
    worth = np.minimum(2 * truth["x_weight"][at] * truth["y_weight"][at] ** 0.5, 1) if graded else 1
    labels: Array = ((keys(truth)[at] == asked) * worth).astype(np.float32)
    return labels


def _some(links: Array, rows: Array, count: int, rng: np.random.Generator) -> Array:
    """Shape (rows, count): answers of each row, drawn without repeats, or -1."""
    links = links[np.isin(links["x"], rows)]
    links = links[np.lexsort((-links["x_weight"] * rng.random(len(links)), links["x"]))]
    start, end = (np.searchsorted(links["x"], rows, side)[:, None] for side in ("left", "right"))
    at = start + np.arange(count)
    answers: Array = np.append(links["y"], -1)[np.where(at < end, at, -1)]
    return answers

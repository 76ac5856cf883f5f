"""Fitting each relation's confidence on the pairs that a trial model did not see."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from lexrel.arrays import Array, pair_keys, sigmoid
from lexrel.descent import fit_classifier
from lexrel.lexicon.links import among, keys
from lexrel.model.encode import Queries, Reading, TextEncoder
from lexrel.model.rescore import FEATURES
from lexrel.model.search import Search
from lexrel.model.tables import Tables
from lexrel.model.vocabulary import HAS_VECTOR, POS_BITS
from lexrel.model.votes import Votes
from lexrel.network import Network

_HIDDEN = 32
# With fewer right answers than these, a judge is linear, or looks at few features.
_FOR_HIDDEN, _FOR_ALL_FEATURES = 400, 80
_FEW_FEATURES = ("score", "alike")
_IN_THE_SCORE = ("related", "commonness", "prior", "times_an_answer", "in_lexicon")
_IN_THE_ANCHOR = (*_IN_THE_SCORE, "commonness_gap", "second_votes")
_OF_THE_QUERY = [name for name in FEATURES if name.startswith("query")]
_OF_THE_POOL = ("query_opposition", "query_best")

# What a judge looks at: the search's score, a few features, or all. The last four are also held
# close to a plain sum of features, chosen on development data. That matters most for opposites: a
# thesaurus's antonyms are rarer words than people think of, and a free judge learns that taste.
Style: TypeAlias = Literal[
    "score", "few", "all", "targets", "synonyms", "opposites", "given opposites"
]
_ANCHORS: dict[str, dict[str, float]] = {
    "targets": {"score": 0.3},
    "synonyms": {"alike": 3, "second_votes": -5},
    "opposites": {"score": 1.8, "second_votes": 2.6, "commonness_gap": -0.015},
    "given opposites": {"alike": -10, "related": 3.5},
}
# A word with a clear opposite has none on its own side, as *tenant* is on that of *landlord*.
_SAME_SIDE, _SAME_SIDE_FROM, _SAME_SIDE_COST = {"alike": 1.0, "query_opposition": 2.0}, 1.2, -7.5


class Answers(NamedTuple):
    truth: Array  # the listed links and the derived ones
    listed: Array
    seen: Array  # the links that the model under test lists
    rivals: Array  # links of other relations


@dataclass
class Examples:
    features: list[Array] = field(default_factory=list)
    labels: list[Array] = field(default_factory=list)  # how right each pair is, and if it is listed

    @property
    def positives(self) -> int:
        return sum(int(np.count_nonzero(labels[:, 0])) for labels in self.labels)

    def judge(self, style: Style, rng: np.random.Generator) -> Network:
        score_alone = np.eye(len(FEATURES), 1)
        if not self.positives:
            return Network.affine(score_alone / 100, -5)
        features, labels = np.concatenate(self.features), np.concatenate(self.labels)
        right, listed = labels[:, :1], labels[:, 1:]
        if style == "score":
            return _rescaled(Network.affine(score_alone), features, right, (), rng)
        if style == "few" or self.positives < _FOR_ALL_FEATURES:
            return fit_classifier(features * np.isin(FEATURES, _FEW_FEATURES), right, 0, rng, 300)
        hidden = _HIDDEN * (self.positives >= _FOR_HIDDEN)
        if style == "all":
            return fit_classifier(features, right, hidden, rng, 1000)
        ignored, targets = (_IN_THE_ANCHOR, listed) if style == "opposites" else ((), right)
        network = fit_classifier(features * ~np.isin(FEATURES, ignored), targets, hidden, rng, 1000)
        network.linear[:, 0] += _weights(_ANCHORS[style])
        if style == "opposites":
            network = network.with_unit(_weights(_SAME_SIDE), _SAME_SIDE_FROM, _SAME_SIDE_COST)
        return _rescaled(network, features, right, _OF_THE_QUERY, rng)

    def ungraded(
        self, judge: Network, threshold: float, rng: np.random.Generator
    ) -> tuple[Network, float]:
        """A judge and its threshold, on the scale where a partly right answer counts as right."""
        if not any(((labels > 0) & (labels < 1)).any() for labels in self.labels):
            return judge, threshold
        features, right = np.concatenate(self.features), np.concatenate(self.labels)[:, :1] > 0
        slope, shift, _ = _line(judge(features), features[:, :0], right.astype(np.float32), rng)
        moved = sigmoid(slope * np.log(threshold / (1 - threshold)) + shift)
        return judge.scaled(slope, shift), round(moved.item(), 2)


def _weights(by_name: dict[str, float]) -> Array:
    return np.array([by_name.get(name, 0) for name in FEATURES], np.float32)


def _rescaled(
    network: Network, features: Array, labels: Array, extra: Sequence[str], rng: np.random.Generator
) -> Network:
    """The same ranking of each query's candidates, with log-odds that fit the labels."""
    used = np.isin(FEATURES, extra)
    slope, shift, weights = _line(network(features), features[:, used], labels, rng)
    network = network.scaled(slope, shift)
    network.linear[used] += weights
    return network


def _line(
    logits: Array, extra: Array, labels: Array, rng: np.random.Generator
) -> tuple[Array, Array, Array]:
    """The positive slope, the shift and the weights of `extra` that fit `logits` to the labels."""
    line = fit_classifier(np.hstack([logits, extra]), labels, 0, rng, steps=800)
    slope = np.maximum(line.linear[0], 0.01)
    return slope, line.bias + (line.linear[0] - slope) * logits.mean(), line.linear[1:]


@dataclass
class Evidence:
    """One relation's examples: of candidates that a search finds, and of ones that a user gives."""

    found: Examples = field(default_factory=Examples)
    given: Examples = field(default_factory=Examples)

    def collect(
        self, search: Search, rows: Array, answers: Answers, rng: np.random.Generator
    ) -> None:
        """Ask about `rows`."""
        queries = queries_for(search.tables, rows)
        if not len(queries.rows):
            return
        truth, listed, seen, rivals = (links[np.isin(links["x"], rows)] for links in answers)
        truth = truth[np.argsort(keys(truth))]
        present = search.tables.vocabulary.flags & HAS_VECTOR > 0
        pool, votes = search.candidates(queries, search.pool)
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
            features = _features(search, queries, candidates, votes)[used]
            if examples is self.given:  # a given pair's confidence must not depend on the others
                features[:, np.isin(FEATURES, _OF_THE_POOL)] = 0
            examples.features.append(features)
            right = _labels(asked[used], truth, graded=examples is self.found)
            examples.labels.append(np.column_stack([right, np.isin(asked[used], keys(listed))]))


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
    links = links[np.lexsort((-links["x_weight"] * rng.random(len(links)), links["x"]))]
    start, end = (np.searchsorted(links["x"], rows, side)[:, None] for side in ("left", "right"))
    at = start + np.arange(count)
    answers: Array = np.append(links["y"], -1)[np.where(at < end, at, -1)]
    return answers

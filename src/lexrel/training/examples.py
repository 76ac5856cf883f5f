"""The scorer's examples: pairs with their features, and how true each relation is of them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array
from lexrel.lexicon.relations import ANTONYM, HYPERNYM, SIBLING, SYNONYM
from lexrel.model.graph import CERTAIN, IMPLIED, LISTED, UNSURE, Graph
from lexrel.model.scorer import feature_matrix
from lexrel.model.vocabulary import HAS_VECTOR
from lexrel.model.walk import Walk
from lexrel.query.evidence import Evidence, PathFinder
from lexrel.query.features import NO_CANDIDATE, Candidates, Describer
from lexrel.query.pipeline import Pipeline
from lexrel.training.fit import COMMON_ENOUGH

# A query's examples are the candidates of a search for _K answers, and beside them some true
# answers that the search may miss, answers in other relations, and other queries' answers.
_K, _MISSED, _RIVALS, _STRAYS = 10, 4, 2, 24
# benchmarks/constants.py compares other values of these.
STRAY_WEIGHT = 40.0  # the most words that one stray stands for
UNASKED_WEIGHT = 0.1  # of an unrelated pair, for the relations that did not retrieve it
CONTRARY_WEIGHT = 10.0  # of a synonym as an antonym and the reverse, the worst answers there are
UNLISTED_ODDS = 8.0  # accepted pairs that one withheld pair stands for
RARITY_COST = 2.0  # in the log of a label, for all the way from a common word to the rarest


class Examples(NamedTuple):
    names: list[str]
    features: Array  # (pairs, names)
    labels: Array  # (pairs, relations), from 0 to 1
    weights: Array  # (pairs, relations); 0 where a pair says nothing about a relation
    is_guess: Array  # (pairs, relations): whether a search for the relation predicts the pair
    is_listed: Array  # (pairs,): whether the lexicon that the model saw vouches for the pair

    def beside_judgements(self, judged: Array) -> Examples:
        """A lexicon's examples for a scorer that has judgements of the relations in a mask.

        The judges alone then say what a listed pair is worth. They also accept far more unlisted
        pairs than withholding can show, since a lexicon has few of all the right answers.
        """
        odds = np.where(judged, np.float32(UNLISTED_ODDS), np.float32(1))
        mass = 1 + (odds - 1) * self.labels
        weights = self.weights * mass * ~(judged & self.is_listed[:, None])
        return self._replace(labels=self.labels * odds / mass, weights=weights)


class Examiner:
    """Asks a model about words, and marks its candidates by the graph of the whole lexicon."""

    def __init__(self, pipeline: Pipeline, truth: Graph, relations: list[str]) -> None:
        self._pipeline, self._relations = pipeline, relations
        self._true_paths = PathFinder(replace(pipeline.tables, graph=truth), lambda _: False)

    def searched(
        self, relation: str, rows: Array, rng: np.random.Generator, in_sample: bool = False
    ) -> Examples:
        """The examples that come of asking `relation` of the words at `rows`.

        A pair that the model is certain of never reaches its scorer, so it is no example, unless
        the model is examined `in_sample` for want of withheld pairs.
        """
        describer, truth = self._asked(rows)
        found = self._pipeline.retriever(relation).candidates(describer, _K)
        answers = _some_answers(truth, [relation], len(rows), _MISSED, rng)
        rivals = _some_answers(truth, self._relations, len(rows), _RIVALS, rng)
        strays = np.column_stack([rng.permutation(answers[:, 0]) for _ in range(_STRAYS)])
        candidates = np.hstack([found, answers, rivals, strays])
        labels, seen = self._labels(truth, rows, candidates), describer.evidence.of(candidates)
        is_listed = self._strengths(seen, LISTED, candidates.shape) > 0
        is_asked = np.array(self._relations) == relation

        is_telling = is_asked | labels.any(-1, keepdims=True)
        weights = np.where(is_telling, np.float32(1), np.float32(UNASKED_WEIGHT))
        weights[:, -_STRAYS:] *= np.clip(self._count_answers(relation) / _STRAYS, 1, STRAY_WEIGHT)
        weights *= 1 + (CONTRARY_WEIGHT - 1) * self._contrary_labels(labels)
        has_vector = self._pipeline.tables.vocabulary.flags & HAS_VECTOR > 0
        weights *= (has_vector[candidates] & has_vector[rows, None])[..., None] | is_listed
        used = _is_first(candidates) & (candidates != NO_CANDIDATE) & (candidates != rows[:, None])
        if in_sample:
            weights *= is_asked
        else:
            used &= ~self._strengths(seen, [CERTAIN], candidates.shape).any(-1)

        is_found = (np.arange(candidates.shape[1]) < found.shape[1])[:, None]
        is_guess = is_asked & is_found & (in_sample | ~is_listed)
        names, features = described(describer, Candidates(candidates), used)
        return Examples(
            names, features, labels[used], weights[used], is_guess[used], is_listed[used].any(1)
        )

    def listed(self, relation: str, rows: Array) -> Examples:
        """The pairs that the model lists for the words at `rows`, as examples of `relation`."""
        describer, truth = self._asked(rows)
        candidates = self._pipeline.retriever(relation).listed(describer, _K)
        used = candidates != NO_CANDIDATE
        labels = self._labels(truth, rows, candidates)[used]
        weights = np.ones_like(labels) * (np.array(self._relations) == relation)
        names, features = described(describer, Candidates(candidates), used)
        return Examples(names, features, labels, weights, np.zeros(labels.shape, bool), used[used])

    def words_with_answers(self, relation: str) -> Array:
        name = relation if relation in self._pipeline.tables.listed_relations else HYPERNYM
        return np.flatnonzero(self._true_paths.answer_counts[name])

    def _count_answers(self, relation: str) -> int:
        return len(self.words_with_answers(self._pipeline.tables.inverse(relation)))

    def _asked(self, rows: Array) -> tuple[Describer, Evidence]:
        """What the model knows of these words, and the edges that the whole lexicon has."""
        pipeline = self._pipeline
        describer = pipeline.describe([pipeline.encoder.entry(row) for row in rows.tolist()])
        return describer, self._true_paths.evidence(describer.queries, with_neighbours=False)

    def _labels(self, truth: Evidence, rows: Array, candidates: Array) -> Array:
        """Shape (queries, candidates, relations): the chance that a person means this answer.

        A certain pair is true. Any other is true as far as its senses are likely, and as its word
        is not much rarer than the query. Siblings are what is in no closer relation.
        """
        tables, edges = self._pipeline.tables, truth.of(candidates)
        is_certain = self._strengths(edges, [CERTAIN], candidates.shape) > 0
        labels = np.maximum(
            is_certain, self._strengths(edges, [*UNSURE, IMPLIED], candidates.shape)
        )
        if tables.derives_siblings:
            column = self._relations.index(SIBLING)
            closer = labels.sum(-1) - labels[..., column]
            labels[..., column] *= (1 - closer).clip(0)
        commonness = tables.vocabulary.commonness
        discount = plainness(commonness[rows, None], commonness[candidates])
        return np.where(is_certain, labels, labels * discount[..., None])

    def _contrary_labels(self, labels: Array) -> Array:
        """For antonyms the labels of synonyms, and the other way round; else 0."""
        contrary = np.zeros_like(labels)
        if ANTONYM in self._relations and SYNONYM in self._relations:
            columns = [self._relations.index(name) for name in (ANTONYM, SYNONYM)]
            contrary[..., columns] = labels[..., columns[::-1]]
        return contrary

    def _strengths(
        self, paths: dict[str, Array], kinds: Sequence[str], shape: tuple[int, ...]
    ) -> Array:
        """Shape (*shape, relations): how strongly edges of these kinds join each pair, up to 1."""
        squares = np.zeros((*shape, len(self._relations)), np.float32)
        for column, relation in enumerate(self._relations):
            for kind in kinds:
                squares[..., column] += paths.get(f"{relation}/{kind}", 0) ** 2
        strengths: Array = np.sqrt(squares).clip(max=1)
        return strengths


def plainness(query: Array, answer: Array) -> Array:
    """From the two words' commonness, 0 to 255: 1, or less as the answer is the rarer."""
    rarity = np.minimum(query / np.float32(255), COMMON_ENOUGH) - answer / np.float32(255)
    discount: Array = np.exp(-RARITY_COST * rarity.clip(0))
    return discount


def described(describer: Describer, candidates: Candidates, used: Array) -> tuple[list[str], Array]:
    """The names of the features, and those of the `used` candidates as (pairs, names)."""
    names, blocks = [], []
    for part, features in describer.blocks(candidates):
        names = [name for group in features for name in group]
        blocks.append(feature_matrix(features, names, used[part].shape)[used[part].ravel()])
    return names, np.concatenate(blocks)


def _some_answers(
    truth: Evidence, relations: list[str], queries: int, count: int, rng: np.random.Generator
) -> Array:
    """Shape (queries, count): true answers, the likelier ones more often, or NO_CANDIDATE."""
    names = {f"{relation}/{kind}" for relation in relations for kind in (*LISTED, IMPLIED)}
    walk = truth.at_rows.where(np.isin(truth.names, [*names])[truth.path])
    lucky = Walk(walk.keys, walk.weight * rng.random(len(walk.weight)))
    return lucky.leaders(queries, count)


def _is_first(rows: Array) -> Array:
    """Whether each item is the first of its value in its row."""
    order = np.argsort(rows, stable=True)
    starts = np.diff(np.take_along_axis(rows, order, 1), prepend=NO_CANDIDATE - 1) != 0
    is_first = np.empty(rows.shape, bool)
    np.put_along_axis(is_first, order, starts, 1)
    return is_first

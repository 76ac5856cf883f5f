"""Fits the ranker to one taxonomy, by leaving out its own leaves and placing them again."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array, softmax
from lexrel.network import Network
from lexrel.taxonomy.candidates import Candidates, Index
from lexrel.taxonomy.descriptions import Descriptions
from lexrel.taxonomy.hints import Hints
from lexrel.taxonomy.ranker import Lessons, Ranker, outcomes
from lexrel.taxonomy.tree import Taxonomy

FEWEST_LEAVES, MOST_LEAVES = 20, 3000
_HIDDEN_AT_ONCE = 0.1  # of all leaves
_FOLDS = 3
_EPOCHS, _FEWEST_STEPS, _MOST_STEPS = 20, 60, 400
_RATE, _PULL = 0.015, 30  # the pull is shared among the lessons
_SHARPNESSES = np.geomspace(0.5, 1.5, 15)


class Accuracy(NamedTuple):
    """How well a taxonomy's own leaves were placed, each by a ranker that had not seen it."""

    leaves: int
    top_1: float
    top_3: float


def left_out(
    taxonomy: Taxonomy, described: Descriptions, leaves: Array, terms: Descriptions, hints: Hints
) -> tuple[Lessons, Candidates]:
    """Each leaf's candidates without the leaf. `terms` and `hints` have a row for each leaf."""
    at_once = max(_HIDDEN_AT_ONCE * len(taxonomy.leaves), 1)
    parts = [
        Index(taxonomy, described, leaves[rows]).candidates(
            terms.take(rows), hints.take(rows), leaves[rows]
        )
        for rows in np.array_split(np.arange(len(leaves)), max(round(len(leaves) / at_once), 1))
    ]
    found = Candidates.joined(parts)
    is_parent = [
        np.isin(own, taxonomy.parents[leaf])
        for own, leaf in zip(found.concepts, leaves, strict=True)
    ]
    return Lessons(found.features, found.concepts >= 0, np.array(is_parent)), found


def adapted(ranker: Ranker, lessons: Lessons, rng: np.random.Generator) -> tuple[Ranker, Accuracy]:
    """The mean of several rankers, calibrated and scored on the lessons that each did not see."""
    count = len(lessons.features)
    steps = int(np.clip(_EPOCHS * count // 100, _FEWEST_STEPS, _MOST_STEPS))
    fold_of, networks = np.arange(count) % _FOLDS, []
    scores = np.zeros(outcomes(lessons).shape, np.float32)
    for fold in range(_FOLDS):
        fitted = ranker.fitted(lessons.take(fold_of != fold), steps, _RATE, _PULL / count, rng)
        scores[fold_of == fold] = fitted.scores(*lessons.take(fold_of == fold)[:2])
        networks.append(fitted.network)
    network = Network.summed(networks).then(np.array([[1 / _FOLDS]]))
    right = outcomes(lessons)
    fits = [np.log((softmax(own * scores) * right).sum(1) + 1e-6).sum() for own in _SHARPNESSES]
    hits = np.take_along_axis(lessons.is_parent, np.argsort(-scores[:, :-1])[:, :3], 1)
    accuracy = Accuracy(count, float(hits[:, 0].mean()), float(hits.any(1).mean()))
    sharpness = float(_SHARPNESSES[np.argmax(fits)])
    return replace(ranker, network=network, sharpness=sharpness), accuracy

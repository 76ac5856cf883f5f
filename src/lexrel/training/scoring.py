"""Fitting the pair scorer to examples."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from lexrel.arrays import Array, sigmoid
from lexrel.descent import Schedule, fit_classifier
from lexrel.model.graph import CERTAIN, WEIGHED
from lexrel.model.scorer import PairScorer
from lexrel.network import Network
from lexrel.training.examples import Examples

# The scorer is the mean of several small networks, which steadies the order of unlikely pairs.
_HIDDEN, _MEMBERS = 32, 3
_DEEP = Schedule(steps=2500, batch=2048, rate=0.006, decay=0.2)
_LINEAR = Schedule(steps=800, batch=1024, rate=0.08, decay=0.15)
# With fewer true examples than these, a relation's output is linear, or weighs few features.
_FOR_HIDDEN, _FOR_ALL_FEATURES = 400, 80
# β² of the F-measure that a default threshold is best for. Recall counts for much, since a lexicon
# lacks many answers that are right.
_RECALL_WEIGHT = 9


def fit_scorer(
    parts: Sequence[Examples], relations: list[str], rescored: set[str], rng: np.random.Generator
) -> PairScorer:
    """Only the `rescored` relations are free to depart from the order of their method's score."""
    if not any(len(part.labels) for part in parts):
        return PairScorer.untrained(relations)
    examples = _joined(parts)
    true_guesses = count_true_guesses(parts, len(relations))
    inputs = [
        _inputs(examples.names, relation, relation in rescored, count)
        for relation, count in zip(relations, true_guesses.tolist(), strict=True)
    ]
    is_deep = np.isin(relations, list(rescored)) & (true_guesses >= _FOR_HIDDEN)
    direct = np.array(inputs).T

    def fitted(outputs: Array, hidden: int, schedule: Schedule) -> Network:
        """A network that is fitted for some of the outputs, and gives 0 for the others."""
        labels, weights = examples.labels[:, outputs], examples.weights[:, outputs]
        network = fit_classifier(
            examples.features, labels, hidden, rng, schedule, weights, direct[:, outputs]
        )
        return network.then(np.eye(len(relations))[outputs])

    members = [] if is_deep.all() else [fitted(~is_deep, 0, _LINEAR)]
    if is_deep.any():
        steps = int(np.clip(len(examples.labels) // 100, _LINEAR.steps, _DEEP.steps))
        deep = [fitted(is_deep, _HIDDEN, _DEEP._replace(steps=steps)) for _ in range(_MEMBERS)]
        members.append(Network.summed(deep).then(np.eye(len(relations)) / _MEMBERS))
    network = Network.summed(members)
    chances, thresholds = sigmoid(network(examples.features)), {}
    for column, relation in enumerate(relations):
        guesses = examples.is_guess[:, column]
        thresholds[relation] = _threshold(
            chances[guesses, column], examples.labels[guesses, column]
        )
    return PairScorer(examples.names, relations, [network], thresholds).pruned()


def count_true_guesses(parts: Sequence[Examples], relations: int) -> Array:
    """For each relation, how many true pairs its searches predicted."""
    counts = (np.count_nonzero(part.labels * part.is_guess, axis=0) for part in parts)
    return sum(counts, np.zeros(relations, int))


def _joined(parts: Sequence[Examples]) -> Examples:
    """One set with the features of all, less the certain edges, which bypass the scorer."""
    names = sorted(
        {name for part in parts for name in part.names if not name.endswith(f"/{CERTAIN}")}
    )
    features, start = np.zeros((sum(len(part.labels) for part in parts), len(names)), np.float32), 0
    for part in parts:
        kept = [column for column, name in enumerate(part.names) if name in names]
        columns = [names.index(part.names[column]) for column in kept]
        features[start : start + len(part.labels), columns] = part.features[:, kept]
        start += len(part.labels)
    return Examples(
        names,
        features,
        np.concatenate([part.labels for part in parts]),
        np.concatenate([part.weights for part in parts]),
        np.concatenate([part.is_guess for part in parts]),
    )


def _inputs(names: list[str], relation: str, is_rescored: bool, true_guesses: int) -> list[bool]:
    """Which features a relation's output weighs directly."""
    if is_rescored and true_guesses >= _FOR_ALL_FEATURES:
        return ["/" not in name or name.startswith(f"{relation}/") for name in names]
    few = {f"{relation}/score", f"{relation}/{WEIGHED}", f"{relation}/is_{WEIGHED}"}
    few.add(f"{relation}/best")  # it is the same for all of a query's candidates
    if is_rescored:
        few |= {"alike", *(name for name in names if name.startswith(f"{relation}/evidence"))}
    return [name in few for name in names]


def _threshold(chances: Array, labels: Array) -> float:
    """The confidence above which the guesses have the best F-measure."""
    if not labels.any():
        return 0.0
    order = np.argsort(-chances)
    found, shown = np.cumsum(labels[order]), np.arange(1, len(order) + 1)
    best = (found / (shown + _RECALL_WEIGHT * found[-1])).max()
    # For calibrated chances, showing one more answer raises F just if its chance is above this.
    return round(float(best), 3)

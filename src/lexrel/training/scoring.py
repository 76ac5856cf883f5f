"""Fitting the pair scorer to examples."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial

import numpy as np

from lexrel.arrays import Array, sigmoid
from lexrel.descent import Rankings, Schedule, fit_classifier
from lexrel.model.graph import CERTAIN, WEIGHED
from lexrel.model.scorer import PairScorer
from lexrel.network import Network
from lexrel.threads import side_by_side
from lexrel.training.examples import Examples
from lexrel.training.judgements import ChosenExamples
from lexrel.training.thresholds import by_withheld_pairs

# The scorer is the mean of several small networks, which steadies the order of unlikely pairs.
_HIDDEN, _MEMBERS = 32, 3
_DEEP = Schedule(steps=2500, batch=2048, rate=0.006, decay=0.2, lists=32, list_weight=0.05)
_SECOND = _DEEP._replace(decay=1, list_weight=0.3)
_LINEAR = Schedule(steps=800, batch=1024, rate=0.08, decay=0.15, list_weight=0.05)
_HEAD_START = 0.4  # in log-odds; chosen on development data
# With fewer true examples than these, a relation's output is linear, or weighs few features.
_FOR_HIDDEN, _FOR_ALL_FEATURES = 400, 80
# Features that say what people prefer. Withheld pairs cannot teach that, and on development data
# a scorer that has only those does better without them.
_OF_TASTE = re.compile(
    r"length|same_pos|is_(name|formal|informal|marked)|query_is_(?!phrase).*"
    r"|.*/((most|all)_.*|ancestors|inherited|via_hyponym)"
)


def fit_scorer(
    parts: Sequence[Examples],
    chosen: Sequence[ChosenExamples],
    relations: list[str],
    rescored: set[str],
    has_opinions: bool,
    rng: np.random.Generator,
    threads: int = 1,
    deep_schedule: Schedule = _DEEP,
) -> PairScorer:
    """Only the `rescored` relations are free to depart from the order of their method's score."""
    if not any(len(part.labels) for part in parts):
        return PairScorer.untrained(relations)
    examples = _joined(parts, has_opinions)
    true_guesses = count_true_guesses(parts, len(relations))
    for _, rankings in chosen:
        outputs = rankings.outputs.repeat(rankings.sizes)[rankings.counts > 0]
        true_guesses += np.bincount(outputs, minlength=len(relations))
    inputs = [
        _inputs(examples.names, relation, relation in rescored, count)
        for relation, count in zip(relations, true_guesses.tolist(), strict=True)
    ]
    is_deep = np.isin(relations, list(rescored)) & (true_guesses >= _FOR_HIDDEN)
    direct = np.array(inputs).T

    def fitted(
        outputs: Array, hidden: int, schedule: Schedule, rng: np.random.Generator
    ) -> Network:
        """A network that is fitted for some of the outputs, and gives 0 for the others."""
        labels, weights = examples.labels[:, outputs], examples.weights[:, outputs]
        rankings = _rankings(chosen, examples.names, outputs)
        network = fit_classifier(
            examples.features, labels, hidden, rng, schedule, weights, direct[:, outputs], rankings
        )
        return network.then(np.eye(len(relations))[outputs])

    members = [] if is_deep.all() else [fitted(~is_deep, 0, _LINEAR, rng)]
    if is_deep.any():
        steps = int(np.clip(len(examples.labels) // 100, _LINEAR.steps, deep_schedule.steps))
        member = partial(fitted, is_deep, _HIDDEN, deep_schedule._replace(steps=steps))
        deep = side_by_side([partial(member, own) for own in rng.spawn(_MEMBERS)], threads)
        members.append(Network.summed(deep).then(np.eye(len(relations)) / _MEMBERS))
    network = Network.summed(members)
    chances, thresholds = sigmoid(network(examples.features)), {}
    for column, relation in enumerate(relations):
        guesses = examples.is_guess[:, column]
        thresholds[relation] = by_withheld_pairs(
            chances[guesses, column], examples.labels[guesses, column]
        )
    return PairScorer(examples.names, relations, [network], thresholds).pruned()


def favour_first_answers(scorer: PairScorer) -> None:
    """Let a thesaurus's first answer win a near tie, which the networks' noise would decide."""
    for column, relation in enumerate(scorer.relations):
        if f"{relation}/first" in scorer.features:
            scorer.layers[0].linear[scorer.features.index(f"{relation}/first"), column] += (
                _HEAD_START
            )


def fit_second_scorer(
    first: PairScorer,
    parts: Sequence[Examples],
    chosen: Sequence[ChosenExamples],
    relations: list[str],
    rng: np.random.Generator,
) -> PairScorer:
    """One that also weighs the log-odds which the `first` gives."""

    def extended(names: list[str], features: Array) -> tuple[list[str], Array]:
        logits = first({tuple(names): features.T}, (len(features),))
        ((added, values),) = first.as_features(logits).items()
        return [*names, *added], np.column_stack([features, values.T])

    parts = [Examples(*extended(part.names, part.features), *part[2:]) for part in parts]
    longer = [(extended(names, own.features), own) for names, own in chosen]
    chosen = [ChosenExamples(names, own._replace(features=f)) for (names, f), own in longer]
    return fit_scorer(parts, chosen, relations, set(relations), True, rng, deep_schedule=_SECOND)


def count_true_guesses(parts: Sequence[Examples], relations: int) -> Array:
    """For each relation, how many true pairs its searches predicted."""
    counts = (np.count_nonzero(part.labels * part.is_guess, axis=0) for part in parts)
    return sum(counts, np.zeros(relations, int))


def _joined(parts: Sequence[Examples], has_opinions: bool) -> Examples:
    """One set with the features of all, less the certain edges, which bypass the scorer."""
    names = sorted(
        {name for part in parts for name in part.names if not name.endswith(f"/{CERTAIN}")}
    )
    names = [name for name in names if has_opinions or not _OF_TASTE.fullmatch(name)]
    return Examples(
        names,
        np.concatenate([_with_columns(part.features, part.names, names) for part in parts]),
        np.concatenate([part.labels for part in parts]),
        np.concatenate([part.weights for part in parts]),
        np.concatenate([part.is_guess for part in parts]),
        np.concatenate([part.is_listed for part in parts]),
    )


def _rankings(
    chosen: Sequence[ChosenExamples], names: list[str], outputs: Array
) -> Rankings | None:
    """Those for the `outputs`, a mask, with the features in `names`."""
    parts = [
        rankings._replace(
            features=_with_columns(rankings.features, own_names, names),
            outputs=np.cumsum(outputs)[rankings.outputs] - 1,
        )
        for own_names, rankings in chosen
        if outputs[rankings.outputs].any()
    ]
    return Rankings(*map(np.concatenate, zip(*parts, strict=True))) if parts else None


def _with_columns(features: Array, own_names: list[str], names: list[str]) -> Array:
    """The features in the order of `names`; those that they lack are 0."""
    columns = {name: column for column, name in enumerate(own_names)}
    ordered: Array = features.take([columns.get(name, 0) for name in names], 1)
    ordered *= np.array([name in columns for name in names], np.float32)
    return ordered


def _inputs(names: list[str], relation: str, is_rescored: bool, true_guesses: int) -> list[bool]:
    """Which features a relation's output weighs directly."""
    if is_rescored and true_guesses >= _FOR_ALL_FEATURES:
        return ["/" not in name or name.startswith(f"{relation}/") for name in names]
    few = {f"{relation}/score", f"{relation}/{WEIGHED}", f"{relation}/is_{WEIGHED}"}
    few.add(f"{relation}/best")  # it is the same for all of a query's candidates
    if is_rescored:
        few |= {"alike", *(name for name in names if name.startswith(f"{relation}/evidence"))}
    return [name in few for name in names]

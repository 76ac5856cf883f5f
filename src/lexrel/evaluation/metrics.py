"""The measures of Ono et al., of Chen et al. and of SemEval-2018 Task 9."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from lexrel.arrays import Array

SEMEVAL_ANSWERS = 15
IDEAL_RELIABILITY = ([0.0, 1.0], [0.0, 1.0])


def precision_recall_f(correct: float, answered: int, questions: int) -> dict[str, float]:
    """Precision is over the answered questions, and recall over all of them."""
    precision, recall = correct / max(answered, 1), correct / max(questions, 1)
    f = 2 * precision * recall / (precision + recall) if correct else 0.0
    return {"precision": precision, "recall": recall, "F": f}


def rank_correlation(first: Array, second: Array) -> float:
    """Spearman's ρ. Equal values share the mean of their ranks."""
    ranks = []
    for values in (first, second):
        _, places, ties = np.unique(values, return_inverse=True, return_counts=True)
        ranks.append((np.cumsum(ties) - (ties - 1) / 2)[places])
    correlations: Array = np.corrcoef(ranks[0], ranks[1])
    return float(correlations[0, 1])


def hit_curve(ranks: Array, depth: int) -> Array:
    """hit@1 to hit@depth, from each answer's rank; the best rank is 1."""
    curve: Array = (np.asarray(ranks)[:, None] <= np.arange(1, depth + 1)).mean(0)
    return curve


def auc(curve: Array) -> float:
    """Eq. 4 of Chen et al.: the mean of the trapezoids under a hit curve."""
    return float((curve[:-1] + curve[1:]).sum() / (2 * (len(curve) - 1)))


def soft_pollution(polluted: Array, nearest_seen: Array, depth: int) -> float:
    """Eq. 5 of Chen et al.

    `polluted` tells whether each top answer is a training target, and `nearest_seen` is the rank
    of the first training target among the true answer's neighbours.
    """
    rho = 2 ** ((np.minimum(nearest_seen, depth) - 1) / (depth - 1)) - 1
    return float(np.mean(rho * polluted))


def semeval_scores(answers: Sequence[str], gold: Sequence[str]) -> dict[str, float]:
    """One term's scores, in percent. As in the task's scorer, only the first n answers can be
    right, where n is the number of gold hypernyms, and precision at k is out of `min(k, n)`.
    """
    distinct = list(dict.fromkeys(word.lower() for word in answers[:SEMEVAL_ANSWERS]))
    right = np.zeros(SEMEVAL_ANSWERS)
    right[[at for at, word in enumerate(distinct[: len(gold)]) if word in gold]] = 100
    ranks = np.arange(1, SEMEVAL_ANSWERS + 1)
    precision = np.cumsum(right) / np.minimum(ranks, len(gold))
    scores = {"MAP": precision.mean(), "MRR": (right / ranks).max()}
    scores |= {f"P@{k}": precision[k - 1] for k in (1, 3, 5, 15)}
    return {name: float(score) for name, score in scores.items()}


def reliability(
    confidences: Array, right: Array, bins: int = 10
) -> tuple[list[float], list[float]]:
    """The mean confidence and the share of right answers, in each bin that has ten or more."""
    which = np.minimum((confidences * bins).astype(int), bins - 1)
    groups = [which == number for number in range(bins) if (which == number).sum() >= 10]
    return [float(confidences[g].mean()) for g in groups], [float(right[g].mean()) for g in groups]


def reliability_of(guesses: Sequence[tuple[float, bool]]) -> tuple[list[float], list[float]]:
    """`reliability`, from each answer's confidence and whether the answer is right."""
    confidences, right = np.array(guesses).reshape(-1, 2).T
    return reliability(confidences, right)

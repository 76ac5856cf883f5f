"""Each relation's default `min_confidence`."""

from __future__ import annotations

import numpy as np

from lexrel.arrays import Array
from lexrel.query.pipeline import Pipeline, Request
from lexrel.training.judgements import Opinions, encoded, graded

# β² of the F-measure that a threshold is best for on withheld pairs. Recall counts for much, since
# a lexicon lacks many answers that are right.
_RECALL_WEIGHT = 9
_ACCEPTED = 0.8  # the least share of the answers above a threshold that judges accept
_WEAKEST = 0.45  # and the least share of those just above it
_K, _MOST_WORDS, _FEWEST_JUDGED = 10, 3000, 200


def by_withheld_pairs(
    chances: Array, labels: Array, recall_weight: float = _RECALL_WEIGHT
) -> float:
    """The confidence above which the guesses have the best F-measure."""
    if not labels.any():
        return 0.0
    order = np.argsort(-chances)
    found, shown = np.cumsum(labels[order]), np.arange(1, len(order) + 1)
    best = (found / (shown + recall_weight * found[-1])).max()
    # For calibrated chances, showing one more answer raises F just if its chance is above this.
    return round(float(best), 3)


def by_judgements(pipeline: Pipeline, opinions: Opinions) -> dict[str, float]:
    """For each relation of which enough of the model's own answers were judged."""
    thresholds = {}
    for relation in pipeline.tables.predictors:
        confidences, grades = _judged_answers(pipeline, opinions, relation).T
        if len(grades) >= _FEWEST_JUDGED:
            thresholds[relation] = _lowest_safe(confidences, grades)
    return thresholds


def in_sentences(pipeline: Pipeline, opinions: Opinions, relation: str) -> float:
    """That with the best F2. Few words are sure to fit a sentence, and a writer wants a choice."""
    confidences, grades = _judged_answers(pipeline, opinions, relation).T
    return by_withheld_pairs(confidences, grades, recall_weight=4)


def _lowest_safe(confidences: Array, grades: Array) -> float:
    """Above it four in five answers are accepted, and even the weakest often are."""
    order = np.argsort(-confidences)
    surplus, shown = np.cumsum(grades[order] - _WEAKEST), np.arange(1, len(order) + 1)
    is_safe = np.cumsum(grades[order]) >= _ACCEPTED * shown
    is_safe[0] = True
    return round(float(confidences[order[np.argmax(np.where(is_safe, surplus, -np.inf))]]), 3)


def _judged_answers(pipeline: Pipeline, opinions: Opinions, relation: str) -> Array:
    """Shape (answers, 2): the confidence and grade of each judged answer that is not certain."""
    questions, found = list(opinions.grades)[:: len(opinions.grades) // _MOST_WORDS + 1], []
    answers = pipeline.search(encoded(pipeline, questions), Request(relation, _K, 0))
    for question, matches in zip(questions, answers, strict=True):
        for answer, confidence, _ in matches:
            ((grade, told),) = graded(opinions.grades[question].get(answer, {}), [relation])
            found += [(confidence, grade)] * (told > 0 and confidence < 1)
    return np.array(found).reshape(-1, 2)

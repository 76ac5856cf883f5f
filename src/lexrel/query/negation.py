"""Negated texts. *not good* has the opposites of *good* as its synonyms, and the other way round.

It is in no other relation, since what is not a dog is no kind of anything.
"""

from __future__ import annotations

import numpy as np

from lexrel.arrays import Array
from lexrel.lexicon.relations import ANTONYM, SYNONYM
from lexrel.query.score import Scores

EXCHANGED = {SYNONYM: ANTONYM, ANTONYM: SYNONYM}
SURE = 0.99  # that *good* is the opposite of *not good*; only a listed pair has confidence 1


def negate(scores: Scores, relations: list[str], negations: Array, is_same: Array) -> None:
    """Turn the scores of some words into those of the texts that may deny them.

    Args:
        negations: Shape (texts, candidates): how many of the two are negated.
        is_same: Of that shape: whether the two are one word apart from negation.
    """
    for plane in scores:
        old = dict(zip(relations, plane.copy(), strict=True))
        for own, name in zip(plane, relations, strict=True):
            own *= negations == 0
            if name in EXCHANGED:
                own += old[name] * (negations == 2)
            if EXCHANGED.get(name) in old:
                own += old[EXCHANGED[name]] * (negations == 1)
    if ANTONYM in relations:
        scores.chances[relations.index(ANTONYM), np.logical_and(is_same, negations == 1)] = SURE

"""Where the weight of a phrase lies."""

from __future__ import annotations

import numpy as np

from lexrel.arrays import Array
from lexrel.language.english import CONJUNCTIONS, PREPOSITIONS, RELATIVES
from lexrel.language.words import fold

_HEAD_WEIGHT = 1.5  # of a phrase's last word
_SHORTEST_FIRST_PART, _SHORTEST_HEAD = 2, 3  # in letters, of a compound
_AFTER_HEAD = PREPOSITIONS - {"back", "like", "away", "down", "up", "out", "off"} | RELATIVES


def content_weights(commonness: Array) -> Array:
    """How much a word tells, from its commonness of 0 to 1: the very commonest tell least."""
    weights: Array = np.clip(4 * (1.05 - commonness), 0, 1)
    return weights


def phrase_weights(commonness: Array) -> Array:
    """How much each word tells of its phrase, along the last axis. The head tells most."""
    weights = content_weights(commonness)
    weights[..., -1] *= _HEAD_WEIGHT
    return weights


def head_of(words: list[str]) -> int:
    """The place of a noun phrase's head: its last word, or that before *of*, *who* or the like.

    >>> head_of(["air", "fryer"]), head_of(["period", "of", "time"])
    (1, 0)
    """
    places = (at - 1 for at in range(1, len(words) - 1) if words[at] in _AFTER_HEAD)
    return next(places, len(words) - 1)


def possible_heads(text: str) -> list[str]:
    """The parts of a phrase or a compound that may name its kind, longest first.

    >>> possible_heads("pale bitter ale"), possible_heads("airflow")
    (['bitter ale', 'ale'], ['rflow', 'flow', 'low'])
    """
    words = fold(text).split(" ")
    if len(words) > 1:
        end = head_of(words) + 1
        starts = range(end == len(words), end) if CONJUNCTIONS.isdisjoint(words[:end]) else ()
        return [" ".join(words[start:end]) for start in starts]
    (word,) = words
    return [word[start:] for start in range(_SHORTEST_FIRST_PART, len(word) - _SHORTEST_HEAD + 1)]

"""How similar two words are: -1 for opposites, 0 for unrelated words, 1 for the same meaning."""

from __future__ import annotations

import numpy as np

from lexrel.arrays import Array
from lexrel.lexicon.relations import ANTONYM, SYNONYM
from lexrel.model.graph import SURE, WEIGHED, Graph
from lexrel.model.routes import reached
from lexrel.model.space import blend
from lexrel.model.tables import Tables
from lexrel.model.walk import Walk

# benchmarks/constants.py compares other values of these.
POLARITY_SHARE = 0.1  # of the cosine
SYNONYM_PULL = 0.5  # of the way to 1
# Words whose polarity has a cosine below this begin to count as opposites. They wholly do from
# OPPOSED further on.
CONTRASTING, OPPOSED = -0.5, 0.25


def similarity(tables: Tables, vectors: Array, rows: tuple[int, int]) -> float:
    """For two words' `vectors`, and their `rows` or -1."""
    graph, (x, y) = tables.graph, rows
    first, second = blend(*tables.space.split(vectors), POLARITY_SHARE)
    cosine = float(np.clip(first @ second, -1, 1))
    related, alike = map(float, tables.space.cosines(*vectors))
    opposition = min(max((CONTRASTING - alike) / OPPOSED, 0), 1)
    synonymy = (_synonymy(graph, x, y) + _synonymy(graph, y, x)) / 2
    if y in graph.answers(ANTONYM, x, kinds=(*SURE, WEIGHED)):
        opposition = 1
    elif synonymy:
        opposition, cosine = 0, max(cosine, 0)
    if_alike = cosine + (1 - cosine) * SYNONYM_PULL * float(np.sqrt(synonymy))
    if_opposed = -min(max(related, abs(cosine)), 1)
    return (1 - opposition) * if_alike + opposition * if_opposed


def _synonymy(graph: Graph, row: int, other: int) -> float:
    """From 0 to 1: the strongest listed edge between two words, weighed by its sense."""
    if min(row, other) < 0:
        return 0
    start = graph.spread(Walk.of(0, 0, np.array([row]), np.ones(1, np.float32)))
    synonyms = reached(graph, start, SYNONYM)
    return float(synonyms.weight.max(where=synonyms.node == other, initial=0))

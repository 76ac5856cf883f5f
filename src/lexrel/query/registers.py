"""Which candidates are too archaic, slangy or coarse to be a query's answers."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from lexrel.arrays import Array, pair_keys
from lexrel.lexicon.concepts import COARSE
from lexrel.model.graph import SURE, Graph
from lexrel.model.walk import Walk
from lexrel.query.reading import Queries, Reading


def of_queries(graph: Graph, queries: Queries) -> Array:
    """Each query's register: that of the sense that was asked for, or else of the likeliest."""
    registers: Array = graph.registers[queries.nodes(graph)] * (queries.rows >= 0)
    return registers


def certain_answers(
    graph: Graph, reading: Reading, sense: int, relation: str, least: int
) -> Iterator[int]:
    """Their rows, best first, less those that their source marks with a register from `least` on.

    A plain pair has no mark, so what the user listed in one is always an answer.
    """
    if reading.row < 0 or not graph.tables(relation, SURE):
        return
    registers, senses = graph.senses.registers, graph.senses.of_word(reading.row)
    own = graph.registers[graph.words + sense if sense >= 0 else reading.row]
    allowed = [n for n in senses if registers[n] < least or registers[n] == own]
    nodes = [reading.row, *(graph.words + n for n in ([sense] if sense >= 0 else allowed))]
    for edges in graph.tables(relation, SURE):
        for node in nodes:
            for target in edges.targets(node, reading.listed_pos):
                register = registers[target - graph.words] if target >= graph.words else 0
                if register < least or register == own:
                    yield int(graph.rows[target])


def are_marked(graph: Graph, queries: Queries, listed: Walk, rows: Array, least: int) -> Array:
    """Which `rows`, of shape (queries, n), have a register from `least` on that is not the query's.

    A word that the `listed` edges reach has the plainest register of the senses that they reach,
    so *bread* is slang as a synonym of *money*. A word that is mostly coarse is always coarse.
    """
    registers = graph.registers[rows]
    if listed:
        keys, own = pair_keys(listed.query, graph.rows[listed.node]), graph.registers[listed.node]
        order = np.lexsort((own, keys))
        asked = pair_keys(np.arange(len(rows))[:, None], rows)
        plainest = order.take(keys[order].searchsorted(asked), mode="clip")
        by_sense = (keys[plainest] == asked) & (registers != COARSE)
        registers = np.where(by_sense, own[plainest], registers)
    marked: Array = (registers >= least) & (registers != of_queries(graph, queries)[:, None])
    return marked

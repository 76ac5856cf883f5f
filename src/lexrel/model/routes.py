"""Kinds of path through the graph, which a walk takes all at once, a step at a time."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array, offsets_of, ranges
from lexrel.model.graph import LISTED, POS_SHIFT, Graph
from lexrel.model.walk import NODE_BITS, NOWHERE, PATH_SHIFT, QUERY_BITS, QUERY_SHIFT, Walk

_FULL = np.float32(255)  # an edge's strength


class Leg(NamedTuple):
    """A walk on one of the `sources` that follows a relation's edges is then on the `path`."""

    path: str
    sources: Sequence[str]
    relation: str
    kinds: Sequence[str] = LISTED
    most: int = NODE_BITS  # edges that are followed from one node, the best ones


class Routes:
    """Numbers the paths: first those in `names`, and then any others that the legs mention."""

    def __init__(self, graph: Graph, legs: Sequence[Leg], names: Iterable[str] = ()) -> None:
        mentioned = (name for leg in legs for name in (*leg.sources, leg.path))
        self.numbers = {name: n for n, name in enumerate(dict.fromkeys([*names, *mentioned]))}
        self._edges = graph.all_edges
        turns = sorted(
            (self.numbers[source], first_cell, self.numbers[leg.path] << PATH_SHIFT, leg.most)
            for leg in legs
            for source in leg.sources
            for kind in leg.kinds
            if (first_cell := self._edges.first_cells.get((leg.relation, kind))) is not None
        )
        sources, self._cells, self._paths, self._most = np.array(turns, np.int64).reshape(-1, 4).T
        self._turn_counts = np.bincount(sources, minlength=len(self.numbers))
        self._first_turns = offsets_of(self._turn_counts)
        self.go_on = self._turn_counts > 0  # for each path

    def mask(self, names: Iterable[str]) -> Array:
        """For each path, whether it is one of these."""
        mask = np.zeros(len(self.numbers), bool)
        mask[[self.numbers[name] for name in names if name in self.numbers]] = True
        return mask

    def step(self, walk: Walk, pos: Array | None = None) -> Walk:
        """Along every leg that leaves the walk's paths. `pos` has a mask for each query."""
        if not walk:
            return NOWHERE
        edges, path = self._edges, walk.path
        counts = self._turn_counts[path]
        turn = ranges(self._first_turns[path], counts)
        cells = self._cells[turn] + walk.node.repeat(counts)
        starts = edges.offsets[cells]
        sizes = np.minimum(edges.offsets[1:][cells] - starts, self._most[turn])
        places = ranges(starts, sizes)
        entries = edges.entries[places]
        keys = ((walk.keys & QUERY_BITS).repeat(counts) | self._paths[turn]).repeat(sizes)
        keys |= entries & NODE_BITS
        weights = edges.strengths[places] / _FULL
        weights *= walk.weight.repeat(counts).repeat(sizes)
        moved = Walk(keys, weights)
        if pos is None:
            return moved
        masks = entries >> POS_SHIFT
        return moved.where((masks == 0) | (masks & pos[keys >> QUERY_SHIFT] > 0))


def reached(
    graph: Graph, start: Walk, relation: str, kinds: Sequence[str] = LISTED, most: int = NODE_BITS
) -> Walk:
    """The rows that are one step from a walk on path 0."""
    routes = Routes(graph, [Leg("end", ["start"], relation, kinds, most)])
    return graph.to_words(routes.step(start))

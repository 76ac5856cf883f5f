"""From a lexicon's links to a model's graph."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from lexrel.arrays import Array, places, row_dots
from lexrel.lexicon.lexicon import Lexicon
from lexrel.lexicon.links import Standing, distinct, is_evidence, renumbered
from lexrel.lexicon.relations import with_inverses
from lexrel.model.graph import CERTAIN, IMPLIED, LISTED, RANKED, RANKED_BACK, WEIGHED, Edges, Graph
from lexrel.model.senses import Senses
from lexrel.model.walk import NODE_BITS

_KINDS = {
    Standing.CERTAIN: CERTAIN,
    Standing.RANKED: RANKED,
    Standing.WEIGHED: WEIGHED,
    Standing.IMPLIED: IMPLIED,
}
_BLOCK = 20_000
_MOST_IMPLIED = 24  # edges kept for one sense, which bounds the size of a model


class GraphBuilder:
    """Builds graphs over one model's words.

    Args:
        row_of: The model's row for each word number of the lexicons.
        commonness: For each row, 0 to 1.
        pos: For each row, the parts of speech of a link that does not give its own.
        base: The base vector of each word number.
    """

    def __init__(
        self, senses: Senses, row_of: Array, commonness: Array, pos: Array, base: Array
    ) -> None:
        self._empty = Graph(len(row_of), senses, {})
        self._base = base
        self._row_of, self._commonness, self._pos = row_of, commonness, pos

    def graph(self, lexicon: Lexicon) -> Graph:
        graph = Graph(self._empty.words, self._empty.senses, {})
        for relation in with_inverses(lexicon.statements, lexicon.symmetric):
            links = lexicon.sense_links(relation)
            masks = {kind: links["standing"] == standing for standing, kind in _KINDS.items()}
            if relation in lexicon.symmetric:  # the second half of the links is turned round
                masks[RANKED_BACK] = masks[RANKED] & (np.arange(len(links)) >= len(links) / 2)
                masks[RANKED] &= ~masks[RANKED_BACK]
            loose = is_evidence(links)
            for source in np.unique(links["source"][loose]).tolist():
                masks[f"evidence:{lexicon.sources[source]}"] = loose & (links["source"] == source)
            graph.edges[relation] = {
                kind: self.edges(links.compress(mask), kind)
                for kind, mask in masks.items()
                if mask.any()
            }
        return graph

    def edges(self, links: Array, kind: str) -> Edges:
        """The strongest edges to the commonest words come first."""
        related = self._relatedness(links) if kind == CERTAIN else 0
        links = renumbered(links, self._row_of)
        links["pos"] = np.where(links["pos"], links["pos"], self._pos[links["y"]])
        commonness, edges = self._commonness[links["y"]], self._empty.between_nodes(links)
        # `y_weight` is free now, and carries each edge's merit through the merging of repeats.
        if kind == CERTAIN:  # a table's scores only order its pairs; close, common words break ties
            merit = links["x_weight"].round(3) + 2e-4 * (related + commonness / 2)
            edges["x_weight"], edges["y_weight"] = 1, merit
        else:
            edges["y_weight"] = edges["x_weight"] * (commonness + 0.2)
        edges = distinct(edges)
        return Edges.of(edges, edges["y_weight"], self._empty.nodes)

    def _relatedness(self, links: Array) -> Array:
        blocks = np.array_split(links, 1 + len(links) // _BLOCK)
        return np.concatenate([row_dots(self._base[b["x"]], self._base[b["y"]]) for b in blocks])


def cut_down(
    whole: Graph, is_withheld: Callable[[str, Array, Array], Array] | None = None
) -> Graph:
    """The graph that a model keeps. `is_withheld` takes a relation and the rows of its pairs."""

    def cut(relation: str, kind: str, edges: Edges) -> Edges:
        sources = np.repeat(np.arange(whole.nodes), edges.counts)
        kept = np.ones(len(sources), bool)
        if is_withheld and kind in (*LISTED, IMPLIED):  # new words have evidence too
            targets = edges.entries & NODE_BITS
            kept = ~is_withheld(relation, whole.rows[sources], whole.rows[targets])
        if kind == IMPLIED:
            kept[kept] = places(sources[kept]) < _MOST_IMPLIED
        counts = np.bincount(sources[kept], minlength=whole.nodes)
        strengths = None if edges.strengths is None else edges.strengths[kept]
        return Edges(
            counts.astype(np.min_scalar_type(counts.max())), edges.entries[kept], strengths
        )

    graph = Graph(whole.words, whole.senses, {})
    for relation, kinds in whole.edges.items():
        tables = {kind: cut(relation, kind, edges) for kind, edges in kinds.items()}
        graph.edges[relation] = {kind: own for kind, own in tables.items() if len(own.entries)}
    return graph

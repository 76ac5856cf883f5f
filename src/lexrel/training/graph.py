"""From a lexicon's links to a model's graph."""

from __future__ import annotations

import numpy as np

from lexrel.arrays import Array, order_by_group, places, row_dots
from lexrel.lexicon.lexicon import Lexicon
from lexrel.lexicon.links import Standing, distinct, is_evidence, renumbered
from lexrel.lexicon.relations import with_inverses
from lexrel.model.graph import CERTAIN, IMPLIED, RANKED, RANKED_BACK, WEIGHED, Edges, Graph
from lexrel.model.senses import Senses

_KINDS = {
    Standing.CERTAIN: CERTAIN,
    Standing.RANKED: RANKED,
    Standing.WEIGHED: WEIGHED,
    Standing.IMPLIED: IMPLIED,
}
_BLOCK = 20_000
MOST_IMPLIED = 24  # edges kept for one sense, which bounds the size of a model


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

    def graph(self, lexicon: Lexicon, most_implied: int | None = MOST_IMPLIED) -> Graph:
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
                kind: self.edges(
                    links.compress(mask), kind, most_implied if kind == IMPLIED else None
                )
                for kind, mask in masks.items()
                if mask.any()
            }
        return graph

    def edges(self, links: Array, kind: str, most: int | None = None) -> Edges:
        """The strongest edges to the commonest words come first; a node keeps its `most` first."""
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
        if most:
            edges = edges.take(order_by_group(edges["x"], edges["y_weight"], stable=True))
            edges = edges.compress(places(edges["x"]) < most)
        return Edges.of(edges, edges["y_weight"], self._empty.nodes)

    def _relatedness(self, links: Array) -> Array:
        blocks = np.array_split(links, 1 + len(links) // _BLOCK)
        return np.concatenate([row_dots(self._base[b["x"]], self._base[b["y"]]) for b in blocks])

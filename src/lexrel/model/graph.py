"""The lexicon as a graph.

A node is a word in all its senses, numbered by its row, or one sense, numbered after the words.
An edge between senses keeps a walk of several steps from slipping into another meaning.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array, offsets_of, order_by_group, spans
from lexrel.language.words import POS
from lexrel.lexicon.links import NO_CONCEPT, NO_LINKS, joined, make_links
from lexrel.model.senses import Senses
from lexrel.model.walk import NODE_BITS, Walk

# Kinds of edge. Any other kind is named for its source of evidence.
CERTAIN, WEIGHED, IMPLIED = "certain", "weighed", "implied"
LAID_OVER = "laid_over"  # certain too, and ahead of what the model was trained on
RANKED, RANKED_BACK = "ranked", "ranked_back"  # the second, where the other word lists this one
SURE, UNSURE = (LAID_OVER, CERTAIN), (RANKED, RANKED_BACK, WEIGHED)
LISTED = (*SURE, *UNSURE)

POS_SHIFT = NODE_BITS.bit_length()


@dataclass
class Edges:
    """The edges of one kind in one relation."""

    counts: Array  # how many leave each node
    entries: Array  # node by node, best first: the target, under four bits of part of speech
    strengths: Array | None = None  # 0 to 255 for each entry; without them, all are full

    @classmethod
    def of(cls, links: Array, merit: Array, nodes: int) -> Edges:
        """From links between nodes, whose `x_weight` is their strength."""
        links = links.take(order_by_group(links["x"], merit, stable=True))
        counts = np.bincount(links["x"], minlength=nodes)
        entries = links["y"].astype(np.uint32) | links["pos"].astype(np.uint32) << POS_SHIFT
        strengths = np.rint(255 * links["x_weight"].clip(1 / 255, 1)).astype(np.uint8)
        counts = counts.astype(np.min_scalar_type(counts.max(initial=0)))
        return cls(counts, entries, None if (strengths == 255).all() else strengths)

    @cached_property
    def _offsets(self) -> Array:
        return offsets_of(self.counts)

    def links(self) -> Array:
        """The inverse of `of`."""
        sources = np.repeat(np.arange(len(self.counts)), self.counts)
        strengths = 1 if self.strengths is None else self.strengths / 255
        return make_links(sources, self.entries & NODE_BITS, self.entries >> POS_SHIFT, strengths)

    def targets(self, node: int, pos: int = 0) -> list[int]:
        """Where one node leads, less by edges that are only for other parts of speech."""
        offsets = self._offsets.data
        return [
            entry & NODE_BITS
            for entry in self.entries.data[offsets[node] : offsets[node + 1]]
            if not pos or entry <= NODE_BITS or entry >> POS_SHIFT & pos
        ]

    def pos_sample(self) -> Array:
        """The parts of speech of some of the edges, as masks."""
        return self.entries[:: len(self.entries) // 2000 + 1] >> POS_SHIFT


class AllEdges(NamedTuple):
    """Every kind of edge in one table, which has a cell for each kind and node."""

    first_cells: dict[tuple[str, str], int]  # by relation and kind
    offsets: Array  # where each cell's entries start, and where the last one's end
    entries: Array
    strengths: Array

    @classmethod
    def of(cls, edges: dict[str, dict[str, Edges]], nodes: int) -> AllEdges:
        kinds = {(name, kind): own for name in edges for kind, own in edges[name].items()}
        counts: list[Array] = [np.zeros(1, np.uint8)]
        entries: list[Array] = [np.empty(0, np.uint32)]
        strengths: list[Array] = [np.empty(0, np.uint8)]
        for own in kinds.values():
            counts.append(own.counts)
            entries.append(own.entries)
            full = np.broadcast_to(np.uint8(255), len(own.entries))
            strengths.append(full if own.strengths is None else own.strengths)
        offsets = np.concatenate(counts, dtype=np.int32, casting="unsafe")
        first_cells = {key: number * nodes for number, key in enumerate(kinds)}
        offsets.cumsum(out=offsets)
        return cls(first_cells, offsets, np.concatenate(entries), np.concatenate(strengths))


@dataclass
class Graph:
    words: int
    senses: Senses
    edges: dict[str, dict[str, Edges]]  # by relation, then by kind

    @property
    def nodes(self) -> int:
        return self.words + len(self.senses)

    @cached_property
    def all_edges(self) -> AllEdges:
        return AllEdges.of(self.edges, self.nodes)

    @cached_property
    def rows(self) -> Array:
        """The word of each node."""
        return np.append(np.arange(self.words, dtype=np.int32), self.senses.rows)

    @cached_property
    def first_senses(self) -> Array:
        """Where each word's senses start, and where the last one's end."""
        return offsets_of(np.bincount(self.senses.rows, minlength=self.words))

    @cached_property
    def registers(self) -> Array:
        """The register of each node."""
        return self.for_nodes(self.senses.registers, np.uint8(0))

    def for_nodes(self, values: Array, missing: np.integer) -> Array:
        """From a value for each sense. A word has that of its likeliest sense, or `missing`."""
        firsts = self.first_senses
        of_words = np.append(values, missing)[firsts[:-1]]
        return np.append(np.where(firsts[1:] > firsts[:-1], of_words, missing), values)

    @cached_property
    def pos_likelihoods(self) -> Array:
        """Shape (words, 4): that of the word's likeliest sense in each part of speech, or 0."""
        senses = self.senses
        masks, found = senses.pos[senses.concepts], np.zeros((self.words, len(POS)), np.float32)
        for column, bit in enumerate(POS.values()):
            own = np.flatnonzero((masks == bit) | (masks == 0))
            own = own[np.diff(senses.rows[own], prepend=-1) > 0]
            found[senses.rows[own], column] = senses.likelihoods[own]
        return found

    def tables(self, relation: str, kinds: Iterable[str] = LISTED) -> list[Edges]:
        """Those of the `kinds` that the relation has."""
        present = self.edges.get(relation, {})
        return [present[kind] for kind in kinds if kind in present]

    def between_nodes(self, links: Array) -> Array:
        """Links between words in concepts, as links between nodes with a strength.

        A walk starts with the likelihood of its sense, so the strength leaves that out. It keeps
        how much the link matters to its target.
        """
        nodes, likelihood = {}, np.ones(len(links), np.float32)
        for side in "xy":
            sensed = links[f"{side}_concept"] != NO_CONCEPT
            senses = self.senses.find(links[side][sensed], links[f"{side}_concept"][sensed])
            nodes[side] = links[side].copy()
            nodes[side][sensed] = self.words + senses
            if side == "x":
                likelihood[sensed] = self.senses.likelihoods[senses]
        strengths = links["x_weight"] ** 2 / likelihood * links["y_weight"]
        return make_links(nodes["x"], nodes["y"], links["pos"], strengths)

    def word_links(self, relation: str, kinds: Iterable[str] = LISTED) -> Array:
        """Every edge as a link between rows. A pair comes once for each pair of its senses."""
        links = joined(NO_LINKS, *(edges.links() for edges in self.tables(relation, kinds)))
        links["x"], links["y"] = self.rows[links["x"]], self.rows[links["y"]]
        return links

    def answer_counts(self, relation: str) -> Array:
        """How many listed edges leave each word, in all its senses."""
        counts = np.zeros(self.words, np.float32)
        for edges in self.tables(relation):
            counts += edges.counts[: self.words]
            counts += np.bincount(self.senses.rows, edges.counts[self.words :], self.words)
        return counts

    def answers(
        self, relation: str, row: int, sense: int = -1, pos: int = 0, kinds: Iterable[str] = LISTED
    ) -> Iterator[int]:
        """The rows that one word leads to, in one `sense` or in all, best first."""
        tables = self.tables(relation, kinds) if row >= 0 else []
        if tables:
            senses = [sense] if sense >= 0 else self.senses.of_word(row)
            for edges in tables:
                for node in (row, *(self.words + number for number in senses)):
                    yield from map(self.rows.data.__getitem__, edges.targets(node, pos))

    def spread(self, walk: Walk, least: float = 0) -> Walk:
        """The walk at every node that it may leave from, where its weight is over `least`.

        At a word, it is also at each of the word's senses that is not hidden, as far as that is
        likely. At a sense, it is also at the word, whose own edges hold for all its senses.
        """
        walk = walk.where(walk.weight > least)
        if not len(self.senses) or not walk:
            return walk
        node = walk.node
        rows, lanes, at_sense = self.rows[node], walk.keys - node, node >= self.words
        at_words = Walk(lanes + rows, walk.weight)
        if np.count_nonzero(at_sense) == len(at_sense):
            return Walk.joined([walk, at_words])
        starts = self.first_senses[rows]
        senses, origin = spans(starts, (self.first_senses[1:][rows] - starts) * ~at_sense)
        weights = walk.weight[origin] * self._shown_likelihoods[senses]
        into_senses = Walk(lanes[origin] + (senses + self.words), weights).where(weights > least)
        return Walk.joined([walk, into_senses, at_words.where(at_sense)])

    def to_words(self, walk: Walk) -> Walk:
        return walk.at(self.rows[walk.node])

    @cached_property
    def _shown_likelihoods(self) -> Array:
        likelihoods: Array = self.senses.likelihoods * ~self.senses.are_hidden
        return likelihoods

"""The lexicon as a graph, and weighted walks in it.

A node is a word in all its senses, numbered by its row, or one sense, numbered after the words.
An edge between senses keeps a walk of several steps from slipping into another meaning.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array, best_by_group, offsets_of, order_by_group, pair_keys, spans
from lexrel.language.words import POS
from lexrel.lexicon.links import NO_CONCEPT, NO_LINKS, joined, make_links
from lexrel.model.senses import Senses

# Kinds of edge. Any other kind is named for its source of evidence.
CERTAIN, WEIGHED, IMPLIED = "certain", "weighed", "implied"
LAID_OVER = "laid_over"  # certain too, and ahead of what the model was trained on
RANKED, RANKED_BACK = "ranked", "ranked_back"  # the second, where the other word lists this one
SURE, UNSURE = (LAID_OVER, CERTAIN), (RANKED, RANKED_BACK, WEIGHED)
LISTED = (*SURE, *UNSURE)

TIE = 1e-10  # times a node: a tie goes to the lower one, whichever other queries are in a batch
_POS_SHIFT = 28
_NODE_BITS = (1 << _POS_SHIFT) - 1


class Walk(NamedTuple):
    """Where some queries have got to in the graph. A query may be at many nodes at once."""

    query: Array
    node: Array
    weight: Array

    @classmethod
    def joined(cls, walks: Sequence[Walk]) -> Walk:
        walks = [walk for walk in walks if len(walk.node)] or [NOWHERE]
        return walks[0] if len(walks) == 1 else cls(*map(np.concatenate, zip(*walks, strict=True)))

    def where(self, kept: Array) -> Walk:
        return Walk(self.query[kept], self.node[kept], self.weight[kept])

    def summed(self) -> Walk:
        """Each query at each node once, in their order."""
        keys = pair_keys(self.query, self.node)
        order = np.argsort(keys, stable=True)
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        first = order[starts]
        return Walk(
            self.query[first], self.node[first], np.add.reduceat(self.weight[order], starts)
        )

    def strongest(self, queries: int) -> Array:
        """Each query's greatest weight, or 0."""
        weights = np.zeros(queries, np.float32)
        np.maximum.at(weights, self.query, self.weight)
        return weights

    def leaders(self, queries: int, count: int) -> Array:
        """Shape (queries, count): the nodes with the most weight in all, or -1."""
        query, node, weight = self.summed()
        return best_by_group(query, node, weight - node * TIE, queries, count)


NOWHERE = Walk(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0, np.float32))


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
        entries = links["y"].astype(np.uint32) | links["pos"].astype(np.uint32) << _POS_SHIFT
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
        return make_links(sources, self.entries & _NODE_BITS, self.entries >> _POS_SHIFT, strengths)

    def targets(self, node: int, pos: int = 0) -> list[int]:
        """Where one node leads, less by edges that are only for other parts of speech."""
        offsets = self._offsets.data
        return [
            entry & _NODE_BITS
            for entry in self.entries.data[offsets[node] : offsets[node + 1]]
            if not pos or entry <= _NODE_BITS or entry >> _POS_SHIFT & pos
        ]

    def follow(self, walk: Walk, most: int | None = None, pos: Array | None = None) -> Walk:
        """One step along the `most` best edges of each node; `pos` has a mask for each query."""
        sizes = self.counts[walk.node].astype(np.int64)
        if not np.count_nonzero(sizes):
            return NOWHERE
        places, origin = spans(self._offsets[walk.node], np.minimum(sizes, most) if most else sizes)
        entries, query, weight = self.entries[places], walk.query[origin], walk.weight[origin]
        if self.strengths is not None:
            weight *= self.strengths[places] / np.float32(255)
        moved = Walk(query, (entries & _NODE_BITS).astype(np.int64), weight)
        if pos is None:
            return moved
        return moved.where((entries <= _NODE_BITS) | (entries >> _POS_SHIFT & pos[query] > 0))

    def pos_sample(self) -> Array:
        """The parts of speech of some of the edges, as masks."""
        return self.entries[:: len(self.entries) // 2000 + 1] >> _POS_SHIFT


@dataclass
class Graph:
    words: int
    senses: Senses
    edges: dict[str, dict[str, Edges]]  # by relation, then by kind

    @property
    def nodes(self) -> int:
        return self.words + len(self.senses)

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
        """The register of each node. A word has that of its likeliest sense."""
        firsts = self.first_senses
        of_words = np.append(self.senses.registers, np.uint8(0))[firsts[:-1]]
        return np.append(of_words * (firsts[1:] > firsts[:-1]), self.senses.registers)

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

    def strength(self, relation: str, row: int, other: int) -> float:
        """From 0 to 1: the strongest listed edge between two words, weighed by its sense."""
        if min(row, other) < 0:
            return 0
        start = self.spread(Walk(np.zeros(1, int), np.array([row]), np.ones(1, np.float32)))
        reached = Walk.joined([edges.follow(start) for edges in self.tables(relation)])
        return float(reached.weight.max(where=self.rows[reached.node] == other, initial=0))

    def spread(self, walk: Walk) -> Walk:
        """The walk at every node that it may leave from.

        At a word, it is also at each of the word's senses that is not hidden, as far as that is
        likely. At a sense, it is also at the word, whose own edges hold for all its senses.
        """
        if not len(self.senses) or not len(walk.node):
            return walk
        at_word = walk.node < self.words
        if not np.count_nonzero(at_word):
            return Walk.joined([walk, self.to_words(walk)])
        whole, single = walk.where(at_word), walk.where(~at_word)
        starts = self.first_senses[whole.node]
        senses, origin = spans(starts, self.first_senses[whole.node + 1] - starts)
        weights = whole.weight[origin] * self.senses.likelihoods[senses]
        into_senses = Walk(whole.query[origin], self.words + senses, weights)
        into_senses = into_senses.where(~self.senses.are_hidden[senses])
        return Walk.joined([walk, into_senses, self.to_words(single)])

    def to_words(self, walk: Walk) -> Walk:
        return Walk(walk.query, self.rows[walk.node], walk.weight) if len(self.senses) else walk

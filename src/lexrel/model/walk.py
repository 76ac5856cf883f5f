"""Where some queries have got to in the lexicon's graph."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array, best_by_group

# A key has a query in its high bits, then the number of a path, then a node.
PATH_SHIFT, QUERY_SHIFT = 28, 44
NODE_BITS = (1 << PATH_SHIFT) - 1
QUERY_BITS = -1 << QUERY_SHIFT
_PATH_BITS = ~QUERY_BITS & ~NODE_BITS
TIE = 1e-10  # times a node: a tie goes to the lower one, whichever other queries are in a batch


class Walk(NamedTuple):
    """A query may be at many nodes at once, and at one node by several kinds of path."""

    keys: Array
    weight: Array

    @classmethod
    def of(cls, query: Array | int, path: Array | int, node: Array, weight: Array) -> Walk:
        return cls((query << QUERY_SHIFT) + (path << PATH_SHIFT) + node, weight)

    @classmethod
    def joined(cls, walks: Sequence[Walk]) -> Walk:
        keys, weights = zip(*walks, strict=True)
        return cls(np.concatenate(keys), np.concatenate(weights))

    @property
    def query(self) -> Array:
        return self.keys >> QUERY_SHIFT

    @property
    def path(self) -> Array:
        return (self.keys & _PATH_BITS) >> PATH_SHIFT

    @property
    def node(self) -> Array:
        return self.keys & NODE_BITS

    def __bool__(self) -> bool:
        return len(self.keys) > 0

    def where(self, kept: Array) -> Walk:
        return Walk(self.keys[kept], self.weight[kept])

    def on_path(self, path: Array | int) -> Walk:
        return Walk(self.keys & ~_PATH_BITS | path << PATH_SHIFT, self.weight)

    def at(self, nodes: Array) -> Walk:
        return Walk(self.keys & ~NODE_BITS | nodes, self.weight)

    def summed(self) -> Walk:
        """Each key once, in their order."""
        order = self.keys.argsort(kind="stable")
        keys, is_first = self.keys[order], np.ones(len(order), bool)
        is_first[1:] = keys[1:] != keys[:-1]
        (starts,) = is_first.nonzero()
        return Walk(keys[starts], np.add.reduceat(self.weight[order], starts))

    def leaders(self, queries: int, count: int) -> Array:
        """Shape (queries, count): the nodes with the most weight by all paths, or -1."""
        walk = self.on_path(0).summed()
        node = walk.node
        return best_by_group(walk.query, node, walk.weight - node * TIE, queries, count)


NOWHERE = Walk(np.empty(0, np.int64), np.empty(0, np.float32))

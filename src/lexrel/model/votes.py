"""Evidence from the lexicon: what is listed for the words that resemble a query."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array, pair_keys
from lexrel.model.listed import Listed
from lexrel.model.retrieve import best_by_group

_FAN_OUT = 24  # listed answers followed from one word


class Ballots(NamedTuple):
    """Weighted votes of queries for rows."""

    query: Array
    row: Array
    weight: Array

    def follow(self, listed: Listed) -> Ballots:
        """Pass each vote on to the answers listed for its row."""
        rows, source, strength = listed.gather(self.row, _FAN_OUT)
        return Ballots(self.query[source], rows, self.weight[source] * strength)

    def summed(self) -> Ballots:
        """One vote for each query and row, in their order."""
        keys = pair_keys(self.query, self.row)
        order = np.argsort(keys)
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        first = order[starts]
        return Ballots(
            self.query[first], self.row[first], np.add.reduceat(self.weight[order], starts)
        )


class Votes:
    """Each kind of ballot, summed for each query and row."""

    def __init__(self, kinds: Sequence[Ballots]) -> None:
        keys = [pair_keys(kind.query, kind.row) for kind in kinds]
        # The last key is above all others, so that a search always lands on one.
        self._keys, slot = np.unique(np.concatenate([*keys, [2**62]]), return_inverse=True)
        self._totals = np.zeros((len(self._keys), len(kinds)), np.float32)
        start = 0
        for column, kind in enumerate(kinds):
            slots, start = slot[start : start + len(kind.row)], start + len(kind.row)
            self._totals[:, column] = np.bincount(slots, kind.weight, len(self._keys))

    def leaders(self, queries: int, count: int) -> Array:
        """Shape (queries, count): the rows with the most votes, or -1."""
        keys, totals = self._keys[:-1], self._totals[:-1].sum(1)
        rows = keys & 0xFFFFFFFF
        # Ties go to the lower row, whichever other queries are in the batch.
        return best_by_group(keys >> 32, rows, totals - rows * 1e-10, queries, count)

    def of(self, rows: Array) -> Array:
        """From rows of shape (queries, n) to shape (queries, n, kinds)."""
        keys = pair_keys(np.arange(len(rows))[:, None], rows)
        slots = np.searchsorted(self._keys, keys)
        totals: Array = self._totals[np.where(self._keys[slots] == keys, slots, -1)]
        return totals

"""A query's nearest words in the lexicon, whose listed answers count as votes."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from lexrel.arrays import Array
from lexrel.model.tables import Tables
from lexrel.model.vocabulary import HAS_VECTOR
from lexrel.query.index import Index
from lexrel.query.reading import Queries

# These bound the time of a query.
_MOST_VOTERS, _VOTERS_READ = 40_000, 7000  # the commonest words vote; a search reads so many
_ALL_VOTERS_READ = 20_000  # for a new phrase, on which every word votes
_NEIGHBOURS = 48


class NeighbourFinder:
    """`answer_counts` says for each relation how many listed answers each word has."""

    def __init__(self, tables: Tables, answer_counts: Iterable[Array]) -> None:
        self._tables, self._answer_counts = tables, list(answer_counts)
        self._voters_by_count: dict[int | None, tuple[Array, Index]] = {}

    def find(self, queries: Queries, asked: Array) -> tuple[Array, Array]:
        """Shape (queries, n): other words or -1, and their cosines; for the queries in a mask."""
        base, _ = self._tables.space.split(queries.vectors)
        rows = np.full((len(base), _NEIGHBOURS), -1)
        nearness = np.zeros(rows.shape, np.float32)
        # What is nearest to a new phrase is often a rare one with the same head.
        is_new_phrase = (queries.rows < 0) & [" " in text for text in queries.texts]
        for most, mask in ((_MOST_VOTERS, asked & ~is_new_phrase), (None, asked & is_new_phrase)):
            (own,) = mask.nonzero()
            if len(own):
                (voters, index), vectors = self._voters(most), base[own]
                found = index.search(vectors, queries.pos[own], _NEIGHBOURS)
                rows[own] = np.where(found >= 0, voters[found], -1)
                codes = index.space.codes.take(found, 0).astype(np.float32)
                nearness[own] = (codes @ (vectors * index.space.steps)[..., None])[..., 0]
        rows[rows == queries.rows[:, None]] = -1
        return rows, nearness

    def _voters(self, most: int | None) -> tuple[Array, Index]:
        """Each relation's `most` commonest rows with listed answers, and an index of them alone."""
        if most in self._voters_by_count:
            return self._voters_by_count[most]
        tables, words = self._tables, self._tables.vocabulary
        by_commonness = words.commonest_first()
        by_commonness = by_commonness[words.flags[by_commonness] & HAS_VECTOR > 0]
        is_voter = np.zeros(len(words), bool)
        for counts in self._answer_counts:
            is_voter[by_commonness[counts[by_commonness] > 0][:most]] = True
        rows = np.flatnonzero(is_voter) if is_voter.any() else by_commonness[:1]
        filled = np.diff(np.searchsorted(rows, tables.space.bounds)) > 0
        read = _VOTERS_READ if most else _ALL_VOTERS_READ
        probes = max(read * int(filled.sum()) // len(rows), 1)
        prior, pos = np.zeros(len(rows), np.float32), words.answer_pos[rows]
        index = Index(tables.space.base_of(rows), tables.centres[filled], prior, pos, probes)
        return self._voters_by_count.setdefault(most, (rows, index))

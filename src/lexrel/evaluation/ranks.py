"""Exact ranks among all candidates. A query is dropped once enough candidates have beaten it."""

from __future__ import annotations

import numpy as np

from lexrel.arrays import Array, row_dots

_BLOCK = 4096
_TIE = 1e-6


def count_above(queries: Array, bars: Array, table: Array, skipped: Array, limit: int) -> Array:
    """How many rows, other than its `skipped` one, beat each query's bar; at most `limit`."""
    counts = -(row_dots(queries, table[skipped]) > bars + _TIE).astype(np.int64)
    open_, start = np.arange(len(queries)), 0
    while start < len(table) and len(open_):
        stop = start + min(max(start, 512), _BLOCK)  # the commonest words settle most queries
        for some in np.array_split(open_, len(open_) // 1024 + 1):
            above = queries[some] @ table[start:stop].T > bars[some, None] + _TIE
            hit = above.any(1)
            counts[some[hit]] += above[hit].sum(1)
        open_, start = open_[counts[open_] < limit], stop
    return counts.clip(0, limit)


def best_among(queries: Array, table: Array, rows: Array, skipped: Array) -> Array:
    """Each query's highest score among `rows`, other than its `skipped` one."""
    parts = np.array_split(np.arange(len(queries)), len(queries) // 1024 + 1)
    chosen = table[rows].T
    return np.concatenate(
        [np.where(rows == skipped[part, None], -2, queries[part] @ chosen).max(1) for part in parts]
    )

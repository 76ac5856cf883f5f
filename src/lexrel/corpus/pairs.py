"""Counting the pairs in a shard, and adding up the shards' counts.

Counts are symmetric, so a table holds only the pairs with `word <= context`, row by row.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array, offsets_of
from lexrel.corpus.tokens import LINE_BREAK
from lexrel.jit import kernel


class PairTable(NamedTuple):
    offsets: Array
    columns: Array
    values: Array


def count_pairs(text: Array, words: int, window: int) -> PairTable:
    """`text` is word numbers and LINE_BREAK; no window crosses a break."""
    text = np.concatenate([[LINE_BREAK], text, [LINE_BREAK]], dtype=np.int32)
    starts = offsets_of(np.bincount(text + 1, minlength=words + 1)[1:])
    table = _room(words, min(len(text) * window, words * words))
    positions, tally = np.empty(len(text), np.int32), np.zeros(words, np.int32)
    _count(text, window, starts, starts.copy(), positions, tally, *table)
    return _trimmed(table)


def add_tables(tables: list[PairTable], words: int) -> PairTable:
    """The sum of tables that hold the same rows."""
    shifts = offsets_of([len(table.columns) for table in tables])
    offsets = np.array([t.offsets - t.offsets[0] + s for t, s in zip(tables, shifts, strict=False)])
    columns, values = (np.concatenate([table[part] for table in tables]) for part in (1, 2))
    total = _room(offsets.shape[1] - 1, len(columns))
    _add(offsets, columns, values, np.zeros(words), *total)
    return _trimmed(total)


def _room(rows: int, most: int) -> PairTable:
    """Untouched pages cost nothing."""
    offsets = np.zeros(rows + 1, np.int64)
    return PairTable(offsets, np.empty(most + 1, np.int32), np.empty(most, np.float32))


def _trimmed(table: PairTable) -> PairTable:
    used = table.offsets[-1]
    return PairTable(table.offsets, table.columns[:used], table.values[:used])


@kernel
def _count(
    text: Array,
    window: int,
    starts: Array,
    free: Array,
    positions: Array,
    tally: Array,
    offsets: Array,
    columns: Array,
    values: Array,
) -> None:
    """Visit the text word by word, so that one row's tally at a time stays in the cache."""
    for at in range(len(text)):
        if text[at] != LINE_BREAK:
            positions[free[text[at]]] = at
            free[text[at]] += 1
    used = 0
    for word in range(len(tally)):
        for centre in positions[starts[word] : starts[word + 1]]:
            for direction in (-1, 1):
                for distance in range(1, window + 1):
                    context = text[np.uint64(centre + direction * distance)]
                    if context == LINE_BREAK:
                        break
                    slot = np.uint32(context)
                    columns[np.uint64(used)] = context  # no branch: it would be a coin toss
                    used += (context >= word) & (tally[slot] == 0)
                    tally[slot] += context >= word
        for at in range(offsets[word], used):
            values[at] = tally[columns[at]]
            tally[columns[at]] = 0
        offsets[word + 1] = used


@kernel
def _add(
    their_offsets: Array,
    their_columns: Array,
    their_values: Array,
    tally: Array,
    offsets: Array,
    columns: Array,
    values: Array,
) -> None:
    used = 0
    for row in range(len(offsets) - 1):
        for bounds in their_offsets:
            for at in range(np.uint64(bounds[row]), np.uint64(bounds[row + 1])):
                column = np.uint32(their_columns[at])
                columns[np.uint64(used)] = column
                used += tally[column] == 0
                tally[column] += their_values[at]
        for at in range(offsets[row], used):
            values[at] = tally[columns[at]]
            tally[columns[at]] = 0
        offsets[row + 1] = used

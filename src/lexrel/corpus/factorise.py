"""Word vectors from counts: positive pointwise mutual information, then a truncated SVD."""

from __future__ import annotations

from functools import reduce

import numpy as np
from scipy import linalg, sparse

from lexrel.arrays import Array, unit
from lexrel.corpus.counts import Counts
from lexrel.threads import thread_map

MIN_COUNT = 3  # a rarer word gets no vector
_CONTEXTS = 20_000  # the commonest words
_SMOOTHING = 0.75
_MAX_CELLS = 40_000_000
_POWER_ITERATIONS = 2
_SINGULAR_POWER = 0.5


def corpus_vectors(
    counts: Counts, dimensions: int, threads: int, rng: np.random.Generator
) -> Array:
    """Unit rows for the words that occur MIN_COUNT times; zeros for the rest."""
    table = _ppmi(counts)
    rank = min(dimensions, *table.shape)
    parts = [table[rows[0] : rows[-1] + 1] for rows in _even_runs(table, 2 * threads)]

    def through(basis: Array) -> Array:
        """`table.T @ table @ basis`"""
        product: Array = reduce(
            np.add, thread_map(lambda part: part.T @ (part @ basis), parts, threads)
        )
        return product

    basis = rng.standard_normal((table.shape[1], min(rank + 20, table.shape[1])), np.float32)
    for _ in range(_POWER_ITERATIONS):
        basis = np.ascontiguousarray(linalg.qr(through(basis), mode="economic")[0])
    projected = np.concatenate(list(thread_map(lambda part: part @ basis, parts, threads)))
    squares, rotation = np.linalg.eigh((projected.T @ projected).astype(np.float64))
    weights = np.maximum(squares[::-1][:rank], 1e-6 * squares[-1] + 1e-12) ** (
        (_SINGULAR_POWER - 1) / 2
    )
    vectors = unit(projected @ (rotation[:, ::-1][:, :rank] * weights).astype(np.float32))
    vectors[counts.frequencies < MIN_COUNT] = 0
    return vectors


def _even_runs(table: sparse.csr_array, count: int) -> list[Array]:
    cuts = np.searchsorted(table.indptr, np.linspace(0, table.nnz, count + 1)[1:-1])
    return [run for run in np.split(np.arange(table.shape[0]), cuts) if len(run)]


def _ppmi(counts: Counts) -> sparse.csr_array:
    """Shape (words, contexts), with unit rows. A huge table keeps its best-attested cells."""
    totals = np.maximum(counts.times(np.ones(len(counts.words))), 1)
    as_word = np.log(totals).astype(np.float32)
    as_context = np.log(totals**_SMOOTHING / (totals**_SMOOTHING).sum()).astype(np.float32)
    contexts, share = min(_CONTEXTS, len(totals)), min(_MAX_CELLS / max(counts.pairs, 1), 1)
    cells = []
    for first, (offsets, columns, values) in counts.blocks():
        rows = np.repeat(
            np.arange(first, first + len(offsets) - 1, dtype=np.int32), np.diff(offsets)
        )
        for word, context, used in (
            (columns, rows, rows < contexts),
            (rows, columns, columns < contexts),
        ):
            used &= rows != columns
            word, context, seen = word[used], context[used], values[used]
            pmi = np.log(seen) - as_word[word] - as_context[context]
            evidence = pmi * seen
            floor = np.quantile(evidence, 1 - share) if share < 1 and len(pmi) else 0
            kept = evidence > max(floor, 0)
            cells.append((pmi[kept], word[kept], context[kept]))
    data, row, column = map(np.concatenate, zip(*cells, strict=True))
    del cells
    data /= np.sqrt(np.bincount(row, data * data)).astype(np.float32)[row]
    return sparse.csr_array((data, (row, column)), shape=(len(totals), contexts))

"""Small array helpers that every layer shares."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]


def unit(matrix: Array) -> Array:
    """Rows scaled to length 1, as float32. Zero rows stay zero."""
    matrix = np.asarray(matrix, np.float32)
    scaled: Array = matrix / np.maximum(np.sqrt(row_dots(matrix, matrix)), 1e-12)[..., None]
    return scaled


def row_dots(a: Array, b: Array) -> Array:
    """The inner product of each row of `a` with the same row of `b`."""
    dots: Array = np.einsum("...d,...d->...", a, b)
    return dots


def sigmoid(x: Array) -> Array:
    probability: Array = 0.5 + 0.5 * np.tanh(0.5 * x)
    return probability


def softmax(logits: Array) -> Array:
    """Along the last axis."""
    shares: Array = logits - logits.max(-1, keepdims=True)
    np.exp(shares, out=shares)
    shares /= shares.sum(-1, keepdims=True)
    return shares


def offsets_of(sizes: Array | list[int]) -> Array:
    """Where each of consecutive groups starts, and where the last one ends."""
    offsets = np.zeros(len(sizes) + 1, np.int64)
    offsets[1:] = sizes
    return offsets.cumsum(out=offsets)


def spans(starts: Array, sizes: Array) -> tuple[Array, Array]:
    """Every position in the given spans, and the number of the span that it lies in.

    >>> [part.tolist() for part in spans(np.array([10, 3]), np.array([2, 1]))]
    [[10, 11, 3], [0, 0, 1]]
    """
    return ranges(starts, sizes), np.arange(len(sizes)).repeat(sizes)


def ranges(starts: Array, sizes: Array) -> Array:
    """Every position in the given spans."""
    positions: Array = (starts - sizes.cumsum() + sizes).repeat(sizes)
    positions += np.arange(len(positions))
    return positions


def places(groups: Array) -> Array:
    """Each item's place within its group; `groups` is sorted."""
    sizes = np.bincount(groups)
    place: Array = np.arange(len(groups)) - (sizes.cumsum() - sizes)[groups]
    return place


def order_by_group(group: Array, score: Array, stable: bool = False) -> Array:
    """What sorts by `group`, and within one by falling `score`; faster than `np.lexsort`."""
    spread = 2.0 * (float(np.abs(score).max(initial=0)) + 1)
    return (group * spread - score).argsort(stable=stable)


def best_by_group(group: Array, item: Array, score: Array, groups: int, count: int) -> Array:
    """Shape (groups, count): each group's items with the highest scores, best first, or -1.

    Of equal scores the earlier comes first.
    """
    order = order_by_group(group, score, stable=True)
    group, item = group[order], item[order]
    place = places(group)
    kept = place < count
    best = np.full((groups, count), -1)
    best[group[kept], place[kept]] = item[kept]
    return best


def pair_keys(x: Array, y: Array) -> Array:
    """One integer for each pair of row numbers; sorts by `x`, then `y`."""
    keys: Array = (x.astype(np.int64) << 32) + y
    return keys

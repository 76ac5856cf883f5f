"""Splits of pairs into parts that share no word."""

from __future__ import annotations

import numpy as np

from lexrel.arrays import Array

SHARES = (0.7, 0.2, 0.1)  # training, test, validation


def disjoint_split(pairs: Array, rng: np.random.Generator) -> list[Array]:
    """Cut the shuffled words in three, so that the pairs within each part come out near SHARES.

    `pairs` has shape (n, 2). A pair whose words fall in different parts is dropped.
    """
    words, slots = np.unique(pairs, return_inverse=True)
    places = rng.permutation(len(words))[slots.reshape(pairs.shape)] / len(words)
    widths, wanted = np.sqrt(SHARES), np.array(SHARES)
    best, best_error = [pairs[:0]] * 3, np.inf
    for turn in range(60):
        part = np.searchsorted(np.cumsum(widths / widths.sum())[:2], places, "right")
        parts = [pairs[(part == number).all(1)] for number in range(3)]
        sizes = np.array([len(found) for found in parts]) + 0.1
        error = np.abs(sizes / sizes.sum() - wanted).sum() + (sizes < 1).sum()
        if error < best_error:
            best, best_error = parts, error
        widths = widths * (wanted * sizes.sum() / sizes).clip(0.5, 2) ** (0.4 / (1 + turn / 10))
    return best

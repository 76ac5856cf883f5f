"""Every word's vector, in 8 bits a number: base dimensions first, then polarity."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from lexrel.arrays import Array, row_dots, unit

_BLOCK = 8192


@dataclass
class Space:
    """Both parts of a vector have length 1, or 0 where the word lacks that part.

    Rows lie in consecutive clusters of similar words, so that a search can skip most of them.
    """

    codes: Array  # (words, dimensions), int8
    steps: Array  # the value of 1 in each column
    base_dimensions: int
    bounds: Array  # where each cluster starts, and where the last one ends

    @classmethod
    def of(cls, base: Array, polarity: Array) -> Space:
        """Quantise two matrices of unit rows. The clusters are just runs of rows."""
        peaks = [np.maximum(part.max(0), -part.min(0)) for part in (base, polarity)]
        steps = (np.maximum(np.concatenate(peaks), 1e-6) / 127).astype(np.float32)
        codes = np.empty((len(base), len(steps)), np.int8)
        for at in range(0, len(base), _BLOCK):
            block = np.hstack([base[at : at + _BLOCK], polarity[at : at + _BLOCK]])
            block /= steps
            codes[at : at + _BLOCK] = np.rint(block, out=block)
        return cls(codes, steps, base.shape[1], np.r_[0 : len(base) : _BLOCK, len(base)])

    def vectors(self, rows: Array | slice) -> Array:
        vectors: Array = self.codes[rows] * self.steps
        return vectors

    def split(self, vectors: Array) -> tuple[Array, Array]:
        """The base part and the polarity part."""
        return vectors[..., : self.base_dimensions], vectors[..., self.base_dimensions :]

    def unit_parts(self, vectors: Array) -> Array:
        return np.concatenate([unit(part) for part in self.split(vectors)], -1)

    def between(self, a: Array, b: Array, share: float) -> Array:
        """A vector of which `b` has this `share`."""
        return self.unit_parts((1 - share) * a + share * b)

    def cosines(self, a: Array, b: Array) -> tuple[Array, Array]:
        """Of paired vectors: how related they are, and how alike in polarity."""
        related, alike = map(row_dots, self.split(a), self.split(b))
        return related, alike

    def base_of(self, rows: Array) -> Space:
        """The base part of these rows alone, which are in order."""
        bounds = np.unique(np.searchsorted(rows, self.bounds))
        codes, steps = self.split(self.codes)[0], self.split(self.steps)[0]
        return Space(codes[rows], steps, self.base_dimensions, bounds)

    def cluster_means(self) -> Array:
        runs = zip(self.bounds[:-1], self.bounds[1:], strict=True)
        means: Array = np.array([self.codes[a:b].mean(0, np.float32) for a, b in runs])
        return means


def blend(base: Array, polarity: Array, polarity_share: float) -> Array:
    """Unit vectors whose cosine is a weighted mean of the cosines of the two parts."""
    parts = (1 - polarity_share) ** 0.5 * unit(base), polarity_share**0.5 * unit(polarity)
    return unit(np.concatenate(parts, axis=-1))

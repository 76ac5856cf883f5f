"""The `Vectors` type."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from lexrel.arrays import Array
from lexrel.errors import LexrelError, UnknownWordError
from lexrel.language.lookup import WordList
from lexrel.language.words import as_words

FLORET_PROBLEM = (
    "holds floret vectors, which are for pieces of words and come with no list of words; load them "
    "with spaCy, and pass lexrel.Vectors(words, nlp.vocab.vectors.get_batch(words))"
)


class Vectors:
    """Words, commonest first where the source says so, and a vector for each.

    Several words may share a row of `table`: word `i` has `table[rows[i]]`.
    """

    def __init__(self, words: Sequence[str], matrix: Array, rows: Array | None = None) -> None:
        self.words = as_words(words)
        self.table: Array = np.asarray(matrix, np.float32)
        self.rows: Array = np.arange(len(self.table)) if rows is None else rows
        if self.table.ndim != 2 or len(self.rows) != len(self.words) or not self.table.size:
            raise LexrelError(
                f"got {len(self.words)} words and a matrix of shape {self.table.shape}; "
                "give one row for each word"
            )
        bad = ~np.isfinite(self.table.sum(1))[self.rows]
        if bad.any():
            word = self.words[bad.argmax()]
            raise LexrelError(f"the vector of {word!r} has NaN or infinity; remove it or retrain")

    @classmethod
    def from_gensim(cls, keyed_vectors: Any) -> Vectors:
        return cls([str(key) for key in keyed_vectors.index_to_key], keyed_vectors.vectors)

    @cached_property
    def matrix(self) -> Array:
        """Shape (words, dimensions): row `i` is the vector of `words[i]`."""
        shared = len(self.rows) != len(self.table) or (np.diff(self.rows) != 1).any()
        return self.table[self.rows] if shared else self.table

    @property
    def dimensions(self) -> int:
        return int(self.table.shape[1])

    def find(self, words: Iterable[str]) -> Array:
        """Each word's place in `self.words`: as typed, else folded, else -1."""
        return self._lookup.find_all(as_words(words))

    def lookup(self, words: Iterable[str]) -> Array:
        """Shape (words, dimensions); zeros for a word without a vector."""
        found = self.find(words)
        matrix: Array = self.table[self.rows[found]]
        matrix[found < 0] = 0
        return matrix

    @cached_property
    def _lookup(self) -> WordList:
        return WordList(self.words)

    def __getitem__(self, word: str) -> Array:
        if word not in self:
            raise UnknownWordError(word)
        vector: Array = self.lookup([word])[0]
        return vector

    def __contains__(self, word: str) -> bool:
        return bool(self.find([word])[0] >= 0)

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"<Vectors: {len(self):,} words, {self.dimensions} dimensions>"

"""Finding a word as it was typed, or else by its folded spelling."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from lexrel.arrays import Array
from lexrel.language.words import fold


class WordLookup(ABC):
    """Numbered words. A subclass only says how it keeps them."""

    @abstractmethod
    def __getitem__(self, row: int) -> str: ...

    @abstractmethod
    def rows_folding_to(self, key: str) -> list[int]:
        """The rows whose words have this folded spelling. The preferred one comes first."""

    def variants(self, word: str) -> list[int]:
        """The rows that differ from `word` at most in case and separators, closest first."""
        rows = self.rows_folding_to(fold(word))
        if len(rows) < 2:
            return rows
        letters = _letters(word)

        def distance(row: int) -> tuple[bool, bool, bool]:
            spelling = self[row]
            return spelling != word, _letters(spelling) != letters, not spelling.islower()

        return sorted(rows, key=distance)

    def find(self, word: str) -> int:
        """The row of the closest variant, or -1."""
        rows = self.variants(word)
        return rows[0] if rows else -1

    def find_all(self, words: Iterable[str]) -> Array:
        return np.array([self.find(word) for word in words], np.int64)


class WordList(WordLookup):
    """Words in memory, of which an earlier one is preferred.

    >>> WordList(["Polish", "polish", "New York"]).find_all(["POLISH", "new_york", "x"]).tolist()
    [1, 2, -1]
    """

    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        self.exact = dict(zip(reversed(words), reversed(range(len(words))), strict=True))

    def __getitem__(self, row: int) -> str:
        return self._words[row]

    def find(self, word: str) -> int:
        return self.exact[word] if word in self.exact else super().find(word)

    def rows_folding_to(self, key: str) -> list[int]:
        rows = self._respelled.get(key, [])
        return sorted([*rows, self.exact[key]]) if key in self.exact else rows

    @cached_property
    def _respelled(self) -> dict[str, list[int]]:
        """The rows of the words that folding changes, by what it makes of them."""
        rows = defaultdict(list)
        for row, word in enumerate(self._words):
            key = fold(word)
            if key != word:
                rows[key].append(row)
        return rows


def _letters(word: str) -> str:
    return "".join(filter(str.isalnum, word))

"""The words that someone may be typing."""

from __future__ import annotations

import sys
from bisect import bisect_left
from functools import cached_property

import numpy as np

from lexrel.arrays import Array
from lexrel.language.words import fold, tidy
from lexrel.lexicon.concepts import COARSE
from lexrel.model.vocabulary import ANSWER, IN_LEXICON
from lexrel.query.entries import find_entries
from lexrel.query.model import Model

_MOST_WORDS = 300_000  # the likeliest, which can be completed


class Completer:
    """Its index is made at the first call."""

    def __init__(self, model: Model) -> None:
        self._model, self._vocabulary = model, model.tables.vocabulary

    def suggestions(self, text: str, k: int) -> list[str]:
        """Up to `k`: the word itself, words that start so, and words that it may be a slip for.

        A coarse word is suggested only once it is typed in full.
        """
        key = fold(tidy(text))
        if not key:
            return []
        # Some completions differ only in case, so more are taken than are wanted.
        words = [*self._itself(text), *self._completions(key + " " * text.endswith(" "), 2 * k)]
        if len(words) < k:
            words += self._corrections(text, k)
        spellings: dict[str, str] = {}
        for word in words:
            spellings.setdefault(fold(word), word)
        return list(spellings.values())[:k]

    def _itself(self, text: str) -> list[str]:
        entries = find_entries(self._model.tables, text)
        return [tidy(text) if entry.is_inflected else entry.headword for entry in entries[:1]]

    def _completions(self, prefix: str, k: int) -> list[str]:
        keys, ranks = self._index
        start, end = (bisect_left(keys, bound) for bound in (prefix, prefix + chr(sys.maxunicode)))
        rows = self._likeliest[np.sort(ranks[start:end])[:k]]
        return [self._vocabulary[row] for row in rows.tolist()]

    def _corrections(self, text: str, k: int) -> list[str]:
        found = [word for word in self._model.suggest(text, k) if fold(word) != fold(text)]
        rows = self._vocabulary.find_all(found)
        is_coarse = (rows >= 0) & (self._model.tables.graph.registers[rows] == COARSE)
        return [word for word, coarse in zip(found, is_coarse, strict=True) if not coarse]

    @cached_property
    def _likeliest(self) -> Array:
        """The rows to suggest: the lexicon's before any others, and the commonest first."""
        flags, registers = self._vocabulary.flags, self._model.tables.graph.registers
        rows = np.lexsort((~self._vocabulary.commonness, flags & IN_LEXICON == 0))
        is_fit = (flags[rows] & (IN_LEXICON | ANSWER) > 0) & (registers[rows] != COARSE)
        likeliest: Array = rows[is_fit][:_MOST_WORDS]
        return likeliest

    @cached_property
    def _index(self) -> tuple[list[str], Array]:
        """The folded words in order, and the place of each in `_likeliest`."""
        keys = [fold(self._vocabulary[row]) for row in self._likeliest.tolist()]
        ranks = sorted(range(len(keys)), key=keys.__getitem__)
        return [keys[rank] for rank in ranks], np.array(ranks, int)

"""The lexicon's word that a text stands for, in a language other than English."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from lexrel.language.language import Language, caseless


class LemmaFinder:
    """Finds a text among numbered `entries`, in any case or inflection."""

    def __init__(self, entries: Iterable[tuple[int, str]], language: Language) -> None:
        self._entries, self._language = entries, language

    def find(self, text: str) -> int:
        """Its number, or -1."""
        row = self._spelled(text)
        lemmatize = self._language.lemmatizer
        if row < 0 and lemmatize:
            lemma = " ".join(
                lemmatize(word) or lemmatize(word.lower()) or word for word in text.split()
            )
            return self._spelled(lemma)
        return row

    def _spelled(self, text: str) -> int:
        rows = self._by_key.get(caseless(text), {})
        return rows.get(text, next(iter(rows.values()), -1))

    @cached_property
    def _by_key(self) -> dict[str, dict[str, int]]:
        by_key: dict[str, dict[str, int]] = {}
        for row, word in self._entries:
            by_key.setdefault(caseless(word), {})[word] = row
        return by_key

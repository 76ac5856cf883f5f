"""Select: from scored rows to the answers that a person sees."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from lexrel.language.words import fold
from lexrel.model.tables import Tables
from lexrel.query.reading import Text

Source: TypeAlias = Literal["lexicon", "predicted"]


class Match(NamedTuple):
    """An answer.

    Attributes:
        word: In the query's inflection, if the model knows inflections.
        confidence: From 0 to 1. It is the same for a pair however the pair is asked about.
        source: `lexicon` if the lexicon lists the pair, else `predicted`.
    """

    word: str
    confidence: float
    source: Source


# A confidence, whether the pair is listed, a row, and the inflection that the answer should take.
Scored: TypeAlias = tuple[float, bool, int, str]


def source_of(listed: bool) -> Source:
    return "lexicon" if listed else "predicted"


class Selection:
    """The answers chosen so far for one text. None is the text itself, or comes twice."""

    def __init__(self, tables: Tables, text: Text, new_words: bool) -> None:
        self._tables, self.readings, self._new_words = tables, text.readings, new_words
        self._taken = {fold(text.spelling), *(fold(reading.text) for reading in text.readings)}
        self.matches: list[Match] = []
        self.rows: list[int] = []  # that of each match

    def extend(self, ranked: Iterable[Scored], k: int) -> None:
        """Take from `ranked` until there are `k` matches."""
        vocabulary, inflections = self._tables.vocabulary, self._tables.inflections
        for confidence, listed, row, form in ranked:
            if len(self.matches) >= k:
                break
            lemma = word = vocabulary[row]
            if form and inflections:
                word = inflections.inflect(lemma, form, vocabulary) or ""
            key = fold(word)
            keys = (key, fold(lemma)) if form else (key,)
            is_new = self._taken.isdisjoint(keys) and (listed or self._own_forms.isdisjoint(keys))
            is_new = is_new and not self._is_own_form(row)
            if word and is_new and not (self._new_words and vocabulary.is_in_lexicon(lemma)):
                self._taken.add(key)
                self.rows.append(row)
                self.matches.append(Match(word, confidence, source_of(listed)))

    def _is_own_form(self, row: int) -> bool:
        """In a model that knows its words' lemmas."""
        lemmas = self._tables.lemmas
        rows = (reading.row for reading in self.readings if reading.row >= 0)
        return lemmas is not None and any(lemmas[own] == lemmas[row] for own in rows)

    @cached_property
    def _own_forms(self) -> set[str]:
        """The query in its other forms, which are never predicted."""
        inflections, forms = self._tables.inflections, set()
        for reading in self.readings:
            forms.add(fold(reading.text).replace(" ", ""))
            forms.update(inflections.forms(reading.text, reading.row) if inflections else ())
        return forms

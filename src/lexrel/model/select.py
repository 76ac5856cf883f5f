"""Select: from scored rows to the answers that a person sees."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from lexrel.model.tables import Tables
from lexrel.words import fold


class Match(NamedTuple):
    """An answer. A listed one has confidence 1."""

    word: str
    confidence: float
    source: Literal["lexicon", "predicted"]


# A confidence, a row, and the inflection that the answer should take.
Scored: TypeAlias = tuple[float, int, str]


def select(
    tables: Tables, ranked: Iterable[Scored], listed: bool, k: int, seen: set[str]
) -> list[Match]:
    """The first `k` that are new to `seen`, which holds folded words and takes these too."""
    vocabulary, inflections = tables.vocabulary, tables.inflections
    source: Literal["lexicon", "predicted"] = "lexicon" if listed else "predicted"
    matches: list[Match] = []
    for confidence, row, form in ranked:
        if len(matches) >= k:
            break
        lemma = word = vocabulary[row]
        if form and inflections:
            word = inflections.inflect(lemma, form, vocabulary) or ""
        if word and (key := fold(word)) not in seen and not (form and fold(lemma) in seen):
            seen.add(key)
            matches.append(Match(word, confidence, source))
    return matches

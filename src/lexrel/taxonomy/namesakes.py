"""Concepts that a new term may be another name for."""

from __future__ import annotations

from lexrel.language.words import fold
from lexrel.lexicon.relations import SYNONYM
from lexrel.query.model import Model
from lexrel.taxonomy.tree import Taxonomy, label_key

_LEAST_CONFIDENCE = 0.6


def likely_namesakes(terms: list[str], taxonomy: Taxonomy, model: Model) -> list[int | None]:
    """For each term, a concept with the same words in another order or spacing, or a synonym."""
    by_words = {
        key: number
        for number, concept in enumerate(taxonomy.concepts)
        for label in concept.words
        for key in _loose_keys(label)
    }
    listed = [
        term.lower()
        for term in terms
        if model.tables.lists(fold(term)) and SYNONYM in model.relations
    ]
    found = (
        model.related_many(listed, SYNONYM, 3, min_confidence=_LEAST_CONFIDENCE) if listed else []
    )
    synonyms = dict(zip(listed, found, strict=True))

    def namesake(term: str) -> int | None:
        alike = [by_words[key] for key in _loose_keys(term) if key in by_words]
        alike += [own for m in synonyms.get(term.lower(), ()) for own in taxonomy.named(m.word)]
        return next(iter(alike), None)

    return list(map(namesake, terms))


def _loose_keys(label: str) -> tuple[object, object]:
    words = label_key(label)
    return "".join(words), frozenset(words) - {"of", "and", "the"} or words

"""What a model's own hypernyms say of a term: that a *stout* is a *beer*."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array, unit
from lexrel.language.words import fold
from lexrel.lexicon.relations import HYPERNYM
from lexrel.query.model import Model
from lexrel.taxonomy.descriptions import Describer
from lexrel.taxonomy.tree import Taxonomy

MOST_HINTS = 8
_HYPERNYMS = 10


class Hints(NamedTuple):
    """Each has a row for every term."""

    concepts: Array  # (terms, MOST_HINTS): those that are named by its hypernyms or heads, or -1
    confidences: Array  # of each as a hypernym
    topic: Array  # the mean of its hypernyms' topics
    is_whole: Array  # whether the model knew the whole term, and not only its head

    def take(self, rows: Array) -> Hints:
        return Hints(*(own[rows] for own in self))


def find_hints(terms: Sequence[str], taxonomy: Taxonomy, describer: Describer) -> Hints:
    model = describer.model
    heads = [_heads(term, model) for term in terms]
    asked = [_listed_part([term, *own], model) for term, own in zip(terms, heads, strict=True)]
    distinct = list(dict.fromkeys(filter(None, asked)) if HYPERNYM in model.relations else ())
    found = model.related_many(distinct, HYPERNYM, _HYPERNYMS, min_confidence=0) if distinct else []
    hypernyms = dict(zip(distinct, found, strict=True))
    words = list(dict.fromkeys(match.word for matches in found for match in matches))
    topics = describer.topics(words)
    topic_of = dict(zip(words, topics, strict=True))

    concepts = np.full((len(terms), MOST_HINTS), -1)
    confidences = np.zeros(concepts.shape, np.float32)
    topic = np.zeros((len(terms), topics.shape[1]), np.float32)
    for row, part in enumerate(asked):
        named = {concept: 0.0 for head in heads[row] for concept in taxonomy.named(head)[:2]}
        for word, confidence, _ in hypernyms.get(part, ()):
            topic[row] += confidence * topic_of[word]
            for concept in taxonomy.named(word)[:2]:
                named[concept] = named.get(concept) or confidence
        concepts[row, : len(named)] = list(named)[:MOST_HINTS]
        confidences[row, : len(named)] = list(named.values())[:MOST_HINTS]
    is_whole = np.array([part == fold(term) for part, term in zip(asked, terms, strict=True)])
    return Hints(concepts, confidences, unit(topic), is_whole)


def _heads(term: str, model: Model) -> list[str]:
    return model.tables.grammar.possible_heads(term) if " " in fold(term) else []


def _listed_part(parts: list[str], model: Model) -> str:
    """The first that the vocabulary has. Reading a new phrase would take longer and add little."""
    return next(filter(model.tables.lists, map(fold, parts)), "")

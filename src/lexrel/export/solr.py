"""A synonyms file for Solr, Elasticsearch and OpenSearch."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from lexrel.lexicon.relations import ANTONYM, SYNONYM
from lexrel.model.model import Model

MIN_CONFIDENCE = 0.3  # a wrong synonym costs a search engine more than a missing one


def solr_rules(model: Model, words: Sequence[str], k: int, min_confidence: float) -> Iterator[str]:
    """One-way rules, `a => a, b`: a comma group would join the senses of all its words."""
    synonyms = model.related_many(words, SYNONYM, k, min_confidence=min_confidence)
    for word, matches in zip(words, synonyms, strict=True):
        names = [match.word for match in matches]
        guesses = [match.word for match in matches if match.source == "predicted"]
        if guesses and ANTONYM in model.relations:
            opposed = model.antonyms(word, len(guesses), among=guesses, min_confidence=0.5)
            names = [name for name in names if all(name != match.word for match in opposed)]
        if names:
            yield f"{_escaped(word)} => {', '.join(map(_escaped, [word, *names]))}\n"


def _escaped(word: str) -> str:
    return re.sub(r"[\\,=]|^#", r"\\\g<0>", " ".join(word.split()))

"""A synonyms file for Solr, Elasticsearch and OpenSearch."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from lexrel.lexicon.relations import SYNONYM
from lexrel.query.model import Model
from lexrel.query.select import Source

MIN_CONFIDENCE = 0.3  # a wrong synonym costs a search engine more than a missing one


def solr_rules(
    model: Model, words: Sequence[str], k: int, min_confidence: float, source: Source | None
) -> Iterator[str]:
    """One-way rules, `a => a, b`: a comma group would join the senses of all its words."""
    synonyms = model.related_many(words, SYNONYM, k, min_confidence=min_confidence, source=source)
    for word, matches in zip(words, synonyms, strict=True):
        if matches:
            names = [word, *(match.word for match in matches)]
            yield f"{_escaped(word)} => {', '.join(map(_escaped, names))}\n"


def _escaped(word: str) -> str:
    return re.sub(r"[\\,=]|^#", r"\\\g<0>", " ".join(word.split()))

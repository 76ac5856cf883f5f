"""Which words of a language other than English are only forms of others."""

from __future__ import annotations

import numpy as np

from lexrel.arrays import Array
from lexrel.language.language import Language
from lexrel.language.lookup import WordList
from lexrel.query.lemmas import LemmaFinder


def find_lemmas(words: list[str], entries: int, language: Language) -> Array:
    """Each word's lemma, by its row; a lemma has its own. The lexicon has the first `entries`."""
    finder, lookup = LemmaFinder(enumerate(words[:entries]), language), WordList(words)
    lemmatize, lemmas = language.lemmatizer, np.arange(len(words), dtype=np.int32)
    for row, word in enumerate(words):
        found = finder.find(word) if row >= entries else -1
        if found < 0 and lemmatize and (lemma := lemmatize(word)):
            found = lookup.find(lemma)
        lemmas[row] = row if found < 0 else found
    return lemmas

"""What a search term means: in general, or in a site's own text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from lexrel.language.sentences import Occurrence
from lexrel.model.tables import Tables
from lexrel.query.asked import Context
from lexrel.query.encode import TextEncoder
from lexrel.query.reading import Reading
from lexrel.query.senses import sense_chances
from lexrel.search.analysis import tokens
from lexrel.search.catalogue import Catalogue

PLURAL = "noun:plural"
_SETTLED = 0.5  # a sense with this chance in a catalogue is taken for the only one there
_BATCH = 200  # terms whose sentences are read at once


class Meaning(NamedTuple):
    lemma: Reading  # that of the likeliest sense, which tells the term's inflection
    chances: dict[int, float]  # of each sense, likeliest first; none for a word without senses
    is_usual: bool = True  # whether its likeliest sense is the same as in general

    @property
    def top(self) -> int:
        """The likeliest sense, or -1."""
        return next(iter(self.chances), -1)


class Meanings:
    """Terms are read in lower case, as a search engine reads them."""

    def __init__(self, tables: Tables, catalogue: Catalogue | None) -> None:
        self._tables, self._encoder, self._catalogue = tables, TextEncoder(tables), catalogue
        self._known: dict[str, Meaning | None] = {}

    def of(self, terms: Iterable[str]) -> dict[str, Meaning]:
        """Those of the terms that the vocabulary has."""
        terms = list(terms)
        new = iter([term for term in dict.fromkeys(terms) if term not in self._known])
        while batch := list(islice(new, _BATCH)):
            self._known |= {term: self._usual(term) for term in batch}
            self._read_in_catalogue(batch)
        return {term: meaning for term in terms if (meaning := self._known[term])}

    def _usual(self, term: str) -> Meaning | None:
        readings = self._encoder.looked_up(term.lower())
        return self._meaning(readings, self._chances(readings)) if readings else None

    def _chances(self, readings: list[Reading]) -> dict[int, float]:
        return sense_chances(self._tables, readings, any_register=True)

    def _meaning(self, readings: list[Reading], chances: dict[int, float]) -> Meaning:
        top = self._tables.graph.senses.rows[next(iter(chances))] if chances else -1
        return Meaning(next((own for own in readings if own.row == top), readings[0]), chances)

    def _read_in_catalogue(self, terms: list[str]) -> None:
        """A term's chances become their mean over its sentences."""
        samples = {term: self._samples(term) for term in terms}
        words = [word for own in samples.values() for word in own]
        contexts = [Context(word.sentence, word.span[0]) for word in words]
        texts = iter(self._encoder.texts([word.word for word in words], contexts=contexts))
        for term, own in samples.items():
            usual, summed = self._known[term], Counter[int]()
            for text in islice(texts, len(own)):
                summed.update(self._chances(text.readings))
            if usual and summed:
                chances = {sense: part / summed.total() for sense, part in summed.most_common()}
                top = next(iter(chances))
                chances = {top: 1.0} if chances[top] >= _SETTLED else chances
                meaning = self._meaning(self._encoder.looked_up(term.lower()), chances)
                self._known[term] = meaning._replace(is_usual=meaning.top == usual.top)

    def _samples(self, term: str) -> list[Occurrence]:
        usual, recipe = self._known[term], self._tables.open_vocabulary
        if not (
            self._catalogue and recipe and recipe.is_shipped and usual and len(usual.chances) > 1
        ):
            return []
        inflections, lemma = self._tables.inflections, usual.lemma.text
        plural = inflections and inflections.inflect(lemma, PLURAL, self._tables.vocabulary)
        keys = (" ".join(tokens(spelling)) for spelling in (term, plural or lemma, lemma))
        return next(filter(None, map(self._catalogue.samples.get, keys)), [])

"""The readings that a text has as a word of the vocabulary, or as a form of one."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from lexrel.language.inflection import form_pos
from lexrel.language.words import POS, POS_BITS, fold, plain_spellings
from lexrel.model.tables import Tables
from lexrel.model.vocabulary import IN_LEXICON
from lexrel.query.lemmas import LemmaFinder
from lexrel.query.reading import Reading

# A reading's weight scales its answers' confidence. It is the reading's likelihood, beside that of
# the likeliest one, to this power. The likelihood is _RARE where nothing tells.
_WEIGHT_POWER, _RARE = 0.25, 0.1
RARE_WEIGHT = _RARE**_WEIGHT_POWER


@dataclass
class Lookup:
    tables: Tables

    def entry(self, row: int) -> Reading:
        """The plain reading of a word of the vocabulary."""
        vocabulary = self.tables.vocabulary
        return Reading(vocabulary[row], row, vocabulary.flags.data[row] & POS_BITS)

    def readings(self, text: str) -> list[Reading]:
        """Those of a tidy text, likeliest first."""
        look_up = self._in_vocabulary if self.tables.lemmas is None else self._as_lemma
        if readings := look_up(text):
            return readings
        others = plain_spellings(text, self.tables.language)[1:]
        return next(filter(None, map(look_up, others)), [])

    def _as_lemma(self, text: str) -> list[Reading]:
        """A form that the lexicon lacks stands for its lemma, and gets that word's answers."""
        vocabulary, lemmas = self.tables.vocabulary, self.tables.lemmas
        rows = vocabulary.variants(text)
        listed = (row for row in rows if vocabulary.flags[row] & IN_LEXICON)
        row = next(listed, lemmas[rows[0]] if rows and lemmas is not None else -1)
        row = self._lemma_finder.find(text) if row < 0 else row
        return [self.entry(int(row))] if row >= 0 else []

    @cached_property
    def _lemma_finder(self) -> LemmaFinder:
        vocabulary = self.tables.vocabulary
        rows = np.flatnonzero(vocabulary.flags & IN_LEXICON).tolist()
        return LemmaFinder(((row, vocabulary[row]) for row in rows), self.tables.grammar)

    def _in_vocabulary(self, text: str) -> list[Reading]:
        vocabulary, inflections = self.tables.vocabulary, self.tables.inflections
        flags, rows = vocabulary.flags.data, vocabulary.variants(text)
        # A spelling that only the vectors have, such as Hot, also stands for the lexicon's.
        listed = [row for row in rows if flags[row] & IN_LEXICON]
        entries = [self.entry(row) for row in dict.fromkeys(rows[:1] + listed[:1])]
        is_name = bool(entries) and entries[0].text == text and text != text.lower()
        if not inflections or is_name:
            return entries
        lemmas, commonness = inflections.analyse(fold(text), vocabulary), vocabulary.commonness.data
        if not lemmas:
            return entries
        usual = [(row, form) for row, form in lemmas if flags[row] & form_pos(form)]
        # The senses of an entry that is mostly meant as an inflection are all unlikely.
        as_entry = self.likelihood(entries[-1].row, POS_BITS) if entries else 0
        senses = self.tables.graph.senses
        if entries and senses.of_word(lemmas[0][0]) and not senses.of_word(entries[-1].row):
            as_entry = _RARE
        if as_entry == 1:  # a far rarer lemma only resembles it, as numb does number
            lemmas = [pair for pair in usual if commonness[pair[0]] >= commonness[rows[0]] - 12]
        else:  # a rare part of speech counts only where there is no other, as in tabled
            lemmas = usual or lemmas
        lemmas = sorted(lemmas, key=lambda pair: -commonness[pair[0]])
        likelihoods = [self.likelihood(row, form_pos(form)) or _RARE for row, form in lemmas]
        scale = (_RARE if as_entry == 1 else 1) / max(likelihoods, default=1)
        weights = [(scale * likelihood) ** _WEIGHT_POWER for likelihood in likelihoods]
        return [entry._replace(weight=as_entry**_WEIGHT_POWER) for entry in entries] + [
            Reading(vocabulary[row], row, form_pos(form), form, weight=weight, pos_is_known=True)
            for (row, form), weight in zip(lemmas, weights, strict=True)
        ]

    def likelihood(self, row: int, pos: int) -> float:
        """That of a word's likeliest sense in these parts of speech; 1 if it has no senses."""
        by_pos = self.tables.graph.pos_likelihoods[row].tolist() if row >= 0 else []
        if not any(by_pos):
            return 1
        return float(max(own for own, bit in zip(by_pos, POS.values(), strict=True) if bit & pos))

    def lemma_of(self, word: str, form: str) -> int:
        """The row of the first word that has this spelling in that form, or -1."""
        vocabulary, inflections, key = self.tables.vocabulary, self.tables.inflections, fold(word)
        if inflections:
            lemmas = [row for row, _ in inflections.analyse(key, vocabulary)]
            for row in chain(lemmas, vocabulary.variants(word)):
                if form in inflections.forms_spelled(key, row, vocabulary):
                    return row
        return -1

"""Encode: from a text to its readings, each with a vector."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from lexrel.errors import LexrelError
from lexrel.language.english import negated
from lexrel.language.inflection import form_pos
from lexrel.language.words import MAX_WORD_LENGTH, POS, POS_BITS, fold, plain_spellings, tidy
from lexrel.model.tables import Tables
from lexrel.model.vocabulary import ANSWER, HAS_VECTOR, IN_LEXICON
from lexrel.query.asked import Context
from lexrel.query.lemmas import LemmaFinder
from lexrel.query.reading import Queries, Reading, Text
from lexrel.query.senses import find_sense, sense_vector
from lexrel.query.unlisted import UnlistedTexts

if TYPE_CHECKING:
    from lexrel.query.context import ContextReader

# A reading's weight scales its answers' confidence. It is the reading's likelihood, beside that of
# the likeliest one, to this power. The likelihood is _RARE where nothing tells.
_WEIGHT_POWER, _RARE = 0.25, 0.1


@dataclass
class TextEncoder:
    tables: Tables

    def texts(
        self,
        spellings: Sequence[str],
        pos: int = 0,
        sense_id: str | None = None,
        contexts: Sequence[Context | None] = (),
    ) -> list[Text]:
        """Each with its readings in this part of speech, this sense and its context, if any."""
        _check_strings(spellings)
        denied = [self._denied(spelling) for spelling in spellings]
        places = {
            at: self.context_reader.locate(spellings[at], context).narrowed_to(denied[at])
            for at, context in enumerate(contexts)
            if context and len(spellings[at]) <= MAX_WORD_LENGTH
        }
        words = [own or spelling for own, spelling in zip(denied, spellings, strict=True)]
        found = self.readings([places[n].word if n in places else w for n, w in enumerate(words)])
        if places:
            plain = [found[at] for at in places]
            in_context = self.context_reader.readings([*places.values()], plain, pos)
            for at, readings in zip(places, in_context, strict=True):
                found[at] = readings
        return [
            Text(spelling, self._narrowed(found[at], 0 if at in places else pos, sense_id), own)
            for at, (spelling, own) in enumerate(zip(spellings, denied, strict=True))
        ]

    def readings(self, texts: Sequence[str]) -> list[list[Reading]]:
        """For each text, its readings, likeliest first; none if it cannot be represented."""
        texts = [tidy(text) if len(text) <= MAX_WORD_LENGTH else "" for text in texts]
        found = [self.looked_up(text) if text else [] for text in texts]
        unlisted = [at for at, text in enumerate(texts) if text and not found[at]]
        if unlisted:
            readings = self._unlisted.readings([texts[at] for at in unlisted])
            for at, reading in zip(unlisted, readings, strict=True):
                found[at] = [reading] if reading else []
        return found

    def suggestions(self, text: str) -> list[str]:
        """The spellings that an unknown text may stand for, likeliest first."""
        return self._unlisted.suggestions(tidy(text)) if len(text) <= MAX_WORD_LENGTH else []

    @cached_property
    def context_reader(self) -> ContextReader:
        from lexrel.query.context import ContextReader

        return ContextReader(self.tables)

    def entry(self, row: int) -> Reading:
        """The plain reading of a word of the vocabulary."""
        vocabulary = self.tables.vocabulary
        return Reading(vocabulary[row], row, vocabulary.flags.data[row] & POS_BITS)

    def _narrowed(self, readings: list[Reading], pos: int, sense_id: str | None) -> list[Reading]:
        """Those that can have the part of speech and the sense, now with only these."""
        if pos:
            possible = [reading for reading in readings if not reading.form or reading.pos & pos]
            fitting = [r for r in possible if r.form or self._likelihood(r.row, pos)] or possible
            top = max((reading.weight for reading in fitting), default=1)
            readings = [
                reading._replace(pos=pos, pos_is_known=True, weight=reading.weight / top)
                for reading in fitting
            ]
        if sense_id is None or not readings:
            return readings
        return [self.in_sense(*find_sense(self.tables, readings, sense_id))]

    def in_sense(self, reading: Reading, sense: int) -> Reading:
        senses = self.tables.graph.senses
        own_pos = int(senses.pos[senses.concepts[sense]]) or reading.pos
        vector = sense_vector(self.tables, sense)
        return reading._replace(sense=sense, pos=own_pos, vector=vector, weight=1)

    def with_hidden_senses(self, readings: list[Reading]) -> list[Reading]:
        """Also a reading for each coarse sense that these leave out."""
        senses = self.tables.graph.senses
        return readings + [
            reading._replace(sense=sense, weight=reading.weight * _RARE**_WEIGHT_POWER)
            for reading in readings
            for sense in (senses.of_word(reading.row) if reading.sense < 0 else ())
            if senses.are_hidden[sense]
        ]

    def as_answer(self, text: Text, form: str) -> Reading:
        """The reading that `text` has as an answer to a query in the inflection `form`."""
        readings, flags = text.readings, self.tables.vocabulary.flags.data
        if form and (row := self.lemma_of(text.denied or text.spelling, form)) >= 0:
            return self.entry(row)
        first = readings[0]
        # A spelling that only the vectors have, such as Hot, stands for the lexicon's.
        is_stand_in = len(readings) > 1 and not readings[1].form
        return readings[1] if is_stand_in and not flags[first.row] & ANSWER else first

    def lemma_of(self, word: str, form: str) -> int:
        """The row of the first word that has this spelling in that form, or -1."""
        vocabulary, inflections, key = self.tables.vocabulary, self.tables.inflections, fold(word)
        if inflections:
            lemmas = [row for row, _ in inflections.analyse(key, vocabulary)]
            for row in chain(lemmas, vocabulary.variants(word)):
                if form in inflections.forms_spelled(key, row, vocabulary):
                    return row
        return -1

    def queries(self, readings: Sequence[Reading]) -> Queries:
        columns = [
            (r.row, r.sense, max(r.row, r.head), r.pos or POS_BITS, r.listed_pos) for r in readings
        ]
        rows, senses, heads, pos, listed_pos = np.array(columns, np.int64).reshape(-1, 5).T
        vectors = self.tables.space.vectors(rows)
        for at, reading in enumerate(readings):
            if reading.vector is not None:
                vectors[at] = reading.vector
        texts = [reading.text for reading in readings]
        masks = pos.astype(np.uint8), listed_pos.astype(np.uint8)
        usages = {at: reading.usage for at, reading in enumerate(readings) if reading.usage}
        return Queries(texts, rows, senses, heads, *masks, vectors, usages)

    def has_vector(self, reading: Reading) -> bool:
        flags = self.tables.vocabulary.flags.data
        return reading.vector is not None or bool(flags[reading.row] & HAS_VECTOR)

    def _denied(self, text: str) -> str:
        """What a negation denies, unless the vocabulary has it as a phrase, such as *no way*."""
        if " " not in text or len(text) > MAX_WORD_LENGTH or self.tables.grammar.is_foreign:
            return ""
        word = negated(plain_spellings(tidy(text), None)[-1])
        return word if word and not self.looked_up(tidy(text)) else ""

    def looked_up(self, text: str) -> list[Reading]:
        """The readings of a tidy text as a word of the vocabulary, or as a form of one."""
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
        as_entry = self._likelihood(entries[-1].row, POS_BITS) if entries else 0
        senses = self.tables.graph.senses
        if entries and senses.of_word(lemmas[0][0]) and not senses.of_word(entries[-1].row):
            as_entry = _RARE
        if as_entry == 1:  # a far rarer lemma only resembles it, as numb does number
            lemmas = [pair for pair in usual if commonness[pair[0]] >= commonness[rows[0]] - 12]
        else:  # a rare part of speech counts only where there is no other, as in tabled
            lemmas = usual or lemmas
        lemmas.sort(key=lambda pair: -commonness[pair[0]])
        likelihoods = [self._likelihood(row, form_pos(form)) or _RARE for row, form in lemmas]
        scale = (_RARE if as_entry == 1 else 1) / max(likelihoods, default=1)
        weights = [(scale * likelihood) ** _WEIGHT_POWER for likelihood in likelihoods]
        return [entry._replace(weight=as_entry**_WEIGHT_POWER) for entry in entries] + [
            Reading(vocabulary[row], row, form_pos(form), form, weight=weight, pos_is_known=True)
            for (row, form), weight in zip(lemmas, weights, strict=True)
        ]

    def _likelihood(self, row: int, pos: int) -> float:
        """That of a word's likeliest sense in these parts of speech; 1 if it has no senses."""
        by_pos = self.tables.graph.pos_likelihoods[row].tolist() if row >= 0 else []
        if not any(by_pos):
            return 1
        return float(max(own for own, bit in zip(by_pos, POS.values(), strict=True) if bit & pos))

    @cached_property
    def _unlisted(self) -> UnlistedTexts:
        return UnlistedTexts(self.tables)


def _check_strings(texts: Sequence[str]) -> None:
    if isinstance(texts, str) or not all(isinstance(text, str) for text in texts):
        raise LexrelError("give words as strings, and several words as a list of strings")

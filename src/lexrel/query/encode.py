"""Encode: from a text to its readings, each with a vector."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from lexrel.errors import LexrelError
from lexrel.language.english import negated
from lexrel.language.words import MAX_WORD_LENGTH, POS_BITS, plain_spellings, tidy
from lexrel.model.tables import Tables
from lexrel.model.vocabulary import ANSWER, HAS_VECTOR
from lexrel.query.asked import Context
from lexrel.query.lookup import RARE_WEIGHT, Lookup
from lexrel.query.reading import Queries, Reading, Text
from lexrel.query.senses import find_sense, sense_vector
from lexrel.query.unlisted import UnlistedTexts

if TYPE_CHECKING:
    from lexrel.query.context import ContextReader

_REMEMBERED = 4096  # texts


class TextEncoder:
    def __init__(self, tables: Tables) -> None:
        self.tables, self._lookup = tables, Lookup(tables)
        self.entry = self._lookup.entry
        # The same common words come up as answers again and again.
        self.looked_up = lru_cache(_REMEMBERED)(self._lookup.readings)
        self.lemma_of = lru_cache(_REMEMBERED)(self._lookup.lemma_of)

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

    def _narrowed(self, readings: list[Reading], pos: int, sense_id: str | None) -> list[Reading]:
        """Those that can have the part of speech and the sense, now with only these."""
        if pos:
            possible = [reading for reading in readings if not reading.form or reading.pos & pos]
            fitting = [
                r for r in possible if r.form or self._lookup.likelihood(r.row, pos)
            ] or possible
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
            reading._replace(sense=sense, weight=reading.weight * RARE_WEIGHT)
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

    @cached_property
    def _unlisted(self) -> UnlistedTexts:
        return UnlistedTexts(self.tables)


def _check_strings(texts: Sequence[str]) -> None:
    if isinstance(texts, str) or not all(isinstance(text, str) for text in texts):
        raise LexrelError("give words as strings, and several words as a list of strings")

"""Encode: from a text to its readings, each with a vector."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lexrel.arrays import Array, unit
from lexrel.errors import LexrelError
from lexrel.language.inflection import form_pos
from lexrel.language.words import MAX_WORD_LENGTH, POS, POS_BITS, fold, tidy
from lexrel.model.graph import Graph
from lexrel.model.tables import OpenVocabulary, Tables
from lexrel.model.vocabulary import ANSWER, HAS_VECTOR, IN_LEXICON
from lexrel.query.parts import Composer
from lexrel.query.senses import find_sense, sense_vector

if TYPE_CHECKING:
    from lexrel.vectors.encoder import Encoder

# A reading's weight scales its answers' confidence. It is the reading's likelihood, beside that of
# the likeliest one, to this power. The likelihood is _RARE where nothing tells.
_WEIGHT_POWER, _RARE = 0.25, 0.1


class Reading(NamedTuple):
    """One way to understand a text: *saw* is an entry, and also the past of *see*."""

    text: str  # without its inflection
    row: int  # -1 outside the vocabulary
    pos: int  # the parts of speech that its predictions may have; 0 is any
    form: str = ""  # its inflection, which its answers take too
    vector: Array | None = None  # where it is not the row's
    weight: float = 1  # scales the confidence of its answers
    head: int = -1  # the row of its main part, where the vector is made of parts
    sense: int = -1  # -1 is all of them, each as far as it is likely
    pos_is_known: bool = False  # if not, `pos` is only usual, and rules out no listed answer

    @property
    def listed_pos(self) -> int:
        """The parts of speech that its listed answers may have."""
        return self.pos if self.pos_is_known else POS_BITS


class Queries(NamedTuple):
    """Readings as arrays."""

    texts: list[str]
    rows: Array
    senses: Array
    heads: Array  # the row that speaks for the reading: its own, its main part's, or -1
    pos: Array
    listed_pos: Array
    vectors: Array  # zeros for a reading without one

    def nodes(self, graph: Graph) -> Array:
        """Where each stands in the graph: at its sense, at its word, or at -1."""
        return np.where(self.senses >= 0, graph.words + self.senses, self.rows)


@dataclass
class TextEncoder:
    tables: Tables

    def readings(self, texts: Sequence[str]) -> list[list[Reading]]:
        """For each text, its readings, likeliest first; none if it cannot be represented."""
        if isinstance(texts, str) or not all(isinstance(text, str) for text in texts):
            raise LexrelError("give words as strings, and several words as a list of strings")
        texts = [tidy(text) if len(text) <= MAX_WORD_LENGTH else "" for text in texts]
        found = [self._in_vocabulary(text) if text else [] for text in texts]
        unknown = [at for at, text in enumerate(texts) if text and not found[at]]
        if unknown and self.tables.open_vocabulary:
            vectors = self._encoded([texts[at] for at in unknown], self.tables.open_vocabulary)
            for at, vector in zip(unknown, vectors, strict=True):
                found[at] = [Reading(texts[at], -1, 0, vector=vector)]
        else:
            for at in unknown:
                found[at] = self._from_parts(texts[at])
        return found

    def entry(self, row: int) -> Reading:
        """The plain reading of a word of the vocabulary."""
        vocabulary = self.tables.vocabulary
        return Reading(vocabulary[row], row, vocabulary.flags.data[row] & POS_BITS)

    def narrowed(self, readings: list[Reading], pos: int, sense_id: str | None) -> list[Reading]:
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
        reading, sense = find_sense(self.tables, readings, sense_id)
        senses = self.tables.graph.senses
        own_pos = int(senses.pos[senses.concepts[sense]]) or reading.pos
        vector = sense_vector(self.tables, sense)
        return [reading._replace(sense=sense, pos=own_pos, vector=vector, weight=1)]

    def with_hidden_senses(self, readings: list[Reading]) -> list[Reading]:
        """Also a reading for each coarse sense that these leave out."""
        senses = self.tables.graph.senses
        return readings + [
            reading._replace(sense=sense, weight=reading.weight * _RARE**_WEIGHT_POWER)
            for reading in readings
            for sense in (senses.of_word(reading.row) if reading.sense < 0 else ())
            if senses.are_hidden[sense]
        ]

    def as_answer(self, text: str, readings: list[Reading], form: str) -> Reading:
        """The reading that `text` has as an answer to a query in the inflection `form`."""
        vocabulary, inflections = self.tables.vocabulary, self.tables.inflections
        if form and inflections:
            key = fold(text)
            lemmas = [row for row, _ in inflections.analyse(key, vocabulary)]
            for row in [*lemmas, *(reading.row for reading in readings if reading.row >= 0)]:
                if fold(inflections.inflect(vocabulary[row], form, vocabulary) or "") == key:
                    return self.entry(row)
        first, flags = readings[0], vocabulary.flags.data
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
        return Queries(texts, rows, senses, heads, *masks, vectors)

    def has_vector(self, reading: Reading) -> bool:
        flags = self.tables.vocabulary.flags.data
        return reading.vector is not None or bool(flags[reading.row] & HAS_VECTOR)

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

    def _from_parts(self, text: str) -> list[Reading]:
        whole = self._composer.compose(fold(text))
        return [Reading(text, -1, whole.pos, vector=whole.vector, head=whole.head)] if whole else []

    @cached_property
    def _composer(self) -> Composer:
        return Composer(self.tables.vocabulary, self.tables.space, self.tables.affixes)

    @cached_property
    def _encoder(self) -> Encoder:
        from lexrel.vectors.encoder import Encoder

        recipe = self.tables.open_vocabulary
        assert recipe
        return Encoder(recipe.encoder, recipe.revision, recipe.prefix)

    def _encoded(self, texts: list[str], recipe: OpenVocabulary) -> Array:
        encoded = self._encoder.encode(texts, remember=False)
        if encoded.shape[1] != len(recipe.centre):
            raise LexrelError(f"the encoder {recipe.encoder} has changed; train the model again")
        features = unit(encoded - recipe.centre)
        return np.hstack([unit(to(features)) for to in (recipe.to_base, recipe.to_polarity) if to])

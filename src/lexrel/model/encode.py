"""Encode: from a text to its readings, each with a vector."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lexrel.arrays import Array, unit
from lexrel.errors import LexrelError
from lexrel.model.inflection import form_pos
from lexrel.model.parts import Composer
from lexrel.model.tables import OpenVocabulary, Tables
from lexrel.model.vocabulary import HAS_VECTOR, IN_LEXICON, POS_BITS
from lexrel.words import MAX_WORD_LENGTH, fold, tidy

if TYPE_CHECKING:
    from lexrel.vectors.encoder import Encoder

_SECOND_READING = 0.4


class Reading(NamedTuple):
    """One way to understand a text: *saw* is an entry, and also the past of *see*."""

    text: str  # without its inflection
    row: int  # -1 outside the vocabulary
    pos: int
    form: str = ""
    vector: Array | None = None  # where the row has none
    weight: float = 1  # scales the confidence of its predictions
    head: int = -1  # the row of its main part, where the vector is made of parts


class Queries(NamedTuple):
    """Readings as arrays."""

    texts: list[str]
    rows: Array
    heads: Array  # the row that speaks for the reading: its own, its main part's, or -1
    pos: Array
    vectors: Array

    def take(self, part: slice) -> Queries:
        return Queries(
            self.texts[part], self.rows[part], self.heads[part], self.pos[part], self.vectors[part]
        )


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

    def queries(self, readings: Sequence[Reading]) -> Queries:
        rows = np.array([reading.row for reading in readings], np.int64)
        heads = np.array([max(reading.row, reading.head) for reading in readings], np.int64)
        pos = np.array([reading.pos or POS_BITS for reading in readings], np.uint8)
        vectors = self.tables.space.vectors(rows)
        for at, reading in enumerate(readings):
            if reading.vector is not None:
                vectors[at] = reading.vector
        return Queries([reading.text for reading in readings], rows, heads, pos, vectors)

    def has_vector(self, reading: Reading) -> bool:
        flags = self.tables.vocabulary.flags.data
        return reading.vector is not None or bool(flags[reading.row] & HAS_VECTOR)

    def _in_vocabulary(self, text: str) -> list[Reading]:
        vocabulary, inflections = self.tables.vocabulary, self.tables.inflections
        flags, rows = vocabulary.flags.data, vocabulary.variants(text)
        # A spelling that only the vectors have, such as Hot, also stands for the lexicon's.
        listed = [row for row in rows if flags[row] & IN_LEXICON]
        rows = list(dict.fromkeys(rows[:1] + listed[:1]))
        found = [Reading(vocabulary[row], row, flags[row] & POS_BITS) for row in rows]
        if not inflections or (found and found[0].text == text != text.lower()):
            return found
        lemmas, commonness = inflections.analyse(fold(text), vocabulary), vocabulary.commonness.data
        usual = [(row, form) for row, form in lemmas if flags[row] & form_pos(form)]
        if found:  # an entry in its own right, which a far rarer lemma only resembles: number, numb
            lemmas = [pair for pair in usual if commonness[pair[0]] >= commonness[rows[0]] - 12]
        else:  # a rare part of speech counts only where there is no other, as in tabled
            lemmas = usual or lemmas
        weight = _SECOND_READING if found else 1
        return found + [
            Reading(vocabulary[row], row, form_pos(form), form, weight=weight)
            for row, form in sorted(lemmas, key=lambda pair: -commonness[pair[0]])
        ]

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

"""What placement knows of a concept or a new term by itself, wherever it stands."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array, unit
from lexrel.language.language import Language
from lexrel.language.words import fold
from lexrel.lexicon.concepts import Concept
from lexrel.query.encode import TextEncoder
from lexrel.query.model import Model
from lexrel.taxonomy.tree import label_key
from lexrel.vectors.shipped import shipped_encoder

MOST_WORDS = 8
_LETTER_DIMENSIONS = 256
_DEFINITION_LENGTH = 200  # characters; a definition's start says what kind of thing it defines


class Descriptions(NamedTuple):
    """Each has a row for every concept or term. The vectors have length 1, or are zero."""

    topic: Array
    meaning: Array
    defined: Array  # as `topic`, with the definition if there is one
    letters: Array  # its runs of three and four letters, hashed
    words: Array  # (rows, MOST_WORDS): numbers for its distinct words, then zeros
    ends: Array  # (rows, 2): the numbers of its head and of its first word

    def take(self, rows: Array | slice) -> Descriptions:
        return Descriptions(*(own[rows] for own in self))

    def undefined(self, is_undefined: Array | bool = True) -> Descriptions:
        """As they would be if these had no definitions."""
        defined = np.where(np.reshape(is_undefined, (-1, 1)), self.topic, self.defined)
        return self._replace(defined=defined)


@dataclass
class Describer:
    """Reads texts with the shipped encoder, or as a user's model does, if that `is_own`."""

    model: Model
    is_own: bool = False

    def describe(self, concepts: Sequence[Concept], with_definitions: bool) -> Descriptions:
        labels = [concept.words[0].replace("_", " ") for concept in concepts]
        if self.is_own:
            meaning = self._base_vectors(labels)
            topic = self.topics(labels) if self.model.tables.open_vocabulary else meaning
        else:
            encoded = shipped_encoder().read(labels)
            topic, meaning = encoded.topic, unit(encoded.meaning)
        defined = topic
        rows = [n for n, concept in enumerate(concepts) if with_definitions and concept.definition]
        if rows and self.model.tables.open_vocabulary:
            texts = [f"{labels[n]}: {concepts[n].definition[:_DEFINITION_LENGTH]}" for n in rows]
            defined = topic.copy()
            defined[rows] = self.topics(texts)
        return Descriptions(
            topic, meaning, defined, _letters(labels), *_words(labels, self.model.tables.grammar)
        )

    def topics(self, texts: list[str]) -> Array:
        recipe = self.model.tables.open_vocabulary
        if not recipe:
            return self._base_vectors(texts)
        if recipe.is_shipped:
            return shipped_encoder().read(texts).topic
        if not texts:
            return np.zeros((0, len(recipe.centre)), np.float32)
        from lexrel.vectors.encoder import open_encoder

        encoder = open_encoder(recipe.encoder, recipe.revision, recipe.prefix)
        return encoder.encode(texts, remember=False)

    def _base_vectors(self, texts: list[str]) -> Array:
        """Zeros for a text that the model cannot represent."""
        encoder, space = TextEncoder(self.model.tables), self.model.tables.space
        found = [list(filter(encoder.has_vector, own)) for own in encoder.readings(texts)]
        rows = [row for row, own in enumerate(found) if own]
        vectors = np.zeros((len(texts), max(space.base_dimensions, 1)), np.float32)
        base, _ = space.split(encoder.queries([found[row][0] for row in rows]).vectors)
        vectors[rows, : space.base_dimensions] = unit(base)
        return vectors


def _letters(labels: list[str]) -> Array:
    """A run counts for more the rarer it is."""
    runs: dict[str, int] = {}
    numbers = [
        [
            runs.setdefault(text[at : at + n], len(runs))
            for n in (3, 4)
            for at in range(len(text) - n + 1)
        ]
        for text in (f" {fold(label)} " for label in labels)
    ]
    rows = np.repeat(np.arange(len(labels)), list(map(len, numbers)))
    flat = np.array([number for own in numbers for number in own], np.int64)
    hashes = np.array([zlib.crc32(run.encode(errors="replace")) for run in runs], np.int64)
    weights = rarity(np.bincount(flat), len(labels)) * (1 - 2 * (hashes >> 31))
    vectors = np.zeros((len(labels), _LETTER_DIMENSIONS), np.float32)
    np.add.at(vectors, (rows, hashes[flat] % _LETTER_DIMENSIONS), weights[flat])
    return unit(vectors)


def _words(labels: list[str], language: Language) -> tuple[Array, Array]:
    numbers: dict[str, int] = {"": 0}
    words, ends = (
        np.zeros((len(labels), MOST_WORDS), np.int64),
        np.zeros((len(labels), 2), np.int64),
    )
    for row, label in enumerate(labels):
        own = [numbers.setdefault(word, len(numbers)) for word in label_key(label)]
        distinct = list(dict.fromkeys(own))[:MOST_WORDS]
        words[row, : len(distinct)] = distinct
        spaced = fold(label).split(" ")
        head = label_key(spaced[language.head_of(spaced)])[-1]
        ends[row] = numbers.setdefault(head, len(numbers)), own[0]
    return words, ends


def rarity(counts: Array, total: int) -> Array:
    """The inverse document frequency."""
    weights: Array = 1 + np.log((1 + total) / (1 + np.minimum(counts, total)), dtype=np.float32)
    return weights

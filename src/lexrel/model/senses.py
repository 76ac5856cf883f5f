"""Each word's senses, and the concepts that they share."""

from __future__ import annotations

import gzip
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from lexrel.arrays import Array, order_by_group, pair_keys
from lexrel.lexicon.concepts import COARSE, REGISTERS, Concept

if TYPE_CHECKING:
    from lexrel.language.lookup import WordLookup


@dataclass
class Texts:
    """Strings that stay compressed until one is read."""

    compressed: Array  # gzip of UTF-8, with a zero byte after each string

    @classmethod
    def of(cls, texts: Sequence[str]) -> Texts:
        joined = "".join(text.replace("\0", "") + "\0" for text in texts).encode(errors="replace")
        return cls(np.frombuffer(gzip.compress(joined, compresslevel=4, mtime=0), np.uint8))

    @cached_property
    def all(self) -> list[str]:
        return gzip.decompress(self.compressed.tobytes()).decode().split("\0")[:-1]

    def __getitem__(self, number: int) -> str:
        return self.all[number]

    def __add__(self, other: Texts) -> Texts:
        return Texts(np.append(self.compressed, other.compressed))  # gzip reads them as one


@dataclass
class Senses:
    """A sense is one word in one concept. Senses lie word by word, the likeliest first."""

    rows: Array  # each sense's word
    concepts: Array  # each sense's concept
    likelihoods: Array  # each sense's frequency, as a share of that of its word's commonest
    registers: Array  # each sense's place in REGISTERS
    members: Array  # the senses again, concept by concept, in the order of the source's labels
    pos: Array  # for each concept
    ids: Texts
    definitions: Texts

    @classmethod
    def of(cls, concepts: Sequence[Concept], words: WordLookup) -> Senses:
        rows = words.find_all(word for concept in concepts for word in concept.words)
        numbers = np.repeat(np.arange(len(concepts)), [len(c.words) for c in concepts])
        weights = np.array([weight for concept in concepts for weight in concept.weights])
        registers = [REGISTERS.index(name) for concept in concepts for name in concept.registers]
        # Two labels of a concept may be spellings of one word.
        first = np.sort(np.unique(pair_keys(numbers, rows), return_index=True)[1])
        return cls._sorted(
            rows[first],
            numbers[first],
            weights[first] ** 2,
            np.array(registers, np.uint8)[first],
            np.array([concept.pos for concept in concepts], np.uint8),
            Texts.of([concept.id for concept in concepts]),
            Texts.of([concept.definition for concept in concepts]),
        )

    @classmethod
    def _sorted(
        cls,
        rows: Array,
        concepts: Array,
        likelihoods: Array,
        registers: Array,
        pos: Array,
        ids: Texts,
        definitions: Texts,
    ) -> Senses:
        """From senses that lie concept by concept."""
        order = order_by_group(rows, likelihoods, stable=True)
        rows, concepts, members = (
            column.astype(np.int32) for column in (rows[order], concepts[order], np.argsort(order))
        )
        likelihoods = likelihoods[order].astype(np.float32)
        return cls(rows, concepts, likelihoods, registers[order], members, pos, ids, definitions)

    def __add__(self, other: Senses) -> Senses:
        """The concepts of both. Where two senses are equally likely, this one's comes first."""
        ours, theirs = self.members, other.members
        return self._sorted(
            np.append(self.rows[ours], other.rows[theirs]),
            np.append(self.concepts[ours], other.concepts[theirs] + len(self.pos)),
            np.append(self.likelihoods[ours], other.likelihoods[theirs]),
            np.append(self.registers[ours], other.registers[theirs]),
            np.append(self.pos, other.pos),
            self.ids + other.ids,
            self.definitions + other.definitions,
        )

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def are_hidden(self) -> Array:
        """Which are coarse senses of an ordinary word, whose likeliest sense is not coarse."""
        coarse = np.flatnonzero(self.registers == COARSE)
        hidden = np.zeros(len(self), bool)
        hidden[coarse] = self.registers[self.rows.searchsorted(self.rows[coarse])] != COARSE
        return hidden

    def of_word(self, row: int) -> range:
        start, end = self.rows.searchsorted(np.array([row, row + 1], np.int32)).tolist()
        return range(start, end)

    def of_concept(self, concept: int) -> Array:
        """The senses of a concept's labels."""
        start, end = (
            bisect_left(self.members.data, number, key=self.concepts.__getitem__)
            for number in (concept, concept + 1)
        )
        return self.members[start:end]

    def find(self, rows: Array, concepts: Array) -> Array:
        """The sense that each word has in each concept, which must be one of its own."""
        keys, order = self._sorted_keys
        senses: Array = order[np.searchsorted(keys, pair_keys(concepts, rows))]
        return senses

    @cached_property
    def _sorted_keys(self) -> tuple[Array, Array]:
        """Concept by concept, as links mostly come, so that a search stays in the cache."""
        keys = pair_keys(self.concepts, self.rows)
        order = np.argsort(keys)
        return keys[order], order

"""The model's words, in flat arrays that need no work when a model opens."""

from __future__ import annotations

import zlib
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from lexrel.arrays import Array, offsets_of
from lexrel.language.lookup import WordLookup
from lexrel.language.words import POS, POS_BITS, fold

# Bits of `Vocabulary.flags`. The low four are the parts of speech.
IN_LEXICON = 16
ANSWER = 32  # may be predicted
HAS_VECTOR = 64
PHRASE = 128

_PAD = 8
_POS_COLUMNS = np.arange(POS_BITS + 1)[:, None] & list(POS.values()) > 0


@dataclass
class Vocabulary(WordLookup):
    text: Array  # every word in UTF-8, between two runs of _PAD zero bytes
    offsets: Array
    hashes: Array  # of the folded words, sorted
    hashed_rows: Array
    flags: Array
    commonness: Array  # 0 to 255

    @classmethod
    def of(cls, words: Sequence[str], flags: Array, commonness: Array) -> Vocabulary:
        encoded = [_utf8(word) for word in words]
        hashes = np.array([_hash(fold(word)) for word in words], np.uint32)
        order = np.lexsort((-commonness.astype(int), flags & IN_LEXICON == 0, hashes))
        text = np.frombuffer(b"".join([bytes(_PAD), *encoded, bytes(_PAD)]), np.uint8)
        offsets = (_PAD + offsets_of([len(word) for word in encoded])).astype(np.uint32)
        return cls(text, offsets, hashes[order], order.astype(np.int32), flags, commonness)

    @cached_property
    def _views(self) -> tuple[memoryview, memoryview, memoryview, memoryview]:
        """Memory views give Python values several times faster than arrays do."""
        return self.text.data, self.offsets.data, self.hashes.data, self.hashed_rows.data

    @cached_property
    def answer_pos(self) -> Array:
        """The parts of speech that each word can be an answer in: any, if its own are unknown."""
        pos = self.flags & POS_BITS
        return np.where(pos, pos, np.uint8(POS_BITS))

    def __len__(self) -> int:
        return len(self.flags)

    def __getitem__(self, row: int) -> str:
        text, offsets, _, _ = self._views
        return str(text[offsets[row] : offsets[row + 1]], "utf-8")

    def __iter__(self) -> Iterator[str]:
        text = self.text.tobytes()
        return (text[start:end].decode() for start, end in pairwise(self.offsets.tolist()))

    def rows_folding_to(self, key: str) -> list[int]:
        _, _, hashes, rows = self._views
        code = _hash(key)
        at, found = bisect_left(hashes, code), []
        while at < len(hashes) and hashes[at] == code:
            spelling = self[rows[at]]
            if spelling == key or fold(spelling) == key:
                found.append(rows[at])
            at += 1
        return found

    def commonest_first(self) -> Array:
        """Every row. Equally common ones keep their order."""
        return np.argsort(~self.commonness, stable=True)

    def is_in_lexicon(self, word: str) -> bool:
        """Whether the lexicon has the word in any spelling."""
        return any(self.flags.data[row] & IN_LEXICON for row in self.variants(word))

    def ends(self, rows: Array) -> tuple[Array, Array, Array]:
        """Each word's first 8 bytes and last 8 bytes, outermost byte lowest, and its length."""
        eights = np.ndarray(len(self.text) - 7, "<u8", self.text, strides=(1,))
        start, end = self.offsets[rows], self.offsets[rows + 1]
        return eights[start], eights[end - 8].byteswap(), (end - start).astype(np.int32)


def pos_columns(masks: Array) -> Array:
    """Shape (*masks.shape, 4): whether each mask has each part of speech, in the order of POS."""
    columns: Array = _POS_COLUMNS[masks]
    return columns


def ends_of(words: Sequence[str]) -> tuple[Array, Array, Array]:
    """As `Vocabulary.ends`, for any words."""
    encoded = [_utf8(word) for word in words]
    first = b"".join([word[:8].ljust(8, b"\0") for word in encoded])
    last = b"".join([word[:-9:-1].ljust(8, b"\0") for word in encoded])
    lengths = np.array([len(word) for word in encoded], np.int32)
    return np.frombuffer(first, "<u8"), np.frombuffer(last, "<u8"), lengths


def _utf8(word: str) -> bytes:
    return word.encode(errors="replace")


def _hash(key: str) -> int:
    return zlib.crc32(_utf8(key))

"""The shipped encoder's input: a text as word pieces, and the spans of it that are asked about."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from lexrel.arrays import Array
from lexrel.vectors.wordpiece import Encoding

Span: TypeAlias = tuple[int, int]  # offsets of characters, as in a slice

# The kinds of piece. The vocabulary has no capitals, so the kind tells of them.
ALONE, IN_SENTENCE, CAPITALISED = range(3)


class Pieces(NamedTuple):
    ids: Array
    kinds: Array
    pooling: Array  # (spans, pieces): each piece's share in each span


def of_whole(encoding: Encoding) -> Pieces:
    """For a word, phrase or definition, from the tokenizer's `encoding` of it."""
    ids = np.array(encoding.ids, np.int64)
    return Pieces(ids, np.full_like(ids, ALONE), np.full((1, len(ids)), 1 / len(ids), np.float32))


def of_sentence(encoding: Encoding, sentence: str, spans: Sequence[Span]) -> Pieces:
    offsets = encoding.offsets
    kinds = [CAPITALISED if sentence[a:b][:1].isupper() else IN_SENTENCE for a, b in offsets]
    (starts, ends), bounds = np.array(offsets).T, np.array(spans).reshape(-1, 2)
    inside = (starts < bounds[:, 1:]) & (ends > bounds[:, :1])
    pooling = inside / np.maximum(inside.sum(1, keepdims=True), 1, dtype=np.float32)
    return Pieces(np.array(encoding.ids, np.int64), np.array(kinds, np.int64), pooling)


def stacked(texts: Sequence[Pieces]) -> Pieces:
    """Texts with equally many pieces, as one batch. Those with fewer spans get empty ones."""
    most = max(len(text.pooling) for text in texts)
    pooling = np.zeros((len(texts), most, len(texts[0].ids)), np.float32)
    for own, text in zip(pooling, texts, strict=True):
        own[: len(text.pooling)] = text.pooling
    return Pieces(np.array([t.ids for t in texts]), np.array([t.kinds for t in texts]), pooling)


def batches(texts: Sequence[Pieces], size: int) -> list[Array]:
    """The places of texts of one length, about `size` pieces at a time, so none needs padding."""
    lengths = np.array([len(text.ids) for text in texts])
    groups = ((np.flatnonzero(lengths == length), length) for length in np.unique(lengths))
    return [
        part
        for places, length in groups
        for part in np.array_split(places, min(-(-len(places) * length // size), len(places)))
    ]

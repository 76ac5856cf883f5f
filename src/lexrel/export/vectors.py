"""Repaired vectors: the original ones, with polarity beside them."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import numpy as np

from lexrel.arrays import Array, pair_keys, unit
from lexrel.errors import LexrelError
from lexrel.model.space import blend
from lexrel.model.vocabulary import HAS_VECTOR
from lexrel.progress import track
from lexrel.query.model import Model
from lexrel.threads import thread_map
from lexrel.training.features import Block, principal_axes
from lexrel.vectors.vectors import Vectors

_BLOCK = 4096
_SAMPLE = 50_000


def repaired_vectors(model: Model, polarity_share: float | None = None) -> Vectors:
    """Every word that the model was trained with, as a unit vector in which antonyms lie apart.

    `polarity_share` is the part of a cosine that polarity gives; by default, the model's choice.
    """
    tables, space = model.tables, model.tables.space
    share = tables.polarity_share if polarity_share is None else polarity_share
    if not 0 <= share <= 1 or not len(space.steps):
        raise LexrelError("this needs a model with vectors, and a polarity share from 0 to 1")
    source = tables.source() if tables.source else None
    words = source.words.tobytes().decode().split("\0") if source else list(model.words)
    rows = np.array([tables.vocabulary.find(word) for word in words])
    if not source:
        kept = np.flatnonzero(tables.vocabulary.flags[rows] & HAS_VECTOR)
        words, rows = [words[at] for at in kept], rows[kept]
    # Words that share a vector and a polarity go on sharing a row.
    keys = pair_keys(source.rows, np.maximum(rows, 0)) if source else rows
    _, first, slots = np.unique(keys, return_index=True, return_inverse=True)

    evened = _evening(source.table[source.rows[:_SAMPLE]]) if source else unit

    def block(part: Array) -> Array:
        base, polarity = space.split(space.vectors(rows[part]) * (rows[part, None] >= 0))
        return blend(evened(source.table[source.rows[part]]) if source else base, polarity, share)

    table = np.empty((len(first), block(first[:1]).shape[1]), np.float32)
    for at in range(0, len(first), _BLOCK):
        table[at : at + _BLOCK] = block(first[at : at + _BLOCK])
    return Vectors(words, table, slots)


def _evening(common: Array) -> Callable[[Array], Array]:
    """A map that centres vectors and evens out their spread, which wins back the relatedness that
    polarity costs. Too few vectors to measure that on are left as they are.
    """
    no_order = np.zeros(len(common))
    block = Block.of(common, no_order)
    if not block.centre.any():
        return unit
    axes = principal_axes(block.matrix, no_order, common.shape[1], whitening=0.25)
    whitening = axes @ unit(axes.T)  # turned back, so that each dimension keeps its meaning
    return lambda vectors: (unit(vectors) - block.centre) @ whitening


def write_word2vec(vectors: Vectors, path: Path, binary: bool) -> None:
    """The format has no room for a space in a word, so it becomes an underscore."""
    row_of: dict[bytes, int] = {}
    taken = set(vectors.words)
    for word, row in zip(vectors.words, vectors.rows.tolist(), strict=True):
        key = word.replace(" ", "_").replace("\n", "_")
        while key != word and key in taken:
            key += "_"
        row_of[key.encode()] = row
    keys, rows = list(row_of), np.array(list(row_of.values()))

    def lines(at: int) -> bytes:
        block = vectors.table[rows[at : at + _BLOCK]]
        values = map(bytes, block.astype("<f4")) if binary else _as_text(block)
        return b"".join(
            [b"%b %b\n" % line for line in zip(keys[at : at + _BLOCK], values, strict=True)]
        )

    starts = range(0, len(keys), _BLOCK)
    with path.open("wb") as file:
        file.write(b"%d %d\n" % (len(keys), vectors.dimensions))
        file.writelines(track(thread_map(lines, starts, None), "Writing", len(starts)))


def _as_text(block: Array) -> list[bytes]:
    """Each row's numbers, in the fewest digits that read back the same."""
    import pyarrow
    from pyarrow import compute

    numbers = pyarrow.array(block.ravel()).cast(pyarrow.string())
    rows = pyarrow.ListArray.from_arrays(np.arange(0, block.size + 1, block.shape[1]), numbers)
    return list(compute.binary_join(rows, " ").cast(pyarrow.binary()).to_pylist())

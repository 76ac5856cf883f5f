"""The baseline of plain vectors, which know nothing of relations."""

from __future__ import annotations

import numpy as np

from lexrel.language.words import POS_BITS, fold
from lexrel.query.encode import TextEncoder
from lexrel.query.index import Index
from lexrel.query.model import Model


def nearest_neighbours(model: Model, words: list[str], depth: int) -> list[list[str]]:
    """Each word's nearest words in the base space, nearest first.

    Args:
        model: A model that has a base space.
        words: The words to ask about. An unknown one gets an empty list.
        depth: The most neighbours for a word.
    """
    tables, encoder = model.tables, TextEncoder(model.tables)
    size, readings = len(tables.vocabulary), encoder.readings(words)
    known = [at for at, found in enumerate(readings) if found]
    answers: list[list[str]] = [[] for _ in words]
    if known:
        vectors, _ = tables.space.split(encoder.queries([readings[at][0] for at in known]).vectors)
        any_pos = np.full(max(size, len(known)), POS_BITS, np.uint8)
        index = Index(
            tables.space, tables.centres, np.zeros(size, np.float32), any_pos[:size], size
        )
        for at, rows in zip(
            known, index.search(vectors, any_pos[: len(known)], depth + 3), strict=True
        ):
            found = (tables.vocabulary[row] for row in rows[rows >= 0])
            answers[at] = [word for word in found if fold(word) != fold(words[at])][:depth]
    return answers

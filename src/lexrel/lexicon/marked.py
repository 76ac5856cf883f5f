"""Pairs from a thesaurus that has no senses, but marks some uses of a word as coarse or dated."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import TypeAlias

import numpy as np

from lexrel.errors import LexrelError
from lexrel.language.words import MAX_WORD_LENGTH, tidy
from lexrel.lexicon.concepts import Concept
from lexrel.lexicon.lexicon import LexiconBuilder
from lexrel.lexicon.links import NO_CONCEPT, Standing, make_links

Use: TypeAlias = tuple[str, str]  # a word and its register, which is empty for an ordinary use


class MarkedPairs:
    """A word that is marked anywhere gets a sense for each of its registers, to hold the mark."""

    def __init__(self) -> None:
        self._numbers: dict[Use, int] = {}
        self._rows: dict[tuple[str, bool], list[float]] = defaultdict(list)  # four a pair

    def add(self, relation: str, x: Use, y: Use, pos: int, weight: float, derived: bool) -> None:
        numbers = self._numbers
        ends = numbers.setdefault(x, len(numbers)), numbers.setdefault(y, len(numbers))
        self._rows[relation, derived] += (*ends, pos, weight) if x[0] else ()

    def add_to(self, builder: LexiconBuilder) -> None:
        uses = [(tidy(word), register) for word, register in self._numbers]
        if max((len(word) for word, _ in uses), default=0) > MAX_WORD_LENGTH:
            raise LexrelError(f"a word has over {MAX_WORD_LENGTH} characters; shorten it")
        tables = {kind: np.array(rows, float).reshape(-1, 4) for kind, rows in self._rows.items()}
        ends = np.concatenate([[], *(table[:, :2].ravel() for table in tables.values())])
        counts = np.bincount(ends.astype(int), minlength=len(uses)).tolist()
        marked, most = {word for word, register in uses if register}, Counter[str]()
        for (word, _), count in zip(uses, counts, strict=True):
            most[word] = max(most[word], count, 1)
        is_used = np.array(counts) > 0
        words, concepts = np.full((2, len(uses)), NO_CONCEPT)
        words[is_used] = builder.numbers(uses[n][0] for n in np.flatnonzero(is_used))
        sensed = [n for n in np.flatnonzero(is_used).tolist() if uses[n][0] in marked]
        senses = [_sense(*uses[n], counts[n] / most[uses[n][0]]) for n in sensed]
        concepts[sensed] = builder.add_concepts(senses)
        for (relation, derived), table in tables.items():
            x, y, pos = table[:, :3].astype(int).T
            standing = Standing.IMPLIED if derived else Standing.CERTAIN
            links = make_links(words[x], words[y], pos, table[:, 3], standing=standing)
            links["x_concept"], links["y_concept"] = concepts[x], concepts[y]
            builder.add_links(relation, links)


def _sense(word: str, register: str, share: float) -> Concept:
    id = f"{word} ({register or 'neutral'})"
    return Concept((word,), (share**0.5,), 0, id=id, marks=(register,))

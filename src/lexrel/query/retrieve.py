"""Retrieve: one relation's candidates, from the vector search and from the lexicon's graph."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from lexrel.arrays import Array
from lexrel.language.words import POS, POS_BITS
from lexrel.lexicon.relations import ANTONYM, HYPERNYM, SIBLING, SYMMETRIC
from lexrel.model.graph import LISTED, NOWHERE, Walk
from lexrel.model.tables import Tables
from lexrel.model.vocabulary import ANSWER, IN_LEXICON
from lexrel.query.features import NO_CANDIDATE, Describer
from lexrel.query.index import NEVER, Index
from lexrel.query.reading import Queries

# How many candidates are scored, at least. These bound the time of a query.
_SEARCHED, _SEARCHED_ANTONYMS, _FROM_PATHS = 40, 64, 16
_LISTED_FIRST = np.float32(100)  # puts a listed word ahead of those that only paths reach


class Retriever:
    """With `new_words`, only rows outside the lexicon are candidates."""

    def __init__(self, tables: Tables, relation: str, new_words: bool = False) -> None:
        self._tables, self._relation, self._new_words = tables, relation, new_words
        self._listed_names = [f"{relation}/{kind}" for kind in LISTED]

    def candidates(self, describer: Describer, k: int, exact: bool = False) -> Array:
        """Shape (queries, n): the rows worth scoring for `k` answers, or NO_CANDIDATE."""
        if self._relation not in self._tables.predictors:
            return self.listed(describer, k)
        least = _SEARCHED_ANTONYMS if self._relation == ANTONYM else _SEARCHED
        count = min(max(least, 2 * k), len(self._tables.vocabulary))
        pos = self.wanted_pos(describer.queries)
        searched, is_searched = np.full((len(pos), count), NO_CANDIDATE), np.ones(len(pos), bool)
        if self._relation in SYMMETRIC and not (exact or self._new_words):
            # For a sense whose answers a thesaurus chose, the search adds none that fit a sentence.
            in_context = list(describer.queries.usages)
            is_searched[in_context] = ~describer.evidence.is_ranked[in_context]
        if is_searched.any():
            mapped = describer.mapped[self._relation][is_searched]
            searched[is_searched] = self.index.search(mapped, pos[is_searched], count, exact)
        return _distinct(np.hstack([searched, self.by_paths(describer, k)]), describer.queries.rows)

    def by_paths(self, describer: Describer, k: int) -> Array:
        """The rows that the relation's edges and paths reach most strongly, listed ones first."""
        pos, index, walks = self.wanted_pos(describer.queries), self.index, []
        for name, walk in describer.evidence.paths.items():
            if name in self._listed_names and not self._new_words:
                walks.append(walk._replace(weight=_LISTED_FIRST * walk.weight))
            elif name.startswith(f"{self._relation}/"):
                has_pos = index.pos[walk.node] & pos[walk.query] > 0
                walks.append(walk.where(has_pos & (index.prior[walk.node] > NEVER)))
        return Walk.joined(walks).leaders(len(pos), _FROM_PATHS + k)

    def wanted_pos(self, queries: Queries) -> Array:
        """The parts of speech that each query's predictions may have; none without a vector."""
        pos: Array = (queries.pos & self._parts_of_speech) * queries.vectors.any(1)
        return pos

    def listed(self, describer: Describer, k: int) -> Array:
        """As `candidates`, but only of what the lexicon lists."""
        paths, own_rows = describer.evidence.paths, describer.queries.rows
        walk = Walk.joined([paths[name] for name in self._listed_names if name in paths])
        walk = NOWHERE if self._new_words else walk
        return _distinct(walk.leaders(len(own_rows), _SEARCHED + k), own_rows)

    @cached_property
    def index(self) -> Index:
        tables, words = self._tables, self._tables.vocabulary
        predictor = tables.predictors[self._relation]
        prior = predictor.priors(slice(None))
        prior[words.flags & ANSWER == 0] = NEVER
        if self._new_words:
            prior[words.flags & IN_LEXICON > 0] = NEVER
        return Index(tables.space, tables.centres, prior, words.answer_pos, predictor.probes)

    @cached_property
    def _parts_of_speech(self) -> int:
        """A mask of those that over one listed pair in a hundred may have.

        So an adjective gets no hypernym from a lexicon in which none has one.
        """
        is_derived = self._relation == SIBLING and self._tables.derives_siblings
        kinds = self._tables.graph.tables(HYPERNYM if is_derived else self._relation)
        if not any(len(edges.entries) for edges in kinds):
            return POS_BITS
        masks = np.concatenate([edges.pos_sample() for edges in kinds])
        return sum(bit for bit in POS.values() if np.mean((masks == 0) | (masks & bit > 0)) > 0.01)


def _distinct(rows: Array, own_rows: Array) -> Array:
    """Each query's rows once and without its own, in as few columns as that needs."""
    rows = np.sort(rows)
    rows[:, 1:][rows[:, 1:] == rows[:, :-1]] = NO_CANDIDATE
    rows[rows == own_rows[:, None]] = NO_CANDIDATE
    width = max(int((rows >= 0).sum(1).max(initial=0)), 1)
    return np.sort(rows)[:, -width:]

"""Retrieve: one relation's candidates, from the vector search and from the lexicon's graph."""

from __future__ import annotations

from functools import cached_property
from math import ceil

import numpy as np

from lexrel.arrays import Array
from lexrel.language.words import POS, POS_BITS
from lexrel.lexicon.relations import ANTONYM, HYPERNYM, HYPONYM, SIBLING, SYMMETRIC
from lexrel.model.graph import UNSURE
from lexrel.model.tables import Tables
from lexrel.model.vocabulary import ANSWER, IN_LEXICON
from lexrel.query.evidence import PathFinder
from lexrel.query.features import NO_CANDIDATE, Describer
from lexrel.query.index import NEVER, Index
from lexrel.query.paths import named
from lexrel.query.reading import Queries

# How many candidates are scored, at least. These bound the time of a query.
_SEARCHED, _SEARCHED_ANTONYMS, _FROM_PATHS = 40, 64, 16
_LISTED_FIRST = np.float32(100)  # puts a listed word ahead of those that only paths reach
WEAK = 0.04  # a predictor's probes are enough for answers of this confidence
_THRIFT = 0.6  # answers that are ten times as sure need a quarter of them


class Retriever:
    """With `new_words`, only rows outside the lexicon are candidates."""

    def __init__(self, tables: Tables, paths: PathFinder, relation: str, new_words: bool) -> None:
        self._tables, self._relation, self._new_words = tables, relation, new_words
        self.is_listed = paths.mask([] if new_words else named(relation))  # for each path
        self._is_own = paths.mask(name for name in paths.names if name.startswith(f"{relation}/"))

    def candidates(
        self, describer: Describer, k: int, least: float = 0, exact: bool = False
    ) -> Array:
        """Shape (queries, n): the rows worth scoring for `k` answers of the `least` confidence."""
        if self._relation not in self._tables.predictors:
            return self.listed(describer, k)
        fewest = _SEARCHED_ANTONYMS if self._relation == ANTONYM else _SEARCHED
        count = min(max(fewest, 2 * k), len(self._tables.vocabulary))
        pos = self.wanted_pos(describer.queries)
        searched, is_searched = np.full((len(pos), count), NO_CANDIDATE), pos > 0
        if self._relation in SYMMETRIC and not (exact or self._new_words):
            # For a sense whose answers a thesaurus chose, the search adds none that fit a sentence.
            for place in describer.queries.usages:
                is_searched[place] &= not describer.evidence.is_ranked[place]
        if is_searched.any():
            mapped = describer.mapped[self._relation][is_searched]
            probes = len(self._tables.centres) if exact else self._probes(least)
            searched[is_searched] = self.index.search(mapped, pos[is_searched], count, probes)
        rows = np.concatenate([searched, self.by_paths(describer, pos, k)], axis=1)
        return _distinct(rows, describer.queries.rows)

    def by_paths(self, describer: Describer, pos: Array, k: int) -> Array:
        """The rows that the relation's edges and paths reach most strongly, listed ones first."""
        evidence, index = describer.evidence, self.index
        (own,) = self._is_own[evidence.path].nonzero()
        walk, is_listed = evidence.at_rows.where(own), self.is_listed[evidence.path[own]]
        rows = walk.node
        may_answer = (index.pos[rows] & pos[walk.query] > 0) & (index.prior[rows] > NEVER)
        walk.weight[is_listed] *= _LISTED_FIRST
        return walk.where(is_listed | may_answer).leaders(len(pos), _FROM_PATHS + k)

    def wanted_pos(self, queries: Queries) -> Array:
        """The parts of speech that each query's predictions may have; none without a vector."""
        pos: Array = (queries.pos & self._parts_of_speech) * queries.vectors.any(1)
        return pos

    def listed(self, describer: Describer, k: int) -> Array:
        """As `candidates`, but only of what the lexicon lists."""
        evidence, own_rows = describer.evidence, describer.queries.rows
        walk = evidence.at_rows.where(self.is_listed[evidence.path])
        return _distinct(walk.leaders(len(own_rows), _SEARCHED + k), own_rows)

    def _probes(self, least: float) -> int:
        """The surer an answer, the earlier a search comes on it, so sure ones need few clusters."""
        if len(self._tables.centres) == self.index.probes:
            return self.index.probes
        share: float = (WEAK / max(least, WEAK)) ** _THRIFT
        return ceil(self.index.probes * share)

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

        So an adjective gets no hypernym from a lexicon in which none has one. A wordnet's
        parents speak for all, since a table beside it seldom says what part of speech a pair has.
        """
        is_derived = self._relation == SIBLING and self._tables.derives_siblings
        graph, relation = self._tables.graph, HYPERNYM if is_derived else self._relation
        of_wordnet = graph.tables(relation, UNSURE) if relation in (HYPERNYM, HYPONYM) else []
        kinds = of_wordnet or graph.tables(relation)
        if not any(len(edges.entries) for edges in kinds):
            return POS_BITS
        masks = np.concatenate([edges.pos_sample() for edges in kinds])
        return sum(bit for bit in POS.values() if np.mean((masks == 0) | (masks & bit > 0)) > 0.01)


def _distinct(rows: Array, own_rows: Array) -> Array:
    """Each query's rows once and without its own, in as few columns as that needs."""
    rows.sort()
    rows[:, 1:][rows[:, 1:] == rows[:, :-1]] = NO_CANDIDATE
    rows[rows == own_rows[:, None]] = NO_CANDIDATE
    rows.sort()
    return rows[:, -max(int(np.count_nonzero(rows.max(0) >= 0)), 1) :]

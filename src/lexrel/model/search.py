"""One relation's way through the retrieve and rescore stages."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from lexrel.arrays import Array, sigmoid, softmax
from lexrel.lexicon.relations import ANTONYM, SYNONYM, inverse
from lexrel.model.encode import Queries
from lexrel.model.rescore import FEATURES, pair_features
from lexrel.model.retrieve import NEVER, Index
from lexrel.model.tables import Tables
from lexrel.model.vocabulary import ANSWER, HAS_VECTOR, IN_LEXICON, POS_BITS
from lexrel.model.votes import Ballots, Votes

_POOL, _ANTONYM_POOL = 40, 64  # candidates that a search hands to the rescorer
_VOTED = 12  # more of them, which the lexicon proposes
_NEIGHBOURS = 24
_MOST_VOTERS, _VOTERS_READ = 60_000, 18_000  # the commonest vote; a search reads at least so many
_SHARPNESS = 12  # of the neighbours' weights
_GIVING_WAY = 1.5  # in log-odds, for each place after the known answers that lead
_PAIRS = 1 << 13  # rescored at a time, which keeps their vectors in the cache


class Search:
    def __init__(self, tables: Tables, relation: str) -> None:
        self.tables, self.relation = tables, relation
        self.predictor = tables.predictors[relation]
        self.pool = _ANTONYM_POOL if relation == ANTONYM else _POOL
        self.listed = tables.listed[relation]
        self.inverse = tables.listed[inverse(relation, frozenset(tables.symmetric))]

    @cached_property
    def index(self) -> Index:
        tables, flags = self.tables, self.tables.vocabulary.flags
        prior, pos = self.predictor.priors(slice(None)), flags & POS_BITS
        prior[flags & ANSWER == 0], pos[pos == 0] = NEVER, POS_BITS
        return Index(tables.space, tables.centres, prior, pos, self.predictor.probes)

    def retrieve(self, queries: Queries, pool: int, exact: bool = False) -> Array:
        return self.index.search(self.predictor.map(queries.vectors), queries.pos, pool, exact)

    def candidates(self, queries: Queries, pool: int, exact: bool = False) -> tuple[Array, Votes]:
        """Shape (queries, n): the rows worth rescoring, with -1 in unused places."""
        rows, votes = self.retrieve(queries, pool, exact), self.votes(queries, exact)
        if self.predictor.uses_votes:
            voted = votes.leaders(len(rows), _VOTED)
            fits = (self.index.prior[voted] > NEVER) & (
                self.index.pos[voted] & queries.pos[:, None] > 0
            )
            rows = np.sort(np.hstack([rows, np.where(fits, voted, -1)]))
            rows[:, 1:][rows[:, 1:] == rows[:, :-1]] = -1
        rows[rows == queries.rows[:, None]] = -1
        return rows, votes

    def features(
        self, queries: Queries, rows: Array, votes: Votes, vectors: Array | None = None
    ) -> Iterator[Array]:
        """The pairs' features, in blocks of shape (pairs, FEATURES)."""
        mapped, tally = self.predictor.map(queries.vectors), votes.of(rows)
        step = max(_PAIRS // rows.shape[1], 1)
        for part in (slice(at, at + step) for at in range(0, len(rows), step)):
            pairs = queries.take(part), mapped[part], rows[part], tally[part], vectors
            yield pair_features(self.tables, self.predictor, self.inverse, *pairs).reshape(
                -1, len(FEATURES)
            )

    def confidence(
        self,
        queries: Queries,
        rows: Array,
        votes: Votes,
        vectors: Array | None = None,
    ) -> Array:
        """Of the candidates that a search found; or of given ones, which come with `vectors`."""
        judge = self.predictor.found if vectors is None else self.predictor.given
        blocks = [judge(block) for block in self.features(queries, rows, votes, vectors)]
        logits = np.concatenate(blocks).reshape(rows.shape).astype(np.float64)
        if vectors is None and (leading := self.predictor.known_answers):
            known = (self.tables.vocabulary.flags[rows] & IN_LEXICON > 0) & (rows >= 0)
            place = 1 + np.argsort(np.argsort(np.where(known, -logits, np.inf)))
            logits -= _GIVING_WAY * known * (place - leading).clip(0)
        return sigmoid(logits.clip(-35, 35))

    def votes(self, queries: Queries, exact: bool = False) -> Votes:
        count, synonyms = len(queries.rows), self.tables.listed.get(SYNONYM)
        own = Ballots(np.arange(count), queries.rows, np.ones(count, np.float32))
        nobody = Ballots(*(column[:0] for column in own))
        if not self.predictor.uses_votes:
            return Votes([nobody, nobody])
        if self.relation not in self.tables.symmetric:
            answers = self._neighbours(queries, exact).follow(self.listed).summed()
            return Votes([answers, answers.follow(self.listed) if self._fans_in else nobody])
        paths = own.follow(synonyms).follow(self.listed) if synonyms else nobody
        contrasts = self.tables.contrasts
        return Votes([paths, own.follow(contrasts) if contrasts else nobody])

    @cached_property
    def _fans_in(self) -> bool:
        """Whether many words share an answer, so that a second step stays small."""
        return bool(np.count_nonzero(self.listed.counts) >= np.count_nonzero(self.inverse.counts))

    @cached_property
    def _voters(self) -> tuple[Array, Index]:
        """The rows that have listed answers, and an index of them alone."""
        tables, whole = self.tables, self.index
        rows = np.flatnonzero((self.listed.counts > 0) & (tables.vocabulary.flags & HAS_VECTOR > 0))
        if len(rows) > _MOST_VOTERS:
            rarity = -tables.vocabulary.commonness[rows].astype(int)
            rows = np.sort(rows[np.argsort(rarity, stable=True)[:_MOST_VOTERS]])
        filled = np.diff(np.searchsorted(rows, tables.space.bounds)) > 0
        probes = max(whole.probes * 3 // 4, _VOTERS_READ * int(filled.sum()) // len(rows))
        prior = np.zeros(len(rows), np.float32)
        space = tables.space.subset(rows)
        return rows, Index(space, tables.centres[filled], prior, whole.pos[rows], probes)

    def _neighbours(self, queries: Queries, exact: bool) -> Ballots:
        """The nearest other words that have listed answers; the nearer, the more they weigh."""
        (voters, index), space = self._voters, self.tables.space
        base, _ = space.split(queries.vectors)
        found = index.search(base, queries.pos, _NEIGHBOURS, exact)
        rows = np.where(found >= 0, voters[found], -1)
        rows[rows == queries.rows[:, None]] = -1
        codes, steps = (space.split(part)[0] for part in (space.codes[rows], space.steps))
        nearness = np.einsum("qnd,qd->qn", codes, base * steps, dtype=np.float32)
        weights = softmax(_SHARPNESS * np.where(rows >= 0, nearness, -1)) * nearness.clip(0)
        return Ballots(np.arange(len(rows)).repeat(_NEIGHBOURS), rows.ravel(), weights.ravel())

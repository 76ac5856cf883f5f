"""Answers for many words: listed ones first, then predictions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import merge
from itertools import repeat

import numpy as np

from lexrel.arrays import Array
from lexrel.lexicon.relations import ANTONYM, HYPERNYM, SYNONYM, contrary, inverse
from lexrel.model.encode import Reading, TextEncoder
from lexrel.model.search import Search
from lexrel.model.select import Match, Scored, select
from lexrel.model.tables import Tables
from lexrel.words import fold


@dataclass
class Answerer:
    """Answers for one relation."""

    tables: Tables
    encoder: TextEncoder
    relation: str

    def __post_init__(self) -> None:
        tables, relation = self.tables, self.relation
        self._listed = tables.listed[relation]
        self._search = Search(tables, relation) if relation in tables.predictors else None
        # What is listed the other way round, or with the other polarity, is never predicted. Nor
        # is a thing the opposite of its own kinds, or a kind or part of its synonyms or opposites.
        ruled_out = [contrary(relation, frozenset(tables.symmetric))]
        ruled_out += [HYPERNYM, inverse(HYPERNYM)] * (relation == ANTONYM)
        ruled_out += [SYNONYM, ANTONYM] * (relation not in tables.symmetric)
        self._ruled_out = [tables.listed[name] for name in ruled_out if name in tables.listed]

    def search(
        self,
        words: Sequence[str],
        readings: Sequence[list[Reading]],
        k: int,
        pos: int,
        threshold: float | None,
        exact: bool,
    ) -> list[list[Match]]:
        """The best answers in the whole vocabulary."""
        answers, wanting = [], []
        for word, ways in zip(words, readings, strict=True):
            seen = {fold(word), *(fold(way.text) for way in ways)}
            ways = _narrowed(ways, pos)
            listed = (
                (1.0, row, way.form)
                for way in ways
                for row in self._listed.answers(way.row, way.pos if pos or way.form else 0)
            )
            answers.append(select(self.tables, listed, True, k, seen))
            if len(answers[-1]) < k and (ways := [w for w in ways if self.encoder.has_vector(w)]):
                wanting.append((answers[-1], ways, seen))
        if wanting and self._search:
            threshold = self._search.predictor.min_confidence if threshold is None else threshold
            every = [way for _, ways, _ in wanting for way in ways]
            pool = max(self._search.pool, 2 * k)
            ranked = self._predictions(self._search, every, pool, threshold, exact)
            for matches, ways, seen in wanting:
                seen.update(self._variants(ways))
                lists = [next(ranked) for _ in ways]
                best = merge(*lists, reverse=True) if len(lists) > 1 else lists[0]
                banned = self._banned(ways)
                allowed = self._consistent(best, banned)
                matches += select(self.tables, allowed, False, k - len(matches), seen)
        return answers

    def _predictions(
        self, search: Search, ways: list[Reading], pool: int, threshold: float, exact: bool
    ) -> Iterator[Iterator[Scored]]:
        queries = self.encoder.queries(ways)
        queries.pos[:] &= self._listed.parts_of_speech  # so an adjective gets no hypernym
        rows, votes = search.candidates(queries, min(pool, len(self.tables.vocabulary)), exact)
        confidence = search.confidence(queries, rows, votes)
        confidence *= np.array([way.weight for way in ways])[:, None]
        confidence[rows < 0] = -1
        order = np.arange(len(rows))[:, None], np.argsort(-confidence, kind="stable")
        confidence, rows = confidence[order], rows[order]
        for at, count in enumerate((confidence >= threshold).sum(1).tolist()):
            yield zip(confidence[at, :count].data, rows[at, :count].data, repeat(ways[at].form))

    def among(
        self,
        words: Sequence[str],
        readings: Sequence[list[Reading]],
        candidates: dict[str, list[Reading]],
        k: int,
        pos: int,
        threshold: float,
    ) -> list[list[Match]]:
        """The best of the given candidates, spelled as they were given."""
        narrowed = {
            name: fitting
            for name, ways in candidates.items()
            if (fitting := [way for way in ways if not pos or not way.pos or way.pos & pos])
        }
        names, answers = list(narrowed), []
        confidences, listed = self.judge(readings, list(narrowed.values()))
        for word, ways, confidence, known in zip(words, readings, confidences, listed, strict=True):
            matches: list[Match] = []
            seen = {fold(word)}
            for at in np.lexsort((-confidence, ~known)).tolist() if ways else []:
                if len(matches) >= k or not (known[at] or confidence[at] >= threshold):
                    break
                if (key := fold(names[at])) not in seen:
                    seen.add(key)
                    guess = Match(names[at], float(confidence[at]), "predicted")
                    matches.append(Match(names[at], 1.0, "lexicon") if known[at] else guess)
            answers.append(matches)
        return answers

    def judge(
        self, words: Sequence[list[Reading]], candidates: Sequence[list[Reading]]
    ) -> tuple[Array, Array]:
        """Shape (words, candidates): the predicted confidence, and whether the pair is listed."""
        confidence = np.zeros((len(words), len(candidates)))
        listed = np.zeros(confidence.shape, bool)
        (askers, asker), (others, other) = self._flat(words), self._flat(candidates)
        if self._search and askers and others:
            queries, targets = self.encoder.queries(askers), self.encoder.queries(others)
            rows = np.broadcast_to(targets.rows, (len(askers), len(others)))
            search, votes = self._search, self._search.votes(queries)
            judged = search.confidence(queries, rows, votes, targets.vectors)
            np.maximum.at(confidence, (asker[:, None], other), judged)
        columns: dict[int, list[int]] = {}
        for column, ways in enumerate(candidates):
            for way in ways:
                columns.setdefault(way.row, []).append(column)
        for at, ways in enumerate(words):
            answers = {row for way in ways for row in self._listed.answers(way.row)}
            listed[at, [column for row in answers for column in columns.get(row, ())]] = True
            confidence[at, [c for row in self._banned(ways) for c in columns.get(row, ())]] = 0
        return confidence, listed

    def _flat(self, texts: Sequence[list[Reading]]) -> tuple[list[Reading], Array]:
        """The readings that have vectors, and the number of each one's text."""
        found = [(w, n) for n, ways in enumerate(texts) for w in ways if self.encoder.has_vector(w)]
        return [way for way, _ in found], np.array([number for _, number in found], int)

    def _consistent(self, ranked: Iterator[Scored], banned: set[int]) -> Iterator[Scored]:
        """Skips `banned` rows, and among synonyms the listed opposites of a better answer."""
        opposites = self.tables.listed.get(ANTONYM) if self.relation == SYNONYM else None
        for scored in ranked:
            if scored[1] not in banned:
                banned.update(opposites.answers(scored[1]) if opposites else ())
                yield scored

    def _variants(self, ways: list[Reading]) -> Iterator[str]:
        """The query in its other forms."""
        inflections = self.tables.inflections
        for way in ways:
            yield fold(way.text).replace(" ", "")
            yield from inflections.forms(way.text, way.row) if inflections else ()

    def _banned(self, ways: list[Reading]) -> set[int]:
        return {
            row for way in ways for listed in self._ruled_out for row in listed.answers(way.row)
        }


def _narrowed(ways: list[Reading], pos: int) -> list[Reading]:
    if not pos:
        return ways
    return [way._replace(pos=pos) for way in ways if not way.form or way.pos & pos]

"""What is known about a query and a candidate, by name.

Of the pair: `related` and `alike` are the cosines in base and in polarity. `shared_start`,
`shared_end`, `ends_the_query`, `ends_with_the_query` and `commonness_gap` compare the two words.

Of the candidate, and with `query_` of the query: `commonness`, `in_lexicon` and `is_phrase`.
`query_opposition` is how clear an opposite the query has nearby.

For each predicted relation, after `relation/`: `score` is what the vector search goes by, `prior`
is the candidate's part in it, and `best` is the highest score nearby. `aptness` is the log-odds
that the query has such answers, and `times_an_answer` how often the lexicon gives the candidate.

The lexicon's edges and paths are features too; see `evidence`. `relation/is_weighed` says
whether a wordnet lists the pair at all.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array
from lexrel.lexicon.relations import SIBLING
from lexrel.model.graph import WEIGHED
from lexrel.model.tables import Tables
from lexrel.model.vocabulary import IN_LEXICON, PHRASE, ends_of
from lexrel.query.encode import Queries
from lexrel.query.evidence import Evidence

_PAIRS = 1 << 13  # described at a time, which keeps their vectors in the cache
NO_CANDIDATE = -1


class Candidates(NamedTuple):
    """For each query, the words to be scored against it."""

    # Shape (queries, n): a row, NO_CANDIDATE, or -2 - i for the word whose vector is outside[i].
    rows: Array
    outside: Array | None = None


class Describer:
    """Gives the features of any candidates for one batch of queries."""

    def __init__(
        self,
        tables: Tables,
        answer_counts: Mapping[str, Array],
        queries: Queries,
        evidence: Evidence,
    ) -> None:
        self._tables, self._answer_counts = tables, answer_counts
        self.queries, self.evidence = queries, evidence
        space = tables.space
        # A candidate's products with these are its cosines, and its score in each relation.
        shape = (len(queries.rows), 2 + len(tables.predictors), len(space.steps))
        self._probes = np.zeros(shape, np.float32)
        cut = space.base_dimensions
        self._probes[:, 0, :cut], self._probes[:, 1, cut:] = space.split(queries.vectors)
        self.mapped = {name: p.map(queries.vectors) for name, p in tables.predictors.items()}
        for number, mapped in enumerate(self.mapped.values(), 2):
            self._probes[:, number, : mapped.shape[1]] = mapped
        self._probes *= space.steps
        self._ends = [column[:, None] for column in ends_of(queries.texts)]
        self._of_queries = self._query_features()

    def blocks(self, candidates: Candidates) -> Iterator[tuple[slice, dict[str, Array]]]:
        """A few queries at a time, with features that broadcast to the shape of their rows."""
        known = self._of_queries | self.evidence.of(candidates.rows)
        for name in self._tables.graph.edges.keys() | {SIBLING}:
            if f"{name}/{WEIGHED}" in known:
                known[f"{name}/is_{WEIGHED}"] = known[f"{name}/{WEIGHED}"] > 0
        for part in _parts(candidates.rows):
            rows = candidates.rows[part]
            features = {name: values[part] for name, values in known.items()}
            features |= self._vector_features(part, rows, candidates.outside)
            features |= self._word_features(part, rows)
            yield part, features

    def _query_features(self) -> dict[str, Array]:
        queries, words = self.queries, self._tables.vocabulary
        base, _ = self._tables.space.split(queries.vectors)
        features = {
            "query_commonness": words.commonness[queries.heads] * (queries.heads >= 0) + 0.0,
            "query_in_lexicon": (queries.rows >= 0) & (words.flags[queries.rows] & IN_LEXICON > 0),
            "query_is_phrase": np.array([" " in text for text in queries.texts]),
        }
        for name, predictor in self._tables.predictors.items():
            if predictor.aptness:
                features[f"{name}/aptness"] = predictor.aptness(base)[:, 0].clip(-6, 3)
        names = ["query_opposition", *(f"{name}/best" for name in self._tables.predictors)]
        highest = [self._highest_nearby(part) for part in _parts(self.evidence.landmarks)]
        features |= dict(zip(names, np.hstack(highest), strict=True))
        return {name: values[:, None] for name, values in features.items()}

    def _highest_nearby(self, part: slice) -> Array:
        """Shape (1 + relations, queries): the landmarks' greatest opposition, and best scores."""
        rows = self.evidence.landmarks[part]
        found = self._vector_features(part, rows, None)
        opposition = -found["related"].clip(0) * found["alike"]
        values = np.array([opposition, *(found[f"{name}/score"] for name in self.mapped)])
        highest = values.max(2, where=rows >= 0, initial=-np.inf)
        return np.where(np.isfinite(highest), highest, 0)

    def _vector_features(self, part: slice, rows: Array, outside: Array | None) -> dict[str, Array]:
        space, known = self._tables.space, rows >= 0
        codes = space.codes.take(rows * known, 0).astype(np.float32)
        if outside is not None:
            beyond = rows < NO_CANDIDATE
            codes[beyond] = outside[-2 - rows[beyond]] / space.steps
        products = (self._probes[part] @ codes.transpose(0, 2, 1)).transpose(1, 0, 2)
        features = {"related": products[0], "alike": products[1]}
        rows = rows * known
        for product, (name, predictor) in zip(
            products[2:], self._tables.predictors.items(), strict=True
        ):
            prior = features[f"{name}/prior"] = predictor.priors(rows) * known
            features[f"{name}/score"] = product + prior
        return features

    def _word_features(self, part: slice, rows: Array) -> dict[str, Array]:
        tables, words, known = self._tables, self._tables.vocabulary, rows >= 0
        rows = rows * known
        flags, commonness = words.flags[rows] * known, words.commonness[rows] * known
        first, last, length = words.ends(rows)
        query_first, query_last, query_length = (column[part] for column in self._ends)
        shorter = np.minimum(length, query_length) * known
        shared_end = np.minimum(_equal_low_bytes(last, query_last), shorter)
        nested = known & (shared_end >= np.minimum(shorter, 8))
        features = {
            "commonness": commonness,
            "commonness_gap": np.abs(commonness - self._of_queries["query_commonness"][part]),
            "in_lexicon": flags & IN_LEXICON > 0,
            "is_phrase": flags & PHRASE > 0,
            "shared_start": np.minimum(_equal_low_bytes(first, query_first), shorter),
            "shared_end": shared_end,
            "ends_the_query": nested & (length < query_length),
            "ends_with_the_query": nested & (length > query_length),
        }
        for name in tables.predictors:
            counts = self._answer_counts[tables.inverse(name)]
            features[f"{name}/times_an_answer"] = np.log1p(counts[rows] * known)
        return features


def _parts(rows: Array) -> list[slice]:
    step = max(_PAIRS // rows.shape[1], 1)
    return [slice(start, start + step) for start in range(0, len(rows), step)]


def _equal_low_bytes(a: Array, b: Array) -> Array:
    differing = a ^ b
    count: Array = np.bitwise_count(~differing & (differing - np.uint64(1))) >> 3
    return count

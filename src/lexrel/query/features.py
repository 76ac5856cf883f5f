"""What is known about a query and a candidate, by name.

`related` and `alike` are the pair's cosines in base and in polarity. `query_opposition` is how
clear an opposite the query has nearby. `traits` has the features of the words themselves, and
`fit` those of a query's sentence.

For each predicted relation, after `relation/`: `score` is what the vector search goes by, `prior`
is the candidate's part in it, and `best` is the highest score nearby. `aptness` is the log-odds
that the query has such answers, and `times_an_answer` how often the lexicon gives the candidate.

The lexicon's edges and paths are features too; see `evidence`. `relation/is_weighed` says
whether a wordnet lists the pair at all. `relation/most_weighed` and `relation/all_weighed` are the
query's strongest such edge and their total, and likewise for ranked ones. `query_is_ranked` says
that a thesaurus chose the query's answers, so that what it leaves out is less likely.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array
from lexrel.lexicon.relations import SIBLING
from lexrel.model.graph import RANKED, WEIGHED
from lexrel.model.tables import Tables
from lexrel.query.evidence import Evidence
from lexrel.query.fit import Fit
from lexrel.query.reading import Queries
from lexrel.query.traits import Traits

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
        fit: Fit | None,
    ) -> None:
        self._tables, self._answer_counts, self._fit = tables, answer_counts, fit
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
        self._traits = Traits(tables, queries)
        self._of_queries = self._query_features()

    def blocks(self, candidates: Candidates) -> Iterator[tuple[slice, dict[str, Array]]]:
        """A few queries at a time, with features that broadcast to the shape of their rows."""
        known = self._of_queries | self.evidence.of(candidates.rows)
        for name in self._tables.graph.edges.keys() | {SIBLING}:
            for kind in (kind for kind in (RANKED, WEIGHED) if f"{name}/{kind}" in known):
                known[f"{name}/is_{kind}"] = known[f"{name}/{kind}"] > 0
        for part in _parts(candidates.rows):
            rows = candidates.rows[part]
            features = {name: values[part] for name, values in known.items()}
            codes = self._codes(rows, candidates.outside)
            features |= self._vector_features(part, rows, codes)
            features |= self._traits.of_candidates(part, rows)
            features |= self._times_an_answer(rows)
            if self._fit:
                features |= self._fit.of_candidates(part, rows, codes)
            yield part, features

    def _query_features(self) -> dict[str, Array]:
        base, _ = self._tables.space.split(self.queries.vectors)
        features = self._traits.of_queries | self._edge_totals()
        features |= self._fit.of_queries if self._fit else {}
        for name, predictor in self._tables.predictors.items():
            if predictor.aptness:
                features[f"{name}/aptness"] = predictor.aptness(base)[:, 0].clip(-6, 3)
        names = ["query_opposition", *(f"{name}/best" for name in self._tables.predictors)]
        highest = [self._highest_nearby(part) for part in _parts(self.evidence.landmarks)]
        features |= dict(zip(names, np.hstack(highest), strict=True))
        return {name: values[:, None] for name, values in features.items()}

    def _edge_totals(self) -> dict[str, Array]:
        count = len(self.queries.rows)
        features = {"query_is_ranked": self.evidence.is_ranked}
        for name, walk in self.evidence.paths.items():
            relation, _, kind = name.partition("/")
            if kind in (RANKED, WEIGHED):
                features[f"{relation}/most_{kind}"] = walk.strongest(count)
                total = np.bincount(walk.query, walk.weight, count)
                features[f"{relation}/all_{kind}"] = np.log1p(total)
        return features

    def _highest_nearby(self, part: slice) -> Array:
        """Shape (1 + relations, queries): the landmarks' greatest opposition, and best scores."""
        rows = self.evidence.landmarks[part]
        found = self._vector_features(part, rows, self._codes(rows))
        opposition = -found["related"].clip(0) * found["alike"]
        values = np.array([opposition, *(found[f"{name}/score"] for name in self.mapped)])
        highest = values.max(2, where=rows >= 0, initial=-np.inf)
        return np.where(np.isfinite(highest), highest, 0)

    def _codes(self, rows: Array, outside: Array | None = None) -> Array:
        space = self._tables.space
        codes = space.codes.take(rows.clip(0), 0).astype(np.float32)
        if outside is not None:
            beyond = rows < NO_CANDIDATE
            codes[beyond] = outside[-2 - rows[beyond]] / space.steps
        return codes

    def _vector_features(self, part: slice, rows: Array, codes: Array) -> dict[str, Array]:
        known = rows >= 0
        products = (self._probes[part] @ codes.transpose(0, 2, 1)).transpose(1, 0, 2)
        features = {"related": products[0], "alike": products[1]}
        rows = rows * known
        for product, (name, predictor) in zip(
            products[2:], self._tables.predictors.items(), strict=True
        ):
            prior = features[f"{name}/prior"] = predictor.priors(rows) * known
            features[f"{name}/score"] = product + prior
        return features

    def _times_an_answer(self, rows: Array) -> dict[str, Array]:
        known, rows, tables = rows >= 0, rows.clip(0), self._tables
        counts = {name: self._answer_counts[tables.inverse(name)] for name in tables.predictors}
        return {f"{name}/times_an_answer": np.log1p(c[rows] * known) for name, c in counts.items()}


def _parts(rows: Array) -> list[slice]:
    step = max(_PAIRS // rows.shape[1], 1)
    return [slice(start, start + step) for start in range(0, len(rows), step)]

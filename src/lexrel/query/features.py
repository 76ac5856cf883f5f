"""What is known about a query and a candidate, by name.

`related` and `alike` are the pair's cosines in base and in polarity. `query_opposition` is how
clear an opposite the query has nearby. `traits` has the features of the words themselves, and
`fit` those of a query's sentence.

For each predicted relation, after `relation/`: `score` is what the vector search goes by, `prior`
is the candidate's part in it, and `best` is the highest score nearby. `aptness` is the log-odds
that the query has such answers, and `times_an_answer` how often the lexicon gives the candidate.

The lexicon's edges and paths are features too; see `paths`. `relation/is_weighed` says
whether a wordnet lists the pair at all. `relation/most_weighed` and `relation/all_weighed` are the
query's strongest such edge and their total, and likewise for ranked ones. `query_is_ranked` says
that a thesaurus chose the query's answers, so that what it leaves out is less likely.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array
from lexrel.model.graph import RANKED, WEIGHED
from lexrel.model.scorer import Features, grouped
from lexrel.model.tables import Tables
from lexrel.query.evidence import Evidence, PathFinder
from lexrel.query.fit import Fit
from lexrel.query.reading import Queries
from lexrel.query.traits import Traits

_PAIRS = 1 << 12  # described at a time, which keeps their features in the cache
NO_CANDIDATE = -1


class Candidates(NamedTuple):
    """For each query, the words to be scored against it."""

    # Shape (queries, n): a row, NO_CANDIDATE, or -2 - i for the word whose vector is outside[i].
    rows: Array
    outside: Array | None = None
    only: Array | None = None  # the places of these queries, if they are not the whole batch

    @property
    def owners(self) -> Array:
        return np.arange(len(self.rows)) if self.only is None else self.only


class Layout:
    """What one model's features have in common for all queries."""

    def __init__(self, tables: Tables, paths: PathFinder) -> None:
        self.tables, relations = tables, list(tables.predictors)
        # Shape (words + 1, relations). The last row is for a word outside the vocabulary.
        self.priors = np.zeros((len(tables.vocabulary) + 1, len(relations)), np.int8)
        self.times_an_answer = np.zeros(self.priors.shape, np.float32)
        for column, (name, predictor) in enumerate(tables.predictors.items()):
            self.priors[:-1, column] = predictor.prior
            self.times_an_answer[:-1, column] = np.log1p(paths.answer_counts[tables.inverse(name)])
        self.prior_steps = np.array([p.prior_step for p in tables.predictors.values()], np.float32)
        self.products = ("related", "alike", *(f"{name}/score" for name in relations))
        self.prior_names = tuple(f"{name}/prior" for name in relations)
        self.times_names = tuple(f"{name}/times_an_answer" for name in relations)
        self.highest = ("query_opposition", *(f"{name}/best" for name in relations))

        split = [name.rpartition("/") for name in paths.names]
        self.is_graded = np.array([kind in (RANKED, WEIGHED) for _, _, kind in split])
        self.graded = np.flatnonzero(self.is_graded)
        self.is_names, self.most_names, self.all_names = (
            tuple(f"{split[path][0]}/{what}_{split[path][2]}" for path in self.graded)
            for what in ("is", "most", "all")
        )


class Describer:
    """Gives the features of any candidates for one batch of queries."""

    def __init__(self, layout: Layout, queries: Queries, evidence: Evidence, fit: Fit | None):
        self._layout, self._tables, self._fit = layout, layout.tables, fit
        self.queries, self.evidence = queries, evidence
        tables, space = layout.tables, layout.tables.space
        # A candidate's products with these are its cosines, and its score in each relation.
        shape = (len(queries.rows), len(layout.products), len(space.steps))
        self._probes = np.zeros(shape, np.float32)
        cut = space.base_dimensions
        self._probes[:, 0, :cut], self._probes[:, 1, cut:] = space.split(queries.vectors)
        self.mapped = {name: p.map(queries.vectors) for name, p in tables.predictors.items()}
        for number, mapped in enumerate(self.mapped.values(), 2):
            self._probes[:, number, : mapped.shape[1]] = mapped
        self._probes *= space.steps
        self._traits = Traits(tables, queries)
        groups = self._query_features()
        self._query_names = tuple(name for names in groups for name in names)
        self._of_queries = np.concatenate([*groups.values()], dtype=np.float32)[..., None]

    def blocks(self, candidates: Candidates) -> Iterator[tuple[slice, Features]]:
        """A few queries at a time, with features that broadcast to the shape of their rows."""
        layout, evidence, owners = self._layout, self.evidence, candidates.owners
        places, path, weight = evidence.hits(owners, candidates.rows)
        for part in _parts(candidates.rows):
            own, rows = owners[part], candidates.rows[part]
            first = part.start * rows.shape[1]
            hits = slice(*places.searchsorted([first, first + rows.size]))
            strengths = evidence.strengths(
                places[hits] - first, path[hits], weight[hits], rows.shape
            )
            codes, known = self._codes(rows, candidates.outside), np.maximum(rows, NO_CANDIDATE)
            products, priors = self._products(own, known, codes)
            features = {
                self._query_names: self._of_queries.take(own, 1),
                evidence.names: strengths,
                layout.is_names: strengths[layout.graded] > 0,
                layout.products: products,
                layout.prior_names: priors,
                layout.times_names: layout.times_an_answer.take(known, 0).transpose(2, 0, 1),
                **grouped(self._traits.of_candidates(own, rows)),
            }
            if self._fit:
                features |= grouped(self._fit.of_candidates(own, rows, codes))
            yield part, features

    def _query_features(self) -> Features:
        base, _ = self._tables.space.split(self.queries.vectors)
        single = {"query_is_ranked": self.evidence.is_ranked, **self._traits.of_queries}
        single |= self._fit.of_queries if self._fit else {}
        for name, predictor in self._tables.predictors.items():
            if predictor.aptness:
                single[f"{name}/aptness"] = np.maximum(
                    np.minimum(predictor.aptness(base)[:, 0], 3), -6
                )
        return grouped(single) | self._edge_totals() | self._highest_nearby()

    def _edge_totals(self) -> Features:
        layout, walk, count = self._layout, self.evidence.at_rows, len(self.queries.rows)
        (graded,) = layout.is_graded[self.evidence.path].nonzero()
        walk, path = walk.where(graded), self.evidence.path[graded]
        cells = path * count + walk.query
        most, total = np.zeros((2, len(self.evidence.names) * count), np.float32)
        np.maximum.at(most, cells, walk.weight)
        np.add.at(total, cells, walk.weight)
        most, total = (own.reshape(-1, count).take(layout.graded, 0) for own in (most, total))
        return {layout.most_names: most, layout.all_names: np.log1p(total)}

    def _highest_nearby(self) -> Features:
        """The landmarks' greatest opposition, and their best score in each relation."""
        names, landmarks = self._layout.highest, self.evidence.landmarks
        highest = np.zeros((len(names), len(landmarks)), np.float32)
        (owners,) = (landmarks.max(1, initial=-1) >= 0).nonzero()
        for part in _parts(landmarks[owners]):
            own = owners[part]
            rows = landmarks[own]
            values, _ = self._products(own, rows, self._codes(rows))
            values[1] *= -np.maximum(values[0], 0)
            highest[:, own] = np.where(rows >= 0, values[1:], -np.inf).max(2)
        return {names: highest}

    def _codes(self, rows: Array, outside: Array | None = None) -> Array:
        space = self._tables.space
        codes = space.codes.take(rows, 0, mode="clip").astype(np.float32)
        if outside is not None:
            beyond = rows < NO_CANDIDATE
            codes[beyond] = outside[-2 - rows[beyond]] / space.steps
        return codes

    def _products(self, owners: Array, rows: Array, codes: Array) -> tuple[Array, Array]:
        """The cosines and the scores, and the priors in those. A row of -1 has no prior."""
        products = codes @ self._probes.take(owners, 0).transpose(0, 2, 1)
        priors = self._layout.priors.take(rows, 0) * self._layout.prior_steps
        products[..., 2:] += priors
        return products.transpose(2, 0, 1), priors.transpose(2, 0, 1)


def _parts(rows: Array) -> list[slice]:
    step = max(_PAIRS // max(rows.shape[1], 1), 1)
    return [slice(start, start + step) for start in range(0, len(rows), step)]

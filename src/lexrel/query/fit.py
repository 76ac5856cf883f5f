"""The features that say how well a candidate fits in a query's sentence.

`fit_related` and `fit_alike` are its cosines, in base and in polarity, with what the sentence
means at that place. `fit_best_sense` is the cosine of its best-fitting sense, `fit_usual_sense` the
mean over its senses by their likelihood, and `fit_likelihood` the likelihood of those that fit.

Of the query: `has_context`; `context_fit` and `context_sureness`, the cosine and the chance of its
likeliest sense; `context_tag`, the chance of its tag; what stands beside it; and its sense vector,
as `context_0` and so on.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from lexrel.arrays import Array, row_dots, spans
from lexrel.model.tables import Tables
from lexrel.query.reading import Queries

if TYPE_CHECKING:
    from lexrel.query.concepts import ConceptVectors

_SHARPNESS = 10  # of the weights that tell which of a candidate's senses fit


class Fit:
    """For one batch of queries, some of which have a context."""

    def __init__(self, tables: Tables, concepts: ConceptVectors, queries: Queries) -> None:
        self._tables, self._concepts, self._pos = tables, concepts, queries.pos
        places, usages = list(queries.usages), list(queries.usages.values())

        def for_all(values: list[Array] | list[list[float]]) -> Array:
            whole = np.zeros((len(queries.rows), *np.shape(values[0])), np.float32)
            whole[places] = values
            return whole

        self._meanings = for_all([usage.meaning for usage in usages]) * tables.space.steps
        self._sense_vectors = for_all([usage.sense_vector for usage in usages])
        names = [*usages[0].features, *(f"context_{n}" for n in range(len(usages[0].sense_vector)))]
        named = for_all([[*usage.features.values()] for usage in usages])
        self.of_queries = dict(zip(names, [*named.T, *self._sense_vectors.T], strict=True))

    def of_candidates(self, part: Array, rows: Array, codes: Array) -> dict[str, Array]:
        """For the queries at the places in `part`, and their candidates' `rows` and `codes`."""
        related, alike = self._tables.space.cosines(codes, self._meanings[part, None])
        return {"fit_related": related, "fit_alike": alike, **self._by_senses(part, rows)}

    def _by_senses(self, part: Array, rows: Array) -> dict[str, Array]:
        graph, flat = self._tables.graph, rows.ravel()
        starts = graph.first_senses[flat.clip(0)]
        senses, pair = spans(starts, (graph.first_senses[flat.clip(0) + 1] - starts) * (flat >= 0))
        concepts, query = graph.senses.concepts[senses], pair // rows.shape[1]
        masks = graph.senses.pos[concepts]
        kept = (masks == 0) | (masks & self._pos[part][query] > 0)
        senses, pair, query = senses[kept], pair[kept], query[kept]
        vectors = self._concepts[concepts[kept]]
        fits = row_dots(vectors, self._sense_vectors[part][query])
        likelihoods, best = graph.senses.likelihoods[senses], np.zeros(len(flat), np.float32)
        np.maximum.at(best, pair, fits)

        def mean(values: Array, weights: Array) -> Array:
            totals = np.bincount(pair, weights, len(flat)).clip(1e-12)
            means: Array = np.bincount(pair, values * weights, len(flat)) / totals
            return means.reshape(rows.shape)

        return {
            "fit_best_sense": best.reshape(rows.shape),
            "fit_usual_sense": mean(fits, likelihoods),
            "fit_likelihood": mean(likelihoods, np.exp(_SHARPNESS * fits)),
        }

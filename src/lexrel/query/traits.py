"""The features that need no vectors: what kind of words a query and a candidate are.

Of the candidate, and with `query_` of the query: `commonness`, `in_lexicon`, `is_phrase` and
`is_name`. The candidate also has a `length`, and `is_formal`, `is_informal` or `is_marked` by its
register. The query has `query_is_noun` and so on, `query_is_informal`, and `query_is_composed` if
its vector is made of parts.

Of the pair: `same_pos` is the chance that they share a part of speech. `shared_start`,
`shared_end`, `ends_the_query`, `ends_with_the_query` and `commonness_gap` compare the two words.
"""

from __future__ import annotations

import numpy as np

from lexrel.arrays import Array
from lexrel.language.words import POS, POS_BITS
from lexrel.lexicon.concepts import FORMAL, INFORMAL, TECHNICAL, VARIANT
from lexrel.model.tables import Tables
from lexrel.model.vocabulary import IN_LEXICON, PHRASE, ends_of, pos_columns
from lexrel.query import registers
from lexrel.query.reading import Queries

# For each mask, the likelihoods of the parts of speech that a word is only said to have.
_WITHOUT_SENSES = np.float32(1e-3) * pos_columns(np.arange(POS_BITS + 1))
_EVERY_POS = np.ones(len(POS), np.float32)
_IS_CAPITAL = np.array([ord("A") <= byte <= ord("Z") for byte in range(256)])


class Traits:
    """For one batch of queries."""

    def __init__(self, tables: Tables, queries: Queries) -> None:
        self._words, self._graph = tables.vocabulary, tables.graph
        words, is_known = tables.vocabulary, queries.rows >= 0
        self._ends = [column[:, None] for column in ends_of(queries.texts)]
        self._commonness = words.commonness[queries.heads] * (queries.heads >= 0) + 0.0
        pos = self._pos_likelihoods(queries.heads, queries.heads >= 0, queries.pos)
        pos *= pos_columns(queries.listed_pos)
        self._pos = pos / np.maximum(pos @ _EVERY_POS, 1e-9)[:, None]
        self.of_queries = {
            "query_commonness": self._commonness,
            "query_in_lexicon": is_known & (words.flags[queries.rows] & IN_LEXICON > 0),
            "query_is_composed": (queries.heads >= 0) & ~is_known,
            "query_is_phrase": np.array([" " in text for text in queries.texts]),
            "query_is_name": _starts_with_capital(self._ends[0][:, 0]),
            "query_is_informal": registers.of_queries(tables.graph, queries) >= INFORMAL,
            **{f"query_is_{name}": share for name, share in zip(POS, self._pos.T, strict=True)},
        }

    def of_candidates(self, part: Array, rows: Array) -> dict[str, Array]:
        """For the queries at the places in `part`, and their candidates' `rows`."""
        words, known, rows = self._words, rows >= 0, np.maximum(rows, 0)
        pos = self._pos_likelihoods(rows, known, words.answer_pos[rows])
        same_pos = (pos @ self._pos[part, :, None])[..., 0] / (pos @ _EVERY_POS)
        flags, commonness = words.flags[rows] * known, words.commonness[rows] * known
        register = self._graph.registers[rows] * known
        first, last, length = words.ends(rows)
        query_first, query_last, query_length = (column[part] for column in self._ends)
        shorter = np.minimum(length, query_length) * known
        shared_end = np.minimum(_equal_low_bytes(last, query_last), shorter)
        nested = known & (shared_end >= np.minimum(shorter, 8))
        return {
            "commonness": commonness,
            "commonness_gap": np.abs(commonness - self._commonness[part, None]),
            "in_lexicon": flags & IN_LEXICON > 0,
            "is_phrase": flags & PHRASE > 0,
            "is_name": known & _starts_with_capital(first),
            "length": np.log1p(np.where(known, length, query_length), dtype=np.float32),
            "is_formal": (register == FORMAL) | (register == TECHNICAL),
            "is_informal": register == INFORMAL,
            "is_marked": register >= VARIANT,
            "same_pos": np.where(known, same_pos, np.float32(0.5)),
            "shared_start": np.minimum(_equal_low_bytes(first, query_first), shorter),
            "shared_end": shared_end,
            "ends_the_query": nested & (length < query_length),
            "ends_with_the_query": nested & (length > query_length),
        }

    def _pos_likelihoods(self, rows: Array, known: Array, usual: Array) -> Array:
        """Shape (*rows.shape, 4). A word without senses has its `usual` ones evenly."""
        by_senses = self._graph.pos_likelihoods.take(rows, 0) * known[..., None]
        likelihoods: Array = by_senses + _WITHOUT_SENSES.take(usual, 0)
        return likelihoods


def _starts_with_capital(first_bytes: Array) -> Array:
    is_capital: Array = _IS_CAPITAL.take(first_bytes.astype(np.uint8))
    return is_capital


def _equal_low_bytes(a: Array, b: Array) -> Array:
    differing = a ^ b
    count: Array = np.bitwise_count(~differing & (differing - np.uint64(1))) >> 3
    return count

"""What the lexicon's graph says about some queries: the words that each kind of path reaches.

Each kind of path is a feature of the scorer, named `relation/path`.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array, best_by_group, pair_keys, softmax
from lexrel.language.words import POS_BITS
from lexrel.lexicon.relations import (
    ANTONYM,
    HAS_PART,
    HYPERNYM,
    HYPONYM,
    PART_OF,
    SIBLING,
    SYMMETRIC,
    SYNONYM,
)
from lexrel.model.graph import IMPLIED, LISTED, NOWHERE, RANKED, SURE, TIE, WEIGHED, Edges, Walk
from lexrel.model.tables import Tables
from lexrel.model.vocabulary import HAS_VECTOR, pos_columns
from lexrel.query.index import Index
from lexrel.query.reading import LIKELY, POSSIBLE, Queries

# Paths of two listed steps that hint at a relation.
_TWO_STEPS = {
    f"{ANTONYM}/via_antonym": (ANTONYM, SYNONYM),
    f"{ANTONYM}/via_hypernym": (HYPERNYM, ANTONYM),
    f"{SYNONYM}/via_antonym": (ANTONYM, ANTONYM),
    f"{HYPERNYM}/via_hypernym": (HYPERNYM, HYPERNYM),
    f"{HYPONYM}/via_hyponym": (HYPONYM, HYPONYM),
    f"{PART_OF}/via_hyponym": (PART_OF, HYPONYM),
}
_ANCESTORS, _INHERITED = f"{HYPERNYM}/ancestors", f"{HAS_PART}/inherited"

# These bound the time of a query.
_FAN_OUT, _FAMILY = 24, 500  # edges followed from one node, and from a parent to its children
_FAINT = 0.004  # a walk of less weight goes no further
_MOST_VOTERS, _VOTERS_READ = 40_000, 7000  # the commonest words vote; a search reads so many
_ALL_VOTERS_READ = 20_000  # for a new phrase, on which every word votes
_NEIGHBOURS, _VOTERS = 48, 24  # found, and of those heard on one relation
_MOST_HEADS = 2
_FURTHER_GENERATIONS = 3  # of ancestors, above the grandparents
_LEADERS = 4  # of one relation's votes, which join the nearest neighbours as landmarks

_WHOLE = np.ones(1, np.float32)
_SHARPNESS = 12  # of the neighbours' weights


class Evidence(NamedTuple):
    paths: dict[str, Walk]  # each ends at rows
    # Shape (queries, n): the rows that are likeliest to be answers of some kind, or -1. They
    # depend on the query alone, so they show what a good score is for it, whatever is asked.
    landmarks: Array
    edges: dict[str, Walk]  # the paths of one step, as they end at nodes
    # Whether a thesaurus chose the query's answers. Its neighbours then have nothing to add, so it
    # gets no votes and no landmarks.
    is_ranked: Array

    def listed(self, relation: str) -> Walk:
        """The nodes that the lexicon lists as answers."""
        return _listed(self.edges, relation)

    def of(self, rows: Array) -> dict[str, Array]:
        """For `rows` of shape (queries, n): how strongly each path reaches them, if at all."""
        if not self.paths:
            return {}
        asked = pair_keys(np.arange(len(rows))[:, None], rows).ravel()
        keys, slots = np.unique(asked, return_inverse=True)
        query, row, weight = Walk.joined(list(self.paths.values()))
        path = np.repeat(np.arange(len(self.paths)), [len(w.node) for w in self.paths.values()])
        reached = pair_keys(query, row)
        places = keys.searchsorted(reached).clip(max=len(keys) - 1)
        hits = np.flatnonzero(keys[places] == reached)
        totals = np.zeros(len(self.paths) * len(keys), np.float32)
        np.add.at(totals, path[hits] * len(keys) + places[hits], weight[hits])
        planes = np.sqrt(totals).reshape(len(self.paths), -1).take(slots, axis=1)
        return dict(zip(self.paths, planes.reshape(-1, *rows.shape), strict=True))


class PathFinder:
    """Walks one model's graph. Of the longer paths, it takes those that `is_wanted` accepts."""

    def __init__(self, tables: Tables, is_wanted: Callable[[str], bool]) -> None:
        self._tables, self._graph, self._is_wanted = tables, tables.graph, is_wanted
        self._voters_by_count: dict[int | None, tuple[Array, Index]] = {}

    def evidence(self, queries: Queries) -> Evidence:
        edges = self.edges_from(queries)
        paths = edges | self._longer_paths(edges)
        if self._is_wanted(f"{HYPERNYM}/head"):
            paths[f"{HYPERNYM}/head"] = self._heads(queries.texts)
        is_ranked = np.zeros(len(queries.rows), bool)
        for relation in (SYNONYM, ANTONYM, HYPERNYM):
            walk = edges.get(f"{relation}/{RANKED}", NOWHERE)
            strongest = walk.strongest(len(is_ranked))
            paths[f"{relation}/first"] = walk.where(walk.weight == strongest[walk.query])
            is_ranked |= strongest > 0
        landmarks = np.full((len(queries.rows), 1), -1)
        if self._tables.space.base_dimensions and self._tables.predictors and not is_ranked.all():
            votes, landmarks = self._from_neighbours(queries, ~is_ranked)
            paths |= votes
        ends = {name: self._graph.to_words(walk) for name, walk in paths.items() if len(walk.node)}
        return Evidence(ends, landmarks, edges, is_ranked)

    def edges_from(self, queries: Queries) -> dict[str, Walk]:
        """The nodes that the queries are linked to, by `relation/kind`, and their siblings."""
        graph, likely = self._graph, self._start(queries, LIKELY)
        possible = self._start(queries, POSSIBLE) if queries.usages else likely
        pos = queries.listed_pos if (queries.listed_pos != POS_BITS).any() else None
        paths = {
            f"{relation}/{kind}": edges.follow(
                possible if relation in SYMMETRIC and kind not in SURE else likely, pos=pos
            )
            for relation, kinds in graph.edges.items()
            for kind, edges in kinds.items()
        }
        if self._tables.derives_siblings:
            paths[f"{SIBLING}/{WEIGHED}"] = self._step(_listed(paths, HYPERNYM), HYPONYM, _FAMILY)
        return paths

    def _start(self, queries: Queries, least: float) -> Walk:
        """At each query's word and senses. The likeliest sense that it may have counts in full."""
        graph, is_plain = self._graph, queries.rows >= 0
        starts = []
        for place, usage in queries.usages.items():
            if len(usage.senses) and queries.senses[place] < 0:
                is_plain[place], senses, weights = False, *usage.senses_above(least)
                nodes = np.append(queries.rows[place], graph.words + senses)
                starts.append(Walk(np.full(len(nodes), place), nodes, np.append(_WHOLE, weights)))
        plain = np.flatnonzero(is_plain)
        start = graph.spread(Walk(plain, queries.nodes(graph)[plain], _WHOLE.repeat(len(plain))))
        likeliest = (graph.pos_likelihoods[queries.rows] * pos_columns(queries.listed_pos)).max(1)
        likeliest[likeliest == 0] = 1
        start = start._replace(weight=(start.weight / likeliest[start.query]).clip(max=1))
        return Walk.joined([start, *starts])

    def _longer_paths(self, edges: dict[str, Walk]) -> dict[str, Walk]:
        steps = {f"{name}/via_synonym": (SYNONYM, name) for name in self._tables.symmetric}
        steps = {name: both for name, both in (steps | _TWO_STEPS).items() if self._is_wanted(name)}
        firsts = {first for first, _ in steps.values()}
        halfway = {first: self._ready(_listed(edges, first)) for first in firsts}
        paths = {name: self._follow(halfway[first], then) for name, (first, then) in steps.items()}
        if self._is_wanted(f"{ANTONYM}/via_similar"):
            similar = edges.get(f"{SYNONYM}/{IMPLIED}", NOWHERE)
            paths[f"{ANTONYM}/via_similar"] = self._step(similar, ANTONYM)
        if self._is_wanted(f"{SIBLING}/share_of_family"):
            shares = _divided(_listed(edges, HYPERNYM), self._graph.tables(HYPONYM))
            paths[f"{SIBLING}/share_of_family"] = self._step(shares, HYPONYM)
        parents = edges.get(f"{HYPERNYM}/{RANKED}", NOWHERE)
        for kinds in self._graph.tables(HYPONYM, [RANKED]):  # everyday parents, and their kinds
            paths[f"{SIBLING}/via_{RANKED}"] = kinds.follow(parents, _FAMILY)
            shares = _divided(parents, [kinds])
            paths[f"{SIBLING}/share_of_{RANKED}"] = kinds.follow(shares, _FAMILY)
        if self._is_wanted(_ANCESTORS) or self._is_wanted(_INHERITED):
            parents = _listed(edges, HYPERNYM)
            grandparents = paths.get(f"{HYPERNYM}/via_hypernym") or self._step(parents, HYPERNYM)
            paths |= self._from_ancestors(parents, grandparents)
        return paths

    def _from_neighbours(self, queries: Queries, asked: Array) -> tuple[dict[str, Walk], Array]:
        """The votes of the nearest words, and the landmarks, for the queries in a mask."""
        neighbours, nearness = self._neighbours(queries, asked)
        votes = {name: self._votes(name, neighbours, nearness) for name in self._voted_on}
        paths = {}
        for name, walk in votes.items():
            paths[f"{name}/votes"] = walk
            if self._fans_in(name):
                paths[f"{name}/second_votes"] = self._step(walk, name)
        leaders = self._leaders(list(votes.values()), len(neighbours))
        return paths, np.hstack([neighbours[:, :_VOTERS], leaders])

    def _from_ancestors(self, parents: Walk, grandparents: Walk) -> dict[str, Walk]:
        """The ancestors above the grandparents, and the parts of every ancestor."""
        generations = [parents, _merged(grandparents)]
        for _ in range(_FURTHER_GENERATIONS):
            generations.append(_merged(self._step(generations[-1], HYPERNYM)))
        inherited = self._step(Walk.joined(generations), HAS_PART)
        return {_ANCESTORS: Walk.joined(generations[2:]), _INHERITED: inherited}

    def _heads(self, texts: list[str]) -> Walk:
        """The words that each text ends with, as *field* for *coalfield*, longest first."""
        find, reached = self._tables.vocabulary.find, []
        for query, text in enumerate(texts):
            rows = [row for row in map(find, self._tables.grammar.possible_heads(text)) if row >= 0]
            reached += [(query, row, place) for place, row in enumerate(rows[:_MOST_HEADS], 1)]
        queries, nodes, places = np.array(reached, np.int64).reshape(-1, 3).T
        return Walk(queries, nodes, 1 / places.astype(np.float32))

    def _step(self, walk: Walk, relation: str, most: int = _FAN_OUT) -> Walk:
        """One more step, along the listed edges of `relation`."""
        return self._follow(self._ready(walk), relation, most)

    def _ready(self, walk: Walk) -> Walk:
        """The walk at every node that it may leave from, where it is not too faint to go on."""
        if not len(walk.node):
            return NOWHERE
        walk = self._graph.spread(walk)
        return walk.where(walk.weight > _FAINT)

    def _follow(self, ready: Walk, relation: str, most: int = _FAN_OUT) -> Walk:
        kinds = self._graph.tables(relation) if len(ready.node) else []
        return Walk.joined([edges.follow(ready, most) for edges in kinds])

    def _votes(self, relation: str, neighbours: Array, nearness: Array) -> Walk:
        """The listed answers of the neighbours that have any; the nearer, the more they weigh."""
        has_answers = (neighbours >= 0) & (self.answer_counts[relation][neighbours] > 0)
        has_answers &= has_answers.cumsum(1) <= _VOTERS
        weights = softmax(_SHARPNESS * np.where(has_answers, nearness, -1)) * nearness.clip(0)
        query, place = np.nonzero(has_answers)
        voters = Walk(query, neighbours[query, place], weights[query, place])
        return self._step(voters, relation).summed()

    def _leaders(self, votes: list[Walk], queries: int) -> Array:
        """Shape (queries, n): the rows with the most votes in each relation, or -1."""
        by_relation = [
            walk._replace(query=walk.query * len(votes) + n) for n, walk in enumerate(votes)
        ]
        group, node, weight = Walk.joined(by_relation)
        rows = self._graph.rows[node]
        leaders = best_by_group(group, rows, weight - node * TIE, queries * len(votes), _LEADERS)
        return leaders.reshape(queries, -1)

    def _fans_in(self, relation: str) -> bool:
        """Whether many words share an answer, so that a second step stays small."""
        words = self._words_with_answers
        return words[relation] >= words[self._tables.inverse(relation)]

    @cached_property
    def _voted_on(self) -> list[str]:
        """Similar words share their parents and parts, but not their synonyms or opposites."""
        names = [name for name in self._tables.predictors if name in self._tables.listed_relations]
        return [
            name for name in names if name not in SYMMETRIC and self._is_wanted(f"{name}/votes")
        ]

    @cached_property
    def answer_counts(self) -> dict[str, Array]:
        """For each relation, how many listed answers each word has."""
        names = {*self._tables.listed_relations, *self._tables.predictors}
        return {name: self._graph.answer_counts(name) for name in names}

    @cached_property
    def _words_with_answers(self) -> dict[str, int]:
        return {name: int(np.count_nonzero(counts)) for name, counts in self.answer_counts.items()}

    def _neighbours(self, queries: Queries, asked: Array) -> tuple[Array, Array]:
        """Shape (queries, n): the nearest other words of the lexicon or -1, and their cosines."""
        base, _ = self._tables.space.split(queries.vectors)
        rows, nearness = (
            np.full((len(base), _NEIGHBOURS), -1),
            np.zeros((len(base), _NEIGHBOURS), "f4"),
        )
        # What is nearest to a new phrase is often a rare one with the same head.
        is_new_phrase = (queries.rows < 0) & [" " in text for text in queries.texts]
        for most, own in ((_MOST_VOTERS, asked & ~is_new_phrase), (None, asked & is_new_phrase)):
            if own.any():
                voters, index = self._voters(most)
                found = index.search(base[own], queries.pos[own], _NEIGHBOURS)
                rows[own] = np.where(found >= 0, voters[found], -1)
                scaled = (base[own] * index.space.steps)[..., None]
                nearness[own] = (index.space.codes[found].astype(np.float32) @ scaled)[..., 0]
        rows[rows == queries.rows[:, None]] = -1
        return rows, nearness

    def _voters(self, most: int | None) -> tuple[Array, Index]:
        """Each relation's `most` commonest rows with listed answers, and an index of them alone."""
        if most in self._voters_by_count:
            return self._voters_by_count[most]
        tables, words = self._tables, self._tables.vocabulary
        by_commonness = words.commonest_first()
        by_commonness = by_commonness[words.flags[by_commonness] & HAS_VECTOR > 0]
        is_voter = np.zeros(len(words), bool)
        for counts in self.answer_counts.values():
            is_voter[by_commonness[counts[by_commonness] > 0][:most]] = True
        rows = np.flatnonzero(is_voter) if is_voter.any() else by_commonness[:1]
        filled = np.diff(np.searchsorted(rows, tables.space.bounds)) > 0
        read = _VOTERS_READ if most else _ALL_VOTERS_READ
        probes = max(read * int(filled.sum()) // len(rows), 1)
        prior, pos = np.zeros(len(rows), np.float32), words.answer_pos[rows]
        index = Index(tables.space.base_of(rows), tables.centres[filled], prior, pos, probes)
        return self._voters_by_count.setdefault(most, (rows, index))


def _merged(walk: Walk) -> Walk:
    """With each node once. A concept's many labels lead to one parent, which counts at most 1."""
    walk = walk.summed()
    return walk._replace(weight=np.minimum(walk.weight, 1))


def _divided(walk: Walk, kinds: list[Edges]) -> Walk:
    """With each node's weight shared out among the edges of these kinds that leave it."""
    sizes = sum(kind.counts[walk.node] + 0.0 for kind in kinds)
    return walk._replace(weight=walk.weight / np.maximum(sizes, 1, dtype="f4"))


def _listed(paths: dict[str, Walk], relation: str) -> Walk:
    return Walk.joined([paths.get(f"{relation}/{kind}", NOWHERE) for kind in LISTED])

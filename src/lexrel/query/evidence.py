"""What the lexicon's graph says about some queries: the words that each kind of path reaches."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array, best_by_group, softmax, spans
from lexrel.language.words import POS_BITS
from lexrel.lexicon.relations import HYPERNYM, HYPONYM, SYMMETRIC
from lexrel.model.graph import RANKED, Edges
from lexrel.model.routes import Routes
from lexrel.model.tables import Tables
from lexrel.model.vocabulary import pos_columns
from lexrel.model.walk import NOWHERE, QUERY_SHIFT, TIE, Walk
from lexrel.query import paths
from lexrel.query.neighbours import NeighbourFinder
from lexrel.query.reading import LIKELY, POSSIBLE, Queries

# These bound the time of a query.
_FAINT = 0.004  # a walk of less weight goes no further
_VOTERS = 24  # of the neighbours, who are heard on one relation
_MOST_HEADS = 2
_FURTHER_GENERATIONS = 3  # of ancestors, above the grandparents
_LEADERS = 4  # of one relation's votes, which join the nearest neighbours as landmarks

_SHARPNESS = 12  # of the neighbours' weights
_WHOLE = np.ones(1, np.float32)
_SLOT_BITS = 10


class Evidence(NamedTuple):
    names: tuple[str, ...]  # of the paths, by their numbers
    at_nodes: Walk  # wherever a path ends
    at_rows: Walk  # the same, with words for senses
    path: Array  # as both walks have it
    slots: Array  # a hash of each query and row, which quickly rules out most as no candidates
    # Shape (queries, n): the rows that are likeliest to be answers of some kind, or -1. They
    # depend on the query alone, so they show what a good score is for it, whatever is asked.
    landmarks: Array
    # Whether a thesaurus chose the query's answers. Its neighbours then have nothing to add, so it
    # gets no votes and no landmarks.
    is_ranked: Array

    def hits(self, owners: Array, rows: Array) -> tuple[Array, Array, Array]:
        """Each time that a path reaches one of `rows`: its flat place, the path and the weight.

        `rows` has shape (owners, n), and `owners` are queries. The places are in order.
        """
        asked = Walk.of(owners[:, None], 0, rows, _WHOLE).keys.ravel()
        is_possible = np.zeros(len(self.is_ranked) << _SLOT_BITS, bool)
        is_possible[_slots(asked[rows.ravel() >= 0])] = True
        (possible,) = is_possible[self.slots].nonzero()
        walk = self.at_rows.where(possible).on_path(0)
        order = walk.keys.argsort(kind="stable")
        keys = walk.keys[order]
        starts = keys.searchsorted(asked)
        found, places = spans(starts, keys.searchsorted(asked, "right") - starts)
        found = possible[order[found]]
        return places, self.path[found], self.at_rows.weight[found]

    def of(self, rows: Array) -> dict[str, Array]:
        """For `rows` of shape (queries, n): how strongly each path reaches them."""
        planes = self.strengths(*self.hits(np.arange(len(rows)), rows), rows.shape)
        return dict(zip(self.names, planes, strict=True))

    def strengths(self, places: Array, path: Array, weight: Array, shape: tuple[int, ...]) -> Array:
        """Shape (paths, *shape), from some `hits`."""
        totals = np.zeros((len(self.names), *shape), np.float32)
        np.add.at(totals.reshape(-1), path * totals[0].size + places, weight)
        return np.sqrt(totals, out=totals)


class PathFinder:
    """Walks one model's graph. Of the longer paths, it takes those that `is_wanted` accepts."""

    def __init__(self, tables: Tables, is_wanted: Callable[[str], bool]) -> None:
        self._tables, self._graph = tables, tables.graph
        relations = {*tables.listed_relations, *tables.predictors}
        # For each relation, how many listed answers each word has.
        self.answer_counts = {name: tables.graph.answer_counts(name) for name in relations}
        self._neighbours = NeighbourFinder(tables, self.answer_counts.values())
        # Similar words share their parents and parts, but not their synonyms or opposites.
        voted_on = [name for name in tables.predictors if name in tables.listed_relations]
        voted_on = [n for n in voted_on if n not in SYMMETRIC and is_wanted(f"{n}/votes")]
        legs = paths.first_legs(tables) + paths.further_legs(tables, is_wanted)
        legs += [leg for name in voted_on for leg in paths.voting_legs(name, self._fans_in(name))]
        self._finds_heads = is_wanted(paths.HEAD)
        firsts = [f"{name}/first" for name in paths.WITH_FIRST_ANSWER]
        self.names = tuple(dict.fromkeys([*firsts, paths.HEAD, *(leg.path for leg in legs)]))
        starts = [paths.AT_LIKELY, paths.AT_POSSIBLE, paths.AT_SHARED_PARENTS, paths.ANCESTORS]
        self._routes = routes = Routes(tables.graph, legs, [*self.names, *starts])
        self._number = routes.numbers

        self._first_of = self._numbered(f"{name}/{RANKED}" for name in paths.WITH_FIRST_ANSWER)
        self._vote_of = self._numbered(f"{name}/votes" for name in voted_on)
        self._voters = np.array([self._number[paths.AT_VOTERS.format(n)] for n in voted_on], int)
        self._can_vote = np.zeros((len(voted_on), len(tables.vocabulary) + 1), bool)  # -1 cannot
        for own, name in zip(self._can_vote, voted_on, strict=True):
            own[:-1] = self.answer_counts[name] > 0
        self._is_parent = routes.mask(paths.named(HYPERNYM))
        self._is_summed = routes.mask([paths.GRANDPARENTS, paths.ANCESTORS]) & routes.go_on
        self._most_weight = np.where(self._is_summed, _WHOLE, np.inf)
        self._is_summed |= self._vote_of >= 0

    def mask(self, names: Iterable[str]) -> Array:
        """For each path, whether it is one of these."""
        return self._routes.mask(names)

    def evidence(self, queries: Queries, with_neighbours: bool = True) -> Evidence:
        count, tables = len(queries.rows), self._tables
        pos = queries.listed_pos if queries.listed_pos.min() < POS_BITS else None
        edges = self._routes.step(self._start(queries), pos)
        path = edges.path
        firsts, is_ranked = self._first_answers(edges, path, count)
        shared, ranked = self._parents(edges.where(self._is_parent[path]))
        voters, landmarks = NOWHERE, np.full((count, 0), -1)
        can_vote = with_neighbours and tables.space.base_dimensions and tables.predictors
        if can_vote and not is_ranked.all():
            neighbours, nearness = self._neighbours.find(queries, ~is_ranked)
            voters, landmarks = self._weighed(neighbours, nearness), neighbours[:, :_VOTERS]

        halfway = Walk.joined([edges.where(self._routes.go_on[path]), shared, voters])
        second = self._routes.step(Walk.joined([self._graph.spread(halfway, _FAINT), *ranked]))
        merged = self._merged(second.where(self._is_summed[second.path]))
        if voters:
            landmarks = np.concatenate([landmarks, self._leaders(merged, count)], axis=1)
        walk = Walk.joined([edges, firsts, second, *self._beyond(merged), self._heads(queries)])
        at_rows = self._graph.to_words(walk)
        return Evidence(
            self.names, walk, at_rows, walk.path, _slots(at_rows.keys), landmarks, is_ranked
        )

    def _start(self, queries: Queries) -> Walk:
        """At each query's word and senses. The likeliest sense that it may have counts in full."""
        graph, is_plain, starts = self._graph, queries.rows >= 0, []
        likely, possible = self._number[paths.AT_LIKELY], self._number[paths.AT_POSSIBLE]
        for place, usage in queries.usages.items():
            if len(usage.senses) and queries.senses[place] < 0:
                is_plain[place] = False
                for path, least in ((likely, LIKELY), (possible, POSSIBLE)):
                    senses, weights = usage.senses_above(least)
                    nodes = np.append(queries.rows[place], graph.words + senses)
                    starts.append(Walk.of(place, path, nodes, np.append(_WHOLE, weights)))
        (plain,) = is_plain.nonzero()
        nodes = queries.nodes(graph)[plain]
        start = graph.spread(Walk.of(plain, likely, nodes, _WHOLE.repeat(len(plain))))
        likeliest = (graph.pos_likelihoods[queries.rows] * pos_columns(queries.listed_pos)).max(1)
        likeliest[likeliest == 0] = 1
        start = Walk(start.keys, np.minimum(start.weight / likeliest[start.query], 1))
        return Walk.joined([start, start.on_path(possible), *starts])

    def _first_answers(self, edges: Walk, path: Array, count: int) -> tuple[Walk, Array]:
        """A thesaurus's first answers, and which of the queries have any."""
        first, kinds = self._first_of[path], len(paths.WITH_FIRST_ANSWER)
        (ranked,) = (first >= 0).nonzero()
        if not len(ranked):
            return NOWHERE, np.zeros(count, bool)
        walk, first = edges.where(ranked), first[ranked]
        strongest, cells = np.zeros(count * kinds, np.float32), walk.query * kinds + first
        np.maximum.at(strongest, cells, walk.weight)
        firsts = walk.on_path(first).where(walk.weight == strongest[cells])
        return firsts, strongest.reshape(count, kinds).max(1) > 0

    def _parents(self, parents: Walk) -> tuple[Walk, list[Walk]]:
        """The starts at all the parents, and at the everyday ones that a thesaurus chose."""
        if not parents:
            return NOWHERE, []
        graph, number = self._graph, self._number
        shared = _divided(parents, graph.tables(HYPONYM)).on_path(number[paths.AT_SHARED_PARENTS])
        ranked = parents.where(parents.path == number.get(f"{HYPERNYM}/{RANKED}", -1))
        if not ranked:
            return shared, []
        both = _divided(ranked, graph.tables(HYPONYM, [RANKED]))
        return shared, [
            ranked.on_path(number[paths.AT_RANKED_PARENTS]),
            both.on_path(number[paths.AT_SHARED_RANKED_PARENTS]),
        ]

    def _beyond(self, merged: Walk) -> list[Walk]:
        """The second votes, the ancestors above the grandparents, and the ancestors' parts."""
        found = []
        for generation in range(_FURTHER_GENERATIONS + 1):
            walk = self._routes.step(self._graph.spread(merged, _FAINT)) if merged else NOWHERE
            if not walk:
                break
            is_ancestor = walk.path == self._number[paths.ANCESTORS]
            is_heard = generation < _FURTHER_GENERATIONS
            merged = self._merged(walk.where(is_ancestor)) if is_heard else NOWHERE
            found += [walk.where(~is_ancestor), merged]
        return found

    def _merged(self, walk: Walk) -> Walk:
        """With each node once. A parent that many labels lead to counts at most 1."""
        if not walk:
            return walk
        walk = walk.summed()
        return Walk(walk.keys, np.minimum(walk.weight, self._most_weight[walk.path]))

    def _weighed(self, neighbours: Array, nearness: Array) -> Walk:
        """At the neighbours that have listed answers; the nearer, the more they weigh."""
        can_vote = self._can_vote.take(neighbours, 1)
        can_vote &= can_vote.cumsum(2) <= _VOTERS
        weights = softmax(_SHARPNESS * np.where(can_vote, nearness, -1)) * np.maximum(nearness, 0)
        relation, query, place = can_vote.nonzero()
        return Walk.of(query, self._voters[relation], neighbours[query, place], weights[can_vote])

    def _leaders(self, merged: Walk, queries: int) -> Array:
        """Shape (queries, n): the rows with the most votes in each relation, or -1."""
        relation, count = self._vote_of[merged.path], len(self._voters)
        votes, relation = merged.where(relation >= 0), relation[relation >= 0]
        group, node = votes.query * count + relation, votes.node
        merit = votes.weight - node * TIE
        leaders = best_by_group(group, self._graph.rows[node], merit, queries * count, _LEADERS)
        return leaders.reshape(queries, -1)

    def _heads(self, queries: Queries) -> Walk:
        """The longest first."""
        find, reached = self._tables.vocabulary.find, []
        for query, text in enumerate(queries.texts if self._finds_heads else ()):
            rows = [row for row in map(find, self._tables.grammar.possible_heads(text)) if row >= 0]
            reached += [(query, row, place) for place, row in enumerate(rows[:_MOST_HEADS], 1)]
        if not reached:
            return NOWHERE
        owners, nodes, places = np.array(reached).T
        return Walk.of(owners, self._number[paths.HEAD], nodes, 1 / places.astype(np.float32))

    def _fans_in(self, relation: str) -> bool:
        """Whether many words share an answer."""
        own, inverse = (self.answer_counts[n] for n in (relation, self._tables.inverse(relation)))
        return bool(np.count_nonzero(own) >= np.count_nonzero(inverse))

    def _numbered(self, names: Iterable[str]) -> Array:
        """For each path, its place among these, or -1."""
        place_of = {name: place for place, name in enumerate(names)}
        return np.array([place_of.get(name, -1) for name in self._number])


def _slots(keys: Array) -> Array:
    slots: Array = keys >> QUERY_SHIFT << _SLOT_BITS
    slots |= keys & (1 << _SLOT_BITS) - 1
    return slots


def _divided(walk: Walk, kinds: list[Edges]) -> Walk:
    """With each node's weight shared out among the edges of these kinds that leave it."""
    node = walk.node
    sizes = sum(kind.counts[node].astype(np.float32) for kind in kinds)
    return Walk(walk.keys, walk.weight / np.maximum(sizes, 1, dtype=np.float32))

"""Pairs withheld from a trial model, so that its confidence can be checked against them.

The withheld words stand for the queries to come: some lose only part of their pairs, some all
their pairs of one relation, and some, the unseen words, are treated as outside the lexicon.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array
from lexrel.lexicon.lexicon import Lexicon
from lexrel.lexicon.links import Standing, is_evidence, is_listed
from lexrel.lexicon.relations import ANTONYM, SYNONYM, inverse, is_backward

_SHARE = 0.15  # of the words that have answers
_ANSWERLESS = 0.3  # words without answers, for each word with them
_MIN_PAIRS = 50


class Holdout(NamedTuple):
    rest: Lexicon
    queries: dict[str, Array]
    unseen_words: Array  # a mask
    is_withheld: Callable[[str, Array, Array], Array]  # from a relation and its pairs' words

    def outsiders(self, whole: Lexicon) -> Array:
        """A mask of the words that pass for new ones: the unseen, and those with no pair left."""
        had, has = (_linked(lexicon, len(self.unseen_words)) for lexicon in (whole, self.rest))
        outside: Array = self.unseen_words | (had & ~has)
        return outside


def can_spare(lexicon: Lexicon, relation: str) -> bool:
    return len(lexicon.links(relation)) >= _MIN_PAIRS * (1 + (relation in lexicon.symmetric))


def choose_common(rows: Array, commonness: Array, count: int, rng: np.random.Generator) -> Array:
    """So many of `rows`, shuffled. Common words are chosen more often, as they are asked more."""
    luck = 6 * commonness[rows] + rng.gumbel(size=len(rows))
    return rng.permutation(rows[np.argsort(-luck)[:count]])


def withhold(
    lexicon: Lexicon,
    relations: Iterable[str],
    usable: Array,
    commonness: Array,
    most: int,
    rng: np.random.Generator,
) -> Holdout:
    """`usable` masks the words that will have a vector."""
    size, queries = len(usable), {}
    unseen_words = np.zeros(size, bool)
    wholly = {name: np.zeros(size, bool) for name in lexicon.statements}
    partly = {name: np.zeros(size, bool) for name in wholly}
    in_lexicon = usable & np.pad(lexicon.own_words(), (0, size - len(lexicon.words)))

    def choose(mask: Array, count: float) -> Array:
        return choose_common(np.flatnonzero(mask), commonness, int(count), rng)

    for relation in relations:
        stored, links = _stored(relation), lexicon.sense_links(relation)
        listed = _answered(links.compress(is_listed(links)), usable)
        derived = _answered(links.compress(links["standing"] <= Standing.IMPLIED), usable)
        seeds = choose(listed, min(most, _SHARE * listed.sum() + 1))
        implied = choose(derived & ~listed, min(len(seeds) / 2, _SHARE * (derived & ~listed).sum()))
        seeds = np.concatenate([seeds, implied])
        others = choose(in_lexicon & ~derived, _ANSWERLESS * len(seeds))
        queries[relation] = np.concatenate([seeds, others])
        unseen_words[np.concatenate([seeds[::3], others[::3]])] = True
        wholly[stored][seeds[1::3]] = partly[stored][seeds[2::3]] = True
        if relation == ANTONYM:  # else a synonym's antonyms would always give the answer away
            near = lexicon.links(SYNONYM, derived=True)
            wholly[stored][near["y"][np.isin(near["x"], seeds[1::6])]] = True

    for relation in (name for name in queries if name in wholly and name not in lexicon.symmetric):
        # Ask also about words whose answer no remaining pair has.
        links = lexicon.links(relation)
        orphans = rng.permutation(links["x"][unseen_words[links["y"]] & usable[links["x"]]])
        orphans = orphans[: len(queries[relation]) // 2]
        queries[relation], wholly[relation][orphans] = np.union1d(queries[relation], orphans), True
        unseen_words[orphans[::3]] = True  # as often as the other queries

    luck = rng.random(size) < 0.5  # a pair goes whole, in all its senses, if its words differ in it

    def is_withheld(relation: str, x: Array, y: Array) -> Array:
        name = _stored(relation)
        gone = wholly[name] | unseen_words
        lost: Array = gone[x] | gone[y] | (partly[name][x] | partly[name][y]) & (luck[x] != luck[y])
        return lost

    statements = {  # new words have evidence too
        name: links.compress(is_evidence(links) | ~is_withheld(name, links["x"], links["y"]))
        for name, links in lexicon.statements.items()
    }
    return Holdout(replace(lexicon, statements=statements), queries, unseen_words, is_withheld)


def _stored(relation: str) -> str:
    return inverse(relation) if is_backward(relation) else relation


def _answered(links: Array, usable: Array) -> Array:
    answered = np.zeros(len(usable), bool)
    answered[links["x"][usable[links["x"]] & usable[links["y"]]]] = True
    return answered


def _linked(lexicon: Lexicon, size: int) -> Array:
    linked = np.zeros(size, bool)
    for links in lexicon.listed.values():
        linked[links["x"]] = linked[links["y"]] = True
    return linked

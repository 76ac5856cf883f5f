"""A lexicon's hierarchy as numbered concepts. A concept may have several parents."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np

from lexrel.arrays import Array
from lexrel.language.words import fold
from lexrel.lexicon.concepts import Concept
from lexrel.lexicon.lexicon import Lexicon
from lexrel.lexicon.links import NO_CONCEPT, NO_LINKS, Standing, is_listed
from lexrel.lexicon.relations import HYPERNYM, SYNONYM

_ANCESTORS = 6
_TOKEN = re.compile(r"[^\W_]+[+#]*")
_ENDING = re.compile(r"(?<=\w{3})(?:(?<=[sxzo])es?|(?<=[cs]h)es?|(?<![su])s)$")
_Y_ENDING = re.compile(r"(?<=\w{2})ies?$")


@dataclass(frozen=True)
class Taxonomy:
    concepts: list[Concept]  # one from a plain table has no id
    parents: list[list[int]]

    @classmethod
    def of(cls, lexicon: Lexicon) -> Taxonomy:
        """Its concepts, and a concept for each other word that is no mere synonym."""
        concepts = list(lexicon.senses)
        numbers = {fold(w): n for n in reversed(range(len(concepts))) for w in concepts[n].words}

        def number_of(word: int, concept: int = NO_CONCEPT) -> int:
            label = lexicon.words[word]
            if concept == NO_CONCEPT and fold(label) not in numbers:
                numbers[fold(label)] = len(concepts)
                concepts.append(Concept((label,), (1,), 0))
            return numbers[fold(label)] if concept == NO_CONCEPT else concept

        links = lexicon.statements.get(HYPERNYM, NO_LINKS)
        links = links.compress(is_listed(links) | (links["standing"] == Standing.KINDRED))
        ends = links[["x", "x_concept", "y", "y_concept"]].tolist()
        edges = dict.fromkeys((number_of(*end[:2]), number_of(*end[2:])) for end in ends)
        is_linked = np.zeros(len(lexicon.words), bool)
        for own in lexicon.statements.values():
            is_linked[own["x"]] = is_linked[own["y"]] = True
        for word in np.flatnonzero(~is_linked).tolist():
            number_of(word)
        for label, synonym in lexicon.pairs(SYNONYM):
            number = numbers.get(fold(label))
            if number is not None and fold(synonym) not in numbers:
                words = (*concepts[number].words, synonym)
                concepts[number] = Concept(words, (1,) * len(words), 0, id=concepts[number].id)
        parents: list[list[int]] = [[] for _ in concepts]
        for child, parent in edges:
            parents[child] += [parent] if parent != child else []
        return cls(concepts, parents)

    def __len__(self) -> int:
        return len(self.concepts)

    @cached_property
    def labels(self) -> list[str]:
        return [concept.words[0] for concept in self.concepts]

    @cached_property
    def edges(self) -> tuple[Array, Array]:
        """The parent and the child of each link, sorted by parent."""
        pairs = [(parent, child) for child, own in enumerate(self.parents) for parent in own]
        parents, children = np.array(sorted(pairs), np.int64).reshape(-1, 2).T
        return parents, children

    @cached_property
    def leaves(self) -> Array:
        """The concepts that have a parent and no child."""
        return np.setdiff1d(self.edges[1], self.edges[0])

    @cached_property
    def ancestors(self) -> tuple[Array, Array]:
        """Each concept's nearest ancestors, then -1; and 1 for a parent, halved at each step."""
        ancestors = np.full((len(self), _ANCESTORS), -1)
        closeness = np.zeros(ancestors.shape, np.float32)
        for concept in range(len(self)):
            levels = enumerate(islice(self.levels_above(concept), 1, None))
            found = ((own, 0.5**steps) for steps, level in levels for own in level)
            for at, pair in enumerate(islice(found, _ANCESTORS)):
                ancestors[concept, at], closeness[concept, at] = pair
        return ancestors, closeness

    def levels_above(self, concept: int) -> Iterator[list[int]]:
        """The concept, then its parents, then theirs. No ancestor comes twice."""
        seen, level = {concept}, [concept]
        while level:
            yield level
            level = [*dict.fromkeys(p for own in level for p in self.parents[own] if p not in seen)]
            seen.update(level)

    def path(self, concept: int) -> tuple[str, ...]:
        """The labels from the top down to the concept, by each one's first parent."""
        chain = {concept: None}
        while (above := self.parents[concept]) and above[0] not in chain:
            concept = above[0]
            chain[concept] = None
        return tuple(self.labels[own] for own in reversed(chain))

    def named(self, label: str) -> list[int]:
        """The concepts with this label, but for case, punctuation and plural endings."""
        return self._by_key.get(label_key(label), [])

    def only(self, kept: Iterable[int]) -> Taxonomy:
        """These concepts, numbered in this order, with the links between them."""
        numbers = {old: new for new, old in enumerate(kept)}
        parents = [[numbers[p] for p in self.parents[old] if p in numbers] for old in numbers]
        return Taxonomy([self.concepts[old] for old in numbers], parents)

    def with_terms(self, terms: list[Concept], parents: list[list[int]]) -> Taxonomy:
        return replace(self, concepts=self.concepts + terms, parents=self.parents + parents)

    @cached_property
    def _by_key(self) -> dict[tuple[str, ...], list[int]]:
        by_key = defaultdict(list)
        for number, concept in enumerate(self.concepts):
            for key in dict.fromkeys(map(label_key, concept.words)):
                by_key[key].append(number)
        return by_key


@lru_cache(1 << 17)
def label_key(label: str) -> tuple[str, ...]:
    """A label's words, cut so that a singular and its plural are equal.

    >>> label_key("Batteries & Cases") == label_key("battery and case")
    True
    >>> label_key("Tubes") == label_key("Tubs")
    False
    """
    words = _TOKEN.findall(fold(label).replace("&", " and "))
    return tuple(_ENDING.sub("", _Y_ENDING.sub("y", word)) for word in words) or (label,)

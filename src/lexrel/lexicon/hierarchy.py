"""What every taxonomy's format comes down to: concepts with labels and parents."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from lexrel.language.words import fold
from lexrel.lexicon.concepts import REGISTERS, VARIANT, Concept
from lexrel.lexicon.lexicon import LexiconBuilder
from lexrel.lexicon.links import make_links
from lexrel.lexicon.relations import HYPERNYM, PART_OF, SYNONYM


@dataclass
class Node:
    """A concept as its source states it. Other nodes are named by their ids."""

    id: str
    names: list[str] = field(default_factory=list)  # the preferred labels
    parents: list[str] = field(default_factory=list)
    definition: str = ""
    other_labels: list[str] = field(default_factory=list)
    hidden_labels: list[str] = field(default_factory=list)  # such as misspellings
    wholes: list[str] = field(default_factory=list)
    is_deprecated: bool = False

    def concept(self, language: str) -> Concept:
        shown = dict.fromkeys(filter(None, self.names + self.other_labels))
        words = tuple(shown | dict.fromkeys(filter(None, self.hidden_labels)))
        marks = tuple("" if word in shown else REGISTERS[VARIANT] for word in words)
        weights, marks = (1,) * len(words), marks if any(marks) else ()
        return Concept(words, weights, 0, self.definition, (), self.id, language, marks)


def add_nodes(builder: LexiconBuilder, nodes: Iterable[Node], language: str = "") -> None:
    """A concept's labels are synonyms, and its preferred labels stand for it in the hierarchy."""
    current = {}
    for node in nodes:
        if node.is_deprecated:
            builder.notes["deprecated concepts dropped"] += 1
        else:
            current[node.id] = node
    concepts = [node.concept(language) for node in current.values()]
    number_of = dict(zip(current, builder.add_concepts(concepts).tolist(), strict=True))

    def add(relation: str, senses: list[tuple[str, str, int, int]]) -> None:
        """Each item is two words, and the numbers of their concepts."""
        x, y, x_concept, y_concept = np.array(senses, object).reshape(-1, 4).T
        links = make_links(builder.numbers(x), builder.numbers(y))
        links["x_concept"], links["y_concept"] = x_concept, y_concept
        builder.add_links(relation, links)

    def add_edges(relation: str, edges: list[tuple[str, str]]) -> None:
        whole = [(lower, upper) for lower, upper in dict.fromkeys(edges) if upper in current]
        lost = len(set(edges)) - len(whole)
        builder.notes["links to missing or deprecated concepts dropped"] += lost
        senses = [
            (x, y, number_of[lower], number_of[upper])
            for lower, upper in whole
            for x in current[lower].names
            for y in current[upper].names
        ]
        if senses:
            add(relation, senses)

    add_edges(HYPERNYM, [(id, parent) for id, node in current.items() for parent in node.parents])
    add_edges(PART_OF, [(id, whole) for id, node in current.items() for whole in node.wholes])
    synonyms = [
        (x, y, number_of[concept.id], number_of[concept.id])
        for concept in concepts
        for x, y in combinations(concept.words, 2)
        if fold(x) != fold(y)
    ]
    add(SYNONYM, synonyms)

"""SKOS concept schemes, in Turtle, N-Triples or RDF/XML."""

from __future__ import annotations

from itertools import combinations
from pathlib import Path

import numpy as np
from rdflib import SKOS, Graph, Literal
from rdflib.term import Node

from lexrel.files import read_bytes, reading
from lexrel.language.words import tidy
from lexrel.lexicon.concepts import Concept
from lexrel.lexicon.lexicon import LexiconBuilder
from lexrel.lexicon.links import make_links
from lexrel.lexicon.relations import HYPERNYM, SYNONYM


def read_skos(path: Path, builder: LexiconBuilder, syntax: str, language: str | None) -> None:
    """A concept's labels are synonyms, and preferred labels stand for it in the hierarchy."""
    with reading(path, f"SKOS in {syntax}"):
        graph = Graph().parse(data=read_bytes(path), format=syntax)
    tags = {_language(label) for label in graph.objects(None, SKOS.prefLabel)} - {""}
    language = language or (tags.pop() if len(tags) == 1 else "en")

    def texts(node: Node, kind: Node) -> list[str]:
        found = (text for text in graph.objects(node, kind) if _language(text) in ("", language))
        return sorted(filter(None, (tidy(str(text)) for text in found)))

    labelled = {*graph.subjects(SKOS.prefLabel), *graph.subjects(SKOS.altLabel)}
    preferred = {node: texts(node, SKOS.prefLabel) for node in labelled}
    concepts = {}
    for node in sorted(labelled, key=lambda node: (preferred[node], str(node))):
        words = tuple(dict.fromkeys(preferred[node] + texts(node, SKOS.altLabel)))
        definition = " ".join(texts(node, SKOS.definition))
        concepts[node] = Concept(words, (1,) * len(words), 0, definition, (), str(node), language)
    number_of = dict(zip(concepts, builder.add_concepts(list(concepts.values())), strict=True))

    def add(relation: str, senses: list[tuple[str, str, int, int]]) -> None:
        """Each item is two words, and the numbers of their concepts."""
        x, y, x_concept, y_concept = np.array(sorted(senses), object).reshape(-1, 4).T
        links = make_links(builder.numbers(x), builder.numbers(y))
        links["x_concept"], links["y_concept"] = x_concept, y_concept
        builder.add_links(relation, links)

    edges = {*graph.subject_objects(SKOS.broader)}
    edges |= {(child, parent) for parent, child in graph.subject_objects(SKOS.narrower)}
    hypernyms = [
        (x, y, number_of[child], number_of[parent])
        for child, parent in edges
        for x in preferred.get(child, ())
        for y in preferred.get(parent, ())
    ]
    synonyms = [
        (x, y, number_of[node], number_of[node])
        for node, concept in concepts.items()
        for x, y in combinations(concept.words, 2)
    ]
    add(HYPERNYM, hypernyms)
    add(SYNONYM, synonyms)


def _language(label: Node) -> str:
    return (label.language or "").split("-")[0] if isinstance(label, Literal) else ""

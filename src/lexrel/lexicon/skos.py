"""SKOS concept schemes, in Turtle, N-Triples or RDF/XML."""

from __future__ import annotations

from itertools import combinations
from pathlib import Path

from rdflib import SKOS, Graph, Literal
from rdflib.term import Node

from lexrel.files import read_bytes, reading
from lexrel.lexicon.lexicon import LexiconBuilder
from lexrel.lexicon.relations import HYPERNYM, SYNONYM


def read_skos(path: Path, builder: LexiconBuilder, syntax: str, language: str | None) -> None:
    with reading(path, f"SKOS in {syntax}"):
        graph = Graph().parse(data=read_bytes(path), format=syntax)
    tags = {_language(label) for label in graph.objects(None, SKOS.prefLabel)} - {""}
    language = language or (tags.pop() if len(tags) == 1 else "en")

    def labels(concept: Node, kind: Node = SKOS.prefLabel) -> list[str]:
        found = graph.objects(concept, kind)
        return sorted(str(label) for label in found if _language(label) in ("", language))

    edges = {*graph.subject_objects(SKOS.broader)}
    edges |= {(child, parent) for parent, child in graph.subject_objects(SKOS.narrower)}
    for x, y in sorted((x, y) for a, b in edges for x in labels(a) for y in labels(b)):
        builder.add(HYPERNYM, x, y)
    concepts = set(graph.subjects(SKOS.altLabel))
    for names in sorted(labels(concept) + labels(concept, SKOS.altLabel) for concept in concepts):
        for x, y in combinations(names, 2):
            builder.add(SYNONYM, x, y)


def _language(label: Node) -> str:
    return (label.language or "").split("-")[0] if isinstance(label, Literal) else ""

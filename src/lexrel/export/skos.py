"""Broader terms as a SKOS concept scheme."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from rdflib import RDF, SKOS, Graph, Literal, URIRef

_NAMESPACE = "urn:lexrel:"
_SYNTAX = {".rdf": "xml", ".xml": "xml", ".owl": "xml", ".nt": "nt"}


def write_skos(edges: Iterable[tuple[str, str, float, str]], path: Path) -> None:
    """From (term, parent, confidence, source); in Turtle, unless the suffix says otherwise."""
    graph, scheme, concepts = Graph(), URIRef(_NAMESPACE + "scheme"), {}
    graph.add((scheme, RDF.type, SKOS.ConceptScheme))

    def concept(word: str) -> URIRef:
        if word not in concepts:
            node = concepts[word] = URIRef(f"{_NAMESPACE}concept:{quote(word, safe='')}")
            graph.add((node, RDF.type, SKOS.Concept))
            graph.add((node, SKOS.prefLabel, Literal(word)))
            graph.add((node, SKOS.inScheme, scheme))
        return concepts[word]

    for term, parent, confidence, source in edges:
        graph.add((concept(term), SKOS.broader, concept(parent)))
        if source == "predicted":
            note = f"Proposed parent: {parent} (confidence {confidence:.2f})"
            graph.add((concept(term), SKOS.editorialNote, Literal(note)))
    graph.serialize(path, _SYNTAX.get(path.suffix.lower(), "turtle"), encoding="utf-8")

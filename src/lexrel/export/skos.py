"""Broader terms as a SKOS concept scheme."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

from lexrel.lexicon.rdf import RDF, SKOS

_NAMESPACE = "urn:lexrel:"
_SYNTAX = dict.fromkeys((".rdf", ".xml", ".owl"), RdfFormat.RDF_XML) | {".nt": RdfFormat.N_TRIPLES}
_is_iri = re.compile(r"(\w+://|urn:)[^\s<>\"{}|\\^`]+").fullmatch


class Broader(NamedTuple):
    term: str
    parent: str
    confidence: float
    origin: str
    parent_id: str = ""  # a URI stands for the parent, which is then not described again


def write_skos(links: Iterable[Broader], path: Path) -> None:
    """In Turtle, unless the suffix says otherwise."""
    scheme, is_a = NamedNode(_NAMESPACE + "scheme"), NamedNode(RDF + "type")
    facts: dict[NamedNode, list[tuple[NamedNode, NamedNode | Literal]]] = {
        scheme: [(is_a, _skos("ConceptScheme"))]
    }

    def concept(label: str, id: str = "") -> NamedNode:
        if _is_iri(id):
            return NamedNode(id)
        node = NamedNode(f"{_NAMESPACE}concept:{quote(id or label, safe='')}")
        if node not in facts:
            named = _skos("prefLabel"), Literal(label)
            facts[node] = [(is_a, _skos("Concept")), named, (_skos("inScheme"), scheme)]
        return node

    for term, parent, confidence, origin, parent_id in links:
        own = facts[concept(term)]
        own.append((_skos("broader"), concept(parent, parent_id)))
        if origin == "predicted":
            note = f"Proposed parent: {parent} (confidence {confidence:.2f})"
            own.append((_skos("editorialNote"), Literal(note)))
    triples = (Triple(node, *fact) for node, own in facts.items() for fact in own)
    syntax = _SYNTAX.get(path.suffix.lower(), RdfFormat.TURTLE)
    serialize(triples, path, syntax, prefixes={"skos": SKOS})


def _skos(name: str) -> NamedNode:
    return NamedNode(SKOS + name)

"""New concepts for a SKOS file, stated as that file states its own."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias
from xml.sax.saxutils import escape, quoteattr

from lexrel.lexicon.rdf import RDF, SKOS, SKOS_XL, Literal, split_iri
from lexrel.lexicon.skos import Scheme
from lexrel.taxonomy.merging.ids import give_ids
from lexrel.taxonomy.merging.review import Addition
from lexrel.text import with_lines

Statement: TypeAlias = tuple[str, str, str | Literal]

_ROOT_END = r"</(?:[\w.-]+:)?RDF\s*>"


def merged_skos(source: Path, additions: list[Addition], language: str | None) -> bytes:
    scheme = Scheme(source, language)
    statements = scheme.statements
    mentioned = (id for by_subject in statements.literals.values() for id in by_subject)
    give_ids(additions, [id for id in scheme.ids if not id.startswith("_:")], mentioned)
    new = [own for addition in additions for own in _statements(scheme, addition)]
    if statements.is_xml:
        return with_lines(source, list(map(_as_xml, new)), statements.encoding, before=_ROOT_END)
    return with_lines(source, ["", *map(_as_triple, new)], statements.encoding)


def _statements(scheme: Scheme, addition: Addition) -> Iterator[Statement]:
    known, id, tag = scheme.statements, addition.id, scheme.usual_tag
    yield id, RDF + "type", SKOS + "Concept"
    has_label_resources = bool(known.resources[SKOS_XL + "prefLabel"])
    if known.literals[SKOS + "prefLabel"] or not has_label_resources:
        yield id, SKOS + "prefLabel", Literal(addition.label, tag)
    if has_label_resources:
        label = f"{id}-label"
        yield id, SKOS_XL + "prefLabel", label
        yield label, RDF + "type", SKOS_XL + "Label"
        yield label, SKOS_XL + "literalForm", Literal(addition.label, tag)
    if addition.definition:
        yield id, SKOS + "definition", Literal(addition.definition, tag)
    oldest = addition
    while isinstance(oldest.parents[0], Addition):
        oldest = oldest.parents[0]
    for own_scheme in known.of(oldest.parents[0].id, SKOS + "inScheme"):
        yield id, SKOS + "inScheme", own_scheme
    upward, downward = scheme.link_predicates()
    for parent in addition.parents:
        yield from ((id, predicate, parent.id) for predicate in upward)
        yield from ((parent.id, predicate, id) for predicate in downward)


def _as_triple(statement: Statement) -> str:
    """In N-Triples, which is also Turtle, whatever prefixes the file declares."""

    def term(value: str | Literal) -> str:
        if isinstance(value, Literal):
            tag = f"@{_usual_case(value.language)}" if value.language else ""
            return json.dumps(value.text, ensure_ascii=False) + tag
        return value if value.startswith("_:") else f"<{value}>"

    return " ".join(map(term, statement)) + " ."


def _as_xml(statement: Statement) -> str:
    """An element that declares its own prefixes and language, in ASCII, which fits any encoding."""
    subject, predicate, value = statement
    space, name = split_iri(predicate)
    start = f"<{name} xmlns={quoteattr(space)}"
    if isinstance(value, Literal):
        tag = quoteattr(_usual_case(value.language))
        element = f"{start} xml:lang={tag}>{escape(value.text)}</{name}>"
    else:
        element = f"{start} {_reference('resource', value)}/>"
    opening = f'<rdf:Description xmlns:rdf="{RDF}" {_reference("about", subject)}>'
    return f"{opening}{element}</rdf:Description>".encode("ascii", "xmlcharrefreplace").decode()


def _reference(attribute: str, id: str) -> str:
    is_blank = id.startswith("_:")
    return f"rdf:nodeID={quoteattr(id[2:])}" if is_blank else f"rdf:{attribute}={quoteattr(id)}"


def _usual_case(tag: str) -> str:
    return re.sub(r"-[a-z]{2}$", lambda region: region[0].upper(), tag)

"""The statements of an RDF file: Turtle, N-Triples or RDF/XML."""

from __future__ import annotations

import codecs
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple
from xml.parsers import expat

import pyoxigraph

from lexrel.errors import FileError
from lexrel.files import format_suffix, read_bytes, reading

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"


class Literal(NamedTuple):
    text: str
    language: str = ""  # in lower case


class Statements:
    """Looks up by predicate, then subject. A resource is its IRI, or `_:name` if it has none."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.resources: dict[str, dict[str, list[str]]] = defaultdict(dict)
        self.literals: dict[str, dict[str, list[Literal]]] = defaultdict(dict)
        self.encoding = encoding or "utf-8"
        data = read_bytes(path)
        self.is_xml = format_suffix(path) not in (".ttl", ".nt")
        with reading(path, "RDF/XML" if self.is_xml else "Turtle"):
            try:
                self._parse(data)
            except (SyntaxError, expat.ExpatError) as error:
                cause = re.sub(r"^Parser error .*?: |: line \d+.*", "", str(error.args[0]))
                problem = f"is cut off or not valid RDF ({cause[:200]}); mend or get it again"
                raise FileError(path, problem, error.lineno) from error

    def _parse(self, data: bytes) -> None:
        if self.is_xml:
            self._check_xml(data)
        text = re.sub(r"^<\?xml[^>]*>", "", data.decode(self.encoding).removeprefix("\ufeff"))
        syntax = pyoxigraph.RdfFormat.RDF_XML if self.is_xml else pyoxigraph.RdfFormat.TURTLE
        for quad in pyoxigraph.parse(text, syntax, lenient=True):
            subject, predicate, value = _name(quad.subject), quad.predicate.value, quad.object
            if isinstance(value, pyoxigraph.Literal):
                literal = Literal(value.value, (value.language or "").lower())
                self.literals[predicate].setdefault(subject, []).append(literal)
            else:
                self.resources[predicate].setdefault(subject, []).append(_name(value))

    def _check_xml(self, data: bytes) -> None:
        """Expat refuses what the RDF parser would take: a file cut off, or exploding entities."""

        def declared(version: str, encoding: str | None, standalone: int) -> None:
            self.encoding = encoding or self.encoding

        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            self.encoding = "utf-16"
        parser = expat.ParserCreate()
        parser.XmlDeclHandler = declared
        parser.Parse(data, True)

    def of(self, subject: str, predicate: str) -> list[str]:
        """The resources that a subject has under a predicate."""
        return self.resources[predicate].get(subject, [])

    def texts(self, subject: str, predicate: str) -> list[Literal]:
        return self.literals[predicate].get(subject, [])


def _name(resource: object) -> str:
    return resource.value if isinstance(resource, pyoxigraph.NamedNode) else str(resource)


def split_iri(iri: str) -> tuple[str, str]:
    """Its namespace and its local name."""
    cut = max(iri.rfind("#"), iri.rfind("/")) + 1
    return iri[:cut], iri[cut:]

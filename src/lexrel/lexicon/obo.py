"""OBO ontologies. Only the tags that matter are parsed: published files break the grammar."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from lexrel.errors import FileError
from lexrel.language.words import tidy
from lexrel.lexicon.hierarchy import Node
from lexrel.text import read_text, split_lines

_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(\w*)')  # and then perhaps a synonym's scope
_UNQUOTED = re.compile(r"(?:[^!{\\]|\\.|(?<! )[!{]|\{(?![^{}=]*=))*")  # up to a comment or modifier
_ESCAPES = {"n": " ", "t": " ", "W": " "}
_PART_OF = ("part_of", "BFO:0000050")


def read_terms(path: Path, encoding: str | None) -> list[Node]:
    """Every `[Term]`, with its exact synonyms as other labels."""
    terms: dict[str, Node] = {}
    for line, clauses in _term_stanzas(read_text(path, encoding)):
        ids = [_unquoted(value) for _, tag, value in clauses if tag == "id"]
        if len(ids) != 1:
            raise FileError(path, f"this term has {len(ids)} ids; give it one", line)
        node = terms.setdefault(ids[0], Node(ids[0]))
        for line, tag, value in clauses:
            if tag in ("def", "synonym", "exact_synonym") and not _QUOTED.match(value):
                raise FileError(path, f"the text of this {tag} is not in quotes; add them", line)
            _add_clause(node, tag, value)
    return list(terms.values())


def _term_stanzas(text: str) -> Iterator[tuple[int, list[tuple[int, str, str]]]]:
    """Each one's first line, and the line, tag and value of each of its clauses."""
    start, clauses = 0, list[tuple[int, str, str]]()
    for number, line in enumerate(map(str.strip, split_lines(text + "\n[]")), 1):
        if line.startswith("["):
            if start:
                yield start, clauses
            start, clauses = number if line.lower().startswith("[term]") else 0, []
        elif line:
            tag, _, value = line.partition(":")
            clauses.append((number, tag.strip().lower(), value.strip()))


def _add_clause(node: Node, tag: str, value: str) -> None:
    quoted = _QUOTED.match(value)
    if tag == "name" and (name := _unquoted(value)):
        node.names = [name]
    elif tag == "is_a":
        node.parents.append(_unquoted(value))
    elif tag == "is_obsolete":
        node.is_deprecated = _unquoted(value).lower() == "true"
    elif tag == "relationship":
        kind, _, target = _unquoted(value).partition(" ")
        node.wholes += [target] if kind in _PART_OF else []
    elif quoted and tag == "def":
        node.definition = _unescaped(quoted[1])
    elif quoted and (tag == "exact_synonym" or (tag, quoted[2].upper()) == ("synonym", "EXACT")):
        node.other_labels.append(_unescaped(quoted[1]))


def _unquoted(value: str) -> str:
    found = _UNQUOTED.match(value)
    return _unescaped(found[0]) if found else ""


def _unescaped(text: str) -> str:
    return tidy(re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), text))

"""New terms for an OBO ontology."""

from __future__ import annotations

import re
from pathlib import Path

from lexrel.lexicon.obo import read_terms
from lexrel.taxonomy.merging.ids import give_ids
from lexrel.taxonomy.merging.review import Addition
from lexrel.text import read_text, with_lines

_AFTER_TERMS = r"^\[Typedef\](?![\s\S]*^\[Term\])"


def merged_obo(source: Path, additions: list[Addition], encoding: str | None) -> bytes:
    retired = re.findall(r"^alt_id: *(\S+)", read_text(source, encoding), re.MULTILINE)
    give_ids(additions, [term.id for term in read_terms(source, encoding)], retired)
    lines = [line for addition in additions for line in ("", *_stanza(addition))]
    return with_lines(source, [*lines, ""], encoding, before=_AFTER_TERMS)


def _stanza(addition: Addition) -> list[str]:
    lines = ["[Term]", f"id: {addition.id}", f"name: {_escaped(addition.label, '!{')}"]
    if addition.definition:
        lines.append('def: "' + _escaped(addition.definition, '"') + '" []')
    return lines + [f"is_a: {parent.id} ! {parent.path[-1]}" for parent in addition.parents]


def _escaped(text: str, marks: str) -> str:
    return re.sub(rf"[\\{marks}]", r"\\\g<0>", text)

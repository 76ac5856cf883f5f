"""A query's answers on standard output: for people, as JSON, or as tab-separated values."""

from __future__ import annotations

import csv
import json
import sys
from typing import NamedTuple

from lexrel.query.select import Match
from lexrel.query.senses import Sense


class Answer(NamedTuple):
    word: str
    relation: str
    matches: list[Match]
    sense: Sense | None  # that the matches are for, if any
    context: str | None


def table(answer: Answer) -> None:
    word, _, matches, sense, _ = answer
    width = max((len(match.word) for match in matches), default=0)
    lines = [f"  {m.word:<{width}}  {m.confidence:.2f}  {m.source}" for m in matches]
    if lines:
        print(f"{word}  {_described(sense)}" if sense else word, *lines, sep="\n")


def sense_table(word: str, senses: list[Sense]) -> None:
    print(word, *(f"  {sense.confidence:.2f}  {_described(sense)}" for sense in senses), sep="\n")


def _described(sense: Sense) -> str:
    parts = sense.id, sense.pos, sense.definition, f"({', '.join(sense.words)})"
    return "  ".join(filter(None, parts))


def json_line(answer: Answer) -> None:
    word, relation, matches, sense, context = answer
    found = [{"word": w, "confidence": round(c, 6), "source": source} for w, c, source in matches]
    line = {"word": word, "relation": relation, "matches": found}
    extra = {"sense": sense and sense._asdict(), "context": context}
    print(json.dumps(line | {name: value for name, value in extra.items() if value}))


def tsv_header(extra: list[str]) -> str:
    return "\t".join(["word", "relation", "related", "confidence", "origin", *extra])


def tsv_rows(answer: Answer, extra: list[str]) -> None:
    """`extra` names the last columns: `sense`, `context`, both or none."""
    from lexrel.sheets import as_text

    word, relation, matches, sense, context = answer
    rows = [(as_text(m.word), f"{m.confidence:.4f}", str(m.source)) for m in matches]
    values = {"sense": sense.id if sense else "", "context": context or ""}
    last = [as_text(values[name]) for name in extra]
    writer = csv.writer(sys.stdout, delimiter="\t", lineterminator="\n")
    writer.writerows((as_text(word), as_text(relation), *row, *last) for row in rows or [("",) * 3])

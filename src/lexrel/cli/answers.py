"""A query's answers on standard output: for people, as JSON, or as tab-separated values."""

from __future__ import annotations

import csv
import json
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from lexrel import Match, Sense

# It takes a word, the relation, the matches, and the sense that they are for, if any.
Writer: TypeAlias = Callable[[str, str, "list[Match]", "Sense | None"], None]


def table(word: str, relation: str, matches: list[Match], sense: Sense | None) -> None:
    width = max((len(match.word) for match in matches), default=0)
    lines = [f"  {m.word:<{width}}  {m.confidence:.2f}  {m.source}" for m in matches]
    if lines:
        print(f"{word}  {_described(sense)}" if sense else word, *lines, sep="\n")


def sense_table(word: str, senses: list[Sense]) -> None:
    print(word, *(f"  {sense.confidence:.2f}  {_described(sense)}" for sense in senses), sep="\n")


def _described(sense: Sense) -> str:
    parts = sense.id, sense.pos, sense.definition, f"({', '.join(sense.words)})"
    return "  ".join(filter(None, parts))


def json_line(word: str, relation: str, matches: list[Match], sense: Sense | None) -> None:
    found = [{"word": w, "confidence": round(c, 6), "source": source} for w, c, source in matches]
    line = {"word": word, "relation": relation, "matches": found}
    print(json.dumps({**line, "sense": sense._asdict()} if sense else line))


def tsv_header(with_sense: bool) -> str:
    return "word\trelation\trelated\tconfidence\torigin" + "\tsense" * with_sense


def tsv_rows(
    word: str, relation: str, matches: list[Match], sense: Sense | None, with_sense: bool
) -> None:
    from lexrel.sheets import as_text

    rows = [(as_text(m.word), f"{m.confidence:.4f}", str(m.source)) for m in matches]
    last = [as_text(sense.id if sense else "")] * with_sense
    writer = csv.writer(sys.stdout, delimiter="\t", lineterminator="\n")
    writer.writerows((as_text(word), as_text(relation), *row, *last) for row in rows or [("",) * 3])

"""People's own tables: pairs, perhaps with a relation, score or label, or headwords with lists."""

from __future__ import annotations

import math
import re
from pathlib import Path

from lexrel.errors import FileError, LexrelError
from lexrel.lexicon import relations
from lexrel.lexicon.layout import NO, YES, Layout, find_layout
from lexrel.lexicon.lexicon import LexiconBuilder
from lexrel.sheets import Row, read_sheets
from lexrel.words import number_in, pos_mask


def read_table(
    path: Path,
    builder: LexiconBuilder,
    relation: str | None,
    header: bool | None,
    min_score: float | None,
) -> None:
    sheets, least = read_sheets(path), -math.inf if min_score is None else min_score
    for name, rows in sheets.items():
        if len(sheets) > 1 and all(len(row.filled) < 2 for row in rows):
            builder.notes["sheets without pairs dropped"] += 1
            continue
        meant = (relations.known(name) if len(sheets) > 1 or not relation else None) or relation
        layout = find_layout(path, rows, meant, header)
        # A list may run on past the last column that the header names.
        meant = next(filter(None, reversed(layout.targets.values())), meant)
        scores = [number_in(_cell(row, layout, "score")) for row in layout.rows]
        top = max((score for score in scores if score and score > 0), default=1.0)
        for row, score in zip(layout.rows, scores, strict=True):
            try:
                if _is_accepted(row, layout, score) and (score is None or score >= least):
                    weight = 1 if score is None else max(score / top, 0.01)
                    _add_row(builder, row, layout, meant, weight)
                else:
                    builder.notes["rejected or low-scoring rows dropped"] += 1
            except LexrelError as error:
                raise FileError(path, str(error), row.line) from error


def _add_row(
    builder: LexiconBuilder, row: Row, layout: Layout, relation: str | None, weight: float
) -> None:
    cells, head = row.cells, "".join(row.cells[layout.head : layout.head + 1])
    found = [(name, words) for name, run in layout.runs if (words := [*filter(None, cells[run])])]
    if not head or not found:
        builder.notes["rows without a pair dropped"] += 1
        return
    stated, pos = _cell(row, layout, "relation"), pos_mask(_cell(row, layout, "pos"))
    for named, words in found:
        if not (name := stated or named or relation):
            raise LexrelError(
                "the table does not say how its words are related; name the relation, as in "
                "--lexicon antonym=PATH (relation='antonym'), or add a 'relation' column"
            )
        if layout.lists:
            words = re.split(r"\s*[,;|]\s*", ",".join(words))
        builder.add_if_words(name, head, words, pos, weight)


def _cell(row: Row, layout: Layout, role: str) -> str:
    number = layout.roles.get(role, len(row.cells))
    return row.cells[number] if number < len(row.cells) else ""


def _is_accepted(row: Row, layout: Layout, score: float | None) -> bool:
    if "label" not in layout.roles:
        return score is None or score > 0
    label = re.sub(r"[.,]0+$", "", _cell(row, layout, "label").lower())
    if label not in YES | NO and label != "-1":
        raise LexrelError(f"{label[:40]!r} is neither yes nor no; write yes, no, 1 or 0")
    return label in YES

"""New rows for a taxonomy that is a table: of paths, of levels, of ids, or of plain pairs."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

from lexrel.dropped import Dropped
from lexrel.errors import FileError, LexrelError
from lexrel.files import format_suffix, read_bytes, reading
from lexrel.lexicon import relations
from lexrel.lexicon.layout import TableOptions, find_layout
from lexrel.lexicon.outline import id_mark, read_outlines
from lexrel.lexicon.outline_layout import Outline, find_outline, plain_id
from lexrel.sheets import Sheet, as_text, read_sheets
from lexrel.taxonomy.merging.ids import give_ids
from lexrel.taxonomy.merging.review import Addition, Parent
from lexrel.text import with_lines

Cells: TypeAlias = dict[int | None, str]  # by column; None is a column that the table lacks


def merged_table(source: Path, additions: list[Addition], options: TableOptions) -> bytes:
    """The rows go below the last one, in the first sheet that is a taxonomy."""
    dropped = Dropped(source)
    sheets = read_sheets(source, dropped, options.encoding)
    outlines = [own for sheet in sheets if (own := find_outline(sheet, options))]
    if outlines:
        outline, sheet = outlines[0], outlines[0].sheet
        nodes = read_outlines(outlines, dropped)
        if outline.id is not None or id_mark(outline):
            give_ids(additions, [node.id for node in nodes if " " not in node.id])
            if all(len(node.parents) < 2 for node in nodes):
                _refuse_second_parents(additions)
        found = [_outline_cells(outline, own, p) for own in additions for p in own.parents]
    else:
        sheet = next(own for own in sheets if len(sheets) == 1 or not own.is_one_column)
        found = list(_pair_cells(sheet, additions, options, dropped))
    width = max(len(row.cells) for row in sheet.top)
    rows = [[cells.get(n, "") for n in range(max(width, _last(cells) + 1))] for cells in found]
    if not sheet.separator:
        return _with_workbook_rows(source, sheet.name, rows)
    separator = " " if sheet.is_one_column and not outlines else sheet.separator
    return with_lines(source, _lines(source, rows, separator), options.encoding)


def _last(cells: Cells) -> int:
    return max(number for number in cells if number is not None)


def _refuse_second_parents(additions: list[Addition]) -> None:
    for addition in additions:
        if len(addition.parents) > 1:
            raise LexrelError(
                f"{addition.label!r} has {len(addition.parents)} accepted parents, and in this "
                "taxonomy every concept has one; reject the others"
            )


def _outline_cells(outline: Outline, addition: Addition, parent: Parent | Addition) -> Cells:
    cells: Cells = {outline.id: addition.id, outline.definition: addition.definition}
    path = [*parent.path, addition.label]
    if outline.path is not None:
        if outline.joiner.strip() in addition.label:
            raise LexrelError(f"{addition.label!r} would be read as a path; reword it")
        mark = id_mark(outline)
        cells[outline.path] = (addition.id + mark if mark else "") + outline.joiner.join(path)
    elif outline.levels:
        if len(path) > len(outline.levels):
            raise LexrelError(
                f"{addition.label!r} would be on level {len(path)}, and the taxonomy has "
                f"{len(outline.levels)} columns of levels; add one, or choose another parent"
            )
        cells |= dict(zip(outline.levels, path, strict=False))
    else:
        names_ids = outline.parent_id is None and _names_parents_by_id(outline)
        cells[outline.parent] = parent.id if names_ids else parent.path[-1]
        cells[outline.parent_id] = parent.id
    return cells | {outline.name: addition.label}


def _names_parents_by_id(outline: Outline) -> bool:
    ids = {row.cell(outline.id) for row in outline.rows} - {""}
    return any(plain_id(row.cell(outline.parent)) in ids for row in outline.rows)


def _pair_cells(
    sheet: Sheet, additions: list[Addition], options: TableOptions, dropped: Dropped
) -> Iterator[Cells]:
    layout = find_layout(sheet, options, dropped)
    upward = relations.HYPERNYM, relations.HYPONYM
    stated = {
        relations.known(run.column.relation or options.relation or ""): run.column.number
        for run in reversed(layout.related)
    }
    relation = next((name for name in upward if name in stated), None)
    if relation is None:
        raise FileError(dropped.path, "has no column of parents; name it 'parent' in the header")
    others: Cells = {layout.relation: relation, layout.accept: "yes"}
    if layout.score is not None:
        others[layout.score] = ""
    for addition in additions:
        for parent in addition.parents:
            pair = (addition.label, parent.path[-1])[:: 1 if relation == upward[0] else -1]
            yield others | {layout.word: pair[0], stated[relation]: pair[1]}


def _lines(source: Path, rows: list[list[str]], separator: str) -> list[str]:
    is_spreadsheet = format_suffix(source) in (".csv", ".tsv")
    if separator == " " and any(" " in cell for row in rows for cell in row):
        raise FileError(source, "parts its words with spaces, and a new term has one; use tabs")
    if not is_spreadsheet and all(len(row) == 1 for row in rows):
        return [row[0] for row in rows]
    if format_suffix(source) == ".csv" and all(len(row) == 1 for row in rows):
        separator = ","
    text = io.StringIO()
    guarded = [list(map(as_text, row)) for row in rows] if is_spreadsheet else rows
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(guarded)
    return text.getvalue().split("\n")[:-1]


def _with_workbook_rows(source: Path, name: str, rows: list[list[str]]) -> bytes:
    import openpyxl

    with reading(source, "an xlsx workbook"):
        has_macros = format_suffix(source) == ".xlsm"
        data = io.BytesIO(read_bytes(source))
        workbook = openpyxl.load_workbook(data, keep_vba=has_macros, rich_text=True)
    sheet, packed = workbook[name], io.BytesIO()
    filled = [cell for row in sheet.iter_rows() for cell in row if cell.value is not None]
    numeric = {cell.column for cell in filled if isinstance(cell.value, int)}
    for line, row in enumerate(rows, filled[-1].row + 1):
        for column, text in enumerate(row, 1):
            if column in numeric and text.isdecimal():
                sheet.cell(line, column, int(text))
            elif text:
                sheet.cell(line, column, text).data_type = "s"  # and so never a formula
    workbook.save(packed)
    return packed.getvalue()

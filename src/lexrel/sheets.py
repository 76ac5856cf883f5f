"""Rows of cells from the CSV, TSV and xlsx files that people save, and back."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from lexrel.errors import FileError
from lexrel.files import MAX_TEXT_BYTES, StrPath, format_suffix, read_bytes, reading
from lexrel.text import read_lines
from lexrel.words import MAX_WORD_LENGTH, is_number, tidy

_SEPARATORS = "\t;|,"  # on a tie the earlier wins: words hold the later ones more often
_FORMULA = re.compile(r"'*[=+\-@]")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1b]")
_MAX_CELLS = 50_000_000


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def read_sheets(path: StrPath, one_column: bool = False) -> dict[str, list[Row]]:
    """The rows of each sheet, tidied, less empty rows and # comments. Text is one sheet.

    Where `one_column` is likely, a mark is a separator only if most lines have it.
    """
    is_workbook = format_suffix(path) in (".xlsx", ".xlsm")
    sheets = _workbook_sheets(path) if is_workbook else {"": _text_rows(path, one_column)}
    cleaned = {name: list(_cleaned(rows)) for name, rows in sheets.items()}
    return {name: rows for name, rows in cleaned.items() if rows}


def _cleaned(rows: Iterable[tuple[int, Sequence[str]]]) -> Iterator[Row]:
    for line, raw in rows:
        cells = [tidy(cell) for cell in raw]
        if any(cells) and cells != ["#"] and not cells[0].startswith(("# ", "```")):
            yield Row(line, [c[1:] if c[:1] == "'" and _FORMULA.match(c) else c for c in cells])


def _text_rows(path: StrPath, one_column: bool) -> list[tuple[int, Sequence[str]]]:
    lines = read_lines(path)
    for number, line in enumerate(lines, 1):
        if _CONTROL.search(line):
            raise FileError(
                path, "has a control character, such as a colour code; remove it", number
            )
    if declared := re.fullmatch(r"sep=(.)", lines[0], re.IGNORECASE):  # Excel's hint
        separator, lines[0] = declared[1], ""
    else:
        sample = [re.sub(r'"[^"]*"', "_", line.strip()) for line in lines[:2000] if line.strip()]
        found = {mark: sum(mark in line for line in sample) for mark in _SEPARATORS}
        separator = next(mark for mark in found if found[mark] >= 0.8 * max(found.values()))
        if one_column and 2 * found[separator] <= len(sample):
            separator = "\t"
    rows: list[tuple[int, Sequence[str]]] = []
    quoted = (line.rstrip(" ") + "\n" for line in lines)
    reader = csv.reader(quoted, delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if reader.line_num > start and any(c.count(separator) and "\n" in c for c in cells):
                raise csv.Error("a quotation mark is not closed")
            rows.append((start, cells))
            start = reader.line_num + 1
    except csv.Error as error:
        raise FileError(path, f"{error}; mend this row", start) from error
    return rows


def _workbook_sheets(path: StrPath) -> dict[str, list[tuple[int, Sequence[str]]]]:
    import zipfile

    import openpyxl

    sheets: dict[str, list[tuple[int, Sequence[str]]]] = {}
    with reading(path, "an xlsx workbook"):
        data, cells = io.BytesIO(read_bytes(path)), 0
        if sum(part.file_size for part in zipfile.ZipFile(data).infolist()) > 2 * MAX_TEXT_BYTES:
            raise FileError(path, "unpacks to over 512 MB; save it as CSV")
        for sheet in openpyxl.load_workbook(data, read_only=True, data_only=True):
            sheet.reset_dimensions()
            sheets[sheet.title] = []
            for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
                if (cells := cells + 1 + len(values)) > _MAX_CELLS:
                    raise FileError(path, f"has over {_MAX_CELLS:,} cells; save it as CSV")
                sheets[sheet.title].append((line, [_cell_text(v) for v in values]))
    return sheets


def _cell_text(value: object) -> str:
    if isinstance(value, bool):  # Excel turns the words true and false into these
        return str(value).lower()
    return "" if value is None else str(value)


def read_word_list(path: StrPath) -> list[str]:
    """One word or phrase a row, in order, less a header such as "Term" and any title above it."""
    rows = [row for rows in read_sheets(path, one_column=True).values() for row in rows]
    is_table = format_suffix(path) in (".csv", ".tsv", ".xlsx")
    for at, row in enumerate(rows[:10]):
        names = [cell.lower().removesuffix("s") for cell in row.cells]
        named = [i for i, name in enumerate(names) if name in ("word", "term", "candidate")]
        titled = all(" " in above.filled[0] for above in rows[:at])
        if named and titled and (is_table or len(row.filled) > 1 or not row.filled[0].islower()):
            rows = [Row(line, cells[named[0] :][:1]) for line, cells in rows[at + 1 :]]
            break
    words = []
    for row in rows:
        found = [cell for cell in row.filled if len(row.filled) == 1 or not is_number(cell)]
        if len(found) > 1:
            remedy = "put one on each line, in quotes if it has a comma, or head a column 'term'"
            raise FileError(path, f"has {len(found)} words in a row; {remedy}", row.line)
        if found and len(found[0]) > MAX_WORD_LENGTH:
            raise FileError(path, f"a word has over {MAX_WORD_LENGTH} characters", row.line)
        words += found
    return words


def as_text(cell: object) -> object:
    """A cell that no spreadsheet takes for a formula. Reading removes the guard."""
    return "'" + cell if isinstance(cell, str) and _FORMULA.match(cell) else cell


def write_sheet(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[object]], suffix: str
) -> None:
    """Write CSV, TSV or xlsx, as `suffix` says."""
    guarded = ([as_text(cell) for cell in row] for row in chain([header], rows))
    if suffix == ".xlsx":
        import openpyxl

        workbook = openpyxl.Workbook(write_only=True)
        sheet = workbook.create_sheet()
        for row in guarded:
            sheet.append(row)
        workbook.save(path)
        return
    # Excel reads a .csv as UTF-8 only after a byte-order mark.
    encoding, separator = ("utf-8-sig", ",") if suffix == ".csv" else ("utf-8", "\t")
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator, lineterminator="\n").writerows(guarded)

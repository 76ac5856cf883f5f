"""Rows of cells from the CSV, TSV and xlsx files that people save, and back."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TypeAlias

from lexrel.dropped import Dropped
from lexrel.errors import FileError
from lexrel.files import StrPath, format_suffix
from lexrel.language.words import tidy
from lexrel.text import read_text, split_lines

WORKBOOKS = (".xlsx", ".xlsm")
COMMENT_MARKS = ("# ", "#\t", "```")

_TOP_ROWS = 5000
_SEPARATORS = "\t;|,"  # on a tie the earlier wins: words hold the later ones more often
_NO_SEPARATOR = re.compile(r'"[^"]*"|(?<=\d),(?=\d)')  # quoted text, and 1,2-dichloroethane
_PUNCTUATION = re.compile(r"(?<!\d)[,;|] ")  # but not the mark after an id
_EXCEL_HINT = re.compile(r"sep=(.)$", re.IGNORECASE | re.MULTILINE)
_FORMULA = re.compile(r"'*[=+\-@]")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1b]")

_RawRows: TypeAlias = Iterator[tuple[int, list[str]]]


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, number: int | None) -> str:
        """A cell's text, which is empty if the row or the table lacks that column."""
        return self.cells[number] if number is not None and number < len(self.cells) else ""

    def overflows(self, width: int, usual: int, last_word: int) -> bool:
        """Whether it is too long for a table, as when a word has been cut at its comma.

        Args:
            width: How many columns the table has.
            usual: How many cells most rows have, with the empty ones.
            last_word: The number of the table's last column of words.
        """
        # What was pushed out may be an empty note, whose place the last word has then taken.
        is_pushed = len(self.cells) > max(width, usual) and last_word < width - 1
        return any(self.cells[width - 1 if is_pushed else width :])


class Sheet(NamedTuple):
    """The top rows show a sheet's layout. The rest are read one at a time, and only once."""

    name: str
    top: list[Row]
    rest: Iterator[Row]
    separator: str = ""  # a workbook has none

    @property
    def is_one_column(self) -> bool:
        return all(len(row.filled) == 1 for row in self.top)


def usual_length(rows: Sequence[Row]) -> int:
    """The median number of cells in a row, with the empty ones."""
    lengths = sorted(len(row.cells) for row in rows)
    return lengths[(len(lengths) - 1) // 2] if lengths else 0


def read_sheets(
    path: StrPath, dropped: Dropped, encoding: str | None = None, one_column: bool = False
) -> list[Sheet]:
    """The visible sheets that have rows, less empty rows and # comments. Text is one sheet.

    Args:
        path: A text file or a workbook.
        dropped: Where hidden sheets are counted.
        encoding: That of a text file; see `read_text`.
        one_column: Whether one column is likely, so that a rare comma belongs to its phrase.
    """
    if format_suffix(path) in WORKBOOKS:
        from lexrel.workbooks import read_workbook

        sheets = (_sheet(name, rows) for name, rows in read_workbook(path, dropped).items())
        return [sheet for sheet in sheets if sheet.top]
    return text_sheets(path, read_text(path, encoding), one_column)


def text_sheets(path: StrPath, text: str, one_column: bool = False) -> list[Sheet]:
    """As `read_sheets`, for a file's text that has been read already."""
    control = _CONTROL.search(text)
    if control:
        line = text.count("\n", 0, control.start()) + 1
        raise FileError(path, "has a control character, such as a colour code; remove it", line)
    hint = _EXCEL_HINT.match(text)
    separator = hint[1] if hint else _find_separator(text, one_column)
    sheet = _sheet("", _parse(path, text[hint.end() :] if hint else text, separator), separator)
    return [sheet] if sheet.top else []


def _sheet(name: str, raw_rows: _RawRows, separator: str = "") -> Sheet:
    rows = _tidy_rows(raw_rows)
    return Sheet(name, list(islice(rows, _TOP_ROWS)), rows, separator)


def _tidy_rows(rows: _RawRows) -> Iterator[Row]:
    for line, raw in rows:
        # Most cells are plain words, and sparing them a call makes reading much faster.
        cells = [cell if cell.isalpha() and cell.isascii() else _tidy_cell(cell) for cell in raw]
        if any(cells) and not cells[0].startswith(COMMENT_MARKS) and cells != ["#"]:
            yield Row(line, cells)


@lru_cache(4096)  # scores, labels and the like repeat
def _tidy_cell(cell: str) -> str:
    """A cell without stray spaces or the guard that `as_text` adds. Its line breaks stay."""
    if "\n" in cell:
        return "\n".join(filter(None, map(_tidy_cell, cell.split("\n"))))
    cell = tidy(cell)
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _find_separator(text: str, one_column: bool) -> str:
    """The mark that most lines have. Of two such marks, the one that no space follows."""
    lines = (line.strip(" ").rstrip() for line in islice(split_lines(text), 2000))
    sample = "\n".join(line for line in lines if line and not line.startswith(COMMENT_MARKS))
    sample_lines = _NO_SEPARATOR.sub("_", sample).split("\n")
    if 4 * sum(" > " in line for line in sample_lines) >= len(sample_lines):
        # These are paths, in whose labels a mark with a space after it is only punctuation.
        sample_lines, one_column = [_PUNCTUATION.sub(" ", line) for line in sample_lines], True
    counts = {mark: sum(mark in line for line in sample_lines) for mark in _SEPARATORS}
    likely = [mark for mark in counts if counts[mark] >= 0.8 * max(counts.values())]
    unspaced = (
        mark
        for line in sample_lines
        for mark in likely
        if re.search(re.escape(mark) + r"(?! )", line)
    )
    separator = "\t" if "\t" in likely else next(unspaced, likely[0])
    if one_column and 2 * counts[separator] <= len(sample_lines):
        starts_with_columns = re.search(re.escape(separator) + r"\w", sample_lines[0])
        return separator if starts_with_columns else "\t"
    return separator


def _parse(path: StrPath, text: str, separator: str) -> _RawRows:
    row_lines: list[str] = []

    def lines() -> Iterator[str]:
        # The extra line makes a quotation mark that is left open on the last line show.
        for line in chain(split_lines(text), [""]):
            row_lines.append(line.rstrip(" ") + "\n")
            yield row_lines[-1]

    start = 1
    try:
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if len(row_lines) > 1:  # only flawless quoting may join several lines into a row
                next(csv.reader(row_lines, delimiter=separator, skipinitialspace=True, strict=True))
            yield start, cells
            start += len(row_lines)
            row_lines.clear()
    except csv.Error as error:
        problem = "a quotation mark is not closed" if '"' in row_lines[0] else str(error)
        raise FileError(path, f"{problem}; mend this row", start) from error


def as_text(cell: object) -> object:
    """A cell that no spreadsheet takes for a formula. Reading removes the guard."""
    return "'" + cell if isinstance(cell, str) and _FORMULA.match(cell) else cell


def write_sheet(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[object]], suffix: str
) -> None:
    """Write a table.

    Args:
        path: Where to write.
        header: The names of the columns.
        rows: The cells below them.
        suffix: `.xlsx` or `.csv` for those formats; any other gives TSV.
    """
    guarded = ([as_text(cell) for cell in row] for row in chain([header], rows))
    if suffix == ".xlsx":
        path.write_bytes(_workbook_bytes(guarded))
        return
    # Excel reads a .csv as UTF-8 only after a byte-order mark.
    encoding, separator = ("utf-8-sig", ",") if suffix == ".csv" else ("utf-8", "\t")
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator, lineterminator="\n").writerows(guarded)


def _workbook_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    """Packed in memory, since an archive that fails on disk fails again when it is collected."""
    import openpyxl

    workbook, packed = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = workbook.create_sheet()
    try:
        for row in rows:
            sheet.append(row)
        sheet.close()
    except OSError:
        # The sheet's temporary file would fail again, with a traceback, if it were left open.
        with suppress(Exception):
            sheet.close()
        raise
    workbook.save(packed)
    return packed.getvalue()

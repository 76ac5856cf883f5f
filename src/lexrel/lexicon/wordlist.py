"""Word lists: one word or phrase a row, or one column of a table."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from lexrel.dropped import Dropped
from lexrel.errors import FileError
from lexrel.files import StrPath, format_suffix
from lexrel.language.words import MAX_WORD_LENGTH, is_number
from lexrel.lexicon.cells import split_cell
from lexrel.lexicon.columns import columns_of
from lexrel.lexicon.header import MAX_TITLE_ROWS
from lexrel.lexicon.relations import name_key
from lexrel.sheets import WORKBOOKS, Row, Sheet, read_sheets, usual_length

_LIST_NAMES = ("term", "word", "keyword")
# These count beside other columns.
_COLUMN_NAMES = (*_LIST_NAMES, "headword", "candidate", "name", "label", "query")
_DEFINITION_NAMES = ("definition", "description")


def read_word_list(path: StrPath, encoding: str | None = None) -> list[str]:
    """The words of a list, in order, less a header such as "Term" and a title above that.

    Args:
        path: A text file or a workbook.
        encoding: That of a text file, if it is not UTF-8.
    """
    return [word for word, _ in _entries(path, encoding, ())]


def read_defined_terms(path: StrPath, encoding: str | None = None) -> dict[str, str]:
    """As `read_word_list`, each with what stands beside it under `definition`, if anything."""
    terms: dict[str, str] = {}
    for term, definition in _entries(path, encoding, _DEFINITION_NAMES):
        terms[term] = terms.get(term) or definition
    return terms


def _entries(path: StrPath, encoding: str | None, beside: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each word, and its cell in the column that has one of the names `beside`."""
    dropped, words = Dropped(path), []
    for sheet in read_sheets(path, dropped, encoding, one_column=True):
        for line, cell, other in _word_cells(sheet, dropped, beside):
            for word in split_cell(cell, is_list=False):
                if len(word) > MAX_WORD_LENGTH:
                    problem = f"a word has over {MAX_WORD_LENGTH} characters; shorten it"
                    raise FileError(path, problem, line)
                words.append((word, other))
    dropped.report()
    return words


def _word_cells(
    sheet: Sheet, dropped: Dropped, beside: tuple[str, ...]
) -> Iterator[tuple[int, str, str]]:
    """Each row's line, the cell that holds its word, and that of the column `beside`."""
    found = _find_header(dropped.path, sheet.top[: MAX_TITLE_ROWS + 1])
    if found is None:
        yield from ((line, cell, "") for line, cell in _unnamed_cells(sheet, dropped))
        return
    at, number = found
    header = sheet.top[at]
    dropped.add("title rows", sheet.top[0].line, count=at)
    other = next((n for n, name in enumerate(header.cells) if name_key(name) in beside), None)
    dropped.add("columns beside the words", count=len(header.filled) - 1 - (other is not None))
    width, row_length = len(header.cells), usual_length(sheet.top[at + 1 :])
    for row in chain(sheet.top[at + 1 :], sheet.rest):
        if len(row.cells) > width and row.overflows(width, row_length, number):
            raise _several_words(dropped.path, row)
        if not row.cell(number):
            dropped.add("rows without a word", row.line)
        yield row.line, row.cell(number), row.cell(other)


def _unnamed_cells(sheet: Sheet, dropped: Dropped) -> Iterator[tuple[int, str]]:
    """Beside the words may stand whole columns of numbers, such as ranks or counts."""
    columns = columns_of([], sheet.top)
    numeric = {column.number for column in columns if column.share(is_number) == 1}
    for row in chain(sheet.top, sheet.rest):
        cells = row.filled
        if len(cells) > 1:
            cells = [cell for at, cell in enumerate(row.cells) if cell and at not in numeric]
            if len(cells) != 1:
                raise _several_words(dropped.path, row)
            dropped.add("numbers beside the words", row.line, len(row.filled) - 1)
        yield row.line, cells[0]


def _find_header(path: StrPath, rows: list[Row]) -> tuple[int, int] | None:
    """The numbers of the header's row and of the words' column, if there is a header."""
    wide = [at for at, row in enumerate(rows) if len(row.filled) > 1]
    for at in wide[:2]:
        keys = [name_key(cell) for cell in rows[at].cells]
        numbers = [keys.index(name) for name in _COLUMN_NAMES if name in keys]
        if numbers and not any(map(is_number, rows[at].cells)):
            return at, numbers[0]
        if " " not in "".join(rows[at].cells):  # else it may be a title with a comma
            break

    # In one column any row looks like a title, so only an empty line sets one apart.
    is_table = format_suffix(path) in (".csv", ".tsv", *WORKBOOKS)
    for at, row in enumerate(rows):
        name = row.filled[0]
        is_name = len(row.filled) == 1 and name_key(name) in _LIST_NAMES
        if is_name and (is_table or not name.islower()):
            if at == 0 or row.line > rows[at - 1].line + 1:
                return at, row.cells.index(name)
            if at == 1:
                remedy = "put an empty line below the title, or move the word down"
                raise FileError(path, f"this row may be a header or a word; {remedy}", row.line)
        if " " not in name:  # a title has several words, so the list has begun
            break
    return None


def _several_words(path: StrPath, row: Row) -> FileError:
    remedy = (
        "put one on each line, in quotes if it has a comma, or add a header that names "
        "every column, and one of them 'term'"
    )
    return FileError(path, f"has {len(row.filled)} words in a row; {remedy}", row.line)

"""Word lists: one word or phrase a row, or one column of a table."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from lexrel.dropped import Dropped
from lexrel.errors import FileError
from lexrel.files import StrPath, format_suffix
from lexrel.lexicon.cells import split_cell
from lexrel.lexicon.columns import Role, columns_of
from lexrel.lexicon.header import find_header, find_list_header
from lexrel.sheets import WORKBOOKS, Row, Sheet, read_sheets
from lexrel.words import MAX_WORD_LENGTH, is_number


def read_word_list(path: StrPath, encoding: str | None = None) -> list[str]:
    """The words of a list, in order, less a header such as "Term" and a title above that.

    Args:
        path: A text file or a workbook.
        encoding: That of a text file, if it is not UTF-8.
    """
    dropped, words = Dropped(path), []
    for sheet in read_sheets(path, dropped, encoding, one_column=True):
        for line, cell in _word_cells(sheet, dropped):
            for word in split_cell(cell, is_list=False):
                if len(word) > MAX_WORD_LENGTH:
                    problem = f"a word has over {MAX_WORD_LENGTH} characters; shorten it"
                    raise FileError(path, problem, line)
                words.append(word)
    dropped.report()
    return words


def _word_cells(sheet: Sheet, dropped: Dropped) -> Iterator[tuple[int, str]]:
    """Each row's line, and the cell that holds its word."""
    path = dropped.path
    at = find_header(path, sheet.top, word_columns=1)
    if at is None:
        at = find_list_header(path, sheet.top, format_suffix(path) in (".csv", ".tsv", *WORKBOOKS))
    if at is None:
        yield from _unnamed_cells(sheet, dropped)
        return
    dropped.add("title rows", sheet.top[0].line, count=at)
    header, below = sheet.top[at], sheet.top[at + 1 :]
    columns = columns_of(header.cells, [])
    named = [column for column in columns if column.role is Role.WORD]
    named = named or [column for column in columns if column.is_spare and not column.is_category]
    named = named or [column for column in columns if column.holds_words or column.is_spare]
    number, width = named[0].number, columns[-1].number + 1
    dropped.add("columns beside the words", count=len(columns) - 1)
    for row in chain(below, sheet.rest):
        extra = [cell for cell in row.cells[width:] if cell]
        if extra and number == width - 1:  # the word itself may have been cut at a comma
            raise _several_words(path, row)
        dropped.add("cells past the last column", row.line, len(extra))
        if not row.cell(number):
            dropped.add("rows without a word", row.line)
        yield row.line, row.cell(number)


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


def _several_words(path: StrPath, row: Row) -> FileError:
    remedy = "put one on each line, in quotes if it has a comma, or head a column 'term'"
    return FileError(path, f"has {len(row.filled)} words in a row; {remedy}", row.line)

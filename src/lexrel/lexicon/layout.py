"""Says which column of a table holds what, or refuses a table that could be read two ways.

Under a header, or with `--columns`, only the named columns are read. Without one, a table is two
columns of words with perhaps a relation, score, label or part of speech, or else lists of words.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from lexrel.dropped import Dropped
from lexrel.errors import FileError
from lexrel.lexicon import roles
from lexrel.lexicon.columns import Column, columns_of, stated_names
from lexrel.lexicon.header import find_header
from lexrel.sheets import Row, Sheet

_SPACES = "spaces may part the words here, or belong to a phrase; part them with tabs or commas"


@dataclass(frozen=True)
class TableOptions:
    """What the user said about a table; `read_lexicon` describes each field."""

    relation: str | None = None
    header: bool | None = None
    columns: str | Sequence[str] | None = None
    encoding: str | None = None
    min_score: float | None = None


class Run(NamedTuple):
    """Neighbouring columns of related words that are read alike."""

    column: Column  # the first of them
    cells: slice


@dataclass
class Layout:
    """A sheet's rows below its header, and the numbers of its columns by their role."""

    rows: Iterator[Row]
    header: Row | None
    is_named: bool  # by a header, or by --columns
    width: int | None  # where the columns end, unless lists of words may run on
    word: int
    related: list[Run]
    relation: int | None = None
    score: int | None = None
    accept: int | None = None
    deprecated: int | None = None
    pos: int | None = None

    def cells_past_the_end(self, row: Row) -> int:
        """How many of a row's cells hold something and belong to no column."""
        if self.width is None or len(row.cells) <= self.width:
            return 0
        return sum(map(bool, row.cells[self.width :]))


def find_layout(
    sheet: Sheet, options: TableOptions, dropped: Dropped, is_ratings: bool = False
) -> Layout:
    """The layout of a sheet.

    Args:
        sheet: The sheet, whose rows the layout takes over.
        options: What the user said about the table.
        dropped: Where a title and unread columns are counted. It names the file.
        is_ratings: Whether every row is a rated pair, which nobody accepts or rejects.
    """
    is_spaced = sheet.is_one_column
    if is_spaced:
        sheet = _split_at_spaces(sheet, dropped)
    at = find_header(dropped.path, sheet.top, options.header, options.relation)
    header, top = (None, sheet.top) if at is None else (sheet.top[at], sheet.top[at + 1 :])
    dropped.add("title rows", sheet.top[0].line, count=at or 0)
    names = header.cells if header else []
    if options.columns:
        names = stated_names(options.columns)
    columns = columns_of(names, top)
    needs_score = is_ratings or options.min_score is not None
    try:
        if names:
            roles.settle_named(columns, needs_score)
        else:
            roles.settle_unnamed(columns, len(top), needs_score)
        if names and not options.columns and not is_ratings:
            roles.check_header(columns)
        word, related = roles.word_columns(columns)
        numbers = roles.other_columns(columns)
    except roles.UnclearError as error:
        where = f"in the sheet {sheet.name!r}, " if sheet.name else ""
        remedy = (
            "say which column is which in a header or with --columns (columns=), such as "
            "'word,parent,skip' or 'word,relation,related,score,accept'"
        )
        line = (header or sheet.top[0]).line
        raise FileError(dropped.path, f"{where}{error}; {remedy}", line) from None
    if is_spaced and not names and len(related) > 1:
        raise FileError(dropped.path, _SPACES, top[0].line)

    width = max(column.number for column in columns if column.role or column.name) + 1
    _count_unread([column for column in columns if column.number < width], dropped)
    ends_in_words = related[-1].number == width - 1
    runs_on = ends_in_words and (related[-1].is_plural or not names)
    runs = _runs(related, runs_on)
    rows = chain(top, sheet.rest)
    end = None if runs_on else width
    return Layout(rows, header, bool(names), end, word.number, runs, **numbers)


def _count_unread(columns: list[Column], dropped: Dropped) -> None:
    unread = [column for column in columns if column.cells and not column.role]
    listing = ", ".join(column.name[:40] or f"no. {column.number + 1}" for column in unread)
    dropped.add(f"columns of unknown meaning ({listing})", count=len(unread))


def _runs(related: list[Column], runs_on: bool) -> list[Run]:
    runs: list[Run] = []
    for column in related:
        first = column
        if runs and runs[-1].cells.stop == column.number and runs[-1].column.name == column.name:
            first = runs.pop().column
        stop = None if runs_on and column is related[-1] else column.number + 1
        runs.append(Run(first, slice(first.number, stop)))
    return runs


def _split_at_spaces(sheet: Sheet, dropped: Dropped) -> Sheet:
    """Part a one-column sheet at its spaces, if that gives every row the same columns."""
    width = len(sheet.top[-1].filled[0].split())

    def split(row: Row) -> Row:
        cells = row.filled[0].split()
        if len(row.filled) > 1 or len(cells) not in (1, width):
            raise FileError(dropped.path, _SPACES, row.line)
        return Row(row.line, cells)

    return sheet._replace(top=list(map(split, sheet.top)), rest=map(split, sheet.rest))

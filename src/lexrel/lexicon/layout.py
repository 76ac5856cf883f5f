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
from lexrel.errors import FileError, LexrelError
from lexrel.language.words import is_number, number_in
from lexrel.lexicon import relations
from lexrel.lexicon.cells import is_date, verdict
from lexrel.lexicon.columns import Column, Role, columns_of, stated_names
from lexrel.lexicon.header import find_header
from lexrel.sheets import Row, Sheet, usual_length

_REVIEW_COLUMNS = {"term", "parent", "confidence", "origin"}
_SPACES = "spaces may part the words here, or belong to a phrase; part them with tabs or commas"
_NAME_THE_COLUMNS = (
    "say which column is which in a header or with --columns (columns=), such as "
    "'word,parent,skip', 'word,relation,related,score,accept' or 'level,level,level'"
)


class _UnclearError(LexrelError):
    """A table could be read in two ways, which naming its columns would settle."""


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
    row_length: int = 0  # how many cells most rows have, with the empty ones

    def cells_past_the_end(self, row: Row) -> int:
        """How many of a row's cells hold something and belong to no column."""
        if self.width is None or len(row.cells) <= self.width:
            return 0
        return sum(map(bool, row.cells[self.width :]))

    def may_be_shifted(self, row: Row) -> bool:
        """Whether a stray separator, as in `Washington, D.C.,city`, may have moved the words."""
        if self.width is None:
            return False
        last_word = max(self.word, self.related[-1].column.number)
        # Scores and labels in their places behind the words show that those are in theirs.
        in_place = [
            read(row.cell(number)) is not None
            for number, read in ((self.score, number_in), (self.accept, verdict))
            if number is not None and number > last_word and row.cell(number)
        ]
        is_anchored = bool(in_place) and all(in_place)
        return not is_anchored and row.overflows(self.width, self.row_length, last_word)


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
    header_cells = header.cells if header else []
    names = stated_names(options.columns) if options.columns else header_cells
    columns = columns_of(names, top)
    has_min_score = options.min_score is not None
    try:
        if names:
            _settle_named([c for c in columns if c.number < len(names)], is_ratings)
        else:
            _settle_unnamed(columns, len(top), needs_score=is_ratings or has_min_score)
        if header and not options.columns and not is_ratings:
            _check_header(columns, has_min_score)
        word, related = _word_columns(columns)
        numbers = _other_columns(columns)
    except _UnclearError as error:
        where = f"in the sheet {sheet.name!r}, " if sheet.name else ""
        line = (header or sheet.top[0]).line
        raise FileError(dropped.path, f"{where}{error}; {_NAME_THE_COLUMNS}", line) from None
    if is_spaced and not names and len(related) > 1:
        raise FileError(dropped.path, _SPACES, top[0].line)

    row_length = usual_length(top)
    last = max(column.number for column in columns if column.role or column.name)
    # --columns may name only the first columns, so the header or the rows show the width.
    width = max(last + 1, len(header_cells) or row_length)
    _count_unread([column for column in columns if column.number < width], dropped)
    if names:  # a last list may run on, but of two lists nothing would tell which one has
        lists = {column.name for column in related if column.is_plural}
        runs_on = related[-1].number == last and lists == {related[-1].name}
    else:
        runs_on = related[-1] is columns[-1]
    return Layout(
        chain(top, sheet.rest),
        header,
        is_named=bool(names),
        width=None if runs_on else width,
        word=word.number,
        related=_runs(related, runs_on),
        row_length=row_length,
        **numbers,
    )


def _split_at_spaces(sheet: Sheet, dropped: Dropped) -> Sheet:
    """Part a one-column sheet at its spaces, if that gives every row the same columns."""
    width = len(sheet.top[-1].filled[0].split())

    def split(row: Row) -> Row:
        cells = row.filled[0].split()
        if len(row.filled) > 1 or len(cells) not in (1, width):
            raise FileError(dropped.path, _SPACES, row.line)
        return Row(row.line, cells)

    return sheet._replace(top=list(map(split, sheet.top)), rest=map(split, sheet.rest))


def _settle_named(columns: list[Column], is_ratings: bool) -> None:
    """Settle the roles that names leave open."""
    for at, column in enumerate(columns):
        before = columns[max(at - 1, 0)]
        if not column.name and before.role is Role.RELATED and before.is_plural:
            column.name, column.role, column.relation = before.name, before.role, before.relation
        elif column.role is Role.ACCEPT and column.role_by_content() is Role.RELATION:
            column.role = Role.RELATION  # `label` names either
        elif not column.role and at == 0 and column.counts_rows:
            column.role = Role.SKIP
    _complete_pair(columns)
    if is_ratings and all(column.role is not Role.SCORE for column in columns):
        for column in columns:
            if column.name and not column.role and column.is_numeric:
                column.role = Role.SCORE


def _complete_pair(columns: list[Column]) -> None:
    """Where a header names too few columns of words, take the only others that can be meant."""
    named = [column for column in columns if column.holds_words]
    stated = [column.relation for column in named if column.relation]
    is_inverse_pair = len(set(stated)) == 2 and relations.inverse(stated[0]) == stated[-1]
    lacks_word = len(stated) == len(named) and not is_inverse_pair
    missing = max(2 - len(named), int(lacks_word))
    others = [column for column in columns if column.is_spare]
    if len(others) < missing:
        unknown = [c for c in columns if c.name and not c.role and not c.is_spare]
        others += [column for column in unknown if column.role_by_content() is Role.RELATED]
    if not missing or not others:
        return
    if len(others) > missing:
        raise _UnclearError(f"{others[0]} or {others[-1]} could hold the words")
    for column in others:
        column.role = Role.WORD
    categories = [column for column in others if column.is_category]
    if len(categories) == 1 and not stated:
        categories[0].role, categories[0].relation = Role.RELATED, relations.HYPERNYM


def _check_header(columns: list[Column], has_min_score: bool) -> None:
    """Refuse ids in place of words, and an unknown column that may say which rows count."""
    is_review = {column.key for column in columns} > _REVIEW_COLUMNS
    roles = {column.role for column in columns}
    for column in columns:
        if column.role is Role.RELATED and column.share(is_number) == 1:
            raise _UnclearError(f"{column} holds numbers, which may be words or ids")
        if column.role or Role.ACCEPT in roles:
            continue
        if (is_review and column.name) or column.role_by_content() is Role.ACCEPT:
            raise _UnclearError(f"{column} may accept rows, reject them, or be a remark")
        may_reject = column.share(_is_zero_or_less) or (has_min_score and column.is_numeric)
        if may_reject and Role.SCORE not in roles:
            raise _UnclearError(f"{column} may hold scores, some of which would reject a row")


def _is_zero_or_less(cell: str) -> bool:
    score = number_in(cell)
    return score is not None and score <= 0


def _settle_unnamed(columns: list[Column], rows: int, needs_score: bool) -> None:
    """Give each column of a table without a header the role that its cells show."""
    words: list[Column] = []
    for column in columns:
        is_ragged_end = len(words) > 2 and len(column.cells) < rows
        if is_ragged_end or (len(columns) < 3 and not column.is_numeric):
            column.role = Role.RELATED
        else:
            column.role = _unnamed_role(column, len(words), rows, needs_score)
        if column.role is Role.RELATED:
            words.append(column)
    if len(words) < 3:
        return
    # Three columns of words are headwords with lists, unless something speaks against that.
    if any(column.role in (Role.SCORE, Role.ACCEPT) for column in columns):
        raise _UnclearError("the table has scores or labels, and over two columns of words")
    for column in words[1:]:
        repeats_itself = len(column.cells) == rows >= 3 * len(set(column.cells))
        if repeats_itself and len(columns) <= 4:
            raise _UnclearError(f"{column} may hold related words or the names of relations")


def _unnamed_role(column: Column, words_before: int, rows: int, needs_score: bool) -> Role | None:
    role = column.role_by_content()
    if not words_before and column.counts_rows:
        return Role.SKIP
    if role is Role.SCORE or (needs_score and column.is_numeric):
        return Role.SCORE if words_before or needs_score else None  # ids, most likely
    if role is Role.ACCEPT:
        # Yes and no are words too. They are labels only where they follow a pair.
        has_both = {True, False} <= set(map(verdict, column.cells))
        if words_before >= 2 and (has_both or 2 * len(column.cells) > rows):
            return Role.ACCEPT
        if words_before >= 2 or has_both:
            raise _UnclearError(f"{column} may accept rows or hold related words")
        return None if column.is_numeric else Role.RELATED
    if words_before >= 2 and column.share(is_date) == 1:
        return None
    return role if len(column.cells) == rows else Role.RELATED


def _word_columns(columns: list[Column]) -> tuple[Column, list[Column]]:
    """The column of headwords, and the columns of words that are related to them."""
    words = [column for column in columns if column.holds_words]
    if len(words) < 2:
        raise _UnclearError(
            "a table needs two columns of words, set apart by tabs, commas or semicolons"
        )
    plain = [column for column in words if not column.relation]
    if 1 < len(plain) < len(words):
        raise _UnclearError(f"nothing says how {plain[1]} is related to {plain[0]}")
    heads = [column for column in plain if column.role is Role.WORD]
    word = (heads or plain or words)[0]
    return word, [column for column in words if column is not word]


def _other_columns(columns: list[Column]) -> dict[str, int]:
    """The number of each column that holds no words, by its role."""
    numbers: dict[str, int] = {}
    for column in columns:
        if column.role and column.role is not Role.SKIP and not column.holds_words:
            if column.role in numbers:
                raise _UnclearError(f"two columns could hold the {column.role}")
            numbers[column.role.value] = column.number
    return numbers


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

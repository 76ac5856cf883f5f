"""Finds a table's header. It can only stand at the top, below at most a title."""

from __future__ import annotations

from lexrel.errors import FileError
from lexrel.files import StrPath
from lexrel.language.words import is_number
from lexrel.lexicon import relations
from lexrel.lexicon.cells import is_placeholder, verdict
from lexrel.lexicon.columns import Column, Role, columns_of
from lexrel.sheets import Row

MAX_TITLE_ROWS = 10

# These names are just as good a pair of opposites.
_OPPOSITES = [
    {"head", "tail"}, {"left", "right"}, {"from", "to"}, {"subject", "object"}, {"first", "second"},
    {"parent", "child"}, {"part", "whole"}, {"synonym", "antonym"}, {"source", "target"},
]  # fmt: skip
# One of these in the first row is likelier to name a column than to be a word of a pair.
_TELLTALES = {
    "word", "term", "headword", "keyword", "name", "category", "subcategory", "parent", "broader",
    "narrower", "synonym", "antonym", "hypernym", "hyponym", "kind", "canonical", "preflabel",
    "begriff", "oberbegriff",
}  # fmt: skip


def find_header(
    path: StrPath, rows: list[Row], header: bool | None, relation: str | None
) -> int | None:
    """Which of a sheet's top rows is its header, if any is. What stands above it is a title.

    Args:
        path: The file, for errors.
        rows: The top rows.
        header: Whether there is a header, if the user said so.
        relation: What the table's pairs are, if the user said so.
    """
    wide = [at for at, row in enumerate(rows[: MAX_TITLE_ROWS + 1]) if len(row.filled) > 1]
    if header is False or not wide:
        return None
    first = wide[0]
    # A title with a comma in it has several cells, so the header may be the next wide row.
    may_be_title = " " in "".join(rows[first].cells)
    for at in wide[: 2 if may_be_title else 1]:
        if _names_columns(rows[at], rows[at + 1 :]):
            # Below what may itself be a pair, the row may be a pair of any relation.
            kind = relation if at == first else relations.ANTONYM
            if header is None and _may_be_pair(rows[at], kind):
                raise _unclear(path, rows[at])
            return at

    if header:
        return first
    if _differs_from_pairs(rows[first], rows[first + 1 :][:200]):
        raise _unclear(path, rows[first])
    return None


def _unclear(path: StrPath, row: Row) -> FileError:
    return FileError(
        path,
        "this row may be a header or a pair; pass --header or --no-header (header=True or False), "
        "and --columns (columns=) to say which column is which",
        row.line,
    )


def _names_columns(row: Row, below: list[Row]) -> bool:
    """Whether a row names two columns of words, and holds nothing that only data would."""
    columns = [column for column in columns_of(row.cells, below[:50]) if column.name]
    if any(is_number(column.name) or _is_relation_cell(column) for column in columns):
        return False
    words = [column for column in columns if column.holds_words or column.is_spare]
    known = [column for column in columns if column.role or column.is_spare]
    starts_with_words = words[:2] == columns[:2]
    states_relation = any(column.relation or column.is_category for column in words)
    is_convincing = 2 * len(known) > len(columns) or starts_with_words or states_relation
    return len(words) >= 2 and is_convincing


def _is_relation_cell(column: Column) -> bool:
    """Whether a column's supposed name is just the first of its relations, as in `a,IsA,b`."""
    return bool(column.relation) and column.share(relations.known) > 0.6


def _may_be_pair(row: Row, relation: str | None) -> bool:
    """Whether names that lexrel knows could also be related words, as `word,term` could."""
    columns = [Column.named(0, name) for name in row.filled]
    known = [column for column in columns if column.role or column.is_spare]
    if {column.name.lower() for column in known} in _OPPOSITES:
        return relations.known(relation or "") == relations.ANTONYM
    # A header's names differ in what they say, and a pair's are two words for the same thing.
    meanings = {
        (column.is_category, Role.WORD if column.is_spare else column.role, column.relation)
        for column in known
    }
    return len(meanings) == 1 and len({column.key for column in known}) > 1


def _differs_from_pairs(row: Row, below: list[Row]) -> bool:
    """Whether a row may be a header of names that lexrel does not know. Only the user can say."""
    columns = columns_of(row.cells, below)
    return (
        any(_heads_values(column, len(below)) for column in columns)
        or any(map(_is_telltale, columns[:3]))
        or _stands_out(row, below)
    )


def _heads_values(column: Column, rows: int) -> bool:
    """Whether a word stands over a full column of numbers, or of yes and no."""
    name = column.name
    if not name or is_number(name) or is_placeholder(name) or verdict(name) is not None:
        return False
    values = column.share(lambda cell: is_number(cell) or verdict(cell) is not None)
    is_full = len(column.cells) == rows
    return values == 1 and is_full and (rows > 1 or column.role is not None)


def _is_telltale(column: Column) -> bool:
    return column.key in _TELLTALES and bool(column.cells) and not _is_relation_cell(column)


def _stands_out(first: Row, below: list[Row]) -> bool:
    """Whether a row is numbered, as `col1,col2` is, or is the only one with capitals."""
    names = [cell for cell in first.filled if not is_number(cell)]
    stems = {name.rstrip("0123456789") for name in names[:2]}
    is_numbered = len(stems) == 1 and len(set(names[:2])) > 1
    has_capitals = all(name[0].isupper() for name in names)
    others_have = any(all(cell[0].isupper() for cell in row.filled[:2]) for row in below)
    return len(names) > 1 and (is_numbered or (has_capitals and len(below) > 1 and not others_have))

"""Finds a table's header. It can only stand at the top, below at most a title."""

from __future__ import annotations

from lexrel.errors import FileError
from lexrel.files import StrPath
from lexrel.lexicon import relations
from lexrel.lexicon.cells import is_placeholder, verdict
from lexrel.lexicon.columns import Column, Role, columns_of
from lexrel.sheets import Row
from lexrel.words import is_number

_MAX_TITLE_ROWS = 10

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
    path: StrPath,
    rows: list[Row],
    header: bool | None = None,
    relation: str | None = None,
    word_columns: int = 2,
) -> int | None:
    """Which of a sheet's top rows is its header, if any is. What stands above it is a title.

    Args:
        path: The file, for errors.
        rows: The top rows.
        header: Whether there is a header, if the user said so.
        relation: What the table's pairs are, if the user said so.
        word_columns: How many columns of words a header has to name.
    """
    wide = [at for at, row in enumerate(rows[: _MAX_TITLE_ROWS + 1]) if len(row.filled) > 1]
    if header is False or not wide:
        return None
    first = wide[0]
    if _names_columns(rows[first], rows[first + 1 :], word_columns):
        if header is None and word_columns > 1 and _may_be_pair(rows[first], relation):
            raise _unclear(path, rows[first])
        return first

    # A title with a comma in it has several cells, so the header may be the next wide row.
    if len(wide) > 1 and " " in "".join(rows[first].cells):
        second = wide[1]
        if _names_columns(rows[second], rows[second + 1 :], word_columns):
            if header is None and _may_be_pair(rows[second], relations.ANTONYM):
                raise _unclear(path, rows[second])
            return second

    if word_columns == 1:
        return None
    below = rows[first + 1 :][:200]
    columns = columns_of(rows[first].cells, below)
    value_columns = [column for column in columns if _heads_values(column, len(below))]
    stands_out = _stands_out(rows[first], below)
    if header or any(column.role or stands_out for column in value_columns):
        return first
    if value_columns or stands_out or any(map(_is_telltale, columns[:3])):
        raise _unclear(path, rows[first])
    return None


def find_list_header(path: StrPath, rows: list[Row], is_table: bool) -> int | None:
    """Which row, if any, heads a list of one column with `word` or `term`.

    Any row of a list looks like a title, so only an empty line sets one apart.

    Args:
        path: The file, for errors.
        rows: The top rows.
        is_table: Whether the file is a table by its suffix. In plain text, `term` is a word.
    """
    for at, row in enumerate(rows[: _MAX_TITLE_ROWS + 1]):
        name = row.filled[0]
        is_set_apart = at == 0 or row.line > rows[at - 1].line + 1
        is_name = relations.name_key(name) in ("word", "term", "keyword") and len(row.filled) == 1
        if is_name and (is_table or not name.islower()):
            if is_set_apart:
                return at
            if at == 1:
                remedy = "put an empty line below the title, or move the word down"
                raise FileError(path, f"this row may be a header or a word; {remedy}", row.line)
        if " " not in name:  # a title has several words, so the list has begun
            break
    return None


def _unclear(path: StrPath, row: Row) -> FileError:
    return FileError(
        path,
        "this row may be a header or a pair; pass --header or --no-header (header=True or False), "
        "and --columns (columns=) to say which column is which",
        row.line,
    )


def _names_columns(row: Row, below: list[Row], word_columns: int) -> bool:
    """Whether a row names enough columns of words, and holds nothing that only data would."""
    columns = [column for column in columns_of(row.cells, below[:50]) if column.name]
    if any(is_number(column.name) or _is_relation_cell(column) for column in columns):
        return False
    words = [column for column in columns if column.holds_words or column.is_spare]
    known = [column for column in columns if column.role or column.is_spare]
    starts_with_words = words[:word_columns] == columns[:word_columns]
    states_relation = any(column.relation or column.is_category for column in words)
    is_convincing = 2 * len(known) > len(columns) or starts_with_words or states_relation
    return len(words) >= word_columns and is_convincing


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

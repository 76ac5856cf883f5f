"""Recognises a table that is a taxonomy, and says which of its columns holds what.

A row is a concept, placed by its path (`A > B > C`), by a column a level, or by its parent.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

from lexrel.language.words import fold, is_number
from lexrel.lexicon import relations
from lexrel.lexicon.columns import Column, Role, columns_of
from lexrel.lexicon.header import MAX_TITLE_ROWS
from lexrel.lexicon.layout import TableOptions
from lexrel.sheets import Row, Sheet

# What a header's name says, once it is in lower case and without spaces or a last s.
_THING = "(?:category|concept|term|node|clas|class|topic|taxonomy|item|unique)?"
_ID = "(?:id|code|uri|url|key|identifier|notation)"
_NAMES = {
    "parent_id": f"(?:parent|broader){_THING}{_ID}|pid|{_ID}parent",
    "id": _THING + _ID,
    "parent": f"(?:parent|broader){_THING}(?:name|label)?",
    "name": f"{_THING}(?:name|label|title)|term|concept|preflabel|preferred(?:label|term|name)",
    "path": f"(?:full)?{_THING}path|breadcrumb|hierarchy|fullname|taxonomy",
    "definition": "definition|description|scopenote|glos",
    "other_labels": "synonym|alias|aliase|alia|alt(?:ernative)?(?:label|name|term)|otherlabel",
    "level": r"(?:category)?(?:level|lvl|l|tier|cat|category|subcategory|ebene|niveau|nivel)\d+"
    r"(?:name|category)?|level|(?:top|main|sub|subsub|subsubsub)?category|toplevel|department"
    r"|subdepartment|division|segment|section|subsection|aisle|kingdom|phylum|order|family|genu"
    r"|specie|(?:sub)?(?:group|clas|type)",
}
_SPACED_MARK, _BARE_MARK = re.compile(r" (?:>>?|›|») "), re.compile(r"(?<![=\->])[>›»](?![=>])")


@dataclass
class Outline:
    """A sheet's rows below any header, and the numbers of its columns by their role."""

    sheet: Sheet
    rows: list[Row] = field(default_factory=list)
    title_rows: int = 0
    width: int = 0
    id: int | None = None
    name: int | None = None
    parent: int | None = None  # holds the parent's id or its label
    parent_id: int | None = None
    path: int | None = None
    joiner: str = ""  # of a path's labels
    levels: list[int] = field(default_factory=list)
    definition: int | None = None
    other_labels: int | None = None
    deprecated: int | None = None


def find_outline(sheet: Sheet, options: TableOptions) -> Outline | None:
    """None for a table of pairs, whose rows are then still unread."""
    top, found, start = sheet.top, None, 0
    headers = [] if options.header is False else top[: MAX_TITLE_ROWS + 1]
    if options.columns:
        names = options.columns.split(",") if isinstance(options.columns, str) else options.columns
        is_header = [_named(sheet, row.cells, top[n + 1 :]) for n, row in enumerate(headers[:1])]
        start = int(bool(options.header or any(is_header)))
        found = _named(sheet, [str(name) for name in names], top[start:])
    else:
        for start, row in enumerate(headers, 1):
            found = _named(sheet, row.cells, top[start:])
            if found or _names_pairs(row):
                break
        else:
            start = int(bool(options.header))
            found = _unnamed(sheet, top[start:])
    if found:
        found.rows, found.title_rows = list(chain(top[start:], sheet.rest)), max(start - 1, 0)
        found.width = max(len(row.cells) for row in top)
    return found


def _role_of(name: str) -> str | None:
    key = relations.name_key(name)
    role = next((role for role, names in _NAMES.items() if re.fullmatch(names, key)), None)
    return role or ("deprecated" if Column.named(0, name).role is Role.DEPRECATED else None)


def _names_pairs(row: Row) -> bool:
    """Whether a row is the header of a table of pairs."""
    columns = [Column.named(0, name) for name in row.filled]
    words = [column for column in columns if column.holds_words or column.is_spare]
    return len(words) == len(columns) > 1 or any(column.relation for column in words[1:])


def _named(sheet: Sheet, names: Sequence[str], rows: list[Row]) -> Outline | None:
    outline, roles = Outline(sheet), [_role_of(name) for name in names]
    if not any(roles):
        return None
    columns = {column.number: column for column in columns_of(names, rows[:500])}
    if any(column.role in (Role.ACCEPT, Role.RELATION) and not roles[column.number]
           for column in columns.values() if column.name):  # fmt: skip
        return None
    for number, role in enumerate(roles):
        if role == "level" and not columns[number].is_numeric:
            outline.levels.append(number)
        elif role and role != "level" and getattr(outline, role) is None:
            setattr(outline, role, number)
    has_parent = (outline.parent, outline.parent_id) != (None, None)
    if has_parent:
        if outline.name is None and len(outline.levels) == 1:  # id, parent id, category
            outline.name = outline.levels[0]
        outline.levels, outline.path = [], None
        return outline if _is_list_of_concepts(outline, columns, roles) else None
    for place in (outline.path, *outline.levels, outline.name):
        if place is not None and (joiner := _joiner(columns[place].cells)):
            outline.path, outline.joiner = place, joiner
            outline.name, outline.levels = None if place == outline.name else outline.name, []
            others = [c for c in columns.values() if c.number != place]
            return None if any(_are_members(c, outline, rows) for c in others) else outline
    numbered = [n for n in outline.levels if re.search(r"\d|^level$", names[n].strip().lower())]
    outline.path = outline.name = None
    return outline if len(outline.levels) > 2 or len(numbered) > 1 else None


def _is_list_of_concepts(
    outline: Outline, columns: dict[int, Column], roles: list[str | None]
) -> bool:
    """Whether a table of terms and parents says more than its pairs do."""
    if outline.name is None:
        return False
    if outline.id is not None and outline.parent_id is not None:
        return True
    if outline.id is not None and outline.parent is not None:
        ids, names = (set(columns[number].cells) for number in (outline.id, outline.name))
        parents = columns[outline.parent]
        if parents.share(lambda cell: plain_id(cell) in ids) > parents.share(names.__contains__):
            return True
        if len(ids) > len(names):  # the ids number the pairs, and not the terms
            return False
    says_more = (outline.id, outline.definition) != (None, None)
    return says_more and outline.parent is not None and all(roles)


def _are_members(column: Column, outline: Outline, rows: list[Row]) -> bool:
    """Whether a column holds things that are filed under the paths, as a list of products does."""
    if not column.name or not (column.holds_words or column.is_spare) or column.is_category:
        return False
    if column.number == outline.other_labels:
        return False
    return not all(row.cell(outline.path).endswith(row.cell(column.number)) for row in rows[:50])


def _joiner(cells: list[str]) -> str:
    """What parts the labels of paths, if that is what these cells are."""
    for mark, least in ((_SPACED_MARK, 0.25), (_BARE_MARK, 0.5)):
        found = [own[0] for own in map(mark.search, cells) if own]
        if found and len(found) >= least * len(cells):
            return found[0]
    return ""


def _unnamed(sheet: Sheet, rows: list[Row]) -> Outline | None:
    columns = columns_of([], rows[:500])
    ids = [c for c in columns if c.share(_is_id) > 0.95]
    texts = [c for c in columns if c not in ids]
    own_ids = [c for c in ids if len(set(c.cells)) == len(c.cells) >= 0.9 * len(rows[:500])]
    id = own_ids[0].number if own_ids else None
    if len(texts) == 1 and (joiner := _joiner(texts[0].cells)):
        return Outline(sheet, id=id, path=texts[0].number, joiner=joiner)
    if len(texts) == 1 and len(ids) == 2 and own_ids:
        parents = next(column for column in ids if column.number != id)
        known = {row.cell(id) for row in rows}
        if parents.share(lambda cell: plain_id(cell) in known) >= 0.5:
            return Outline(sheet, id=id, parent_id=parents.number, name=texts[0].number)
    levels = [column.number for column in texts]
    if len(levels) + bool(own_ids) > 2 and _extend_each_other(rows[:500], levels):
        return Outline(sheet, id=id, levels=levels)
    return None


def plain_id(cell: str) -> str:
    """A column of whole numbers with gaps is often saved as decimals."""
    return re.sub(r"^(\d+)\.0$", r"\1", cell)


def _is_id(cell: str) -> bool:
    return is_number(cell) or re.fullmatch(r"[A-Za-z]{0,8}[-_:.]?\d[\d.\-]*", cell) is not None


def _extend_each_other(rows: list[Row], levels: list[int]) -> bool:
    """Whether each row is another one with one more cell, or else stands alone in its column."""
    paths = [tuple(filter(None, (fold(row.cell(n)) for n in levels))) for row in rows]
    if all(len(path) <= 1 for path in paths):
        return True
    known, deeper = set(paths), [path for path in paths if len(path) > 1]
    return sum(path[:-1] in known for path in deeper) >= 0.9 * len(deeper)

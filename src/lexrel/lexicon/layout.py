"""Works out what each column of a person's table holds, or says why that is unclear."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import filterfalse
from pathlib import Path

from lexrel.errors import FileError
from lexrel.lexicon import relations
from lexrel.sheets import Row
from lexrel.words import is_number, pos_mask

YES = {"1", "true", "yes", "y", "x", "ok", "accept", "accepted", "✓", "✔", "ja", "wahr"}
NO = {"0", "false", "no", "n", "reject", "rejected", "-", "nein", "falsch", ""}

_ROLE_NAMES = {
    "word": "word term headword lemma entry concept query x a b y source target head tail from to "
    "subject object left right first second related worda wordb w wort begriff",
    "relation": "relation rel relationtype relationship type predicate",
    "score": "score weight confidence similarity strength probability",
    "label": "label accept accepted gold correct",
    "pos": "pos partofspeech",
    "other": "id note comment remark origin rank frequency count date example definition",
}
_ROLES = {relations.name_key(n): role for role, names in _ROLE_NAMES.items() for n in names.split()}
_SECOND = re.compile(r"related|target|tail|to|object|right|second|(word)?b|y|\D+2")  # of a pair
# Headers that are just as good a pair of opposites.
_ALSO_WORDS = [
    {"head", "tail"}, {"left", "right"}, {"from", "to"}, {"subject", "object"}, {"first", "second"},
    {"parent", "child"}, {"part", "whole"}, {"synonym", "antonym"}, {"source", "target"},
]  # fmt: skip
_CHOOSE = "pass --header or --no-header (header=True or False)"


@dataclass
class Layout:
    """Column numbers by role, and the rows below the header."""

    rows: list[Row]
    head: int = 0
    targets: dict[int, str | None] = field(default_factory=dict)  # and the relation in its name
    roles: dict[str, int] = field(default_factory=dict)
    lists: bool = False  # whether a cell may hold several words

    @cached_property
    def runs(self) -> list[tuple[str | None, slice]]:
        """The targets, as runs of neighbouring columns that are named for the same relation."""
        runs: list[tuple[str | None, slice]] = []
        for number, name in self.targets.items():
            goes_on = runs and runs[-1][0] == name and runs[-1][1].stop == number
            runs.append((name, slice(runs.pop()[1].start if goes_on else number, number + 1)))
        return runs


def find_layout(path: Path, rows: list[Row], relation: str | None, header: bool | None) -> Layout:
    rows = _space_separated(path, rows)
    at = _header_row(path, rows, relation, header)
    names = [] if at is None else rows[at].cells
    if at is not None:
        rows = rows[at + 1 :]
    columns: dict[int, list[str]] = {}
    for row in rows:
        for number, cell in enumerate(row.cells):
            if cell:
                columns.setdefault(number, []).append(cell)
    layout = Layout(rows)
    words: list[int] = []
    for number in sorted(columns.keys() | {n for n, name in enumerate(names) if _role(name)}):
        named = _role(names[number]) if number < len(names) else None
        role = named or _role_by_content(columns.get(number, []), number, columns, len(rows))
        if named == "word" and len(words) > 1 and names[number].lower() == "source":
            role = "other"
        if role == "label" and named and _are_relations(columns.get(number, [""])):
            role = "relation"
        if role in ("word", "related"):
            words.append(number)
        elif role != "other" and (words or named or role == "relation"):
            if role in layout.roles:
                remedy = f"add a header that names one of them '{role}' and the other 'note'"
                raise FileError(path, f"two columns could hold the {role}; {remedy}", rows[0].line)
            layout.roles[role] = number
    if len(words) < 2:
        raise FileError(path, "needs two columns of words, set apart by tabs, commas or semicolons")
    words.sort(
        key=lambda n: n < len(names) and bool(_SECOND.fullmatch(relations.name_key(names[n])))
    )
    named_for = {n: relations.known(names[n]) if n < len(names) else None for n in words}
    layout.head = next((n for n in words if not named_for[n]), words[0])
    layout.targets = {n: named_for[n] for n in words if n != layout.head}
    layout.lists = any(n < len(names) and names[n].lower().endswith("s") for n in layout.targets)
    _check_extra_columns(path, layout, names, columns)
    return layout


def _role(name: str) -> str | None:
    if relations.known(name):
        return "related"
    return _ROLES.get(relations.name_key(re.sub(r"(?<=\D)\d+$", "", name)))


def _are_relations(cells: list[str]) -> bool:
    known = (count for cell, count in Counter(cells).items() if relations.known(cell))
    return sum(known) > 0.6 * len(cells)


def _role_by_content(
    cells: list[str], number: int, columns: dict[int, list[str]], rows: int
) -> str:
    numeric = sum(map(is_number, filterfalse(str.isalpha, cells))) > 0.5 * len(cells)
    if len(columns) < 3:
        return "score" if numeric else "word"
    labels = YES | NO | {"0.0", "1.0", "0,0", "1,0"}
    if number > min(columns) + 1 and all(cell.lower() in labels for cell in cells):
        return "label" if numeric or len(cells) == rows else "word"
    if numeric:
        return "score"
    if len(cells) == rows and _are_relations(cells):
        return "relation"
    return "pos" if len(cells) == rows and all(map(pos_mask, cells)) else "word"


def _header_row(
    path: Path, rows: list[Row], relation: str | None, header: bool | None
) -> int | None:
    """Where the header is. What stands above it is a title."""
    wide = [at for at, row in enumerate(rows[:12]) if len(row.filled) > 1]
    if header is False or not wide:
        return None
    for at in wide:
        roles = [_role(cell) for cell in rows[at].filled]
        words = sum(role in ("word", "related") for role in roles)
        titles = all(len(rows[above].filled) != len(roles) for above in wide if above < at)
        sentences = all(" " in "".join(rows[above].filled) for above in wide if above < at)
        if words < 2 or not (titles or sentences) or 2 * roles.count(None) >= len(roles):
            continue
        doubtful = {cell.lower() for cell in rows[at].filled} in _ALSO_WORDS
        if doubtful and header is None and relation and relations.known(relation) == "antonym":
            raise FileError(path, f"this row may be a header or a pair; {_CHOOSE}", rows[at].line)
        return at
    first, rest = rows[wide[0]], rows[wide[0] + 1 :][:200]
    if header or _heads_numbers(first, rest):
        return wide[0]
    if _stands_out(first, rest):
        raise FileError(path, f"this row may be a header or a pair; {_CHOOSE}", first.line)
    return None


def _heads_numbers(first: Row, rest: list[Row]) -> bool:
    """Whether a word in `first` stands over a column of numbers."""
    return bool(rest) and any(
        cell and not is_number(cell) and all(is_number("".join(r.cells[n : n + 1])) for r in rest)
        for n, cell in enumerate(first.cells)
    )


def _stands_out(first: Row, rest: list[Row]) -> bool:
    """Whether `first` looks like names of columns that lexrel does not know."""
    names = [cell for cell in first.filled if not is_number(cell)]
    capitals = all(cell[0].isupper() for cell in names)
    others = [row for row in rest if all(cell[0].isupper() for cell in row.filled[:2])]
    numbered = len({cell.rstrip("0123456789") for cell in names[:2]}) == 1 and len(set(names)) > 1
    return len(names) > 1 and (numbered or (capitals and len(rest) > 1 and not others))


def _check_extra_columns(
    path: Path, layout: Layout, names: list[str], columns: dict[int, list[str]]
) -> None:
    """A third column of words is a list of related words, unless something says otherwise."""
    if len(layout.targets) < 2:
        return
    for number in list(layout.targets):
        cells = columns.get(number, [])
        if number < len(names) and names[number] and not _role(names[number]):
            if any(n < len(names) and _role(names[n]) for n in layout.targets):
                del layout.targets[number]
                continue
            problem = f"the column '{names[number]}' may hold related words or remarks"
        elif (
            not names and len(columns) <= 4 and len(cells) == len(layout.rows) >= 3 * len({*cells})
        ):
            problem = f"column {number + 1} may hold related words or the names of relations"
        else:
            continue
        remedy = "add a header such as 'word, relation, related' or 'word, antonym, note'"
        raise FileError(path, f"{problem}; {remedy}", layout.rows[0].line)
    if not names and layout.roles.keys() & {"label", "score"}:
        remedy = "add a header such as 'word, related, score, note'"
        raise FileError(path, f"has numbers and over two columns of words; {remedy}")


def _space_separated(path: Path, rows: list[Row]) -> list[Row]:
    """Split a one-column table at its spaces, where that can be done in only one way."""
    if any(len(row.filled) > 1 for row in rows):
        return rows
    split = [Row(row.line, row.filled[0].split()) for row in rows]
    for row in split:
        if sum(not is_number(cell) and not relations.known(cell) for cell in row.cells) > 2:
            problem = "spaces may part the words here, or belong to a phrase"
            raise FileError(path, f"{problem}; part the columns with tabs or commas", row.line)
    return split

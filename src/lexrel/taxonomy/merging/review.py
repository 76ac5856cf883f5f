"""The accepted rows of a review table, as additions to a taxonomy."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from lexrel.dropped import Dropped
from lexrel.errors import FileError
from lexrel.language.words import MAX_WORD_LENGTH, fold, tidy
from lexrel.lexicon.cells import is_placeholder, verdict
from lexrel.lexicon.columns import Column, Role
from lexrel.lexicon.header import MAX_TITLE_ROWS
from lexrel.lexicon.outline import PATH_JOINER
from lexrel.lexicon.relations import name_key
from lexrel.sheets import Row, Sheet, read_sheets
from lexrel.taxonomy.tree import Taxonomy


class Parent(NamedTuple):
    id: str
    path: tuple[str, ...]


@dataclass
class Addition:
    """A new concept. Its id is set by the format's writer."""

    label: str
    definition: str
    line: int  # of the review
    parents: list[Parent | Addition] = field(default_factory=list)
    id: str = ""

    @property
    def path(self) -> tuple[str, ...]:
        return (*self.parents[0].path, self.label) if self.parents else (self.label,)


class _Accepted(NamedTuple):
    line: int
    term: str
    parent: str
    parent_id: str
    path: str
    definition: str


def read_additions(taxonomy: Taxonomy, dropped: Dropped, encoding: str | None) -> list[Addition]:
    """Parents come before their children. `dropped` names the review."""
    sheets = read_sheets(dropped.path, dropped, encoding)
    rows = [row for sheet in sheets for row in _accepted_rows(sheet, dropped)]
    additions = {fold(row.term): Addition(row.term, "", row.line) for row in reversed(rows)}
    finder, used = _ParentFinder(taxonomy, additions, dropped), {}
    for row in rows:
        parent, addition = finder.find(row), additions[fold(row.term)]
        if finder.is_there(row.term, parent):
            dropped.add("rows that are in the taxonomy already were", row.line)
            continue
        if taxonomy.named(row.term):
            dropped.note("rows add a second concept for a label that is there already", row.line)
        used[fold(row.term)] = addition
        addition.definition = addition.definition or row.definition
        if not any(
            own is parent or (isinstance(own, Parent) and own == parent) for own in addition.parents
        ):
            addition.parents.append(parent)
    above = {
        key: [fold(own.label) for own in addition.parents if isinstance(own, Addition)]
        for key, addition in used.items()
    }
    try:
        return [additions[key] for key in TopologicalSorter(above).static_order()]
    except CycleError as error:
        looped = additions[error.args[1][0]]
        problem = f"{looped.label!r} would be its own ancestor; reject one of the rows"
        raise FileError(dropped.path, problem, looped.line) from None


def _accepted_rows(sheet: Sheet, dropped: Dropped) -> Iterator[_Accepted]:
    for at, header in enumerate(sheet.top[: MAX_TITLE_ROWS + 1]):
        columns = _columns(header)
        if {"term", "parent", "accept"} <= columns.keys():
            rows = [*sheet.top[at + 1 :], *sheet.rest]
            break
    else:
        problem = "has no columns term, parent and accept; give the table that `place` wrote"
        raise FileError(dropped.path, problem, sheet.top[0].line)
    for row in rows:
        answer = row.cell(columns["accept"])
        if answer and verdict(answer) is None and not is_placeholder(answer):
            problem = f"{answer[:40]!r} is neither yes nor no; write yes, no, 1 or 0"
            raise FileError(dropped.path, problem, row.line)
        if verdict(answer):
            cells = (tidy(row.cell(columns.get(name_key(name)))) for name in _Accepted._fields[1:])
            accepted = _Accepted(row.line, *cells)
            if not 0 < len(accepted.term) <= MAX_WORD_LENGTH:
                problem = f"an accepted row needs a term of up to {MAX_WORD_LENGTH} characters"
                raise FileError(dropped.path, problem, row.line)
            yield accepted


def _columns(header: Row) -> dict[str, int]:
    return {
        "accept" if Column.named(0, name).role is Role.ACCEPT else name_key(name): number
        for number, name in reversed(list(enumerate(header.cells)))
    }


class _ParentFinder:
    """A reviewer may correct a parent's label, and leave the id and path beside it as they were."""

    def __init__(self, taxonomy: Taxonomy, new: dict[str, Addition], dropped: Dropped) -> None:
        self._taxonomy, self._new, self._dropped = taxonomy, new, dropped
        self._by_id = {concept.id: n for n, concept in enumerate(taxonomy.concepts) if concept.id}

    def find(self, row: _Accepted) -> Parent | Addition:
        by_id = self._by_id.get(row.parent_id)
        by_path = self._concepts(row.path) if row.path else []
        named = self._concepts(row.parent) if row.parent else []
        if by_id is not None and by_path and by_id not in by_path:
            raise self._error(row, "parent_id and path name two concepts; empty the wrong cell")
        hinted = by_path if by_id is None else [by_id]
        found = [own for own in named if own in hinted] or named if row.parent else hinted
        if len(found) > 1:
            paths = "; ".join(PATH_JOINER.join(self._taxonomy.path(own)) for own in found[:3])
            raise self._error(row, f"several concepts fit ({paths}); write the parent's path or id")
        if found:
            return self._parent(found[0])
        if fold(row.parent) in self._new:
            return self._new[fold(row.parent)]
        if not row.parent:
            raise self._error(row, "this accepted row has no parent; write one, or reject it")
        problem = f"{row.parent!r} is not in the taxonomy; correct it, or accept a row for it too"
        if by_id is not None and (language := self._taxonomy.concepts[by_id].language):
            problem += f". If the review is not in {language!r}, name its language with --language"
        raise self._error(row, problem)

    def is_there(self, term: str, parent: Parent | Addition) -> bool:
        above = (p for own in self._taxonomy.named(term) for p in self._taxonomy.parents[own])
        return any(self._parent(own) == parent for own in above)

    def _parent(self, concept: int) -> Parent:
        return Parent(self._taxonomy.concepts[concept].id, self._taxonomy.path(concept))

    def _concepts(self, cell: str) -> list[int]:
        """Those with this label, path or id. A preferred label counts before any other."""
        taxonomy, labels = self._taxonomy, [fold(label) for label in cell.split(PATH_JOINER)]
        named = taxonomy.named(cell) if len(labels) == 1 else []
        exact = [
            own
            for own in taxonomy.named(labels[-1])
            if [*map(fold, taxonomy.path(own)[-len(labels) :])] == labels
        ]
        return exact or named or ([self._by_id[cell]] if cell in self._by_id else [])

    def _error(self, row: _Accepted, problem: str) -> FileError:
        return FileError(self._dropped.path, problem, row.line)

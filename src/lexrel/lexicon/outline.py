"""The concepts of a table that is a taxonomy: paths, a column a level, or ids with parents."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from lexrel.dropped import Dropped
from lexrel.errors import FileError
from lexrel.language.words import MAX_WORD_LENGTH, fold, tidy
from lexrel.lexicon.cells import is_placeholder, is_unmarked, split_cell
from lexrel.lexicon.hierarchy import Node
from lexrel.lexicon.outline_layout import Outline, plain_id
from lexrel.sheets import Row

PATH_JOINER = " > "
MAX_DEPTH = 100
# An id in front of its path, as in `3237 - Animals > Live Animals`, and the mark between them.
_LEADING_ID = re.compile(r"(\S*\d\S*|\w+://\S+)( [-–:] |[,;:] )(?=\S)")
_NO_PARENT = ("", "0", "-1", "root", "none", "null")


def read_outlines(outlines: list[Outline], dropped: Dropped) -> list[Node]:
    """The concepts of all of a file's sheets."""
    paths, records = _Paths(), _Records(dropped)
    for outline in outlines:
        dropped.add("title rows", outline.sheet.top[0].line, count=outline.title_rows)
        if outline.path is None and not outline.levels:
            for row in outline.rows:
                records.add(outline, row)
            continue
        for row, id, labels in _paths_of(outline, dropped):
            _check(labels, row, dropped)
            _describe(paths.add(labels, id), outline, row)
    return paths.nodes(dropped) + records.nodes()


def id_mark(outline: Outline) -> str:
    """What stands between an id and its path in one cell; empty if the paths have no such ids."""
    cells = [row.cell(outline.path) for row in outline.rows[:500]]
    marks = [found[2] for found in map(_LEADING_ID.match, cells) if found]
    ids = {found[1] for found in map(_LEADING_ID.match, cells) if found}
    # A top concept such as "3D - Printing" would start many paths alike.
    return marks[0] if outline.id is None and 2 * len(ids) > len(cells) else ""


def _paths_of(outline: Outline, dropped: Dropped) -> Iterator[tuple[Row, str, list[str]]]:
    """Each row, with its id if it has one, and the labels from the top down to it."""
    has_leading_ids, above = bool(id_mark(outline)), list[str]()
    mark = re.escape(outline.joiner.strip())
    joiner = re.compile(rf"\s{mark}\s?|{mark}\s" if " " in outline.joiner else mark)
    for row in outline.rows:
        id, text = row.cell(outline.id), row.cell(outline.path)
        if has_leading_ids:
            found = _LEADING_ID.match(text)
            id, text = (found[1], text[found.end() :]) if found else ("", "")
        if outline.levels:
            cells = ["" if is_placeholder(c) else c for c in map(row.cell, outline.levels)]
            # Empty cells at the start repeat those above, as merged cells do.
            first = next((at for at, cell in enumerate(cells) if cell), 0)
            cells = above[:first] + cells[first:]
            above = cells if any(cells) else above
        else:
            cells = joiner.split(text)
        if labels := list(filter(None, map(tidy, cells))):
            yield row, id, labels
        else:
            dropped.add("rows without a concept", row.line)


def _check(labels: list[str], row: Row, dropped: Dropped) -> None:
    if len(labels) > MAX_DEPTH or max(map(len, labels)) > MAX_WORD_LENGTH:
        limits = f"{MAX_DEPTH} levels, or a label of over {MAX_WORD_LENGTH} characters"
        raise FileError(dropped.path, f"this row has over {limits}; shorten it", row.line)


def _describe(node: Node, outline: Outline, row: Row) -> None:
    definition, labels = row.cell(outline.definition), row.cell(outline.other_labels)
    node.definition = node.definition or ("" if is_placeholder(definition) else tidy(definition))
    node.other_labels += [w for w in split_cell(labels, is_list=True) if not is_placeholder(w)]
    node.is_deprecated |= not is_unmarked(row.cell(outline.deprecated))


class _Paths:
    """Concepts that are known by their paths. One that has no id gets its path for one."""

    def __init__(self) -> None:
        self._nodes: dict[tuple[str, ...], Node] = {}

    def add(self, labels: list[str], id: str) -> Node:
        key = tuple(map(fold, labels))
        for depth in range(len(key), 0, -1):
            if key[:depth] in self._nodes:
                break
            self._nodes[key[:depth]] = Node(PATH_JOINER.join(labels[:depth]), [labels[depth - 1]])
        node = self._nodes[key]
        node.id = id or node.id
        return node

    def nodes(self, dropped: Dropped) -> list[Node]:
        """Paths with one id and one label are one concept, with several parents."""
        by_id: dict[str, Node] = {}
        for key, node in self._nodes.items():
            first = by_id.setdefault(node.id, node)
            if fold(first.names[0]) != key[-1]:
                raise _shared_id(dropped, first, node.names[0])
            first.parents += [self._nodes[key[:-1]].id] if key[:-1] else []
        return list(by_id.values())


class _Records:
    """Concepts that name their parents, by id or by label. Without ids, a label is an id."""

    def __init__(self, dropped: Dropped) -> None:
        self._dropped = dropped
        self._nodes: dict[str, Node] = {}
        self._by_label: dict[str, list[Node]] = defaultdict(list)
        self._links: list[tuple[Node, str, str, int]] = []  # the parent's id and label, a line

    def add(self, outline: Outline, row: Row) -> None:
        name = tidy(row.cell(outline.name))
        if not name or is_placeholder(name):
            return self._dropped.add("rows without a concept", row.line)
        _check([name], row, self._dropped)
        node = self._node(plain_id(row.cell(outline.id)), name, row.line)
        _describe(node, outline, row)
        parent_id, parent = plain_id(row.cell(outline.parent_id)), tidy(row.cell(outline.parent))
        self._links.append((node, parent_id, parent, row.line))

    def nodes(self) -> list[Node]:
        for node, parent_id, label, line in self._links:
            parent = self._parent(parent_id, label, line)
            node.parents += [parent.id] if parent and parent is not node else []
        return list(self._nodes.values())

    def _node(self, id: str, name: str, line: int) -> Node:
        namesakes = self._by_label[fold(name)]
        id = id or (namesakes[0].id if namesakes else name)
        if id not in self._nodes:
            self._nodes[id] = Node(id, [name])
            namesakes.append(self._nodes[id])
        if fold(self._nodes[id].names[0]) != fold(name):
            raise _shared_id(self._dropped, self._nodes[id], name, line)
        return self._nodes[id]

    def _parent(self, id: str, label: str, line: int) -> Node | None:
        if known := self._nodes.get(id or plain_id(label)):
            return known
        namesakes = self._by_label[fold(label)]
        if not namesakes and all(
            own.lower() in _NO_PARENT or is_placeholder(own) for own in (id, label)
        ):
            return None
        if len(namesakes) > 1:
            problem = f"{len(namesakes)} concepts are called {label!r}; name the parent by its id"
            raise FileError(self._dropped.path, problem, line)
        if not namesakes and (not label or plain_id(label).isdigit()):
            problem = f"no row has the parent's id {id or label!r}; add one, or empty the cell"
            raise FileError(self._dropped.path, problem, line)
        return self._node("" if namesakes else id, label, line)


def _shared_id(dropped: Dropped, node: Node, name: str, line: int | None = None) -> FileError:
    problem = f"{node.names[0]!r} and {name!r} both have the id {node.id!r}; give each its own"
    return FileError(dropped.path, problem, line)

"""The paths from a word or a sense up through its parents. Every step is a listed link."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from lexrel.lexicon.relations import HYPERNYM
from lexrel.model.graph import RANKED, SURE, WEIGHED, Graph
from lexrel.model.tables import Tables

MOST_PATHS, MOST_STEPS = 8, 40
_MOST_UNSURE_PARENTS = 2  # at the first step


class Step(NamedTuple):
    """A parent: a concept, by its first label and its id, or a word in all its senses."""

    word: str
    sense: str | None


def parent_paths(tables: Tables, node: int) -> list[list[Step]]:
    """The paths from a node of the graph, each with the nearest parent first.

    A path forks at every certain link. A wordnet has too many ways to its top, so its links fork
    only at the first step. A path that merely skips steps of another is left out.
    """
    paths = list(islice(_paths(tables, node, [_step(tables, node)]), MOST_PATHS))
    return [
        path[1:]
        for path in paths
        if len(path) > 1 and not any({*path} < {*other} for other in paths)
    ]


def _paths(tables: Tables, node: int, path: list[Step]) -> Iterator[list[Step]]:
    """Every way to go on with a `path` that has reached `node`."""
    # A ranked thesaurus gives any well-known ancestor, where a wordnet gives the next one.
    unsure = _parents(tables, node, [WEIGHED], path) or _parents(tables, node, [RANKED], path)
    parents = _parents(tables, node, SURE, path)
    for step in islice(unsure, _MOST_UNSURE_PARENTS if len(path) == 1 else 1):
        parents.setdefault(step, unsure[step])
    if not parents or len(path) > MOST_STEPS:
        yield path
        return
    for step, parent in parents.items():
        yield from _paths(tables, parent, [*path, step])


def _parents(tables: Tables, node: int, kinds: Sequence[str], path: list[Step]) -> dict[Step, int]:
    """The parents that are not yet on the `path`, best first, each with its node."""
    graph, parents = tables.graph, dict[Step, int]()
    node = _as_sense(graph, node)
    # Of a word's own links, only the certain ones are known to hold for each of its senses.
    sources = [int(graph.rows[node]), node] if kinds == SURE else [node]
    is_sense = node >= graph.words
    pos = int(graph.senses.pos[graph.senses.concepts[node - graph.words]]) if is_sense else 0
    for edges in graph.tables(HYPERNYM, kinds):
        for parent in (target for source in sources for target in edges.targets(source, pos)):
            parents.setdefault(_step(tables, parent), parent)
    return {step: parent for step, parent in parents.items() if step not in path}


def _step(tables: Tables, node: int) -> Step:
    graph, senses = tables.graph, tables.graph.senses
    node = _as_sense(graph, node)
    if node < graph.words:
        return Step(tables.vocabulary[node], None)
    concept = int(senses.concepts[node - graph.words])
    first_label = int(senses.rows[senses.of_concept(concept)[0]])
    return Step(tables.vocabulary[first_label], senses.ids[concept])


def _as_sense(graph: Graph, node: int) -> int:
    """A word that has only one sense stands for it. Any other node stays as it is."""
    senses = graph.senses.of_word(node) if node < graph.words else ()
    return graph.words + senses[0] if len(senses) == 1 else node

"""A user's pairs laid over a trained model."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from lexrel.arrays import Array
from lexrel.language.words import fold
from lexrel.lexicon.concepts import Concept
from lexrel.lexicon.lexicon import Lexicon
from lexrel.lexicon.links import (
    NO_CONCEPT,
    NO_LINKS,
    among,
    distinct,
    is_listed,
    joined,
    renumbered,
)
from lexrel.lexicon.relations import contrary, with_inverses
from lexrel.model.graph import CERTAIN, LAID_OVER, LISTED, SURE, Edges, Graph
from lexrel.model.senses import Senses
from lexrel.model.tables import Tables
from lexrel.model.vocabulary import HAS_VECTOR, IN_LEXICON, PHRASE, Vocabulary
from lexrel.query.encode import TextEncoder


def overlay(tables: Tables, lexicon: Lexicon) -> Tables:
    """The lexicon's listed pairs become certain ones, ahead of the model's.

    Where the two disagree, as on which of two words is the broader, the lexicon wins.
    """
    old = tables.graph
    new = {fold(word): word for word in reversed(lexicon.words) if tables.vocabulary.find(word) < 0}
    tables = _with_words(tables, list(new.values())) if new else tables
    rows = tables.vocabulary.find_all(lexicon.words)
    senses, concept_of = _with_concepts(old.senses, lexicon.senses, tables.vocabulary)
    graph = Graph(len(tables.vocabulary), senses, {})
    moved_senses = graph.words + senses.find(old.senses.rows, old.senses.concepts)
    node_of = np.append(np.arange(old.words), moved_senses)
    symmetric = lexicon.symmetric | (frozenset(tables.symmetric) - {*lexicon.relations})
    own_names = with_inverses(lexicon.relations, symmetric)

    def own_links(relation: str | None) -> Array:
        links = lexicon.sense_links(relation) if relation else NO_LINKS
        links = renumbered(links.compress(is_listed(links) & (links["x_weight"] > 0)), rows)
        for side in ("x_concept", "y_concept"):
            links[side] = concept_of[links[side]]
        return links[np.argsort(-links["x_weight"], stable=True)]

    for relation in dict.fromkeys([*old.edges, *own_names]):
        own, against = own_links(relation), own_links(contrary(relation, symmetric))
        kinds = {
            kind: renumbered(e.links(), node_of) for kind, e in old.edges.get(relation, {}).items()
        }
        for kind in (kind for kind in LISTED if kind in kinds):
            overruled = among(renumbered(kinds[kind], graph.rows), against)
            kinds[kind] = kinds[kind].compress(~overruled)
        if len(own):
            certain = graph.between_nodes(own)
            certain["x_weight"] = 1
            earlier = (kinds.get(kind, NO_LINKS) for kind in SURE)
            kinds |= {CERTAIN: joined(*earlier), LAID_OVER: distinct(certain)}
        graph.edges[relation] = {
            kind: Edges.of(links, np.zeros(len(links)), graph.nodes)
            for kind, links in kinds.items()
            if len(links)
        }
    listed = list(dict.fromkeys([*tables.listed_relations, *own_names]))
    return replace(tables, graph=graph, listed_relations=listed, symmetric=sorted(symmetric))


def _with_concepts(
    old: Senses, concepts: list[Concept], vocabulary: Vocabulary
) -> tuple[Senses, Array]:
    """The senses with these concepts too, and each one's number there, then NO_CONCEPT.

    A concept that the model has, by its id and labels, stays one. If only its id is taken, it gets
    a `+`, as when lexicons are merged.
    """
    known = {old.ids[number]: number for number in range(len(old.pos) if concepts else 0)}
    numbers, added = [], list[Concept]()
    for concept in concepts:
        rows = set(vocabulary.find_all(concept.words).tolist())
        while concept.id in known and not rows <= {*old.rows[old.of_concept(known[concept.id])]}:
            concept = concept._replace(id=concept.id + "+")
        numbers.append(known.get(concept.id, len(old.pos) + len(added)))
        added += [] if concept.id in known else [concept]
    return old + Senses.of(added, vocabulary), np.array([*numbers, NO_CONCEPT])


def _with_words(tables: Tables, words: list[str]) -> Tables:
    """New words get the vectors that they would get as queries, and form one more cluster."""
    encoder, space, old = TextEncoder(tables), tables.space, tables.vocabulary
    codes = np.zeros((len(words), len(space.steps)), np.int8)
    flags = np.array([IN_LEXICON | PHRASE * (" " in word) for word in words], np.uint8)
    for at, readings in enumerate(encoder.readings(words)):
        if readings and encoder.has_vector(readings[0]):
            (vector,) = encoder.queries(readings[:1]).vectors
            codes[at] = np.rint(vector / space.steps).clip(-127, 127)
            flags[at] |= HAS_VECTOR | readings[0].pos

    def longer(array: Array) -> Array:
        """With a middling value for each new word."""
        return np.pad(array, [(0, len(words))] + [(0, 0)] * (array.ndim - 1), "median")

    new_rows = np.arange(len(old), len(old) + len(words), dtype=np.int32)
    bounds, inflections = np.append(space.bounds, len(old) + len(words)), tables.inflections
    if inflections:
        paradigm_of = np.pad(inflections.paradigm_of, (0, len(words)))
        inflections = replace(inflections, paradigm_of=paradigm_of)
    return replace(
        tables,
        vocabulary=Vocabulary.of(
            [*old, *words], np.append(old.flags, flags), longer(old.commonness)
        ),
        space=replace(space, codes=np.vstack([space.codes, codes]), bounds=bounds),
        centres=np.vstack([tables.centres, codes.mean(0, np.float32)]),
        predictors={
            name: replace(p, prior=longer(p.prior)) for name, p in tables.predictors.items()
        },
        polarity_terms=None if tables.polarity_terms is None else longer(tables.polarity_terms),
        inflections=inflections,
        lemmas=None if tables.lemmas is None else np.append(tables.lemmas, new_rows),
    )

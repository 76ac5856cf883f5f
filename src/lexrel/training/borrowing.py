"""The shipped model's English pairs, for a lexicon that shares English's concepts.

A wordnet lists few opposites, and only those of a dictionary. The shipped model has many times as
many, with those that people give when asked. They are carried from concept to concept, so that
*beautiful* and *plain* do not make an opposite of a word for *evident*.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from lexrel.lexicon.concepts import VARIANT, Concept
from lexrel.lexicon.lexicon import Lexicon, LexiconBuilder
from lexrel.lexicon.links import Standing, distinct, make_links, renumbered
from lexrel.lexicon.relations import ANTONYM, SYNONYM
from lexrel.model.graph import RANKED, Graph
from lexrel.model.tables import Tables
from lexrel.storage import file

SOURCE = "English"
# A relation, the kind of its English edges, and how far one of them is trusted.
_BORROWED = [(ANTONYM, RANKED, 1), (ANTONYM, "evidence:contrasts", 0.4), (SYNONYM, RANKED, 1)]
_LISTED, _KEPT = 0.5, 0.04  # the least strengths of a listed opposite, and of any pair
# Word lists often key a word to a neighbour of the right sense, so the others count too.
_OTHER_SENSE = 0.5


def with_english_pairs(lexicon: Lexicon) -> Lexicon:
    """The lexicon itself, if none of its concepts is also an English one."""
    if not any(concept.english for concept in lexicon.senses):
        return lexicon
    english, builder = file.read(file.SHIPPED), LexiconBuilder(source=SOURCE)
    builder.add_lexicon(lexicon)
    concepts = lexicon.senses
    # These four have an item for each sense: a word in one concept.
    concept_of = np.repeat(np.arange(len(concepts)), [len(own.words) for own in concepts])
    word = builder.numbers(word for own in concepts for word in own.words)
    weight = np.array([weight for own in concepts for weight in own.weights])
    pos = np.array([own.pos for own in concepts])[concept_of]

    meanings = _meanings(concepts, english)[concept_of]
    for relation, kind, trust in _BORROWED:
        pairs = (meanings @ _concept_pairs(english.graph, relation, kind) @ meanings.T).tocoo()
        x, y, strengths = pairs.row, pairs.col, trust * pairs.data.clip(max=1)
        scales = np.sqrt(strengths)
        weights = scales * weight[x], scales * weight[y]
        links = make_links(word[x], word[y], pos[x], *weights, Standing.IMPLIED)
        links["x_concept"], links["y_concept"] = concept_of[x], concept_of[y]
        links["standing"][(strengths >= _LISTED) & (relation == ANTONYM)] = Standing.WEIGHED
        is_pair = (pos[x] == pos[y]) & (word[x] != word[y])
        builder.add_links(relation, links[is_pair & (strengths >= _KEPT)])
    return builder.build()


def _meanings(concepts: list[Concept], english: Tables) -> sparse.csr_array:
    """Shape (concepts, the shipped model's concepts): how surely each two are the same."""
    found: dict[tuple[int, int], float] = {}
    for number, concept in enumerate(concepts):
        for theirs, sureness in _english_concepts(concept, english):
            found[number, theirs] = max(found.get((number, theirs), 0), sureness)
    ends = np.array(list(found), int).reshape(-1, 2).T
    shape = len(concepts), len(english.graph.senses.pos)
    return sparse.csr_array((list(found.values()), tuple(ends)), shape)


def _english_concepts(concept: Concept, english: Tables) -> Iterator[tuple[int, float]]:
    """Editions number their concepts differently, so the closest definition tells the sense."""
    if not concept.english:
        return
    senses, wording = english.graph.senses, set(concept.english.definition.split())

    def likeness(theirs: int) -> float:
        other = set(senses.definitions[theirs].split())
        return len(wording & other) / max(len(wording | other), 1)

    for label in concept.english.words:
        likelihoods = {
            int(senses.concepts[sense]): float(senses.likelihoods[sense])
            for sense in senses.of_word(english.vocabulary.find(label))
            if senses.pos[senses.concepts[sense]] == concept.pos
        }
        if likelihoods:
            same = max(likelihoods, key=likeness)
            yield same, 1
            for other, likelihood in likelihoods.items():
                yield other, _OTHER_SENSE * likelihoods[same] * likelihood


def _concept_pairs(graph: Graph, relation: str, kind: str) -> sparse.csr_array:
    """The strongest edge between each two concepts, less those of a marked sense.

    An edge of a whole word is taken for one of its likeliest sense.
    """
    senses, none = graph.senses, np.int32(-1)
    concept_of = np.where(graph.registers < VARIANT, graph.for_nodes(senses.concepts, none), none)
    pairs = distinct(renumbered(graph.edges[relation][kind].links(), concept_of))
    return sparse.csr_array((pairs["x_weight"], (pairs["x"], pairs["y"])), (len(senses.pos),) * 2)

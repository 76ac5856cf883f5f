"""The shipped model's English pairs, for a lexicon that shares English's concepts.

A wordnet lists few opposites, and only those of a dictionary. The shipped model has many times as
many, with those that people give when asked.
"""

from __future__ import annotations

import numpy as np
from scipy import sparse

from lexrel.language.words import POS
from lexrel.lexicon.lexicon import Lexicon, LexiconBuilder
from lexrel.lexicon.links import Standing, make_links
from lexrel.lexicon.relations import ANTONYM, SYNONYM
from lexrel.model.graph import RANKED
from lexrel.model.tables import Tables
from lexrel.storage import file

SOURCE = "English"
# A relation, the kind of its English edges, their standing here, and the least weight for that.
BORROWED = [
    (ANTONYM, RANKED, Standing.WEIGHED, 0.4),
    (ANTONYM, RANKED, Standing.IMPLIED, 0.1),
    (ANTONYM, "evidence:contrasts", Standing.IMPLIED, 0.1),
    (SYNONYM, RANKED, Standing.IMPLIED, 0.1),
]


def with_english_pairs(lexicon: Lexicon) -> Lexicon:
    """The lexicon itself, if none of its concepts has English labels."""
    if not any(concept.english for concept in lexicon.senses):
        return lexicon
    english, builder = file.read(file.SHIPPED), LexiconBuilder(source=SOURCE)
    builder.add_lexicon(lexicon)
    translations = {pos: _translations(lexicon, english, pos) for pos in POS.values()}
    for relation, kind, standing, least in BORROWED:
        for pos, translated in translations.items():
            pairs = (translated @ _pairs(english, relation, kind, pos) @ translated.T).tocoo()
            is_kept = pairs.data >= least
            weights = np.sqrt(pairs.data[is_kept].clip(max=1))
            ends = pairs.row[is_kept], pairs.col[is_kept]
            links = make_links(*ends, pos, weights, weights, standing)
            builder.add_links(relation, links)
    return builder.build()


def _translations(lexicon: Lexicon, english: Tables, pos: int) -> sparse.csr_array:
    """Shape (words, English words): how surely each stands for the other, in a part of speech."""
    number_of = {word: number for number, word in enumerate(lexicon.words)}
    found: dict[tuple[int, int], float] = {}
    for concept in (own for own in lexicon.senses if own.pos == pos):
        for label, english_weight in concept.english:
            row = english.vocabulary.find(label)
            for word, weight in (
                zip(concept.words, concept.weights, strict=True) if row >= 0 else ()
            ):
                key = number_of[word], row
                found[key] = max(found.get(key, 0), weight * english_weight**2)
    ends = np.array(list(found), int).reshape(-1, 2).T
    shape = len(lexicon.words), len(english.vocabulary)
    return sparse.csr_array((list(found.values()), tuple(ends)), shape)


def _pairs(english: Tables, relation: str, kind: str, pos: int) -> sparse.csr_array:
    """Between English words, each as far as its sense is likely."""
    graph, size = english.graph, len(english.vocabulary)
    links = graph.edges[relation][kind].links()
    links = links[(links["pos"] == 0) | (links["pos"] & pos > 0)]
    likelihoods = np.append(np.ones(size), graph.senses.likelihoods)[links["x"]]
    ends = graph.rows[links["x"]], graph.rows[links["y"]]
    return sparse.csr_array((links["x_weight"] * likelihoods, ends), (size, size))

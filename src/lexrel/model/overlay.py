"""A user's pairs laid over a trained model."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from lexrel.arrays import Array
from lexrel.lexicon.lexicon import Lexicon
from lexrel.lexicon.links import NO_LINKS, among, distinct, joined, renumbered
from lexrel.lexicon.relations import contrary, inverse
from lexrel.model.encode import TextEncoder
from lexrel.model.listed import Listed
from lexrel.model.tables import Tables
from lexrel.model.vocabulary import HAS_VECTOR, IN_LEXICON, PHRASE, Vocabulary
from lexrel.words import fold


def overlay(tables: Tables, lexicon: Lexicon) -> Tables:
    """Where the two disagree, as on which of two words is the broader, the lexicon wins."""
    new = {fold(word): word for word in reversed(lexicon.words) if tables.vocabulary.find(word) < 0}
    tables = _with_words(tables, list(new.values())) if new else tables
    rows = np.array([tables.vocabulary.find(word) for word in lexicon.words], np.int32)
    symmetric = lexicon.symmetric | (frozenset(tables.symmetric) - {*lexicon.relations})
    names = [*tables.listed, *(n for r in lexicon.relations for n in (r, inverse(r, symmetric)))]
    listed = {}
    for name in dict.fromkeys(names):
        old = tables.listed[name].links() if name in tables.listed else NO_LINKS
        own, against = (
            renumbered(lexicon.links(n) if n else NO_LINKS, rows)
            for n in (name, contrary(name, symmetric))
        )
        own = distinct(own[np.argsort(-own["x_weight"], kind="stable")])
        links = joined(own, old[~among(old, joined(own, against))])
        listed[name] = Listed.of(links, -np.arange(len(links)), len(tables.vocabulary))
    return replace(tables, listed=listed, symmetric=sorted(symmetric))


def _with_words(tables: Tables, words: list[str]) -> Tables:
    """New words get the vectors that they would get as queries, and form one more cluster."""
    encoder, space, old = TextEncoder(tables), tables.space, tables.vocabulary
    codes = np.zeros((len(words), len(space.steps)), np.int8)
    flags = np.array([IN_LEXICON | PHRASE * (" " in word) for word in words], np.uint8)
    for at, ways in enumerate(encoder.readings(words)):
        if ways and encoder.has_vector(ways[0]):
            codes[at] = np.rint(encoder.queries(ways[:1]).vectors[0] / space.steps).clip(-127, 127)
            flags[at] |= HAS_VECTOR | ways[0].pos

    def longer(array: Array) -> Array:
        """With a middling value for each new word."""
        return np.pad(array, [(0, len(words))] + [(0, 0)] * (array.ndim - 1), "median")

    bounds = np.append(space.bounds, len(old) + len(words))
    inflections, contrasts = tables.inflections, tables.contrasts
    if contrasts:
        contrasts = replace(contrasts, counts=np.pad(contrasts.counts, (0, len(words))))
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
        contrasts=contrasts,
    )

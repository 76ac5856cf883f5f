"""Teaching a finished model to read with the shipped encoder: new phrases, and words in context."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lexrel.arrays import unit
from lexrel.model.scorer import PairScorer
from lexrel.model.tables import OpenVocabulary, Tables
from lexrel.model.vocabulary import HAS_VECTOR
from lexrel.network import Network
from lexrel.query.pipeline import Pipeline
from lexrel.storage import file
from lexrel.training.judgements import Opinions, chosen_examples, judged_examples
from lexrel.training.scoring import fit_second_scorer
from lexrel.training.thresholds import in_sentences
from lexrel.vectors.shipped import shipped_encoder

_MAPPED_WORDS, _RIDGE = 30_000, 1e-4
PARTS_SHARE = 0.5  # of a new text's vector, beside the encoder's; chosen on development data


def teach(tables: Tables, opinions: Opinions, rng: np.random.Generator) -> list[str]:
    """Add to `tables` all that reading takes, from `opinions` in sentences. Returns the notes."""
    dropped = Counter[str]()
    tables.open_vocabulary = tables.open_vocabulary or map_encoder(tables)
    tables.scorer.in_context = scorer_in_context(tables, opinions, rng, dropped)
    return [f"{count:,} {note}, in sentences" for note, count in dropped.items() if count]


def map_encoder(tables: Tables) -> OpenVocabulary:
    """Linear maps from the encoder to the space of a model that has other vectors."""
    words, space, encoder = tables.vocabulary, tables.space, shipped_encoder()
    rows = words.commonest_first()
    rows = rows[words.flags[rows] & HAS_VECTOR > 0][:_MAPPED_WORDS]
    encoded = encoder.encode([words[row] for row in rows.tolist()])
    centre = encoded.mean(0)
    features = unit(encoded - centre).astype(np.float64)
    gram = features.T @ features + _RIDGE * len(rows) * np.eye(len(centre))
    base, polarity = space.split(np.linalg.solve(gram, features.T @ space.vectors(rows)))
    to_polarity = Network.affine(polarity) if polarity.size else None
    maps = Network.affine(base), to_polarity
    return OpenVocabulary(encoder.name, centre, *maps, encoder.commit, parts_share=PARTS_SHARE)


def scorer_in_context(
    tables: Tables, opinions: Opinions, rng: np.random.Generator, notes: Counter[str]
) -> PairScorer | None:
    """One for the relations that people judged or answered in sentences, if they did."""
    relations = [name for name in tables.predictors if name in opinions.relations]
    pipeline = Pipeline(tables, every_feature=True)
    judged = [*judged_examples(pipeline, opinions, relations, 1, notes)]
    if not judged or not relations:
        return None
    chosen = [*chosen_examples(pipeline, opinions, relations, notes)]
    second = fit_second_scorer(tables.scorer, judged, chosen, relations, rng)
    both = Pipeline(replace(tables, scorer=replace(tables.scorer, in_context=second)))
    second.thresholds = {name: in_sentences(both, opinions, name) for name in relations}
    return second


def english_forms(words: Sequence[str]) -> dict[str, dict[str, str]]:
    """The inflections that the shipped model has for these words."""
    english = file.read(file.SHIPPED)
    assert english.inflections
    found = {word: english.inflections.table(word, english.vocabulary) for word in words}
    return {word: forms for word, forms in found.items() if forms}

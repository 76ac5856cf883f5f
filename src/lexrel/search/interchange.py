"""The chance that a search for one term should also find another, learned from verdicts."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array, sigmoid
from lexrel.lexicon.concepts import INFORMAL
from lexrel.lexicon.relations import HYPERNYM, HYPONYM, SIBLING, SYNONYM
from lexrel.model.graph import UNSURE
from lexrel.model.tables import Tables
from lexrel.network import Network
from lexrel.query.pipeline import Pipeline
from lexrel.query.reading import Text
from lexrel.search.meanings import Meaning

FILE = Path(__file__).parents[1] / "data" / "search.npz"
_MOST_LISTED, _RAREST_SENSE = 12, 0.02
_BATCH = 2000  # pairs


class Pair(NamedTuple):
    query: Meaning
    answer: Meaning


@dataclass(frozen=True)
class Interchange:
    """What `scripts/fit_search.py` writes."""

    network: Network
    verdicts: dict[str, list[str]]  # for common English words, the only ones that may stand in

    def chances(self, pipeline: Pipeline, pairs: Sequence[Pair]) -> Array:
        return sigmoid(self.network(features(pipeline, pairs))[:, 0]) if pairs else np.zeros(0)

    def save(self, path: Path) -> None:
        verdicts = np.frombuffer(json.dumps(self.verdicts).encode(), np.uint8)
        np.savez_compressed(path, allow_pickle=False, verdicts=verdicts, **vars(self.network))


@cache
def shipped_interchange() -> Interchange:
    with np.load(FILE) as file:
        arrays = dict(file)
    verdicts = json.loads(arrays.pop("verdicts").tobytes())
    return Interchange(Network(**arrays), verdicts)


def listed_shares(tables: Tables, meaning: Meaning, relation: str = SYNONYM) -> Counter[int]:
    """For each word's row, the chance that the term has a sense for which that word is listed."""
    shares, rows = Counter[int](), tables.graph.senses.rows
    for sense, chance in meaning.chances.items():
        if chance >= _RAREST_SENSE:
            listed = tables.graph.answers(relation, int(rows[sense]), sense, kinds=UNSURE)
            shares.update(dict.fromkeys(islice(dict.fromkeys(listed), _MOST_LISTED), chance))
    return shares


def shared_concepts(tables: Tables, pair: Pair) -> float:
    """The chance that both terms name one concept."""
    concepts = tables.graph.senses.concepts.data
    of_answer = {concepts[sense]: chance for sense, chance in pair.answer.chances.items()}
    return sum(own * of_answer.get(concepts[sense], 0) for sense, own in pair.query.chances.items())


def features(pipeline: Pipeline, pairs: Sequence[Pair]) -> Array:
    """Shape (pairs, features): those of the pair, then those of each of its two directions."""
    starts = range(0, len(pairs), _BATCH)
    return np.vstack([_features(pipeline, pairs[at : at + _BATCH]) for at in starts])


def _features(pipeline: Pipeline, pairs: Sequence[Pair]) -> Array:
    tables, encoder = pipeline.tables, pipeline.encoder

    @cache
    def text(row: int, sense: int = -1) -> Text:
        entry = encoder.entry(row)
        return Text(entry.text, [entry if sense < 0 else encoder.in_sense(entry, sense)])

    # The model compares each term in its likeliest sense with the other as a word.
    xs, ys = ([text(own.lemma.row, own.top) for own in side] for side in zip(*pairs, strict=True))
    forward = pipeline.compare(xs, [text(y.lemma.row) for _, y in pairs]).tolist()
    backward = pipeline.compare(ys, [text(x.lemma.row) for x, _ in pairs]).tolist()
    vectors = (encoder.queries([own.readings[0] for own in side]).vectors for side in (xs, ys))
    rest = [
        [
            shared_concepts(tables, pair) ** 0.5,
            pair.query.lemma.text[:4] == pair.answer.lemma.text[:4],
            *_one_way(tables, pair.query, pair.answer, there),
            *_one_way(tables, pair.answer, pair.query, back),
        ]
        for pair, there, back in zip(pairs, forward, backward, strict=True)
    ]
    return np.column_stack([*tables.space.cosines(*vectors), rest]).astype(np.float32)


def _one_way(tables: Tables, x: Meaning, y: Meaning, relation_shares: list[float]) -> list[float]:
    compared = dict(zip(tables.relations, relation_shares, strict=False))
    senses, shares = tables.graph.senses, listed_shares(tables, x)
    place = next((n for n, row in enumerate(shares) if row == y.lemma.row), _MOST_LISTED)
    pos = int(senses.pos[senses.concepts[x.top]]) if x.chances else 0
    synonymy = np.clip(compared.get(SYNONYM, 0), 1e-3, 1 - 1e-3)
    return [
        shares[y.lemma.row],
        1 / (1 + place),
        np.log1p(len(shares)),
        x.chances.get(x.top, 1),
        synonymy,
        np.log(synonymy / (1 - synonymy)),
        *(compared.get(name, 0) for name in (HYPERNYM, HYPONYM, SIBLING)),
        listed_shares(tables, x, HYPERNYM)[y.lemma.row],
        tables.vocabulary.commonness[x.lemma.row] / 255,
        " " in x.lemma.text,
        x.lemma.text.islower(),
        bool(x.chances) and senses.registers[x.top] >= INFORMAL,
        *(pos == bit for bit in (1, 2, 4)),
    ]

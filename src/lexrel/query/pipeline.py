"""The way of every query: encode, retrieve, score and select.

A search retrieves its candidates, and `among` and `compare` are given theirs. Nothing else
differs, which is why a pair has one confidence.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import merge
from itertools import repeat
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array, offsets_of
from lexrel.language.words import fold
from lexrel.lexicon.concepts import COARSE, VARIANT
from lexrel.lexicon.relations import SYNONYM
from lexrel.model.graph import SURE, UNSURE
from lexrel.model.tables import Tables
from lexrel.query.encode import Reading, TextEncoder
from lexrel.query.evidence import PathFinder
from lexrel.query.features import NO_CANDIDATE, Candidates, Describer
from lexrel.query.registers import are_marked
from lexrel.query.retrieve import Retriever
from lexrel.query.score import Scores, score
from lexrel.query.select import Match, Scored, Selection, Source, source_of


class Text(NamedTuple):
    """A word or phrase as it was given, with its readings; none if it is unknown."""

    spelling: str
    readings: list[Reading]


@dataclass(frozen=True)
class Request:
    """What is asked of each text; `Model.related_many` describes the options."""

    relation: str
    k: int
    min_confidence: float
    source: Source | None = None
    new_words: bool = False
    exact: bool = False
    any_register: bool = False

    def accepts(self, confidence: Array, listed: Array) -> Array:
        """Which scored pairs may be answers."""
        accepted: Array = confidence >= self.min_confidence
        return accepted & (listed == (self.source == "lexicon")) if self.source else accepted


class Pipeline:
    """Training asks for `every_feature`; a trained model works out only those that it weighs."""

    def __init__(self, tables: Tables, every_feature: bool = False) -> None:
        self.tables, self.encoder = tables, TextEncoder(tables)
        weighed = set(tables.scorer.features)
        self.paths = PathFinder(tables, lambda name: every_feature or name in weighed)
        self._retrievers: dict[tuple[str, bool], Retriever] = {}

    def encode(
        self, spellings: Sequence[str], pos: int = 0, sense: str | None = None
    ) -> list[Text]:
        return [
            Text(spelling, self.encoder.narrowed(readings, pos, sense))
            for spelling, readings in zip(spellings, self.encoder.readings(spellings), strict=True)
        ]

    def describe(self, readings: Sequence[Reading]) -> Describer:
        queries = self.encoder.queries(readings)
        evidence = self.paths.evidence(queries)
        return Describer(self.tables, self.paths.answer_counts, queries, evidence)

    def retriever(self, relation: str, new_words: bool = False) -> Retriever:
        if (relation, new_words) not in self._retrievers:
            self._retrievers[relation, new_words] = Retriever(self.tables, relation, new_words)
        return self._retrievers[relation, new_words]

    def search(self, texts: Sequence[Text], request: Request) -> list[list[Match]]:
        """Each text's best answers in the whole vocabulary."""
        if request.any_register:
            texts = [Text(text, self.encoder.with_hidden_senses(own)) for text, own in texts]
        selections = [Selection(self.tables, *text, request.new_words) for text in texts]
        if request.source != "predicted" and not request.new_words:
            for selection in selections:
                selection.extend(self._certain(selection.readings, request.relation), request.k)
        if self._has_uncertain_answers(request):
            self._add_scored(
                [s for s in selections if s.readings and len(s.matches) < request.k], request
            )
        return [selection.matches for selection in selections]

    def among(
        self, texts: Sequence[Text], candidates: Sequence[Text], request: Request
    ) -> list[list[Match]]:
        """Each text's best answers among the candidates, spelled as they were given."""
        scores = self.score_texts(texts, [candidates] * len(texts))
        number = self.tables.relations.index(request.relation)
        confidence, listed = scores.confidences()[number], scores.listed[number]
        accepted = request.accepts(confidence, listed)
        # Between certain answers, the scorer's own opinion decides.
        orders = np.lexsort((-scores.chances[number], -confidence))
        answers = []
        for at, text in enumerate(texts):
            matches, taken = list[Match](), {fold(text.spelling)}
            order = orders[at][accepted[at, orders[at]]] if text.readings and candidates else ()
            for place in order:
                if len(matches) >= request.k:
                    break
                word = candidates[place].spelling
                if fold(word) not in taken:
                    taken.add(fold(word))
                    matches.append(
                        Match(word, float(confidence[at, place]), source_of(listed[at, place]))
                    )
            answers.append(matches)
        return answers

    def compare(self, firsts: Sequence[Text], seconds: Sequence[Text]) -> Array:
        """Shape (pairs, relations + 1): each pair's distribution, with no relation last."""
        scores = self.score_texts(firsts, [[text] if text.readings else [] for text in seconds])
        shares = scores.confidences()[..., 0].T
        shares /= np.maximum(shares.sum(1, keepdims=True), 1)
        same = [_is_same_word(a, b) for a, b in zip(firsts, seconds, strict=True)]
        shares[same] = [name == SYNONYM for name in self.tables.relations]
        return np.column_stack([shares, (1 - shares.sum(1)).clip(0)])

    def score_texts(self, texts: Sequence[Text], candidates: Sequence[Sequence[Text]]) -> Scores:
        """Each text against its own known candidates. Of a text's readings, the best one counts."""
        width = max([1, *map(len, candidates)])
        shape = (len(self.tables.relations), len(texts), width)
        combined = Scores(np.zeros(shape), np.zeros(shape, bool), np.zeros(shape, bool))
        known = [at for at, text in enumerate(texts) if text.readings]
        if not known:
            return combined
        readings = [reading for at in known for reading in texts[at].readings]
        rivals = [candidates[at] for at in known for _ in texts[at].readings]
        scores = score(self.tables, self.describe(readings), self.given(readings, rivals))
        weights = np.array([reading.weight for reading in readings])[:, None]
        shares = scores.shares() * weights
        starts = offsets_of([len(texts[at].readings) for at in known])[:-1]
        for whole, part in zip(combined, (shares, scores.listed, scores.certain), strict=True):
            whole[:, known, : part.shape[2]] = np.maximum.reduceat(part, starts, axis=1)
        return combined

    def given(
        self, readings: Sequence[Reading], candidates: Sequence[Sequence[Text]]
    ) -> Candidates:
        """Each reading's candidates, each read in that reading's inflection if it can be."""
        width = max([1, *map(len, candidates)])
        rows, outside = np.full((len(readings), width), NO_CANDIDATE), list[Array]()
        shared: dict[tuple[int, str], Array] = {}  # `among` gives every text the same list
        for own, reading, texts in zip(rows, readings, candidates, strict=True):
            if (id(texts), reading.form) in shared:
                own[:] = shared[id(texts), reading.form]
                continue
            shared[id(texts), reading.form] = own
            for place, text in enumerate(texts):
                answer = self.encoder.as_answer(*text, reading.form)
                own[place] = answer.row if answer.vector is None else -2 - len(outside)
                outside += [] if answer.vector is None else [answer.vector]
        return Candidates(rows, np.array(outside) if outside else None)

    def _has_uncertain_answers(self, request: Request) -> bool:
        tables, relation = self.tables, request.relation
        if request.source == "lexicon" and relation in tables.listed_relations:
            return bool(tables.graph.tables(relation, UNSURE))
        return relation in tables.scorer.relations

    def _add_scored(self, selections: list[Selection], request: Request) -> None:
        readings = [reading for selection in selections for reading in selection.readings]
        ranked = self._ranked(readings, request)
        for selection in selections:
            lists = [next(ranked) for _ in selection.readings]
            best = lists[0] if len(lists) == 1 else merge(*lists, key=lambda item: -item[0])
            selection.extend(best, request.k)
        self._rescore([s for s in selections if len(s.readings) > 1 or s.readings[0].form], request)

    def _certain(self, readings: list[Reading], relation: str) -> Iterator[Scored]:
        for reading in readings:
            where = reading.row, reading.sense, reading.listed_pos
            for row in self.tables.graph.answers(relation, *where, kinds=SURE):
                yield 1.0, True, row, reading.form

    def _ranked(self, readings: list[Reading], request: Request) -> Iterator[Iterator[Scored]]:
        """For each reading, its retrieved candidates that may be answers, best first."""
        describer = self.describe(readings)
        retriever = self.retriever(request.relation, request.new_words)
        if request.source == "lexicon":
            rows = retriever.listed(describer, request.k)
        else:
            rows = retriever.candidates(describer, request.k, request.exact)
        scores = score(self.tables, describer, Candidates(rows))
        number = self.tables.relations.index(request.relation)
        weights = np.array([reading.weight for reading in readings])[:, None]
        confidence, listed = scores.confidences()[number] * weights, scores.listed[number]
        accepted = request.accepts(confidence, listed) & (confidence > 0) & ~scores.certain[number]
        if not request.any_register:
            edges, graph = describer.evidence.listed(request.relation), self.tables.graph
            least = COARSE if request.source == "lexicon" else VARIANT
            accepted &= ~are_marked(graph, describer.queries, edges, rows, least)
        # Of equally true answers, the plainer word comes first.
        order = np.lexsort((~self.tables.vocabulary.commonness[rows], -confidence * accepted))
        confidence, listed, rows = (
            np.take_along_axis(a, order, 1) for a in (confidence, listed, rows)
        )
        for at, count in enumerate(accepted.sum(1).tolist()):
            columns = (column[at, :count].data for column in (confidence, listed, rows))
            yield zip(*columns, repeat(readings[at].form))

    def _rescore(self, selections: list[Selection], request: Request) -> None:
        """An answer came from one reading of the text, but its confidence comes from them all."""
        answers = [self.encode([match.word for match in s.matches]) for s in selections]
        answers = [[text for text in found if text.readings] for found in answers]
        if not any(answers):
            return
        scores = self.score_texts([Text("", s.readings) for s in selections], answers)
        number = self.tables.relations.index(request.relation)
        confidence, listed = scores.confidences()[number], scores.listed[number]
        accepted = request.accepts(confidence, listed) & (confidence > 0)
        for at, (selection, found) in enumerate(zip(selections, answers, strict=True)):
            matches = [
                Match(text.spelling, float(confidence[at, place]), source_of(listed[at, place]))
                for place, text in enumerate(found)
                if accepted[at, place]
            ]
            selection.matches = sorted(matches, key=lambda match: -match.confidence)


def _is_same_word(a: Text, b: Text) -> bool:
    if not a.readings or not b.readings:
        return False
    first, second = a.readings[0], b.readings[0]
    return first.text == second.text and first.form == second.form

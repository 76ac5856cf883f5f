"""The way of every query: encode, retrieve, score and select.

A search retrieves its candidates, and `among` and `compare` are given theirs. Nothing else
differs, which is why a pair has one confidence.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import merge
from itertools import repeat

import numpy as np

from lexrel.arrays import Array, offsets_of
from lexrel.language.words import fold
from lexrel.lexicon.concepts import COARSE, REGISTERS, VARIANT
from lexrel.lexicon.relations import ANTONYM, SYNONYM
from lexrel.model.graph import UNSURE
from lexrel.model.tables import Tables
from lexrel.query import negation
from lexrel.query.asked import Context
from lexrel.query.encode import TextEncoder
from lexrel.query.evidence import PathFinder
from lexrel.query.features import NO_CANDIDATE, Candidates, Describer, Layout
from lexrel.query.fit import Fit
from lexrel.query.reading import LIKELY, Reading, Text
from lexrel.query.registers import are_marked, certain_answers
from lexrel.query.retrieve import Retriever
from lexrel.query.score import Judge, Scores
from lexrel.query.select import Match, Scored, Selection, Source, source_of

_UNLIKELY = 0.6  # the weight of a reading in context, beside the likeliest's


@dataclass(frozen=True)
class Request:
    """What is asked of each text; `Model.related_many` describes the options."""

    relation: str
    k: int
    min_confidence: float | None  # by default the scorer's threshold, in a search
    source: Source | None = None
    new_words: bool = False
    exact: bool = False
    any_register: bool = False

    @property
    def least_marked(self) -> int:
        """The first of the registers that are answers only to a query of their own."""
        return (
            len(REGISTERS) if self.any_register else COARSE if self.source == "lexicon" else VARIANT
        )

    def accepts(self, confidence: Array, listed: Array) -> Array:
        """Which scored pairs may be answers."""
        accepted: Array = confidence >= (self.min_confidence or 0)
        return accepted & (listed == (self.source == "lexicon")) if self.source else accepted


class Pipeline:
    """Training asks for `every_feature`; a trained model works out only those that it weighs."""

    def __init__(self, tables: Tables, every_feature: bool = False) -> None:
        self.tables, self.encoder = tables, TextEncoder(tables)
        self._every_feature = every_feature
        self._retrievers: dict[tuple[str, bool], Retriever] = {}

    @cached_property
    def paths(self) -> PathFinder:
        scorer = self.tables.scorer
        weighed = {*scorer.features, *(scorer.in_context.features if scorer.in_context else ())}
        return PathFinder(self.tables, lambda name: self._every_feature or name in weighed)

    @cached_property
    def judge(self) -> Judge:
        return Judge(self.tables, self.paths.names)

    @cached_property
    def _layout(self) -> Layout:
        return Layout(self.tables, self.paths)

    def encode(
        self,
        spellings: Sequence[str],
        pos: int = 0,
        sense: str | None = None,
        contexts: Sequence[Context | None] = (),
    ) -> list[Text]:
        """Without the readings that a context makes unlikely."""
        return [
            text._replace(readings=_likeliest(text.readings)) if text.has_context else text
            for text in self.encoder.texts(spellings, pos, sense, contexts)
        ]

    def describe(self, readings: Sequence[Reading]) -> Describer:
        queries = self.encoder.queries(readings)
        evidence, fit = self.paths.evidence(queries), None
        if queries.usages and (self._every_feature or self.tables.scorer.in_context):
            fit = Fit(self.tables, self.encoder.context_reader.concept_vectors, queries)
        return Describer(self._layout, queries, evidence, fit)

    def retriever(self, relation: str, new_words: bool = False) -> Retriever:
        if (relation, new_words) not in self._retrievers:
            retriever = Retriever(self.tables, self.paths, relation, new_words)
            self._retrievers[relation, new_words] = retriever
        return self._retrievers[relation, new_words]

    def search(self, texts: Sequence[Text], request: Request) -> list[list[Match]]:
        """Each text's best answers in the whole vocabulary."""
        groups, answers = defaultdict(list), [list[Match]() for _ in texts]
        for at, text in enumerate(texts):
            if text.readings:
                groups[bool(text.denied), text.has_context].append(at)
        for (is_negated, _), places in groups.items():
            search = self._search_negated if is_negated else self._search
            for at, matches in zip(
                places, search([texts[at] for at in places], request), strict=True
            ):
                answers[at] = matches
        return answers

    def _search_negated(self, texts: Sequence[Text], request: Request) -> list[list[Match]]:
        relation = negation.EXCHANGED.get(request.relation, "")
        answers = [list[Match]() for _ in texts]
        if relation in self.tables.relations:
            answers = self._search(texts, replace(request, relation=relation))
        is_wanted = request.accepts(np.array(negation.SURE), np.array(False))
        if is_wanted and request.relation == ANTONYM and not request.new_words:
            for text, matches in zip(texts, answers, strict=True):
                matches.insert(0, Match(text.denied, negation.SURE, "predicted"))
        return [matches[: request.k] for matches in answers]

    def _search(self, texts: Sequence[Text], request: Request) -> list[list[Match]]:
        """For known texts, which either all have a context or all have none."""
        if request.min_confidence is None:
            usual = self.tables.scorer.threshold(request.relation, texts[0].has_context)
            request = replace(request, min_confidence=usual)
        if request.any_register:
            hidden = self.encoder.with_hidden_senses
            texts = [text._replace(readings=hidden(text.readings)) for text in texts]
        selections = [Selection(self.tables, text, request.new_words) for text in texts]
        if request.source != "predicted" and not request.new_words:
            for selection in selections:
                selection.extend(self._certain(selection.readings, request), request.k)
        if self._has_uncertain_answers(request):
            self._add_scored([s for s in selections if len(s.matches) < request.k], request)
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
        same = [
            _is_same_word(a, b) and bool(a.denied) == bool(b.denied)
            for a, b in zip(firsts, seconds, strict=True)
        ]
        shares[same] = [name == SYNONYM for name in self.tables.relations]
        return np.column_stack([shares, (1 - shares.sum(1)).clip(0)])

    def score_texts(
        self,
        texts: Sequence[Text],
        candidates: Sequence[Sequence[Text]],
        described: tuple[Describer, Array] | None = None,
    ) -> Scores:
        """Each text against its own known candidates. Of a text's readings, the best one counts.

        If the readings are `described` already, that has their describer and their places in it.
        """
        width = max([1, *map(len, candidates)])
        shape = (len(self.tables.relations), len(texts), width)
        combined = Scores(np.zeros(shape), np.zeros(shape, bool), np.zeros(shape, bool))
        known = [at for at, text in enumerate(texts) if text.readings]
        if not known:
            return combined
        readings = [reading for at in known for reading in texts[at].readings]
        rivals = [candidates[at] for at in known for _ in texts[at].readings]
        describer, places = described or (self.describe(readings), None)
        scores = self.judge.score(describer, self.given(readings, rivals)._replace(only=places))
        weights = np.array([reading.weight for reading in readings])[:, None]
        shares = scores.shares() * weights
        starts = offsets_of([len(texts[at].readings) for at in known])[:-1]
        for whole, part in zip(combined, (shares, scores.listed, scores.certain), strict=True):
            whole[:, known, : part.shape[2]] = np.maximum.reduceat(part, starts, axis=1)
        self._negate(combined, texts, candidates)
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
                answer = self.encoder.as_answer(text, reading.form)
                own[place] = answer.row if answer.vector is None else -2 - len(outside)
                outside += [] if answer.vector is None else [answer.vector]
        return Candidates(rows, np.array(outside) if outside else None)

    def _negate(
        self, scores: Scores, texts: Sequence[Text], candidates: Sequence[Sequence[Text]]
    ) -> None:
        lists = {id(own): own for own in candidates}.values()
        if any(text.denied for own in (texts, *lists) for text in own):
            negations, is_same = np.zeros((2, *scores.chances.shape[1:]), int)
            for at, (text, own) in enumerate(zip(texts, candidates, strict=True)):
                negations[at, : len(own)] = [bool(text.denied) + bool(c.denied) for c in own]
                is_same[at, : len(own)] = [_is_same_word(text, other) for other in own]
            negation.negate(scores, self.tables.relations, negations, is_same)

    def _has_uncertain_answers(self, request: Request) -> bool:
        tables, relation = self.tables, request.relation
        if request.source == "lexicon" and relation in tables.listed_relations:
            return bool(tables.graph.tables(relation, UNSURE))
        return relation in tables.scorer.relations

    def _add_scored(self, selections: list[Selection], request: Request) -> None:
        readings = [reading for selection in selections for reading in selection.readings]
        if not readings:
            return
        describer = self.describe(readings)
        ranked = self._ranked(describer, readings, request)
        doubtful, places, start = [], list[int](), 0
        for selection in selections:
            lists = [next(ranked) for _ in selection.readings]
            best = lists[0] if len(lists) == 1 else merge(*lists, key=lambda item: -item[0])
            selection.extend(best, request.k)
            if selection.matches and self._may_score_otherwise(selection):
                doubtful.append(selection)
                places += range(start, start + len(lists))
            start += len(lists)
        if doubtful:
            self._rescore(doubtful, (describer, np.array(places)), request)

    def _certain(self, readings: list[Reading], request: Request) -> Iterator[Scored]:
        for reading in readings:
            usage, senses = reading.usage, [reading.sense]
            if usage and len(usage.senses) and reading.sense < 0:
                senses = usage.senses_above(LIKELY)[0].tolist()
            for sense in senses:
                rows = certain_answers(
                    self.tables.graph, reading, sense, request.relation, request.least_marked
                )
                for row in self._by_fit(list(rows), usage.meaning) if usage else rows:
                    yield 1.0, True, row, reading.form

    def _by_fit(self, rows: list[int], meaning: Array) -> list[int]:
        """The most closely related to a sentence's `meaning` first."""
        space = self.tables.space
        related, _ = space.cosines(space.vectors(np.array(rows, int)), meaning)
        return [rows[at] for at in np.argsort(-related, stable=True)]

    def _ranked(
        self, describer: Describer, readings: list[Reading], request: Request
    ) -> Iterator[Iterator[Scored]]:
        """For each reading, its retrieved candidates that may be answers, best first."""
        retriever = self.retriever(request.relation, request.new_words)
        if request.source == "lexicon":
            rows = retriever.listed(describer, request.k)
        else:
            rows = retriever.candidates(
                describer, request.k, request.min_confidence or 0, request.exact
            )
        scores = self.judge.score(describer, Candidates(rows))
        number = self.tables.relations.index(request.relation)
        weights = np.array([reading.weight for reading in readings])[:, None]
        confidence, listed = scores.confidences()[number] * weights, scores.listed[number]
        accepted = request.accepts(confidence, listed) & (confidence > 0) & ~scores.certain[number]
        if not request.any_register and accepted.any():
            evidence, graph = describer.evidence, self.tables.graph
            edges = evidence.at_nodes.where(retriever.is_listed[evidence.path])
            accepted &= ~are_marked(graph, describer.queries, edges, rows, request.least_marked)
        confidence, listed, rows = confidence[accepted], listed[accepted], rows[accepted]
        # Of equally true answers, the plainer word comes first.
        owners, _ = accepted.nonzero()
        order = np.lexsort((~self.tables.vocabulary.commonness[rows], -confidence, owners))
        columns = [column[order].data for column in (confidence, listed, rows)]
        ends = accepted.sum(1).cumsum().tolist()
        for reading, start, end in zip(readings, [0, *ends], ends, strict=False):
            yield zip(*(column[start:end] for column in columns), repeat(reading.form))

    def _may_score_otherwise(self, selection: Selection) -> bool:
        """Whether the text has several readings, or an answer's spelling is also another word's."""
        (reading, *others), words = selection.readings, [m.word for m in selection.matches]
        if others or not reading.form:
            return bool(others)
        rows = [self.encoder.lemma_of(word, reading.form) for word in words]
        return rows != selection.rows

    def _rescore(
        self, selections: list[Selection], described: tuple[Describer, Array], request: Request
    ) -> None:
        """An answer came from one reading of the text, but its confidence comes from them all."""
        answers = [self.encode([match.word for match in s.matches]) for s in selections]
        answers = [[text for text in found if text.readings] for found in answers]
        if not any(answers):
            return
        scores = self.score_texts([Text("", s.readings) for s in selections], answers, described)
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


def _likeliest(readings: list[Reading]) -> list[Reading]:
    return [reading for reading in readings if reading.weight >= _UNLIKELY * readings[0].weight]


def _is_same_word(a: Text, b: Text) -> bool:
    if not a.readings or not b.readings:
        return False
    first, second = a.readings[0], b.readings[0]
    return first.text == second.text and first.form == second.form

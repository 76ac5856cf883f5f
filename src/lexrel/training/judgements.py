"""What people say of pairs, as examples for the scorer: their judgements, and their choices."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from lexrel.arrays import Array
from lexrel.descent import Rankings
from lexrel.errors import LexrelError
from lexrel.language.words import requested_pos
from lexrel.lexicon.judgements import Choices, Judgement
from lexrel.lexicon.relations import NONE, canonical
from lexrel.query.asked import Context
from lexrel.query.features import NO_CANDIDATE, Candidates
from lexrel.query.pipeline import Pipeline
from lexrel.query.reading import Reading, Text
from lexrel.training.examples import Examples, described

_BATCH = 512
_CHOSEN_AMONG = 20  # a word's choices are ranked among the candidates for so many answers

Grades = dict[str, float]  # of one pair, by relation


class Question(NamedTuple):
    """A word as people were asked about it."""

    word: str
    pos: str | None
    context: Context | None

    @classmethod
    def of(cls, opinion: Judgement | Choices) -> Question:
        context = None if opinion.context is None else Context(opinion.context, opinion.at)
        return cls(opinion.word, opinion.pos, context)


def encoded(pipeline: Pipeline, questions: Sequence[Question]) -> list[Text]:
    """In one batch for each part of speech."""
    texts: dict[Question, Text] = {}
    for pos in {question.pos for question in questions}:
        own = [question for question in questions if question.pos == pos]
        words, _, contexts = zip(*own, strict=True)
        texts.update(
            zip(own, pipeline.encode(words, requested_pos(pos), None, contexts), strict=True)
        )
    return [texts[question] for question in questions]


@dataclass
class Opinions:
    grades: dict[Question, dict[str, Grades]] = field(default_factory=dict)  # then by related word
    choices: list[Choices] = field(default_factory=list)

    @classmethod
    def of(cls, given: Iterable[Sequence[Any]] | None) -> Opinions:
        """A pair that was judged several times for one relation has the mean of its grades."""
        opinions, repeats = cls(), Counter[tuple[object, ...]]()
        for item in given or ():
            if isinstance(item, Choices):
                opinions.choices.append(_checked_choices(item))
            else:
                judgement = _checked_judgement(item)
                question, name = Question.of(judgement), canonical(judgement.relation)
                grades = opinions.grades.setdefault(question, {}).setdefault(judgement.related, {})
                repeats[key := (question, judgement.related, name)] += 1
                mean = grades.get(name, 0)
                grades[name] = mean + (judgement.grade - mean) / repeats[key]
        return opinions

    def part(self, in_context: bool) -> Opinions:
        """Those about words in sentences, or the others."""
        return Opinions(
            {asked: own for asked, own in self.grades.items() if bool(asked.context) == in_context},
            [own for own in self.choices if (own.context is not None) == in_context],
        )

    @property
    def relations(self) -> set[str]:
        """Those that were judged."""
        return {name for own in self.grades.values() for grades in own.values() for name in grades}

    def __bool__(self) -> bool:
        return bool(self.grades or self.choices)


def _checked_judgement(item: Sequence[Any]) -> Judgement:
    is_whole = isinstance(item, tuple | list) and 4 <= len(item) <= len(Judgement._fields)
    has_texts = is_whole and all(isinstance(text, str) for text in item[:3])
    if not (has_texts and isinstance(item[3], Real) and 0 <= float(item[3]) <= 1):
        raise LexrelError(
            f"{item!r:.80} is no judgement; give ('big', 'synonym', 'large', 0.9), with a "
            "grade from 0 to 1, or use read_judgements(path)"
        )
    judgement = Judgement(*item)
    requested_pos(judgement.pos)
    return judgement


def _checked_choices(choices: Choices) -> Choices:
    word, relation, counts, pos, *_ = choices
    has_texts = isinstance(counts, Mapping) and all(
        isinstance(text, str) for text in (word, relation, *counts)
    )
    if not (has_texts and all(isinstance(n, Real) and 0 <= n < 1e15 for n in counts.values())):
        raise LexrelError(
            f"{choices!r:.80} is wrong; give Choices('big', 'synonym', {{'large': 5, 'huge': 2}})"
        )
    requested_pos(pos)
    return choices._replace(relation=canonical(relation))


def graded(grades: Grades, relations: Sequence[str]) -> list[tuple[float, float]]:
    """For each relation, a pair's label and how far its `grades` tell that.

    As far as a pair is accepted in some relations, or as `none`, it is in no other.
    """
    settled = min(sum(grades.values()), 1)
    return [(grades[name], 1) if name in grades else (0, settled) for name in relations]


def judged_examples(
    pipeline: Pipeline, opinions: Opinions, relations: list[str], weight: float, notes: Counter[str]
) -> Iterator[Examples]:
    """`notes` counts the judgements that are of no use."""
    usable: list[tuple[Reading, list[tuple[Text, Grades]]]] = []
    wanted = {*pipeline.tables.predictors, NONE}
    queries = encoded(pipeline, list(opinions.grades))
    for query, own in zip(queries, opinions.grades.values(), strict=True):
        known = []
        for text, grades in zip(pipeline.encode(list(own)), own.values(), strict=True):
            if wanted.isdisjoint(grades):
                notes["judgements of a relation that is not predicted dropped"] += len(grades)
            elif text.readings and query.readings:
                known.append((text, grades))
            else:
                notes["judgements of an unknown word dropped"] += len(grades)
        if known:
            usable.append((_likeliest(query), known))
    usable.sort(key=lambda item: len(item[1]))  # so that a batch is padded little
    for start in range(0, len(usable), _BATCH):
        readings, judged = zip(*usable[start : start + _BATCH], strict=True)
        candidates = pipeline.given(readings, [[text for text, _ in own] for own in judged])
        used = np.arange(candidates.rows.shape[1]) < np.array([[len(own)] for own in judged])
        names, features = described(pipeline.describe(readings), candidates, used)
        flat = [graded(grades, relations) for own in judged for _, grades in own]
        labels, told = np.array(flat, np.float32).transpose(2, 0, 1)
        yield Examples(
            names, features, labels, np.float32(weight) * told, told > 0, np.zeros(len(flat), bool)
        )


class ChosenExamples(NamedTuple):
    names: list[str]
    rankings: Rankings


def chosen_examples(
    pipeline: Pipeline, opinions: Opinions, relations: list[str], notes: Counter[str]
) -> Iterator[ChosenExamples]:
    """A search's candidates for each word, with how often people chose each."""
    usable: dict[str, list[tuple[Reading, Mapping[str, float]]]] = defaultdict(list)
    queries = encoded(pipeline, [Question.of(choices) for choices in opinions.choices])
    for query, (_, relation, counts, *_) in zip(queries, opinions.choices, strict=True):
        if relation in pipeline.tables.predictors and relation in relations and query.readings:
            usable[relation].append((_likeliest(query), counts))
        else:
            notes["choices for an unknown word or relation dropped"] += 1
    for relation, own in usable.items():
        for start in range(0, len(own), _BATCH):
            readings, chosen = zip(*own[start : start + _BATCH], strict=True)
            describer = pipeline.describe(readings)
            rows = pipeline.retriever(relation).candidates(describer, _CHOSEN_AMONG)
            times = np.array([_times_chosen(pipeline, *p) for p in zip(rows, chosen, strict=True)])
            used = (rows != NO_CANDIDATE) & times.any(1, keepdims=True)
            names, features = described(describer, Candidates(rows), used)
            sizes = used.sum(1)[used.any(1)]
            outputs = np.full(len(sizes), relations.index(relation))
            yield ChosenExamples(names, Rankings(features, times[used], sizes, outputs))


def _times_chosen(pipeline: Pipeline, rows: Array, counts: Mapping[str, float]) -> Array:
    chosen = pipeline.tables.vocabulary.find_all(counts)
    times: Array = (rows[:, None] == chosen) @ np.array([*counts.values()], np.float32)
    return np.where(rows >= 0, times, 0)


def _likeliest(text: Text) -> Reading:
    return max(text.readings, key=lambda reading: reading.weight)

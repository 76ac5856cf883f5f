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
from lexrel.query.encode import Reading
from lexrel.query.features import NO_CANDIDATE, Candidates
from lexrel.query.pipeline import Pipeline, Text
from lexrel.training.examples import Examples, described

_BATCH = 512
_CHOSEN_AMONG = 20  # a word's choices are ranked among the candidates for so many answers

Grades = dict[str, float]  # of one pair, by relation


@dataclass
class Opinions:
    # By a word and its part of speech, and then by the related word.
    grades: dict[tuple[str, str | None], dict[str, Grades]] = field(default_factory=dict)
    choices: list[Choices] = field(default_factory=list)

    @classmethod
    def of(cls, given: Iterable[Sequence[Any]] | None) -> Opinions:
        """A pair that was judged several times for one relation has the mean of its grades."""
        opinions, repeats = cls(), Counter[tuple[object, ...]]()
        for item in given or ():
            if isinstance(item, Choices):
                opinions.choices.append(_checked_choices(item))
                continue
            word, relation, related, grade, pos = _checked_judgement(item)
            grades = opinions.grades.setdefault((word, pos), {}).setdefault(related, {})
            name = canonical(relation)
            repeats[word, pos, related, name] += 1
            mean = grades.get(name, 0)
            grades[name] = mean + (grade - mean) / repeats[word, pos, related, name]
        return opinions


def _checked_judgement(item: Sequence[Any]) -> Judgement:
    is_whole = isinstance(item, tuple | list) and len(item) in (4, 5)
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
    word, relation, counts, pos = choices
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
    for (word, pos), own in opinions.grades.items():
        (query,), known = pipeline.encode([word], requested_pos(pos)), []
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
    for word, relation, counts, pos in opinions.choices:
        (query,) = pipeline.encode([word], requested_pos(pos))
        if relation in pipeline.tables.predictors and query.readings:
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

"""People's graded judgements of pairs, as examples for the scorer."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from numbers import Real
from typing import Any

import numpy as np

from lexrel.errors import LexrelError
from lexrel.language.words import requested_pos
from lexrel.lexicon.judgements import Judgement
from lexrel.lexicon.relations import canonical
from lexrel.query.encode import Reading
from lexrel.query.pipeline import Pipeline, Text
from lexrel.training.examples import Examples, described

_BATCH = 1024


def checked_judgements(given: Iterable[Sequence[Any]] | None) -> list[Judgement]:
    judgements = []
    for item in given or ():
        is_whole = isinstance(item, tuple | list) and len(item) in (4, 5)
        has_texts = is_whole and all(isinstance(text, str) for text in item[:3])
        if not (has_texts and isinstance(item[3], Real) and 0 <= float(item[3]) <= 1):
            raise LexrelError(
                f"{item!r:.80} is no judgement; give ('big', 'synonym', 'large', 0.9), with a "
                "grade from 0 to 1, or use read_judgements(path)"
            )
        judgements.append(Judgement(*item))
        requested_pos(judgements[-1].pos)
    return judgements


def judged_examples(
    pipeline: Pipeline,
    judgements: Iterable[Judgement],
    relations: list[str],
    weight: float,
    notes: Counter[str],
) -> Iterator[Examples]:
    """A judgement is an example for its own relation alone. `notes` counts the unusable."""
    by_query: dict[tuple[str, str | None], list[Judgement]] = defaultdict(list)
    for judgement in judgements:
        if canonical(judgement.relation) in pipeline.tables.predictors:
            by_query[judgement.word, judgement.pos].append(judgement)
        else:
            notes["judgements of a relation that is not predicted dropped"] += 1
    usable: list[tuple[Reading, list[tuple[Text, Judgement]]]] = []
    for (word, pos), own in by_query.items():
        (query,) = pipeline.encode([word], requested_pos(pos))
        answers = zip(pipeline.encode([judgement.related for judgement in own]), own, strict=True)
        known = [pair for pair in answers if pair[0].readings and query.readings]
        notes["judgements of an unknown word dropped"] += len(own) - len(known)
        if known:
            usable.append((query.readings[0], known))
    usable.sort(key=lambda item: len(item[1]))  # so that a batch is padded little
    for start in range(0, len(usable), _BATCH):
        readings, judged = zip(*usable[start : start + _BATCH], strict=True)
        candidates = pipeline.given(readings, [[text for text, _ in own] for own in judged])
        used = np.arange(candidates.rows.shape[1]) < np.array([[len(own)] for own in judged])
        names, features = described(pipeline.describe(readings), candidates, used)
        flat = [judgement for own in judged for _, judgement in own]
        is_judged = np.array([[canonical(j.relation)] for j in flat]) == relations
        grades = np.array([[j.grade] for j in flat], np.float32)
        yield Examples(
            names, features, grades * is_judged, np.float32(weight) * is_judged, is_judged
        )

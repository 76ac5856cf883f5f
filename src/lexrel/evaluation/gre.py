"""GRE antonym questions, scored as in sections 3.1.1 and 3.1.4 of Ono et al."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexrel.arrays import unit
from lexrel.dropped import Dropped
from lexrel.errors import FileError
from lexrel.evaluation.metrics import precision_recall_f
from lexrel.evaluation.result import Result
from lexrel.files import StrPath
from lexrel.language.words import fold, tidy
from lexrel.lexicon.relations import ANTONYM
from lexrel.model.vocabulary import HAS_VECTOR
from lexrel.query.model import Model
from lexrel.text import read_lines

_QUESTION = re.compile(r"([^:]+):([^:]+)::([^:]+)")


class Question(NamedTuple):
    word: str
    choices: list[str]
    answer: str


def read_questions(path: StrPath, encoding: str | None = None) -> list[Question]:
    """Lines of `word: choice choice ... :: answer`, below at most a title.

    Args:
        path: A text file.
        encoding: Its encoding, if that is not UTF-8.
    """
    questions: list[Question] = []
    dropped = Dropped(path)
    for number, raw in enumerate(read_lines(path, encoding), 1):
        line = tidy(raw).strip('",; ')
        if not line or line.startswith("#"):
            continue
        found = _QUESTION.fullmatch(line)
        if found:
            word, choices, answer = (part.strip() for part in found.groups())
            question = Question(word, choices.replace(",", " ").split(), answer)
            if fold(answer) not in map(fold, question.choices):
                problem = f"the answer {answer[:40]!r} is not a choice; mend it"
                raise FileError(path, problem, number)
            questions.append(question)
        elif questions or "::" in line:
            raise FileError(path, "expected 'word: choice choice ... :: answer'", number)
        else:
            dropped.add("title rows", number)
    if not questions:
        raise FileError(path, "has no line like 'word: choice choice ... :: answer'")
    dropped.report()
    return questions


def evaluate_gre(
    model: Model, paths: StrPath | Sequence[StrPath], *, encoding: str | None = None
) -> Result:
    """Three systems on each file of questions.

    `look-up` picks among the listed antonyms. `polarity` is the paper's protocol: the lowest
    score in the polarity space. `model` is `model.antonyms(word, among=choices)`.

    Args:
        model: The model to score.
        paths: Files of questions.
        encoding: That of the files, if it is not UTF-8.
    """
    result = Result("GRE antonym questions")
    result.notes.append(
        "A question with an unknown word stays unanswered. A tie shares the credit."
    )
    systems: dict[str, Callable[[Model, Question], list[float] | None]] = {}
    if ANTONYM in model.relations:
        systems["look-up"] = _look_up
    if len(model.tables.space.steps) > model.tables.space.base_dimensions:
        systems["polarity"] = _polarity
    if ANTONYM in model.tables.predictors or not systems:
        systems["model"] = _ranking
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        questions, name = read_questions(path, encoding), Path(path).stem
        for system, score in systems.items():
            correct, answered = 0.0, 0
            for question in questions:
                scores = dict(zip(question.choices, score(model, question) or [], strict=False))
                best = [choice for choice, value in scores.items() if value == max(scores.values())]
                credit = [*map(fold, best)].count(fold(question.answer)) / max(len(best), 1)
                correct, answered = correct + credit, answered + bool(best)
                if credit < 1 and system != "look-up":
                    miss = {"word": question.word, "answer": question.answer, "chose": best}
                    result.misses.append({"set": name, "system": system, **miss, "scores": scores})
            counts = {"questions": len(questions), "answered": answered}
            measures = precision_recall_f(correct, answered, len(questions))
            result.rows.append({"set": name, "system": system, **counts, **measures})
    return result


# Each system scores the choices, highest for the most opposite, or gives None to pass.


def _look_up(model: Model, question: Question) -> list[float] | None:
    vocabulary = model.tables.vocabulary
    listed = set(model.tables.graph.answers(ANTONYM, vocabulary.find(question.word)))
    scores = [float(vocabulary.find(choice) in listed) for choice in question.choices]
    return scores if any(scores) else None


def _polarity(model: Model, question: Question) -> list[float] | None:
    tables = model.tables
    rows = np.array([tables.vocabulary.find(word) for word in [question.word, *question.choices]])
    if (rows < 0).any() or not (tables.vocabulary.flags[rows] & HAS_VECTOR).all():
        return None
    directions = unit(tables.space.split(tables.space.vectors(rows))[1])
    similarity = directions[1:] @ directions[0]
    if tables.polarity_terms is not None:  # Eq. 2, averaged over both orders
        lengths, biases = tables.polarity_terms[rows].T
        similarity = similarity * lengths[1:] * lengths[0] + (biases[1:] + biases[0]) / 2
    return [-float(value) for value in similarity]


def _ranking(model: Model, question: Question) -> list[float] | None:
    if not all(word in model for word in [question.word, *question.choices]):
        return None
    matches = model.antonyms(question.word, len(question.choices), among=question.choices)
    # Certain answers all have confidence 1; their order breaks that tie.
    scores = {match.word: match.confidence - 1e-12 * at for at, match in enumerate(matches)}
    return [scores.get(choice, -1.0) for choice in question.choices]

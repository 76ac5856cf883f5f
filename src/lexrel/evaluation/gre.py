"""GRE antonym questions, scored as in sections 3.1.1 and 3.1.4 of Ono et al."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import compress
from pathlib import Path
from typing import NamedTuple, TypeAlias

from lexrel.arrays import unit
from lexrel.dropped import Dropped
from lexrel.errors import FileError
from lexrel.evaluation.display import Chart
from lexrel.evaluation.explanations import about, why_unanswered
from lexrel.evaluation.metrics import precision_recall_f
from lexrel.evaluation.result import Result
from lexrel.files import StrPath
from lexrel.language.words import fold, tidy
from lexrel.lexicon.relations import ANTONYM
from lexrel.model.vocabulary import HAS_VECTOR
from lexrel.query.model import Model
from lexrel.text import read_lines

_QUESTION = re.compile(r"([^:]+):([^:]+)::([^:]+)")
_TERMS = {
    "look-up": "A baseline: it picks among the choices that the lexicon lists as antonyms.",
    "polarity": "The protocol of Ono et al.: the choice with the most opposite polarity vector.",
    "model": "The model's first antonym among the choices, as a user would ask for it.",
    "precision": "The share of the answered questions that are right.",
    "recall": "The share of all questions that are right.",
    "F": "The harmonic mean of precision and recall.",
}


class Question(NamedTuple):
    word: str
    choices: list[str]
    answer: str


class Unanswered(NamedTuple):
    reason: str  # which many questions may share
    why: str  # with this question's words


# A system scores the choices, highest for the most opposite, or says why it cannot.
System: TypeAlias = Callable[[Model, Question], list[float] | Unanswered]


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
    result = Result("GRE antonym questions", about=about(model, paths), terms=dict(_TERMS))
    result.notes.append("A tie shares the credit.")
    systems: dict[str, System] = {}
    if ANTONYM in model.relations:
        systems["look-up"] = _look_up
    if len(model.tables.space.steps) > model.tables.space.base_dimensions:
        systems["polarity"] = _polarity
    if ANTONYM in model.tables.predictors or not systems:
        systems["model"] = _ranking
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        questions, name = read_questions(path, encoding), Path(path).stem
        for system, score in systems.items():
            answers = [score(model, question) for question in questions]
            _record(result, name, system, questions, answers)
    caption = "F is high only if a system answers most questions, and rightly. Higher is better."
    chart = Chart("F of each system", "set of questions", "F, from 0 to 1", caption=caption)
    for row in result.rows:
        chart.bars.setdefault(row["system"], {})[row["set"]] = row["F"]
    result.charts.append(chart)
    return result


def _record(
    result: Result,
    name: str,
    system: str,
    questions: list[Question],
    answers: list[list[float] | Unanswered],
) -> None:
    """Add one system's row, misses and notes for one set."""
    correct, reasons, where = 0.0, Counter[str](), {"set": name, "system": system}
    for question, answer in zip(questions, answers, strict=True):
        scores, why = {}, {}
        if isinstance(answer, Unanswered):
            reasons[answer.reason] += 1
            why = {"why": answer.why}
        else:
            scores = dict(zip(question.choices, answer, strict=True))
        best = [choice for choice, value in scores.items() if value == max(scores.values())]
        credit = [*map(fold, best)].count(fold(question.answer)) / max(len(best), 1)
        correct += credit
        if credit < 1 and system != "look-up":
            miss = {"word": question.word, "answer": question.answer, "chose": best}
            result.misses.append({**where, **miss, "scores": scores, **why})
    counts = {"questions": len(questions), "answered": len(questions) - reasons.total()}
    result.rows.append({**where, **counts, **precision_recall_f(correct, **counts)})
    result.notes += [
        f"{name}: {system} left {count:,} unanswered, since {reason}."
        for reason, count in reasons.items()
    ]


def _look_up(model: Model, question: Question) -> list[float] | Unanswered:
    vocabulary = model.tables.vocabulary
    listed = set(model.tables.graph.answers(ANTONYM, vocabulary.find(question.word)))
    scores = [float(vocabulary.find(choice) in listed) for choice in question.choices]
    reason = "the lexicon lists none of the choices as an antonym"
    return scores if any(scores) else Unanswered(reason, reason)


def _polarity(model: Model, question: Question) -> list[float] | Unanswered:
    tables, words = model.tables, [question.word, *question.choices]
    rows = tables.vocabulary.find_all(words)
    is_missing = (rows < 0) | (tables.vocabulary.flags[rows] & HAS_VECTOR == 0)
    if is_missing.any():
        missing = ", ".join(compress(words, is_missing))
        return Unanswered("a word has no stored vector", f"no vector is stored for {missing}")
    directions = unit(tables.space.split(tables.space.vectors(rows))[1])
    similarity = directions[1:] @ directions[0]
    if tables.polarity_terms is not None:  # Eq. 2, averaged over both orders
        lengths, biases = tables.polarity_terms[rows].T
        similarity = similarity * lengths[1:] * lengths[0] + (biases[1:] + biases[0]) / 2
    return [-float(value) for value in similarity]


def _ranking(model: Model, question: Question) -> list[float] | Unanswered:
    if unknown := why_unanswered(model, [question.word, *question.choices]):
        return Unanswered("a word is unknown", unknown["why"])
    matches = model.antonyms(question.word, len(question.choices), among=question.choices)
    # Certain answers all have confidence 1; their order breaks that tie.
    scores = {match.word: match.confidence - 1e-12 * at for at, match in enumerate(matches)}
    return [scores.get(choice, -1.0) for choice in question.choices]

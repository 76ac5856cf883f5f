"""Finding a word's answers in the whole vocabulary, and how true the confidence is."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lexrel.errors import LexrelError
from lexrel.evaluation import explanations
from lexrel.evaluation.metrics import IDEAL_RELIABILITY, hit_curve, reliability_of
from lexrel.evaluation.neighbours import nearest_neighbours
from lexrel.evaluation.result import Result
from lexrel.files import StrPath
from lexrel.language.words import fold
from lexrel.lexicon.answers import read_answers
from lexrel.lexicon.layout import TableOptions
from lexrel.query.model import Model

_DEPTH = 10
_TERMS = {
    "model": "The model's answers from its whole vocabulary, with no threshold.",
    "neighbours": explanations.NEIGHBOURS,
    "hit@l": "The share of the words that have a right answer among their first l.",
}


def evaluate_retrieval(
    model: Model,
    relation: str,
    gold: StrPath | dict[str, list[str]],
    *,
    header: bool | None = None,
    columns: str | Sequence[str] | None = None,
    encoding: str | None = None,
    min_score: float | None = None,
) -> Result:
    """hit@l by word, with no threshold. A word that the model cannot represent is a miss.

    Args:
        model: The model to score.
        relation: What to ask of each word.
        gold: Each word's right answers, or a table of them.
        header: Whether the table has a header; by default its first row tells.
        columns: What each of its columns holds, in order, as in `"related,word"`.
        encoding: That of the table, if it is not UTF-8.
        min_score: Drop its rows that score less.
    """
    about = explanations.about(model, "a mapping in memory" if isinstance(gold, dict) else gold)
    if not isinstance(gold, dict):
        options = TableOptions(relation, header, columns, encoding, min_score)
        gold = read_answers(Path(gold), relation, options)
    if not gold:
        raise LexrelError(f"there are no {relation} pairs to score; check the gold table")
    words, wanted = list(gold), [{fold(answer) for answer in answers} for answers in gold.values()]
    matches = model.related_many(words, relation, _DEPTH, min_confidence=0)
    systems = {"model": [[match.word for match in found] for found in matches]}
    if model.tables.space.base_dimensions:
        systems["neighbours"] = nearest_neighbours(model, words, _DEPTH)
    result = Result(f"Retrieval: {relation}", about=about, terms=dict(_TERMS))
    hits = explanations.hit_chart()
    for system, answers in systems.items():
        ranks = [
            next((rank for rank, word in enumerate(found, 1) if fold(word) in right), _DEPTH + 1)
            for found, right in zip(answers, wanted, strict=True)
        ]
        curve = hit_curve(np.array(ranks), _DEPTH).tolist()
        hits.lines[system] = list(range(1, _DEPTH + 1)), curve
        rates = {f"hit@{depth}": curve[depth - 1] for depth in (1, 5, 10)}
        result.rows.append({"system": system, "words": len(words), **rates})
        if system == "model":
            missed = (at for at, rank in enumerate(ranks) if rank > _DEPTH)
            result.misses = [
                {"word": words[at], "gold": gold[words[at]], "answers": answers[at][:5]}
                | explanations.why_unanswered(model, [words[at]])
                for at in missed
            ]
    guesses = [
        (match.confidence, fold(match.word) in right)
        for found, right in zip(matches, wanted, strict=True)
        for match in found
        if match.source == "predicted"
    ]
    calibration = explanations.calibration_chart("share of predictions in the gold")
    calibration.lines = {"model": reliability_of(guesses), "ideal": IDEAL_RELIABILITY}
    result.charts = [hits, calibration]
    return result

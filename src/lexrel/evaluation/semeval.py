"""SemEval-2018 Task 9, hypernym discovery."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from lexrel.errors import FileError
from lexrel.evaluation.explanations import about, why_unanswered
from lexrel.evaluation.metrics import SEMEVAL_ANSWERS, semeval_scores
from lexrel.evaluation.result import Result
from lexrel.files import StrPath
from lexrel.lexicon.lexicon import Lexicon
from lexrel.lexicon.relations import HYPERNYM
from lexrel.query.model import Model
from lexrel.settings import Settings
from lexrel.text import read_lines

if TYPE_CHECKING:
    from lexrel.training.material import VectorSource

_TERMS = {
    "model": "The model's first hypernyms within the task's vocabulary, with no threshold.",
    "most frequent": "A baseline: always the commonest hypernyms of the training part.",
    "MAP": "Mean average precision over the first 15 answers, in percent.",
    "MRR": "The mean of 1 over the rank of the first right answer, in percent.",
    "P@k": "Precision among the first k answers, in percent.",
}


def evaluate_semeval(
    folder: StrPath,
    task: str = "1A",
    vectors: VectorSource = None,
    *,
    model: Model | None = None,
    lexicon: Lexicon | None = None,
    method: str = "ranker",
    settings: Settings | None = None,
    seed: int = 0,
    dev: bool = False,
) -> Result:
    """Train on the task's training part and score its test part, or score a given `model`.

    `lexicon` adds training pairs. With `dev`, a fifth of the training terms stand in for the test.
    """
    training = _read_part(folder, task, "training")
    test = training[::5] if dev else _read_part(folder, task, "test")
    training = [entry for at, entry in enumerate(training) if at % 5 or not dev]
    vocabulary = [line.strip() for line in _lines(folder, task, "vocabulary")]
    terms, allowed = [term for term, _ in test], {word.lower() for word in vocabulary}
    if model is None:
        from lexrel.training.train import train

        pairs = Lexicon.from_pairs([(term, y) for term, gold in training for y in gold], HYPERNYM)
        pairs = pairs | lexicon if lexicon else pairs
        model = train(
            pairs, None, vectors, method, None, seed, settings=settings, candidates=vocabulary
        )
    found = model.related_many(terms, HYPERNYM, SEMEVAL_ANSWERS + 5, min_confidence=0)
    frequent = Counter(word for _, gold in training for word in gold).most_common(SEMEVAL_ANSWERS)
    systems = {
        "model": [[m.word for m in matches if m.word.lower() in allowed] for matches in found],
        "most frequent": [[word for word, _ in frequent]] * len(test),
    }
    result = Result(f"SemEval-2018 Task 9, {task}{' (development split)' if dev else ''}")
    result.about, result.terms = about(model, Path(folder).resolve()), dict(_TERMS)
    for system, answers in systems.items():
        scores = [
            semeval_scores(words, gold) for words, (_, gold) in zip(answers, test, strict=True)
        ]
        means = {name: float(np.mean([score[name] for score in scores])) for name in scores[0]}
        result.rows.append({"system": system, "terms": len(test), **means})
        result.misses += [
            {"term": term, "gold": gold[:5], "answers": words[:5]} | why_unanswered(model, [term])
            for (term, gold), words, score in zip(test, answers, scores, strict=True)
            if system == "model" and not score["MRR"]
        ]
    return result


def _read_part(folder: StrPath, task: str, part: str) -> list[tuple[str, list[str]]]:
    terms, golds = (_lines(folder, task, f"{part}.{kind}") for kind in ("data", "gold"))
    if len(terms) != len(golds) or not terms:
        raise FileError(folder, f"has {len(terms)} {part} terms and {len(golds)} lines of gold")
    return [
        (term.split("\t")[0].strip(), [word.strip() for word in gold.strip().split("\t")])
        for term, gold in zip(terms, golds, strict=True)
    ]


def _lines(folder: StrPath, task: str, name: str) -> list[str]:
    pattern = f"{task.upper()[:2]}.*.{name}.txt"
    if not (paths := sorted(Path(folder).rglob(pattern))):
        raise FileError(folder, f"has no file {pattern}; name the task's data folder")
    return [line for line in read_lines(paths[0]) if line.strip()]

"""Agreement with people's ratings of word pairs, as in SimLex-999, WordSim-353 and MEN."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lexrel.arrays import unit
from lexrel.errors import FileError, LexrelError
from lexrel.evaluation.result import Result
from lexrel.files import StrPath
from lexrel.model.model import Model
from lexrel.sheets import read_sheets
from lexrel.vectors.vectors import Vectors
from lexrel.words import number_in


def read_ratings(path: StrPath) -> list[tuple[str, str, float]]:
    """In each row, the first two words and the first number after them."""
    ratings = []
    for line, cells in (row for rows in read_sheets(path).values() for row in rows):
        cells = cells[0].split() if len(cells) == 1 else cells
        words = [at for at, cell in enumerate(cells) if cell and number_in(cell) is None][:2]
        numbers = [n for n in map(number_in, cells[max(words, default=0) :]) if n is not None]
        if len(words) == 2 and numbers:
            ratings.append((cells[words[0]], cells[words[1]], numbers[0]))
        elif ratings:  # above the first rating stand the title and the header
            raise FileError(path, "expected two words and a rating; mend the row", line)
    if not ratings:
        raise FileError(path, "has no row with two words and a rating")
    if all(re.search(r"-[nvj]$", word) for pair in ratings for word in pair[:2]):  # MEN's tags
        return [(a[:-2], b[:-2], rating) for a, b, rating in ratings]
    return ratings


def evaluate_similarity(scorer: Model | Vectors, paths: StrPath | Sequence[StrPath]) -> Result:
    """Spearman's ρ of `model.similarity`, or of vectors' cosine, over the pairs that it covers."""
    from scipy.stats import spearmanr

    result = Result("Word similarity")
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        ratings, name = read_ratings(path), Path(path).stem
        scored = [(a, b, r, s) for a, b, r in ratings if (s := _score(scorer, a, b)) is not None]
        values = np.array([pair[2:] for pair in scored]).reshape(-1, 2)
        varied = len(values) > 1 and np.ptp(values, axis=0).all()
        spearman = float(spearmanr(*values.T)[0]) if varied else None
        coverage = len(scored) / len(ratings)
        result.rows.append(
            {"set": name, "pairs": len(ratings), "coverage": coverage, "spearman": spearman}
        )
        gaps = np.abs(np.diff(values.argsort(0).argsort(0), axis=1)).ravel()
        for a, b, rating, score in (scored[at] for at in np.argsort(-gaps)[:25]):
            result.misses.append({"set": name, "pair": [a, b], "rating": rating, "score": score})
    return result


def _score(scorer: Model | Vectors, a: str, b: str) -> float | None:
    try:
        if isinstance(scorer, Vectors):
            return float(unit(scorer[a]) @ unit(scorer[b]))
        return scorer.similarity(a, b)
    except LexrelError:
        return None

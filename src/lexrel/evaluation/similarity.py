"""Agreement with people's ratings of word pairs, as in SimLex-999, WordSim-353 and MEN."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lexrel.arrays import unit
from lexrel.dropped import Dropped
from lexrel.errors import FileError, LexrelError
from lexrel.evaluation.explanations import about
from lexrel.evaluation.metrics import rank_correlation
from lexrel.evaluation.result import Result
from lexrel.files import StrPath
from lexrel.language.words import number_in
from lexrel.lexicon.layout import Layout, TableOptions, find_layout
from lexrel.query.model import Model
from lexrel.sheets import read_sheets
from lexrel.vectors.vectors import Vectors

_TERMS = {
    "coverage": "The share of the pairs that are scored, because both words have a vector.",
    "spearman": "From -1 to 1: how far the scores put those pairs in the order of the ratings.",
    "misses": "The pairs whose places in the two orders lie farthest apart.",
}
_MOST_NAMED = 10


def read_ratings(
    path: StrPath,
    *,
    header: bool | None = None,
    columns: str | Sequence[str] | None = None,
    encoding: str | None = None,
) -> list[tuple[str, str, float]]:
    """Each row's two words and their rating. The parameters are those of `read_lexicon`."""
    dropped, options = Dropped(path), TableOptions(header=header, columns=columns)
    ratings: list[tuple[str, str, float]] = []
    sheets = read_sheets(path, dropped, encoding)
    for sheet in sheets:
        if len(sheets) > 1 and sheet.is_one_column:
            dropped.add("sheets without pairs")
        else:
            ratings += _rated_pairs(find_layout(sheet, options, dropped, is_ratings=True), dropped)
    if not ratings:
        raise FileError(path, "has no row with two words and a rating")
    dropped.report()
    if all(re.search(r"-[nvj]$", word) for pair in ratings for word in pair[:2]):  # MEN's tags
        return [(a[:-2], b[:-2], rating) for a, b, rating in ratings]
    return ratings


def _rated_pairs(layout: Layout, dropped: Dropped) -> list[tuple[str, str, float]]:
    second = layout.related[0].column.number
    if layout.score is None or len(layout.related) > 1:
        raise FileError(
            dropped.path,
            "needs two columns of words and one of ratings; say which is which in a header or "
            "with --columns (columns=), such as 'word,related,score'",
        )
    ratings: list[tuple[str, str, float]] = []
    for row in layout.rows:
        a, b = row.cell(layout.word), row.cell(second)
        rating = number_in(row.cell(layout.score))
        if len(row.filled) == 1 and not ratings:
            dropped.add("title rows", row.line)
        elif not a or not b or rating is None or layout.cells_past_the_end(row):
            raise FileError(dropped.path, "expected two words and a rating; mend the row", row.line)
        else:
            ratings.append((a, b, rating))
    return ratings


def evaluate_similarity(
    scorer: Model | Vectors,
    paths: StrPath | Sequence[StrPath],
    *,
    header: bool | None = None,
    columns: str | Sequence[str] | None = None,
    encoding: str | None = None,
) -> Result:
    """Spearman's ρ of `model.similarity`, or of vectors' cosine, over the pairs that it covers.

    Args:
        scorer: A model, or vectors.
        paths: Tables of two words and their rating.
        header: Whether the tables have a header; by default their first row tells.
        columns: What each column holds, in order, as in `"score,word,related"`.
        encoding: That of the files, if it is not UTF-8.
    """
    result = Result("Word similarity", about=about(scorer, paths), terms=dict(_TERMS))
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        ratings = read_ratings(path, header=header, columns=columns, encoding=encoding)
        name = Path(path).stem
        scored = [(a, b, r, s) for a, b, r in ratings if (s := _score(scorer, a, b)) is not None]
        values = np.array([pair[2:] for pair in scored]).reshape(-1, 2)
        varied = len(values) > 1 and np.ptp(values, axis=0).all()
        spearman = rank_correlation(*values.T) if varied else None
        coverage = len(scored) / len(ratings)
        result.rows.append(
            {"set": name, "pairs": len(ratings), "coverage": coverage, "spearman": spearman}
        )
        if len(scored) < len(ratings):
            result.notes.append(f"{name}: {_unscored(scorer, ratings, len(scored))}")
        gaps = np.abs(np.diff(values.argsort(0).argsort(0), axis=1)).ravel()
        for a, b, rating, score in (scored[at] for at in np.argsort(-gaps)[:25]):
            result.misses.append({"set": name, "pair": [a, b], "rating": rating, "score": score})
    return result


def _unscored(scorer: Model | Vectors, ratings: list[tuple[str, str, float]], scored: int) -> str:
    words = dict.fromkeys(word for a, b, _ in ratings for word in (a, b))
    missing = [word for word in words if _score(scorer, word, word) is None]
    named = ", ".join(missing[:_MOST_NAMED]) + " and others" * (len(missing) > _MOST_NAMED)
    return f"{len(ratings) - scored:,} left unscored, since there is no vector for {named}."


def _score(scorer: Model | Vectors, a: str, b: str) -> float | None:
    try:
        if isinstance(scorer, Vectors):
            return float(unit(scorer[a]) @ unit(scorer[b]))
        return scorer.similarity(a, b)
    except LexrelError:
        return None

"""What several benchmarks tell a reader: what was scored, and how to read a chart."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from lexrel.evaluation.display import Chart, Record
from lexrel.files import StrPath
from lexrel.query.model import Model
from lexrel.storage.file import SHIPPED
from lexrel.vectors.vectors import Vectors

NEIGHBOURS = "A baseline: the words whose base vectors are nearest, whatever their relation."


def about(scorer: Model | Vectors, data: StrPath | Sequence[StrPath]) -> dict[str, str]:
    """A result's `about`. Files are given by name alone, since reports are passed on."""
    paths = [data] if isinstance(data, str | os.PathLike) else data
    return {"Model": describe(scorer), "Data": ", ".join(Path(path).name for path in paths)}


def describe(scorer: Model | Vectors) -> str:
    if isinstance(scorer, Vectors):
        return f"plain vectors of {len(scorer):,} words"
    tables, name = scorer.tables, "an unsaved model"
    if scorer.path:
        name = "the shipped English model" if scorer.path == SHIPPED else Path(scorer.path).name
    methods = ", ".join(tables.info.get("methods", ())) or "none"
    return f"{name} ({len(tables.vocabulary):,} words; methods: {methods})"


def why_unanswered(model: Model, words: Iterable[str]) -> Record:
    """The `why` of a miss, if the model cannot represent one of its words."""
    unknown = [word for word in words if word not in model]
    return {"why": f"the model does not know {', '.join(unknown)}"} if unknown else {}


def hit_chart() -> Chart:
    caption = "How often a right answer is among the first l. Higher is better."
    return Chart("Hit rate", "answers read (l)", "share with a hit (hit@l)", caption=caption)


def calibration_chart(y_label: str) -> Chart:
    caption = (
        "Answers are grouped by their confidence, and a group of ten or more gives a point. "
        "Below the ideal line the model is too sure, and above it too modest."
    )
    return Chart("Calibration", "confidence", y_label, caption=caption)

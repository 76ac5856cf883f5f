"""The view before anything is asked."""

from __future__ import annotations

import numpy as np
from pydantic import BaseModel

from lexrel.lexicon.relations import ANTONYM
from lexrel.query.model import Model
from lexrel.server.views import wording

_EXAMPLES = 6


class StartView(BaseModel):
    words: int
    titles: list[str]
    examples: list[str]


def start_view(model: Model) -> StartView:
    titles = [wording.title(relation) for relation in wording.in_order(model.relations)]
    return StartView(words=len(model.tables.vocabulary), titles=titles, examples=_examples(model))


def _examples(model: Model) -> list[str]:
    """The words with the most listed opposites, or else with the most answers of any kind."""
    tables = model.tables
    relations = [ANTONYM] if ANTONYM in model.relations else tables.listed_relations
    counts = np.zeros(len(tables.vocabulary))
    for relation in relations:
        counts += tables.graph.answer_counts(relation)
    rows = np.argsort(-counts, stable=True)[:_EXAMPLES]
    return [tables.vocabulary[row] for row in rows.tolist() if counts[row]]

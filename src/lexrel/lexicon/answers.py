"""A table in which each pair holds in one direction only: a word, and an answer for it."""

from __future__ import annotations

from collections import Counter
from pathlib import Path

from lexrel.dropped import Dropped
from lexrel.lexicon.layout import TableOptions
from lexrel.lexicon.lexicon import LexiconBuilder
from lexrel.lexicon.lookalikes import refuse_other_suffix
from lexrel.lexicon.table import read_table
from lexrel.sheets import read_sheets


def read_answers(path: Path, relation: str, options: TableOptions) -> dict[str, list[str]]:
    builder = LexiconBuilder(symmetric=frozenset())  # a pair and its mirror image both stay
    dropped = Dropped(path)
    refuse_other_suffix(path)
    read_table(read_sheets(path, dropped, options.encoding), builder, options, dropped)
    builder.notes.update(dropped.notes)
    lexicon = builder.build(asked=[relation])
    # Mirror images are no fault in such a table, so they are worth no warning.
    dropped.report(
        Counter({n: count for n, count in lexicon.notes.items() if "both directions" not in n})
    )
    answers: dict[str, list[str]] = {}
    for word, answer in lexicon.pairs(relation):
        answers.setdefault(word, []).append(answer)
    return answers

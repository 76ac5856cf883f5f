"""Naming the relation of a pair of words, as in BLESS and EVALution."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lexrel.dropped import Dropped
from lexrel.errors import FileError
from lexrel.evaluation.display import Chart, Record
from lexrel.evaluation.explanations import about, why_unanswered
from lexrel.evaluation.metrics import precision_recall_f
from lexrel.evaluation.result import Result
from lexrel.files import StrPath
from lexrel.language.words import fold
from lexrel.lexicon.cells import verdict
from lexrel.lexicon.columns import columns_of
from lexrel.lexicon.header import find_header
from lexrel.lexicon.layout import Layout, TableOptions, find_layout
from lexrel.lexicon.relations import NONE, SIBLING, canonical, known
from lexrel.query.model import Model
from lexrel.sheets import Sheet, read_sheets

# These labels of BLESS and EVALution are no names of relations elsewhere in lexrel.
_BENCHMARK_LABELS = {"coord": SIBLING, "mero": "has_part", "random": NONE, "hasa": "has_part"}
_TERMS = {
    "model": "The likeliest relation that compare gives.",
    "look-up": "A baseline: the likeliest relation that the lexicon lists, or else none.",
    "most frequent": "A baseline: always the set's commonest label.",
    "F1": "For one label, the harmonic mean of precision and recall.",
    "macro F1": "The mean of the labels' F1, so that a rare label counts as a common one does.",
    "accuracy": "The share of the pairs that get their label.",
}


class LabelledPair(NamedTuple):
    """Asking the relation `label` of `word` should give `related`."""

    word: str
    related: str
    label: str


def evaluate_relations(
    model: Model,
    paths: StrPath | Sequence[StrPath],
    *,
    header: bool | None = None,
    columns: str | Sequence[str] | None = None,
    encoding: str | None = None,
) -> Result:
    """Macro F1, accuracy and each label's F1, for each file and for several files together.

    `model` is the likeliest key of `compare`. `look-up` is the likeliest relation that the
    lexicon lists, or else `none`. `most frequent` always gives the set's commonest label.

    Args:
        model: The model to score.
        paths: Tables of two words and a label: a relation, `none`, or a label of BLESS or
            EVALution. Rows whose label means no relation of lexrel's are dropped and counted.
        header: Whether the tables have a header; by default their first row tells.
        columns: What each column holds, in order, as in `"word,relation,related"`.
        encoding: That of the files, if it is not UTF-8.
    """
    result = Result("Relations of pairs", about=about(model, paths), terms=dict(_TERMS))
    result.notes.append(
        "Macro F1 is the mean over the set's labels. A pair with an unknown word is given none."
    )
    options = TableOptions(header=header, columns=columns, encoding=encoding)
    files = [paths] if isinstance(paths, str | os.PathLike) else paths
    all_pairs: list[LabelledPair] = []
    all_answers: dict[str, list[str]] = defaultdict(list)
    for path in files:
        name, dropped = Path(path).stem, Dropped(path)
        pairs = _read_pairs(path, options, model.relations, dropped)
        result.notes += [f"{name}: {count:,} {note}." for note, count in dropped.notes.items()]
        answers = {"model": _compare(model, pairs), "look-up": _look_up(model, pairs)}
        result.rows += _rows(name, pairs, answers)
        result.misses += [
            {"set": name, "pair": [pair.word, pair.related], "label": pair.label, "chose": chosen}
            | why_unanswered(model, [pair.word, pair.related])
            for pair, chosen in zip(pairs, answers["model"], strict=True)
            if chosen != pair.label
        ]
        all_pairs += pairs
        for system, labels in answers.items():
            all_answers[system] += labels
    if len(files) > 1:
        result.rows += _rows("all", all_pairs, all_answers)
    caption = "How well each system names the relations of a set. Higher is better."
    chart = Chart("Macro F1 of each system", "set", "macro F1, from 0 to 1", caption=caption)
    for row in result.rows:
        chart.bars.setdefault(row["system"], {})[row["set"]] = row["macro F1"]
    result.charts.append(chart)
    return result


def _compare(model: Model, pairs: list[LabelledPair]) -> list[str]:
    results = model.compare_many([(pair.word, pair.related) for pair in pairs])
    return [_likeliest(confidences) for confidences in results]


def _look_up(model: Model, pairs: list[LabelledPair]) -> list[str]:
    partners: dict[str, list[str]] = defaultdict(list)
    for pair in pairs:
        partners[pair.word].append(pair.related)
    listed: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for word, among in partners.items():
        for relation in model.relations:
            (matches,) = model.related_many([word], relation, len(among), among, source="lexicon")
            for match in matches:
                listed[word, fold(match.word)][relation] = match.confidence
    return [_likeliest(listed[pair.word, fold(pair.related)]) for pair in pairs]


def _likeliest(confidences: dict[str, float]) -> str:
    return max(confidences, key=confidences.__getitem__, default=NONE)


def _rows(name: str, pairs: list[LabelledPair], answers: dict[str, list[str]]) -> list[Record]:
    """A row of scores for each system in `answers`, and one for the commonest label."""
    gold = Counter(pair.label for pair in pairs)
    commonest, _ = gold.most_common(1)[0]
    rows: list[Record] = []
    for system, labels in (answers | {"most frequent": [commonest] * len(pairs)}).items():
        given = Counter(labels)
        right = Counter(
            label for label, pair in zip(labels, pairs, strict=True) if label == pair.label
        )
        f1 = {
            f"F1 {label}": precision_recall_f(right[label], given[label], gold[label])["F"]
            for label in sorted(gold)
        }
        overall = {"macro F1": sum(f1.values()) / len(f1), "accuracy": right.total() / len(pairs)}
        rows.append({"set": name, "system": system, "pairs": len(pairs), **overall, **f1})
    return rows


def _read_pairs(
    path: StrPath, options: TableOptions, relations: Collection[str], dropped: Dropped
) -> list[LabelledPair]:
    """The labelled pairs of every sheet. `relations` are the model's, which may be a user's own."""
    pairs: list[LabelledPair] = []
    sheets = read_sheets(path, dropped, options.encoding)
    for sheet in sheets:
        if len(sheets) > 1 and sheet.is_one_column:
            dropped.add("sheets without pairs")
        else:
            layout = find_layout(sheet, _find_labels(sheet, options, relations, path), dropped)
            pairs += _labelled_rows(layout, relations, dropped)
    dropped.report()
    if not pairs:
        raise FileError(path, "has no pair with a known label; use names of relations, or none")
    return pairs


def _find_labels(
    sheet: Sheet, options: TableOptions, relations: Collection[str], path: StrPath
) -> TableOptions:
    """The options, with names for three unnamed columns: `find_layout` knows too few labels."""
    columns = columns_of([], sheet.top)
    if len(columns) != 3:
        return options
    # On a tie the last column wins, since that is where labels usually stand.
    labels = max(columns[::-1], key=lambda c: c.share(lambda cell: _relation_of(cell, relations)))
    if options.header is None and _relation_of(sheet.top[0].cell(labels.number), relations):
        options = replace(options, header=False)
    if options.columns or find_header(path, sheet.top, options.header, None) is not None:
        return options
    names = ["word", "related"]
    names.insert(labels.number, "relation")
    return replace(options, columns=names)


def _labelled_rows(
    layout: Layout, relations: Collection[str], dropped: Dropped
) -> Iterator[LabelledPair]:
    # A column that is named `label` may have been taken for one of yes and no.
    labels = layout.accept if layout.relation is None else layout.relation
    if labels is None or len(layout.related) > 1:
        raise FileError(
            dropped.path,
            "needs two columns of words and one of labels; say which is which in a header or "
            "with --columns (columns=), such as 'word,related,relation'",
        )
    for row in layout.rows:
        word, related = row.cell(layout.word), row.cell(layout.related[0].column.number)
        label = row.cell(labels)
        relation = _relation_of(label, relations)
        if not word or not related or not label or layout.may_be_shifted(row):
            dropped.add("rows without a labelled pair", row.line)
        elif labels != layout.accept and verdict(row.cell(layout.accept)) is False:
            dropped.add("rejected rows", row.line)
        elif relation:
            yield LabelledPair(word, related, relation)
        else:
            dropped.add("rows with other labels", row.line)


def _relation_of(label: str, relations: Collection[str]) -> str | None:
    """The key of `compare` that a label means, if it means one."""
    name = canonical(label)
    if known(name) or name in (SIBLING, NONE) or name in relations:
        return name
    return _BENCHMARK_LABELS.get(name)

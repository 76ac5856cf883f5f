"""People's judgements of pairs, from which a model learns what they accept."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from lexrel.dropped import Dropped
from lexrel.errors import FileError
from lexrel.files import StrPath
from lexrel.language.words import number_in, pos_mask, pos_name
from lexrel.lexicon.cells import verdict
from lexrel.lexicon.layout import Layout, TableOptions, find_layout
from lexrel.sheets import Row, read_sheets


class Judgement(NamedTuple):
    """How far people accept `related` as an answer when `relation` is asked of `word`.

    Attributes:
        grade: From 0 for a wrong answer to 1 for a right one, such as the share who accept it.
        pos: The word's part of speech, if the judges were given it.
        context: The sentence in which they judged it, if any.
        at: The word's offset there, if it occurs twice.
    """

    word: str
    relation: str
    related: str
    grade: float
    pos: str | None = None
    context: str | None = None
    at: int | None = None


class Choices(NamedTuple):
    """The answers that people gave when they were asked `relation` of `word`.

    Choices teach which answers come first. They say nothing of how right an answer is, since
    people give some answer even where there is no good one.

    Attributes:
        counts: How often each answer was given.
        pos: The word's part of speech, if they were given it.
        context: The sentence in which they saw it, if any.
        at: The word's offset there, if it occurs twice.
    """

    word: str
    relation: str
    counts: Mapping[str, float]
    pos: str | None = None
    context: str | None = None
    at: int | None = None


def read_judgements(
    path: StrPath,
    relation: str | None = None,
    *,
    header: bool | None = None,
    columns: str | Sequence[str] | None = None,
    encoding: str | None = None,
) -> list[Judgement]:
    """Read a table of pairs with a score from 0 to 1, or with yes or no as in a review table.

    Unlike in a lexicon, a row with 0 or no is kept. One that nobody judged is dropped.

    Args:
        path: A CSV, TSV or xlsx file.
        relation: That of the pairs, if the table does not say it.
        header: Whether the table has a header; by default its first row tells.
        columns: What each column holds, in order, as in `"word,relation,related,score"`.
        encoding: That of the file, if it is not UTF-8.

    Example:
        `lexrel.train(lexicon, vectors=vectors, judgements=read_judgements("judged.csv"))`
    """
    dropped, options = Dropped(path), TableOptions(relation, header, columns)
    judgements: list[Judgement] = []
    for sheet in read_sheets(path, dropped, encoding):
        judgements += _judged_rows(find_layout(sheet, options, dropped), relation, dropped)
    if not judgements:
        remedy = "give each pair a score from 0 to 1, or yes or no under 'accept'"
        raise FileError(path, f"holds no judged pair; {remedy}")
    dropped.report()
    return judgements


def _judged_rows(layout: Layout, relation: str | None, dropped: Dropped) -> Iterator[Judgement]:
    column = layout.related[0].column
    if len(layout.related) > 1:
        raise FileError(dropped.path, "has several related words in a row; judge one pair a row")
    for row in layout.rows:
        word, related = row.cell(layout.word), row.cell(column.number)
        grade = _grade(layout, row, dropped.path)
        name = row.cell(layout.relation) or column.relation or relation
        if not word or not related or grade is None or layout.may_be_shifted(row):
            dropped.add("rows without a judged pair", row.line)
        elif name:
            yield Judgement(word, name, related, grade, pos_name(pos_mask(row.cell(layout.pos))))
        else:
            remedy = "name it, as in --judgements synonym=PATH, or add a 'relation' column"
            raise FileError(dropped.path, f"the row has no relation; {remedy}", row.line)


def _grade(layout: Layout, row: Row, path: StrPath) -> float | None:
    """A yes or no goes before a score, which in a review table is the model's own."""
    is_verdict = layout.accept is not None
    cell = row.cell(layout.accept if is_verdict else layout.score)
    if not cell:
        return None
    grade = verdict(cell) if is_verdict else number_in(cell)
    if grade is None or not 0 <= grade <= 1:
        remedy = "write yes or no" if is_verdict else "write a number from 0 to 1"
        raise FileError(path, f"{cell[:40]!r} is no grade; {remedy}", row.line)
    return float(grade)

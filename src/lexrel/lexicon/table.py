"""People's own tables: pairs, perhaps with a relation, score or label, or headwords with lists."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from sys import intern
from typing import TypeAlias

from lexrel.dropped import Dropped
from lexrel.errors import FileError
from lexrel.language.words import MAX_WORD_LENGTH, is_number, number_in, pos_mask, tidy
from lexrel.lexicon import relations
from lexrel.lexicon.cells import is_one_word, is_placeholder, is_unmarked, split_cell, verdict
from lexrel.lexicon.columns import Column
from lexrel.lexicon.layout import Layout, TableOptions, find_layout
from lexrel.lexicon.lexicon import LexiconBuilder
from lexrel.lexicon.lookalikes import refuse_other_marks
from lexrel.sheets import Row, Sheet

# A relation, a word, the words related to it, their part of speech, and the row's score.
_Entry: TypeAlias = tuple[str, str, Sequence[str], int, float | None]

_LEAST_WEIGHT = 0.01
_score_in = lru_cache(4096)(number_in)  # scores repeat, and parsing one takes long


def read_table(
    sheets: list[Sheet], builder: LexiconBuilder, options: TableOptions, dropped: Dropped
) -> None:
    """Read the pairs of every sheet.

    Args:
        sheets: Those of a CSV, TSV or xlsx file.
        builder: Receives the pairs, and a note of all that is dropped.
        options: What the user said about the table.
        dropped: Counts the rows and cells that give no pair.
    """
    if sheets and not options.columns:
        refuse_other_marks(dropped.path, sheets[0])
    for layout, sheet_options in _layouts(sheets, options, dropped):
        reader = _SheetReader(layout, sheet_options, dropped)
        entries = reader.entries() if layout.score is None else _weighted(reader.entries())
        for name, word, related, pos, weight in entries:
            for other in related:
                builder.add(name, word, other, pos, weight or 1)
        builder.numbers(reader.top_concepts)
        if options.min_score is not None and layout.score is None:
            dropped.note("tables without scores read whole, whatever the least score")
        if options.relation:
            _count_other_relations(reader.pair_counts, options.relation, dropped)


def _layouts(
    sheets: list[Sheet], options: TableOptions, dropped: Dropped
) -> list[tuple[Layout, TableOptions]]:
    """The layout of each sheet that may hold pairs, and the options that hold for it."""
    layouts, unexplained = [], []
    for sheet in sheets:
        if len(sheets) > 1 and sheet.is_one_column:
            dropped.add("sheets without pairs")
            continue
        # A sheet's name may state its relation, as in a workbook of Synonyms and Antonyms.
        stated = relations.known(sheet.name) if len(sheets) > 1 or not options.relation else None
        sheet_options = replace(options, relation=stated or options.relation)
        layout = find_layout(sheet, sheet_options, dropped)
        layouts.append((layout, sheet_options))
        if not layout.is_named and not stated and layout.relation is None:
            unexplained.append(sheet.name)
    if unexplained and any(layout.header for layout, _ in layouts):
        problem = f"the sheet {unexplained[0]!r} has no header, so it may hold pairs or remarks"
        raise FileError(dropped.path, f"{problem}; give it a header as others have, or hide it")
    return layouts


def _weighted(entries: Iterable[_Entry]) -> Iterator[_Entry]:
    """Each score becomes its share of the top score, so the entries wait until that is known."""
    waiting = deque(
        # Interning lets all of them share one copy of each word.
        (intern(relation), intern(word), tuple(map(intern, related)), pos, score)
        for relation, word, related, pos, score in entries
    )
    top = max((entry[-1] for entry in waiting if entry[-1] and entry[-1] > 0), default=1.0)
    while waiting:
        relation, word, related, pos, score = waiting.popleft()
        weight = None if score is None else max(score / top, _LEAST_WEIGHT)
        yield relation, word, related, pos, weight


def _count_other_relations(pair_counts: dict[str, int], wanted: str, dropped: Dropped) -> None:
    wanted = relations.canonical(wanted)
    for name, count in pair_counts.items():
        if relations.canonical(name) not in (wanted, relations.inverse(wanted)):
            dropped.add("pairs of other relations", count=count)


class _SheetReader:
    """Turns a sheet's rows into pairs, and counts whatever gives none."""

    def __init__(self, layout: Layout, options: TableOptions, dropped: Dropped) -> None:
        self.layout, self.options, self.dropped = layout, options, dropped
        self.pair_counts: dict[str, int] = defaultdict(int)  # by relation
        self.top_concepts: list[str] = []  # terms that a table of parents gives none

    def entries(self) -> Iterator[_Entry]:
        """The pairs of the accepted rows. A sheet whose rows are mostly unreadable is refused."""
        layout = self.layout
        header = layout.header
        word_name = header.cell(layout.word) if header else None
        is_filtered = (layout.score, layout.accept, layout.deprecated) != (None, None, None)
        rows = 0
        unreadable: list[int] = []  # their lines
        for row in layout.rows:
            rows += 1
            if header and row.cell(layout.word) == word_name and self._repeats(header, row):
                self.dropped.add("repeated headers", row.line)
                continue
            is_long = layout.width is not None and len(row.cells) > layout.width
            if is_long and layout.may_be_shifted(row):
                self.dropped.add("rows with more cells than the table has columns", row.line)
                unreadable.append(row.line)
                continue
            score = None if layout.score is None else self._score(row)
            if is_filtered and not self._is_accepted(row, score):
                continue
            entries = self._row_entries(row, score)
            yield from entries
            if is_long:
                extra_cells = layout.cells_past_the_end(row)
                self.dropped.add("cells past the last column", row.line, extra_cells)
            if not entries and not self._keep_top_concept(row) and self._drop_empty_row(row):
                unreadable.append(row.line)
        if 2 * len(unreadable) > rows:
            raise FileError(
                self.dropped.path,
                f"{len(unreadable):,} of {rows:,} rows, such as this one, have too many cells or "
                "no pair of words; check their separators and quotes, name every column in the "
                "header or with --columns (columns=), or write - where a word has no answer",
                unreadable[0],
            )

    def _repeats(self, header: Row, row: Row) -> bool:
        """Whether a row that starts like the header is a copy. Another header is refused."""
        if row.cells == header.cells:
            return True
        column = self.layout.related[0].column
        names_relation = column.relation and relations.known(row.cell(column.number))
        if names_relation and not self.options.columns:
            raise FileError(
                self.dropped.path,
                "this row may be a pair, or the header of a second table; put each table in a "
                "file of its own, or pass --columns (columns=) if it is a pair",
                row.line,
            )
        return False

    def _score(self, row: Row) -> float | None:
        cell = row.cell(self.layout.score)
        score = _score_in(cell)
        if cell and score is None and self.options.min_score is None:
            self.dropped.add("scores that are no number", row.line)
        return score

    def _is_accepted(self, row: Row, score: float | None) -> bool:
        layout = self.layout
        min_score = None if layout.score is None else self.options.min_score
        if layout.deprecated is not None and not is_unmarked(row.cell(layout.deprecated)):
            reason = "deprecated rows"
        elif layout.accept is not None and not self._says_yes(row):
            reason = "rejected or unaccepted rows"
        elif layout.accept is None and score is not None and score <= 0:
            reason = "rows that score 0 or less"
        elif min_score is not None and (score is None or score < min_score):
            reason = "rows that do not reach the least score"
        else:
            return True
        self.dropped.add(reason, row.line)
        return False

    def _says_yes(self, row: Row) -> bool:
        label = row.cell(self.layout.accept)
        answer = verdict(label)
        if answer is None and label and not is_placeholder(label):
            problem = f"{label[:40]!r} is neither yes nor no; write yes, no, 1 or 0"
            raise FileError(self.dropped.path, problem, row.line)
        return bool(answer)

    def _row_entries(self, row: Row, score: float | None) -> list[_Entry]:
        layout, head = self.layout, row.cell(self.layout.word)
        stated = "" if layout.relation is None else row.cell(layout.relation)
        pos = 0 if layout.pos is None else pos_mask(row.cell(layout.pos))
        words = [head] if is_one_word(head) else self._words([head], row.line, are_lists=False)
        entries: list[_Entry] = []
        for column, cells in layout.related:
            related = row.cells[cells]
            relation = stated or column.relation or self.options.relation or ""
            if not all(map(is_one_word, related)):
                related = self._words(related, row.line, self._holds_lists(column, relation))
                self._note_commas(related, row.line, column)
            if not related:
                continue
            for word in words:
                if not relation:
                    raise self._no_relation(row)
                entries.append((relation, word, related, pos, score))
                self.pair_counts[relation] += len(related)
        return entries

    def _words(self, cells: list[str], line: int, are_lists: bool) -> list[str]:
        """The words in these cells. What is no word is counted."""
        words = []
        for at, cell in enumerate(cells):
            if is_one_word(cell):
                words.append(cell)
                continue
            # A name stands over the first of a run's cells only.
            is_named = self.layout.is_named and at == 0
            for word in split_cell(cell, are_lists):
                if len(word) > MAX_WORD_LENGTH:
                    problem = f"a word has over {MAX_WORD_LENGTH} characters; shorten it"
                    raise FileError(self.dropped.path, problem, line)
                if is_placeholder(word):
                    self.dropped.add("cells such as N/A or -", line)
                elif not is_named and is_number(word):
                    self.dropped.add("numbers that no header names as words", line)
                else:
                    words.append(word)
        return words

    def _keep_top_concept(self, row: Row) -> bool:
        """Keep a row's term, and say so, if it stands beside an empty cell under `parent`."""
        layout, term = self.layout, row.cell(self.layout.word)
        has_parents = any(run.column.relation == relations.HYPERNYM for run in layout.related)
        if not has_parents or not term or is_placeholder(term) or len(term) > MAX_WORD_LENGTH:
            return False
        self.top_concepts.append(tidy(term))
        self.dropped.note("terms without a parent read as top concepts", row.line)
        return True

    def _drop_empty_row(self, row: Row) -> bool:
        """Count a row that gave no pair, unless its cells were, and say if it is unreadable."""
        cells = [row.cell(self.layout.word)]
        cells += [cell for run in self.layout.related for cell in row.cells[run.cells]]
        if any(map(is_placeholder, cells)):
            return False
        if self.layout.is_named or not any(map(is_number, cells)):
            self.dropped.add("rows without a pair", row.line)
        return True

    def _holds_lists(self, column: Column, relation: str) -> bool:
        """A category's name often has a comma, as a synonym or an antonym seldom does."""
        if column.name and column.is_plural:
            return True
        is_plain = self.layout.relation is not None or (column.name and not column.relation)
        return not is_plain and relations.known(relation) in relations.SYMMETRIC

    def _note_commas(self, words: list[str], line: int, column: Column) -> None:
        """Where no header says so, a phrase with a comma may have been meant as a list."""
        if not column.name and any(len(split_cell(word, is_list=True)) > 1 for word in words):
            self.dropped.note("cells with a comma read as one phrase, not as a list", line)

    def _no_relation(self, row: Row) -> FileError:
        return FileError(
            self.dropped.path,
            "the table does not say how its words are related; name the relation, as in "
            "--lexicon antonym=PATH (relation='antonym'), or add a 'relation' column",
            row.line,
        )

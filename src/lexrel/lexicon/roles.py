"""Settles the role of each column, or says why a table could be read in two ways."""

from __future__ import annotations

from dataclasses import replace

from lexrel.errors import LexrelError
from lexrel.lexicon import relations
from lexrel.lexicon.cells import verdict
from lexrel.lexicon.columns import Column, Role
from lexrel.words import is_number, number_in

_REVIEW_COLUMNS = {"term", "parent", "confidence", "origin"}


class UnclearError(LexrelError):
    """A table could be read in two ways, which naming its columns would settle."""


def settle_named(columns: list[Column], needs_score: bool) -> None:
    """Settle the roles that names leave open."""
    for at, column in enumerate(columns):
        before = columns[max(at - 1, 0)]
        if not column.name and before.role is Role.RELATED and before.is_plural:
            columns[at] = replace(before, number=column.number, cells=column.cells)
        elif column.role is Role.ACCEPT and column.role_by_content() is Role.RELATION:
            column.role = Role.RELATION
        elif not column.role and column.counts_rows and at == 0:
            column.role = Role.SKIP
    _complete_pair(columns)
    if needs_score and all(column.role is not Role.SCORE for column in columns):
        for column in columns:
            if column.name and not column.role and column.share(is_number) > 0.5:
                column.role = Role.SCORE


def check_header(columns: list[Column]) -> None:
    """Refuse a header under which wrong pairs could pass for right ones."""
    is_review = {column.key for column in columns} > _REVIEW_COLUMNS
    roles = {column.role for column in columns}
    for column in columns:
        if column.role is Role.RELATED and column.share(is_number) == 1:
            raise UnclearError(f"{column} holds numbers, which may be words or ids")
        if column.role or Role.ACCEPT in roles:
            continue
        if (is_review and column.name) or column.role_by_content() is Role.ACCEPT:
            raise UnclearError(f"{column} may accept rows, reject them, or be a remark")
        if Role.SCORE not in roles and column.share(_would_reject):
            raise UnclearError(f"{column} may hold scores, some of which would reject a row")


def _would_reject(cell: str) -> bool:
    score = number_in(cell)
    return score is not None and score <= 0


def _complete_pair(columns: list[Column]) -> None:
    """Where a header names too few columns of words, take the only others that can be meant."""
    named = [column for column in columns if column.holds_words]
    stated = [column.relation for column in named if column.relation]
    is_inverse_pair = len(set(stated)) == 2 and relations.inverse(stated[0]) == stated[-1]
    lacks_word = len(stated) == len(named) and not is_inverse_pair
    missing = max(2 - len(named), int(lacks_word))
    others = [column for column in columns if column.is_spare]
    if len(others) < missing:
        unknown = [c for c in columns if c.name and not c.role and not c.is_spare]
        others += [column for column in unknown if column.role_by_content() is Role.RELATED]
    if not missing or not others:
        return
    if len(others) > missing:
        raise UnclearError(f"{others[0]} or {others[-1]} could hold the words")
    for column in others:
        column.role = Role.WORD
    categories = [column for column in others if column.is_category]
    if len(categories) == 1 and not stated:
        categories[0].role, categories[0].relation = Role.RELATED, relations.HYPERNYM


def settle_unnamed(columns: list[Column], rows: int, needs_score: bool) -> None:
    """Give each column of a table without a header the role that its cells show."""
    words: list[Column] = []
    for column in columns:
        is_full = len(column.cells) == rows
        if len(words) > 2 and not is_full:  # the ragged end of lists
            column.role = Role.RELATED
            continue
        role = column.role_by_content()
        is_numeric = column.share(is_number) > 0.5
        may_be_label = role is Role.ACCEPT and len(words) == 2  # some rows may be unmarked
        if is_numeric and not words and (column.counts_rows or role is Role.SCORE):
            is_score = needs_score and not column.counts_rows
            role = Role.SCORE if is_score else Role.SKIP
        elif is_numeric:
            role = Role.SCORE if needs_score or len(columns) < 3 else role
        elif len(columns) < 3 or not (is_full or may_be_label):
            role = Role.RELATED
        elif role is Role.ACCEPT:
            role = _label_or_words(column, rows, follows_pair=len(words) >= 2)
        column.role = role
        if role is Role.RELATED:
            words.append(column)

    # Ratings may have an id before the words as well as the rating after them.
    scores = [column for column in columns if column.role is Role.SCORE]
    if len(scores) > 1 and scores[0] is columns[0]:
        scores[0].role = Role.SKIP
    if len(words) > 2:
        _check_lists(columns, words, rows)


def _label_or_words(column: Column, rows: int, follows_pair: bool) -> Role:
    """Yes and no are words too. They are labels where they follow a pair in most rows."""
    has_both = {True, False} <= {verdict(cell) for cell in column.cells}
    if follows_pair and (has_both or 2 * len(column.cells) > rows):
        return Role.ACCEPT
    if follows_pair or has_both:
        raise UnclearError(f"{column} may accept rows or hold related words")
    return Role.RELATED


def _check_lists(columns: list[Column], words: list[Column], rows: int) -> None:
    """Three columns of words are headwords with lists, unless something speaks against that."""
    if any(column.role in (Role.SCORE, Role.ACCEPT) for column in columns):
        raise UnclearError("the table has scores or labels, and over two columns of words")
    for column in words[1:]:
        repeats_itself = len(column.cells) == rows >= 3 * len(set(column.cells))
        if repeats_itself and len(columns) <= 4:
            raise UnclearError(f"{column} may hold related words or the names of relations")


def word_columns(columns: list[Column]) -> tuple[Column, list[Column]]:
    """The column of headwords, and the columns of words that are related to them."""
    words = [column for column in columns if column.holds_words]
    if len(words) < 2:
        raise UnclearError(
            "a table needs two columns of words, set apart by tabs, commas or semicolons"
        )
    plain = [column for column in words if not column.relation]
    if 1 < len(plain) < len(words):
        raise UnclearError(f"nothing says how {plain[1]} is related to {plain[0]}")
    heads = [column for column in plain if column.role is Role.WORD]
    word = (heads or plain or words)[0]
    return word, [column for column in words if column is not word]


def other_columns(columns: list[Column]) -> dict[str, int]:
    """The number of each column that holds no words, by its role."""
    numbers: dict[str, int] = {}
    for column in columns:
        if column.role and column.role is not Role.SKIP and not column.holds_words:
            if column.role in numbers:
                raise UnclearError(f"two columns could hold the {column.role}")
            numbers[column.role.value] = column.number
    return numbers

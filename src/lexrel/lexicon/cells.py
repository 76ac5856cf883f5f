"""What a table's cell may hold besides one word: nothing, a yes or no, or a list."""

from __future__ import annotations

import re

from lexrel.language.words import MAX_WORD_LENGTH, is_number

_YES = "1 true yes y x + ✓ ✔ ✅ ok accept accepted approved keep active ja wahr oui"
_NO = "0 -1 false no n - ✗ ✘ ❌ nein falsch non"
_REJECTED = "reject rejected drop inactive deprecated obsolete"
_VERDICTS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(f"{_NO} {_REJECTED}".split(), False)

# What people and programs write for "nothing". In lower case, null and nan are words.
_PLACEHOLDER = re.compile(
    r"[-–—:?]+|\[\]|NA|NULL|NaN|\\N|(?i:#?n/a|n\.a\.|\(none\)|#(?:ref!|value!|name\?|div/0!))"
)
# No list is parted inside brackets, or in a name such as 1,2-dichloroethane or N,N-dimethylamine.
_LIST_MARK = re.compile(r"\n|(?:[;|]|(?<!\d),(?![A-Z]-)|,(?![\dA-Z]))(?![^()]{0,200}\))")
# pandas writes a list as Python prints it.
_QUOTED = re.compile(r"'([^'\\]*)'|\"([^\"\\]*)\"")
_PRINTED_LIST = re.compile(rf"\[(?:(?:{_QUOTED.pattern}),? ?)+\]")

is_date = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:\S+)?|\d\d?[./]\d\d?[./]\d{2,4}").fullmatch

# Most cells are simply one word: they start with a letter, and are no list, rule or placeholder.
is_one_word = re.compile(
    rf"(?!(?:{_PLACEHOLDER.pattern})$)[^\W\d_][^\n,;|>]{{0,{MAX_WORD_LENGTH - 1}}}"
).fullmatch


def is_placeholder(cell: str) -> bool:
    """Whether a cell says that there is nothing, as `N/A` and `-` do."""
    return _PLACEHOLDER.fullmatch(cell) is not None


def verdict(cell: str) -> bool | None:
    """True for a yes, False for a no, and None for anything else."""
    if is_number(cell):
        cell = re.sub(r"[.,]0+$", "", cell)
    return _VERDICTS.get(cell.lower())


def is_unmarked(cell: str) -> bool:
    """Whether a cell is empty or a plain no, as under `deprecated` for a row that still holds."""
    is_plain_no = verdict(cell) is False and cell.lower() not in _REJECTED.split()
    return not cell or is_plain_no or is_placeholder(cell)


def split_cell(cell: str, is_list: bool) -> list[str]:
    """A cell's words. A line break always parts them; in a list, so do `,`, `;` and `|`.

    >>> split_cell("glycol; 1,2-ethanediol, antifreeze (cars, planes)", is_list=True)
    ['glycol', '1,2-ethanediol', 'antifreeze (cars, planes)']
    """
    if _PRINTED_LIST.fullmatch(cell):
        parts = [single or double for single, double in _QUOTED.findall(cell)]
    else:
        parts = _LIST_MARK.split(cell) if is_list else cell.split("\n")
    return [part.strip() for part in parts if part.strip()]

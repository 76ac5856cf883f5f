"""Formats that lexrel does not read, and that would give wrong pairs if read as a table."""

from __future__ import annotations

import re
from pathlib import Path

from lexrel.errors import FileError
from lexrel.files import StrPath, format_suffix
from lexrel.sheets import Sheet

_OTHER_SUFFIXES = (".xls", ".ods", ".numbers", ".json", ".jsonl", ".xml", ".yaml", ".yml")
_OTHER_MARK = re.compile(r"[^,;|\t]+?(: | - | = | -> )")


def refuse_other_suffix(path: Path) -> None:
    suffix = format_suffix(path)
    if suffix in _OTHER_SUFFIXES:
        raise FileError(path, f"lexrel does not read this {suffix} file; save it as CSV or xlsx")


def refuse_other_marks(path: StrPath, sheet: Sheet) -> None:
    """Refuse a text such as `big: large, huge`."""
    marks = [_OTHER_MARK.match(row.cells[0]) for row in sheet.top]
    if sheet.separator and marks[0] and all(marks):
        problem = f"parts its words with {marks[0][1].strip()!r}; use tabs or commas instead"
        raise FileError(path, f"{problem}, or pass --columns (columns=) if that is part of a word")

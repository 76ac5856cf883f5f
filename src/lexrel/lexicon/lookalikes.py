"""Formats that lexrel does not read, and that would give wrong pairs if read as a table."""

from __future__ import annotations

import re
from pathlib import Path

from lexrel.errors import FileError
from lexrel.files import format_suffix, peek
from lexrel.sheets import WORKBOOKS

_OTHER_SUFFIXES = (".xls", ".ods", ".numbers", ".json", ".jsonl", ".xml", ".yaml", ".yml")
_AS_TAXONOMY = "convert it to a table with the header 'term,parent'"
HOLDS_SOLR_RULES = (
    "holds Solr synonym rules (=>), which lexrel does not read; convert them to a table with the "
    "header 'word,synonyms'"
)
_SOLR_RULE = re.compile(r'[^"\t]*[\w ]=>')
_OTHER_MARK = re.compile(r"[^,;|\t]+?(: | - | = | -> )")


def refuse_lookalike(path: Path) -> None:
    """Raise an error that names the file's format and the remedy, if it is one of these."""
    suffix = format_suffix(path)
    if suffix in _OTHER_SUFFIXES:
        raise FileError(path, f"lexrel does not read this {suffix} file; save it as CSV or xlsx")
    if suffix in WORKBOOKS or not path.is_file():
        return
    # These formats show in their ASCII characters, whatever the encoding.
    start = peek(path).decode("ascii", "ignore").replace("\0", "")
    lines = [line for line in start.splitlines() if line.strip() and not line.startswith("#")]
    if any(line.startswith(("format-version:", "[Term]")) for line in lines):
        raise FileError(path, f"is an OBO ontology, which lexrel does not read; {_AS_TAXONOMY}")
    if _is_path_taxonomy(lines):
        problem = "is a taxonomy of paths such as Google's (A > B > C), which lexrel does not read"
        raise FileError(path, f"{problem}; {_AS_TAXONOMY}")
    if any(map(_SOLR_RULE.match, lines)):
        raise FileError(path, HOLDS_SOLR_RULES)
    marks = [_OTHER_MARK.match(line) for line in lines]
    if marks and marks[0] and all(marks):
        problem = f"parts its words with {marks[0][1].strip()!r}; use tabs or commas instead"
        raise FileError(path, f"{problem}, or pass --columns (columns=) if that is part of a word")


def _is_path_taxonomy(lines: list[str]) -> bool:
    """Paths in one column of a real table do not count: its header has a separator."""
    has_columns = bool(lines) and re.search(r"[\t;|]|,\S", lines[0]) is not None
    paths = sum(" > " in line for line in lines)
    return 2 * paths >= len(lines) > 0 and not has_columns

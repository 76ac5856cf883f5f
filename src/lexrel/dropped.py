"""Counts what a reader leaves out of a file, so that the user hears of it."""

from __future__ import annotations

import logging
from collections import Counter

from lexrel.files import StrPath

log = logging.getLogger("lexrel")


class Dropped:
    """What was left out of one file: how many of each kind, and where the first of each stood."""

    def __init__(self, path: StrPath) -> None:
        self.path = path
        self.notes: Counter[str] = Counter()
        self._first_lines: dict[str, int] = {}

    def add(self, kind: str, line: int | None = None, count: int = 1) -> None:
        """Count things of a kind that is named in the plural, such as "rows without a pair"."""
        if count:
            self.note(f"{kind} dropped", line, count)

    def note(self, note: str, line: int | None = None, count: int = 1) -> None:
        """Count something that the user should check, in words that follow its number."""
        self.notes[note] += count
        if line:
            self._first_lines.setdefault(note, line)

    def report(self, notes: Counter[str] | None = None) -> None:
        """Log a warning for each kind, or for each of `notes` where those include them."""
        for note, count in (+(notes or self.notes)).items():
            line = self._first_lines.get(note)
            where = f", the first on line {line}" if line else ""
            log.warning("%s: %s %s%s", self.path, f"{count:,}", note, where)

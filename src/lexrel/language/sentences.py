"""Finding a word in a text, and cutting the text down to what is around it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from lexrel.language.words import SEPARATORS

# A word may have hyphens and apostrophes inside.
WORD = re.compile(r"\w[\w\u0300-\u036f]*(?:['\u2019\-\u2010\u2011][\w\u0300-\u036f]+)*")
_WHOLE_WORD = re.compile(r"(?<!\w)" + WORD.pattern)
_LONGEST_SENTENCE, _REACH = 240, 110  # characters. A longer one is cut to so many on each side.
_SENTENCE_END = re.compile(
    r"""(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|St))(?<!\bMrs)[.!?]["')\u201d]*\s+(?=["'(\u201c]?[A-Z])"""
    r"|\n[^\S\n]*\n"
)
# "don't" has the word "do" in it, and not "don".
_WORD_END = r"(?:(?=n['\u2019]t\b)|(?![^\W_]|[\u0300-\u036f]|['\u2019]t\b))"


class Occurrence(NamedTuple):
    """A word in its sentence."""

    sentence: str
    span: tuple[int, int]

    @classmethod
    def at(cls, text: str, start: int, end: int) -> Occurrence:
        """With only the word's own sentence, or the nearest part of a very long one."""
        first, last = max(start - _LONGEST_SENTENCE, 0), min(end + _LONGEST_SENTENCE, len(text))
        for stop in _SENTENCE_END.finditer(text, first, last):
            if stop.end() <= start:
                first = stop.end()
            elif stop.start() >= end:
                last = stop.start() + len(stop[0].rstrip())
                break
        if last - first > _LONGEST_SENTENCE:  # cut between words
            if start - first > _REACH:
                first = text.find(" ", start - _REACH, start) + 1 or start - _REACH
            if last - end > _REACH:
                last = max(text.rfind(" ", end, end + _REACH), end)
        return cls(text[first:last], (start - first, end - first))

    def narrowed_to(self, part: str) -> Occurrence:
        """The occurrence of a part of this phrase; itself if that is empty or not found."""
        found = _pattern(part).search(self.sentence, *self.span) if part else None
        return self._replace(span=found.span()) if found else self

    @property
    def word(self) -> str:
        return self.sentence[slice(*self.span)]

    @property
    def before(self) -> list[str]:
        """The words that lead up to it, without any punctuation between."""
        return re.split(r"[^\w\s'\u2019-]", self.sentence[: self.span[0]])[-1].split()

    @property
    def after(self) -> list[str]:
        """The words that follow it, up to the next punctuation."""
        return re.split(r"[^\w\s'\u2019-]", self.sentence[self.span[1] :])[0].split()


def find_word(spellings: Iterable[str], text: str, at: int | None) -> Occurrence | None:
    """The first occurrence of the first spelling that has one, or else the one at offset `at`.

    Case, separators and the way that accents are encoded make no difference.

    >>> find_word(["ice cream"], "Nice creams? No. I like Ice-Cream.", None)
    Occurrence(sentence='I like Ice-Cream.', span=(7, 16))
    """
    first, last = (0, len(text)) if at is None else (max(at - _LONGEST_SENTENCE, 0), at + 1000)
    for spelling in spellings:
        if at is not None and (whole := _WHOLE_WORD.match(text, at)) and whole[0] == spelling:
            return Occurrence.at(text, *whole.span())  # the usual case, which needs no pattern
        for found in _pattern(spelling).finditer(text, first, last):
            if at is None or found.start() <= at < found.end():
                return Occurrence.at(text, *found.span())
    return None


def _pattern(word: str) -> re.Pattern[str]:
    ways = []
    for form in dict.fromkeys(unicodedata.normalize(name, word) for name in ("NFC", "NFD")):
        parts = filter(None, SEPARATORS.split(form))
        ways.append(
            re.sub("['\u2019]", "['\u2019]", SEPARATORS.pattern.join(map(re.escape, parts)))
        )
    whole = rf"(?<![^\W_])(?:{'|'.join(ways)}){_WORD_END}"
    return re.compile(whole if all(ways) else "(?!)", re.IGNORECASE)

"""MyThes .dat, LibreOffice's thesaurus: `word|n`, then n lines of `(label)|term|term (mark)`."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lexrel.errors import FileError
from lexrel.files import read_bytes
from lexrel.language.language import caseless
from lexrel.language.words import POS
from lexrel.lexicon import mythes_marks, relations
from lexrel.lexicon.lexicon import LexiconBuilder
from lexrel.lexicon.marked import MarkedPairs
from lexrel.lexicon.mythes_marks import NEAR, UNRELATED
from lexrel.lexicon.relations import SYNONYM

# Round brackets may hold another pair, and may be left open at the end of a field.
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\))*(?:\)|$)|\[[^\[\]]*\]")
_BETWEEN_WORDS = re.compile(r"[\s,;/]+")
_CODE_POINT = re.compile(r"u\+[0-9a-f]+")  # the label of a symbol's names in Hungarian
_MAX_OPTIONAL_LETTERS = 3

_POS_OF = {
    mark: POS[name]
    for name, marks in mythes_marks.PARTS_OF_SPEECH.items()
    for mark in marks.split()
}
_OPENERS = set(mythes_marks.OPENERS.split())
_REMARKS = _OPENERS | {mark for marks in mythes_marks.REMARKS.values() for mark in marks.split()}
_REGISTERS = {name: set(marks.split()) for name, marks in mythes_marks.REGISTERS.items()}


class _Marks(NamedTuple):
    """What the marks of a term or of a meaning say."""

    relations: frozenset[str] = frozenset()  # values of `mythes_marks.RELATIONS`
    pos: int = 0
    unknown: str = ""  # the first mark that is not understood
    remarks: frozenset[str] = frozenset()

    def plus(self, other: _Marks) -> _Marks:
        return _Marks(
            self.relations | other.relations,
            self.pos | other.pos,
            self.unknown or other.unknown,
            self.remarks | other.remarks,
        )

    @property
    def register(self) -> str:
        return next((name for name, own in _REGISTERS.items() if own & self.remarks), "")


def read_mythes(path: Path, builder: LexiconBuilder) -> None:
    """Add a file's pairs to `builder`. A term with an unknown mark is dropped, and counted."""
    unknown: Counter[str] = Counter()
    pairs = MarkedPairs()
    for headword, rank, meaning in _meanings(path):
        unknown.update(_add_meaning(pairs, builder.notes, headword, meaning, weight=rank**-0.5))
    pairs.add_to(builder)
    if unknown:
        examples = ", ".join(f"({mark[:30]})" for mark, _ in unknown.most_common(3))
        builder.notes[f"terms with an unknown mark, such as {examples}, dropped"] += unknown.total()


def _meanings(path: Path) -> Iterator[tuple[str, int, str]]:
    """Each line of terms, with its headword and its rank among that word's meanings."""
    numbered = enumerate(map(str.strip, _body(path).split("\n")), 2)
    lines = ((number, line) for number, line in numbered if line)
    for number, line in lines:
        entry, _, count = line.rpartition("|")
        if not count.isdecimal():
            raise FileError(path, "expected 'word|number of meanings'; mend the line", number)
        headword, _ = _read_term(entry)
        for rank in range(1, int(count) + 1):
            _, meaning = next(lines, (0, ""))
            if not meaning:
                raise FileError(path, "is cut off inside this entry; get it again", number)
            yield headword, rank, meaning


def _body(path: Path) -> str:
    """The text below the first line, which names its encoding."""
    first_line, _, body = read_bytes(path).partition(b"\n")
    name = first_line.decode("utf-8-sig", "replace").strip()
    remedy = "name the file's encoding in its first line, such as UTF-8"
    try:
        return body.decode(name.lower().removeprefix("microsoft-"))
    except LookupError:
        raise FileError(path, f"the encoding {name!r} is unknown; {remedy}", 1) from None
    except UnicodeDecodeError as error:
        line = 2 + body.count(b"\n", 0, error.start)
        raise FileError(path, f"is not {name}; {remedy}", line) from None


def _add_meaning(
    pairs: MarkedPairs, notes: Counter[str], headword: str, meaning: str, weight: float
) -> list[str]:
    """Add the pairs of one line. Returns an unknown mark for each term that one kept out."""
    first_field, *entries = meaning.split("|")
    label = _read_label(first_field)
    terms = [_read_term(entry) for entry in entries]
    # Headwords are in lower case; a meaning that repeats its headword shows the usual spelling.
    key = caseless(headword)
    headword, own_marks = next((t for t in terms if caseless(t[0]) == key), (headword, _Marks()))
    first = headword, label.plus(own_marks).register
    unknown = []
    for term, own_marks in terms:
        if not term or term == headword:
            continue
        marks = label.plus(own_marks)
        named = marks.relations - {SYNONYM, NEAR}
        if marks.unknown:
            unknown.append(marks.unknown)
        elif UNRELATED in named or len(named) > 1:
            notes["terms whose marks name no one relation dropped"] += 1
        else:
            relation = next(iter(named), SYNONYM)
            pairs.add(
                relation, first, (term, marks.register), label.pos, weight, NEAR in marks.relations
            )
    return unknown


def _read_label(field: str) -> _Marks:
    """The marks of a whole meaning. Text beside their brackets only describes it."""
    marks = _Marks()
    for mark in _BRACKETS.findall(field) or [field]:
        marks = marks.plus(_read_mark(mark))
    return marks


@lru_cache(1 << 16)
def _read_term(entry: str) -> tuple[str, _Marks]:
    """A term without its brackets, and what they say."""
    marks = _Marks()
    for match in _BRACKETS.finditer(entry):
        mark = _read_mark(match.group())
        if not (mark.unknown and _is_optional_part(match)):
            marks = marks.plus(mark)
    return " ".join(_BRACKETS.sub("", entry).split()), marks


def _is_optional_part(match: re.Match[str]) -> bool:
    """Whether brackets hold part of the term, as in `colo(u)r` and `take (good) care`."""
    before, after = match.string[: match.start()], match.string[match.end() :]
    if _BRACKETS.sub("", before).strip() and _BRACKETS.sub("", after).strip():
        return True
    touches_a_word = before[-1:].isalpha() or after[:1].isalpha()
    return touches_a_word and len(match.group().strip("()[]")) <= _MAX_OPTIONAL_LETTERS


@lru_cache(1 << 16)
def _read_mark(bracketed: str) -> _Marks:
    written = bracketed.strip("()[] \t")
    mark = unicodedata.normalize("NFC", written.lower())
    words = [word for word in _BETWEEN_WORDS.split(mark) if word]
    if words and words[0] in _OPENERS:
        words = words[:1]
    if mark in mythes_marks.RELATIONS:
        words = [mark]
    named, pos = set(), 0
    for word in words:
        if word in mythes_marks.RELATIONS:
            named.add(mythes_marks.RELATIONS[word])
        elif word in _POS_OF:
            pos |= _POS_OF[word]
        elif word not in _REMARKS and not _CODE_POINT.fullmatch(word):
            relation = relations.known(mark)
            return _Marks(frozenset([relation])) if relation else _Marks(unknown=written)
    return _Marks(frozenset(named), pos, remarks=frozenset(words))

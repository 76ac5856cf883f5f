"""Solr's synonyms file, which Elasticsearch and OpenSearch read too: groups, and `a => b`."""

from __future__ import annotations

import re
from itertools import combinations, product
from pathlib import Path

from lexrel.errors import FileError
from lexrel.language.words import MAX_WORD_LENGTH, fold, is_number, tidy
from lexrel.lexicon.columns import Column
from lexrel.lexicon.lexicon import LexiconBuilder
from lexrel.lexicon.links import make_links
from lexrel.lexicon.relations import SYNONYM, known
from lexrel.text import split_lines

_LARGEST_RULE = 1000  # terms
_ARROW = re.compile(r"^(?!\s*#)[^\n\"]*(?<![\\,\t])=>", re.MULTILINE)
_PIECE = re.compile(r"\\(.)|(=>|,)|([^\\,=]+|.)")  # an escape, a mark, or plain text


def is_solr(path: Path, text: str, relation: str | None) -> bool:
    """Whether it has an arrow, or else is a file of synonyms with commas and without a header."""
    lines = (line for line in split_lines(text) if line.strip() and not line.startswith("#"))
    first = next(lines, "")
    cells = [cell.strip() for cell in re.split("[,\t;]", first)]
    if sum(Column.named(0, cell).holds_words for cell in cells) > 1:  # a table's header
        return False
    if "=>" in text and _ARROW.search(text):
        return True
    are_synonyms = known(relation) == SYNONYM if relation else "synonym" in path.name.lower()
    is_table = "\t" in first or '"' in first or any(is_number(c) or known(c) for c in cells)
    return ".txt" in path.name.lower() and are_synonyms and "," in first and not is_table


def read_solr(path: Path, text: str, builder: LexiconBuilder) -> None:
    """All terms of a group are synonyms. An arrow's pairs hold only from left to right."""
    mutual: list[tuple[str, str]] = []
    one_way: list[tuple[str, str]] = []
    for number, line in enumerate(split_lines(text), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        sides = _sides(line)
        terms = [term for side in sides for term in side]
        if len(sides) > 2 or (len(sides) == 2 and not all(sides)):
            raise FileError(path, "a rule needs terms on both sides of one =>; mend it", number)
        if len(terms) > _LARGEST_RULE or max(map(len, terms), default=0) > MAX_WORD_LENGTH:
            limits = f"{_LARGEST_RULE:,} terms, or one of over {MAX_WORD_LENGTH} characters"
            raise FileError(path, f"a rule has over {limits}; shorten it", number)
        builder.notes["lines with a single term dropped"] += len(terms) == 1
        if len(sides) == 1:
            mutual += combinations(dict.fromkeys(terms), 2)
        else:
            one_way += [(x, y) for x, y in product(*sides) if fold(x) != fold(y)]
    for pairs, backward_weight in ((mutual, 1), (one_way, 0)):
        x, y = builder.numbers(term for pair in pairs for term in pair).reshape(-1, 2).T
        builder.add_links(SYNONYM, make_links(x, y, y_weight=backward_weight))


def _sides(line: str) -> list[list[str]]:
    """The terms before and after each arrow."""
    sides = [[""]]
    for escaped, mark, plain in _PIECE.findall(line):
        if mark == "=>":
            sides.append([""])
        elif mark:
            sides[-1].append("")
        else:
            sides[-1][-1] += escaped or plain
    return [list(filter(None, map(tidy, side))) for side in sides]

"""The terms that a site's own text uses, each with a few of its sentences."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from os import PathLike

from lexrel.corpus.shards import TOKEN_BREAK, Corpus, read_shards
from lexrel.dropped import Dropped
from lexrel.errors import LexrelError
from lexrel.files import format_suffix
from lexrel.language.sentences import Occurrence
from lexrel.language.words import SEPARATORS, is_number
from lexrel.model.tables import Tables
from lexrel.search.analysis import TOKEN, tokens
from lexrel.sheets import WORKBOOKS, read_sheets

SAMPLES = 6  # sentences for each term
_LONGEST_TERM = 4  # words


class Terms:
    """Finds a model's words and phrases in text."""

    def __init__(self, tables: Tables) -> None:
        self._tables, self._known = tables, dict[str, bool]()

    def __contains__(self, key: str) -> bool:
        if key not in self._known:
            self._known[key] = self._tables.lists(key)
        return self._known[key]

    def find(self, text: str) -> Iterator[tuple[str, int, int, bool]]:
        """Each term's key and span, and whether it is only a part of a longer term."""
        found = list(TOKEN.finditer(text))
        words, covered = [own[0].lower() for own in found], 0
        for first, word in enumerate(words):
            longest = _LONGEST_TERM if word in self._phrase_starts else 1
            for end in range(min(first + longest, len(words)), first, -1):
                key, span = " ".join(words[first:end]), (found[first].start(), found[end - 1].end())
                if key in self and (end == first + 1 or _is_unbroken(text[slice(*span)], key)):
                    yield key, *span, end <= covered
                    covered = max(covered, end)

    @cached_property
    def _phrase_starts(self) -> set[str]:
        phrases = (tokens(word) for word in self._tables.vocabulary if not word.isalpha())
        return {own[0] for own in phrases if len(own) > 1}


def _is_unbroken(text: str, key: str) -> bool:
    return SEPARATORS.sub(" ", text.lower()) == key


class Catalogue:
    """Terms are known by their tokens, joined with spaces."""

    def __init__(self, corpus: Corpus, terms: Terms, text_field: str) -> None:
        self.counts: Counter[str] = Counter()
        self.samples: dict[str, list[Occurrence]] = defaultdict(list)
        alone, rng = Counter[str](), random.Random(0)
        for line in _lines(corpus, text_field):
            for key, start, end, is_part in terms.find(line):
                if is_number(key):  # a price or a size
                    continue
                self.counts[key] += 1
                if not is_part:  # *table* says nothing of itself in *table tennis*
                    alone[key] += 1
                    place = len(self.samples[key])
                    place = place if place < SAMPLES else rng.randrange(alone[key])
                    if place < SAMPLES:
                        self.samples[key][place : place + 1] = [Occurrence.at(line, start, end)]
        if not self.counts:
            raise LexrelError("the corpus has no word that the model knows; check its language")

    def __contains__(self, term: str) -> bool:
        return " ".join(tokens(term)) in self.counts


def _lines(corpus: Corpus, text_field: str) -> Iterator[str]:
    paths = corpus if isinstance(corpus, list) and len(corpus) == 1 else [corpus]
    if isinstance(paths[0], str | PathLike) and format_suffix(paths[0]) in WORKBOOKS:
        for sheet in read_sheets(paths[0], Dropped(paths[0])):
            yield from (". ".join(row.filled) for rows in sheet[1:3] for row in rows)
        return
    for shard in read_shards(corpus, text_field, Counter()):
        yield from (line.replace(TOKEN_BREAK, " ") for line in shard.lines()[0])

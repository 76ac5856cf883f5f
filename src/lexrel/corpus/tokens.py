"""From a shard to its tokens. A word is known by a 64-bit hash of its letters.

A token is a run of letters, marks, digits and underscores, in lower case. Text that spells one of
the lexicon's terms is one word: `C++` with its symbols, and `New York` with one space, hyphen or
apostrophe between its tokens.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, filterfalse
from typing import Any, NamedTuple

import numpy as np

from lexrel.arrays import Array, spans
from lexrel.corpus.shards import TOKEN_BREAK, Shard
from lexrel.jit import inline, kernel
from lexrel.language.words import MAX_WORD_LENGTH

LINE_BREAK = -1

_JOINERS = " -'\u2019\u00a0\u2010\u2011"
_OTHER_JOINER = re.compile(f"[{re.escape(_JOINERS[1:])}]")
_GAP, _SYMBOL, _JOINER, _BREAK = range(4)  # what a character is, where it is no letter
# The steps by which the scan reads a term: a token with the joiner before it, or a symbol.
_STEP = re.compile(r" \w*|\w+|\W")
# A full stop or the like at the end of plain words, as in `no.`, is more often the sentence's.
_ENDS_SENTENCE = re.compile(r"[\w ]+[.,;:!?]+")
_STARTS_TERM, _IS_TERM = 1, 2
_USUAL_SLOTS = 1 << 19
_SPACE = ord(" ")
_FNV_START, _FNV_PRIME = np.uint64(0xCBF29CE484222325), np.uint64(0x100000001B3)


class Tokens(NamedTuple):
    numbers: Array  # the text, as places in `hashes` and LINE_BREAK
    hashes: Array
    counts: Array
    spellings: Array  # UTF-8, a line for each hash
    bad_bytes: Array


class Terms(NamedTuple):
    """A hash table of the lexicon's terms of several steps, and of their beginnings."""

    keys: Array
    kinds: Array

    @classmethod
    def of(cls, words: Iterable[str]) -> Terms:
        terms = list(filter(_is_term, map(_spaced, filterfalse(str.isalpha, words))))
        starts = [start for term in terms for start in accumulate(_STEP.findall(term)[:-1])]
        kinds = {_STARTS_TERM: hash_words(starts), _IS_TERM: hash_words(terms)}
        size = 1 << (3 * sum(map(len, kinds.values()))).bit_length()
        table = cls(np.zeros(size, np.uint64), np.zeros(size, np.uint8))
        for kind, hashes in kinds.items():
            _insert(hashes, kind, *table)
        return table


def tokenise(shard: Shard, terms: Terms) -> Tokens:
    text, bad = shard.lines()
    given = shard.kind == "tokens"
    codes = _code_points(text)
    del text
    numbers, hashes, bounds = _scan(codes, given, Terms.of([]) if given else terms)
    counts = np.bincount(numbers + 1, minlength=len(hashes) + 1)[1:].astype(np.int32)
    sizes = bounds[:, 1] - bounds[:, 0]
    counts[sizes > MAX_WORD_LENGTH] = 0
    sizes = np.minimum(sizes, MAX_WORD_LENGTH) + 1
    lines = codes.take(spans(bounds[:, 0], sizes)[0])
    lines[np.cumsum(sizes) - 1] = ord("\n")
    spellings = np.frombuffer(lines.tobytes().decode("utf-32-le").encode(), np.uint8)
    return Tokens(numbers, hashes, counts, spellings, np.array([bad]))


def hash_words(words: Sequence[str]) -> Array:
    """The distinct hashes that these words have in a corpus."""
    codes = _code_points([_spaced(TOKEN_BREAK.join(words))])
    return _scan(codes, True, Terms(np.zeros(1, np.uint64), np.zeros(1, np.uint8)))[1]


def _is_term(word: str) -> bool:
    """Whether the scan should join what would otherwise be tokens and punctuation."""
    if word != word.strip() or _ENDS_SENTENCE.fullmatch(word):
        return False
    return len(_STEP.findall(word)) > 1 and any(map(str.isalnum, word))


def _spaced(word: str) -> str:
    return _OTHER_JOINER.sub(" ", word)


def _code_points(lines: list[str]) -> Array:
    text = "\n".join([unicodedata.normalize("NFC", line.lower()) for line in [*lines, ""]])
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)


def _scan(codes: Array, given: bool, terms: Terms) -> tuple[Array, Array, Array]:
    """The text as numbers, and each number's hash and first span."""
    numbers, hashes = np.empty(len(codes), np.int32), np.empty(len(codes) // 2 + 1, np.uint64)
    bounds = np.empty((len(hashes), 2), np.int32)  # untouched pages cost nothing
    most = 2 << len(hashes).bit_length()
    for size in (min(_USUAL_SLOTS, most), most):  # a small table stays in the cache
        found = numbers, hashes, bounds, np.zeros(size, np.int32)
        length, distinct = _scan_text(codes, _letters(given), *terms, *found)
        if 2 * distinct < size:
            break
    return numbers[:length], hashes[:distinct], bounds[:distinct]


@cache
def _letters(given: bool) -> Array:
    """For each character, the one to hash, or its kind. In `given` tokens, nearly all count."""
    table = np.arange(0x110000, dtype=np.uint32)
    if not given:
        letter = np.strings.isalnum(table.view("U1"))
        letter[:0x20000] |= [unicodedata.category(chr(code))[0] == "M" for code in range(0x20000)]
        letter[[0x200C, 0x200D]] = True  # these join letters in Persian and Indic scripts
        table[~letter] = _SYMBOL
    table[:_SPACE] = _GAP
    table[[ord(mark) for mark in _JOINERS]] = _SPACE if given else _JOINER
    table[ord("_")] = _SPACE
    table[[ord("\n"), ord("\r")]] = _BREAK
    return table


@inline
def _hash_run(codes: Array, letters: Array, at: int, state: Any) -> tuple[int, Any]:
    """Carry an FNV-1a hash through the token at `at`. Returns the token's end too."""
    while letters[codes[np.uint64(at)]] > _BREAK:
        state = (state ^ letters[codes[np.uint64(at)]]) * _FNV_PRIME
        at += 1
    return at, state


@inline
def _home(key: Any, size: int) -> Any:
    return np.int64((key ^ key >> np.uint64(29)) & np.uint64(size - 1))


@inline
def _slot(keys: Array, kinds: Array, key: Any) -> Any:
    """An empty slot is known by its kind, since the kinds fit in the cache and the keys do not."""
    slot = _home(key, len(keys))
    while kinds[slot] and keys[slot] != key:
        slot = (slot + 1) & (len(keys) - 1)
    return slot


@kernel
def _insert(hashes: Array, kind: int, keys: Array, kinds: Array) -> None:
    for key in hashes:
        slot = _slot(keys, kinds, key)
        keys[slot] = key
        kinds[slot] |= kind


@kernel
def _scan_text(
    codes: Array,
    letters: Array,
    term_keys: Array,
    term_kinds: Array,
    numbers: Array,
    hashes: Array,
    bounds: Array,
    slots: Array,
) -> tuple[int, int]:
    at = length = distinct = 0
    while at < len(codes) and 2 * distinct < len(slots):
        first = letters[codes[at]]
        if first > _BREAK:
            end, key = _hash_run(codes, letters, at, _FNV_START)
        elif first == _SYMBOL and (at == 0 or letters[codes[at - 1]] <= _BREAK):
            end, key = at + 1, (_FNV_START ^ codes[at]) * _FNV_PRIME  # It may start `.NET`.
        else:
            if first == _BREAK and length and numbers[length - 1] != LINE_BREAK:
                numbers[length] = LINE_BREAK
                length += 1
            at += 1
            continue
        reach, longer, kind = end, key, term_kinds[_slot(term_keys, term_kinds, key)]
        while kind & _STARTS_TERM:  # The longest term wins.
            following = letters[codes[reach]]
            if following == _JOINER:
                longer = (longer ^ np.uint64(_SPACE)) * _FNV_PRIME
                reach, longer = _hash_run(codes, letters, reach + 1, longer)
            elif following == _SYMBOL:
                reach, longer = reach + 1, (longer ^ codes[reach]) * _FNV_PRIME
            elif following > _BREAK:
                reach, longer = _hash_run(codes, letters, reach, longer)
            else:
                break
            kind = term_kinds[_slot(term_keys, term_kinds, longer)]
            if kind & _IS_TERM:
                end, key = reach, longer
        if first == _SYMBOL and end == at + 1:  # A symbol alone is no word.
            at += 1
            continue
        slot = _home(key, len(slots))
        while slots[slot] and hashes[slots[slot] - 1] != key:
            slot = (slot + 1) & (len(slots) - 1)
        if not slots[slot]:
            hashes[distinct], bounds[distinct, 0], bounds[distinct, 1] = key, at, end
            distinct += 1
            slots[slot] = distinct
        numbers[length] = slots[slot] - 1
        length += 1
        at = end
    return length, distinct

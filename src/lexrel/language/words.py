"""What counts as the same word, and the parts of speech."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

from lexrel.errors import LexrelError

MAX_WORD_LENGTH = 200

# A set of parts of speech is a bit mask; 0 means that the source does not say.
POS = {"noun": 1, "verb": 2, "adj": 4, "adv": 8}
POS_BITS = 15
_POS_NAMES = POS | {"n": 1, "v": 2, "a": 4, "s": 4, "adjective": 4, "r": 8, "adverb": 8}

SEPARATORS = re.compile(r"[\s_\-\u2010\u2011]+")
_PLAIN_PHRASE = re.compile(r"[^\s_-]++(?: [^\s_-]++)*+").fullmatch
_QUOTES = "\"'`*\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb "
_OPENING, _CLOSING = _QUOTES + "([{\u00bf\u00a1", _QUOTES + ")]}.,;:!?\u2026"
_POSSESSIVE, _ACCENTS = re.compile(r"(?<=\w)['\u2019]s$"), re.compile("[\u0300-\u036f]")
_NUMBER = re.compile(r"[-+\u2212]?(\d+([.,]\d+)*|\.\d+)([eE][-+]?\d+)?%?")


def tidy(word: str) -> str:
    """The word as its writer meant it: composed accents, no stray spaces."""
    if word.isascii() and word.isalpha():
        return word
    return unicodedata.normalize("NFC", " ".join(word.split()))


def fold(word: str) -> str:
    """The key that a word shares with its variants in case and separators.

    >>> fold("New-York") == fold("new_york")
    True
    """
    if word.isascii() and (word.isalpha() or _PLAIN_PHRASE(word)):
        return word.lower()
    plain = unicodedata.normalize("NFC", word.lower()).replace("\u2019", "'")
    return SEPARATORS.sub(" ", plain).strip() or plain


def plain_spellings(text: str, language: str | None) -> list[str]:
    """The text, and then ever plainer ways to write what its writer may have meant.

    Only English may drop its accents, since elsewhere they tell words apart.

    >>> plain_spellings("(Café's),", "en")[1:]
    ["Café's", 'Café', 'Cafe']
    """
    ways = [text, text.lstrip(_OPENING).rstrip(_CLOSING) or text]
    if language == "en":
        ways.append(_POSSESSIVE.sub("", ways[-1]).replace(" & ", " and "))
        ways.append(_ACCENTS.sub("", unicodedata.normalize("NFKD", ways[-1])) or text)
    return list(dict.fromkeys(ways))


def as_words(words: str | Iterable[str]) -> list[str]:
    """Several words as a list. A single string is one word, and not its letters."""
    return [words] if isinstance(words, str) else list(words)


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def number_in(text: str) -> float | None:
    """The value of a cell, with a decimal point or comma."""
    if not is_number(text) or text.count(",") + text.count(".") > 1:
        return None
    value = float(text.replace(",", ".").replace("\u2212", "-").removesuffix("%"))
    return min(value / 100 if text.endswith("%") else value, 1e30)


def pos_mask(name: str) -> int:
    """The mask for a source's name of a part of speech; 0 for one that lexrel lacks."""
    return _POS_NAMES.get(name.lower(), 0)


def pos_name(mask: int) -> str | None:
    """The name of a single part of speech."""
    return next((name for name, bit in POS.items() if bit == mask), None)


def requested_pos(name: str | None) -> int:
    """The mask for a part of speech that a user asked for."""
    if name is not None and not pos_mask(str(name)):
        raise LexrelError(f"pos is {name!r}; use one of {', '.join(POS)}")
    return pos_mask(name or "")

"""What a usual analyser chain makes of a term: standard tokenizer, lower case, stop filter."""

from __future__ import annotations

import re

# Lucene's English stop words.
STOP_WORDS = frozenset(
    """a an and are as at be but by for if in into is it no not of on or such that the their then
    there these they this to was will with""".split()  # noqa: SIM905
)
TOKEN = re.compile(r"[^\W_]+(?:['\u2019][^\W_]+)*")
_is_plain = re.compile(rf"{TOKEN.pattern}(?:[ \-/]{TOKEN.pattern})*").fullmatch


def tokens(text: str) -> list[str]:
    return TOKEN.findall(text.lower())


def survives(term: str) -> bool:
    """Whether the chain loses none of it. Lucene refuses a rule in which it loses a word."""
    own = tokens(term)
    return bool(own) and STOP_WORDS.isdisjoint(own)


def keeps_its_meaning(term: str) -> bool:
    """It must also lose no sign, as *C++* would, and be more than one letter."""
    return survives(term) and _is_plain(term) is not None and len(term) > 1

"""The little English grammar that lexrel needs: function words, negation, and *a* or *an*."""

from __future__ import annotations

import re

PREPOSITIONS = frozenset(
    """about above across after against along among around as at away back before behind below
    beneath beside between beyond by despite down during except for from in inside into like near
    of off on onto out outside over past per since through throughout to toward towards under until
    up upon via with within without""".split()  # noqa: SIM905
)
CONJUNCTIONS, RELATIVES = frozenset(["and", "or"]), frozenset(["who", "which", "that", "where"])
FUNCTION_WORDS = PREPOSITIONS | frozenset(
    """a all also although am an and another any anybody anyone anything are be because been being
    both but can cannot could did do does doing done each either else enough even ever every
    everybody everyone everything few had has have having he her here hers herself him himself his
    how i if is it its itself just least less many may me might mine more most much must my myself
    neither never no nobody none nor not nothing one only or other others ought our ours ourselves
    own please same several shall she should so some somebody someone something such than that the
    their theirs them themselves then there these they this those though too unless us was we were
    what whatever when whenever where whereas wherever whether which while who whoever whom whose
    why will would yes yet you your yours yourself yourselves""".split()  # noqa: SIM905
)

_AFTER_HEAD = PREPOSITIONS - {"back", "like", "away", "down", "up", "out", "off"} | RELATIVES

_NEGATED = re.compile(
    r"(?:(?:am|is|are|was|were|do|does|did) ?(?:not|n['\u2019]t)|not|no longer|no|never|without"
    r"|hardly|scarcely)(?: (?:at all|very|so|too|that|really|quite|an?|any|much))* (.+?)"
    r"(?: at all)?",
    re.IGNORECASE,
)
# Spellings that start with a vowel's sound: a vowel that is not said as "you" or "w", a silent h,
# a letter that is spelled out, and some numbers.
_VOWEL_SOUND = re.compile(
    r"(?i:(?!eu|ewe|on[ec]e?\b|uni(?![mn]|den|deal|ro)|unanim|u[bfklrstv][aeiou]|u\b)[aeiouéè]"
    r"|h(?:eir|onest|onou?r|our)|[fhlmnrsx]\b)|[FHLMNRSX][A-Z]{1,2}\b|8|1[18](?!\d)"
)


def is_function_word(word: str) -> bool:
    """Also true for a contraction of one, such as *don't* or *she'll*."""
    word = word.lower()
    return word.endswith("n't") or word.partition("'")[0] in FUNCTION_WORDS


def head_of(words: list[str]) -> int:
    """The place of a noun phrase's head: its last word, or that before *of*, *who* or the like.

    >>> head_of(["air", "fryer"]), head_of(["period", "of", "time"])
    (1, 0)
    """
    places = (at - 1 for at in range(1, len(words) - 1) if words[at] in _AFTER_HEAD)
    return next(places, len(words) - 1)


def negated(text: str) -> str | None:
    """What the text denies, if it is a negation.

    >>> negated("not very happy"), negated("isn't good"), negated("nothing")
    ('happy', 'good', None)
    """
    found = _NEGATED.fullmatch(text)
    return found[1] if found else None


def article_for(word: str) -> str:
    """*a* or *an*.

    >>> [article_for(word) for word in ("honest", "useful", "unimportant", "large")]
    ['an', 'a', 'an', 'a']
    """
    return "an" if _VOWEL_SOUND.match(word) else "a"

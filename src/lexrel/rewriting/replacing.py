"""Which words of a text may be replaced, and how an answer is fitted in."""

from __future__ import annotations

import re
from collections.abc import Iterator

from lexrel.language.english import FUNCTION_WORDS, article_for
from lexrel.language.sentences import WORD, Occurrence

# Addresses, paths, handles, markup, code and placeholders are no prose.
_NOT_PROSE = re.compile(
    r"`[^`]*`|<[^<>]*>|\{[^{}]*\}|&\w+;|(?<!\S)\S*?(?:[@#$%\\/=_]|\w[.:(]\w)\S*"
)
_ARTICLE = re.compile(r"\b(an?)(\s+[\"'\u201c\u2018(*]*)$", re.IGNORECASE)
_STARTS_SENTENCE = re.compile(r"\W*")
# These are bound to the grammar or the tense around them, as function words are.
_BOUND = FUNCTION_WORDS | {"according", "including", "regarding", "due", "instead", "rather"}
_BOUND |= {"little", "ago", "yesterday", "today", "tonight", "tomorrow"}
_LOGIC = re.compile(
    r"\b(but|though|although|yet|however|despite|while|whereas|still|even|than|because|since|so"
    r"|therefore|enough|too|if|when|which|who|that|not|never)\b|n['\u2019]t\b",
    re.IGNORECASE,
)
_PLACEHOLDER = re.compile(r"\b(one's|oneself|someone|somebody|something)\b")


def content_words(text: str) -> Iterator[re.Match[str]]:
    """Those that by their spelling are neither names nor function words."""
    prose = _NOT_PROSE.sub(lambda found: "\0" * len(found[0]), text)
    for found in WORD.finditer(prose):
        word = found[0]
        is_plain = len(word) > 1 and word.replace("-", "").isalpha()
        if is_plain and word.lower() not in _BOUND and not _is_name(text, found):
            yield found


def _is_name(text: str, found: re.Match[str]) -> bool:
    """Whether it has capitals that neither the start of a sentence nor shouting explains."""
    if found[0].islower():
        return False
    word = Occurrence.at(text, *found.span())
    if word.sentence.isupper():
        return False
    is_first = _STARTS_SENTENCE.fullmatch(word.sentence[: word.span[0]])
    return not (is_first and word.word[1:].islower()) or "".join(word.after[:1]).istitle()


def is_plain_statement(word: Occurrence) -> bool:
    """False if its sentence has a contrast, a cause, a condition, a relative clause or a negation.

    Turning one word round often makes such a sentence contradict itself.
    """
    return not _LOGIC.search(word.sentence)


def reads_well(word: Occurrence, answer: str) -> bool:
    """False for a function word, a placeholder, or a word said twice, as in *rely on on*."""
    parts = answer.lower().split()
    before, after = ("".join(own).lower() for own in (word.before[-1:], word.after[:1]))
    is_content = answer.lower() not in _BOUND and not _PLACEHOLDER.search(answer)
    return is_content and parts[0] != before and parts[-1] != after


def follows_article(word: Occurrence) -> bool:
    """Whether *a* or *an* is one of the two words before it."""
    return not {"a", "an"}.isdisjoint(other.lower() for other in word.before[-2:])


def replaced(text: str, start: int, end: int, answer: str) -> tuple[str, int, str]:
    """The new text, and where the answer starts in it and how it is written there."""
    old, before = text[start:end], text[:start]
    if article := _ARTICLE.search(before, max(start - 20, 0)):
        wanted = article_for(answer)
        new = (
            wanted.upper() if old.isupper() and article[1].isupper() else article[1][0] + wanted[1:]
        )
        before = before[: article.start()] + new + article[2]
    if old.isupper():
        answer = answer.upper()
    elif old[0].isupper():
        answer = answer[0].upper() + answer[1:]
    return before + answer + text[end:], len(before), answer

"""Relations in readable words."""

from __future__ import annotations

from lexrel.language.english import article_for
from lexrel.lexicon import relations

# Each relation's heading, in the order in which a sense shows them.
_TITLES = {
    relations.SYNONYM: "Synonyms",
    relations.ANTONYM: "Opposites",
    relations.HYPERNYM: "Broader",
    relations.HYPONYM: "Narrower",
    relations.SIBLING: "Same kind",
    relations.PART_OF: "Part of",
    relations.HAS_PART: "Parts",
    "at_location": "Found at",
    "location_of": "Found here",
}
# Asking the relation of `a` gives `b`. A backward relation is said as its inverse.
_STATEMENTS = {
    relations.SYNONYM: "{a} and {b} mean much the same",
    relations.ANTONYM: "{a} and {b} are opposites",
    relations.HYPERNYM: "{a} is a kind of {b}",
    relations.SIBLING: "{a} and {b} are of the same kind",
    relations.PART_OF: "{a} is part of {b}",
    "at_location": "{a} is found at {b}",
    "created_by": "{a} is created by {b}",
    relations.NONE: "{a} and {b} have no clear relation",
}


def in_order(names: list[str]) -> list[str]:
    """The relations to show. A user's own follow the usual ones."""
    shown = (name for name in dict.fromkeys([*_TITLES, *names]) if name != relations.NONE)
    return [name for name in shown if name in names]


def title(relation: str) -> str:
    """The heading over a word's answers.

    >>> title("antonym"), title("made_of"), title("reverse:made_of")
    ('Opposites', 'Made of', 'Made of this')
    """
    if relation in _TITLES:
        return _TITLES[relation]
    if relations.is_backward(relation) and not relations.known(relation):
        return f"{title(relations.inverse(relation))} this"
    return relation.replace("_", " ").capitalize()


def statement(a: str, relation: str, b: str, are_verbs: bool = False) -> str:
    """That asking the relation of `a` gives `b`.

    >>> statement("fever", "reverse:treats", "aspirin"), statement("go", "hyponym", "run", True)
    ('aspirin treats fever', 'to run is a way to go')
    """
    if relations.is_backward(relation):
        a, relation, b = b, relations.inverse(relation), a
    if are_verbs and relation == relations.HYPERNYM:
        return f"to {a} is a way to {b}"
    if relation in _STATEMENTS:
        return _STATEMENTS[relation].format(a=a, b=b)
    return f"{a} {relation.replace('_', ' ')} {b}"


def kinship(a: str, b: str, parent: str, are_verbs: bool) -> str:
    """That two words share a parent. Names are no kinds of it, but cases."""
    if a.istitle() and b.istitle() and parent.islower() and not are_verbs:
        return f"{a} and {b} are each {article_for(parent)} {parent}"
    return f"{a} and {b} are two {'ways to' if are_verbs else 'kinds of'} {parent}"

"""The known relations, each source's names for them, and the rule of direction.

For a pair `(x, y)` of a relation, asking that relation of `x` gives `y`.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from unicodedata import normalize

ANTONYM, SYNONYM, HYPERNYM = "antonym", "synonym", "hypernym"
HYPONYM, PART_OF, HAS_PART = "hyponym", "part_of", "has_part"
SIBLING = "sibling"  # two kinds of one thing; a model works these out from its hypernyms
NONE = "none"  # what `compare` gives to a pair in no relation
SYMMETRIC = frozenset({ANTONYM, SYNONYM})
_REVERSE = "reverse:"

# relation: (its inverse, other names for it). Names match in any case, spacing and number.
_KNOWN = {
    ANTONYM: (ANTONYM, "ant opposite Gegenteil Gegenwort"),
    SYNONYM: (SYNONYM, "syn"),
    HYPERNYM: (
        HYPONYM,
        "IsA instance_hypernym InstanceOf kind_of type_of subClassOf broader broader_term "
        "generic_term parent hyper Oberbegriff",
    ),
    HYPONYM: (HYPERNYM, "instance_hyponym narrower narrower_term child children Unterbegriff"),
    PART_OF: (HAS_PART, "holonym part_holonym holo_part whole"),
    HAS_PART: (PART_OF, "meronym part_meronym mero_part part"),
    "at_location": ("location_of", ""),
    "location_of": ("at_location", ""),
    "created_by": ("creates", ""),
    "creates": ("created_by", ""),
}
# A lexicon stores these as their inverse.
_BACKWARD = frozenset({HYPONYM, HAS_PART, "location_of", "creates"})


def name_key(name: str) -> str:
    """A column's or relation's name without its case, spacing, namespace and plural."""
    return re.sub(r"^(/r/|skos:|rdfs:)|[\W_]|s$", "", normalize("NFKC", name).strip().lower())


_BY_KEY = {
    name_key(name): relation
    for relation, (_, others) in _KNOWN.items()
    for name in [relation, *others.split()]
}


@lru_cache(1024)
def known(name: str) -> str | None:
    """The known relation that a source calls `name`."""
    return _BY_KEY.get(name_key(name))


def canonical(name: str) -> str:
    """lexrel's name for a relation, known or the user's own.

    >>> canonical("skos:broader"), canonical("Treated by"), canonical("reverse:IsA")
    ('hypernym', 'treated_by', 'hyponym')
    """
    if name.startswith(_REVERSE):
        return inverse(canonical(name.removeprefix(_REVERSE)))
    return known(name) or "_".join(name.lower().split())


def inverse(relation: str, symmetric: frozenset[str] = SYMMETRIC) -> str:
    if relation in symmetric:
        return relation
    if relation in _KNOWN:
        return _KNOWN[relation][0]
    return relation.removeprefix(_REVERSE) if is_backward(relation) else _REVERSE + relation


def with_inverses(names: Iterable[str], symmetric: frozenset[str] = SYMMETRIC) -> list[str]:
    """Each relation followed by its inverse, without repeats."""
    return list(dict.fromkeys(both for name in names for both in (name, inverse(name, symmetric))))


def contrary(relation: str, symmetric: frozenset[str]) -> str | None:
    """The relation that rules this one out: the other polarity, or the other direction."""
    if relation in symmetric:
        return {ANTONYM: SYNONYM, SYNONYM: ANTONYM}.get(relation)
    return inverse(relation)


def derives_siblings(listed: Collection[str]) -> bool:
    """Whether siblings follow from the `listed` relations; a lexicon may instead list its own."""
    return HYPERNYM in listed and SIBLING not in listed


def is_backward(relation: str) -> bool:
    return relation in _BACKWARD or relation.startswith(_REVERSE)

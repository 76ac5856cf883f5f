"""Ids for new concepts, in the pattern of those that a taxonomy has."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import count
from urllib.parse import quote

from lexrel.taxonomy.merging.review import Addition

_NUMBERED = re.compile(r"(.*?)(\d{1,18})").fullmatch
_NAMESPACE = re.compile(r".*[/#:]|")


def give_ids(additions: list[Addition], ids: Collection[str], retired: Iterable[str] = ()) -> None:
    """The numbers after the highest one, or else labels, behind the commonest prefix.

    Args:
        additions: Those that need an id.
        ids: Those of the taxonomy's concepts.
        retired: Other ids that must not be used again.
    """
    taken = {*ids, *retired}
    prefixes = Counter(found[1] for found in map(_NUMBERED, ids) if found)
    prefix, uses = max(prefixes.items(), key=lambda item: item[1], default=("", 0))
    if 4 * uses > len(ids):
        numbers = [own[2] for own in map(_NUMBERED, taken) if own and own[1] == prefix]
        width = max((len(number) for number in numbers if number.startswith("0")), default=1)
        for addition, number in zip(additions, count(max(map(int, numbers)) + 1), strict=False):
            addition.id = f"{prefix}{number:0{width}}"
        return
    namespaces = Counter(found[0] for found in map(_NAMESPACE.match, ids) if found)
    namespace = max(namespaces, key=namespaces.__getitem__, default="")
    for addition in additions:
        plain = namespace + quote(re.sub(r"\W+", "-", addition.label.lower()).strip("-") or "new")
        ways = (plain if number == 1 else f"{plain}-{number}" for number in count(1))
        addition.id = next(id for id in ways if id not in taken)
        taken.add(addition.id)

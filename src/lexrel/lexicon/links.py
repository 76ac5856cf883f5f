"""Links between numbered words, as one structured array."""

from __future__ import annotations

from enum import IntEnum

import numpy as np

from lexrel.arrays import Array, pair_keys


class Standing(IntEnum):
    """How far a source vouches for a link. The first three are *listed*, and the rest *derived*."""

    CERTAIN = 0  # as in a table or a taxonomy
    RANKED = 1  # as in a thesaurus that gives each sense its best answers, in order
    WEIGHED = 2  # as in a wordnet, where a link matters only as far as its senses are likely
    IMPLIED = 3  # by the source's structure, as the synonym of an antonym is
    KINDRED = 4  # alike in polarity but no answers, as *decide* and *decision* are
    EVIDENCE = 5  # from a source too loose to list
    HINTED = 6  # evidence that is too loose even to train the maps


# A link joins two words, each in one concept or, with NO_CONCEPT, in all its senses. A weight, 0
# to 1, says how much the link matters to that word: less for a rare sense of it.
LINK = np.dtype(
    [
        ("x", "i4"),
        ("y", "i4"),
        ("x_concept", "i4"),
        ("y_concept", "i4"),
        ("x_weight", "f4"),
        ("y_weight", "f4"),
        ("source", "u2"),
        ("standing", "u1"),
        ("pos", "u1"),
    ]
)
NO_LINKS = np.empty(0, LINK)
NO_CONCEPT = -1


def make_links(
    x: Array,
    y: Array,
    pos: Array | int = 0,
    x_weight: Array | float = 1,
    y_weight: Array | float = 1,
    standing: Standing = Standing.CERTAIN,
) -> Array:
    """Links between whole words."""
    links = np.zeros(len(x), LINK)
    links["x"], links["y"], links["pos"], links["standing"] = x, y, pos, standing
    links["x_weight"], links["y_weight"] = x_weight, y_weight
    links["x_concept"] = links["y_concept"] = NO_CONCEPT
    return links


def is_listed(links: Array) -> Array:
    listed: Array = links["standing"] <= Standing.WEIGHED
    return listed


def is_evidence(links: Array) -> Array:
    evidence: Array = links["standing"] >= Standing.EVIDENCE
    return evidence


def only(links: Array, wanted: Array) -> Array:
    """The `wanted` links, with no copy if that is all of them."""
    return links if wanted.all() else links.compress(wanted)


def flipped(links: Array) -> Array:
    turned = joined(links)
    for field in ("", "_concept", "_weight"):
        turned[f"x{field}"], turned[f"y{field}"] = links[f"y{field}"], links[f"x{field}"]
    return turned


def joined(*parts: Array) -> Array:
    """One new array, made as plain bytes, which NumPy copies ten times faster than fields."""
    return np.concatenate([part.view(f"V{LINK.itemsize}") for part in parts]).view(LINK)


def both_ways(links: Array) -> Array:
    return joined(links, flipped(links))


def renumbered(links: Array, rows: Array) -> Array:
    """The links with each word's number looked up in `rows`, less those that get -1."""
    moved = joined(links)
    moved["x"], moved["y"] = rows[links["x"]], rows[links["y"]]
    return moved.compress((moved["x"] >= 0) & (moved["y"] >= 0))


def keys(links: Array, symmetric: bool = False) -> Array:
    x, y = links["x"], links["y"]
    return pair_keys(np.minimum(x, y), np.maximum(x, y)) if symmetric else pair_keys(x, y)


def among(links: Array, others: Array, symmetric: bool = False) -> Array:
    """Which of `links` are also in `others`."""
    wanted, known = keys(links, symmetric), np.sort(keys(others, symmetric))
    order, found = np.argsort(wanted), np.empty(len(links), bool)  # in order, a search is cached
    found[order] = np.append(known, -1)[np.searchsorted(known, wanted[order])] == wanted[order]
    return found


def distinct(links: Array, symmetric: bool = False) -> Array:
    """Each pair once, where it first stood, with all its parts of speech and its top weights."""
    key = keys(links, symmetric)
    order = np.argsort(key)
    key = key[order]
    is_repeated = np.zeros(len(links), bool)
    is_repeated[1:] = key[1:] == key[:-1]
    if not is_repeated.any():
        return links
    # Only the pairs that repeat are merged, which in most tables are few.
    in_group = is_repeated | np.append(is_repeated[1:], False)
    order, starts = order[in_group], np.flatnonzero(~is_repeated[in_group])
    first = np.minimum.reduceat(order, starts)
    grouped, merged = links.take(order), links.take(first)
    turned = grouped["x"] != np.repeat(merged["x"], np.diff(starts, append=len(order)))
    grouped[turned] = flipped(grouped.compress(turned))
    merged["standing"] = np.minimum.reduceat(grouped["standing"], starts)
    merged["pos"] = np.bitwise_or.reduceat(grouped["pos"], starts)
    for weight in ("x_weight", "y_weight"):
        merged[weight] = np.maximum.reduceat(grouped[weight], starts)
    is_kept = np.ones(len(links), bool)
    is_kept[order] = False
    is_kept[first] = True
    kept = links.compress(is_kept)
    kept[np.cumsum(is_kept)[first] - 1] = merged
    return kept

"""Pairs of word numbers, as one structured array."""

from __future__ import annotations

import numpy as np

from lexrel.arrays import Array, pair_keys

# A weight, 0 to 1, says how much the pair matters to that word: less for a rare sense of it.
LINK = np.dtype([("x", "i4"), ("y", "i4"), ("pos", "u1"), ("x_weight", "f4"), ("y_weight", "f4")])
NO_LINKS = np.empty(0, LINK)


def make_links(
    x: Array,
    y: Array,
    pos: Array | int = 0,
    x_weight: Array | float = 1,
    y_weight: Array | float = 1,
) -> Array:
    links = np.empty(len(x), LINK)
    for name, column in zip(LINK.names or (), (x, y, pos, x_weight, y_weight), strict=True):
        links[name] = column
    return links


def flipped(links: Array) -> Array:
    return make_links(links["y"], links["x"], links["pos"], links["y_weight"], links["x_weight"])


def joined(*parts: Array) -> Array:
    """As plain bytes, which NumPy copies ten times faster than fields."""
    return np.concatenate([part.view(f"V{LINK.itemsize}") for part in parts]).view(LINK)


def both_ways(links: Array) -> Array:
    return joined(links, flipped(links))


def renumbered(links: Array, rows: Array) -> Array:
    """The links with each word's number looked up in `rows`, less those that get -1."""
    moved = make_links(
        rows[links["x"]], rows[links["y"]], links["pos"], links["x_weight"], links["y_weight"]
    )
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
    if not len(links):
        return links
    key = keys(links, symmetric)
    order = np.argsort(key)
    starts = np.flatnonzero(np.diff(key[order], prepend=-1))
    if len(starts) == len(links):
        return links
    first = np.minimum.reduceat(order, starts)
    grouped, merged = links.take(order), links.take(first)
    turned = grouped["x"] != np.repeat(merged["x"], np.diff(starts, append=len(links)))
    grouped[turned] = flipped(grouped.compress(turned))
    merged["pos"] = np.bitwise_or.reduceat(grouped["pos"], starts)
    for weight in ("x_weight", "y_weight"):
        merged[weight] = np.maximum.reduceat(grouped[weight], starts)
    return merged.take(np.argsort(first))

"""Carries one wordnet's relations to the words of another language that share its concepts."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from lexrel.arrays import Array, offsets_of
from lexrel.errors import LexrelError
from lexrel.lexicon.concepts import Concept
from lexrel.lexicon.relations import HYPERNYM, HYPONYM, known
from lexrel.lexicon.synsets import USAGE, Synsets, Wordnet, whole_synsets

_OFFSET = re.compile(r"(?<!\d)([0-7]\d{7})-([nvasr])$")  # a wordnet's own additions start higher
_MOST_MISSING = 0.15  # of one part of speech
_POS_NAMES = {"n": "nouns", "v": "verbs", "a": "adjectives", "r": "adverbs"}


def carried(native: Wordnet, source: Wordnet) -> Wordnet:
    """The `native` wordnet with the relations, sense weights and usage marks of `source`.

    Synsets match by their interlingual index, or else by their offset. Those that the native
    wordnet lacks come along without words, so that a relation can pass through them.
    """
    own, theirs = native.synsets, source.synsets
    matches = _matches(own, theirs)
    number_of = np.full(len(theirs.ids), -1)
    number_of[matches[matches >= 0]] = np.flatnonzero(matches >= 0)
    lacking = np.flatnonzero(number_of < 0)
    number_of[lacking] = len(own.ids) + np.arange(len(lacking))

    merged, usages, weights = Synsets(own.language), source.usages(), theirs.weights()
    their_starts, starts = offsets_of(theirs.sizes).tolist(), offsets_of(own.sizes).tolist()
    for number, match in enumerate(matches.tolist()):
        members = slice(starts[number], starts[number + 1])
        gloss, uses = own.glosses[number], own.uses[members]
        if match >= 0:
            gloss = gloss or theirs.glosses[match]
            labels = slice(their_starts[match], their_starts[match + 1])
            uses = [sum(theirs.uses[labels]) + own_uses for own_uses in uses]
            merged.english[number] = Concept(
                tuple(theirs.words[labels]), weights[labels], 0, theirs.glosses[match]
            )
            merged.usages[number] = usages.get(match, ())
        merged.add(own.ids[number], own.words[members], own.pos[number], gloss, own.ilis[number])
        merged.uses += uses
    for number in lacking.tolist():
        merged.add(theirs.ids[number], [], theirs.pos[number], "", theirs.ilis[number])

    is_whole = (source.rows[:, [0, 2]] >= 0).all(1) & (source.kinds != USAGE)
    kinds, ends = source.kinds[is_whole], number_of[source.rows[is_whole][:, [0, 2]]]
    upward = np.array([*_bridged(kinds, ends, merged.sizes)], np.int64).reshape(-1, 2)
    return Wordnet(
        merged,
        np.concatenate([native.kinds, kinds, np.full(len(upward), HYPERNYM, object)]),
        np.vstack([native.rows, whole_synsets(*ends.T), whole_synsets(*upward.T)]),
    )


def _matches(own: Synsets, theirs: Synsets) -> Array:
    """For each of `own`, its number in `theirs`, or -1."""
    by_ili = {ili: number for number, ili in enumerate(theirs.ilis) if ili}
    if by_ili and any(own.ilis):
        matches = [by_ili.get(ili, -1) for ili in own.ilis]
    else:
        by_offset = {_offset(id): number for number, id in enumerate(theirs.ids)}
        offsets = list(map(_offset, own.ids))
        matches = [by_offset.get(offset, -1) if offset else -1 for offset in offsets]
        _check_offsets(offsets, matches)
    if max(matches, default=-1) < 0:
        raise LexrelError(
            "shares no concept with the interlingual wordnet; give WordNet 3.0 for offsets, or "
            "a WN-LMF file with interlingual indexes"
        )
    return np.array(matches)


def _offset(id: str) -> str:
    found = _OFFSET.search(id)
    return f"{found[1]}-{found[2].replace('s', 'a')}" if found else ""


def _check_offsets(offsets: list[str], matches: list[int]) -> None:
    """Another edition has other offsets, and the few that agree may do so by chance."""
    totals = Counter(offset[-1] for offset in offsets if offset)
    missing = Counter(
        own[-1] for own, match in zip(offsets, matches, strict=True) if own and match < 0
    )
    if wrong := [pos for pos in missing if missing[pos] > max(_MOST_MISSING * totals[pos], 1)]:
        shares = ", ".join(f"{missing[p] / totals[p]:.0%} of its {_POS_NAMES[p]}" for p in wrong)
        raise LexrelError(
            f"its offsets do not match the interlingual wordnet's, which lacks {shares}; give "
            "Princeton's own WordNet 3.0, such as NLTK's corpora/wordnet, and not Debian's"
        )


def _bridged(kinds: Array, ends: Array, sizes: list[int]) -> Iterator[tuple[int, int]]:
    """Links from a synset with words, past parents that have none, to its nearest that have."""
    parents = defaultdict(list)
    for kind, (source, target) in zip(kinds.tolist(), ends.tolist(), strict=True):
        if known(kind) == HYPERNYM:
            parents[source].append(target)
        elif known(kind) == HYPONYM:
            parents[target].append(source)
    for synset in [own for own in parents if sizes[own]]:
        level = {parent for parent in parents[synset] if not sizes[parent]}
        seen = {synset, *parents[synset]}
        while level:
            above = {parent for own in level for parent in parents.get(own, ())} - seen
            yield from ((synset, parent) for parent in sorted(above) if sizes[parent])
            level = {parent for parent in above if not sizes[parent]}
            seen |= above

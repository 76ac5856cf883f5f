"""A small made-up language whose relations are known, so that predictions can be checked.

Each of its scales has words at two poles; each of its kinds has a name and members.
"""

from itertools import combinations, product

import numpy as np

import lexrel

SCALES, POLE_WORDS, KINDS, MEMBERS, DIMENSIONS = 30, 4, 60, 6, 32
UNLISTED_POLE_WORD, UNLISTED_MEMBER = POLE_WORDS - 1, MEMBERS - 1


def spell(number):
    return "".join(chr(ord("a") + digit) for digit in divmod(number, 26))


def pole(scale, side, number):
    return f"{spell(scale)}{'nopy'[2 * side :][:2]}{spell(number)}"


def kind(number):
    return f"kind{spell(number)}"


def member(of, number):
    return f"{spell(number)}sort{spell(of)}"


def vectors():
    rng = np.random.default_rng(0)
    sign, generality, shared = rng.normal(size=(3, DIMENSIONS))
    rows = {}
    for scale in range(SCALES):
        topic = rng.normal(size=DIMENSIONS)
        for side, number in product(range(2), range(POLE_WORDS)):
            rows[pole(scale, side, number)] = topic + (side - 0.5) * sign
    for number in range(KINDS):
        topic = rng.normal(size=DIMENSIONS)
        rows[kind(number)] = topic + 0.7 * generality
        rows |= {member(number, n): topic for n in range(MEMBERS)}
    matrix = np.array(list(rows.values()))
    return lexrel.Vectors(list(rows), matrix + 0.5 * shared + 0.25 * rng.normal(size=matrix.shape))


def lexicon():
    listed, scales = range(UNLISTED_POLE_WORD), range(SCALES)
    antonyms = [(pole(s, 0, a), pole(s, 1, b)) for s in scales for a in listed for b in listed[a:]]
    synonyms = [
        (pole(s, side, a), pole(s, side, b))
        for s, side in product(scales, range(2))
        for a, b in combinations(listed, 2)
    ]
    hypernyms = [(member(k, n), kind(k)) for k in range(KINDS) for n in range(UNLISTED_MEMBER)]
    of = lexrel.Lexicon.from_pairs
    return of(antonyms, "antonym") | of(synonyms, "synonym") | of(hypernyms, "hypernym")


def corpus():
    """Each word is used with context words for its topic, and for its pole or generality."""
    rng, lines = np.random.default_rng(0), []
    uses = [
        (pole(s, side, n), f"scale{spell(s)}", f"side{spell(side)}")
        for s, side, n in product(range(SCALES), range(2), range(POLE_WORDS))
    ]
    uses += [(kind(k), f"topic{spell(k)}", "broad") for k in range(KINDS)]
    uses += [
        (member(k, n), f"topic{spell(k)}", "narrow") for k in range(KINDS) for n in range(MEMBERS)
    ]
    for word, topic, mark in uses * 20:
        a, b, c = (spell(number) for number in rng.integers(3, size=3))
        lines.append(f"{topic}{a} {word} {mark}{b} {topic}{c}")
    return lines

"""Fit the ranker that `place` starts from, on data/taxonomies. It takes about three minutes."""

import sys
from pathlib import Path

import numpy as np

import lexrel
from lexrel.network import random_network
from lexrel.taxonomy.adaptation import left_out
from lexrel.taxonomy.candidates import Index
from lexrel.taxonomy.descriptions import Describer
from lexrel.taxonomy.hints import find_hints
from lexrel.taxonomy.ranker import FILE, Lessons, Ranker
from lexrel.taxonomy.tree import Taxonomy

TAXONOMIES = Path(__file__).parents[1] / "data" / "taxonomies"
HIDDEN, STEPS, RATE, PULL = 32, 4000, 0.02, 2e-3
TAKEN_OVER, SMALL_TAXONOMY = 0.3, 25
MOST_LEAVES, STRANGERS = 100, 10  # of each shape


def uneven(taxonomy, rng):
    """With a few very large families and many small ones, as published taxonomies have.

    Some parents take over all the leaves below them, and the other families lose some.
    """
    is_inner = np.isin(np.arange(len(taxonomy)), taxonomy.edges[0])
    has_parent = np.array(list(map(bool, taxonomy.parents)))
    takes_over = has_parent & (rng.random(len(taxonomy)) < TAKEN_OVER)
    kept_share, parents, kept = rng.random(len(taxonomy)), list(taxonomy.parents), []
    for concept in range(len(taxonomy)):
        _, *above = (level[0] for level in taxonomy.levels_above(concept))
        takers = [own for own in above if takes_over[own]]
        if takers and not is_inner[concept]:
            parents[concept] = takers[-1:]
            kept.append(concept)
        elif not takers and (is_inner[concept] or not above or rng.random() < kept_share[above[0]]):
            kept.append(concept)
    return Taxonomy(taxonomy.concepts, parents).only(kept)


def pruned(taxonomy, rng):
    """Without most of the leaves that are only children."""
    for _ in range(2):
        counts = np.bincount(taxonomy.edges[0], minlength=len(taxonomy))
        alone = [leaf for leaf in taxonomy.leaves if counts[taxonomy.parents[leaf][0]] == 1]
        gone = {leaf for leaf in alone if rng.random() < 0.8}
        taxonomy = taxonomy.only(n for n in range(len(taxonomy)) if n not in gone)
    return taxonomy


def small(taxonomy, rng):
    """A few families with their ancestors, as in a first try."""
    parents, children = taxonomy.edges
    kept = set()
    for parent in rng.permutation(parents).tolist():
        kept |= {*children[parents == parent][:4].tolist()}
        kept |= {own for level in taxonomy.levels_above(parent) for own in level}
        if len(kept) >= SMALL_TAXONOMY:
            break
    return taxonomy.only(sorted(kept))


def lessons_of(taxonomy, strangers, describer, rng):
    """Lessons from its shapes, with and without definitions, and the names of the features.

    The `strangers` are concepts of other fields, which have no parent here.
    """
    described = describer.describe(taxonomy.concepts + strangers, with_definitions=True)
    row_of = {concept.id: row for row, concept in enumerate(taxonomy.concepts)}
    is_defined = any(concept.definition for concept in taxonomy.concepts)
    shapes = [taxonomy, uneven(taxonomy, rng), pruned(uneven(taxonomy, rng), rng)]
    for shape in [*shapes, small(taxonomy, rng), small(shapes[2], rng)]:
        own = described.take(np.array([row_of[concept.id] for concept in shape.concepts]))
        leaves = rng.permutation(shape.leaves)[:MOST_LEAVES]
        hints = find_hints([shape.labels[leaf] for leaf in leaves], shape, describer)
        ways = [(own.undefined(), own.undefined())]
        ways += [(own, own), (own.undefined(), own)] if is_defined else []
        for of_concepts, of_terms in ways:
            lessons, found = left_out(shape, of_concepts, leaves, of_terms.take(leaves), hints)
            yield lessons, found.names
        some = rng.permutation(len(strangers))[:STRANGERS]
        terms = described.take(len(taxonomy) + some).undefined()
        hints = find_hints([strangers[n].words[0] for n in some], shape, describer)
        found = Index(shape, own.undefined(), some[:0]).candidates(terms, hints, some + len(shape))
        is_candidate = found.concepts >= 0
        yield Lessons(found.features, is_candidate, np.zeros_like(is_candidate)), found.names


def fit(files):
    rng, describer, found = np.random.default_rng(0), Describer(lexrel.load()), []
    taxonomies = [Taxonomy.of(lexrel.read_lexicon(file)) for file in files]
    for taxonomy in taxonomies:
        others = [own for own in taxonomies if own is not taxonomy]
        strangers = [own.concepts[rng.choice(own.leaves)] for own in others]
        found += lessons_of(taxonomy, strangers, describer, rng)
    lessons = Lessons(*map(np.concatenate, zip(*(own for own, _ in found), strict=True)))
    names, features = found[0][1], lessons.features[lessons.is_candidate]
    network = random_network(2 * len(names), HIDDEN, 1, rng)
    start = Ranker(names, features.mean(0), 1 / (features.std(0) + 0.02), network)
    return start.fitted(lessons, STEPS, RATE, PULL, rng)


if __name__ == "__main__":
    fit(sorted(TAXONOMIES.glob("*.tsv"))).save(Path(sys.argv[1]) if sys.argv[1:] else FILE)

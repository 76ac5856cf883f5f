"""Fit the ranker that `place` starts from, on data/taxonomies. It takes about two minutes."""

import sys
from pathlib import Path

import numpy as np

import lexrel
from lexrel.network import random_network
from lexrel.taxonomy.adaptation import left_out
from lexrel.taxonomy.descriptions import Describer
from lexrel.taxonomy.hints import find_hints
from lexrel.taxonomy.ranker import FILE, Lessons, Ranker
from lexrel.taxonomy.tree import Taxonomy

TAXONOMIES = Path(__file__).parents[1] / "data" / "taxonomies"
HIDDEN, STEPS, RATE, PULL = 32, 4000, 0.02, 2e-3
SMALL_FAMILY, SMALL_TAXONOMY = 3, 25


def bushy(taxonomy, rng):
    """Most parents of few children are dissolved, as in a shop's catalogue."""
    counts = np.bincount(taxonomy.edges[0], minlength=len(taxonomy))
    has_parent = np.array(list(map(bool, taxonomy.parents)))
    is_gone = (counts > 0) & (counts <= SMALL_FAMILY) & has_parent
    is_gone &= rng.random(len(taxonomy)) < 0.9

    def kept(concept):
        return kept(taxonomy.parents[concept][0]) if is_gone[concept] else concept

    lifted = [[kept(parent) for parent in own] for own in taxonomy.parents]
    return Taxonomy(taxonomy.concepts, lifted).only(np.flatnonzero(~is_gone).tolist())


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


def lessons_of(taxonomy, describer, rng):
    """Lessons from its shapes, with and without definitions, and the names of the features."""
    labels = taxonomy.labels
    described = describer.describe(taxonomy.concepts, with_definitions=True)
    row_of = {concept.id: row for row, concept in enumerate(taxonomy.concepts)}
    is_defined = any(concept.definition for concept in taxonomy.concepts)
    shapes = [taxonomy, bushy(taxonomy, rng), pruned(taxonomy, rng)]
    for shape in [*shapes, small(taxonomy, rng), small(shapes[2], rng)]:
        rows = np.array([row_of[concept.id] for concept in shape.concepts])
        own, leaves = described.take(rows), rng.permutation(shape.leaves)
        hints = find_hints([labels[row] for row in rows[leaves]], shape, describer)
        ways = [(own.undefined(), own.undefined())]
        ways += [(own, own), (own.undefined(), own)] if is_defined else []
        for of_concepts, of_terms in ways:
            lessons, found = left_out(shape, of_concepts, leaves, of_terms.take(leaves), hints)
            yield lessons, found.names


def fit(files):
    rng, describer = np.random.default_rng(0), Describer(lexrel.load())
    taxonomies = (Taxonomy.of(lexrel.read_lexicon(file)) for file in files)
    found = [part for own in taxonomies for part in lessons_of(own, describer, rng)]
    lessons = Lessons(*map(np.concatenate, zip(*(own for own, _ in found), strict=True)))
    names, features = found[0][1], lessons.features[lessons.is_candidate]
    network = random_network(2 * len(names), HIDDEN, 1, rng)
    start = Ranker(names, features.mean(0), 1 / (features.std(0) + 0.02), network)
    return start.fitted(lessons, STEPS, RATE, PULL, rng)


if __name__ == "__main__":
    fit(sorted(TAXONOMIES.glob("*.tsv"))).save(Path(sys.argv[1]) if sys.argv[1:] else FILE)

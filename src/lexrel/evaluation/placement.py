"""Placing a taxonomy's own leaves, after they have been taken out of it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from lexrel.arrays import Array, unit
from lexrel.errors import LexrelError
from lexrel.evaluation import explanations
from lexrel.evaluation.display import Record
from lexrel.evaluation.metrics import IDEAL_RELIABILITY, reliability_of
from lexrel.evaluation.result import Result
from lexrel.lexicon.concepts import Concept
from lexrel.lexicon.lexicon import Lexicon
from lexrel.query.model import Model, load
from lexrel.taxonomy.descriptions import Describer
from lexrel.taxonomy.placement import place_in
from lexrel.taxonomy.tree import Taxonomy
from lexrel.taxonomy.views import Families, View

DEPTH = 10  # proposals that count
SURE = 0.8
_TERMS = {
    "place": "lexrel's proposals, adapted to the taxonomy without the hidden leaves.",
    "centroid": "A baseline: the parents whose mean vector with their children is nearest.",
    "top-1": "The share of leaves whose first proposal is one of their parents.",
    "top-3": "The same for the first three proposals.",
    "MRR": f"The mean of 1 / the rank of a true parent, among the first {DEPTH}.",
    "Wu-Palmer": "How near the first proposal is to a true parent in the taxonomy, from 0 to 1.",
    f"at {SURE}": f"The share of first proposals with a confidence of {SURE} or more.",
    f"right at {SURE}": "The share of those that are right.",
}


def evaluate_placement(
    lexicon: Lexicon,
    model: Model | None = None,
    *,
    hidden: int = 500,
    seeds: int = 3,
    seed: int = 0,
    definitions: bool = False,
) -> Result:
    """Top-1, top-3, MRR and Wu-Palmer of `place`, and of the nearest centroid of a family.

    Args:
        lexicon: The taxonomy.
        model: As for `place`.
        hidden: How many leaves to hide; at most a third of them are.
        seeds: How many draws of leaves to pool.
        seed: That of the first draw.
        definitions: Whether the hidden leaves keep their definitions.
    """
    taxonomy, describer = Taxonomy.of(lexicon), Describer(model or load(), model is not None)
    if len(taxonomy.leaves) < 3 or min(hidden, seeds) < 1:
        raise LexrelError("nothing can be hidden; give a taxonomy with 3 leaves or more")
    vectors = describer.describe(taxonomy.concepts, definitions).defined
    rankings: dict[str, list[list[int]]] = defaultdict(list)
    leaves, confidences = list[int](), list[float]()
    for own_seed in range(seed, seed + seeds):
        drawn = hidden_leaves(taxonomy, hidden, own_seed)
        placed, own_confidences = placed_again(taxonomy, drawn, describer, definitions)
        rankings["place"] += placed
        rankings["centroid"] += nearest_centroids(taxonomy, drawn, vectors)
        leaves += drawn.tolist()
        confidences += own_confidences
    firsts = [own[0] if own else None for own in rankings["place"]]
    is_right = [first in taxonomy.parents[leaf] for leaf, first in zip(leaves, firsts, strict=True)]
    guesses = list(zip(confidences, is_right, strict=True))
    about = explanations.about(describer.model, lexicon.sources)
    result = Result("Placement", about=about, terms=_TERMS)
    result.rows = [
        {"system": name} | scores(taxonomy, leaves, own) for name, own in rankings.items()
    ]
    result.rows[0] |= sure_scores(guesses)
    result.charts.append(explanations.calibration_chart("share right"))
    result.charts[0].lines = {"place": reliability_of(guesses), "ideal": IDEAL_RELIABILITY}
    result.misses = [
        {
            "term": taxonomy.labels[leaf],
            "parent": "; ".join(taxonomy.labels[own] for own in taxonomy.parents[leaf]),
            "proposed": "" if first is None else taxonomy.labels[first],
            "confidence": confidence,
        }
        | ({"why": "nothing seemed to fit"} if first is None else {})
        for leaf, first, (confidence, right) in zip(leaves, firsts, guesses, strict=True)
        if not right
    ]
    result.notes.append(f"{len(leaves) // seeds} leaves were hidden in each of {seeds} draws.")
    return result


def hidden_leaves(taxonomy: Taxonomy, count: int, seed: int) -> Array:
    leaves = np.random.default_rng(seed).permutation(taxonomy.leaves)
    return leaves[: min(count, len(leaves) // 3)]


def placed_again(
    taxonomy: Taxonomy, leaves: Array, describer: Describer, definitions: bool
) -> tuple[list[list[int]], list[float]]:
    """Each leaf's proposed parents, and the confidence of its first. It keeps only one label."""
    numbered = [concept._replace(id=str(n)) for n, concept in enumerate(taxonomy.concepts)]
    rest = np.setdiff1d(np.arange(len(taxonomy)), leaves).tolist()
    terms = {taxonomy.labels[leaf]: taxonomy.concepts[leaf].gloss * definitions for leaf in leaves}
    concepts = [Concept((label,), (1,), 0, gloss) for label, gloss in terms.items()]
    leaf_of = {taxonomy.labels[leaf]: leaf for leaf in leaves.tolist()}
    found = defaultdict(list)
    without = Taxonomy(numbered, taxonomy.parents).only(rest)
    for proposal in place_in(without, concepts, describer, DEPTH).proposals:
        if proposal.parent:
            parent = int(proposal.parent_id or leaf_of[proposal.parent])
            found[proposal.term].append((parent, proposal.confidence))
    proposed = [found[taxonomy.labels[leaf]] for leaf in leaves]
    parents = [[parent for parent, _ in own] for own in proposed]
    return parents, [own[0][1] if own else 0 for own in proposed]


def nearest_centroids(taxonomy: Taxonomy, leaves: Array, vectors: Array) -> list[list[int]]:
    """The parents whose mean with their children is nearest to each leaf."""
    families = Families(taxonomy, leaves)
    centroids = unit(View(vectors, families).family_sums())
    order = np.argsort(-vectors[leaves] @ centroids.T, stable=True)[:, :DEPTH]
    return [families.inner[own].tolist() for own in order]


def scores(taxonomy: Taxonomy, leaves: Sequence[int], rankings: list[list[int]]) -> Record:
    """Any of a leaf's parents is right."""
    ranks, closeness = [], []
    for leaf, ranked in zip(leaves, rankings, strict=True):
        right = taxonomy.parents[leaf]
        ranks.append(next((n for n, own in enumerate(ranked, 1) if own in right), np.inf))
        closeness.append(max(wu_palmer(taxonomy, ranked[0], own) for own in right) if ranked else 0)
    return {
        "top-1": float(np.mean(np.array(ranks) <= 1)),
        "top-3": float(np.mean(np.array(ranks) <= 3)),
        "MRR": float(np.mean(1 / np.array(ranks))),
        "Wu-Palmer": float(np.mean(closeness)),
    }


def sure_scores(guesses: list[tuple[float, bool]]) -> Record:
    """How many first proposals are sure, and how many of those are right."""
    sure = [right for confidence, right in guesses if confidence >= SURE]
    share: Record = {f"at {SURE}": len(sure) / len(guesses)}
    return share | ({f"right at {SURE}": float(np.mean(sure))} if sure else {})


def wu_palmer(taxonomy: Taxonomy, a: int, b: int) -> float:
    """Twice the depth of the deepest shared ancestor, over the sum of the two depths.

    Both depths are taken through that ancestor. A top concept has depth 1.
    """
    up_a, up_b = (
        {own: steps for steps, level in enumerate(taxonomy.levels_above(start)) for own in level}
        for start in (a, b)
    )
    depths = ((2 * len(taxonomy.path(own)), up_a[own] + up_b[own]) for own in up_a.keys() & up_b)
    return max((shared / (shared + apart) for shared, apart in depths), default=0)

"""Placing terms, beside simple uses of all-MiniLM-L6-v2."""

import json
from functools import cache

import numpy as np
from common import LEXREL, WORK, data, main, python, run, show, wordnet

import lexrel
from lexrel.arrays import unit
from lexrel.evaluation import evaluate_placement
from lexrel.evaluation.placement import hidden_leaves, nearest_centroids, scores
from lexrel.taxonomy.tree import Taxonomy
from lexrel.taxonomy.views import Families

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
LARGE = ("google-with-ids.txt", "UAT.rdf.xz", "so.obo.xz")
HIDDEN, SEEDS = 500, 3


@cache
def minilm():
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(MINILM)


def encoded(labels):
    return unit(minilm().encode([label.replace("_", " ") for label in labels]))


def baselines(taxonomy, leaves, vectors):
    """Each one's ranked parents for the hidden leaves."""
    families = Families(taxonomy, leaves)
    inner, terms = families.inner, vectors[leaves]
    children = families.sums(vectors[families.children])[1:]

    def ranked(targets, of):
        order = np.argsort(-terms @ unit(targets).T)[:, :50]
        return [list(dict.fromkeys(of[own].tolist()))[:10] for own in order]

    return {
        "centroid": nearest_centroids(taxonomy, leaves, vectors),
        "parent and children's mean": ranked(vectors[inner] + unit(children), inner),
        "children's mean": ranked(children, inner),
        "nearest parent": ranked(vectors[inner], inner),
        "parent of the nearest": ranked(vectors[families.children], families.parents),
    }


def best_baseline(taxonomy, draws, vectors):
    found = [baselines(taxonomy, leaves, vectors) for leaves in draws]
    rows = [
        {"system": name}
        | scores(taxonomy, np.concatenate(draws), [r for own in found for r in own[name]])
        for name in found[0]
    ]
    return max(rows, key=lambda row: row["top-1"])


def large():
    """With labels alone. Draws from seed 3 on are for development."""
    rows = []
    for name in LARGE:
        lexicon = lexrel.read_lexicon(data("taxonomies") / name)
        taxonomy = Taxonomy.of(lexicon)
        placed = evaluate_placement(lexicon, hidden=HIDDEN, seeds=SEEDS).row(system="place")
        draws = [hidden_leaves(taxonomy, HIDDEN, seed) for seed in range(SEEDS)]
        baseline = best_baseline(taxonomy, draws, encoded(taxonomy.labels))
        rows += [{"taxonomy": name} | row for row in (placed, baseline)]
    show("Hidden leaves", rows)


def environment():
    """SemEval-2016's test terms, without and with their definitions."""
    folder = data("taxonomies/environment")
    lexicon = lexrel.read_lexicon(folder / "environment_train.taxo", columns="parent,word")
    terms, gold = (
        (folder / f"environment_eval.{kind}").read_text().splitlines() for kind in ("terms", "gt")
    )
    defined = json.loads((folder / "dic.json").read_text())
    rows = []
    for name, given in (("labels", terms), ("definitions", {t: defined[t][0] for t in terms})):
        proposals = lexrel.place(given, lexicon).proposals
        found = [[p.parent for p in proposals if p.term == term] for term in terms]
        hits = [[right in own[:k] for k in (1, 3)] for right, own in zip(gold, found, strict=True)]
        rows.append(dict(zip(("system", "top-1", "top-3"), (name, *np.mean(hits, 0)), strict=True)))
    taxonomy = Taxonomy.of(lexicon)
    concepts = [lexrel.Concept((term,), (1,), 0) for term in terms]
    whole = taxonomy.with_terms(concepts, [taxonomy.named(parent) for parent in gold])
    draws = [np.arange(len(taxonomy), len(whole))]
    show("Environment", [*rows, best_baseline(whole, draws, encoded(whole.labels))])


def speed():
    """10,000 of WordNet's leaves into 50,000 of its other concepts, as whole commands."""
    taxonomy, rng = Taxonomy.of(wordnet()), np.random.default_rng(0)
    leaves = rng.permutation(taxonomy.leaves).tolist()
    kept = [*np.unique(taxonomy.edges[0]).tolist(), *leaves][:50_000]
    tree, table, listed = taxonomy.only(kept), WORK / "taxonomy.tsv", WORK / "terms.txt"
    new = (taxonomy.labels[leaf] for leaf in reversed(leaves))
    terms = [*{term.lower(): term for term in new if not tree.named(term)}.values()][:10_000]
    rows = (
        f"c{number}\t{'' if parent is None else f'c{parent}'}\t{label}\n"
        for number, label in enumerate(tree.labels)
        for parent in tree.parents[number] or [None]
    )
    table.write_text("id\tparent_id\tname\n" + "".join(rows))
    listed.write_text("\n".join(terms))
    (everything := WORK / "labels.txt").write_text("\n".join(tree.labels + terms))
    ours = run(LEXREL, "place", "--terms", listed, "--lexicon", table, "-f", "-o", WORK / "a.tsv")
    code = (
        "import sys; from sentence_transformers import SentenceTransformer as Model;"
        "Model(sys.argv[1]).encode(open(sys.argv[2]).read().splitlines())"
    )
    times = {"place": ours, "sentence-transformers, encoding": python(code, MINILM, everything)}
    show("Placing", [{"job": job, "seconds": s, "MB": mb} for job, (s, mb) in times.items()])


if __name__ == "__main__":
    main(large, environment, speed)

"""Directed relations: Table 3 of Chen et al., the ranker, and SemEval-2018 Task 9."""

import numpy as np
from common import data, main, show, spacy_vectors, timed, wordnet

import lexrel
from lexrel.arrays import unit
from lexrel.evaluation import evaluate_projection, evaluate_semeval
from lexrel.methods.projection.solve import METHODS, Solver

# The paper's hit@10 with one cluster and piecewise, for Proj, Proj+L2, WRAE-Y and WRAE.
PAPER = {
    "IsA": [(0.157, 0.137), (0.172, 0.139), (0.190, 0.146), (0.194, 0.249)],
    "AtLocation": [(0.075, 0.131), (0.083, 0.129), (0.086, 0.129), (0.122, 0.148)],
    "PartOf": [(0.335, 0.260), (0.340, 0.263), (0.342, 0.267), (0.355, 0.437)],
    "CreatedBy": [(0.016, 0.054), (0.016, 0.050), (0.021, 0.057), (0.070, 0.142)],
}
FIXED_K = {"PartOf": 5, "CreatedBy": 2}  # too few validation pairs for a silhouette
ENCODERS = {"1A": "all-mpnet-base-v2", "2A": "all-MiniLM-L6-v2"}


def conceptnet(name):
    return lexrel.read_lexicon(data(f"conceptnet/{name}.tsv"), name)


def evaluate(lexicon, relation, **options):
    words = [word for word in spacy_vectors().words if word.isalpha() and word.islower()]
    return evaluate_projection(lexicon, spacy_vectors(), relation, candidates=words, **options)


def table(seeds=30):
    for name in [*PAPER, "WordNet part_of"]:
        lexicon, relation = (conceptnet(name), name) if name in PAPER else (wordnet(), "part_of")
        options = {"seeds": seeds, "settings": lexrel.Settings(clusters=FIXED_K.get(name))}
        seconds, result = timed(lambda a=(lexicon, relation), o=options: evaluate(*a, **o))
        for method, (one, many) in zip(METHODS, PAPER.get(name, ()), strict=False):
            result.row(method=method, variant="one cluster")["paper hit@10"] = one
            result.row(method=method, variant="gold routing")["paper hit@10"] = many
        show(f"Table 3, {name}, {seeds} splits", result.rows)
        fixed = f"k is fixed at {FIXED_K[name]}." if name in FIXED_K else ""
        print(result.notes[0], fixed, f"{seconds:.0f} s")
    print("The paper had GloVe 6B and more pairs; these are spaCy's vectors.")


def quick():
    table(seeds=2)


def ranker():
    result = evaluate(conceptnet("IsA"), "IsA", methods=["ranker"], seeds=10)
    show("The ranker on IsA", result.rows)


def semeval():
    for task, encoder in ENCODERS.items():
        result = evaluate_semeval(data("semeval2018"), task, f"hf:sentence-transformers/{encoder}")
        show(result.title, result.rows)


def solver():
    """The exact solution against Adam at the paper's rate, run to within 1% of that loss."""
    import torch

    pairs = [
        pair for pair in conceptnet("IsA").pairs("IsA") if all(w in spacy_vectors() for w in pair)
    ]
    x, y = (unit(spacy_vectors().lookup(side)) for side in zip(*pairs[::4], strict=True))
    seconds, exact = timed(lambda: Solver(METHODS["wrae"], x, y).phi(0.1), repeats=3)
    x, r = torch.tensor(x), torch.tensor(y - x)

    def loss(phi, rows=slice(None)):
        return (
            ((x[rows] @ phi - r[rows]) ** 2 + 0.1 * (r[rows] @ phi.T - x[rows]) ** 2).sum(1).mean()
        )

    least, phi = (
        loss(torch.tensor(exact.astype(np.float32))).item(),
        torch.zeros(300, 300, requires_grad=True),
    )
    adam, spent = torch.optim.Adam([phi], 1e-3), 0

    def epoch():
        for rows in torch.randperm(len(x)).split(1024):
            adam.zero_grad()
            loss(phi, rows).backward()
            adam.step()

    while loss(phi).item() > 1.01 * least and spent < 60:
        spent += timed(epoch)[0]
    rows = [
        {"solver": "exact", "loss": least, "s": seconds},
        {"solver": "Adam", "loss": loss(phi).item(), "s": spent},
    ]
    show(f"WRAE on {len(x)} pairs", [row | {"ratio": row["s"] / seconds} for row in rows])


if __name__ == "__main__":
    main(table, quick, ranker, semeval, solver)

"""Polarity from a thesaurus and a corpus: Table 1 of Ono et al., and the default settings."""

from collections import defaultdict
from itertools import accumulate, product, takewhile

import numpy as np
from common import (
    data,
    gre_sets,
    main,
    show,
    spacy_vectors,
    timed,
    wikipedia,
    wikipedia_lines,
    wordnet,
    zhang,
)

import lexrel
from lexrel.evaluation import evaluate_gre, evaluate_similarity
from lexrel.evaluation.gre import read_questions
from lexrel.methods.paper import PAPER

PAPERS_F = {
    "look-up": [0.66, 0.62, 0.61],
    "we-t": [0.80, 0.80, 0.80],
    "we-d": [0.09, 0.07, 0.07],
    "we-td": [0.91, 0.89, 0.88],
}


def f_scores(result, system):
    return [row["F"] for row in result.rows if row["system"] == system]


def table(seeds=5):
    lexicon, runs = wordnet() | zhang(), defaultdict(list)
    counts = lexrel.count_corpus(wikipedia(), lexicon, PAPER)
    for method, seed in product(("we-t", "we-d", "we-td"), range(seeds)):
        corpus = None if method == "we-t" else counts
        result = evaluate_gre(
            lexrel.train(lexicon, corpus, None, method, "paper", seed), gre_sets()
        )
        for system, name in (("look-up", "look-up"), ("polarity", method)):
            precision = result.row(set="testset950", system=system)["precision"]
            runs[name].append([*f_scores(result, system), precision])
    rows = []
    for name, found in runs.items():
        *scores, precision = np.mean(found, 0).tolist()
        row = {"system": name, "F dev, 950, 790": scores, "paper": PAPERS_F[name]}
        rows.append(row | {"SD 950": float(np.std(found, 0)[1]), "precision 950": precision})
    show(f"Table 1, the mean of {seeds} seeds", rows)
    print(
        "The paper had WordNet's and Roget's synonyms and antonyms, and all of Wikipedia. Here: "
        "WordNet 3.0, the antonym half of that thesaurus, and 24M tokens."
    )


def defaults():
    lexicon, lines, rows = wordnet() | zhang(), list(wikipedia_lines()), []
    sizes = list(accumulate(len(line.split()) for line in lines))
    for tokens in (1_000_000, 5_000_000, sizes[-1]):
        corpus = lines[: len(list(takewhile(tokens.__ge__, sizes)))]
        seconds, model = timed(lambda c=corpus: lexrel.train(lexicon, iter(c), method="we-t"))
        gre, men = (
            evaluate_gre(model, gre_sets()),
            evaluate_similarity(model, data("similarity/men.csv")),
        )
        scores = {f"{name} F dev, 950, 790": f_scores(gre, name) for name in ("polarity", "model")}
        scores |= {"MEN": men.rows[0]["spearman"], "coverage": men.rows[0]["coverage"]}
        rows.append({"tokens": tokens, **scores, "seconds": seconds})
    show("Default settings", rows)


def with_vectors(seeds=3):
    """WordNet and spaCy's vectors, with default settings."""
    models = (lexrel.train(wordnet(), vectors=spacy_vectors(), seed=seed) for seed in range(seeds))
    runs = [f_scores(evaluate_gre(model, gre_sets()), "model") for model in models]
    row = {"F dev, 950, 790": np.mean(runs, 0).tolist(), "each 950": [run[1] for run in runs]}
    show(f"WordNet and spaCy's vectors, the mean of {seeds} seeds", [row])


def withheld():
    """What the corpus adds: no question's target word is in the thesaurus."""
    targets = [question.word for path in gre_sets() for question in read_questions(path)]
    model = lexrel.train((wordnet() | zhang()).without(targets), wikipedia(), method="we-t")
    show("Targets withheld", [r for r in evaluate_gre(model, gre_sets()).rows if r["answered"]])


if __name__ == "__main__":
    main(table, defaults, with_vectors, withheld)

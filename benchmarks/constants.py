"""The constants that shape answers and are not learned, on development data alone."""

from pathlib import Path
from unittest.mock import patch

import numpy as np
from common import data, first_release, main, show, spacy_vectors, wordnet
from sklearn.linear_model import LogisticRegression

import lexrel
from lexrel.evaluation import evaluate_gre, evaluate_retrieval, evaluate_similarity
from lexrel.query import similarity
from lexrel.query.features import Candidates
from lexrel.query.pipeline import Pipeline
from lexrel.storage import format1
from lexrel.training import examples, fit

TRAINING = {
    fit: ["ANTONYM_RELATEDNESS", "COMMONNESS", "PLAINNESS", "BREVITY"],
    examples: ["STRAY_WEIGHT", "UNASKED_WEIGHT", "CONTRARY_WEIGHT", "RARITY_COST"],
}


def released_model():
    """The English model of version 0.1, which is in format 1."""
    return lexrel.load(first_release() / "lexrel/data/english.lexrel")


def antonym_scores(model):
    gre = evaluate_gre(model, data("gre/devset.txt")).row(system="model")
    gold = data("conceptnet/unlisted-antonyms-dev.tsv")
    unlisted = evaluate_retrieval(model, "antonym", gold).row(system="model")
    return {"GRE F": gre["F"], "hit@1": unlisted["hit@1"], "hit@10": unlisted["hit@10"]}


def similarity_scores(model):
    sets = [data("similarity/wordsim353.tsv"), *sorted(Path(__file__).parent.glob("*-dev.tsv"))]
    return {row["set"]: row["spearman"] for row in evaluate_similarity(model, sets).rows}


def vary(title, constants, make_model, scores=antonym_scores):
    """The model as it is, and with each constant at a quarter and at four times its value."""
    rows = [{"constant": "as they are", **scores(make_model())}]
    for module, names in constants.items():
        for name in names:
            for value in (getattr(module, name) / 4, getattr(module, name) * 4):
                with patch.object(module, name, value):
                    rows.append({"constant": name, "value": value, **scores(make_model())})
    show(title, rows)


def training():
    """On WordNet and the commonest 100,000 of spaCy's words."""
    whole = spacy_vectors()
    vectors = lexrel.Vectors(whole.words[:100_000], whole.table, whole.rows[:100_000])
    vary("Training", TRAINING, lambda: lexrel.train(wordnet(), vectors=vectors, method="we-t"))


def similar():
    names = ["POLARITY_SHARE", "SYNONYM_PULL", "CONTRASTING", "OPPOSED"]
    vary("Similarity", {similarity: names}, lexrel.load, similarity_scores)


def migration():
    vary(
        "Joining the judges of opposites",
        {format1: ["GIVEN_WEIGHT", "USUAL_GIVEN", "FLOOR"]},
        released_model,
    )


def siblings():
    """A format 1 model's siblings, against how likely WordNet's senses make them."""
    model, truth = released_model(), lexrel.train(wordnet(), settings=lexrel.Settings(epochs=0))
    pipeline, names = Pipeline(model.tables), list(format1.SIBLING_WEIGHTS)
    describer = pipeline.describe(
        [pipeline.encode([w])[0].readings[0] for w in model.words[:20_000:10]]
    )
    rows = pipeline.retriever("sibling").listed(describer, 10)
    found, features = examples.described(describer, Candidates(rows), rows >= 0)
    features = features[:, [found.index(name) for name in names]]
    words = model.tables.vocabulary
    pairs = [(describer.queries.texts[at], words[rows[at, n]]) for at, n in np.argwhere(rows >= 0)]
    chances = np.array([shares.get("sibling", 0) for shares in truth.compare_many(pairs)])
    # The wordnet has no word frequencies, so rare answers are discounted here, as training does.
    asked, answers = describer.queries.rows[np.nonzero(rows >= 0)[0]], rows[rows >= 0]
    chances *= examples.plainness(words.commonness[asked], words.commonness[answers])
    line = LogisticRegression(C=100).fit(
        np.vstack([features, features]),
        np.repeat([1, 0], len(features)),
        np.concatenate([chances, 1 - chances]),
    )
    weights = dict(zip(names, line.coef_[0].tolist(), strict=True))
    show("Siblings in format 1", [weights | {"bias": float(line.intercept_[0])}])


if __name__ == "__main__":
    main(training, similar, migration, siblings)

"""The shipped model, and the method that made it."""

import sys
from pathlib import Path

import numpy as np
from common import WORDNET, WORK, data, folder, gre_sets, main, show, spacy_vectors, zhang

import lexrel
from lexrel.arrays import unit
from lexrel.evaluation import (
    evaluate_gre,
    evaluate_relations,
    evaluate_retrieval,
    evaluate_similarity,
    evaluate_substitution,
)

sys.path.insert(0, str(Path(__file__).parents[1] / "scripts"))


def build(change):
    """The shipped model's polarity, from a changed lexicon."""
    import build_english

    return build_english.build(
        WORDNET, folder("LEXREL_OEWN"), folder("LEXREL_SPACY"), change, "neural"
    )


def shipped():
    model = lexrel.load()
    show("GRE", evaluate_gre(model, gre_sets()).rows)
    for part in ("dev", "test"):
        gold = data(f"conceptnet/unlisted-antonyms-{part}.tsv")
        show(f"Unlisted antonyms, {part}", evaluate_retrieval(model, "antonym", gold).rows)
    ratings = [
        data(f"similarity/{name}") for name in ("SimLex-999.txt", "men.csv", "wordsim353.tsv")
    ]
    show("Similarity", evaluate_similarity(model, ratings).rows)


def people():
    """The shipped model against people's substitutes, and against their labels of pairs."""
    model = lexrel.load()
    for part in ("dev", "test"):
        result = evaluate_substitution(model, data(f"swords/swords-v1.1_{part}.json.gz"))
        show(f"SWORDS, {part}", result.rows)
    for part in ("train", "val"):
        tables = [data(f"relations/{name}-{part}.tsv") for name in ("BLESS", "EVALution")]
        show(f"Relations, {part}", evaluate_relations(model, tables).rows)


def with_zhang():
    show(
        "GRE with Zhang's antonyms", evaluate_gre(build(lambda lex: lex | zhang()), gre_sets()).rows
    )


def antsynnet_pairs(pos, part):
    lines = data(f"antsynnet/{pos}-pairs.{part}").read_text().splitlines()
    return [(a, b, label == "1") for a, b, label in map(str.split, lines)]


def antsynnet():
    """Trained on the training part and spaCy's vectors; the validation part sets the threshold."""
    rows = []
    for pos in ("adjective", "verb", "noun"):
        train, validation, test = (antsynnet_pairs(pos, part) for part in ("train", "val", "test"))
        antonyms, synonyms = (
            [(a, b) for a, b, label in train if label == side] for side in (True, False)
        )
        of, top = lexrel.Lexicon.from_pairs, spacy_vectors()
        vectors = lexrel.Vectors(top.words[:300_000], top.table, top.rows[:300_000])
        model = lexrel.train(of(antonyms, "antonym") | of(synonyms, "synonym"), vectors=vectors)

        def scored(pairs, model=model):
            scores = [
                model.similarity(a, b) if a in model and b in model else 0 for a, b, _ in pairs
            ]
            return np.array(scores), np.array([label for *_, label in pairs])

        def f1(scores, labels, threshold):
            return float(
                2
                * (labels & (scores < threshold)).sum()
                / (labels.sum() + (scores < threshold).sum())
            )

        tuning = scored(validation)
        threshold = max(np.linspace(-1, 1, 41), key=lambda t, tuning=tuning: f1(*tuning, t))
        seen = {frozenset(pair[:2]) for pair in train}
        new = [pair for pair in test if frozenset(pair[:2]) not in seen]
        rows.append(
            {
                "pos": pos,
                "F1": f1(*scored(test), threshold),
                "F1, unseen pairs": f1(*scored(new), threshold),
            }
        )
    show("AntSynNET", rows)


def withheld():
    """A model whose lexicon lacks the first word of each of AntSynNET's test antonym pairs."""
    pairs = [
        (a, b)
        for pos in ("adjective", "verb", "noun")
        for a, b, label in antsynnet_pairs(pos, "test")
        if label
    ]
    opposites = {}
    for a, b in pairs:
        opposites.setdefault(a, set()).add(b)
    words = [word for word in opposites if word in spacy_vectors()]
    model = build(lambda lexicon: lexicon.without(words))
    model.save(WORK / "withheld", overwrite=True)
    words = [word for word in words if word in model]
    candidates = [word for word in model.words if word in spacy_vectors() and word.islower()]
    table = unit(spacy_vectors().lookup(candidates))
    nearest = np.argsort(-unit(spacy_vectors().lookup(words)) @ table.T)[:, :6]
    systems = {
        "neighbours": [
            [candidates[r] for r in rows if candidates[r] != w][:5]
            for w, rows in zip(words, nearest, strict=True)
        ],
        "lexrel": [
            [m.word for m in found]
            for found in model.related_many(words, "synonym", 5, min_confidence=0)
        ],
    }
    rows = [
        {
            "system": name,
            "words": len(words),
            "opposites in the top 5": sum(
                len(opposites[w] & {*found}) for w, found in zip(words, answers, strict=True)
            ),
        }
        for name, answers in systems.items()
    ]
    show("Opposites among synonyms", rows)
    reliability(model, words)


def reliability(model, words):
    """Confidence for the withheld words, against what the whole wordnet lists or implies."""
    whole = lexrel.read_lexicon(WORDNET)
    for relation in ("antonym", "synonym"):
        gold = {word: [] for word in words}
        for pair in whole.pairs(relation, derived=True):
            for x, y in (pair, pair[::-1]):
                gold.get(x, []).append(y)
        confidence, share = evaluate_retrieval(model, relation, gold).charts[1].lines["model"]
        show(
            f"Reliability, {relation}",
            [{"confidence": c, "right": s} for c, s in zip(confidence, share, strict=True)],
        )


if __name__ == "__main__":
    main(shipped, people, with_zhang, antsynnet, withheld)

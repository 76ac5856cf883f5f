"""The shipped model, and the method that made it."""

import os
import random
import sys
from pathlib import Path

import numpy as np
from common import WORDNET, WORK, data, folder, gre_sets, main, show, spacy_vectors, wordnet

import lexrel
from lexrel.evaluation import (
    evaluate_gre,
    evaluate_relations,
    evaluate_retrieval,
    evaluate_similarity,
    evaluate_substitution,
)

sys.path.insert(0, str(Path(__file__).parents[1] / "scripts"))

import build_english
from english import tables
from english.judgements import read_judged


def build(**options):
    """A model like the shipped one; `build_english.build` describes the options."""
    corpora, spacy = folder("NLTK_DATA") / "corpora", folder("LEXREL_SPACY")
    sources = build_english.Sources(WORDNET, corpora, spacy, data("open"), data("swords"))
    return build_english.build(sources, **options)


def figures(name, model):
    show(f"{name}: GRE", evaluate_gre(model, gre_sets()).rows)
    for part in ("dev", "test"):
        gold = data(f"conceptnet/unlisted-antonyms-{part}.tsv")
        show(f"{name}: unlisted antonyms, {part}", evaluate_retrieval(model, "antonym", gold).rows)
    ratings = [data(f"similarity/{n}") for n in ("SimLex-999.txt", "men.csv", "wordsim353.tsv")]
    ratings += sorted(Path(__file__).parent.glob("*-dev.tsv"))
    show(f"{name}: similarity", evaluate_similarity(model, ratings).rows)
    for part in ("dev", "test"):
        result = evaluate_substitution(model, data(f"swords/swords-v1.1_{part}.json.gz"))
        show(f"{name}: SWORDS, {part}", result.rows)
    show_curve(f"{name}: SWORDS test, reliability", next(iter(result.charts[0].lines.values())))
    for part in ("train", "val"):
        files = [data(f"relations/{source}-{part}.tsv") for source in ("BLESS", "EVALution")]
        show(f"{name}: relations, {part}", evaluate_relations(model, files).rows)
    lines = [line for line in read_judged() if tables.is_held_out(line.word)]
    rows = [judged(model, relation, lines) for relation in model.relations]
    show(f"{name}: held-out judgements", rows)


def judged(model, relation, lines):
    """The first ten answers for the words of these lines of the table of judgements."""
    found, grades = model.related_many([line.word for line in lines], relation), []
    for line, matches in zip(lines, found, strict=True):
        own = {
            answer.word: (name == relation, name == relation and not answer.looser)
            for name, answers in line.answers.items()
            for answer in answers
        }
        grades += [own[match.word] for match in matches if match.word in own]
    accepted, firmly = np.mean(grades, 0).tolist()
    threshold, answers = model.info["min_confidence"][relation], sum(map(len, found))
    counts = {"answers": answers, "judged": len(grades), "accepted": accepted, "firmly": firmly}
    return {"relation": relation, "threshold": threshold, **counts}


def held_out_lines(name, model):
    """For a tenth of the words: how often an answer that their first line gives comes early."""
    firsts = {line.word: line for line in reversed(tables.read_tables())}
    lines = [line for word, line in firsts.items() if tables.is_held_out(word) and line.is_ordered]
    rows = []
    for relation in ("synonym", "antonym", "hypernym"):
        gold = {line.word: tables.words_of(line.lists[relation]) for line in lines}
        result = evaluate_retrieval(model, relation, {w: own for w, own in gold.items() if own})
        rows.append({"relation": relation, **result.row(system="model")})
    show(f"{name}: held-out lines", rows)


def show_curve(title, curve):
    show(title, [{"confidence": c, "right": share} for c, share in zip(*curve, strict=True)])


def shipped():
    figures("Shipped", lexrel.load())


def draw():
    """The top fives of 300 words that were never judged, for a reader; $SEED chooses them."""
    write_draw(lexrel.load(), int(os.environ.get("SEED", 0)), WORK / "draw.txt")


def write_draw(model, seed, path):
    judged_words, rng = {line.word for line in read_judged()}, random.Random(seed)
    entries = set(wordnet().words)
    words = [w for w in model.words if w in entries and w.isalpha() and w.islower() and len(w) > 2]
    bands = words[:3000], words[3000:12_000], words[12_000:30_000]
    drawn = [w for band in bands for w in rng.sample(sorted({*band} - judged_words), 100)]
    with path.open("w") as file:
        for word in drawn:
            lists = {name: model.related(word, name, 5) for name in model.relations}
            cells = (f"{name}: {', '.join(m.word for m in own)}" for name, own in lists.items())
            print(word, *cells, sep=" | ", file=file)
    print(path)


def without_tables():
    model = build(uses_lines_of=lambda word: False)
    figures("Without the tables", model)
    held_out_lines("Without the tables", model)


def held_out():
    model = build(uses_lines_of=lambda word: not tables.is_held_out(word))
    held_out_lines("With nine tenths of the tables", model)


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


if __name__ == "__main__":
    main(shipped, draw, without_tables, held_out, antsynnet)

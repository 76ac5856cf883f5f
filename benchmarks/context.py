"""What the shipped encoder adds: senses in sentences, parents of new phrases, and replacements."""

import os
import random
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
from common import WORDNET, WORK, data, folder, main, show, timed, wikipedia_lines, wordnet
from shipped import build, tables

import lexrel
from lexrel.language.words import fold
from lexrel.rewriting.replacing import content_words
from lexrel.text import read_text

TERMS = 300  # of the withheld ones, which are reported; the others are for development


def tagged_words():
    """SemEval-2007's words, each with its part of speech, sentence, offset, senses and gold."""
    ids, index = tables.read_sense_ids(WORDNET), folder("NLTK_DATA") / "corpora/wordnet/index.sense"
    numbers = {key: int(n) for key, _, n, _ in map(str.split, index.read_text().splitlines())}
    lines = data("senses/semeval2007.gold.key.txt").read_text().splitlines()
    gold = {name: keys for name, *keys in map(str.split, lines)}
    for sentence in ElementTree.parse(data("senses/semeval2007.data.xml")).iter("sentence"):
        tokens = [re.sub("``|''", '"', token.text.replace("_", " ")) for token in sentence]
        for place, token in enumerate(sentence):
            if token.tag == "instance":
                pos, at = token.get("pos").lower(), sum(len(t) + 1 for t in tokens[:place])
                senses = ids[token.get("lemma").replace("_", " "), pos]
                right = {senses[numbers[key] - 1] for key in gold[token.get("id")]}
                yield tokens[place], pos, " ".join(tokens), at, senses, right


def senses(model=None):
    """Every word counts, so F1 is the share that is right. The model is not given the lemma."""
    model, right = model or lexrel.load(), []
    for word, pos, sentence, at, listed, gold in tagged_words():
        found = [[listed[0]]] + [
            [sense.id for sense in model.senses(word, pos, **given)] if word in model else []
            for given in ({}, {"context": sentence, "at": at})
        ]
        right.append([not gold.isdisjoint(own[:1]) for own in found])
    systems = ("WordNet's first sense", "the model's first sense", "the model, with the sentence")
    scores = (100 * np.mean(right, 0)).tolist()
    show("Senses", [{"system": n, "F1": f} for n, f in zip(systems, scores, strict=True)])


def withheld_terms():
    """WordNet's withheld phrases in lower case, each with the labels of its parents, shuffled."""
    parents = {}
    for term, parent in wordnet().pairs("hypernym"):
        if tables.is_withheld_term(term) and term.islower():
            parents.setdefault(term, set()).add(fold(parent))
    terms = sorted(parents.items())
    random.Random(0).shuffle(terms)
    return terms


def parent_hits(model, terms):
    """A term that the model cannot represent is a miss."""
    found = model.related_many([term for term, _ in terms], "hypernym", 5, min_confidence=0)
    hits = [
        [any(fold(match.word) in gold for match in own[:k]) for k in (1, 5)]
        for own, (_, gold) in zip(found, terms, strict=True)
    ]
    return dict(zip(("hit@1", "hit@5"), np.mean(hits, 0).tolist(), strict=True))


def phrases(model=None):
    """The second system is the same model without its encoder, where a phrase is a mean."""
    model = model or build(is_withheld=tables.is_withheld_term)
    terms = withheld_terms()[:TERMS]
    systems = {
        "with the encoder": model,
        "the mean of the words": lexrel.Model(replace(model.tables, open_vocabulary=None)),
    }
    show("Parents of phrases", [{"system": n, **parent_hits(m, terms)} for n, m in systems.items()])


def sentences(count, seed):
    """Wikipedia's, of 8 to 25 words, which nothing was tuned on."""
    texts = (text for line in wikipedia_lines() for text in re.split(r"(?<=\.) (?=[A-Z])", line))
    plain = re.compile(r"[A-Z][\w,'-]*( [\w,'-]+){7,24}\.", re.ASCII)
    usable = [text for _, text in zip(range(200_000), texts, strict=False) if plain.fullmatch(text)]
    return random.Random(seed).sample(usable, count)


def replacements():
    """For a reader to judge: what `augment` makes of the lines of $SENTENCES, or of Wikipedia's."""
    path = os.environ.get("SENTENCES")
    texts = read_text(path).splitlines() if path else sentences(400, 3)
    with (WORK / "replacements.txt").open("w") as file:
        for relation in ("synonym", "antonym"):
            changed = [text for text in lexrel.augment(texts, relation) if text.replacement]
            print(f"{relation}: {len(changed)} of {len(texts)} sentences changed")
            for number, text in enumerate(changed, 1):
                old, new, at, _ = text.replacement
                marked = f"{text[:at]}[{old} -> {new}]{text[at + len(new) :]}"
                print(f"{relation[0]}{number}\t{marked}", file=file)
    print(file.name)


def speed():
    """The peer fills a mask in the word's place, on as many threads as PyTorch takes."""
    from transformers import pipeline

    model, rng = lexrel.load(), random.Random(0)
    texts = sentences(2000, 1)
    words = [(text, [w for w in content_words(text) if w[0] in model]) for text in texts]
    asked = [(text, rng.choice(own)) for text, own in words if own]
    masked = [text[: word.start()] + "[MASK]" + text[word.end() :] for text, word in asked]
    fill, few = pipeline("fill-mask", "distilbert/distilbert-base-uncased", top_k=10), 200

    def singly():
        return [model.synonyms(w[0], context=text, at=w.start()) for text, w in asked[:few]]

    def in_a_batch():
        contexts, at = [text for text, _ in asked], [word.start() for _, word in asked]
        return model.related_many([w[0] for _, w in asked], "synonym", contexts=contexts, at=at)

    peer = timed(lambda: [fill(text) for text in masked[:few]], 2)[0] / few
    peer_batch = timed(lambda: fill(masked[: 2 * few], batch_size=32))[0] / (2 * few)
    times = {
        "one query": (timed(singly, 2)[0] / few, peer),
        "a query in a batch": (timed(in_a_batch)[0] / len(asked), peer_batch),
        "augment, a sentence": (
            timed(lambda: [*lexrel.augment(texts)])[0] / len(texts),
            peer_batch,
        ),
    }
    rows = [
        {"job": job, "ms": 1000 * ours, "distilbert ms": 1000 * theirs, "x": theirs / ours}
        for job, (ours, theirs) in times.items()
    ]
    show("Speed with a sentence", rows)


if __name__ == "__main__":
    main(senses, phrases, replacements, speed)

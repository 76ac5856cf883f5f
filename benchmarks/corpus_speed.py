"""Training from text, beside gensim's skip-gram."""

import re
import shutil
import time
from statistics import median

import numpy as np
from common import (
    LEXREL,
    WORDNET,
    WORK,
    data,
    gre_sets,
    main,
    run,
    show,
    timed,
    wikipedia,
    wikipedia_lines,
    wordnet,
    zhang,
)

import lexrel
from lexrel.evaluation import evaluate_gre, evaluate_similarity
from lexrel.methods.polarity.adagrad import Embedding
from lexrel.methods.polarity.epochs import Objective
from lexrel.methods.polarity.terms import thesaurus_terms

SKIP_GRAM = {"vector_size": 300, "window": 5, "negative": 5, "sample": 1e-5, "sg": 1, "workers": 2}


def skip_gram(passes):
    """The vectors, each epoch's seconds, and millions of pair updates a second."""
    from gensim.models import Word2Vec
    from gensim.models.callbacks import CallbackAny2Vec

    class Clock(CallbackAny2Vec):
        def on_epoch_begin(self, _):
            self.start = time.perf_counter()

        def on_epoch_end(self, _):
            epochs.append(time.perf_counter() - self.start)

    tokens, epochs = WORK / "tokens.txt", []
    with tokens.open("w", encoding="utf-8") as file:
        file.writelines(
            " ".join(re.findall(r"\w+", line.lower())) + "\n" for line in wikipedia_lines()
        )
    peer = Word2Vec(**SKIP_GRAM)
    peer.build_vocab(corpus_file=str(tokens))
    options = {"total_words": peer.corpus_total_words, "epochs": passes, "callbacks": [Clock()]}
    kept, _ = peer.train(corpus_file=str(tokens), **options)
    # A kept word has 6 contexts on average, and each updates 1 + 5 pairs.
    return lexrel.Vectors.from_gensim(peer.wv), epochs, kept * 6 * 6 / sum(epochs) / 1e6


def train(*options):
    output = ["-f", "-o", WORK / "timed"]
    return run(LEXREL, "train", "--corpus", wikipedia(), *options, *output)


def compare(title, *rows):
    show(title, [{"measure": m, "lexrel": a, "gensim": b, "ratio": a / b} for m, a, b in rows])


def we_td():
    """The medians of three runs and of three epochs."""
    _, epochs, rate = skip_gram(3)
    antonyms = f"antonym={data('thesaurus/zhang2014-antonyms.txt')}"
    options = [
        "--lexicon",
        WORDNET,
        "--lexicon",
        antonyms,
        "--method",
        "we-td",
        "--preset",
        "paper",
    ]
    train(*options)  # it may have kernels to compile
    seconds, memory = median(train(*options) for _ in range(3))
    compare(
        f"WE-TD in {memory} MB",
        ("text to saved model / one epoch, s", seconds, median(epochs)),
        ("M pair updates a second", kernel_rate(), rate),
    )


def we_d():
    vectors, epochs, _ = skip_gram(5)
    seconds, memory = train("--method", "we-d")
    men = (
        evaluate_similarity(scorer, data("similarity/men.csv")).rows[0]["spearman"]
        for scorer in (lexrel.load(WORK / "timed"), vectors)
    )
    compare(
        f"WE-D in {memory} MB",
        ("text to model / five epochs, s", seconds, sum(epochs)),
        ("MEN", *men),
    )
    scores = evaluate_gre(lexrel.load(WORK / "timed"), gre_sets()).rows
    show("That model on GRE", scores)


def kernel_rate():
    """Millions of updates a second, at 300 dimensions on two threads, on the thesaurus's terms."""
    lexicon, rng = wordnet() | zhang(), np.random.default_rng(0)
    links = (lexicon.links(name, derived=True) for name in ("synonym", "antonym"))
    terms = Objective(thesaurus_terms(*links, 1, 1)).draw(rng, 0, 1)
    embedding = Embedding.random(len(lexicon.words), 300, rng)
    times = [timed(lambda: embedding.ascend(terms, 0.03, 2))[0] for _ in range(21)]
    return len(terms) * 20 / sum(times[1:]) / 1e6


def scale():
    """Each of ten copies puts its own letter before the rarer words, so it adds new words;
    and has its own shuffle of the commoner words, so it adds new pairs among them.
    """
    large, rows = WORK / "ten-times", []
    large.mkdir(exist_ok=True)
    text = np.array(
        " \n ".join(line.strip().lower() for line in wikipedia_lines()).split(" "), object
    )
    numbers = {}
    text = np.array([numbers.setdefault(word, len(numbers)) for word in text])
    words, order = np.array(list(numbers), object), np.argsort(-np.bincount(text))
    for copy in range(10):
        names, rng = words.copy(), np.random.default_rng(copy)
        if copy:
            names[order[200:60_000]] = words[rng.permutation(order[200:60_000])]
            names[order[60_000:]] = "abcdefghij"[copy] + words[order[60_000:]]
        (large / str(copy)).write_text(" ".join(names[text]), encoding="utf-8")
    for name, corpus in [("1x", large / "0"), ("10x", large)]:
        seconds, memory = run(LEXREL, "count", "--corpus", corpus, "-o", WORK / "counts")
        counts = lexrel.Counts(WORK / "counts")
        rows.append(
            {
                "corpus": name,
                "tokens": counts.tokens,
                "distinct pairs": counts.pairs,
                "s": seconds,
                "MB": memory,
            }
        )
        shutil.rmtree(WORK / "counts")
    shutil.rmtree(large)
    show("Counting within 1000 MB", rows)


if __name__ == "__main__":
    main(we_td, we_d, scale)

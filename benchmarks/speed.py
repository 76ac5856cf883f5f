"""Each feature's time and memory, through each interface, beside its peers."""

import sys
from dataclasses import replace
from functools import partial
from statistics import median

import numpy as np
from common import (
    LEXREL,
    MAIN_JOB,
    WORDNET,
    WORK,
    folder,
    main,
    main_job_model,
    printed_by_first_release,
    python,
    run,
    sample,
    show,
    spacy_vectors,
    timed,
    with_first_release,
)
from features import (
    counting,
    methods,
    reader_ratios,
    readers,
    table_file,
    uses,
    vector_file,
)
from interfaces import interfaces

import lexrel
from lexrel.arrays import unit
from lexrel.lexicon.links import renumbered
from lexrel.model.vocabulary import Vocabulary


def peer_table(model):
    """The model's words at 300 dimensions."""
    matrix = spacy_vectors().lookup(model.words)
    lacking = ~matrix.any(1)
    matrix[lacking] = np.random.default_rng(0).normal(size=(lacking.sum(), 300))
    return unit(matrix)


def single():
    """The median of five rounds, each of 200 words that no earlier round had."""
    from gensim.models import KeyedVectors

    def milliseconds(ask):
        ask("warm")
        return 5 * median(timed(lambda own=own: [*map(ask, own)])[0] for own in rounds)

    rows = []
    for name, model in (("shipped", lexrel.load()), ("WordNet", lexrel.load(main_job_model()))):
        keyed, rounds = KeyedVectors(300), np.reshape(sample(model, 1000), (5, -1)).tolist()
        keyed.add_vectors(list(model.words), peer_table(model))
        gensim = milliseconds(keyed.most_similar)
        for relation in model.relations:
            ours = milliseconds(partial(model.related, relation=relation))
            row = {"model": name, "relation": relation, "ms": ours, "gensim ms": gensim}
            rows.append(row | {"x gensim": gensim / ours})
    show("One query", rows)


def batches():
    """faiss searches the model's words at 300 dimensions, and at the model's own."""
    import faiss

    model, flat, found = lexrel.load(), [], []
    words, row_of = sample(model, 10_000), {word: row for row, word in enumerate(model.words)}
    for table in (peer_table(model), model.tables.space.vectors(slice(None))):
        index = faiss.IndexFlatIP(table.shape[1])
        index.add(table)
        flat.append(timed(partial(index.search, table[[row_of[w] for w in words]], 10), 2)[0])
    for relation in model.relations:
        seconds, fast = timed(partial(model.related_many, words, relation), 2)
        exact = model.related_many(words[:2000], relation, exact=True)
        pairs = zip(fast, exact, strict=False)
        shared = sum(len({m.word for m in a} & {m.word for m in b}) for a, b in pairs)
        row = {"relation": relation, "s": seconds, "x faiss 300": flat[0] / seconds}
        row |= {"x faiss same": flat[1] / seconds}
        found.append(row | {"of exact answers": shared / sum(map(len, exact))})
    show("10,000 queries", found)
    print(f"faiss {flat[0]:.1f} s and {flat[1]:.1f} s")


def comparing():
    """`compare_many` on 10,000 pairs, beside a loop of `compare` in the first release."""
    model = lexrel.load()
    words = sample(model, 20_000)
    pairs = list(zip(words[::2], words[1::2], strict=True))
    loop = (
        "import lexrel, sys, time; model = lexrel.load(); model.compare('hot', 'cold');"
        "words = [w for w in sys.argv[1:] if w in model]; start = time.perf_counter();"
        "found = [*map(model.compare, words[::2], words[1::2])];"
        "print((time.perf_counter() - start) / len(found))"
    )
    before = printed_by_first_release(loop, *words[:2000])
    now = timed(partial(model.compare_many, pairs), 2)[0] / len(pairs)
    show("Comparing", [{"ms a pair": 1000 * now, "loop ms": 1000 * before, "x loop": before / now}])


def start():
    """From process start to the first answer. NLTK finds its data through NLTK_DATA."""
    nltk = (
        "from nltk.corpus import wordnet as wn; print([l.antonyms() for l in wn.lemmas('frugal')])"
    )
    ours = "import lexrel; print(lexrel.load().antonyms('frugal'))"
    runs = {
        "NLTK": python(nltk, repeats=3),
        "Python": python(ours, repeats=9),
        "command": run(LEXREL, "antonyms", "frugal", repeats=9),
    }
    show(
        "Start",
        [
            {"way": n, "s": s, "MB": mb, "x NLTK": runs["NLTK"][0] / s}
            for n, (s, mb) in runs.items()
        ],
    )


def large_model():
    """The shipped model with each word repeated under new names, to 2 million words."""
    tables, path = lexrel.load().tables, WORK / "large"
    old, copies = tables.vocabulary, 13
    words = [word + "q" * copy for word in old for copy in range(copies)]

    def longer(array):
        return np.repeat(array, copies, 0)

    senses = replace(tables.graph.senses, rows=tables.graph.senses.rows * copies)
    node_of = np.append(np.arange(len(old)) * copies, len(words) + np.arange(len(senses)))

    def moved(edges):
        links = renumbered(edges.links(), node_of)
        return edges.of(links, np.zeros(len(links)), len(words) + len(senses))

    edges = {
        relation: {kind: moved(edges) for kind, edges in kinds.items()}
        for relation, kinds in tables.graph.edges.items()
    }
    large = replace(
        tables,
        vocabulary=Vocabulary.of(words, longer(old.flags), longer(old.commonness)),
        space=replace(
            tables.space, codes=longer(tables.space.codes), bounds=tables.space.bounds * copies
        ),
        graph=replace(tables.graph, words=len(words), senses=senses, edges=edges),
        predictors={
            name: replace(p, prior=longer(p.prior)) for name, p in tables.predictors.items()
        },
        inflections=replace(tables.inflections, paradigm_of=longer(tables.inflections.paradigm_of)),
    )
    lexrel.Model(large).save(path, overwrite=True)
    rows, asked = [], word_file(sample(lexrel.load(), 2000))
    for source, options in ((None, []), (path, ["--model", path])):
        opening, model = timed(lambda source=source: lexrel.load(source), 5)
        row = {"words": model.info["words"], "opens in ms": 1000 * opening}
        row["first answer s, MB"] = list(run(LEXREL, "antonyms", "frugal", *options, repeats=3))
        row["2,000 answers s, MB"] = list(run(LEXREL, "antonyms", "--input", asked, *options))
        rows.append(row)
    path.unlink()
    show("A large model", rows)


def word_file(words):
    (path := WORK / f"words-{len(words)}.txt").write_text("\n".join(words))
    return path


def training():
    """Whole commands with default settings, beside the first release, once both have compiled."""
    jobs = {
        "600 pairs": [
            "--lexicon",
            table_file(1),
            "--vectors",
            vector_file(1),
            "-o",
            WORK / "timed",
        ],
        "WordNet": ["--lexicon", WORDNET, "--vectors", folder("LEXREL_SPACY"), "-o", MAIN_JOB],
    }
    rows = []
    for name, job in jobs.items():
        command, repeats = [sys.executable, "-m", "lexrel", "train", "-f", *job], 1 + 2 * (not rows)
        before, _ = run(*command, repeats=repeats, env=with_first_release())
        now, memory = run(*command, repeats=repeats)
        rows.append({"job": name, "s": now, "MB": memory, "before s": before, "x": before / now})
    show("Training", rows)


if __name__ == "__main__":
    main(
        single,
        batches,
        comparing,
        start,
        large_model,
        training,
        readers,
        reader_ratios,
        counting,
        methods,
        interfaces,
        uses,
    )

"""Each feature's time and memory, through each interface, beside its peers."""

import os
import tempfile
from dataclasses import replace

import numpy as np
from common import (
    LEXREL,
    WORDNET,
    WORK,
    folder,
    main,
    python,
    run,
    sample,
    show,
    spacy_vectors,
    timed,
)
from features import counting, interfaces, methods, reader_ratios, readers, uses

import lexrel
from lexrel.arrays import unit
from lexrel.model.vocabulary import Vocabulary


def queries():
    """The peers search the model's words at 300 dimensions, and faiss at the model's too."""
    import faiss
    from gensim.models import KeyedVectors

    model, rng = lexrel.load(), np.random.default_rng(0)
    words, matrix = sample(model, 10_000), spacy_vectors().lookup(model.words)
    lacking = ~matrix.any(1)
    matrix[lacking] = rng.normal(size=(lacking.sum(), 300))
    keyed = KeyedVectors(300)
    keyed.add_vectors(list(model.words), matrix := unit(matrix))
    gensim = timed(lambda: [keyed.most_similar(word) for word in words[:150]], 2)[0] / 150
    flat, rows = [], [keyed.key_to_index[word] for word in words]
    for table in (matrix, model.tables.space.vectors(slice(None))):
        index = faiss.IndexFlatIP(table.shape[1])
        index.add(table)
        flat.append(timed(lambda index=index, table=table: index.search(table[rows], 10))[0])
    found = []
    for relation in ("antonym", "synonym", "hypernym"):
        single = (
            timed(lambda r=relation: [model.related(word, r) for word in words[:500]], 2)[0] / 500
        )
        batch, _ = timed(lambda r=relation: model.related_many(words, r), 2)
        fast, exact = (
            model.related_many(words[:1000], relation, min_confidence=0, exact=e)
            for e in (False, True)
        )
        shared = sum(
            len({m.word for m in a} & {m.word for m in b}) for a, b in zip(fast, exact, strict=True)
        )
        row = {
            "relation": relation,
            "ms": 1000 * single,
            "x gensim": gensim / single,
            "10,000 in s": batch,
        }
        row |= {"x faiss 300": flat[0] / batch, "x faiss same": flat[1] / batch}
        found.append(row | {"of exact top 10": shared / sum(map(len, exact))})
    show("Queries", found)
    print(f"gensim {1000 * gensim:.1f} ms; faiss {flat[0]:.1f} s and {flat[1]:.1f} s")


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

    def moved(edges):
        links = edges.links()
        links["x"], links["y"] = links["x"] * copies, links["y"] * copies
        return edges.of(links, np.zeros(len(links)), len(words))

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
        graph=replace(tables.graph, words=len(words), edges=edges),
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


def first_run():
    """The main job, first with no compiled code and then again."""
    job = ["train", "--lexicon", WORDNET, "--vectors", folder("LEXREL_SPACY")]
    with tempfile.TemporaryDirectory() as empty:
        options = {"env": os.environ | {"NUMBA_CACHE_DIR": empty}}
        output = ["-f", "-o", WORK / "wordnet-spacy"]
        runs = {name: run(LEXREL, *job, *output, **options) for name in ("first", "second")}
    show("WordNet and spaCy", [{"run": n, "s": s, "MB": mb} for n, (s, mb) in runs.items()])


if __name__ == "__main__":
    main(
        queries,
        start,
        large_model,
        first_run,
        readers,
        reader_ratios,
        counting,
        methods,
        interfaces,
        uses,
    )

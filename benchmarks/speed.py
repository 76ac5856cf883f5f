"""Each feature's time and memory, through each interface, beside its peers."""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from common import (
    LEXREL,
    WORDNET,
    WORK,
    data,
    folder,
    main,
    python,
    run,
    show,
    spacy_vectors,
    timed,
    wikipedia,
)
from tools import serving

import lexrel
from lexrel.arrays import unit
from lexrel.export.vectors import write_word2vec
from lexrel.model.vocabulary import Vocabulary


def sample(model, count):
    """Words of the commonest 60,000, which no choice was tuned on."""
    return np.random.default_rng(1).choice(model.words[:60_000], count, replace=False).tolist()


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

    listed = {}
    for name, answers in tables.listed.items():
        links = answers.links()
        links["x"], links["y"] = links["x"] * copies, links["y"] * copies
        listed[name] = answers.of(links, np.zeros(len(links)), len(words))
    large = replace(
        tables,
        vocabulary=Vocabulary.of(words, longer(old.flags), longer(old.commonness)),
        space=replace(
            tables.space, codes=longer(tables.space.codes), bounds=tables.space.bounds * copies
        ),
        listed=listed,
        predictors={
            name: replace(p, prior=longer(p.prior)) for name, p in tables.predictors.items()
        },
        inflections=replace(tables.inflections, paradigm_of=longer(tables.inflections.paradigm_of)),
    )
    lexrel.Model(large).save(path, overwrite=True)
    rows, asked = [], word_file(sample(lexrel.load(), 2000))
    for source, options in ((None, []), (path, ["--model", path])):
        opening, model = timed(lambda source=source: lexrel.load(source), 20)
        row = {"words": model.info["words"], "opens in ms": 1000 * opening}
        row["first answer s, MB"] = list(run(LEXREL, "antonyms", "frugal", *options, repeats=3))
        row["2,000 answers s, MB"] = list(run(LEXREL, "antonyms", "--input", asked, *options))
        rows.append(row)
    path.unlink()
    show("A large model", rows)


def word_file(words):
    (path := WORK / f"words-{len(words)}.txt").write_text("\n".join(words))
    return path


def interfaces():
    import httpx

    model, rows = lexrel.load(), []
    with serving() as (url, _), httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        for count in (1, 1000, 10_000):
            words = sample(model, count)
            bodies = [
                {"words": words[at : at + 1000], "relation": "antonym"}
                for at in range(0, count, 1000)
            ]
            row = {"job": f"antonyms of {count}"}
            row["Python s"] = timed(lambda words=words: model.related_many(words, "antonym"), 2)[0]
            row["HTTP s"] = timed(
                lambda b=bodies: [client.post("/related", json=x).json() for x in b], 2
            )[0]
            row["command s, MB"] = list(
                run(LEXREL, "antonyms", "--json", "--input", word_file(words))
            )
            rows.append(row)
        row = {"job": "compare", "Python s": timed(lambda: model.compare("frugal", "lavish"), 9)[0]}
        row["HTTP s"] = timed(lambda: client.get("/compare?a=frugal&b=lavish"), 9)[0]
        rows.append(row | {"command s, MB": list(run(LEXREL, "compare", "frugal", "lavish"))})
    words, out = word_file(sample(model, 1000)), ["-f", "-o", WORK / "exported"]
    jobs = {
        f"export {f}": ["export", "--format", f, *out]
        for f in ("word2vec", "word2vec-binary", "tsv")
    }
    jobs |= {
        f"export {f}, 1000 words": ["export", "--format", f, "--words", words, *out]
        for f in ("solr", "skos")
    }
    jobs["place 1000 terms"] = ["place", "--terms", words, *out]
    jobs["eval gre"] = ["eval", "gre", data("gre/testset950.txt")]
    rows += [
        {"job": job, "command s, MB": list(run(LEXREL, *command))} for job, command in jobs.items()
    ]
    show("Interfaces", rows)


def readers():
    """Times leave out the imports, on both sides; memory is that of a process that only reads."""
    from gensim.models import KeyedVectors

    rows, source = [], spacy_vectors()
    for count, binary in [(1200, False), (12_000, False), (120_000, False), (120_000, True)]:
        path, part = (
            WORK / "vectors",
            lexrel.Vectors(source.words[:count], source.table, source.rows[:count]),
        )
        write_word2vec(part, path, binary)
        ours, vectors = timed(lambda path=path: lexrel.read_vectors(path), 3)
        peer, _ = timed(
            lambda path=path, b=binary: KeyedVectors.load_word2vec_format(path, binary=b)
        )
        memory = python("import lexrel, sys; lexrel.read_vectors(sys.argv[1]).matrix", path)[1]
        name = f"{'binary' if binary else 'text'} vectors, {path.stat().st_size / 1e6:.0f} MB"
        rows.append(
            {
                "input": name,
                "s": ours,
                "x gensim": peer / ours,
                "MB": memory,
                "matrix MB": vectors.table.nbytes >> 20,
            }
        )
    lexicons = {
        "WordNet": [WORDNET],
        "MyThes": ["/usr/share/mythes/th_en_US_v2.dat"],
        "WN-LMF sample": [data("formats/mini-lmf-1.0.xml")],
        "ConceptNet sample": [data("formats/conceptnet-assertions.csv")],
        **{f"table {n}": [data(f"conceptnet/{n}.tsv"), n] for n in ("CreatedBy", "PartOf", "IsA")},
    }
    for name, arguments in lexicons.items():
        memory = python("import lexrel, sys; lexrel.read_lexicon(*sys.argv[1:])", *arguments)[1]
        rows.append(
            {
                "input": name,
                "s": timed(lambda a=arguments: lexrel.read_lexicon(*a))[0],
                "MB": memory,
            }
        )
    show("Readers", rows)


def training():
    """The first run starts with no compiled code."""
    text, out = sorted(wikipedia().iterdir())[-1], ["-f", "-o", WORK / "timed"]
    pairs = ["--lexicon", f"IsA={data('conceptnet/IsA.tsv')}", "--corpus", text]
    jobs = {f"{m}, 2M tokens": [*pairs, "--method", m, *out] for m in ("proj", "wrae", "ranker")}
    jobs["we-t, WordNet"] = ["--lexicon", WORDNET, "--method", "we-t", *out]
    main_job = [
        "--lexicon",
        WORDNET,
        "--vectors",
        folder("LEXREL_SPACY"),
        "-f",
        "-o",
        WORK / "wordnet-spacy",
    ]
    with tempfile.TemporaryDirectory() as empty:
        cold = {"env": os.environ | {"NUMBA_CACHE_DIR": empty}}
        first = run(LEXREL, "train", *main_job, **cold)
        compiled = len(list(Path(empty).rglob("*.nbc")))
    rows = [{"job": f"WordNet and spaCy, compiling {compiled} kernels", "s, MB": list(first)}]
    rows += [
        {"job": job, "s, MB": list(run(LEXREL, "train", *options))} for job, options in jobs.items()
    ]
    show("Training", rows)


if __name__ == "__main__":
    main(queries, start, large_model, interfaces, readers, training)

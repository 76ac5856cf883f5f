"""Every feature through each interface, on a small input, a usual one and one ten times that.

The inputs are cut from WordNet, spaCy's vectors and Wikipedia by rules that no choice was tuned on.
"""

import gzip
import json
import time
from functools import cache, partial
from itertools import islice
from xml.sax.saxutils import quoteattr

import numpy as np
from common import (
    LEXREL,
    WORDNET,
    WORK,
    data,
    folder,
    printed_by_first_release,
    python,
    run,
    show,
    spacy_vectors,
    timed,
    wikipedia_lines,
    wordnet,
)

import lexrel
from lexrel import evaluation
from lexrel.export.formats import FORMATS
from lexrel.export.skos import Broader, write_skos
from lexrel.export.vectors import write_word2vec
from lexrel.sheets import write_sheet

SIZES = (1, 10, 100)
INPUTS = WORK / "inputs"
OUT = INPUTS / "out"
INPUTS.mkdir(exist_ok=True)


def measure(job, size, call, command=None, request=None, peer=None):
    """`command` is lexrel's arguments, or Python code and its arguments; it gives the memory."""
    seconds, _ = timed(call)
    row = {"job": job, "input": size, "Python s": timed(call)[0] if seconds < 2 else seconds}
    if command and command[0].startswith("import"):
        row["MB"] = python(*command)[1]
    elif command:
        row["command s"], row["MB"] = run(LEXREL, *command)
    if request:
        row["HTTP s"] = timed(request, 2)[0]
    if peer:
        row["peer"], row["x peer"] = peer[0], timed(peer[1])[0] / row["Python s"]
    return row


def written(name, text):
    (path := INPUTS / name).write_text(text, encoding="utf-8")
    return path


@cache
def vector_file(size, binary=True):
    source, count = spacy_vectors(), 1200 * size
    part = lexrel.Vectors(source.words[:count], source.table, source.rows[:count])
    write_word2vec(part, path := INPUTS / f"vectors-{size}-{binary}", binary)
    return path


@cache
def triples(size):
    """600 for each unit of size, among the words of that size's vectors."""
    known, rng = set(spacy_vectors().words[: 1200 * size]), np.random.default_rng(0)
    found = [
        (x, name, y)
        for name in ("antonym", "synonym", "hypernym")
        for x, y in wordnet().pairs(name, derived=True)
        if x in known and y in known and (x + y).isalpha()
    ]
    return [found[at] for at in rng.permutation(len(found))[: 600 * size]]


@cache
def table_file(size, suffix=".csv"):
    path = INPUTS / f"pairs-{size}{suffix}"
    write_sheet(path, ("word", "relation", "related"), triples(size), suffix)
    return path


def lexicon_files(size):
    rows, lmf, skos = triples(size), ["", ""], INPUTS / "skos.ttl"
    write_skos((Broader(x, y, 1, "lexicon") for x, _, y in rows), skos)
    for at, word in enumerate(w for x, _, y in rows for w in (x, y)):
        lemma = f'<Lemma writtenForm={quoteattr(word)} partOfSpeech="n"/>'
        sense = f'<Sense id="n{at}" synset="s{at // 2}"/>'
        lmf[0] += f'<LexicalEntry id="e{at}">{lemma}{sense}</LexicalEntry>\n'
        lmf[1] += f'<Synset id="s{at // 2}" ili="" partOfSpeech="n"/>\n' * (at % 2)
    head = data("formats/mini-lmf-1.0.xml").read_text().partition("<Lexicon")[0]
    head += '<Lexicon id="l" label="l" language="en" email="" license="" version="1">\n'
    edges = (f"/a/[]\t/r/Synonym\t/c/en/{x}\t/c/en/{y}\t{{}}\n" for x, _, y in rows)
    return {
        "CSV": table_file(size),
        "xlsx": table_file(size, ".xlsx"),
        "MyThes": written("th.dat", "UTF-8\n" + "".join(f"{x}|1\n-|{y}\n" for x, _, y in rows)),
        "ConceptNet": written("edges.csv", "".join(edges)),
        "SKOS": skos,
        "WN-LMF": written("lmf.xml", head + "".join(lmf) + "</Lexicon></LexicalResource>"),
    }


@cache
def corpus_file(size, suffix=".txt"):
    """About 0.2M tokens for each unit of size."""
    lines = list(islice(wikipedia_lines(), 3000 * size))
    if suffix == ".jsonl":
        lines = [json.dumps({"text": line}) + "\n" for line in lines]
    text = "".join(lines).encode()
    (path := INPUTS / f"corpus-{size}{suffix}").write_bytes(
        gzip.compress(text, 1) if suffix == ".gz" else text
    )
    return path


def readers():
    """Times leave out the imports, on both sides; memory is that of a process that only reads."""
    from gensim.models import KeyedVectors
    from nltk.corpus import wordnet as nltk_wordnet

    def read(kind, name, size, path, peer=None):
        code = f"import lexrel, sys; lexrel.read_{kind}(sys.argv[1])"
        call = partial(getattr(lexrel, f"read_{kind}"), path)
        return measure(name, size, call, [code, path], peer=peer)

    def nltk_pairs():
        return [(s.lemma_names(), s.hypernyms()) for s in nltk_wordnet.all_synsets()]

    rows = [
        read("lexicon", "WordNet", "all", WORDNET, ("NLTK", nltk_pairs)),
        read("vectors", "spaCy", "all", folder("LEXREL_SPACY")),
    ]
    for size in SIZES:
        for name, binary in (("text vectors", False), ("binary vectors", True)):
            path = vector_file(size, binary)
            peer = "gensim", partial(KeyedVectors.load_word2vec_format, path, binary=binary)
            rows.append(read("vectors", name, f"{1200 * size} words", path, peer))
        for name, path in lexicon_files(size).items():
            rows.append(read("lexicon", name, f"{len(triples(size))} pairs", path))
    show("Readers", sorted(rows, key=lambda row: row["job"]))


def reader_ratios():
    """The least CPU time of three: binary vectors beside gensim, the rest beside version 0.1."""
    from gensim.models import KeyedVectors

    def here(read, path):
        return timed(partial(read, path), 3, time.process_time)[0]

    def in_first_release(path):
        code = (
            "import gc, lexrel, sys, time, timeit; read = lambda: lexrel.read_lexicon(sys.argv[1]);"
            "print(min(timeit.repeat(read, 'gc.enable()', time.process_time, 3, 1, globals())))"
        )
        return printed_by_first_release(code, path)

    gensim, rows = partial(KeyedVectors.load_word2vec_format, binary=True), []
    for size in SIZES:
        vectors, files = vector_file(size), lexicon_files(size)
        times = {"binary vectors": (here(lexrel.read_vectors, vectors), here(gensim, vectors))}
        for name in ("xlsx", "SKOS"):
            times[name] = here(lexrel.read_lexicon, files[name]), in_first_release(files[name])
        rows += [{"job": j, "size": size, "CPU s": a, "x": b / a} for j, (a, b) in times.items()]
    show("Reader ratios", sorted(rows, key=lambda row: row["job"]))


def counting():
    import shutil

    rows = []
    for suffix in (".txt", ".gz", ".jsonl"):
        for path in (corpus_file(size, suffix) for size in SIZES):
            size = f"{lexrel.count_corpus(path).tokens} tokens"
            command = ["count", "--corpus", path, "-o", INPUTS / "counts"]
            rows.append(measure(suffix, size, partial(lexrel.count_corpus, path), command))
            shutil.rmtree(INPUTS / "counts")
    show("Counting", rows)


def training(method, size):
    """The call and the command. The corpus methods read a tenth of the text that is counted."""
    table, inputs = table_file(size), {"vectors": vector_file(size)}
    if method in ("we-d", "we-td"):
        inputs = {"corpus": written("text", corpus_file(size).read_text()[: 120_000 * size])}
    options = [item for name, path in inputs.items() for item in (f"--{name}", path)]
    command = ["train", "--lexicon", table, *options, *(["--method", method] if method else [])]

    def call():
        lexrel.train(lexrel.read_lexicon(table), method=method, **inputs).save(OUT, True)

    return call, [*command, "-f", "-o", OUT]


def methods():
    names = ("we-t", "we-d", "we-td", "proj", "proj-l2", "wrae-y", "wrae", "ranker")
    rows = [
        measure(method, f"{len(triples(size))} pairs", *training(method, size))
        for method in names
        for size in SIZES
    ]
    show("Methods", rows)


@cache
def model_file(size):
    training(None, size)[0]()
    return OUT.replace(INPUTS / f"model-{size}")


def uses():
    """Opening, exporting and scoring the models that the default methods train."""
    rows = []
    for size in SIZES:
        path, model = model_file(size), lexrel.load(model_file(size))
        pairs, own = [(x, y) for x, _, y in triples(size)], ["--model", path]
        terms = model.words[::12]
        listing = written("terms", "\n".join(terms))
        questions = "".join(f"{x}: {y} big old red new :: {y}\n" for x, y in pairs[::30])
        gre = written("questions", questions)
        rated = "".join(f"{x}\t{y}\t{len(y)}\n" for x, y in pairs[::10])
        ratings = written("ratings.tsv", rated)
        gold = written("gold.tsv", "".join(f"{x}\t{y}\n" for x, y in pairs[::10]))
        review = INPUTS / "review.csv"
        jobs = {
            "load": (partial(lexrel.load, path), ["info", path]),
            "place": (
                lambda a=(terms, None, model), r=review: lexrel.place(*a).save(r, True),
                ["place", "--terms", listing, *own, "-f", "-o", review],
            ),
            "eval gre": (partial(evaluation.evaluate_gre, model, gre), ["eval", "gre", gre, *own]),
            "eval similarity": (
                partial(evaluation.evaluate_similarity, model, ratings),
                ["eval", "similarity", ratings, *own],
            ),
            "eval retrieval": (
                partial(evaluation.evaluate_retrieval, model, "synonym", gold),
                ["eval", "retrieval", "synonym", gold, *own],
            ),
        }
        for format in (name for name in FORMATS if name != "spacy"):
            call = partial(lexrel.export_model, model, format, OUT, overwrite=True)
            jobs[f"export {format}"] = call, ["export", "--format", format, *own, "-f", "-o", OUT]
        rows += [measure(job, f"{len(model.words)} words", *ways) for job, ways in jobs.items()]
    show("Uses of a model", sorted(rows, key=lambda row: row["job"]))

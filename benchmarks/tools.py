"""Exports and the service, checked with the real program at the other end."""

import os
import re
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.parse import quote

from common import (
    WORK,
    data,
    main,
    main_job_model,
    serving,
    show,
    spacy_vectors,
    timed,
    wordnet,
)

import lexrel
from lexrel.evaluation import evaluate_similarity
from lexrel.evaluation.similarity import read_ratings
from lexrel.export.vectors import repaired_vectors


def spearman(vectors, *names):
    rows = evaluate_similarity(vectors, [data(f"similarity/{name}") for name in names]).rows
    return {row["set"]: row["spearman"] for row in rows}


def repair():
    import spacy
    from gensim.models import KeyedVectors

    model, sets = lexrel.load(main_job_model()), ("SimLex-999.txt", "men.csv")
    rows = [
        {
            "vectors": "en_core_web_lg",
            "words": len(spacy_vectors()),
            **spearman(spacy_vectors(), *sets),
        }
    ]
    with tempfile.TemporaryDirectory() as folder:
        for format in ("word2vec-binary", "spacy"):
            lexrel.export_model(model, format, Path(folder, format))
        loaded = KeyedVectors.load_word2vec_format(Path(folder, "word2vec-binary"), binary=True)
        vocabulary = spacy.blank("en").vocab.from_disk(Path(folder, "spacy"))
    assert all(
        (vocabulary[word].vector == loaded[word]).all() for word in ("hot", "Paris", "number")
    )
    name = f"repaired, polarity share {model.tables.polarity_share}"
    rows.append(
        {
            "vectors": name,
            "words": len(loaded),
            **spearman(lexrel.Vectors.from_gensim(loaded), *sets),
        }
    )
    rated = [word for pair in read_ratings(data("similarity/SimLex-999.txt")) for word in pair[:2]]
    blind = repaired_vectors(
        lexrel.train(wordnet().without(rated), vectors=spacy_vectors(), method="we-t")
    )
    rows.append(
        {"vectors": "SimLex's words withheld", "words": len(blind), **spearman(blind, *sets)}
    )
    show("Repaired vectors", rows)


def load():
    """32 clients on loopback for a minute, by wrk."""
    model = lexrel.load()
    words = model.words[1000:21_000:10]
    seconds, _ = timed(lambda: [model.antonyms(word) for word in words], repeats=2)
    paths = ",".join(f'"/related?relation=antonym&word={quote(word)}"' for word in words)
    script = WORK / "requests.lua"
    script.write_text(
        f"p={{{paths}}} n=0 request=function() n=n%#p+1 return wrk.format(nil,p[n]) end"
    )
    with serving() as (url, pid):
        command = ["wrk", "-t1", "-c32", "-d60s", "-s", script, url]
        clients, memory = subprocess.Popen(command, stdout=subprocess.PIPE, text=True), []
        for _ in range(4):
            time.sleep(14)
            memory.append(
                int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE")
                >> 20
            )
        report = clients.communicate()[0]
    rate = float(re.search(r"Requests/sec:\s*(\S+)", report)[1])
    failures = re.findall(r"Non-2xx.*|Socket errors.*", report) or "none"
    row = {
        "requests/s": rate,
        "in process": len(words) / seconds,
        "ratio": rate * seconds / len(words),
    }
    show("Load", [row | {"failures": failures, "MB every 14 s": memory}])


if __name__ == "__main__":
    main(repair, load)

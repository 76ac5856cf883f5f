"""What the benchmarks share. docs/benchmarks.md says where the data comes from."""

import bz2
import io
import json
import os
import re
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np

import lexrel
from lexrel.evaluation.display import print_table
from lexrel.files import atomic, cache_folder

LEXREL = Path(sys.executable).with_name("lexrel")
WORDNET = Path(os.environ.get("LEXREL_WORDNET", "/usr/share/wordnet"))
WORK = cache_folder("benchmarks")
MAIN_JOB = WORK / "wordnet-spacy"
FIRST_RELEASE = "75c96bd"


def folder(variable):
    if variable not in os.environ:
        sys.exit(f"set {variable}; see docs/benchmarks.md")
    return Path(os.environ[variable])


def data(name):
    return folder("LEXREL_DATA") / name


def gre_sets():
    return [data(f"gre/{name}.txt") for name in ("devset", "testset950", "testset790")]


@cache
def spacy_vectors():
    return lexrel.read_vectors(folder("LEXREL_SPACY"))


@cache
def wordnet():
    return lexrel.read_lexicon(WORDNET)


def zhang():
    return lexrel.read_lexicon(data("thesaurus/zhang2014-antonyms.txt"), "antonym")


def wikipedia():
    """The corpus, decompressed."""
    target = WORK / "wikipedia"
    if not target.exists():
        with atomic(target) as scratch:
            scratch.mkdir()
            for path in data("wikipedia").glob("*.bz2"):
                (scratch / path.stem).write_bytes(bz2.decompress(path.read_bytes()))
    return target


def wikipedia_lines():
    for path in sorted(wikipedia().iterdir()):
        with path.open(encoding="utf-8") as file:
            yield from (line for line in file if line.strip() and not re.match("</?doc", line))


def main_job_model():
    """The model of WordNet and spaCy's vectors; `speed.py training` makes it anew."""
    if not MAIN_JOB.exists():
        lexrel.train(wordnet(), vectors=spacy_vectors()).save(MAIN_JOB)
    return MAIN_JOB


def first_release():
    """The folder that holds its package, from this clone's history."""
    if not (target := WORK / FIRST_RELEASE).exists():
        command = ["git", "archive", FIRST_RELEASE, "src"]
        archive = subprocess.check_output(command, cwd=Path(__file__).parents[1])
        with atomic(target) as scratch, tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(scratch, filter="data")
    return target / "src"


def with_first_release():
    """The environment of a process that imports it."""
    return os.environ | {"PYTHONPATH": str(first_release())}


def printed_by_first_release(code, *arguments):
    """The number that some Python code prints, with that package imported."""
    command = [sys.executable, "-c", code, *arguments]
    return float(subprocess.check_output(command, env=with_first_release()))


def timed(work, repeats=1, clock=time.perf_counter):
    """The least time, in seconds, and the last result."""
    times = []
    for _ in range(repeats):
        start, result = clock(), work()
        times.append(clock() - start)
    return min(times), result


def run(*command, repeats=1, **options):
    """A process's least time in seconds, and its peak memory in MB, by GNU time."""
    with tempfile.NamedTemporaryFile("r") as report:
        whole = ["/usr/bin/time", "-f", "%M", "-o", report.name, *map(str, command)]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
        seconds, done = timed(lambda: subprocess.run(whole, **quiet, **options), repeats)
        if done.returncode:
            sys.exit(done.stderr)
        return seconds, int(report.read()) // 1024


def python(code, *arguments, **options):
    return run(sys.executable, "-c", code, *arguments, **options)


@contextmanager
def serving():
    with subprocess.Popen(
        [LEXREL, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            yield server.stderr.readline().split()[-1], server.pid
        finally:
            server.terminate()


def sample(model, count):
    """Words of the commonest 60,000, which no choice was tuned on."""
    return np.random.default_rng(1).choice(model.words[:60_000], count, replace=False).tolist()


def show(title, rows):
    print_table(title, rows)
    (WORK / f"{re.sub(r'[^a-z0-9]+', '-', title.lower())}.json").write_text(json.dumps(rows))
    sys.stdout.flush()


def main(*parts):
    """Run the parts named on the command line, or all of them."""
    named = {part.__name__: part for part in parts}
    if set(sys.argv[1:]) - named.keys():
        sys.exit(f"the parts are: {' '.join(named)}")
    for name in sys.argv[1:] or named:
        named[name]()

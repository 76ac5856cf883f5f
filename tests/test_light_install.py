"""Without the extras, each job either works or gives the line that installs what it needs."""

import importlib.metadata
import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from test_lexicon_formats import LMF
from test_senses import MERCURIES
from test_vectors import as_binary, as_text

from lexrel.errors import TRAIN_MODULES
from lexrel.sheets import write_sheet

PROJECT = tomllib.loads(Path(__file__).parents[1].joinpath("pyproject.toml").read_text())["project"]
BLOCKED = [
    *TRAIN_MODULES,
    *("llvmlite", "tokenizers", "huggingface_hub", "torch", "sentence_transformers", "dask"),
    *("fastapi", "uvicorn", "jinja2", "matplotlib", "nltk", "simplemma"),
]

# It does each job in one process, and prints the errors that lexrel explains.
RUNNER = """
import contextlib, io, json, sys

blocked, jobs = json.load(sys.stdin)
sys.modules.update(dict.fromkeys(blocked))
import lexrel
from lexrel.cli.main import make_app

errors = {}
for job in jobs:
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            if job.startswith("lexrel "):
                make_app()(job.split()[1:], standalone_mode=False)
            else:
                exec(job)
    except lexrel.LexrelError as error:
        errors[job] = str(error)
print(json.dumps(errors))
"""

WORKING = [
    "lexrel --help",
    "lexrel train --help",
    "lexrel info",
    "lexrel antonyms frugal",
    "lexrel synonyms big --lexicon pairs.xlsx --lexicon scheme.ttl --lexicon terms.obo",
    "lexrel synonyms couch --lexicon rules.txt",
    "lexrel augment --relation antonym --input shop.txt",
    "lexrel place --terms words.txt --lexicon taxonomy.csv -o placed.xlsx",
    "lexrel merge review.csv --lexicon taxonomy.csv -o grown.csv",
    "lexrel export --format solr --words words.txt --corpus shop.txt -o synonyms.txt",
    "lexrel export --format skos --words words.txt -o out.ttl",
    "lexrel export --format tsv --words words.txt -o out.tsv.zst",
    "lexrel eval gre questions.txt",
    "lexrel eval similarity ratings.csv",
    "lexrel eval retrieval synonym pairs.xlsx",
    "assert lexrel.load().synonyms('bright', context='She is a bright student.')",
    "assert 'definitely' in lexrel.load().suggest('definately')",
    "assert lexrel.read_vectors('vectors.bin').words == ['one', 'two']",
    "help(lexrel); help(lexrel.evaluation)",
]
# A file that is absent shows that the refusal comes before any reading.
REFUSED = {
    "lexrel train --lexicon absent.csv -o mine": "train",
    "lexrel count --corpus shop.txt --lexicon absent.csv -o counts": "train",
    "lexrel eval projection --lexicon absent.csv --vectors absent.txt": "train",
    "lexrel eval semeval absent --vectors absent.txt": "train",
    "lexrel eval similarity ratings.csv --vectors vectors.txt": "train",
    "lexrel synonyms big --lexicon wordnet.xml": "train",
    "lexrel export --format solr --corpus shop.parquet -o refused.txt": "train",
    "lexrel export --format solr --corpus dump.xml -o refused.txt": "train",
    "lexrel export --format word2vec -o refused.txt": "train",
    "lexrel export --format spacy -o refused": "train",
    "lexrel.train": "train",
    "lexrel.count_corpus": "train",
    "lexrel.Counts": "train",
    "lexrel.read_vectors('.')": "train",
    "lexrel.evaluation.evaluate_projection(lexrel.read_lexicon('taxonomy.csv'), 'absent')": "train",
    "lexrel eval gre absent.txt --report out.html": "plot",
    "lexrel eval substitution absent.json": "lemmas",
    "lexrel serve": "serve",
}
FILES = {
    "scheme.ttl": MERCURIES.encode(),
    "terms.obo": b"[Term]\nid: A:1\nname: tea\n\n[Term]\nid: A:2\nname: chai\nis_a: A:1\n",
    "rules.txt": b"couch => sofa\n",
    "shop.txt": b"A large sofa.\nThe big couch was clean.\n",
    "words.txt": b"sofa\n",
    "taxonomy.csv": b"term,parent\nstout,beer\nbeer,drink\ntea,drink\n",
    "review.csv": b"term,parent,accept\nchai,tea,yes\n",
    "questions.txt": b"hot: cold warm :: cold\n",
    "ratings.csv": b"big,large,9\nbig,tea,1\nhot,warm,7\n",
    "vectors.bin": as_binary([b"one", b"two"], b"\n"),
    "vectors.txt": as_text(),
    "wordnet.xml": LMF.encode(),
    "shop.parquet": b"PAR1",
    "dump.xml": b"<mediawiki></mediawiki>",
}


def errors_without(modules, jobs, folder):
    done = subprocess.run(
        [sys.executable, "-c", RUNNER],
        input=json.dumps([modules, jobs]),
        cwd=folder,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def errors(tmp_path_factory):
    folder = tmp_path_factory.mktemp("light")
    for name, content in FILES.items():
        (folder / name).write_bytes(content)
    write_sheet(folder / "pairs.xlsx", ("word", "synonym"), [("big", "large")], ".xlsx")
    return errors_without(BLOCKED, [*WORKING, *REFUSED], folder)


def test_the_base_install_does_its_jobs(errors):
    assert {job: errors[job] for job in WORKING if job in errors} == {}


@pytest.mark.parametrize(("job", "extra"), REFUSED.items())
def test_a_missing_extra_gives_its_install_line(errors, job, extra):
    assert errors[job].endswith(f'run: pip install ".[{extra}]"') and "\n" not in errors[job]


def test_a_library_that_training_needs_late_is_missed_at_once(tmp_path):
    assert "sklearn" in errors_without(["sklearn"], ["lexrel.train"], tmp_path)["lexrel.train"]


def test_the_checked_modules_come_from_the_extra():
    required = {re.match(r"[\w-]+", line)[0] for line in PROJECT["optional-dependencies"]["train"]}
    homes = importlib.metadata.packages_distributions()
    assert {homes[module][0] for module in TRAIN_MODULES} == required - {"lexrel"}

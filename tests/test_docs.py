"""The examples in the docs run, on small files with the names that they use."""

import re
import shlex
from pathlib import Path

import pytest
import world
from test_senses import MERCURIES
from typer.testing import CliRunner

from lexrel.cli.main import make_app
from lexrel.export.vectors import write_word2vec

ROOT = Path(__file__).parents[1]
NEED_LARGE_DATA = {"benchmarks.md", "model-card.md"}
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if page.name not in NEED_LARGE_DATA
]


@pytest.fixture
def files(write, tmp_path, monkeypatch):
    lexicon = world.lexicon()
    rows = (f"{x},{name},{y}\n" for name in lexicon.relations for x, y in lexicon.pairs(name))
    write("thesaurus.csv", "".join(rows))
    write("taxonomy.csv", "term,parent\nstout,beer\nbeer,drink\ntea,drink\nlatte,drink\n")
    write("reviewed.csv", "term,parent,accept\npale ale,beer,yes\n")
    write("reviewed-rules.csv", "word,synonym,accept\ncouch,sofa,yes\n")
    write("old-synonyms.txt", "couch, sofa\n")
    write("scheme.ttl", MERCURIES)
    write("loose.csv", f"{world.pole(0, 0, 3)},{world.pole(0, 0, 0)}\n")
    write("judged.csv", f"word,synonym,score\n{world.pole(1, 0, 3)},{world.pole(1, 0, 0)},1\n")
    write("terms.txt", "kombucha\npale ale\n")
    write("sentences.txt", "The room was clean.\n")
    write("contexts.tsv", "bright\tShe is a bright student.\n")
    write("words.txt", "big\nfrugal\n")
    write("corpus/part.txt", "\n".join(["A large sofa.", *world.corpus()]))
    write_word2vec(world.vectors(), tmp_path / "vectors.txt", binary=False)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if "```" in p.read_text()], ids=lambda page: page.name
)
def test_examples(page, files):
    for language, code in re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text(), re.S | re.M):
        if language == "python":
            exec(code, {})
        for arguments in re.findall(r"(?:^|&& )lexrel (.*)", code, re.M):
            done = CliRunner().invoke(
                make_app(), shlex.split(arguments, comments=True), catch_exceptions=False
            )
            assert done.exit_code == 0, done.output


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), (page.name, target)


def test_the_readme_shows_real_output():
    (session,) = re.findall(r"^```console\n(.*?)^```", PAGES[0].read_text(), re.S | re.M)
    shown = re.findall(r"^\$ lexrel (.*)\n((?:[^$.].*\n)+)", session, re.M)
    assert len(shown) == 3
    for arguments, output in shown:
        assert CliRunner().invoke(make_app(), shlex.split(arguments)).stdout.startswith(output)

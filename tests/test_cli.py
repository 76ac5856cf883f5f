import json
import os
import resource
import shutil
import subprocess
import sys

import pytest
import world
from typer.testing import CliRunner
from world import kind, member, pole

from lexrel import FileError
from lexrel.cli.main import make_app


def test_train_then_ask(cli, write, tmp_path):
    write("pairs.csv", "".join(f"{x};{y}\n" for x, y in world.lexicon().pairs("hypernym")))
    write("corpus.txt", "\n".join(world.corpus()))
    cli("count", "--corpus", "corpus.txt", "--window", 3, "-o", "counts")
    train = [
        "train",
        "--lexicon",
        "IsA=pairs.csv",
        "--corpus",
        "counts",
        "--method",
        "wrae",
        "-o",
        "m",
    ]
    assert cli(*train, "--reconstruction", 0.25).stdout == ""
    assert "--force" in cli(*train, code=1).stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "corpus.txt",
        "counts",
        "m",
        "pairs.csv",
    ]
    assert cli("hypernyms", member(0, 5), "--model", "m", "-k", 1).stdout.split()[1::2] == [
        kind(0),
        "predicted",
    ]
    info = json.loads(cli("info", "m", "--verify", "--json").stdout)
    assert (info["settings"]["reconstruction"], info["settings"]["window"]) == (0.25, 3)


def test_a_batch_keeps_its_order_and_goes_past_unknown_words(cli, model_path, write):
    asked = [pole(0, 0, 2), "=zzzz", pole(1, 0, 2)]
    ask = ["antonyms", "--model", model_path, "-k", 1, "--input"]
    piped = cli(*ask, "-", "--json", input="\r\n".join(asked))
    lines = [json.loads(line) for line in piped.stdout.splitlines()]
    assert [line["word"] for line in lines] == asked and lines[1]["matches"] == []
    match = {"word": pole(0, 1, 2), "confidence": 1, "source": "lexicon"}
    assert lines[0] == {"word": asked[0], "relation": "antonym", "matches": [match]}
    table = cli(*ask, write("words.txt", "\n".join(asked).encode("utf-16")), "--tsv").stdout
    assert [row.split("\t")[0] for row in table.splitlines()] == [
        "word",
        asked[0],
        "'=zzzz",
        asked[2],
    ]


def test_a_closed_pipe_ends_it_quietly(write):
    command = [
        sys.executable,
        "-m",
        "lexrel",
        "synonyms",
        "--input",
        write("w.txt", "big\n" * 50_000),
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"big\n"
        process.stdout.close()
        assert process.stderr.read() == b""


def test_errors_name_their_cause(cli):
    assert "zzzzq" in cli("antonyms", "zzzzq", code=1).stderr
    assert "it has" in cli("related", "likes", "dog", code=1).stderr
    assert "nowhere" in cli("info", "nowhere", code=1).stderr
    assert "give words" in cli("antonyms", code=2).stderr


def test_help_and_completion(cli):
    assert "lexrel antonyms frugal" in cli("antonyms", "--help").stdout
    asking = {"_LEXREL_COMPLETE": "complete_bash", "COMP_WORDS": "lexrel hyp", "COMP_CWORD": "1"}
    assert cli(env=os.environ | asking).stdout.split() == ["hypernyms"]


@pytest.mark.parametrize(
    "command",
    [
        "hypernyms ale --lexicon t.csv",
        "compare ale beer --lexicon t.csv",
        "place --terms terms.txt --lexicon t.csv -o out.csv",
        "export --format solr --words terms.txt --lexicon t.csv -o out.txt",
        "count --corpus corpus.txt --lexicon t.csv -o counts",
        "train --corpus corpus.txt --method wrae --lexicon t.csv -o mine",
        "eval retrieval hypernym t.csv",
    ],
    ids=lambda command: command.split()[0],
)
def test_every_command_reads_a_table_as_told_and_counts_what_it_drops(cli, write, command):
    rows = [f"{y};{x};1" for x, y in world.lexicon().pairs("hypernym")]
    write("t.csv", "\n".join([*rows, "пиво;ale;0.9", "tea;ale;0.1"]).encode("cp1251"))
    write("terms.txt", "ale\nпиво\n".encode("cp1251"))
    write("corpus.txt", "\n".join(world.corpus()))
    options = ["--columns", "parent,word,score", "--encoding", "cp1251", "--min-score", 0.5]
    done = cli(*command.split(), *options)
    assert done.stderr.count("1 rows that do not reach the least score dropped") == 1
    assert "not UTF-8" not in done.stderr
    if command.startswith("hypernyms"):
        assert done.stdout.split()[:4] == ["ale", "пиво", "1.00", "lexicon"]


def test_a_conflict_between_lexicons_is_counted(cli, write):
    write("a.csv", "word,antonym\nhot,cold\nhot,HOT\n")
    write("b.csv", "word,synonym\nhot,cold\n")
    assert cli("antonyms", "hot", "--lexicon", "a.csv", "--lexicon", "b.csv").stderr == (
        "lexrel: a.csv: 1 self-pairs dropped\n"
        "lexrel: across the lexicons: 1 synonyms that are also antonyms dropped\n"
    )


def test_standard_input_in_another_encoding(cli, write):
    with write("w.txt", "naïve\n".encode("cp1252")).open("rb") as words:
        done = cli("antonyms", "--input", "-", "--encoding", "cp1252", "--json", stdin=words)
    assert json.loads(done.stdout)["word"] == "naïve"


@pytest.mark.parametrize(
    "command",
    [
        "train --lexicon IsA=mine --vectors other -o",
        "train --lexicon other --vectors mine -o",
        "train --lexicon other --corpus m* -o",
        "train --lexicon other --candidates mine -o",
        "count --corpus mine -o",
        "count --corpus other --lexicon mine -o",
        "place --terms other --lexicon mine -o",
        "place --terms mine -o",
        "place --terms other --model mine -o",
        "export --format tsv --words mine -o",
        "export --format tsv --lexicon mine -o",
        "export --format tsv --model mine -o",
        "eval gre mine --report",
        "eval similarity mine --report",
        "eval similarity other --vectors mine --report",
        "eval retrieval antonym mine --report",
        "eval substitution mine --report",
        "eval relations mine --report",
        "eval projection --lexicon mine --vectors other --report",
        "eval semeval other --model mine --report",
    ],
)
def test_no_command_replaces_its_input(write, tmp_path, monkeypatch, command):
    mine = write("mine", "term,parent\nale,beer\n")
    shutil.copy(mine, tmp_path / "other")
    monkeypatch.chdir(tmp_path)
    force = [] if command.startswith("count") else ["--force"]
    with pytest.raises(FileError, match="is also an input"):
        CliRunner().invoke(make_app(), [*command.split(), "./mine", *force], catch_exceptions=False)
    assert mine.read_text() == "term,parent\nale,beer\n"


def test_train_takes_the_vectors_of_its_language(cli, write):
    vectors = world.vectors()
    rows = [" ".join([f"/c/de/{word}", *map(str, vectors[word])]) for word in vectors.words]
    write("vectors.txt", "\n".join([*rows, rows[0].replace("/c/de/", "/c/en/other")]))
    write("t.csv", "".join(f"{x},IsA,{y}\n" for x, y in world.lexicon().pairs("hypernym")))
    inputs = ["--lexicon", "t.csv", "--vectors", "vectors.txt", "--method", "wrae"]
    cli("train", *inputs, "--language", "de", "-o", "m")
    assert cli("hypernyms", member(0, 5), "--model", "m", "-k", 1).stdout.split()[1] == kind(0)


@pytest.mark.parametrize(("terms", "room"), [(1, 100), (1, 3000), (300, 3000)])
def test_a_full_disk_while_writing_a_workbook(cli, write, model_path, tmp_path, terms, room):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    write("terms.txt", "".join(f"term {n}\n" for n in range(terms)))
    command = ["place", "--terms", "terms.txt", "--model", model_path, "-o", "review.xlsx"]
    (message,) = cli(*command, code=1, preexec_fn=fill_disk).stderr.splitlines()
    assert "review.xlsx: cannot be written" in message
    assert [path.name for path in tmp_path.iterdir()] == ["terms.txt"]


def test_info_keeps_each_label_apart_from_its_value(cli):
    assert "min confidence in context  synonym" in cli("info").stdout

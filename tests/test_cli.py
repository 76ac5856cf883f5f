import json
import os
import subprocess
import sys

import world
from world import kind, member, pole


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

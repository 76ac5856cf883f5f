"""Each stated limit that is cheap to reach works at its value, and is refused just over it."""

import numpy as np
import pytest
from test_fuzz import count

import lexrel
from lexrel import FileError, LexrelError
from lexrel.corpus import shards
from lexrel.files import MAX_LINE_BYTES
from lexrel.vectors import read

EDGE = "/a/[1]\t/r/IsA\t/c/en/tea\t/c/en/drink\t{}"


def vectors_as_text(words, dimensions):
    return "".join(f"w{number}{' 0.5' * dimensions}\n" for number in range(words))


def vectors_as_binary(words, dimensions):
    row = np.full(dimensions, 0.5, "<f4").tobytes()
    return b"%d %d\n" % (words, dimensions) + b"".join(b"w%d %b" % (n, row) for n in range(words))


@pytest.mark.parametrize(
    ("name", "content", "limit", "reader", "message"),
    [
        ("a.csv", lambda n: f"word,antonym\nhot,{'x' * n}\n", 200, lexrel.read_lexicon, "over 200"),
        ("a.csv", lambda n: EDGE.ljust(n) + "\n", MAX_LINE_BYTES, lexrel.read_lexicon, "over 1 MB"),
        (
            "a.txt",
            lambda n: "3 1\na 1\n" + "b 1".ljust(n) + "\nc 1\n",
            MAX_LINE_BYTES,
            lexrel.read_vectors,
            "over 1 MB",
        ),
        ("a.txt", lambda n: vectors_as_text(20, n), 16_384, lexrel.read_vectors, "1 to 16,384"),
        ("a.bin", lambda n: vectors_as_binary(20, n), 16_384, lexrel.read_vectors, "1 to 16,384"),
        ("a.txt", lambda n: vectors_as_text(n, 2), 99, lexrel.read_vectors, "over 99 words"),
        ("a.bin", lambda n: vectors_as_binary(n, 2), 99, lexrel.read_vectors, "limit is 99"),
        ("a.jsonl", lambda n: '{"text": "a b"}'.ljust(n) + "\n", 1 << 20, count, "over 1 MB"),
    ],
)
def test_files(write, monkeypatch, name, content, limit, reader, message):
    monkeypatch.setattr(read, "MAX_WORDS", 99)
    monkeypatch.setattr(shards, "_MAX_RECORD_BYTES", 1 << 20)
    assert reader(write(name, content(limit))) is not None
    with pytest.raises(FileError, match=message):
        reader(write(name, content(limit + 1)))


def test_a_line_of_standard_input(cli, model_path):
    command = ["antonyms", "--input", "-", "--model", model_path]
    cli(*command, input="a" * MAX_LINE_BYTES + "\n")
    assert "over 1 MB" in cli(*command, input="a" * (MAX_LINE_BYTES + 1) + "\n", code=1).stderr


def test_a_phrase(english):
    phrase = ("big red " * 25)[:-1] + "s"
    assert len(phrase) == 200 and phrase in english and phrase + "s" not in english


def test_a_text_to_augment(english):
    text = "It was an easy task.".ljust(100_000)
    assert next(iter(lexrel.augment([text], "antonym", english, n=1000))) != text
    with pytest.raises(LexrelError, match="up to 100,000 characters"):
        list(lexrel.augment([text + " "], "antonym", english))
    with pytest.raises(LexrelError, match="from 1 to 1000"):
        list(lexrel.augment([text], "antonym", english, n=1001))

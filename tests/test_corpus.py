import bz2
import gzip
import json
import lzma
import os
import signal
from collections import Counter

import numpy as np
import pyarrow.parquet
import pytest
import smart_open
import world
from hypothesis import given
from hypothesis import strategies as st

import lexrel
from lexrel import FileError, Lexicon, Settings, count_corpus
from lexrel.corpus import count, shards, tokens
from lexrel.methods.polarity import epochs
from lexrel.methods.polarity.adagrad import Embedding

EVERY_WORD = Settings(min_count=1, window=2)
LINES = ["The Café is open", "the cafe\u0301 was: OPEN, today"]
TEXT = "\n".join(LINES).encode()
TOKENS = [["the", "café", "is", "open"], ["the", "café", "was", "open", "today"]]
DUMP = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/"><siteinfo></siteinfo>
<page><title>A</title><ns>0</ns><id>1</id><revision><id>1</id><text>The '''[[Shop|Café]]''' is
open{{cite|x}}</text></revision></page>
<page><title>Talk:A</title><ns>1</ns><id>2</id><revision><id>2</id><text>chat</text></revision></page>
<page><title>B</title><ns>0</ns><id>3</id><revision><id>3</id>
<text>the café was open today&lt;ref&gt;a book&lt;/ref&gt;</text></revision></page></mediawiki>
""".replace("is\nopen", "is open")


def table(counts):
    found = Counter()
    for first, (offsets, columns, values) in counts.blocks():
        rows = first + np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))
        for row, column, value in zip(rows, columns, values, strict=True):
            w, c = counts.words[row], counts.words[column]
            found[w, c] = found[c, w] = value
    return found


def brute_force(lines, window=2):
    return Counter(
        (w, c)
        for line in lines
        for i, w in enumerate(line)
        for j, c in enumerate(line)
        if 0 < abs(i - j) <= window
    )


@given(
    st.lists(st.lists(st.sampled_from(["a", "bb", "ü", "d4", "हिंदी"]), max_size=9), max_size=6),
    st.integers(1, 4),
)
def test_counts_equal_brute_force(lines, window):
    lines = [*lines, ["a", "bb"]]
    counts = count_corpus(map(" ".join, lines), None, Settings(min_count=1, window=window))
    assert table(counts) == brute_force(lines, window)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", TEXT),
        ("a.txt", b"\xef\xbb\xbf" + TEXT.replace(b"\n", b"\r")),
        ("a.txt.gz", gzip.compress(TEXT)),
        ("a.bz2", bz2.compress(TEXT)),
        ("a.xz", lzma.compress(TEXT)),
        ("wiki_00", b'<doc id="1" url="u" title="Some title">\n' + TEXT + b"\n</doc>\n"),
        ("a.jsonl", "\n".join(json.dumps({"id": "x", "text": line}) for line in LINES) + "\n{cut"),
        ("a.xml", DUMP),
    ],
)
def test_formats(write, name, content):
    assert table(count_corpus(write(name, content), None, EVERY_WORD)) == brute_force(TOKENS)


def test_other_sources(write, tmp_path):
    pyarrow.parquet.write_table(pyarrow.table({"text": [*LINES, None]}), tmp_path / "a.parquet")
    with smart_open.open(tmp_path / "a.zst", "wb") as file:
        file.write(TEXT)
    files = [write("texts/a.txt", LINES[0]), write("texts/b.txt", LINES[1])]
    write("texts/.hidden", b"\0\0")
    paths = [tmp_path / name for name in ("a.parquet", "a.zst", "texts", "texts/*.txt")]
    for corpus in [*paths, files, list(map(str, files)), LINES, iter(TOKENS)]:
        assert table(count_corpus(corpus, None, EVERY_WORD)) == brute_force(TOKENS)


def test_the_lexicons_terms_are_whole_words_and_join_the_top_words():
    lexicon = Lexicon.from_pairs([("New York", "New York City"), ("well-known", "rare")], "synonym")
    text = ["the the the New York City, a well known new-york new. York rare"]
    counts = count_corpus(text, lexicon, Settings(vocabulary_size=1, min_count=1))
    assert sorted(counts.words) == ["new york city", "new-york", "rare", "the", "well known"]
    assert counts.tokens == 10


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("C, C++ and c#; C++11 (C++).", {"c": 1, "c++": 3, "and": 1, "c#": 1, "11": 1}),
        ("C+ or C + +", {"c": 2, "or": 1}),
        (".NET (.net) example.net", {".net": 2, "example": 1, "net": 1}),
        ("AT&T at node.js node.json", {"at&t": 1, "at": 1, "node.js": 1, "node": 1, "json": 1}),
        ("St. Louis, U.S. Visual C++", {"st. louis": 1, "u.s.": 1, "visual c++": 1}),
        ("Say no. Goin' & goin on", {"say": 1, "no": 1, "goin": 2, "on": 1}),
    ],
)
def test_the_lexicons_terms_keep_their_symbols(text, expected):
    terms = ["C++", "C#", ".NET", "AT&T", "node.js", "St. Louis", "U.S.", "Visual C++"]
    terms += ["no.", "goin'", "&"]  # These stay apart from their punctuation.
    lexicon = Lexicon.from_pairs([(term, "thing") for term in terms], "hypernym")
    counts = count_corpus([text, text], lexicon, EVERY_WORD)
    assert dict(zip(counts.words, counts.frequencies / 2, strict=True)) == expected


def test_bad_bytes_are_counted(write):
    counts = count_corpus(write("a.txt", b"one \xff two\xc3 three"), None, EVERY_WORD)
    assert sorted(counts.words) == ["one", "three", "two"] and counts.notes == {
        "bad bytes replaced": 2
    }


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(shards, "SHARD_BYTES", 40_000)


def test_one_long_line_loses_no_word(small_shards):
    counts = count_corpus(["één twee " * 50_000], None, EVERY_WORD)
    assert counts.frequencies.tolist() == [50_000, 50_000]


def test_saved_counts_train_the_same_model(tmp_path):
    count_corpus(world.corpus(), world.lexicon(), output=tmp_path / "counts")
    a, b = (
        lexrel.train(world.lexicon(), corpus, None, "we-td", "paper", settings=Settings(threads=1))
        for corpus in (world.corpus(), tmp_path / "counts")
    )
    assert np.array_equal(a.tables.space.codes, b.tables.space.codes)
    values = tmp_path / "counts/values"
    sound = values.read_bytes()
    values.write_bytes(bytes([sound[0] ^ 1]) + sound[1:])
    with pytest.raises(FileError, match="checksum"):
        lexrel.Counts(tmp_path / "counts")
    values.write_bytes(sound)
    (tmp_path / "counts/columns").write_bytes(b"\xff" * 64)
    with pytest.raises(FileError, match="damaged"):
        lexrel.Counts(tmp_path / "counts")


@pytest.mark.parametrize(("owner", "name"), [(count, "_count_shard"), (Embedding, "ascend")])
def test_a_stopped_run_resumes_and_gives_the_same_model(
    small_shards, monkeypatch, tmp_path, owner, name
):
    work, calls, stop_at = getattr(owner, name), [], None

    def watched(*arguments):
        calls.append(1)
        if len(calls) == stop_at:
            raise KeyboardInterrupt
        return work(*arguments)

    def run():
        calls.clear()
        options = {"settings": Settings(threads=1), "checkpoint": tmp_path / "work"}
        return lexrel.train(world.lexicon(), world.corpus(), None, "we-td", "paper", **options)

    monkeypatch.setattr(owner, name, watched)
    monkeypatch.setattr(epochs, "CHECKPOINT_SECONDS", 0)
    whole, all_calls = run(), len(calls)
    stop_at = all_calls - 2
    with pytest.raises(KeyboardInterrupt):
        run()
    resumed = run()
    assert len(calls) <= 4 < all_calls and not (tmp_path / "work").exists()
    assert np.array_equal(resumed.tables.space.codes, whole.tables.space.codes)


def test_a_cluster_gives_the_same_counts_though_a_worker_dies(small_shards):
    distributed = pytest.importorskip("distributed")
    lines = world.corpus()
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        victim = next(iter(client.run(os.getpid).values()))

        def lines_with_a_death():
            yield from lines[: len(lines) // 2]
            os.kill(victim, signal.SIGKILL)
            yield from lines[len(lines) // 2 :]

        counts = count_corpus(
            lines_with_a_death(), None, Settings(scheduler=cluster.scheduler_address)
        )
        assert victim not in client.run(os.getpid).values()
    assert table(counts) == table(count_corpus(lines)) == brute_force(map(str.split, lines), 5)


def test_a_shard_with_more_distinct_words_than_usual(monkeypatch):
    monkeypatch.setattr(tokens, "_USUAL_SLOTS", 64)
    lines = world.corpus()
    assert table(count_corpus(lines)) == brute_force(map(str.split, lines), 5)

import bz2
import gzip
import io
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexrel import FileError, Lexicon, Vectors, read_vectors, train
from lexrel.vectors import binary
from lexrel.vectors.spacy import write_spacy

WORDS = ["the", ". . .", "a\u00a0b", "\u2009", " ", "route 66", "1999", "café"]
MATRIX = np.random.default_rng(0).normal(size=(len(WORDS), 5)).astype(np.float32)


def as_text(header="8 5\n", end="\n", words=WORDS):
    rows = (
        f"{word} {' '.join(map(str, row))}{end}" for word, row in zip(words, MATRIX, strict=False)
    )
    return (header + "".join(rows)).encode()


def as_binary(words, end):
    records = (word + b" " + row.tobytes() + end for word, row in zip(words, MATRIX, strict=False))
    return b"%d 5\n" % len(words) + b"".join(records)


def zipped(data):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("vectors.txt", data)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", as_text()),
        ("a.txt", as_text("")),
        ("a.txt", as_text("7 5\n")),
        ("a.vec", as_text("9 5\n", " \n")),
        ("a.txt", as_text("\ufeff8 5\r\n", "\r\n\r\n")),
        ("a.txt", as_text().rstrip()),
        ("a.txt", as_text("") + b"the 9 9 9 9 9\n"),
        ("a.txt.gz", gzip.compress(as_text())),
        ("a.txt.bz2", bz2.compress(as_text())),
        ("a.zip", zipped(as_text())),
        ("a.bin", as_binary([word.encode() for word in WORDS], b"\n")),
    ],
)
def test_each_word_gets_its_vector(write, name, content):
    vectors = read_vectors(write(name, content))
    assert vectors.words == WORDS
    assert np.array_equal(vectors.matrix, MATRIX)


@pytest.mark.parametrize("header", ["", "7 5\n"])
def test_a_word_may_end_in_a_fraction(write, header):
    words = ["web 2.0", "a", "b", "ieee std 802.11", "p 0.05", "web 2.0 era", "c"]
    vectors = read_vectors(write("a.txt", as_text(header, words=words)))
    assert vectors.words == words and np.array_equal(vectors.matrix, MATRIX[:7])


def test_binary_without_newlines_and_with_a_cut_character(write):
    vectors = read_vectors(write("a.bin", as_binary([b"caf\xc3", b"caf", b"end"], b"")))
    assert np.array_equal(vectors.matrix, MATRIX[:3]) and np.array_equal(vectors["caf"], MATRIX[1])


@given(
    words=st.lists(st.text("abé_", min_size=1, max_size=9), min_size=1, max_size=60, unique=True),
    end=st.sampled_from([b"", b"\n"]),
    rng=st.integers(0, 99).map(np.random.default_rng),
)
def test_binary_records_cross_chunks_and_outgrow_the_first_table(write, words, end, rng):
    matrix = rng.normal(size=(len(words), 16)).astype(np.float32)
    records = (
        b"%b %b%b" % (w.encode(), row.data, end) for w, row in zip(words, matrix, strict=True)
    )
    path = write("a.bin", b"%d 16\n" % len(words) + b"".join(records))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(binary, "_CHUNK", 200)
        patch.setattr(binary, "_FIRST_TABLE_BYTES", 500)
        vectors = read_vectors(path)
    assert vectors.words == words and np.array_equal(vectors.matrix, matrix)


def test_conceptnet_keys(write):
    path = write("a.txt", as_text("", words=["/c/fr/pot", "/c/en/coffee_pot"]))
    assert read_vectors(path).words == ["coffee pot"]
    assert np.array_equal(read_vectors(path)["Coffee-Pot"], MATRIX[1])


@pytest.mark.parametrize(("language", "word"), [(None, "warm"), ("de", "lau")])
def test_training_takes_the_keys_of_its_language(write, language, word):
    keys = ["/c/de/gift", "/c/de/lau", "/c/en/gift", "/c/en/warm"]
    lexicon = Lexicon.from_pairs([("gift", "tonic")], "antonym")
    model = train(lexicon, vectors=write("a.txt", as_text("", words=keys)), language=language)
    assert set(model.words) == {"gift", "tonic", word}


@given(
    st.lists(st.floats(width=32, allow_nan=False, allow_infinity=False), min_size=3, max_size=3),
    st.sampled_from(["{!r}", "{:.6f}", "{:.30f}", "{:+.9E}"]),
)
def test_numbers_parse_as_python_parses_them(write, numbers, form):
    fields = [form.format(number / 4) for number in numbers]
    vectors = read_vectors(write("a.txt", f"1 3\nword {' '.join(fields)}\n"))
    np.testing.assert_allclose(vectors.matrix[0], np.float32(list(map(float, fields))), 2e-7, 1e-44)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"a 1 2\nb nan 2\n", "line 2.*NaN"),
        ("a.bin", b"1 2\na " + np.float32([1, np.nan]).tobytes(), "'a' has NaN"),
        ("a.txt", as_text()[:-20], "line 9.*cut off"),
        ("a.txt", b"2 2\na 0.1 0.2\nb 0.1 0.2 0.3\n", "line 3"),
        ("a.txt", b"3 2\nweb 2.0 0.1 0.2\nb 0.1 0.2\nc -1.5 0.1 0.2\n", "line 4"),
        ("a.txt", b"2 2\na 0.1 0.2\nb 1.5 2.5 0.1 0.2\n", "line 3"),
        ("a.txt", b"2 2\na 0.1 0.2\nweb 2.0 0.1 x\n", "line 3"),
        ("a.floret", b"2 2 4 5 2 2166136261 < >\n0 0.1 0.2\n1 0.3 0.4\n", "floret.*get_batch"),
        ("a.txt", as_text("10000000 5\n"), "8 of 10,000,000"),
        ("a.txt", as_text("10000001 5\n"), "the limit is 10,000,000"),
        ("a.txt", b"1 1000000000\na 1\n", "1 to 16,384 numbers"),
        ("a.bin", as_binary([b"a", b"b"], b"")[:-3], "cut off"),
        ("a.gz", gzip.compress(as_text())[:-30], "cut off"),
        ("a.bin", b"\xba\x16\x4f\x2f" + bytes(60), r"fastText.*\.vec"),
        ("a.gz", gzip.compress(b"1 1\n" + b"a 1\n" * 9999), "over 1,002 words"),
        ("a.txt", b"", "not a word2vec"),
    ],
)
def test_a_bad_file_names_its_cause(write, name, content, message):
    with pytest.raises(FileError, match=message):
        read_vectors(write(name, content))


def test_spacy_folder_with_shared_rows(tmp_path):
    import msgpack

    write_spacy(
        Vectors(["coffee", "Coffee", "number"], MATRIX[:2], np.array([1, 1, 0])), tmp_path / "vocab"
    )
    keys = msgpack.unpackb((tmp_path / "vocab/key2row").read_bytes(), strict_map_key=False)
    assert keys[3197928453018144401] == 1 and keys[432] == 0  # spaCy's keys of coffee and number
    vectors = read_vectors(tmp_path)
    assert vectors.words == ["coffee", "Coffee", "number"]
    assert np.array_equal(vectors.matrix, MATRIX[[1, 1, 0]])


def test_a_floret_model_is_named(write):
    write("vocab/key2row", b"\x80")
    folder = write("vocab/vectors.cfg", '{"mode": "floret", "minn": 4}').parent
    with pytest.raises(FileError, match=r"floret vectors.*get_batch"):
        read_vectors(folder)

"""Whatever is done to a file, reading it gives a result or a LexrelError."""

import gzip
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_lexicon_formats import CONCEPTNET, LMF, MYTHES, SKOS, WORDNET
from test_tables import text
from test_taxonomies import TAXONOMIES
from test_vectors import as_binary, as_text
from world import member, pole

import lexrel
from lexrel import FileError, LexrelError
from lexrel.evaluation.gre import read_questions
from lexrel.evaluation.similarity import read_ratings
from lexrel.lexicon.wordlist import read_word_list

SCRAPS = st.binary(max_size=3) | st.sampled_from(
    [b"\n", b",", b'"', b" ", b"\t", b"-1", b"9" * 30, b"e"]
)
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), SCRAPS), min_size=1, max_size=4)


def edited(data, edits):
    for where, cut, new in edits:
        at = int(where * len(data))
        data = data[:at] + new + data[at + cut :]
    return data


def count(path):
    return lexrel.count_corpus(path, None, lexrel.Settings(min_count=1))


@pytest.mark.parametrize(
    ("name", "sample", "read"),
    [
        ("a.csv", text(end=",0.5\n", above="word,antonym,score\n"), lexrel.read_lexicon),
        ("a.csv", text(",antonym,"), lexrel.read_lexicon),
        ("a.csv", 'My list\nname,category,accept\nale,"beer\ndrink",yes\n', lexrel.read_lexicon),
        ("a.csv", "id,Term,note\n1,hot,new\n2,cold,\n", read_word_list),
        ("a.csv", CONCEPTNET, lexrel.read_lexicon),
        ("a.xml", LMF, lexrel.read_lexicon),
        ("a.dat", MYTHES, lexrel.read_lexicon),
        ("a.ttl", SKOS, lexrel.read_lexicon),
        *((name, text, lexrel.read_lexicon) for name, text in TAXONOMIES.items()),
        ("a.txt", "couch, sofa\ntv, telly => television\n", lexrel.read_lexicon),
        ("data.adj", WORDNET["data.adj"], lambda path: lexrel.read_lexicon(path.parent)),
        ("a.txt", as_text(), lexrel.read_vectors),
        ("a.bin", as_binary([b"one", b"two", b"three"], b"\n"), lexrel.read_vectors),
        ("a.txt", "Term\nhot\ncold\n", read_word_list),
        ("a.txt", "hot: cold warm :: cold\n" * 2, read_questions),
        ("a.csv", text(end=",0.5\n"), read_ratings),
        ("a.jsonl", '{"text": "one two three"}\n' * 3, count),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
@given(edits=EDITS)
def test_readers(write, name, sample, read, edits):
    data = edited(sample if isinstance(sample, bytes) else sample.encode(), edits)
    try:
        assert read(write(name, data)) is not None
    except LexrelError as error:
        assert str(error)


@given(
    st.lists(
        st.tuples(st.floats(0, 0.999), st.binary(min_size=1, max_size=40)), min_size=1, max_size=9
    )
)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_model_file(model_path, write, blots):
    data = bytearray(model_path.read_bytes())
    for where, blot in blots:
        at = int(where**2 * len(data))
        data[at : at + len(blot)] = blot
    path = write("damaged", bytes(data))
    with suppress(LexrelError):
        model = lexrel.load(path)
        for relation in model.relations:
            assert len(model.related_many([pole(0, 0, 3), member(0, 5)], relation)) == 2
    if data != model_path.read_bytes():
        with pytest.raises(FileError):
            lexrel.load(path, verify=True)


@given(st.text(max_size=30), st.text(max_size=30))
def test_queries(english, a, b):
    for matches in english.related_many([a, f"un{a}", f"hot {b}"], "antonym", among=[b, "cold"]):
        assert all(0 <= match.confidence <= 1 for match in matches)
    assert len(english.related_many([a, b], "hypernym")) == 2


@pytest.mark.parametrize("read", [lexrel.read_lexicon, lexrel.read_vectors, read_word_list])
def test_a_compression_bomb_is_refused(write, read):
    bomb = write("bomb.txt.gz", gzip.compress(b"a" * 2**20) * 2000)
    with pytest.raises(FileError, match=r"over \d+ MB|not a word2vec"):
        read(bomb)

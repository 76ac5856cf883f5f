"""Whatever is done to a file, reading it gives a result or a LexrelError."""

import gzip
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_corpus import DUMP
from test_lexicon_formats import CONCEPTNET, LMF, MYTHES, SKOS, WORDNET
from test_tables import text
from test_taxonomies import REVIEW, TAXONOMIES, merged
from test_vectors import as_binary, as_text
from world import member, pole

import lexrel
from lexrel import FileError, LexrelError
from lexrel.cli.lines import read_contexts
from lexrel.evaluation.gre import read_questions
from lexrel.evaluation.similarity import read_ratings
from lexrel.evaluation.substitution import read_targets
from lexrel.lexicon.wordlist import read_defined_terms, read_word_list

SCRAPS = st.binary(max_size=3) | st.sampled_from(
    [b"\n", b",", b'"', b" ", b"\t", b"-1", b"9" * 30, b"e"]
)
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), SCRAPS), min_size=1, max_size=4)
RDF_XML = """\
<?xml version="1.0" encoding="UTF-8"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
xmlns="http://www.w3.org/2004/02/skos/core#">
<Concept rdf:about="urn:c:1"><prefLabel xml:lang="en">drink</prefLabel></Concept>
<Concept rdf:about="urn:c:2"><prefLabel xml:lang="en">tea</prefLabel>
<altLabel xml:lang="en">chai</altLabel><broader rdf:resource="urn:c:1"/></Concept></rdf:RDF>
"""
SWORDS = {
    "contexts": {"c": {"context": "A big dog."}},
    "targets": {"t": {"target": "big", "pos": "ADJ", "context_id": "c", "offset": 2}},
    "substitutes": {"s": {"substitute": "large", "target_id": "t"}},
    "substitute_labels": {"s": ["TRUE", "FALSE"]},
}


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
        ("a.xml", DUMP, count),
        ("a.rdf", RDF_XML, lexrel.read_lexicon),
        ("a.bin", as_binary([b"one", b"two", b"three"], b""), lexrel.read_vectors),
        ("a.csv", "word,synonym,score\nbig,large,0.9\nbig,tall,no\n", lexrel.read_judgements),
        ("a.csv", "term,definition\nchai,spiced tea\nale,\n", read_defined_terms),
        ("a.tsv", "word\tcontext\nbig\tA big dog.\t2\n", lambda path: [*read_contexts(path, None)]),
        ("a.json", json.dumps(SWORDS), lambda path: read_targets(path, lambda word, pos: word)),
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


@given(name=st.sampled_from(list(TAXONOMIES)), edits=EDITS, in_review=st.booleans())
@settings(max_examples=200)
def test_merging(write, name, edits, in_review):
    taxonomy, review = TAXONOMIES[name].encode(), REVIEW.encode()
    source = write(name, taxonomy if in_review else edited(taxonomy, edits))
    with suppress(LexrelError):
        grown = merged(
            write, source, edited(review, edits) if in_review else review, overwrite=True
        )
        assert grown.stat().st_size >= source.stat().st_size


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

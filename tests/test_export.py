import numpy as np
import pytest
import world
from world import kind, member, pole

from lexrel import Lexicon, export_model, place, read_lexicon, read_vectors
from lexrel.arrays import unit


@pytest.mark.parametrize("format", ["word2vec", "word2vec-binary", "spacy"])
def test_repaired_vectors_keep_every_word_and_part_antonyms(model, tmp_path, format):
    export_model(model, format, tmp_path / "out")
    before, after = world.vectors(), read_vectors(tmp_path / "out")
    assert after.words == before.words
    kept = after.matrix[:, : world.DIMENSIONS]
    np.testing.assert_allclose(
        *(m / np.linalg.norm(m, axis=1)[:, None] for m in (kept, before.matrix)), atol=1e-6
    )
    word, same, opposite = (after[w] for w in (pole(0, 0, 3), pole(0, 0, 0), pole(0, 1, 0)))
    assert word @ opposite < 0.5 < 0.8 < word @ same
    if format != "spacy":
        gensim = pytest.importorskip("gensim.models").KeyedVectors
        loaded = gensim.load_word2vec_format(tmp_path / "out", binary=format != "word2vec")
        assert np.array_equal(loaded.vectors, after.matrix)


def test_solr_rules_hold_no_opposites(model, tmp_path):
    """Each word's opposites are among its nine nearest neighbours, which a rule has room for."""
    asked, vectors = [pole(scale, 0, 3) for scale in range(world.SCALES)], world.vectors()
    nearest = np.argsort(-unit(vectors.matrix) @ vectors[asked[0]])[:9]
    assert pole(0, 1, 0) in [vectors.words[row] for row in nearest]
    export_model(model, "solr", tmp_path / "s.txt", words=asked, k=9)
    for scale, rule in enumerate((tmp_path / "s.txt").read_text().splitlines()):
        names = set(rule.partition(" => ")[2].split(", "))
        assert {pole(scale, 0, 3)} < names <= {pole(scale, 0, number) for number in range(4)}
    assert scale == world.SCALES - 1


@pytest.mark.parametrize(
    ("format", "name"), [("tsv", "a.tsv"), ("skos", "a.ttl"), ("skos", "a.rdf")]
)
def test_pairs_read_back(model, tmp_path, format, name):
    export_model(model, format, tmp_path / name)
    assert sorted(read_lexicon(tmp_path / name).pairs("hypernym")) == sorted(
        world.lexicon().pairs("hypernym")
    )


def test_a_single_string_is_one_word(model, tmp_path):
    term = member(1, 5)
    assert place(term, world.lexicon(), model, k=1).proposals[0][:2] == (term, kind(1))
    export_model(model, "solr", tmp_path / "s.txt", words=pole(0, 0, 3))
    assert (tmp_path / "s.txt").read_text().startswith(f"{pole(0, 0, 3)} => ")
    assert world.vectors().lookup(term).shape == (1, world.DIMENSIONS)
    lexicon = Lexicon.from_pairs([("ale", "beer"), ("a", "letter")], "likes")
    assert lexicon.without("ale").pairs("likes") == [("a", "letter")]
    assert "likes" in lexicon.declare_symmetric("likes").symmetric


@pytest.mark.parametrize("format", ["solr", "skos", "tsv"])
def test_an_export_reports_unknown_words(model, tmp_path, caplog, format):
    export_model(model, format, tmp_path / "out", words=[member(1, 5), "zzzz", "zzzz"])
    no_rules = ["no rules: no word has a sure synonym in one dominant sense"] * (format == "solr")
    assert caplog.messages == ["unknown words skipped, 1 of 2: 'zzzz'", *no_rules]

"""With a tiny random encoder, so that nothing is downloaded."""

import string
import sys

import numpy as np
import pytest
from test_lexicon_formats import WORDNET

import lexrel
from lexrel import Lexicon, LexrelError, Settings
from lexrel.vectors.encoder import Encoder

sentence_transformers = pytest.importorskip("sentence_transformers")


@pytest.fixture(scope="module")
def name(tmp_path_factory):
    import transformers

    folder, letters = tmp_path_factory.mktemp("encoder"), string.ascii_lowercase
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{c}" for c in letters)]
    sizes = {
        "hidden_size": 32,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "intermediate_size": 32,
    }
    transformers.set_seed(0)
    transformers.BertModel(
        transformers.BertConfig(vocab_size=len(pieces), **sizes)
    ).save_pretrained(folder)
    transformers.BertTokenizer({piece: n for n, piece in enumerate(pieces)}).save_pretrained(folder)
    return f"hf:{folder}"


def test_encodings_match_the_library_and_are_cached(name, monkeypatch):
    texts = ["a longer text", "hot", "mid one", "hot", "ab"]
    expected = sentence_transformers.SentenceTransformer(name[3:]).encode(
        texts, normalize_embeddings=True
    )
    np.testing.assert_allclose(Encoder(name).encode(texts), expected, atol=2e-3)
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    np.testing.assert_allclose(Encoder(name).encode(texts), expected, atol=2e-3)
    with pytest.raises(LexrelError, match=r'pip install "\.\[neural\]"'):
        Encoder(name).encode(["new"])


def test_any_phrase_is_a_query_and_the_encoder_loads_only_for_it(name, tmp_path, monkeypatch):
    lexicon = Lexicon.from_pairs([("beer", "drink")], "hypernym") | Lexicon.from_pairs(
        [("hot", "cold")], "antonym"
    )
    lexrel.train(lexicon, vectors=name, candidates=["drink", "solid food"]).save(tmp_path / "m")
    model = lexrel.load(tmp_path / "m")
    assert {m.word for m in model.hypernyms("any phrase", min_confidence=0)} == {
        "drink",
        "solid food",
    }
    assert model.similarity("sólid food", "solid food") > 0.99  # the encoder drops accents
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    assert lexrel.load(tmp_path / "m").hypernyms("beer")[0].word == "drink"


def test_neural_learns_from_words_and_definitions(name, write):
    paths = [write(f"wordnet/{file}", text) for file, text in WORDNET.items()]
    lexicon = lexrel.read_lexicon(paths[0].parent)
    vectors = lexrel.Vectors(["hot", "cold", "other"], np.eye(3))
    settings = Settings(encoder=name, gloss_encoder=name, base_dimensions=8)
    for source in (vectors, None):
        model = lexrel.train(lexicon, vectors=source, method="neural", settings=settings)
        assert model.similarity("boiling", "cold") < 0 < model.similarity("boiling", "hot")
        assert "other" in model

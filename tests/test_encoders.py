"""With a tiny random encoder, so that nothing is downloaded."""

import json
import stat
import string
import sys
from pathlib import Path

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


PAIRS = Lexicon.from_pairs([("beer", "drink"), ("bread", "food")], "hypernym")
PHRASE = "any phrase"


def save_encoder(name, folder, pooling="mean"):
    """Save the tiny encoder as sentence-transformers does, with this pooling."""
    sentence_transformers.SentenceTransformer(name[3:], local_files_only=True).save(
        str(folder), create_model_card=False
    )
    config = {"word_embedding_dimension": 32, "pooling_mode": pooling}
    (folder / "1_Pooling/config.json").write_text(json.dumps(config))


def library_vectors(folder, texts):
    model = sentence_transformers.SentenceTransformer(str(folder), local_files_only=True)
    return model.encode(texts, normalize_embeddings=True)


def assert_trained_on(model, folder, prefix="", texts=(PHRASE, "beer")):
    """A new phrase, and a word of the vocabulary, both have the folder's vectors."""
    for text in texts:
        vector, (expected,) = model.vector(text)[:32], library_vectors(folder, [prefix + text])
        np.testing.assert_allclose(vector / np.linalg.norm(vector), expected, atol=0.01)


@pytest.fixture
def download(name, tmp_path, monkeypatch):
    """Puts a commit of `owner/tiny` in Hugging Face's cache. Any request fails the test."""
    repository, addresses = tmp_path / "hub/models--owner--tiny", []

    def refuse(*address, **_):
        addresses.append(address)
        raise OSError("there is no network")

    def download(commit, pooling):
        save_encoder(name, repository / "snapshots" / commit, pooling)
        (repository / "refs").mkdir(exist_ok=True)
        (repository / "refs/main").write_text(commit)
        return repository / "snapshots" / commit

    monkeypatch.setenv("SENTENCE_TRANSFORMERS_HOME", str(tmp_path / "hub"))
    monkeypatch.setattr("socket.getaddrinfo", refuse)
    yield download
    assert not addresses


def test_a_model_keeps_its_encoders_revision_and_asks_the_hub_nothing(download, tmp_path):
    first = download("a" * 40, "mean")
    lexrel.train(PAIRS, vectors="hf:owner/tiny").save(tmp_path / "m")
    second = download("b" * 40, "max")
    assert_trained_on(lexrel.load(tmp_path / "m"), first)
    assert_trained_on(lexrel.train(PAIRS, vectors="hf:owner/tiny"), second)
    assert_trained_on(lexrel.train(PAIRS, vectors=f"hf:owner/tiny@{'a' * 40}"), first)


def test_a_model_that_records_only_a_name_opens(download):
    model = lexrel.load(Path(__file__).with_name("data") / "named-encoder.lexrel")
    assert_trained_on(model, download("c" * 40, "mean"), texts=[PHRASE])


def test_the_cache_follows_a_change_of_pooling(name, tmp_path):
    save_encoder(name, tmp_path)
    assert_trained_on(lexrel.train(PAIRS, vectors=f"hf:{tmp_path}"), tmp_path)
    pooling = tmp_path / "1_Pooling/config.json"
    pooling.write_text(pooling.read_text().replace("mean", "max"))
    assert_trained_on(lexrel.train(PAIRS, vectors=f"hf:{tmp_path}"), tmp_path)


def test_a_prefix_goes_before_every_text(name, tmp_path):
    for prefix in ("", "query: "):
        model = lexrel.train(PAIRS, vectors=name, settings=Settings(encoder_prefix=prefix))
        model.save(tmp_path / "m", overwrite=True)
        assert_trained_on(lexrel.load(tmp_path / "m"), name[3:], prefix)


def test_the_cache_is_private_and_can_be_turned_off(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("LEXREL_CACHE", "off")
    model = lexrel.train(PAIRS, vectors=name)
    monkeypatch.delenv("LEXREL_CACHE")
    assert PHRASE in model and not list(tmp_path.iterdir())  # A query is never stored.
    lexrel.train(PAIRS, vectors=name)
    (file,) = (tmp_path / "lexrel/encodings").iterdir()
    assert [stat.S_IMODE(path.stat().st_mode) for path in (file, file.parent)] == [0o600, 0o700]


def test_a_static_model(name, tmp_path):
    from sentence_transformers.models import StaticEmbedding
    from tokenizers import Tokenizer

    static = StaticEmbedding(Tokenizer.from_file(f"{name[3:]}/tokenizer.json"), embedding_dim=32)
    sentence_transformers.SentenceTransformer(modules=[static]).save(
        str(tmp_path), create_model_card=False
    )
    assert_trained_on(lexrel.train(PAIRS, vectors=f"hf:{tmp_path}"), tmp_path)

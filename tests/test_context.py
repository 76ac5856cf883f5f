"""Words in sentences, with the shipped model and with a user's own."""

import json
import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_senses import MERCURIES

import lexrel
from lexrel import ContextError, Judgement, Lexicon, LexrelError, Settings
from lexrel.language.sentences import Occurrence
from lexrel.vectors import shipped


def words(matches):
    return [match.word for match in matches]


@pytest.mark.parametrize(
    ("word", "context", "fitting", "unfitting"),
    [
        ("bright", "She is a bright student.", "smart", "sunny"),
        ("bright", "The sun was too bright for my eyes.", "brilliant", "smart"),
        ("gross", "That is a gross understatement.", None, "porcine"),
        ("runs", "She runs a small company.", "manages", "sprints"),
        ("saw", "I saw a fox in the yard.", "spotted", "cut"),
        ("left", "They had left before dawn.", "departed", "went"),
        ("put", "She has put the keys on the table.", "placed", "place"),
        ("put", "Please put the keys on the table.", "place", "placed"),
        ("Light", "Light bags are easier to carry.", "lightweight", "illumination"),
        ("run", "She runs a small company.", "manages", "manage"),
    ],
)
def test_the_sentence_settles_sense_pos_and_form(english, word, context, fitting, unfitting):
    found = words(english.synonyms(word, 4, context=context, min_confidence=0))
    assert (not fitting or fitting in found) and unfitting not in found


def test_senses_are_weighed_by_the_sentence(english):
    text = "The bank raised its rates. We fished from the bank of the river."
    first, second = (english.senses("bank", context=text, at=at) for at in (None, 46))
    assert "financial" in first[0].definition and "sloping land" in second[0].definition
    assert sum(sense.confidence for sense in second) == pytest.approx(1)
    assert {sense.pos for sense in english.senses("bank", "verb", context=text)} == {"verb"}
    for options in ({"at": 46}, {"sense": second[0].id}):
        parents = words(english.hypernyms("bank", context=text, **options))
        assert "slope" in parents and not {"institution", "company"} & {*parents}


def test_a_name_gets_no_answers_of_the_word_that_it_looks_like(english):
    assert english.synonyms("Bill", context="Yesterday Bill went home early.") == []


def test_a_pair_has_one_confidence_in_a_sentence_too(english):
    context = "The prices rose sharply last year."
    for relation in ("synonym", "antonym"):
        found = english.related("rose", relation, 3, context=context, min_confidence=0)
        assert english.related("rose", relation, context=context, among=words(found)) == [
            (word, pytest.approx(confidence, abs=1e-4), source)
            for word, confidence, source in found
        ]
        best, confidence, _ = found[0]
        compared = english.compare("rose", best, context=context)
        assert compared[relation] == pytest.approx(confidence, abs=1e-4)


def test_a_batch_answers_as_single_queries_do(english):
    asked = [
        ("bright", "She is a bright student.", None),
        ("bright", None, None),
        ("fair", "A fair price is a fair start.", 18),
        ("zzzzq", "It is zzzzq.", None),
        ("not good", "This is not good.", 8),
        ("beach mats", "Bring two beach mats.", None),
    ]
    spellings, contexts, offsets = zip(*asked, strict=True)
    batch = english.related_many(spellings, "synonym", contexts=iter(contexts), at=offsets)
    for (word, context, at), found in zip(asked, batch, strict=True):
        (single,) = english.related_many([word], "synonym", context=context, at=at)
        assert found == [(w, pytest.approx(c, abs=1e-4), source) for w, c, source in single]


def test_only_the_sentence_of_a_long_text_counts(english):
    sentence, filler = "She is a bright student.", "The lamp lit the room. " * 50_000
    alone = english.synonyms("bright", context=sentence)
    assert english.synonyms("bright", context=f"{filler}{sentence} {filler}") == alone
    endless = "and so on " * 50_000
    assert english.synonyms("bright", context=f"{endless}a bright student {endless}")


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"context": "A brightly lit room."}, "'bright' is not in its context 'A brightly"),
        ({"context": ""}, "is not in its context"),
        ({"context": "A bright day.", "at": 9}, "not at offset 9"),
        ({"context": "A bright day.", "at": 10**6}, "not at offset"),
        ({"context": "A bright day.", "at": -1}, "at is -1"),
        ({"context": 5}, "as a string"),
        ({"at": 3}, "give the context too"),
        ({"contexts": "A bright day."}, "as a list"),
        ({"contexts": []}, "as many contexts"),
        ({"contexts": ["bright", "bright"]}, "as many contexts"),
    ],
)
def test_a_wrong_context_is_named(english, options, problem):
    with pytest.raises(LexrelError, match=problem):
        english.related_many(["bright"], "synonym", **options)


def test_the_error_survives_another_process(english):
    with pytest.raises(ContextError) as caught:
        english.senses("bank", context="No such word.")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@given(st.text(st.characters(), max_size=300), st.text(st.characters(), max_size=300))
def test_any_text_around_a_word_can_be_read(english, before, after):
    found = english.senses("light", context=f"{before} light {after}", at=len(before) + 1)
    assert sum(sense.confidence for sense in found) == pytest.approx(1)


def test_the_encoder_ignores_the_rest_of_its_batch():
    encoder = shipped.shipped_encoder()
    own = Occurrence("We sat on the bank.", (14, 18))
    others = [Occurrence("They ran to the SHOP!", (5, 8)), own._replace(span=(3, 6))]
    alone, together = encoder.read_in_place([own]), encoder.read_in_place([*others, own])
    for a, b in zip(alone, together, strict=True):
        np.testing.assert_allclose(a[0], b[-1], atol=1e-4)


def test_saved_models_keep_their_encoder(english, tmp_path):
    """Users' models record this checksum. A new encoder has to ship beside this one."""
    assert shipped.shipped_encoder().commit == "c14f1b96"
    recipe = replace(english.tables.open_vocabulary, revision="00000000")
    with pytest.raises(LexrelError, match="needs version 00000000"):
        lexrel.Model(replace(english.tables, open_vocabulary=recipe)).hypernyms("beach mats")
    (tmp_path / "cut.onnx").write_bytes(shipped.FILE.read_bytes()[:1000])
    with pytest.raises(lexrel.FileError, match="install lexrel again"):
        shipped.ShippedEncoder(tmp_path / "cut.onnx")


def test_the_encoder_loads_only_when_it_is_needed_and_needs_no_torch():
    code = """if True:
        import sys, lexrel
        model = lexrel.load()
        model.antonyms("frugal"), model.synonyms("not good"), model.synonyms("Cafés,")
        assert not {"onnxruntime", "rapidfuzz"} & {*sys.modules}
        model.synonyms("bright", context="A bright student.")
        assert "onnxruntime" in sys.modules and "torch" not in sys.modules
    """
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_forked_worker_can_read_too():
    """As those of PyTorch's DataLoader are, after the encoder has been loaded."""
    code = """if True:
        import multiprocessing, lexrel
        def first(text):
            return next(lexrel.augment([text], "antonym"))
        expected = first("The room was small.")
        with multiprocessing.get_context("fork").Pool(2) as pool:
            assert pool.map(first, ["The room was small."] * 20) == [expected] * 20
    """
    subprocess.run([sys.executable, "-c", code], check=True, timeout=120)


def test_senses_that_are_laid_over_are_recognised(english, write):
    model = english.with_lexicon(lexrel.read_lexicon(write("m.ttl", MERCURIES)))
    for context, parent in (
        ("A probe orbits Mercury.", "planet"),
        ("Mercury is a toxic liquid metal.", "element"),
    ):
        found = model.senses("mercury", context=context)
        own = next(sense.id for sense in found if sense.id.startswith("urn:"))
        assert model.hypernyms("mercury", 1, sense=own, context=context)[0].word == parent


def test_the_command_reads_contexts(cli, write):
    said = cli("synonyms", "bright", "--context", "She is a bright student.", "--json").stdout
    assert "smart" in [match["word"] for match in json.loads(said)["matches"]]
    assert "sloping" in cli("senses", "bank", "--context", "We sat on the bank.").stdout[:80]
    clean = "runs\tShe runs, I think, a small company.\nfair\tA fair price is a fair start.\t18\n"
    saved = 'Word;Sentence\r\nruns;"She runs, I think, a small company."\r\n;\r\n'
    first = cli("synonyms", "--contexts", "-", "--tsv", input=clean).stdout
    assert "manages" in first and first.splitlines()[0].endswith("\tcontext")
    assert first.startswith(cli("synonyms", "--contexts", write("c.csv", saved), "--tsv").stdout)
    failed = cli("synonyms", "--contexts", write("bad.tsv", clean + "cat\tA dog.\n"), code=1)
    assert "bad.tsv, line 3: 'cat' is not in its context" in failed.stderr


PAIRS = {
    "synonym": [("bright", "shiny"), ("bright", "clever"), ("big", "large"), ("buy", "purchase")],
    "antonym": [("hot", "cold"), ("big", "small"), ("buy", "sell"), ("bright", "dark")],
    "hypernym": [
        *((kind, "drink") for kind in ("beer", "tea", "coffee", "cola")),
        *((kind, "furniture") for kind in ("sofa", "desk", "bed", "shelf")),
    ],
}


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    lexicon = Lexicon()
    for relation, pairs in PAIRS.items():
        lexicon |= Lexicon.from_pairs(pairs, relation)
    path = tmp_path_factory.mktemp("own") / "model"
    lexrel.train(lexicon, vectors="lexrel:english").save(path)
    return lexrel.load(path)


def test_a_model_on_the_shipped_encoder_takes_phrases(own):
    assert words(own.hypernyms("iced lemonade", 1, min_confidence=0)) == ["drink"]
    assert words(own.hypernyms("leather armchair", 1, min_confidence=0)) == ["furniture"]
    assert "xqzvbn" not in own and own.suggest("cofee") == ["coffee"]
    assert own.suggest("refridgerator")[0] == "refrigerator"


def test_a_model_on_the_shipped_encoder_takes_contexts(own):
    def first(word, context):
        return own.synonyms(word, 1, context=context)[0][:2]

    assert first("bright", "She is a bright student.") == ("clever", 1)
    assert first("bright", "Polish the brass until it is bright.") == ("shiny", 1)
    assert first("bought", "We bought a house.") == ("purchased", 1)
    assert [*lexrel.augment(["We bought a house."], "antonym", own)] == ["We sold a house."]


def test_own_senses_are_told_apart_by_their_parents(write):
    model = lexrel.train(lexrel.read_lexicon(write("m.ttl", MERCURIES)), vectors="lexrel:english")
    sentences = ["A probe now orbits Mercury.", "The fish is full of toxic mercury."]
    found = model.related_many(["mercury"] * 2, "hypernym", 1, contexts=sentences)
    assert [own[0].word for own in found] == ["planet", "element"]


def test_other_vectors_can_read_and_learn_from_sentences(english):
    spellings = [word for word in english.words[:1500] if word.isalpha() and word.islower()]
    vectors = lexrel.Vectors(spellings, np.array([english.vector(word) for word in spellings]))
    lexicon = Lexicon.from_pairs(PAIRS["synonym"] + [("small", "little")], "synonym")
    judged = [
        Judgement(word, "synonym", other, grade, context=f"It was a {word} day.")
        for word, right in (("great", "good"), ("terrible", "bad"), ("huge", "big"))
        for other, grade in ((right, 1), ("table", 0), ("water", 0))
    ]
    with pytest.raises(LexrelError, match="set reads_context"):
        lexrel.train(lexicon, vectors=vectors, judgements=judged)
    settings = Settings(reads_context=True)
    model = lexrel.train(lexicon, None, vectors, "we-t", settings=settings, judgements=judged)
    among = ["water", "good", "table"]
    found = model.synonyms("wonderful", among=among, context="It was a wonderful day.")
    assert found[0].word == "good" and model.tables.scorer.in_context
    assert model.similarity("very large", "big") > 0.5


def test_a_model_without_the_encoder_says_how_to_get_it(model):
    with pytest.raises(LexrelError, match="--vectors lexrel:english"):
        model.synonyms(model.words[0], context=model.words[0])
    with pytest.raises(LexrelError, match="reads only English"):
        lexrel.train(
            Lexicon.from_pairs([("heiß", "kalt")], "antonym"), None, "lexrel:english", language="de"
        )

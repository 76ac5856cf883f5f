"""One contract for every method, and what training does with poor inputs."""

import shutil
from pathlib import Path

import numpy as np
import pytest
import world
from world import UNLISTED_MEMBER, UNLISTED_POLE_WORD, kind, member, pole

import lexrel
from lexrel import Lexicon, LexrelError, Settings, train


def polarity_accuracy(model, number):
    """How often a word's opposite is chosen over its synonym and a word of another scale."""
    right = 0
    for scale in range(world.SCALES):
        choices = [pole(scale, 0, 0), pole(scale - 1 if scale else 1, 1, 0), pole(scale, 1, 0)]
        right += model.antonyms(pole(scale, 0, number), 1, among=choices)[0].word == choices[2]
    return right / world.SCALES


def hypernym_accuracy(model):
    words = [member(number, UNLISTED_MEMBER) for number in range(world.KINDS)]
    answers = model.related_many(words, "hypernym", 1, min_confidence=0)
    return np.mean([matches[0].word == kind(number) for number, matches in enumerate(answers)])


@pytest.mark.parametrize("preset", [None, "paper"])
def test_we_t_infers_pairs_that_the_lexicon_lacks(preset):
    model = train(world.lexicon(), method="we-t", preset=preset, settings=Settings(threads=1))
    assert polarity_accuracy(model, 2) > 0.9
    assert (
        model.similarity(pole(0, 0, 2), pole(0, 1, 0))
        < -0.5
        < 0.5
        < model.similarity(pole(0, 0, 2), pole(0, 0, 0))
    )
    assert pole(0, 0, UNLISTED_POLE_WORD) not in model


def test_vectors_carry_both_kinds_of_relation_to_unlisted_words(model):
    assert polarity_accuracy(model, UNLISTED_POLE_WORD) > 0.9
    assert hypernym_accuracy(model) > 0.9
    assert model.related(kind(3), "hyponym", 6, min_confidence=0)[-1].word == member(
        3, UNLISTED_MEMBER
    )


@pytest.mark.parametrize("method", [None, ["we-td", "wrae"]])
def test_a_corpus_does_so_too(method):
    model = train(world.lexicon(), world.corpus(), method=method, settings=Settings(threads=1))
    assert polarity_accuracy(model, UNLISTED_POLE_WORD) > 0.8
    assert hypernym_accuracy(model) > 0.8


def test_we_d_takes_opposites_for_neighbours():
    settings = Settings(subsample=1.0, dimensions=32)
    model = train(Lexicon(), world.corpus(), method="we-d", settings=settings)
    opposite, unrelated = (
        np.mean([model.similarity(pole(s, 0, 0), pole(s - shift, 1, 0)) for s in range(1, 30)])
        for shift in (0, 1)
    )
    assert opposite > unrelated + 0.2


@pytest.mark.parametrize("method", ["proj", "proj-l2", "wrae-y", "wrae"])
@pytest.mark.parametrize("clusters", [1, 2, 0])
def test_projection_methods(method, clusters):
    model = train(
        world.lexicon(),
        vectors=world.vectors(),
        method=method,
        settings=Settings(clusters=clusters),
    )
    assert hypernym_accuracy(model) > (0.8 if clusters else 0.4)
    assert model.info["predicts"] == ["hypernym", "hyponym", "sibling"]


def test_one_thread_and_one_seed_give_the_same_file(tmp_path):
    for name, seed in [("a", 1), ("b", 1), ("c", 2)]:
        options = {"seed": seed, "settings": Settings(threads=1, map_steps=20, ranker_steps=20)}
        train(world.lexicon(), world.corpus(), method=["we-td", "ranker"], **options).save(
            tmp_path / name
        )
    a, b, c = ((tmp_path / name).read_bytes() for name in "abc")
    assert a == b != c


def test_confidence_follows_accuracy(model):
    words = [member(number, UNLISTED_MEMBER) for number in range(world.KINDS)]
    found = model.related_many(words, "hypernym", min_confidence=0)
    right, wrong = (
        np.mean(
            [
                m.confidence
                for n, ms in enumerate(found)
                for m in ms
                if (m.word == kind(n)) == wanted
            ]
        )
        for wanted in (True, False)
    )
    assert right > 0.7 and wrong < 0.1


def test_own_relations_have_a_direction_unless_symmetric():
    treats, rhymes = Lexicon.from_pairs([("pill", "pain")], "Treats"), [("cat", "hat")]
    model = train(treats | Lexicon.from_pairs(rhymes, "rhymes", symmetric=True))
    assert model.related("pain", "treats") == []
    assert model.related("pain", "treats", reverse=True)[0].word == "pill"
    assert model.related("hat", "rhymes")[0].word == "cat"


def test_a_tiny_cyclic_lexicon_trains_what_it_can_and_says_what_it_cannot():
    cycle = Lexicon.from_pairs(
        [(kind(0), kind(1)), (kind(1), kind(0)), ("novector", kind(0))], "hypernym"
    )
    model = train(cycle, vectors=world.vectors())
    assert model.hypernyms("novector") == [(kind(0), 1, "lexicon")]
    notes = " ".join(model.info["notes"])
    assert "no antonyms" in notes and "both directions" in notes and "rough" in notes
    with pytest.raises(lexrel.UnknownRelationError, match="it has hypernym, hyponym"):
        model.antonyms(kind(0))


def test_candidates_limit_predictions():
    allowed = [kind(number) for number in range(5)]
    model = train(world.lexicon(), vectors=world.vectors(), method="wrae", candidates=allowed)
    assert {m.word for m in model.hypernyms(member(9, UNLISTED_MEMBER), min_confidence=0)} == set(
        allowed
    )


def test_gensim_vectors_and_fewer_dimensions():
    keyed = pytest.importorskip("gensim.models").KeyedVectors(world.DIMENSIONS)
    keyed.add_vectors(world.vectors().words, world.vectors().matrix)
    model = train(
        world.lexicon(), vectors=keyed, method="wrae", settings=Settings(base_dimensions=24)
    )
    assert model.info["base_dimensions"] == 24 and hypernym_accuracy(model) > 0.8


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"lexicon": Lexicon()}, "is empty"),
        ({"vectors": lexrel.Vectors(["other"], np.ones((1, 3)))}, "no word of the lexicon"),
        ({"method": "we-td"}, "give --corpus"),
        ({"method": "wrae"}, "give --vectors"),
        ({"method": ["we-t", "neural"]}, "at most one"),
        ({"preset": "best"}, "no preset"),
        ({"corpus": "missing/*.txt"}, "names no file"),
        ({"corpus": [""]}, "next to no words"),
    ],
)
def test_bad_inputs(arguments, message):
    with pytest.raises(LexrelError, match=message):
        train(**{"lexicon": world.lexicon()} | arguments)


@pytest.mark.parametrize("wrong", [{"dimensions": 0}, {"epochs": 1.5}, {"alpha": float("nan")}])
def test_bad_settings(wrong):
    with pytest.raises(LexrelError, match=next(iter(wrong))):
        Settings(**wrong)


def test_words_spelled_like_listed_opposites_are_no_synonyms():
    """The vectors put each word right beside its negation, which only spelling tells apart."""
    vectors, rng = world.vectors(), np.random.default_rng(0)
    stems = [member(number, 0) for number in range(world.KINDS)]
    twins = vectors.lookup(stems) + 0.2 * rng.normal(size=(len(stems), world.DIMENSIONS))
    vectors = lexrel.Vectors(
        [*vectors.words, *("un" + stem for stem in stems)], np.vstack([vectors.matrix, twins])
    )
    listed, unlisted = stems[:40], stems[40:]
    lexicon = world.lexicon() | Lexicon.from_pairs([(s, "un" + s) for s in listed], "antonym")
    model = train(lexicon, vectors=vectors, method="we-t", settings=Settings(threads=1))
    for relation, wanted in (("antonym", True), ("synonym", False)):
        found = model.related_many(unlisted, relation, 1, min_confidence=0)
        first = [matches[0].word == "un" + s for s, matches in zip(unlisted, found, strict=True)]
        assert np.mean(np.equal(first, wanted)) > 0.8


def test_an_install_with_nowhere_to_keep_compiled_code_trains(tmp_path, cli, write):
    """Files stand where the caches would go, which stops even a superuser."""
    package = tmp_path / "site" / "lexrel"
    skipped = shutil.ignore_patterns("__pycache__", "*.lexrel")
    shutil.copytree(Path(lexrel.__file__).parent, package, ignore=skipped)
    for folder in {path.parent for path in package.rglob("*.py")}:
        (folder / "__pycache__").touch()
    home = str(write("home", ""))
    environment = {"PYTHONPATH": str(package.parent), "HOME": home, "XDG_CACHE_HOME": home}
    pairs = write("pairs.csv", "hot,cold\nwarm,cold\n")
    cli("train", "--lexicon", f"antonym={pairs}", "-o", "model", env=environment)
    assert lexrel.load(tmp_path / "model").similarity("hot", "cold") < 0


def test_new_words_are_the_answers_that_the_lexicon_lacks(model):
    listed, word = set(world.lexicon().words), member(3, 0)
    assert model.hypernyms(word, 1)[0].word in listed
    found = model.hypernyms(word, 20, min_confidence=0, new_words=True)
    assert len(found) == 20 and listed.isdisjoint(match.word for match in found)
    among = [kind(3), member(3, UNLISTED_MEMBER)]
    assert [m.word for m in model.hypernyms(word, among=among, new_words=True)] == among[1:]

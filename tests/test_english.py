"""What users expect of the shipped model."""

import pytest
from english.wordnets import COARSE_WORD

from lexrel.storage.file import SHIPPED


def words(matches):
    return [match.word for match in matches]


def test_size(english):
    assert sum(file.stat().st_size for file in SHIPPED.parent.iterdir()) <= 90e6
    assert english.info["words"] >= 150_000
    assert set(english.info["predicts"]) == {
        "antonym",
        "synonym",
        "hypernym",
        "hyponym",
        "part_of",
        "has_part",
        "sibling",
    }


@pytest.mark.parametrize(
    ("word", "opposite"),
    [
        ("day", "night"),
        ("mother", "father"),
        ("frugal", "wasteful"),
        ("bullish", "bearish"),
        ("cried", "laughed"),
        ("taller", "shorter"),
        ("winners", "losers"),
        ("gave up", "kept"),
    ],
)
def test_opposites_in_the_querys_form(english, word, opposite):
    assert opposite in words(english.antonyms(word))


def test_words_outside_the_vocabulary_are_read_from_their_parts(english):
    assert not {"cashew yogurt", "unfollowable"} & set(english.words)
    assert "yogurt" in words(english.hypernyms("cashew yogurt"))
    assert english.similarity("unscrollable", "scrollable") < 0


@pytest.mark.parametrize("word", ["spoon", "oxygen", "giraffe", "xqzvbn"])
def test_no_opposite_no_answer(english, word):
    assert english.related_many([word], "antonym") == [[]]


def test_pos_narrows_the_answers(english):
    assert "heavy" in words(english.antonyms("light", pos="adj"))
    assert "heavy" not in words(english.antonyms("light", pos="verb", min_confidence=0))


def test_similarity_is_signed(english):
    assert english.similarity("hot", "cold") < -0.5 < english.similarity("hot", "giraffe") < 0.3
    assert english.similarity("big", "large") > 0.7
    assert not {"worst", "bad"} & set(words(english.synonyms("finest")))


@pytest.mark.parametrize(
    ("word", "alike"), [("gorgeous", "beautiful"), ("moist", "wet"), ("toxic", "poisonous")]
)
def test_a_word_with_opposites_gets_no_near_synonym_among_them(english, word, alike):
    found = words(english.antonyms(word))
    assert found and alike not in found


def test_a_class_such_as_the_numbers_is_no_side_of_a_scale(english):
    assert all(match.confidence < 0.5 for match in english.antonyms("seven"))


def test_inflections_are_real_ones(english):
    assert not {"most okay", "most ok"} & set(words(english.synonyms("finest")))
    assert "unseed" not in words(english.antonyms("seen", 100, min_confidence=0))


def test_any_k_is_quick(english):
    assert english.antonyms("hot", 10**15)[:3] == [
        (word, pytest.approx(confidence, abs=1e-3), source)
        for word, confidence, source in english.antonyms("hot", 3)
    ]


def test_new_words_are_in_the_lexicon_in_no_spelling(english):
    assert english.related("tea", "sibling", new_words=True) == []
    assert english.hypernyms("stout", new_words=True, min_confidence=0) == []  # such as hot-dog


@pytest.mark.parametrize(
    ("word", "relation", "obvious", "embarrassing"),
    [
        ("small", "synonym", "little", "low"),
        ("price", "synonym", "cost", "Mary Leontyne Price"),
        ("money", "synonym", "cash", "dough"),
        ("color", "synonym", "hue", "colour"),
        ("left", "antonym", "right", "center"),
        ("lender", "antonym", "borrower", "bank"),
        ("lion", "hypernym", "animal", "celebrity"),
        ("podcast", "hypernym", "show", "pod"),
        ("bicycle", "has_part", "wheel", "tandem"),
        ("fruit", "hyponym", "apple", "achene"),
    ],
)
def test_first_answers_are_everyday_ones(english, word, relation, obvious, embarrassing):
    found = words(english.related(word, relation, 5))
    assert obvious in found and embarrassing not in found


@pytest.mark.parametrize(
    ("word", "relation"), [("Einstein", "has_part"), ("honesty", "part_of"), ("quickly", "hyponym")]
)
def test_nothing_where_a_relation_does_not_apply(english, word, relation):
    assert english.related(word, relation) == []


def test_no_ordinary_word_gets_a_coarse_answer(english):
    asked = ["woman", "buttocks", "nonsense", "rooster", "angry", "urinate", "mistake", "dog"]
    for relation in english.relations:
        found = english.related_many(asked, relation, 50, min_confidence=0)
        assert not [m.word for own in found for m in own if COARSE_WORD.search(m.word)]
    assert "ass" in words(english.synonyms("buttocks", 50, any_register=True))

"""What users expect of the shipped model."""

import pytest

from lexrel.query.model import SHIPPED


def words(matches):
    return [match.word for match in matches]


def test_size(english):
    assert SHIPPED.stat().st_size <= 40e6 and english.info["words"] >= 150_000
    assert set(english.info["predicts"]) == {
        "antonym",
        "synonym",
        "hypernym",
        "hyponym",
        "part_of",
        "has_part",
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
        ("gave up", "continued"),
    ],
)
def test_opposites_in_the_querys_form(english, word, opposite):
    assert opposite in words(english.antonyms(word))


def test_words_outside_the_vocabulary_are_read_from_their_parts(english):
    assert not {"oat milk", "unfollowable"} & set(english.words)
    assert "milk" in words(english.hypernyms("oat milk"))
    assert english.similarity("unscrollable", "scrollable") < 0


@pytest.mark.parametrize("word", ["table", "oxygen", "giraffe", "xqzvbn"])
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

"""Whatever a person types, and the forms that come back."""

import pytest

import lexrel
from lexrel.language.words import fold


def words(matches):
    return [match.word for match in matches]


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("café", "cafe"),
        ("nai\u0308ve", "naive"),
        ("rosé wine", "rose wine"),
        ('"hot,"', "hot"),
        ("\u201cHot!\u201d", "hot"),
        ("(bigger)", "bigger"),
        ("teacher\u2019s", "teacher"),
        ("don\u2019t", "don't"),
        ("rock & roll", "rock and roll"),
    ],
)
def test_punctuation_and_accents_make_no_difference(english, typed, plain):
    assert english.synonyms(typed) == english.synonyms(plain) != []


def test_accents_matter_in_other_languages():
    pairs = lexrel.Lexicon.from_pairs([("schon", "bereits")], "synonym")
    assert "schön" not in lexrel.train(pairs, language="de")


@pytest.mark.parametrize(
    ("phrase", "parent"),
    [
        ("beach mats", "mats"),
        ("air fryer", "appliance"),
        ("oat milk latte", "latte"),
        ("iPhone 15 case", "case"),
        ("Nespresso capsule", "capsule"),
        ("a person who repairs violins", "person"),
        ("Frosting & Icing", "topping"),
    ],
)
def test_phrases(english, phrase, parent):
    assert parent in words(english.hypernyms(phrase, 5, min_confidence=0))


@pytest.mark.parametrize(
    ("text", "word", "opposite"),
    [
        ("not good", "good", "bad"),
        ("Not very happy.", "happy", "sad"),
        ("no hope", "hope", "despair"),
        ("isn't working", "working", "failing"),
    ],
)
def test_negation_exchanges_synonyms_and_opposites(english, text, word, opposite):
    alike, opposed = english.synonyms(text), english.antonyms(text)
    assert opposite in words(alike) and word not in words(alike)
    assert opposed[0].word == word and opposite not in words(opposed)
    assert english.hypernyms(text) == english.senses(text) == []
    assert english.similarity(text, word) < 0 < english.similarity(text, opposite)
    for relation, (answer, confidence, _) in (("synonym", alike[0]), ("antonym", opposed[0])):
        assert english.compare(text, answer)[relation] == pytest.approx(confidence, abs=1e-4)
    assert english.antonyms(word, among=[text])[0].confidence > 0.9
    assert english.compare(text, text)["synonym"] == 1


def test_two_negations_cancel(english):
    assert english.compare("not big", "not large")["synonym"] > 0.9


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("definately", "definitely"),
        ("recieve", "receive"),
        ("seperate", "separate"),
        ("occured", "occurred"),
        ("untill", "until"),
        ("happyness", "happiness"),
        ("enviroment", "environment"),
        ("Wierd", "weird"),
        ("wensday", "Wednesday"),
        ("dark choclate", "dark chocolate"),
    ],
)
def test_a_misspelling_is_unknown_and_gets_its_spelling(english, typed, meant):
    assert english.suggest(typed)[0] == meant and english.suggest(meant) == [meant]
    with pytest.raises(lexrel.UnknownWordError, match=f"did you mean '{meant}'") as caught:
        english.antonyms(typed)
    assert caught.value.suggestions[0] == meant


@pytest.mark.parametrize("word", ["underbake", "snackable", "unscrollable", "learnt", "TVs"])
def test_a_rare_or_new_word_is_no_misspelling(english, word):
    assert word in english


@pytest.mark.parametrize(
    "text", ["xqzvbn", "blue xqzvk", "xqzvk chair", "chair blorp", "?!", "12 34", "dog++"]
)
def test_gibberish_stays_unknown(english, text):
    assert text not in english


def test_the_command_suggests_the_spelling(cli):
    assert "did you mean 'definitely'?" in cli("antonyms", "definately", code=1).stderr


@pytest.mark.parametrize(
    ("word", "silly"),
    [
        ("bigger", "more little"),
        ("later", "more middle"),
        ("his", "hellos"),
        ("am", "americium"),
        ("as", "arsenic"),
        ("shoes", "place"),
        ("tools", "equipments"),
        ("lighter", "more weightless"),
        ("days", "period of times"),
    ],
)
def test_no_silly_reading_or_form(english, word, silly):
    for relation in ("synonym", "antonym", "hypernym"):
        assert silly not in words(english.related(word, relation))


def test_every_answer_to_a_common_word_is_a_form_that_the_model_can_look_up(english):
    vocabulary, inflections = english.tables.vocabulary, english.tables.inflections
    common = english.words[:3000:8]
    asked = {
        form for word in common for form in [word, *inflections.table(word, vocabulary).values()]
    }
    for relation in ("synonym", "antonym", "hypernym", "hyponym"):
        found = english.related_many(sorted(asked), relation, min_confidence=0)
        for answer in {match.word for matches in found for match in matches}:
            is_entry = answer in map(vocabulary.__getitem__, vocabulary.variants(answer))
            assert is_entry or inflections.analyse(fold(answer), vocabulary), answer


def test_names_and_phrases_inflect_only_as_they_can(english):
    def form(word, name):
        return english.tables.inflections.inflect(word, name, english.tables.vocabulary)

    assert form("Mother Goose", "noun:plural") is form("Battle of Okinawa", "verb:past") is None
    assert form("period of time", "noun:plural") == "periods of time"
    assert form("give up", "verb:participle") == "given up"
    assert form("pan roast", "verb:ing") == "pan roasting"

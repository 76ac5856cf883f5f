"""What the explorer is given to show. `test_explorer` checks the page in a browser."""

import pytest
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st
from test_senses import MERCURIES

import lexrel
from lexrel import Lexicon
from lexrel.server.app import create_app


def views_of(model):
    client = TestClient(create_app(model))

    def view(name, **parameters):
        response = client.get(f"/views/{name}", params=parameters)
        assert response.status_code == 200, response.text
        return response.json()

    return view


def taxonomy(*pairs):
    return Lexicon.from_pairs([pair.split(">") for pair in pairs], "hypernym")


def paths(section):
    return [">".join(step["word"] for step in path) for path in section["paths"]]


def answers(section):
    return {group["relation"]: [m["word"] for m in group["matches"]] for group in section["groups"]}


@pytest.fixture(scope="module")
def view(english):
    return views_of(english)


def test_a_word_has_its_senses_in_order_and_the_rare_ones_last(view, english):
    sections = view("word", word="bank")["sections"]
    assert [own["sense"]["id"] for own in sections] == [s.id for s in english.senses("bank")]
    are_rare = [own["is_rare"] for own in sections]
    assert are_rare == sorted(are_rare) and set(are_rare) == {False, True}
    assert paths(sections[0])[0].startswith("financial institution>institution>")
    assert paths(sections[1])[0].startswith("slope>") and "shore" in answers(sections[1])["synonym"]
    first = view("word", word="bank", sense=sections[-1]["sense"]["id"])["sections"][0]
    assert first["sense"] == sections[-1]["sense"] and not first["is_rare"]


def test_only_listed_answers_follow_those_of_the_command(view, english):
    (section,) = view("word", word="unscrollable")["sections"]
    expected = [match.word for match in english.antonyms("unscrollable")]
    assert answers(section)["antonym"] == expected
    assert len(english.antonyms("unscrollable", 100)) > len(expected)
    assert len(answers(view("word", word="dog")["sections"][0])["hyponym"]) > 30


def test_an_inflected_word_names_its_headword(view):
    sections = view("word", word="happier")["sections"]
    assert {own["form_of"] for own in sections} == {"happy"} and not sections[0]["paths"]


@pytest.mark.parametrize(
    ("pairs", "expected"),
    [
        (["a>b", "b>c", "b>d"], ["b>c", "b>d"]),
        (["a>b", "b>c", "a>c"], ["b>c"]),
        (["a>b", "b>c", "c>a"], ["b>c"]),
    ],
)
def test_paths_fork_and_end(pairs, expected):
    (section,) = views_of(lexrel.train(taxonomy(*pairs)))("word", word="a")["sections"]
    assert sorted(paths(section)) == expected


def test_a_path_stays_in_its_concept(write):
    view = views_of(lexrel.train(lexrel.read_lexicon(write("scheme.ttl", MERCURIES))))
    (section,) = view("word", word="amalgam")["sections"]
    assert paths(section) == ["Mercury>element"] and section["paths"][0][0]["sense"] == "urn:metal"
    both = view("word", word="mercury")["sections"]
    assert [paths(own) for own in both] == [["element"], ["planet"]]


def test_a_lexicon_laid_over_the_model_comes_first(english):
    own = taxonomy("kombucha>fizzpop", "fizzpop>house special")
    own |= Lexicon.from_pairs([("kombucha", "thirst")], "treats")
    view = views_of(english.with_lexicon(own))
    (section,) = view("word", word="kombucha")["sections"]
    assert paths(section)[0] == "fizzpop>house special" and paths(section)[1].startswith("tea>")
    assert answers(section)["treats"] == ["thirst"]


@pytest.mark.parametrize(
    ("a", "b", "answer"),
    [
        ("apples", "pears", "apples and pears are two kinds of fruit"),
        ("fry", "boil", "fry and boil are two ways to cook"),
        ("Paris", "London", "Paris and London are each a capital"),
        ("animal", "dog", "dog is a kind of animal"),
        ("car", "wheel", "wheel is part of car"),
        ("car", "idea", "car and idea have no clear relation"),
        ("dog", "dogs", "dog and dogs are forms of one word"),
        ("hot", "Hot", "hot and Hot are the same word"),
    ],
)
def test_a_pair_gets_one_plain_answer(view, a, b, answer):
    assert view("pair", a=a, b=b)["answer"] == answer


def test_an_answer_under_the_threshold_is_doubtful(view, english):
    threshold = english.info["min_confidence"]["sibling"]
    assert english.compare("hammer", "saw")["sibling"] < threshold
    assert view("pair", a="hammer", b="saw")["is_doubtful"]
    assert not view("pair", a="tea", b="coffee")["is_doubtful"]


def test_a_pair_that_is_certain_in_two_relations_is_not_doubtful(english):
    pair = [("wheel", "car")]
    own = Lexicon.from_pairs(pair, "part_of") | Lexicon.from_pairs(pair, "drives")
    found = views_of(english.with_lexicon(own))("pair", a="wheel", b="car")
    assert found["relation"] in ("part_of", "drives") and not found["is_doubtful"]


def test_a_sentence_gives_what_fits_at_the_picked_word(view, english):
    text = "🙂 The bank was shut, so we sat on the bank of the river."
    at = text.rindex("bank")
    found = view("sentence", text=text, at=at)
    assert "".join(piece["text"] for piece in found["pieces"]) == text
    assert found["picked"]["sense"]["definition"].startswith("sloping")
    expected = [match.word for match in english.synonyms("bank", context=text, at=at)]
    assert answers(found["picked"])["synonym"] == expected != []


def test_a_phrase_that_was_put_in_stays_picked(view):
    edit = {"text": "They gave up the plan.", "at": 5, "length": 7}
    found = view("sentence", **edit)
    assert found["picked"]["word"] == "gave up" and {"text": "gave up", "at": 5} in found["pieces"]


def test_a_misspelling_in_a_sentence_can_be_corrected(view):
    picked = view("sentence", text="Definately not.", at=0)["picked"]
    assert [choice["edit"]["text"] for choice in picked["corrections"]] == ["Definitely not."]


def test_a_model_that_reads_no_context_answers_for_the_word_alone():
    view = views_of(lexrel.train(Lexicon.from_pairs([("big", "ample")], "synonym")))
    found = view("sentence", text="A big room", at=2)
    (choice,) = found["picked"]["groups"][0]["matches"]
    assert choice["edit"]["text"] == "An ample room" and not found["reads_context"]


PARTS = ["don't", "Ice", "cream", "not", "I", "café", "e\u0301", "İ", "x_y", "2nd", "🙂", *" -'.\n"]


@given(st.lists(st.sampled_from(PARTS), max_size=8).map("".join))
def test_every_word_of_any_text_can_be_picked(view, text):
    pieces = view("sentence", text=text)["pieces"]
    assert "".join(piece["text"] for piece in pieces) == text
    for piece in pieces:
        if piece["at"] is not None:
            assert view("sentence", text=text, at=piece["at"])["picked"]["word"] == piece["text"]

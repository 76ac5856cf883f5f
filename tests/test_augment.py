"""`augment`, with the shipped model and with pairs laid over it, whose replacements are certain."""

import json
import pickle
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexrel
from lexrel import Lexicon, LexrelError, augment

SENTENCES = [
    "The staff were friendly and the room was very clean.",
    "She quickly bought two huge boxes.",
    "Prices rose sharply after the announcement.",
]


@pytest.fixture(scope="module")
def swap(english):
    """Replaces only by these pairs."""
    pairs = [("huge", "enormous"), ("frank", "honest"), ("buy", "purchase"), ("bill", "invoice")]
    pairs += [("high", "lofty"), ("job", "employment"), ("rely", "count on")]
    model = english.with_lexicon(Lexicon.from_pairs(pairs, "synonym"))
    return lambda text: next(augment([text], model=model, min_confidence=1))


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("It is a huge dog.", "It is an enormous dog."),
        ("An enormous dog barked.", "A huge dog barked."),
        ('A "frank" reply came.', 'An "honest" reply came.'),
        ("Huge dogs bark.", "Enormous dogs bark."),
        ("WHAT A HUGE DOG!", "WHAT AN ENORMOUS DOG!"),
        ("She  has bought milk,\tI think. ", "She  has purchased milk,\tI think. "),
        ("We paid the bills.", "We paid the invoices."),
    ],
)
def test_the_replacement_is_fitted_in(swap, given, expected):
    result = swap(given)
    old, new, at, confidence = result.replacement
    assert result == expected and result.original == given and confidence == 1
    assert result[at : at + len(new)] == new and old in given


@pytest.mark.parametrize(
    "text",
    [
        "We met Frank and Bill there.",
        "Frank Miller was there.",
        "See https://example.com/huge/dog or #huge or huge@example.com or `huge` or {huge}.",
        "She is in high school.",
        "He found a job.",
        "They rely on us.",
        "It is what it is.",
        "",
        "   ",
    ],
)
def test_names_addresses_and_set_phrases_are_left_alone(swap, text):
    assert swap(text) == text and swap(text).replacement is None


def test_the_shipped_model_finds_both_kinds(english):
    for relation in ("synonym", "antonym"):
        for result in augment(SENTENCES, relation, english):
            old, new, _, confidence = result.replacement
            shares = english.compare(old, new, context=result.original)
            assert shares[relation] == pytest.approx(confidence, abs=1e-4) and confidence >= 0.7


def test_no_opposite_makes_a_sentence_contradict_itself(english):
    tied = "The room was small, but we had enough space."
    assert list(augment([tied], "antonym", english, min_confidence=0.1)) == [tied]
    assert next(augment(["The room was small."], "antonym", english)).replacement.old == "small"


def test_a_seed_gives_a_sentence_the_same_results_anywhere(english):
    def results(texts, seed):
        return list(augment(texts, model=english, n=2, seed=seed))

    assert results(SENTENCES, 1)[-2:] == results(SENTENCES[-1:], 1) == results(SENTENCES[-1], 1)
    assert len({tuple(results(SENTENCES, seed)) for seed in range(4)}) > 1


def test_each_sentence_gives_n_results_which_differ_if_they_can(english):
    found = list(augment([SENTENCES[1], "It is."], model=english, n=3))
    assert len({*found[:3]} - {SENTENCES[1]}) == 3 and found[3:] == ["It is."] * 3
    copy = pickle.loads(pickle.dumps(found[0]))
    assert (copy, copy.replacement) == (found[0], found[0].replacement)


def test_it_streams(english):
    numbers = count()
    endless = (f"We had {number} good days." for number in numbers)
    assert len(list(islice(augment(endless, model=english), 3))) == 3 and next(numbers) < 10


@given(st.text(max_size=40), st.text(max_size=40))
def test_nothing_but_the_word_and_its_article_changes(english, before, after):
    text = f"{before} The huge dog barked. {after}"
    (result,) = augment([text], model=english, min_confidence=0.3)
    old, new, at, _ = result.replacement or ("", "", 0, 0)
    restored = result[:at] + old + result[at + len(new) :]
    assert restored.lower().replace("an", "a") == text.lower().replace("an", "a")


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"relation": "hypernym"}, "use 'synonym' or 'antonym'"),
        ({"n": 0}, "n is 0"),
        ({"min_confidence": 2}, "from 0 to 1"),
        ({"sentences": [None]}, "as a string"),
        ({"sentences": ["a " * 50_001]}, "100,000 characters"),
    ],
)
def test_wrong_arguments_are_named(english, options, problem):
    with pytest.raises(LexrelError, match=problem):
        list(lexrel.augment(**{"sentences": SENTENCES, "model": english, **options}))


def test_the_command_keeps_lines_in_step(cli, write, english):
    lines = [SENTENCES[0], "", *SENTENCES[1:]]
    expected = list(augment(lines, "antonym", english, seed=3))
    options = ["augment", "--relation", "antonym", "--seed", 3, "--input"]
    done = cli(*options, write("in.txt", "\r\n".join(lines) + "\r\n"))
    assert done.stdout.splitlines() == expected and "3 of 4 lines" in done.stderr
    piped = cli(*options, "-", "--json", input="\r\n".join(lines)).stdout.splitlines()
    assert [json.loads(line)["text"] for line in piped] == expected
    assert json.loads(piped[0])["replacement"]["old"] == expected[0].replacement.old

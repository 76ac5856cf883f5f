"""Archaic, slang and coarse words are answers only to a query of that kind, or on request."""

import json

import pytest

import lexrel

NOUNS = """\
00000001 00 n 01 slang 0 000 | a usage
00000002 00 n 01 obscenity 0 000 | a usage
00000003 00 n 03 money 0 cash 0 bread 0 001 ;u 00000001 n 0301 | what pays
00000004 00 n 02 bread 0 loaf 0 000 | baked food
00000005 00 n 03 moolah 0 dosh 0 cash 0 002 ;u 00000001 n 0101 ;u 00000001 n 0201 | notes
00000006 00 n 02 dog 0 hound 0 000 | a pet
00000007 00 n 03 dog 0 bleep 0 blip 0 002 ;u 00000002 n 0000 @ 00000008 n 0000 | a rude name
00000008 00 n 01 person 0 000 | a human
"""
ORDER = """\
bread n 2 0 2 0 00000004 00000003
cash n 2 0 2 0 00000003 00000005
dog n 2 0 2 0 00000006 00000007
"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marked")
    (folder / "data.noun").write_text(NOUNS)
    (folder / "index.noun").write_text(ORDER)
    lexrel.train(lexrel.read_lexicon(folder)).save(folder / "model")
    return folder / "model"


@pytest.mark.parametrize(
    ("word", "options", "shown", "hidden"),
    [
        ("money", {}, "cash", "bread moolah"),
        ("loaf", {}, "bread", ""),
        ("cash", {}, "money", "moolah dosh"),
        ("moolah", {}, "dosh cash", "bleep"),
        ("cash", {"source": "lexicon"}, "money bread moolah", ""),
        ("cash", {"any_register": True}, "money bread moolah", ""),
        ("dog", {}, "hound", "bleep blip"),
        ("dog", {"source": "lexicon"}, "hound", "bleep blip"),
        ("dog", {"any_register": True}, "hound bleep", ""),
        ("dog", {"sense": "00000007-n"}, "bleep blip", "moolah"),
        ("bleep", {}, "blip", "moolah"),
        ("money", {"among": ["moolah"]}, "moolah", ""),
    ],
)
def test_marked_answers(path, word, options, shown, hidden):
    found = {m.word for m in lexrel.load(path).synonyms(word, 20, min_confidence=0, **options)}
    assert found >= set(shown.split()) and found.isdisjoint(hidden.split())


def test_a_coarse_sense_of_an_ordinary_word_needs_a_request(path, cli):
    model = lexrel.load(path)
    assert [(sense.definition, sense.confidence) for sense in model.senses("dog")] == [("a pet", 1)]
    assert model.hypernyms("dog", source="lexicon") == []
    assert model.hypernyms("dog", source="lexicon", any_register=True)[0].word == "person"
    done = cli("senses", "dog", "--any-register", "--json", "--model", path)
    assert json.loads(done.stdout)["senses"][1]["words"] == ["dog", "bleep", "blip"]

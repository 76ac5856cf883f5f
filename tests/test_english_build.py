"""The readers of the English model's sources, on small made-up files."""

import json
import lzma

import pytest
from english import coinco, senses, tables, tagged, thesauri, wordnets
from test_english_tables import table  # noqa: F401
from test_lexicon_formats import WORDNET

import lexrel
from lexrel import Choices

LINES = [
    "machine|noun|2|a car|motor, wheels~|-|vehicle|slang",
    "machine|noun||a political group||-||",
    "wheel|noun|1|a round part||-|machine|",
]
IDS = {("machine", "noun"): ["00000002-n", "00000003-n"], ("wheel", "noun"): ["00000001-n"]}


@pytest.fixture
def merged(write, table):  # noqa: F811
    for name, text in WORDNET.items():
        folder = write(f"wordnet/{name}", text).parent
    lines = tables.read_tables(table(*LINES, name="senses/m.tsv"))
    nouns = [tables.Noun("car", (), tables.read_list("door"), ())]
    return senses.with_tables(lexrel.read_lexicon(folder), lines, nouns, IDS)


def test_lines_order_a_words_senses_and_add_new_ones(merged):
    found = lexrel.train(merged).senses("machine")
    assert [sense.id for sense in found] == ["00000003-n", "machine-1", "00000002-n"]
    assert found[1].definition == "a political group"
    assert merged.concepts["00000003-n"].registers == ("", "slang")


def test_an_answer_is_linked_in_the_sense_that_fits(merged):
    model = lexrel.train(merged)
    kinds = {
        sense: [m.word for m in model.related("machine", "hyponym", sense=sense, source="lexicon")]
        for sense in IDS["machine", "noun"]
    }
    assert kinds == {"00000002-n": ["wheel"], "00000003-n": []}
    assert {("car", "door"), ("car", "wheel")} <= set(merged.pairs("has_part"))
    assert {"motor", "wheels"} <= {m.word for m in model.synonyms("machine", source="lexicon")}


def test_the_old_thesauri_become_evidence(write):
    fallows = "KEY: Big \\a.\\.\nSYN: Large,\n{huge}, wast.\nANT: Small, [See TINY].\n=\n"
    write("fallows-51155.txt", fallows.replace("\n", "\r\n"))
    write("fernald-28900.txt", "HOT, _a._\n\nAntonyms:\n\n cold,  icy,\n cool.\n\nWarm, tiny.\n")
    folder = write("moby.txt.xz", lzma.compress(b"hot,warm,zzz\nzzz,hot\n")).parent
    words = ["big", "large", "huge", "small", "tiny", "hot", "cold", "icy", "cool", "warm"]
    loose = thesauri.read_thesauri(folder, {word: rank for rank, word in enumerate(words)})
    assert len(loose) == 0
    assert {*loose.pairs("synonym", True)} == {("big", "large"), ("big", "huge"), ("hot", "warm")}
    assert [y for _, y in loose.pairs("antonym", True)] == ["small", "cold", "icy", "cool"]


def test_no_sentence_of_swords_is_learned_from(write):
    sentence = """<sent><targetsentence>{}</targetsentence><tokens>
        <token wordform="ended" lemma="end" posTT="VVD" problematic="no">
        <subst lemma="{}" freq="2"/></token>
        </tokens></sent>"""
    sentences = [("It ended.", "stop"), ("They ended it, too.", "leak"), ("We ended.", "stop")]
    xml = "".join(sentence.format(*own) for own in sentences)
    swords = json.dumps({"contexts": {"c": {"context": "Well.\n they  ended it too! So."}}})
    found = coinco.read_coinco(write("c.xml", f"<d>{xml}</d>"), [write("swords.json", swords)])
    assert found == [
        Choices("end", "synonym", {"stop": 4}, "verb"),
        *(Choices("ended", "synonym", {"stop": 2}, None, t, 3) for t in ("It ended.", "We ended.")),
    ]
    with pytest.raises(SystemExit, match="no file of SWORDS"):
        coinco.read_coinco(write("c.xml", f"<d>{xml}</d>"), [])


def test_the_rarer_spelling_is_the_variant():
    spellings = [("colour", "color"), ("advertise", "advertize"), ("milk shake", "milkshake")]
    concepts = [lexrel.Concept(words, (1, 1), 1) for words in [*spellings, ("four", "tetrad")]]
    vectors = lexrel.Vectors(["color", "advertise", "colour", "milkshake"], [[1, 0]] * 4)
    found = wordnets.spelling_variants(lexrel.Lexicon(senses=concepts), vectors)
    assert found == {"colour", "advertize", "milk shake"}


def test_tagged_sentences_mark_their_words(write):
    semcor = """<s snum="1"><wf cmd="done" lemma="group" wnsn="1" lexsn="1:03" pn="group">Acme</wf>
        <wf cmd="ignore">has</wf><wf cmd="ignore">n't</wf>
        <wf cmd="done" lemma="machine" wnsn="2" lexsn="1:06">machines</wf><punc>.</punc></s>"""
    write("brown/README", "")
    found = tagged.read_semcor(write("brown/tagfiles/a.xml", semcor).parents[1], IDS)
    concept = lexrel.Concept(("give up",), (1,), 2, 'quit; "He gave up"; "no such word"', id="c")
    found += tagged.from_glosses([concept], {"give": {"verb:past": "gave"}})
    assert found == [
        ("Acme hasn't machines.", [(12, 20, "machine", "00000003-n")]),
        ("He gave up", [(3, 10, "give up", "c")]),
    ]

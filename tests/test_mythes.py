"""Each mark is written as the thesaurus of that language writes it."""

import pytest

from lexrel import FileError, read_lexicon
from lexrel.language.words import POS


@pytest.fixture
def read(write):
    def read(meaning, encoding="UTF-8"):
        text = f"{encoding}\nhead|2\n-|plain\n{meaning}\n"
        return read_lexicon(write("th.dat", text.encode(encoding.removeprefix("microsoft-"))))

    return read


def stated(lexicon):
    """Each listed pair as a sentence, but for the plain one that every file here has."""
    found = {f"{x} {name} {y}" for name in lexicon.relations for x, y in lexicon.pairs(name)}
    return found - {"head synonym plain"}


@pytest.mark.parametrize(
    "meaning",
    [
        "(антоним)|term",
        "[ant]|term",
        "-|term (antonim)",
        "-|term (pot.) (antonim)",
        "-|term (Antónimo)",
        "-|term (Antï¿½nimo)",
        "-|term (antònim)",
        "-|term (Antonym)",
        "|term (andheiti)",
        "(sam.)|term (protipomenka)",
        "(adj)|term(ant)",
        "(adj)|term (opposite)",
        "(adj)|term (ugs., Antonym)",
        "(adj)|term (antonym",
    ],
)
def test_antonyms(read, meaning):
    assert stated(read(meaning)) == {"head antonym term"}


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ("(pojęcie nadrzędne)", "(pojęcie podrzędne)"),
        ("(nadpomenka)", "(podpomenka)"),
        ("(yfirheiti)", "(undirheiti)"),
        ("(Oberbegriff)", "(Unterbegriff)"),
        ("[hiperònim]", "(underbegreb)"),
        ("(kategória)", "(narrower term)"),
    ],
)
def test_broader_and_narrower_terms(read, above, below):
    lexicon = read(f"-|above {above}|below {below}")
    assert stated(lexicon) == {"head hypernym above", "below hypernym head"}


@pytest.mark.parametrize(
    ("meaning", "term"),
    [
        ("(синоним)|term (прост.)", "term"),
        ("(Sinônimo)term|term|", "term"),
        ("-|(sich) term (auf) (ugs., fig.)", "term"),
        ("(subst)|(înv. și reg.) term", "term"),
        ("|(див.) term", "term"),
        ("|(про вітер) term", "term"),
        ("-|colo(u)r", "color"),
        ("-|term(en)", "term"),
        ("-|take (good) care", "take care"),
    ],
)
def test_a_remark_leaves_a_synonym_a_synonym(read, meaning, term):
    lexicon = read(meaning)
    assert stated(lexicon) == {f"head synonym {term}"} and not lexicon.notes


@pytest.mark.parametrize("meaning", ["(сходный термин)|term", "|(пор.) term"])
def test_a_near_term_is_only_derived(read, meaning):
    lexicon = read(meaning)
    assert not stated(lexicon) and ("head", "term") in lexicon.pairs("synonym", derived=True)


@pytest.mark.parametrize(
    "meaning",
    [
        "-|term (zıt)",
        "-|(zıt) term",
        "-|term [zıt]",
        "-|term (ugs.) (zıt)",
        "(zıt)|term",
        "zıt|term",
    ],
)
def test_an_unknown_mark_is_counted_and_never_means_synonym(read, meaning):
    lexicon = read(meaning)
    assert lexicon.words == ["head", "plain"]
    assert lexicon.notes == {"terms with an unknown mark, such as (zıt), dropped": 1}


@pytest.mark.parametrize("meaning", ["(névnap)|Teréz", "(antonym)|term (generic term)"])
def test_marks_that_name_no_one_relation(read, meaning):
    lexicon = read(meaning)
    assert not stated(lexicon) and lexicon.notes.total() == 1


@pytest.mark.parametrize(
    ("label", "names"),
    [
        ("(Nom)", ["noun"]),
        ("(Adjectif Nom Verbe)", ["adj", "noun", "verb"]),
        ("(Adverbe Preposition)", ["adv"]),
        ("(s.f.)", ["noun"]),
        ("(agg. Relativo alla campagna)", ["adj"]),
        ("(verbo transitivo / pronominal)", ["verb"]),
        ("(příd. jm.)", ["adj"]),
        ("   (s.) ", ["noun"]),
        ("[v]", ["verb"]),
        ("(?)", []),
    ],
)
def test_parts_of_speech(read, label, names):
    lexicon = read(f"{label}|term")
    assert lexicon.parts_of_speech()[lexicon.words.index("term")] == sum(map(POS.get, names))


def test_encodings(read, write):
    assert stated(read("(антоним)|холод", "microsoft-cp1251")) == {"head antonym холод"}
    with pytest.raises(FileError, match="line 1: the encoding 'CP9999' is unknown"):
        read_lexicon(write("th.dat", "CP9999\nhead|1\n-|term\n"))
    with pytest.raises(FileError, match="line 3: is not UTF-8"):
        read_lexicon(write("th.dat", b"UTF-8\nhead|1\n-|na\xefve\n"))

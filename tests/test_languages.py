"""Wordnets of other languages, and models that speak them."""

import io
import tarfile

import numpy as np
import pytest
import world
from test_lexicon_formats import WORDNET

import lexrel
from lexrel import FileError, read_lexicon

GERMAN = """\
# Test\tdeu\thttp://example.org/\tCC0
00000001-a\tdeu:lemma\theiß
00000002-a\tdeu:lemma\tkalt
00000002-a\tdeu:lemma\teisig
00000002-a\tdeu:def\t0\tohne Wärme
00000003-s\tdeu:lemma\tkochend
00000001-n\tdeu:lemma\tRad
00000001-n\tdeu:lemma\tGAP!
00000002-n\tdeu:lemma\tMaschine
00000003-n\tdeu:lemma\tAuto
00000003-n\tdeu:lemma\tMaschine
"""
THESAURUS = """\
UTF-8
frau|1
-|Frau|Gattin (geh.)|Alte (derb)|Weib (veraltet)|Frauen|Mensch (Oberbegriff)
alte|2
-|Alte (derb)|Frau|Olle (derb)
-|Alte|Seniorin
kaufen|1
-|kaufen|erwerben
straße|1
-|Straße|Weg
wohnzimmer|1
-|Wohnzimmer|Stube|Zimmer (Oberbegriff)
izmir|1
-|İzmir|Smyrna
"""
SPEAKERS = "email='a@example.org' license='none' label='t' version='1'"


def lmf(*lexicons):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE LexicalResource SYSTEM '
        '"http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">\n'
        f"<LexicalResource>{''.join(lexicons)}</LexicalResource>"
    )


def entry(word, synset, inside=""):
    lemma = f"<Lemma partOfSpeech='n' writtenForm='{word}'/>"
    sense = f"<Sense id='{word}-1' synset='{synset}'>{inside}</Sense>"
    return f"<LexicalEntry id='{word}'>{lemma}{sense}</LexicalEntry>"


def synset(id, ili, **relations):
    pointers = (
        f"<SynsetRelation relType='{kind}' target='{to}'/>" for kind, to in relations.items()
    )
    return f"<Synset id='{id}' ili='{ili}'>{''.join(pointers)}</Synset>"


ENGLISH = (
    f"<Lexicon id='en' language='en' {SPEAKERS}>"
    + entry("day", "d", "<SenseRelation relType='anto_simple' target='night-1'/>")
    + entry("night", "n")
    + entry("period", "p")
    + entry("time", "t")
    + synset("d", "i1", hypernym="p")
    + synset("n", "i2")
    + synset("p", "i3", hypernym="t")
    + synset("t", "i4")
    + "</Lexicon>"
)
FRENCH = (
    f"<Lexicon id='fr' language='fr' {SPEAKERS}><Requires id='en' version='1'/>"
    + entry("jour", "fd")
    + entry("nuit", "fn")
    + entry("temps", "ft")
    + synset("fd", "i1")
    + synset("fn", "i2")
    + synset("ft", "i4")
    + "</Lexicon>"
)
EXTENSION = (
    f"<LexiconExtension id='more' language='en' {SPEAKERS}><Extends id='en' version='1'/>"
    + entry("daytime", "d")
    + entry("dusk", "x")
    + "<ExternalSynset id='d'/><ExternalSynset id='p'/>"
    + synset("x", "", hypernym="p")
    + "</LexiconExtension>"
)


def words(matches):
    return [match.word for match in matches]


@pytest.fixture
def wordnet(write):
    for name, text in WORDNET.items():
        path = write(f"wordnet/{name}", text)
    return path.parent


def test_a_word_list_takes_relations_and_sense_weights_from_english(write, wordnet):
    lexicon = read_lexicon(write("deu.tab", GERMAN), language="de", interlingual=wordnet)
    assert lexicon.pairs("antonym") == [("heiß", "kalt"), ("heiß", "eisig")]
    assert {"kochend", "kalt"} in map(set, lexicon.pairs("antonym", derived=True))
    assert lexicon.pairs("hypernym") == [("Rad", "Maschine")]
    assert ("Rad", "Auto") in lexicon.pairs("part_of")
    cold, device, car = (lexicon.concepts[id] for id in ("00000002-a", "00000002-n", "00000003-n"))
    assert (cold.definition, cold.language, device.definition) == ("ohne Wärme", "de", "a device")
    assert device.weights == (1,) and car.weights[1] < 0.5


def test_a_wordnet_with_other_offsets_is_refused(write, wordnet):
    shifted = GERMAN.replace("1-a", "7-a").replace("2-a", "8-a")
    with pytest.raises(FileError, match=r"deu\.tab: its offsets do not match.*67% of its adj"):
        read_lexicon(write("deu.tab", shifted), interlingual=wordnet)


@pytest.mark.parametrize("given", ["interlingual", "two files", "one file", "a package"])
def test_relations_come_by_the_interlingual_index(write, tmp_path, given):
    french, english = write("fr.xml", lmf(FRENCH)), write("en.xml", lmf(ENGLISH))
    with tarfile.open(tmp_path / "omw.tar.xz", "w:xz") as package:
        package.addfile(tarfile.TarInfo("omw/LICENSE"), io.BytesIO())
        for file in (english, french):
            package.add(file, f"omw/{file.stem}/{file.name}")
    paths = {
        "interlingual": french,
        "two files": [french, english],
        "one file": write("both.xml", lmf(FRENCH, ENGLISH)),
        "a package": tmp_path / "omw.tar.xz",
    }
    interlingual = english if given == "interlingual" else None
    lexicon = read_lexicon(paths[given], language="fr", interlingual=interlingual)
    assert lexicon.pairs("antonym") == [("jour", "nuit")]
    assert lexicon.pairs("hypernym") == [("jour", "temps")]  # past a concept without a French word
    assert set(lexicon.words) == {"jour", "nuit", "temps"}
    assert lexicon.concepts["fd"].pos == 1  # only its lemma says that it is a noun


def test_an_extension_is_read_with_its_base_and_says_so_alone(write, cli, caplog):
    base, extension = write("en.xml", lmf(ENGLISH)), write("more.xml", lmf(EXTENSION))
    lexicon = read_lexicon([base, extension])
    assert lexicon.pairs("synonym") == [("day", "daytime")]
    assert ("dusk", "period") in lexicon.pairs("hypernym") and not caplog.messages
    read_lexicon(extension)
    assert "2 links into another wordnet" in caplog.text
    done = cli("hypernyms", "dusk", "-k", 1, "--lexicon", extension, "--lexicon", base)
    assert "period" in done.stdout and "dropped" not in done.stderr


@pytest.fixture(scope="module")
def german(tmp_path_factory):
    folder = tmp_path_factory.mktemp("german")
    for name, text in {**WORDNET, "deu.tab": GERMAN, "th.dat": THESAURUS}.items():
        (folder / name).write_text(text)
    lexicon = read_lexicon(folder / "deu.tab", interlingual=folder) | read_lexicon(
        folder / "th.dat"
    )
    known = [*lexicon.words, "kaufte", "verkaufen", "verkauft", "Arbeit"]
    matrix = np.random.default_rng(0).normal(size=(len(known), 16))
    vectors = lexrel.Vectors(known, matrix)
    lexrel.train(lexicon, vectors=vectors, settings=lexrel.Settings(threads=1)).save(folder / "m")
    return lexrel.load(folder / "m")


@pytest.mark.parametrize(
    ("typed", "synonym"),
    [
        ("kaufte", "erwerben"),  # a form that has a vector
        ("kauftest", "erwerben"),  # and one that has none
        ("STRASSE", "Weg"),
        ("straßen", "Weg"),
        ("izmir", "Smyrna"),
    ],
)
def test_a_query_is_found_in_any_case_and_form(german, typed, synonym):
    assert german.synonyms(typed, k=1)[0][:2] == (synonym, 1)


def test_no_answer_is_a_form(german):
    for word in ("kaufen", "kaufte", "Frau"):
        found = words(german.synonyms(word, k=100, min_confidence=0, exact=True))
        assert {"kaufte", "verkauft", word}.isdisjoint(found)
    assert "Frauen" not in words(german.synonyms("Frau", k=100))


def test_a_thesauruss_marks_keep_words_out_of_ordinary_answers(german):
    assert set(words(german.synonyms("Frau", source="lexicon"))) == {"Gattin", "Weib"}
    assert {"Alte", "Weib"}.isdisjoint(words(german.synonyms("Frau", k=100, min_confidence=0)))
    assert "Alte" in words(german.synonyms("Frau", any_register=True))
    assert words(german.synonyms("Seniorin", k=1, any_register=True)) == ["Alte"]


def test_a_compound_is_read_by_its_last_part(german):
    assert german.similarity("Arbeitszimmer", "Zimmer") > german.similarity("Arbeitszimmer", "Rad")


def test_a_phrase_has_its_head_where_its_language_puts_it():
    lexicon = lexrel.Lexicon.from_pairs([("vin", "boisson"), ("blanc", "couleur")], "hypernym")
    vectors = lexrel.Vectors(lexicon.words, np.eye(4))
    for language, head, other in (("fr", "vin", "blanc"), ("de", "blanc", "vin")):
        model = lexrel.train(lexicon, vectors=vectors, language=language)
        assert model.similarity("vin blanc", head) > model.similarity("vin blanc", other)


def test_the_shipped_models_opposites_reach_another_language(write):
    """This English wordnet has no relations, so they can come only from there."""
    english = "00000001 00 a 01 big 0 000 | large\n00000002 00 a 01 small 0 000 | little\n"
    folder = write("wordnet/data.adj", english).parent
    listed = write("deu.tab", "00000001-a\tdeu:lemma\tgroß\n00000002-a\tdeu:lemma\tklein\n")
    model = lexrel.train(read_lexicon(listed, interlingual=folder))
    assert model.info["language"] == "de"
    assert words(model.antonyms("groß", source="lexicon")) == ["klein"]


def test_a_borrowed_opposite_keeps_to_its_sense(write):
    """*Plain* is an opposite of *beautiful* in only one of these senses."""
    glosses = [
        ("beautiful", "delighting the senses or exciting intellectual or emotional admiration"),
        ("plain", "clearly revealed to the mind or the senses or judgment"),
        ("plain", "lacking in physical beauty or proportion"),
    ]
    english = [f"0000000{n} 00 a 01 {w} 0 000 | {g}\n" for n, (w, g) in enumerate(glosses, 1)]
    folder = write("wordnet/data.adj", "".join(english)).parent
    german = ["schön", "offensichtlich", "reizlos"]
    lines = [f"0000000{n}-a\tdeu:lemma\t{word}\n" for n, word in enumerate(german, 1)]
    model = lexrel.train(read_lexicon(write("deu.tab", "".join(lines)), interlingual=folder))
    assert words(model.antonyms("schön", source="lexicon")) == ["reizlos"]


def test_a_table_beside_a_wordnet_gives_its_adjectives_no_predicted_parents(write):
    one, parent, adjective = world.member(0, 0), world.kind(0), world.pole(0, 0, 0)
    nouns = f"00000001 00 n 01 {one} 0 001 @ 00000002 n 0000 | a\n"
    write("wordnet/data.noun", nouns + f"00000002 00 n 01 {parent} 0 000 | b\n")
    folder = write("wordnet/data.adj", f"00000001 00 a 01 {adjective} 0 000 | c\n").parent
    model = lexrel.train(read_lexicon(folder) | world.lexicon(), vectors=world.vectors())
    assert model.hypernyms(world.member(1, 0), source="predicted", min_confidence=0)
    assert not model.hypernyms(adjective, min_confidence=0)

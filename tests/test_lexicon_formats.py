import gzip

import pytest

from lexrel import FileError, read_lexicon

WORDNET = {
    "data.adj": """\
  1 licence
00000001 00 a 01 hot(a) 0 002 ! 00000002 a 0101 & 00000003 s 0000 | of high temperature
00000002 00 a 02 cold 0 low-temperature 0 001 ! 00000001 a 0101 | of low temperature
00000003 00 s 02 boiling 0 red_hot 0 001 & 00000001 a 0000 | very hot; "a boiling day"
""",
    "data.noun": """\
00000001 00 n 01 wheel 0 002 @ 00000002 n 0000 #p 00000003 n 0000 | a round frame
00000002 00 n 01 machine 0 001 ~ 00000001 n 0000 | a device
00000003 00 n 02 car 0 machine 0 000 | a motor vehicle
""",
    "index.noun": "machine n 2 0 2 0 00000002 00000003\n",
    "cntlist.rev": "machine%1:06:00:: 1 20\n",
}
LMF = """\
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">
<LexicalResource xmlns:dc="http://purl.org/dc/elements/1.1/">
<Lexicon id="t" label="t" language="de" email="t@example.com" license="none" version="1">
<LexicalEntry id="e1"><Lemma partOfSpeech="n" writtenForm="Tag"/>
<Sense id="s1" synset="day"><SenseRelation relType="antonym" target="s2"/></Sense></LexicalEntry>
<LexicalEntry id="e2"><Lemma partOfSpeech="n" writtenForm="Nacht"/>
<Sense id="s2" synset="night"/></LexicalEntry>
<LexicalEntry id="e3"><Lemma partOfSpeech="n" writtenForm="Zeit"/>
<Sense id="s3" synset="time"/></LexicalEntry>
<Synset id="day" ili="" partOfSpeech="n"><SynsetRelation relType="hypernym" target="time"/></Synset>
<Synset id="night" ili="" partOfSpeech="n"/>
<Synset id="time" ili="" partOfSpeech="n">
<SynsetRelation relType="hyponym" target="night"/></Synset>
</Lexicon></LexicalResource>
"""
CONCEPTNET = """\
/a/[1]\t/r/IsA\t/c/en/coffee_pot/n/wn\t/c/en/pot\t{}
/a/[2]\t/r/IsA\t/c/fr/chat\t/c/fr/animal\t{}
/a/[3]\t/r/Synonym\t/c/en/cat\t/c/fr/chat\t{}
/a/[4]\t/r/UsedFor\t/c/en/pot\t/c/en/cooking\t{}
"""
MYTHES = """\
ISO8859-1
naïve|2
(adj)|innocent (dated)|simple (similar term)|worldly (antonym)
(noun)|person (generic term)
"""
SKOS = """\
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<urn:a> skos:prefLabel "beer"@en, "Bier"@de ; skos:altLabel "brew"@en ; skos:broader <urn:b> .
<urn:b> skos:prefLabel "drink"@en, "Getränk"@de .
"""


@pytest.fixture
def wordnet(write):
    for name, text in WORDNET.items():
        path = write(f"wordnet/{name}", text)
    return path.parent


def test_wordnet_keeps_listed_pairs_apart_from_derived_ones(wordnet):
    lexicon = read_lexicon(wordnet)
    assert lexicon.pairs("antonym") == [("hot", "cold")]
    derived = set(map(frozenset, lexicon.pairs("antonym", derived=True)))
    assert len(derived) == 6 and {"red hot", "low-temperature"} in derived
    assert ("hot", "boiling") in set(lexicon.pairs("synonym", True)) - set(lexicon.pairs("synonym"))
    assert lexicon.pairs("has_part") == [("car", "wheel"), ("machine", "wheel")]


def test_wordnet_senses(wordnet):
    device, car = (sense for sense in read_lexicon(wordnet).senses if "machine" in sense.words)
    assert (device.gloss, device.weights) == ("a device", (1,))
    assert car.weights[0] == 1 and car.weights[1] < 0.2
    assert (
        "part_of" not in read_lexicon(wordnet, keep_sense=lambda s: "car" not in s.words).relations
    )


def test_damaged_wordnet_names_file_and_line(wordnet):
    (wordnet / "data.noun").write_text(WORDNET["data.noun"][:100])
    with pytest.raises(FileError, match=r"data\.noun, line 2"):
        read_lexicon(wordnet)


def test_lmf(write):
    lexicon = read_lexicon(write("t.xml.gz", gzip.compress(LMF.encode())))
    assert lexicon.pairs("antonym") == [("Tag", "Nacht")]
    assert lexicon.pairs("hypernym") == [("Tag", "Zeit"), ("Nacht", "Zeit")]
    with pytest.raises(FileError, match="is in de"):
        read_lexicon(write("t.xml", LMF), language="en")


def test_conceptnet(write):
    path = write("assertions.csv", CONCEPTNET)
    assert len(read_lexicon(path)) == 1
    assert read_lexicon(path).pairs("hypernym") == [("coffee pot", "pot")]
    assert read_lexicon(path, language="fr").pairs("hypernym") == [("chat", "animal")]
    assert read_lexicon(path, "used_for").pairs("used_for") == [("pot", "cooking")]


def test_mythes(write):
    lexicon = read_lexicon(write("th.dat", MYTHES.encode("latin-1")))
    assert lexicon.pairs("synonym") == [("naïve", "innocent")]
    assert lexicon.pairs("synonym", derived=True)[1:] == [("naïve", "simple")]
    assert lexicon.pairs("antonym") == [("naïve", "worldly")]
    assert lexicon.pairs("hypernym") == [("naïve", "person")]


def test_skos(write):
    path = write("scheme.ttl", SKOS)
    assert read_lexicon(path).pairs("hypernym") == [("beer", "drink")]
    assert read_lexicon(path).pairs("synonym") == [("beer", "brew")]
    assert read_lexicon(path, language="de").pairs("hypernym") == [("Bier", "Getränk")]

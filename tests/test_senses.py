"""Concepts and senses, from the source to the answers."""

import hashlib
import json

import numpy as np
import pytest
import world
from test_lexicon_formats import WORDNET

import lexrel
from lexrel import Lexicon, LexrelError, Settings, read_lexicon

MERCURIES = """\
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<urn:metal> skos:prefLabel "Mercury"@en ; skos:altLabel "quicksilver"@en ;
    skos:definition "a liquid metal"@en ; skos:broader <urn:element> .
<urn:planet1> skos:prefLabel "Mercury"@en ; skos:broader <urn:planet> .
<urn:amalgam> skos:prefLabel "amalgam"@en ; skos:broader <urn:metal> .
<urn:iron> skos:prefLabel "iron"@en ; skos:broader <urn:element> .
<urn:venus> skos:prefLabel "Venus"@en ; skos:broader <urn:planet> .
<urn:element> skos:prefLabel "element"@en .
<urn:planet> skos:prefLabel "planet"@en .
"""


def alias(word):
    """A spelling that gives no relation away, as the made-up language's own spellings do."""
    return "".join(world.spell(byte)[1] for byte in hashlib.sha256(word.encode()).digest()[:8])


def kind(number):
    return alias(world.kind(number))


def member(of, number):
    return alias(world.member(of, number))


# This word is a member of two kinds, and its vector lies with the first.
AMBIGUOUS, USUAL, RARE = member(0, 0), kind(0), kind(7)


def words(matches):
    return [match.word for match in matches]


@pytest.fixture(scope="module")
def wordnet_model(tmp_path_factory):
    """The made-up language's kinds as a wordnet, in which some words have a second sense."""
    synsets, order, counts = [], [], []
    for number in range(world.KINDS):
        synsets.append(f"{number:08} 00 n 01 {kind(number)} 0 000 | a kind")
        for n in range(world.UNLISTED_MEMBER):
            offset, word = f"{1000 + 10 * number + n:08}", member(number, n)
            synsets.append(f"{offset} 00 n 01 {word} 0 001 @ {number:08} n 0000 | a member")
        other, word = (number + 7) % world.KINDS, member(number, 0)
        gloss = f"like {member(other, 1)}"
        synsets.append(f"{9000 + number:08} 00 n 01 {word} 0 001 @ {other:08} n 0000 | {gloss}")
        order.append(f"{word} n 2 0 2 0 {1000 + 10 * number:08} {9000 + number:08}")
        counts.append(f"{word}%1:00:00:: 1 4")
    folder = tmp_path_factory.mktemp("wordnet")
    for name, lines in {"data.noun": synsets, "index.noun": order, "cntlist.rev": counts}.items():
        (folder / name).write_text("\n".join(lines) + "\n")
    vectors = lexrel.Vectors(list(map(alias, world.vectors().words)), world.vectors().matrix)
    model = lexrel.train(read_lexicon(folder), vectors=vectors, settings=Settings(threads=1))
    model.save(folder / "model")
    return folder / "model"


@pytest.fixture(scope="module")
def sensed(wordnet_model):
    return lexrel.load(wordnet_model)


def test_a_lexicon_keeps_concepts_and_the_source_of_each_link(write):
    paths = [write(f"wordnet/{name}", text) for name, text in WORDNET.items()]
    skos = read_lexicon(write("scheme.ttl", MERCURIES))
    lexicon = (read_lexicon(paths[0].parent) | skos | skos).without(["iron"])
    metal, boiling = lexicon.concepts["urn:metal"], lexicon.concepts["00000003-a"]
    assert (metal.words, metal.definition) == (("Mercury", "quicksilver"), "a liquid metal")
    assert (boiling.definition, boiling.language) == ("very hot", "en")
    assert len(lexicon.senses) == len(lexicon.concepts) == 12
    stated = {
        (lexicon.senses[x].id, lexicon.senses[y].id, lexicon.sources[source])
        for x, y, source in lexicon.statements["hypernym"][["x_concept", "y_concept", "source"]]
    }
    assert {
        ("urn:amalgam", "urn:metal", "scheme.ttl"),
        ("00000001-n", "00000002-n", "wordnet"),
    } < stated
    assert lexicon.pairs("hypernym").count(("amalgam", "Mercury")) == 1


def test_a_concept_has_the_register_that_wordnet_marks(write):
    synsets = "00000001 00 n 01 slang 0 000 | talk\n"
    synsets += "00000002 00 n 02 dough 0 bread 0 001 ;u 00000001 n 0000 | money\n"
    concepts = read_lexicon(write("wordnet/data.noun", synsets).parent).senses
    assert [concept.register for concept in concepts] == ["", "slang"]


@pytest.mark.parametrize("laid_over", [False, True])
def test_two_concepts_with_one_label_stay_two(write, model, laid_over):
    scheme = read_lexicon(write("scheme.ttl", MERCURIES))
    model = model.with_lexicon(scheme) if laid_over else lexrel.train(scheme)
    assert [sense.id for sense in model.senses("mercury")] == ["urn:metal", "urn:planet1"]
    assert model.hypernyms("Mercury") == [("element", 1, "lexicon"), ("planet", 1, "lexicon")]
    assert words(model.hypernyms("Mercury", sense="urn:planet1")) == ["planet"]
    assert model.related("Mercury", "hyponym", sense="urn:planet1") == []
    siblings = model.related("Mercury", "sibling", sense="urn:metal", source="lexicon")
    assert words(siblings) == ["iron"]


def test_a_path_does_not_slip_from_one_concept_into_another(write):
    """Amalgam's neighbour is a kind of the metal, so nothing speaks for its being a planet."""
    from lexrel.query.pipeline import Pipeline

    tables = lexrel.train(read_lexicon(write("scheme.ttl", MERCURIES))).tables
    pipeline = Pipeline(tables, every_feature=True)
    evidence = pipeline.describe(pipeline.encode(["amalgam"])[0].readings).evidence
    reached = evidence.at_rows.where(evidence.path == evidence.names.index("hypernym/via_hypernym"))
    assert [tables.vocabulary[row] for row in reached.node] == ["element"]


def test_senses_come_likeliest_first(sensed):
    usual, rare = sensed.senses(AMBIGUOUS)
    assert usual[:4] == ("00001000-n", "noun", "a member", (AMBIGUOUS,))
    assert (usual.confidence, rare.confidence) == pytest.approx((5 / 5.5, 0.5 / 5.5))
    assert sensed.senses(AMBIGUOUS, pos="verb") == sensed.senses(member(0, 5)) == []
    assert sensed.info["language"] == "en"
    with pytest.raises(lexrel.UnknownWordError):
        sensed.senses("zzzz")


def test_a_wordnets_pair_counts_as_far_as_its_sense_is_likely(sensed):
    usual, rare = sensed.hypernyms(AMBIGUOUS, source="lexicon")
    assert (usual.word, rare.word) == (USUAL, RARE)
    ambiguous = [member(number, 0) for number in range(world.KINDS)]
    found = sensed.related_many(ambiguous, "hypernym", source="lexicon")
    usual, rare = np.mean([[match.confidence for match in matches] for matches in found], 0)
    assert usual > 0.9 and rare == pytest.approx((0.5 / 5) ** 0.5, abs=0.1)
    asked = sensed.hypernyms(AMBIGUOUS, sense=sensed.senses(AMBIGUOUS)[1].id, source="lexicon")
    assert words(asked) == [RARE] and asked[0].confidence > 2 * rare
    guesses = sensed.hypernyms(AMBIGUOUS, source="predicted", min_confidence=0)
    assert guesses and {USUAL, RARE}.isdisjoint(words(guesses))


def test_predictions_follow_the_sense(sensed):
    """The lexicon lacks these two members, so only the sense's vector can favour one."""
    for number in range(0, world.KINDS, 6):
        word = member(number, 0)
        unlisted = [member(n % world.KINDS, world.UNLISTED_MEMBER) for n in (number, number + 7)]
        usual, rare = (
            dict(m[:2] for m in sensed.related(word, "sibling", sense=sense.id, among=unlisted))
            for sense in sensed.senses(word)
        )
        assert usual[unlisted[0]] > 1.5 * rare[unlisted[0]]
        assert rare[unlisted[1]] > 1.5 * usual[unlisted[1]]


def test_a_wrong_sense_names_the_right_ones(sensed):
    with pytest.raises(LexrelError, match="it has 00001000-n, 00009000-n"):
        sensed.hypernyms(AMBIGUOUS, sense="00000001-n")


def test_laying_pairs_over_a_model_keeps_its_senses(sensed):
    laid = sensed.with_lexicon(Lexicon.from_pairs([(AMBIGUOUS, "brand new")], "hypernym"))
    assert laid.senses(AMBIGUOUS) == sensed.senses(AMBIGUOUS)
    found = laid.hypernyms(AMBIGUOUS, sense="00009000-n", source="lexicon")
    assert found[0] == ("brand new", 1, "lexicon") and words(found[1:]) == [RARE]


def test_senses_on_the_command_line(cli, wordnet_model):
    ask = [AMBIGUOUS, "--model", wordnet_model]
    assert "0.91  00001000-n  noun  a member" in cli("senses", *ask).stdout
    listed = ["hypernyms", *ask, "--source", "lexicon"]
    assert cli(*listed, "--sense", "00009000-n").stdout.split()[1::3] == [RARE]
    lines = map(json.loads, cli(*listed, "--by-sense", "--json").stdout.splitlines())
    found = [(line["sense"]["id"], line["matches"][0]["word"]) for line in lines]
    assert found == [("00001000-n", USUAL), ("00009000-n", RARE)]
    rows = np.array(
        [r.split("\t") for r in cli(*listed, "--by-sense", "--tsv").stdout.splitlines()]
    )
    assert rows[:, -1].tolist() == ["sense", "00001000-n", "00009000-n"]


def test_senses_over_http(sensed):
    from fastapi.testclient import TestClient

    from lexrel.server.app import create_app

    with TestClient(create_app(sensed)) as client:
        rare = client.get("/senses", params={"word": AMBIGUOUS}).json()[1]
        asked = {"word": AMBIGUOUS, "relation": "IsA", "sense": rare["id"], "source": "lexicon"}
        assert [m["word"] for m in client.get("/related", params=asked).json()["matches"]] == [RARE]


def test_pairs_laid_over_a_model_come_first_with_or_without_concepts(write, english):
    metal = read_lexicon(write("a.ttl", MERCURIES.replace("element", "stuff")))
    plain = Lexicon.from_pairs([("Mercury", "god")], "hypernym")
    assert words(english.with_lexicon(metal).hypernyms("iron", 1)) == ["stuff"]
    twice = lexrel.train(plain).with_lexicon(metal)
    assert words(twice.hypernyms("Mercury")) == ["stuff", "planet", "god"]
    assert words(twice.with_lexicon(plain).hypernyms("Mercury")) == ["god", "stuff", "planet"]


def test_a_newer_scheme_laid_over_its_model_shares_its_concepts(write):
    model = lexrel.train(read_lexicon(write("a.ttl", MERCURIES)))
    newer = MERCURIES + '<urn:rock> skos:prefLabel "rock"@en ; skos:narrower <urn:planet1> .\n'
    laid = model.with_lexicon(read_lexicon(write("b.ttl", newer)))
    assert laid.senses("Mercury") == model.senses("Mercury")
    assert words(laid.hypernyms("Mercury", sense="urn:planet1")) == ["planet", "rock"]


def test_only_predicted_parents_are_exported_as_proposals(sensed, tmp_path):
    for word, is_proposal in ((AMBIGUOUS, False), (member(0, 5), True)):
        lexrel.export_model(
            sensed, "skos", tmp_path / "a.ttl", words=word, k=1, min_confidence=0, overwrite=True
        )
        assert ("Proposed" in (tmp_path / "a.ttl").read_text()) == is_proposal

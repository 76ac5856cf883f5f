"""Synonym rules for a search engine."""

import re

import openpyxl
import pytest

import lexrel
from lexrel import FileError, Lexicon, export_model, read_lexicon
from lexrel.search.analysis import STOP_WORDS

SHOP = [
    "Three-seat sofa in grey linen. The sofa has deep cushions.",
    "Oak wardrobe with two doors and a rail for clothes.",
    "Brass faucets for the kitchen sink, with a swivel spout.",
    "Glass pitcher for water or lemonade. Pour from the pitcher with ease.",
    "Stoneware jug for milk. This jug holds one litre and pours well.",
]


@pytest.fixture
def rules(english, tmp_path):
    def rules(model=english, **options):
        export_model(model, "solr", tmp_path / "rules.txt", overwrite=True, **options)
        lines = (line.split(" => ") for line in (tmp_path / "rules.txt").read_text().splitlines())
        return {word: others.split(", ")[1:] for word, others in lines}

    return rules


def test_only_the_dominant_sense_gives_a_rule(rules):
    found = rules(words=["couch", "Couches", "bed", "stool", "coffee", "pitcher", "salon chair"])
    assert found["couch"][0] == "sofa" and found["couches"][0] == "sofas"
    wrong = {"bottom", "screw", "feces", "BM", "chocolate", "hurler", "jug", "chair"}
    assert wrong.isdisjoint(other for own in found.values() for other in own)


def test_a_query_gets_rules_for_its_terms(rules):
    assert rules(words=["grey couch with 3 seats"]).keys() >= {"grey", "couch"}


def test_no_term_is_lost_or_changed_by_a_usual_analyser(english, rules):
    found = rules(words=["actually", "percent", "or", "a", "OR", "in", *english.words[:1500]])
    assert len(found) > 200 and not found.keys() & STOP_WORDS
    for word, others in found.items():
        assert word == word.lower()
        for term in (word, *others):
            assert re.fullmatch(r"\w[\w '/-]*\w", term)
            assert STOP_WORDS.isdisjoint(re.findall(r"[\w']+", term.lower()))


def test_a_catalogue_settles_the_sense_and_the_terms(rules):
    found = rules(words=["couch", "pitcher", "bicycle", "gray"], corpus=SHOP)
    assert found == {"couch": ["sofa"], "pitcher": ["jug"], "gray": ["grey"]}


def test_without_words_rules_lead_to_the_catalogues_terms(rules):
    found = rules(corpus=SHOP)
    assert found["settee"] == ["sofa"] and found["liter"] == ["litre"]
    assert all(other.lower() in " ".join(SHOP).lower() for own in found.values() for other in own)


def test_only_the_accepted_rows_of_a_review_become_rules(cli, write, tmp_path):
    write("words.txt", "couch\ngray\n")
    write("shop.txt", "\n".join(SHOP))
    solr = ["export", "--format", "solr"]
    cli(*solr, "--words", "words.txt", "--corpus", "shop.txt", "-o", "review.xlsx")
    refused = cli(*solr, "--review", "review.xlsx", "-o", "rules.txt", code=1)
    assert "no accepted rule" in refused.stderr
    workbook = openpyxl.load_workbook(tmp_path / "review.xlsx")
    workbook.active["E2"] = "yes"
    workbook.save(tmp_path / "review.xlsx")
    cli(*solr, "--review", "review.xlsx", "-o", "rules.txt")
    assert (tmp_path / "rules.txt").read_text() == "couch => couch, sofa\n"


def test_a_solr_file_is_a_lexicon_whose_arrows_keep_their_direction(english, rules, write):
    path = write("mine.txt", "# ours\nzyib, zab, zub\n\nzipod, zi\\,pod => zplayer\n")
    lexicon = read_lexicon(path)
    assert lexicon.pairs("synonym") == [
        *[("zyib", "zab"), ("zyib", "zub"), ("zab", "zub")],
        *[("zipod", "zplayer"), ("zi,pod", "zplayer")],
    ]
    found = rules(english.with_lexicon(lexicon), words=["zub", "zipod", "zplayer"])
    assert found == {"zub": ["zyib", "zab"], "zipod": ["zplayer"]}


def test_a_users_rules_are_all_kept_or_else_counted(english, rules, write, caplog):
    model = english.with_lexicon(read_lexicon(write("mine.txt", "zyib, zab\nzipod => zub\n")))
    assert rules(model, corpus=SHOP).keys() > {"zyib", "zab", "zipod", "couch"}
    assert "left out" not in caplog.text
    assert rules(model, words=["zab"]) == {"zab": ["zyib"]}
    assert "your own rules for 2 terms" in caplog.text


def test_a_catalogues_numbers_are_no_terms(rules):
    assert rules(words=["dozen", "eleven", "couch"], corpus=["11,Sofa,12"]).keys() == {"couch"}


def test_a_review_shows_a_sense_that_suits_the_rule(english, tmp_path):
    export_model(english, "solr", tmp_path / "review.tsv", words=["agua"])
    rows = (tmp_path / "review.tsv").read_text()
    assert "water" in rows and "toad" not in rows


def test_groups_alone_are_solr_only_in_a_text_file_of_synonyms(write):
    groups = "couch, sofa, divan\ntv, television\n"
    assert len(read_lexicon(write("synonyms.txt", groups))) == 4
    assert len(read_lexicon(write("a.txt", groups), "synonym")) == 4
    assert len(read_lexicon(write("a.csv", groups), "synonym")) == 3
    with pytest.raises(FileError, match="line 2: a rule needs terms on both sides"):
        read_lexicon(write("b.txt", "a => b\nc =>\n"))


def test_the_users_own_pairs_are_kept_and_escaped(model, tmp_path, caplog):
    own = Lexicon.from_pairs([("#a", "b, c"), ("#a", "d=>e\\")], "synonym")
    export_model(model.with_lexicon(own), "solr", tmp_path / "s.txt", words=["#a"], k=1)
    assert (tmp_path / "s.txt").read_text() == r"\#a => \#a, b\, c, d\=>e\\" + "\n"
    assert "stop filter" in caplog.text
    assert sorted(read_lexicon(tmp_path / "s.txt").pairs("synonym")) == own.pairs("synonym")


def test_a_thesaurus_gives_only_the_pairs_that_would_load(rules):
    pairs = [("percent", "%"), ("percent", "pct"), ("actually", "in fact")]
    model = lexrel.train(Lexicon.from_pairs(pairs, "synonym"))
    assert rules(model) == {"pct": ["percent"], "percent": ["pct"]}


def test_an_empty_file_of_rules_is_explained(rules, caplog):
    assert not rules(words=["pitcher"])
    assert "no rules" in caplog.text

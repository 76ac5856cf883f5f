"""People's own tables and word lists."""

import gzip
import unicodedata

import openpyxl
import pytest

from lexrel import FileError, Lexicon, LexrelError, read_lexicon
from lexrel.sheets import read_word_list

PAIRS = [
    ("hot", "cold"),
    ("naïve", "blasé"),
    ("null", "nan"),
    ("true", "false"),
    ("at ease", "tense"),
]


def text(separator=",", end="\n", above="", form="{}"):
    return above + "".join(separator.join(map(form.format, pair)) + end for pair in PAIRS)


@pytest.mark.parametrize(
    "content",
    [
        text(),
        text("\t"),
        text(";", "\r\n"),
        text("|", "\r"),
        text().rstrip(),
        text(form='"{}"'),
        text(form="  {} "),
        text(", ", form='"{}"'),
        text(end=",,\n,,\n\n"),
        "," + text(end="\n,"),
        text(above="word,antonym\n"),
        text(above="WORD 1,WORD 2\n"),
        text(above="My opposites\n\n"),
        text(";", above="Opposites, as of May\n\nTerm;Opposite\n"),
        text(above="Opposites, as of May\nTerm,Opposite\n"),
        text(";", above="sep=;\n"),
        text(above="# a comment, with a comma\n"),
        text(end=",0.5\n"),
        text(";", end=";0,5\n", above="Begriff;Gegenteil;Wert\n"),
        text(end=",1\n") + "big,large,0\n",
        text(end=",yes\n") + "big,large,no\n",
        text(",Antonym,"),
        text(end=",antonym\n") + "big,large,synonym\n",
        text(end=",see me\n", above="word,antonym,note\n"),
        text(end=",see me\n", above="word,antonym,Checked by\n"),
        "".join(f"{n},{a},{b}\n" for n, (a, b) in enumerate(PAIRS)),
        text() + "hot,HOT\n12,cold\n",
        unicodedata.normalize("NFD", text()),
        text().encode("utf-8-sig"),
        text("\t", "\r\n").encode("utf-16"),
        text(";").encode("cp1252"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(write, content):
    assert read_lexicon(write("pairs.csv", content), "antonym").pairs("antonym") == PAIRS


def test_compressed_table_and_workbook(write, tmp_path):
    workbook = openpyxl.Workbook()
    for row in [["My list"], [], ["Word", "Antonym"], *PAIRS[:3], [True, False], PAIRS[4]]:
        workbook.active.append(row)
    workbook.save(tmp_path / "pairs.xlsx")
    assert read_lexicon(tmp_path / "pairs.xlsx").pairs("antonym") == PAIRS
    packed = write("pairs.csv.gz", gzip.compress(text().encode()))
    assert read_lexicon(packed, "antonym").pairs("antonym") == PAIRS


@pytest.mark.parametrize(
    "content",
    [
        "beer,drink\n",
        "hyponym,hypernym\nbeer,drink\n",
        "Parent,Child\ndrink,beer\n",
        "broader,term\ndrink,beer\n",
        "drink,skos:narrower,beer\n",
        "relation,head,tail\n/r/IsA,beer,drink\n",
        "beer drink\n",
        "related,word\ndrink,beer\n",
        "word2,word1\ndrink,beer\n",
    ],
)
def test_direction(write, content):
    assert read_lexicon(write("t.csv", content), "IsA").pairs("hypernym") == [("beer", "drink")]


def test_headwords_with_lists(write):
    lists = read_lexicon(write("a.txt", "hot\tcold\tcool\nbig\tsmall\n"), "antonym")
    assert lists.pairs("antonym") == [("hot", "cold"), ("hot", "cool"), ("big", "small")]
    wide = read_lexicon(write("b.csv", 'word,synonyms,antonyms\nhot,"warm, fiery",cold; cool\n'))
    assert wide.pairs("synonym") == [("hot", "warm"), ("hot", "fiery")]
    assert wide.pairs("antonym") == [("hot", "cold"), ("hot", "cool")]
    overflowing = read_lexicon(write("c.csv", "word,antonyms\nhot,cold,cool\n"))
    assert overflowing.pairs("antonym") == [("hot", "cold"), ("hot", "cool")]


@pytest.mark.parametrize(
    ("content", "relation", "message"),
    [
        ("hot,cold\n", None, "line 1.*name the relation"),
        ("head,tail\nhot,cold\n", "antonym", "line 1.*--header or --no-header"),
        ("Mot,Contraire\nhot,cold\nbig,small\n", "antonym", "--header or --no-header"),
        ("hot,0.5\ncold,0.2\n", "antonym", "two columns of words"),
        ("a,b c,0.5,3\nhot,cold,0.2,4\n", "antonym", "two columns could hold the score"),
        ("ice cream dessert\n", "hypernym", "tabs or commas"),
        ("".join(f"x{n}y,treats,z{n}z\n" for n in range(9)), "treats", "names of relations"),
        ('hot,cold\n"big,small\nup,down\n', "antonym", "line 2.*quotation mark"),
        ("term,parent,accept\nbeer,drink,perhaps\n", None, "line 2.*neither yes nor no"),
        ("hot,cold\nbig," + "x" * 5000, "antonym", "line 2.*over 200 characters"),
        ("hot,synonym,warm\n", "antonym", "no antonym pairs, only synonym"),
        ("hot,\x1b[32mcold\n", "antonym", "line 1.*control character"),
        ("", "antonym", "no pairs"),
        (bytes(range(256)), "antonym", "not text"),
    ],
)
def test_an_unclear_table_is_refused_with_its_cause(write, content, relation, message):
    with pytest.raises(FileError, match=message):
        read_lexicon(write("pairs.csv", content), relation)


def test_options_settle_what_is_unclear(write):
    path = write("t.csv", "head,tail\nhot,cold\n")
    assert len(read_lexicon(path, "antonym", header=True)) == 1
    assert len(read_lexicon(path, "antonym", header=False)) == 2
    scored = write("s.csv", "big,large,9.5\nbig,cat,0.4\n")
    assert read_lexicon(scored, "synonym", min_score=5).pairs("synonym") == [("big", "large")]


def test_merging_counts_conflicts_and_lets_the_antonym_win():
    of = Lexicon.from_pairs
    merged = (
        of([("hot", "cold"), ("cold", "hot"), ("up", "Up")], "antonym")
        | of([("cold", "hot"), ("big", "large")], "synonym")
        | of([("a", "b"), ("b", "a")], "hypernym")
    )
    assert merged.pairs("antonym") == [("hot", "cold")]
    assert merged.pairs("synonym") == [("big", "large")]
    assert sorted(merged.notes.values()) == [1, 1, 1]
    assert merged.without(["HOT"]).pairs("antonym") == []
    with pytest.raises(LexrelError, match="not a pair"):
        of(["ab"], "antonym")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "café\nnull\nWashington, D.C.\n"),
        ("a.txt", "New terms\r\n\r\nTerm\r\n café \r\nnull\r\nWashington, D.C.".encode("utf-16")),
        ("a.csv", 'term\ncafé\nnull\n"Washington, D.C."\n'.encode("cp1252")),
        ("a.csv", "id;Term;note\n1;café;new\n2;null;\n3;Washington, D.C.;\n"),
    ],
)
def test_word_lists(write, name, content):
    assert read_word_list(write(name, content)) == ["café", "null", "Washington, D.C."]


def test_a_plain_list_may_start_with_the_word_term(write):
    assert read_word_list(write("a.txt", "term\nword\n")) == ["term", "word"]

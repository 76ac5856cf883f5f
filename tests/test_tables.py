"""People's own tables and word lists."""

import gzip
import unicodedata

import openpyxl
import pytest

from lexrel import FileError, Lexicon, LexrelError, read_lexicon
from lexrel.evaluation.gre import read_questions
from lexrel.evaluation.similarity import read_ratings
from lexrel.lexicon.wordlist import read_word_list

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
        "parent,name\ndrink,beer\n",
        "Category,Subcategory\ndrink,beer\n",
        "term,category\nbeer,drink\n",
        "parent,category\ndrink,beer\n",
        "parent_id,parent_name,child_name\n7,drink,beer\n",
        "sku,category,product,price\nA1,drink,beer,3.99\n",
    ],
)
def test_direction(write, content):
    assert read_lexicon(write("t.csv", content), "IsA").pairs("hypernym") == [("beer", "drink")]


def test_headwords_with_lists(write):
    lists = read_lexicon(write("a.txt", "hot\tcold\tcool\nbig\tsmall\n"), "antonym")
    assert lists.pairs("antonym") == [("hot", "cold"), ("hot", "cool"), ("big", "small")]
    assent = read_lexicon(write("y.txt", "yes,yeah,yep\nbig,large,huge\n"), "synonym")
    assert assent.pairs("synonym")[:2] == [("yes", "yeah"), ("yes", "yep")]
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
        ("term,parent,ok?\nbeer,drink,yes\nale,tea,\n", None, "'ok.' may accept.*--columns"),
        ("term,parent,confidence,origin,visto\nale,beer,1,lexicon,sí\n", None, "'visto' may"),
        ("word,synonym,fit\nbig,large,0.9\nbig,small,-0.9\n", None, "'fit' may hold scores"),
        ("yes,big,large\nno,big,small\n", "synonym", "column 1 may accept"),
        ("1,big,large\n0,big,small\n0,hot,cold\n", "synonym", "column 1 may accept"),
        ("term,parent\nWashington, D.C.,city\n", None, "line 2: 1 of 1 rows.*too many cells"),
        ('"word","antonym"\n"1","hot","cold"\n"2","up","down"\n', None, "too many cells"),
        ("word,antonym\nhot,cold\n\nword,synonym\nbig,large\n", None, "line 4.*second table"),
        ("big,large,yes\nbig,small,maybe\n", "synonym", "line 2.*neither yes nor no"),
        ("good,fine,ok\nbig,large\nhot,warm\n", "synonym", "column 3 may accept"),
        ("big,large,yes,check this\nbig,small,no,\n", "synonym", "over two columns of words"),
        ("name,parent\ndrink,\nbeer,1\n", None, "words or ids"),
        ("Category,Subcategory,Item\ndrink,beer,ale\n", None, "could hold the words"),
        ("term,broader,related\nbeer,drink,pub\n", None, "nothing says how"),
        ("mot,contraire,score\nchaud,froid,1\n", "antonym", "line 1.*--no-header"),
        ("animal,category\ndog,mammal\n", "hypernym", "line 1.*--no-header"),
        ("word,term\nbig,large\n", "synonym", "line 1.*--no-header"),
        ("ice cream,gelato\nword,term\n", "synonym", "line 2.*--no-header"),
        ("big,large,high\nhot,warm,0.5\nwet,damp,0.2\n", "synonym", "line 1.*--no-header"),
        ("big,large\nhot warm\nwet damp\n", "synonym", "line 2: 2 of 3 rows"),
        ("big: large, huge\nhot: warm\n", "synonym", "parts its words with ':'"),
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


def workbook_at(path, sheets, hidden=()):
    workbook = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    workbook.save(path)
    return path


@pytest.mark.parametrize("word", ["Teflon™", "CO₂", "β-blocker", "✓", "한국"])
def test_utf_8_is_never_misread(write, word):
    path = write("t.csv", f"term,parent\n{word},thing\n")
    assert read_lexicon(path).pairs("hypernym") == [(word, "thing")]
    assert read_word_list(write("w.txt", f"{word}\nthing\n")) == [word, "thing"]


def test_another_encoding_can_be_named(write, caplog):
    path = write("t.csv", "да,нет\n".encode("cp1251"))
    assert read_lexicon(path, "antonym", encoding="cp1251").pairs("antonym") == [("да", "нет")]
    assert read_word_list(write("w.txt", "猫\n".encode("sjis")), "shift_jis") == ["猫"]
    questions = write("q.txt", "да: нет но :: нет\n".encode("koi8-r"))
    assert read_questions(questions, "koi8-r") == [("да", ["нет", "но"], "нет")]
    assert not caplog.text
    read_lexicon(path, "antonym")
    assert "read as windows-1252" in caplog.text and "--encoding" in caplog.text
    for encoding, message in [("utf-8", "line 1: is not utf-8"), ("klingon", "is unknown")]:
        with pytest.raises(FileError, match=message):
            read_lexicon(path, "antonym", encoding=encoding)


@pytest.mark.parametrize(
    ("content", "dropped"),
    [
        ("word,synonym,approved\nbig,large,yes\nbig,small,no\nhot,warm,\n", "2 rejected"),
        ("big,large,yes\nbig,small,no\nhot,warm,\n", "2 rejected"),
        ("big,large,2024-01-05\n", "1 columns of unknown meaning (no. 3)"),
        ("17,big,large\n", "1 columns of unknown meaning (no. 1)"),
        ("word,synonym,score,accept\nbig,large,,yes,check this\n", "1 cells past the last column"),
        ("word,synonym,accept\nbig,large,yes,check this\n", "1 cells past the last column"),
        ("word,synonym,accept,\nbig,large,yes,check this\n", "1 columns of unknown meaning"),
        ("word,synonym,deprecated\nbig,large,false\nbig,bad,true\n", "1 deprecated rows"),
        ("word,synonym,Checked by\nbig,large,Ann\n", "1 columns of unknown meaning (Checked by)"),
        ("big,cat,n/a\nbig,large,0.9\nbig,dog,0.1\nbig,ox,\n", "3 rows that do not reach"),
        ("word,synonym\nbig,large\ntable,N/A\nchair,-\n", "2 cells such as N/A"),
        ("word,synonym\nbig,large\nword,synonym\n", "1 repeated headers"),
        ("My words\nword,synonym\nbig,large\n", "1 title rows"),
        ("word,synonym,antonym\nbig,large,small\n", "1 pairs of other relations"),
        ("big,large\nhot\n", "1 rows without a pair dropped, the first on line 2"),
        ("big,large\n12,dozen\n", "1 numbers"),
    ],
)
def test_what_is_dropped_is_counted_once(write, caplog, content, dropped):
    min_score = 0.5 if "0.9" in content else None
    lexicon = read_lexicon(write("t.csv", content), "synonym", min_score=min_score)
    assert lexicon.pairs("synonym") == [("big", "large")]
    (message,) = caplog.messages
    assert f"t.csv: {dropped}" in message
    assert lexicon.notes.total() == int(dropped.split()[0])


@pytest.mark.parametrize(
    "content",
    [
        "big\tlarge, huge\n",
        'big,"large\nhuge"\n',
        'word,synonym\r\nbig,"large,\r\nhuge"\r\n',
        "Word,Synonym(s),Antonym(s)\nbig,large|huge,\n",
        "Adjective,Synonyms,Antonyms\nbig,large|huge,\n",
        "Word,Synonym 1,Synonym 2\nbig,large,huge\n",
        "word,synonyms,,antonyms\nbig,large,huge,small\n",
        "word,synonyms\nbig,\"['large', 'huge']\"\nold,[]\n",
        "word,synonyms\n" + "big,large; huge\n" * 9,
    ],
)
def test_several_words_for_one(write, content):
    pairs = read_lexicon(write("t.txt", content), "synonym").pairs("synonym")
    assert pairs == [("big", "large"), ("big", "huge")]


@pytest.mark.parametrize(
    ("content", "relation", "pair"),
    [
        ("term,parent\n1984,novel\n", "hypernym", ("1984", "novel")),
        ("bowl\tBowls, Feeders\n", "hypernym", ("bowl", "Bowls, Feeders")),
        ("glycol\t1,2-ethanediol\n", "synonym", ("glycol", "1,2-ethanediol")),
        ("word\trelated\nDC\tWashington, D.C.\n", "synonym", ("DC", "Washington, D.C.")),
        (
            "word\trelation\trelated\tconfidence\torigin\nDC\tsynonym\tA, B\t1.0\tlexicon\n",
            "synonym",
            ("DC", "A, B"),
        ),
    ],
)
def test_cells_that_are_one_word(write, content, relation, pair):
    assert read_lexicon(write("t.txt", content), relation).pairs(relation) == [pair]


def test_a_header_stands_only_at_the_top(write):
    pairs = [("ice cream", "gelato"), ("hot dog", "frank"), ("word", "term"), ("big", "large")]
    path = write("t.csv", "".join(f"{x},{y}\n" for x, y in pairs))
    assert read_lexicon(path, "synonym").pairs("synonym") == pairs


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("drink,1984,cheap\n", {"columns": "parent,word,skip"}),
        ("7,drink,1984\n", {"columns": ["-", "related", "word"], "relation": "IsA"}),
        ("word1,word2\ndrink,1984\n", {"columns": "parent, term"}),
        ("Haut,Bas\ndrink,1984\n", {"columns": "parent,word", "header": True}),
        ("drink,1984,no\ndrink,tea,yes\n", {"columns": "parent,word,deprecated"}),
    ],
)
def test_columns_say_which_is_which(write, content, options):
    assert read_lexicon(write("t.csv", content), **options).pairs("hypernym") == [("1984", "drink")]


def test_an_unknown_column_name_is_refused_with_the_known_ones(write):
    with pytest.raises(FileError, match=r"unknown name 'wrd'.*word, related"):
        read_lexicon(write("t.csv", "beer,drink\n"), columns="wrd,parent")


def test_scores_become_shares_of_the_top_one(write):
    lexicon = read_lexicon(write("t.csv", "big,large,2\nhot,warm,8\n"), "synonym")
    assert lexicon.listed["synonym"]["x_weight"].tolist() == [0.25, 1]


def test_a_workbook_is_read_by_its_visible_sheets(tmp_path):
    sheets = {"Synonyms": [["big", "large\nhuge"]], "Antonyms": [["hot", "cold"]], "Old": PAIRS}
    lexicon = read_lexicon(workbook_at(tmp_path / "t.xlsx", sheets, hidden=["Old"]))
    assert lexicon.pairs("synonym") == [("big", "large"), ("big", "huge")]
    assert lexicon.pairs("antonym") == [("hot", "cold")]
    assert lexicon.notes == {"hidden sheets dropped": 1}


def test_rows_below_those_that_show_the_layout_are_read_alike(write):
    rows = "".join(f"word {n},other {n},yes\n" for n in range(50_000))
    lexicon = read_lexicon(write("t.csv", rows + "hot,warm,no\nhot,cold,yes"), "antonym")
    assert len(lexicon) == 50_001 and lexicon.pairs("antonym")[-1] == ("hot", "cold")


@pytest.mark.parametrize(
    "words",
    [
        ["Hiring manager", "Job offer", "Candidate", "Recruiter"],
        ["Hiring manager", "Job offer", "Term", "Recruiter"],
        ["1,2-dichloroethane", "benzene"],
        ["1,2-dichloroethane", "1,3-butadiene"],
        ["1984", '12" pizza'],
    ],
)
def test_a_word_list_loses_nothing(write, words):
    assert read_word_list(write("w.txt", "\n".join(words))) == words


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('"big data\nhot\ncold\n', "line 1.*quotation mark"),
        ('hot\n"cold', "line 2.*quotation mark"),
        ("hot, cold, warm\n", "line 1.*3 words in a row"),
        ("Term\nParis, Texas\nLondon, Ontario\n", "line 2.*2 words in a row"),
        ("term,note\nWashington, D.C.,new\nale,\n", "line 2.*3 words in a row"),
        ("term,note\nWashington, D.C.,\nale,\n", "line 2.*2 words in a row"),
        ("Job offer\nTerm\nLease\n", "line 2.*header or a word"),
    ],
)
def test_an_unclear_word_list_is_refused(write, content, message):
    with pytest.raises(FileError, match=message):
        read_word_list(write("w.txt", content))


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ("pos,word1,word2,score\nn,cat,dog,7\nv,run,walk,0\n", None),
        ("score,word1,word2\n7,cat,dog\n0,run,walk\n", None),
        ("7,cat,dog\n0,run,walk\n", None),
        ("cat dog 7\nrun walk 0\n", None),
        ("My ratings\ncat;dog;7,0\nrun;walk;0\n", None),
        (",word1,word2,similarity\n0,cat-n,dog-n,7\n1,run-v,walk-v,0\n", None),
        ("word1,word2,POS,SimLex999,conc,top\ncat,dog,N,7,4.9,1\nrun,walk,V,0,4.1,0\n", None),
        ("Word 1,Word 2,Judgement\ncat,dog,7\nrun,walk,0\n", None),
        ("cat,dog,7,0.3\nrun,walk,0,1.2\n", "word,related,score"),
        ("cat,dog,0.3,7\nrun,walk,1.2,0\n", "word,related,skip,score"),
    ],
)
def test_ratings(write, content, columns):
    ratings = read_ratings(write("r.csv", content), columns=columns)
    assert ratings == [("cat", "dog", 7), ("run", "walk", 0)]


@pytest.mark.parametrize(
    ("header", "end"),
    [
        ("term,parent", ""),
        ("term,parent,note", ","),
        ("term,parent,note", ",new"),
        ("term,parent,", ","),
        ("term,parent,score", ",0.8"),
        ("term,parent,score,accept", ",1,yes"),
        ("term,parent,confidence,origin,accept", ",0.8,predicted,yes"),
    ],
)
def test_a_row_with_a_stray_comma_gives_no_pair(write, header, end):
    path = write("t.csv", f"{header}\nWashington, D.C.,city{end}\nale,beer{end}\n")
    lexicon = read_lexicon(path)
    assert lexicon.pairs("hypernym") == [("ale", "beer")]
    assert lexicon.notes["rows with more cells than the table has columns dropped"] == 1


@pytest.mark.parametrize(
    "content",
    [
        "term,parent,confidence,origin,accept\nstout,beer,0.8,predicted,yes,check this\n",
        "term,parent\nstout,beer,\n",
        "term,parent,note\nstout,beer,new,,\n",
        "term,parent,\nstout,beer,check this\n",
    ],
)
def test_a_long_row_whose_words_are_in_place_is_read(write, content):
    assert read_lexicon(write("t.csv", content)).pairs("hypernym") == [("stout", "beer")]


def test_of_two_lists_neither_runs_on(write):
    path = write("t.csv", "word,synonyms,antonyms\nbig,large,huge,small\nhot,warm,cold\n")
    assert read_lexicon(path).pairs("antonym") == [("hot", "cold")]


@pytest.mark.parametrize("header", ["", "word1,word2,remark\n"])
def test_columns_may_name_only_the_first_ones(write, header):
    path = write("t.csv", f"{header}ale,beer,new\nParis, Texas,town,old\nipa,ale,new\n")
    pairs = read_lexicon(path, columns="word,parent").pairs("hypernym")
    assert pairs == [("ale", "beer"), ("ipa", "ale")]


def test_unknown_names_that_look_like_a_pair_need_the_header_option(write):
    path = write("t.csv", "mot,contraire\nchaud,froid\n")
    assert len(read_lexicon(path, "antonym")) == 2
    assert read_lexicon(path, "antonym", header=True).pairs("antonym") == [("chaud", "froid")]


def test_a_pair_that_looks_like_a_second_header_can_be_read(write):
    path = write("t.csv", "word,child\ndrink,beer\nword,antonym\n")
    assert ("antonym", "word") in read_lexicon(path, columns="word,child").pairs("hypernym")


def test_an_unknown_column_is_not_taken_for_the_score(write):
    with pytest.raises(FileError, match="'price' may hold scores"):
        read_lexicon(write("t.csv", "term,parent,price\nale,beer,3\n"), min_score=0.5)


def test_a_sheet_of_remarks_gives_no_pairs(tmp_path):
    sheets = {"Read me": [["Author", "Jane"]], "Data": [["term", "parent"], ["ale", "beer"]]}
    with pytest.raises(FileError, match="'Read me' has no header"):
        read_lexicon(workbook_at(tmp_path / "t.xlsx", sheets), "hypernym")


@pytest.mark.parametrize(
    "content", ["word,9\nale,2\n", "New terms, May\nid,candidate\n1,word\n2,ale\n"]
)
def test_a_word_list_beside_numbers(write, content):
    assert read_word_list(write("w.csv", content)) == ["word", "ale"]

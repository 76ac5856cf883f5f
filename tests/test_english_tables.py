"""The tables under data/english/ pass their checks, and each check can fail."""

import pytest
from english import tables

HEADER = "word|pos|wordnet|definition|synonyms|opposites|parents|register|examples"


@pytest.fixture
def table(tmp_path):
    """Write rows, with `|` for a tab, as a table, and return the tables' folder."""

    def write(*rows, name="current/made-up.tsv", header=HEADER):
        file = tmp_path / name
        file.parent.mkdir(exist_ok=True)
        if header == HEADER:  # most rows leave out the examples
            rows = [row + "|" * (row.count("|") == 7) for row in rows]
        file.write_text("\n".join([header, *rows, ""]).replace("|", "\t"), encoding="utf-8")
        return tmp_path

    return write


@pytest.fixture
def wordnet(tmp_path):
    """This WordNet has two senses of "hot" and one of "ice cream"."""
    folder = tmp_path / "wordnet"
    folder.mkdir()
    entries = {"adj": "hot a 2 0 2 0 00000001 00000002\n", "noun": "ice_cream n 1 0 1 0 00000003\n"}
    for pos in tables.PARTS_OF_SPEECH:
        (folder / f"index.{pos}").write_text("  1 This is the licence.\n" + entries.get(pos, ""))
    return folder


def problems(folder):
    return tables.find_problems(tables.read_tables(folder))


def test_the_real_tables_are_clean():
    lines = tables.read_tables()
    assert {line.file.parent.name for line in lines} == {"senses", "current"}
    assert tables.find_problems(lines) == []
    assert list(tables.check_lists(tables.TABLES)) == []


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        (["car|van||", "car||wheel|"], "has a line already"),
        (["car|van|van~|"], "'van' is repeated"),
        (["car||car|"], "'car' is repeated"),
        (["car|van,bus||"], "not a well-formed word"),
        (["car|van||", "van|car||"], "list each other"),
    ],
)
def test_a_faulty_list_is_found(table, rows, problem):
    folder = table(*rows, name="nouns/c.tsv", header="word|kinds|parts|wholes")
    assert problem in next(tables.check_lists(folder))


def test_a_line_is_read_with_its_place(table):
    folder = table("pal|noun|1|a friend|buddy, best mate~|-|person|informal", name="senses/p.tsv")
    assert tables.read_tables(folder) == [
        tables.Line(
            file=folder / "senses/p.tsv",
            number=2,
            word="pal",
            pos="noun",
            wordnet=1,
            definition="a friend",
            synonyms=(tables.Answer("buddy", False), tables.Answer("best mate", True)),
            opposites=(),
            parents=(tables.Answer("person", False),),
            register="informal",
            examples=(),
        )
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("hot|adj|1|very warm||cold|", "7 fields"),
        ("hot|adj|0|very warm||cold||", "not a sense number"),
        ("hot|adj|a1|very warm||cold||", "not a sense number"),
        ("hot|adj|1|very warm||||", "list the opposites"),
    ],
)
def test_an_unreadable_line_is_named(table, row, message):
    with pytest.raises(tables.TableError, match=rf"made-up\.tsv:2: .*{message}"):
        tables.read_tables(table(row))


def test_an_unreadable_file_is_named(table, tmp_path):
    with pytest.raises(tables.TableError, match="no tables"):
        tables.read_tables(tmp_path)
    with pytest.raises(tables.TableError, match="header"):
        tables.read_tables(table(header="word|pos"))
    (tmp_path / "current/made-up.tsv").write_bytes("café".encode("latin-1"))
    with pytest.raises(tables.TableError, match="not UTF-8"):
        tables.read_tables(tmp_path)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["hot |adj|1|very warm||cold||"], "not a well-formed word"),
        (["hot|adj|1|very warm|warm,boiling|cold||"], "not a well-formed word"),
        (["hot|adj|1|very warm||cold, -||"], "not a well-formed word"),
        (["hot|a|1|very warm||cold||"], "not a part of speech"),
        (["hot|adj|1|||cold||"], "definition is empty"),
        (["hot|adj|1|very warm||cold||rude"], "not a register"),
        (["hot|adj|1|very warm||cold, cool, icy, chilly, frozen||"], "more than 4 opposites"),
        (["tea|noun|1|a hot drink||-|drink, liquid, food|"], "more than 2 parents"),
        (["hot|adj|1|very warm||cold|temperature|"], "only nouns and verbs"),
        (["hot|adj|1|very warm||-||", "big|adj|1|large||-||"], "out of alphabetical order"),
        (["hot|adj|1|very warm||-||", "hot|adj|1|spicy||-||"], "has sense 1"),
        (["hot|adj||spicy||-||", "hot|adj||spicy||-||"], "has sense 'spicy'"),
        (["hot|adj|1|very warm|Hot~|cold||"], "among its own synonyms"),
        (["hot|adj|1|very warm||hot||"], "among its own opposites"),
        (["hot|adj|1|very warm|warm, warm~|cold||"], "in synonyms and again in synonyms"),
        (["hot|adj|1|very warm|warm~|warm||"], "in synonyms and again in opposites"),
        (["tea|noun|1|a hot drink|drink|-|drink|"], "in synonyms and again in parents"),
        (["hot|adj|1|very warm|warm|-||", "warm|adj|1|not cold||hot||"], "but opposites at"),
        (
            ["bit|noun|1|a||-|part|", "part|noun|1|b||-|piece|", "piece|noun|1|c||-|bit|"],
            "cycle: bit > part > piece > bit",
        ),
    ],
)
def test_each_check_can_fail(table, rows, message):
    [problem] = problems(table(*rows))
    assert "made-up.tsv:" in problem and message in problem


def test_a_word_belongs_in_the_file_of_its_letter(table):
    [problem] = problems(table("hot|adj|1|very warm||cold||", name="senses/a.tsv"))
    assert "initial letter" in problem


@pytest.mark.parametrize(
    "rows",
    [
        # A sense number may return in another part of speech.
        ["cut|noun|1|a wound||-||", "cut|verb|1|to slice||-||"],
        # One headword may list a word both ways in different senses.
        [
            "sit|verb|1|to be seated||stand||",
            "sit|verb|2|to be somewhere|stand|-||",
            "stand|verb|1|to be upright||sit||",
        ],
        # Synonyms in one part of speech may be opposites in another.
        ["skin|noun|1|a peel|flesh|-||", "skin|verb|1|to peel||flesh||"],
        # Only first senses count toward a cycle.
        ["part|noun|1|a||-||", "part|noun|2|b||-|piece|", "piece|noun|1|c||-|part|"],
    ],
)
def test_what_is_allowed(table, rows):
    assert problems(table(*rows)) == []


def test_sense_numbers_must_be_in_wordnet(table, wordnet):
    folder = table(
        "hot|adj|2|spicy||-||",
        "hot|adj|3|stolen||-||",
        "hot|verb|1|to heat||-||",
        "ice cream|noun|1|a frozen dessert||-||",
    )
    found = tables.check_sense_numbers(tables.read_tables(folder), tables.read_sense_ids(wordnet))
    assert [problem.split(": ")[-1] for problem in found] == [
        "WordNet has no adj sense 3 of 'hot'",
        "WordNet has no verb sense 1 of 'hot'",
    ]


def test_the_command_notes_unknown_words_and_fails_only_on_problems(table, wordnet, capsys):
    folder = table("qqgelato|noun||a dessert|ice cream, zzqx~|-||", "qqice|noun||a||-|qqgelato|")
    assert tables.main([str(folder), "--wordnet", str(wordnet)]) == 0
    printed = capsys.readouterr().out
    assert printed.count("is unknown") == 1 and "made-up.tsv:2: note: 'zzqx'" in printed

    table("hot|adj|3|stolen||-||")
    assert tables.main([str(folder)]) == 0
    assert tables.main([str(folder), "--wordnet", str(wordnet)]) == 1
    assert tables.main([str(folder), "--wordnet", str(folder / "missing")]) == 1
    assert "index.noun" in capsys.readouterr().err

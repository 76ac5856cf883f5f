import datetime
import gzip
import json
import sys
from unittest.mock import Mock

import pytest
import world
from world import kind, member, pole

import lexrel
from lexrel import FileError, LexrelError, evaluation
from lexrel.evaluation.substitution import read_targets, score_substitutes


@pytest.fixture
def questions(write):
    lines = [
        f"{pole(0, 0, 0)}: {pole(0, 0, 1)} {pole(0, 1, 0)} :: {pole(0, 1, 0)}",  # listed
        f"{pole(1, 0, 3)}: {pole(1, 0, 1)} {pole(1, 1, 3)} :: {pole(1, 1, 3)}",  # to be predicted
        f"{pole(2, 0, 3)}: {pole(2, 0, 1)} {pole(2, 1, 3)} :: {pole(2, 0, 1)}",  # a wrong key
        f"{pole(3, 0, 3)}: <b>zzzz {pole(3, 1, 3)} :: {pole(3, 1, 3)}",  # an unknown word
    ]
    return write("gre.txt", ("My questions\r\n\r\n" + "\r\n".join(lines)).encode("utf-16"))


def test_gre(model, questions, write):
    result = evaluation.evaluate_gre(model, questions)
    assert [result.row(system="look-up")[name] for name in ("precision", "recall")] == [1, 0.25]
    for system in ("polarity", "model"):
        assert [result.row(system=system)[name] for name in ("precision", "recall")] == [2 / 3, 0.5]
    assert result.misses[0]["chose"] == [pole(2, 1, 3)] and len(result.misses[0]["scores"]) == 2
    with pytest.raises(FileError, match="line 2"):
        evaluation.evaluate_gre(model, write("bad.txt", "a: b c :: b\na: b c :: d\n"))


def test_a_report_explains_itself(model_path, questions, tmp_path):
    result = evaluation.evaluate_gre(lexrel.load(model_path), questions)
    assert result.about["Model"].startswith("world (") and result.about["Data"] == "gre.txt"
    assert abs(datetime.date.fromisoformat(result.date) - datetime.date.today()).days <= 1
    assert {row["system"] for row in result.rows} | {"precision", "recall"} < result.terms.keys()
    assert result.charts[0].bars["model"] == {"gre": result.row(system="model")["F"]}
    assert "why" not in result.misses[0]
    assert result.misses[-1]["why"] == "the model does not know <b>zzzz"
    assert any("look-up left 3 unanswered, since the lexicon" in note for note in result.notes)
    result.write_report(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    said = [result.about["Model"], result.date, result.terms["recall"], result.charts[0].caption]
    assert all(text in page for text in said) and "not know &lt;b&gt;zzzz" in page
    assert page.count("data:image/svg") == 1 and str(model_path.parent) not in page


def test_similarity(model, write):
    rated = [(pole(0, 0, 1), "9,5"), (kind(0), "3"), (pole(0, 1, 0), "0,5"), ("zzzz", "1")]
    path = write("r.csv", "w1;w2;score\n" + "".join(f"{pole(0, 0, 0)};{w};{r}\n" for w, r in rated))
    assert evaluation.evaluate_similarity(model, path).rows == [
        {"set": "r", "pairs": 4, "coverage": 0.75, "spearman": 1}
    ]
    assert evaluation.evaluate_similarity(world.vectors(), path).rows[0]["spearman"] == 0.5
    (note,) = evaluation.evaluate_similarity(model, path).notes
    assert note == "r: 1 left unscored, since there is no vector for zzzz."


def test_retrieval_and_its_report(model, tmp_path):
    gold = {member(number, 5): [kind(number)] for number in range(19)} | {"<script>": ["x"]}
    result = evaluation.evaluate_retrieval(model, "hypernym", gold)
    assert result.row(system="model")["hit@1"] == 0.95 > result.row(system="neighbours")["hit@1"]
    assert result.misses[0]["why"] == "the model does not know <script>"
    result.write_report(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    assert "0.950" in page and page.count("data:image/svg") == 2
    assert "&lt;script&gt;" in page and "<script" not in page and "http" not in page


def singular(word, pos):
    return word.removesuffix("s")


def swords(targets):
    """A SWORDS file's bytes, from each noun's substitutes and a letter for each of their labels."""
    labels = {"T": "TRUE", "F": "FALSE", "U": "UNSURE"}
    data = {"targets": {}, "substitutes": {}, "substitute_labels": {}}
    for word, substitutes in targets.items():
        data["targets"][word] = {"target": word, "pos": "NOUN"}
        for substitute, letters in substitutes.items():
            key = f"{word} {substitute}"
            data["substitutes"][key] = {"target_id": word, "substitute": substitute}
            data["substitute_labels"][key] = [labels[letter] for letter in letters]
    return json.dumps(data).encode()


def test_substitutes_are_scored_on_lemmas(write):
    judged = {
        "Cars": {
            "car": "TTT",  # the target itself
            "auto": "TUU",  # acceptable
            "van": "TT",  # only conceivable, since it pools its labels with its plural
            "vans": "FF",
            "cab": "T" + "F" * 9,  # just conceivable
            "cart": "T" + "F" * 10,
            "tram": "U",
        },
        "pen": {f"quill{number}": "T" for number in range(12)},
        "ink": {"dye": "T"},
    }
    targets = read_targets(write("s.json.gz", gzip.compress(swords(judged))), singular)
    assert (targets[0].acceptable, targets[0].conceivable) == ({"auto"}, {"auto", "van", "cab"})
    answers = [["cars", "Vans", "van", "auto", "unjudged"], ["nib", *judged["pen"]], []]
    # There are 3 + 10 + 0 answers, and 1 + 10 + 1 acceptable or 3 + 10 + 1 conceivable to find.
    assert score_substitutes(targets, answers, singular) == pytest.approx(
        {"F": 2 * (1 + 9) / (13 + 12), "Fc": 2 * (2 + 9) / (13 + 14), "P@1": 1 / 3}
    )


def test_substitution(model, write):
    judged = {pole(s, 0, 0): {pole(s, 0, 1): "TTF", pole(s, 0, 2): "TFF"} for s in range(9)}
    path = write("s.json", swords(judged | {"zzzz": {"sleep": "T"}}))
    result = evaluation.evaluate_substitution(model, path, lemmatize=singular)
    assert {row["given"] for row in result.rows} == {"word"}  # It has no parts of speech.
    listed = result.row(system="look-up")
    assert [listed["F"], listed["Fc"]] == pytest.approx([18 / (18 + 10), 36 / (18 + 19)])
    assert result.row(system="model")["P@1"] == 0.9
    assert result.row(system="neighbours")["Fc"] == pytest.approx(36 / (90 + 19))
    assert [(miss["word"], miss["gold"]) for miss in result.misses] == [("zzzz", ["sleep"])]
    confidences, shares = result.charts[0].lines["s, word"]
    assert shares[0] == 0 and shares[-1] > 0.6 and confidences[-1] > 0.9


def test_substitution_gives_the_part_of_speech(write):
    table = write("l.csv", "word,synonym,pos\nbook,tome,noun\nbook,reserve,verb\n")
    model = lexrel.train(lexrel.read_lexicon(table))
    path = write("s.json", swords({"book": {"tome": "T", "reserve": "F"}}))
    result = evaluation.evaluate_substitution(model, path, lemmatize=singular)
    assert result.row(system="look-up", given="word and pos")["F"] == 1
    assert result.row(system="look-up", given="word")["F"] == pytest.approx(2 / 3)


@pytest.mark.parametrize("content", ["a,b", "[]", "{}", swords({})])
def test_substitution_refuses_other_files(model, write, content):
    with pytest.raises(FileError, match="SWORDS"):
        evaluation.evaluate_substitution(model, write("s.json", content), lemmatize=singular)


def test_substitution_says_how_to_get_its_lemmatizer(model, monkeypatch):
    without_data = Mock()
    without_data.WordNetLemmatizer().lemmatize.side_effect = LookupError
    for module, remedy in [(None, r"\[lemmas\]"), (without_data, "nltk.downloader")]:
        monkeypatch.setitem(sys.modules, "nltk.stem", module)
        with pytest.raises(LexrelError, match=remedy):
            evaluation.evaluate_substitution(model, "s.json")


def test_relations(model, write):
    rows = [
        (member(0, 0), kind(0), "attri"),  # dropped
        (member(0, 0), kind(0), "hyper"),  # listed
        (member(1, 5), kind(1), "IsA"),  # to be predicted
        (member(2, 0), "zzzz", "hyper"),  # an unknown word
        (member(3, 0), member(3, 1), "coord"),
        ("zzzz", kind(4), "random"),
    ]
    path = write("bless.tsv", "".join("\t".join(row) + "\n" for row in rows))
    other = write("other.csv", f"{kind(5)},{member(5, 0)},HasA\n")  # The model says hyponym.
    result = evaluation.evaluate_relations(model, [path, other])
    names = ("F1 hypernym", "F1 sibling", "F1 none", "accuracy", "macro F1")
    for system, expected in {
        "model": [4 / 5, 1, 2 / 3, 4 / 5, 37 / 45],
        "look-up": [1 / 2, 1, 1 / 2, 3 / 5, 2 / 3],
        "most frequent": [3 / 4, 0, 0, 3 / 5, 1 / 4],
    }.items():
        row = result.row(set="bless", system=system)
        assert [row[name] for name in names] == pytest.approx(expected)
    assert result.row(set="all", system="model")["macro F1"] == pytest.approx(37 / 60)
    assert [(miss["label"], miss["chose"]) for miss in result.misses] == [
        ("hypernym", "none"),
        ("has_part", "hyponym"),
    ]
    assert ["why" in miss for miss in result.misses] == [True, False]
    assert "bless: 1 rows with other labels dropped." in result.notes


@pytest.mark.parametrize(
    ("table", "options"),
    [
        ("{a},{b},antonym\n{a},zzzz,none\n", {}),
        ("{a},antonym,{b}\n{a},none,zzzz\n", {}),
        ("word1,word2,label\n{a},{b},opposite\n{a},zzzz,None\n", {}),
        ("word,related,relation,accept\n{a},{b},ant,yes\n{a},zzzz,none,yes\na,b,syn,no\n", {}),
        ("7,{a},{b},ant\n9,{a},zzzz,none\n", {"columns": "skip,word,related,relation"}),
    ],
)
def test_relations_reads_a_table_of_ones_own(model, write, table, options):
    path = write("mine.csv", table.format(a=pole(0, 0, 0), b=pole(0, 1, 0)))
    row = evaluation.evaluate_relations(model, path, **options).row(system="model")
    assert (row["pairs"], row["F1 antonym"], row["F1 none"]) == (2, 1, 1)


@pytest.mark.parametrize("table", ["", "ale,beer\n", "ale,beer,tasty\n"])
def test_relations_refuses_a_table_without_labels(model, write, table):
    with pytest.raises(FileError, match="label"):
        evaluation.evaluate_relations(model, write("mine.csv", table))


def test_projection():
    options = {
        "methods": ["proj", "wrae", "ranker"],
        "seeds": 2,
        "settings": lexrel.Settings(clusters=2),
    }
    result = evaluation.evaluate_projection(world.lexicon(), world.vectors(), **options)
    assert len(result.rows) == 2 + 2 * 3 + 2
    frequent, wrae = (
        result.row(method="most frequent"),
        result.row(method="wrae", variant="one cluster"),
    )
    assert (frequent["hit@30"], frequent["pol@1"]) == (0, 1)
    assert wrae["hit@10"] > 0.9 and wrae["pol@1"] < 0.1
    assert result.row(method="ranker", variant="")["hit@10"] > 0.9
    assert result.row(method="ranker", variant="new words only")["pol@1"] == 0


def test_semeval(write, tmp_path):
    write("1A.english.vocabulary.txt", "\n".join(world.vectors().words))
    for part, numbers in {"training": range(4), "test": [5]}.items():
        pairs = [(member(k, n), kind(k)) for k in range(world.KINDS) for n in numbers]
        write(f"1A.english.{part}.data.txt", "".join(f"{term}\tConcept\n" for term, _ in pairs))
        write(f"1A.english.{part}.gold.txt", "".join(f"{gold}\n" for _, gold in pairs))
    result = evaluation.evaluate_semeval(tmp_path, "1A", world.vectors())
    assert result.row(system="model")["MRR"] > 90 > 5 > result.row(system="most frequent")["MRR"]

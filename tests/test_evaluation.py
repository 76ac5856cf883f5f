import pytest
import world
from world import kind, member, pole

import lexrel
from lexrel import FileError, evaluation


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


def test_similarity(model, write):
    rated = [(pole(0, 0, 1), "9,5"), (kind(0), "3"), (pole(0, 1, 0), "0,5"), ("zzzz", "1")]
    path = write("r.csv", "w1;w2;score\n" + "".join(f"{pole(0, 0, 0)};{w};{r}\n" for w, r in rated))
    assert evaluation.evaluate_similarity(model, path).rows == [
        {"set": "r", "pairs": 4, "coverage": 0.75, "spearman": 1}
    ]
    assert evaluation.evaluate_similarity(world.vectors(), path).rows[0]["spearman"] == 0.5


def test_retrieval_and_its_report(model, tmp_path):
    gold = {member(number, 5): [kind(number)] for number in range(19)} | {"<script>": ["x"]}
    result = evaluation.evaluate_retrieval(model, "hypernym", gold)
    assert result.row(system="model")["hit@1"] == 0.95 > result.row(system="neighbours")["hit@1"]
    result.write_report(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    assert "0.950" in page and page.count("data:image/svg") == 2
    assert "&lt;script&gt;" in page and "<script" not in page and "http" not in page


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

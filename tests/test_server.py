import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from fastapi.testclient import TestClient

import lexrel
from lexrel.server.app import create_app


@pytest.fixture(scope="module")
def url():
    command = [sys.executable, "-m", "lexrel", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        yield server.stderr.readline().split()[-1]
        server.terminate()


@pytest.fixture(scope="module")
def client(url):
    assert url.startswith("http://127.0.0.1:")
    with httpx.Client(base_url=url, trust_env=False, timeout=30) as client:
        yield client


def test_the_api_reads_contexts(client, english):
    text = "The bank was closed, so we sat on the bank of the river."
    given = {"word": "bank", "context": text, "at": 38}
    expected = [match.word for match in english.synonyms("bank", context=text, at=38)]
    single = client.get("/related", params={**given, "relation": "synonym"}).json()
    many = {"words": ["big", "bank"], "contexts": [None, text], "at": [None, 38]}
    batch = client.post("/related", json={**many, "relation": "synonym"}).json()
    for answer in (single, batch[1]):
        assert [match["word"] for match in answer["matches"]] == expected != []
    assert client.get("/senses", params=given).json()[0]["definition"].startswith("sloping")
    pair = {"a": "bank", "b": "shore", "context": text}
    far, near = (client.get("/compare", params=pair | {"at": at}).json() for at in (4, 38))
    assert far["relations"]["synonym"] < near["relations"]["synonym"]
    absent = client.get("/senses", params={"word": "cat", "context": text})
    assert absent.status_code == 400 and "not in its context" in absent.text
    assert client.get("/senses?word=definately").json()["suggestions"] == ["definitely"]


def test_the_api_answers_as_python_does(client, english):
    """Another process may round its sums differently."""
    expected = [pytest.approx(m._asdict(), abs=1e-5) for m in english.antonyms("frugal", 3)]
    assert client.get("/related?word=frugal&relation=antonym&k=3").json()["matches"] == expected
    batch = client.post(
        "/related", json={"words": ["zzzzq", "hot"], "relation": "antonym", "k": 1}
    ).json()
    assert [[m["word"] for m in answer["matches"]] for answer in batch] == [[], ["cold"]]
    assert client.get("/compare?a=hot&b=cold").json()["relations"] == english.compare("hot", "cold")
    assert client.get("/health").json()["status"] == "ok"
    assert {"/related", "/words"} < client.get("/openapi.json").json()["paths"].keys()


@pytest.mark.parametrize(
    "options", [{"among": ["calm", "soothe"]}, {"pos": "verb"}, {"min_confidence": 1}]
)
def test_options_reach_the_model(client, english, options):
    expected = english.antonyms("upset", 50, **options)
    assert expected != english.antonyms("upset", 50)
    question = {"relation": "antonym", "k": 50, **options}
    single = client.get("/related", params={"word": "upset", **question}).json()
    (batched,) = client.post("/related", json={"words": ["upset"], **question}).json()
    expected = [pytest.approx(match._asdict(), abs=1e-5) for match in expected]
    assert single["matches"] == expected and batched["matches"] == expected


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("rel_ant=late", "early"),
        ("rel_syn=ocean", "sea"),
        ("rel_spc=gondola", "boat"),
        ("rel_gen=boat", "gondola"),
        ("rel_par=trunk", "tree"),
        ("rel_com=car", "accelerator"),
        ("rel_spc=gondola&rel_spc=ferry", "boat"),
    ],
)
def test_datamuse(client, query, expected):
    found = client.get(f"/words?{query}").json()
    assert expected in [item["word"] for item in found]
    assert found == sorted(found, key=lambda item: -item["score"]) and isinstance(
        found[0]["score"], int
    )
    assert len(client.get(f"/words?{query}&max=1").json()) == 1


def test_datamuse_gives_only_words_that_meet_every_constraint(client):
    def words(query):
        return {item["word"] for item in client.get(f"/words?{query}&max=1000").json()}

    boats, ferries = words("rel_gen=boat"), words("rel_syn=ferry")
    assert words("rel_gen=boat&rel_syn=ferry") == boats & ferries != boats | ferries


def test_datamuse_gives_no_weak_guesses(client, english):
    assert client.get("/words?rel_gen=kombucha").json() == []
    matches = english.hypernyms("kombucha", 100)
    weak = {m.word for m in matches if m.source == "predicted" and m.confidence < 0.8}
    found = {item["word"] for item in client.get("/words?rel_spc=kombucha").json()}
    assert weak and found == {match.word for match in matches} - weak


def test_datamuse_metadata(client):
    def first(query):
        return client.get(f"/words?{query}").json()[0]

    assert first("rel_ant=hot").keys() == {"word", "score"}
    tagged = first("rel_ant=hot&md=p")
    assert tagged["tags"] == ["adj", "n"] and "defs" not in tagged
    defined = first("rel_ant=hot&md=d")
    assert defined.keys() == {"word", "score", "defs"} and defined["defs"][0].startswith("adj\t")
    both = first("rel_ant=cried&md=dp")
    assert (both["word"], both["defHeadword"], both["tags"]) == ("laughed", "laugh", ["v"])
    assert "md=r is not supported" in client.get("/words?rel_ant=hot&md=r").json()["detail"]


def test_datamuse_metadata_of_a_model_without_senses(write):
    table = write("l.csv", "word,synonym,pos\nbook,tome,noun\nbig,large,\n")
    client = TestClient(create_app(lexrel.train(lexrel.read_lexicon(table))))
    for word, tags in {"book": ["n"], "big": ["u"]}.items():
        (item,) = client.get(f"/words?rel_syn={word}&md=pd").json()
        assert item["tags"] == tags and "defs" not in item


def test_suggestions(client):
    def suggested(word, k=10):
        return client.get("/suggest", params={"word": word, "k": k}).json()

    completions = suggested("Cour")
    assert "courage" in completions and all(w.lower().startswith("cour") for w in completions)
    assert len({word.lower() for word in completions}) == 10
    assert suggested("ice cr", 1) == ["ice cream"] and suggested("drops", 1) == ["drops"]
    assert suggested("definately") == ["definitely"] and suggested(" ") == []
    assert "shit" not in suggested("shi", 1000) and suggested("shit", 1) == ["shit"]
    datamuse = client.get("/sug?s=new+y&max=2").json()
    assert datamuse == [{"word": "new york", "score": 2}, {"word": "new year", "score": 1}]
    assert len(client.get("/sug?s=a").json()) == 10


def test_augment(client, english):
    asked = {"sentences": ["It was an easy task.", ""], "relation": "antonym", "n": 2, "seed": 3}
    found = client.post("/augment", json=asked).json()
    assert [item["text"] for item in found] == list(lexrel.augment(model=english, **asked))
    assert found[0]["replacement"]["old"] == "easy" and found[-1]["replacement"] is None


@pytest.mark.parametrize(
    ("path", "asked", "status", "said"),
    [
        ("/augment", {"sentences": ["word " * 3000] * 2}, 400, "over 20,000 characters"),
        ("/augment", {"sentences": [""] * 1001}, 422, "at most 1000"),
        ("/augment", {"sentences": ["Hi."], "n": 101}, 422, "100"),
        ("/augment", {"sentences": ["Hi."], "relation": "hypernym"}, 422, "antonym"),
        ("/suggest", {"word": "a" * 201}, 422, "at most 200"),
        ("/suggest", {"word": "a", "k": 1001}, 422, "1000"),
        ("/sug", {"s": "a", "max": 1001}, 422, "1000"),
        ("/sug", {"s": "a", "v": "es"}, 400, "v is not supported"),
        ("/views/word", {"word": "a" * 201}, 422, "at most 200"),
        ("/views/pair", {"a": "hot", "b": "zzzzq"}, 404, "zzzzq"),
        ("/views/sentence", {"text": "a" * 5001}, 422, "at most 5000"),
        ("/views/sentence", {"text": "So, no.", "at": 2}, 400, "no word at offset 2"),
    ],
)
def test_limits(client, path, asked, status, said):
    is_post = path == "/augment"
    response = client.post(path, json=asked) if is_post else client.get(path, params=asked)
    assert response.status_code == status and said in response.text


def test_refusals(client):
    too_many = {"words": ["hot"] * 101, "relation": "antonym", "k": 1000}
    assert "send fewer words" in client.post("/related", json=too_many).json()["detail"]
    assert client.get("/words?rel_ant=zzzzq").json() == []
    assert "rel_rhy is not supported" in client.get("/words?rel_rhy=cat").json()["detail"]
    assert client.get("/related?word=zzzzq&relation=antonym").status_code == 404
    assert client.get("/related?word=hot&relation=likes").status_code == 400
    assert client.get("/related?word=hot&relation=antonym&k=99999").status_code == 422
    many_fields = client.post("/related", json=dict.fromkeys(map(str, range(1000))))
    assert "too many fields" in many_fields.json()["detail"][0]["msg"]
    assert client.post("/related", content=iter([b" " * 2**19] * 3)).status_code == 413
    assert client.get("/health", headers={"Host": "other.example"}).status_code == 400


@pytest.mark.parametrize(
    ("method", "path", "is_batch"),
    [
        ("GET", "/related?word=slow&relation=antonym", False),
        ("GET", "/related?word=hot&relation=antonym&among=slow", True),
        ("POST", "/related", True),
        ("GET", "/words?rel_ant=slow", False),
        ("GET", "/words?rel_ant=slow&rel_syn=fast", True),
        ("GET", "/words?rel_ant=slow&md=d", True),
        ("GET", "/compare?a=slow&b=fast", False),
        ("GET", "/suggest?word=slowq", False),
        ("POST", "/augment", True),
        ("GET", "/views/word?word=slowpoke", False),
        ("GET", "/views/sentence?text=slow&at=0", False),
        ("GET", "/views/pair?a=slow&b=fast", False),
    ],
)
def test_slow_requests_hold_up_neither_health_nor_a_plain_query(method, path, is_batch):
    model, started, may_end = lexrel.load(), threading.Event(), threading.Event()

    def held(answer):
        def answer_later(*arguments, **options):
            if "slow" in repr((arguments, options)):
                started.set()
                may_end.wait(30)
            return answer(*arguments, **options)

        return answer_later

    for name in ("related_many", "compare", "suggest"):
        setattr(model, name, held(getattr(model, name)))
    body = {"sentences" if path == "/augment" else "words": ["slow"], "relation": "antonym"}
    with TestClient(create_app(model)) as client, ThreadPoolExecutor(10) as pool:
        copies = 8 if is_batch else 1
        slow = [pool.submit(client.request, method, path, json=body) for _ in range(copies)]
        try:
            assert started.wait(10)
            for quick in ("/health", "/related?word=hot&relation=antonym"):
                assert pool.submit(client.get, quick).result(10).status_code == 200
        finally:
            may_end.set()
        assert {request.result().status_code for request in slow} == {200}


def test_a_single_string_is_one_origin_or_host(english):
    client = TestClient(create_app(english, origins="http://site.example", hosts="testserver"))
    for origin, allowed in [("http://site.example", True), ("http://site.ex", False)]:
        response = client.get("/health", headers={"Origin": origin})
        assert response.status_code == 200
        assert ("access-control-allow-origin" in response.headers) == allowed

import shutil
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
        ("GET", "/compare?a=slow&b=fast", False),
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

    model.related_many, model.compare = held(model.related_many), held(model.compare)
    body = {"words": ["slow"], "relation": "antonym"}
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


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_the_explorer_by_keyboard_and_on_a_phone(url):
    from playwright.sync_api import expect, sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, requests = browser.new_page(viewport={"width": 360, "height": 740}), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(url)
        expect(page.get_by_label("Word", exact=True)).to_be_focused()
        page.keyboard.type("day\n")
        expect(page.locator(".tree strong")).to_have_text("day")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.locator(".opposites").get_by_role("link", name="night", exact=True).press("Enter")
        expect(page.locator("h1")).to_have_text("night")
        assert page.url == f"{url}/?word=night"
        page.go_back()
        expect(page.locator("h1")).to_have_text("day")
        page.goto(f"{url}/?word=hot&with=cold")
        expect(page.locator(".finding").first).to_contain_text("hot is an opposite of cold")
        page.goto(f"{url}/?word=<i>zzzzq</i>")
        expect(page.locator(".error")).to_contain_text("<i>zzzzq</i>")
        assert all(request.startswith(url) for request in requests)

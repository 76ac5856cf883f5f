"""The pages in a browser. One server has the shipped model at `/`, and a user's at `/own/`."""

import re
import shutil
import socket
import threading

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

import lexrel
from lexrel import Lexicon, evaluation
from lexrel.server.app import create_app

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium")

PHONE = {"width": 360, "height": 740}
CHEESES = [f"cheese {letter}" for letter in "abcdefghijklmn"]
PARENTS = [
    *[("coffee", "beverage"), ("beverage", "food"), ("coffee", "stimulant"), ("stimulant", "drug")],
    *[(name, "cheese") for name in CHEESES],
    ("<img src=x>", "<b>markup</b>"),
]


@pytest.fixture(scope="module")
def url(english):
    own = Lexicon.from_pairs(PARENTS, "IsA") | Lexicon.from_pairs([("aspirin", "fever")], "treats")
    app = create_app(english)
    app.mount("/own", create_app(lexrel.train(own)))
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="module")
def context(url):
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser.new_context(base_url=url, permissions=["clipboard-read", "clipboard-write"])
        browser.close()


@pytest.fixture
def requests():
    return []


@pytest.fixture
def page(context, url, requests):
    """No test may raise an error in the page, or load anything from another host."""
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    yield page
    page.close()
    assert not errors and all(request.startswith(url) for request in requests)


def look_up(page, word):
    page.get_by_label("Word", exact=True).fill(word)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(word)


def row(place, relation):
    return place.locator(f".row[data-relation='{relation}']")


def test_a_word_shows_its_senses_from_one_request(page, english, requests):
    page.goto("/?word=coffee")
    senses, cards = english.senses("coffee"), page.locator(".sense")
    expect(cards.locator("h2")).to_contain_text([sense.definition for sense in senses])
    expect(row(cards.first, "synonym")).to_contain_text("java")
    assert (
        len([request for request in requests if "/explorer/" not in request]) == 2
    )  # and the page
    expect(cards.last).to_be_hidden()
    page.get_by_text("rarer senses").click()
    expect(cards.last).to_be_visible()
    cards.first.get_by_role("button", name="Show the whole path").click()
    expect(cards.first.locator(".step").last).to_have_text("entity")
    cards.nth(1).get_by_role("link", name="seed", exact=True).click()
    expect(page.locator("h1")).to_have_text("seed")
    expect(cards.first.locator(".step").first).to_have_text("fruit")


def test_inflected_words_have_answers(page):
    page.goto("/")
    for word, synonym in {"increases": "grows", "expenses": "costs", "drops": "falls"}.items():
        look_up(page, word)
        expect(page.get_by_role("link", name=synonym, exact=True).first).to_be_visible()


def test_opposites_are_those_of_the_models_defaults(page, english):
    page.goto("/")
    for word in ("dog", "the"):
        look_up(page, word)
        for card, sense in zip(
            page.locator(".sense").all(), english.senses(word)[:3], strict=False
        ):
            expected = [match.word for match in english.antonyms(word, sense=sense.id)]
            assert row(card, "antonym").locator("a").all_text_contents() == expected


def test_a_sentence_is_reworded(page):
    page.goto("/")
    page.get_by_label("Word", exact=True).fill("🙂 It was an easy task. Big dogs bark.")
    page.keyboard.press("Enter")
    prose = page.locator(".prose")
    prose.get_by_role("button", name="easy").click()
    row(page, "antonym").get_by_role("button", name="hard", exact=True).click()
    expect(prose).to_have_text("🙂 It was a hard task. Big dogs bark.")
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    row(page, "synonym").get_by_role("button", name="large", exact=True).press("Enter")
    expect(prose).to_have_text("🙂 It was a hard task. Large dogs bark.")
    page.get_by_role("button", name="Undo").click()
    expect(prose).to_have_text("🙂 It was a hard task. Big dogs bark.")
    page.get_by_role("button", name="Copy").click()
    assert page.evaluate("navigator.clipboard.readText()") == prose.text_content()
    page.get_by_role("button", name="Edit").click()
    page.get_by_role("textbox", name="Sentence").fill("word " * 1001)
    expect(page.get_by_role("alert")).to_contain_text("over 5,000 characters")
    page.get_by_role("textbox", name="Sentence").fill("<b>New</b> text")
    page.keyboard.press("Enter")
    expect(prose).to_have_text("<b>New</b> text")


def test_a_long_entry_is_no_sentence(page):
    page.goto("/")
    look_up(page, "take the bull by the horns")


def test_compare_gives_one_answer_and_a_third_word_stands_alone(page, url):
    page.goto("/?word=hot&with=cold")
    expect(page.locator("h1")).to_have_text("hot and cold are opposites")
    page.get_by_label("First word").fill("tea")
    page.get_by_label("Second word").fill("coffee")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("tea and coffee are two kinds of drink")
    page.keyboard.type("/frugal\n")
    expect(page.locator("h1")).to_have_text("frugal")
    assert page.url == f"{url}/?word=frugal"
    page.get_by_role("link", name="Compare with").click()
    expect(page.get_by_label("Second word")).to_be_focused()
    page.keyboard.type("banana\n")
    expect(page.locator("h1")).to_have_text("frugal and banana have no clear relation")


def test_suggestions_and_spelling_by_keyboard(page):
    page.goto("/")
    expect(page.get_by_label("Word", exact=True)).to_be_focused()
    page.keyboard.type("kombuc")
    expect(page.get_by_role("option").first).to_have_text("kombucha")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("kombucha")
    expect(page.get_by_role("listbox")).to_be_hidden()
    page.keyboard.type("/definately\n")
    expect(page.get_by_role("link", name="definitely")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("definitely")


def test_a_taxonomy_shows_its_real_links_and_all_children(page):
    page.goto("/own/?word=coffee")
    expect(page.locator(".path")).to_have_count(2)
    paths = [path.locator("a").all_text_contents() for path in page.locator(".path").all()]
    assert sorted(paths) == [["beverage", "food"], ["stimulant", "drug"]]
    look_up(page, "cheese")
    page.get_by_role("button", name="Show all 14").click()
    assert sorted(row(page, "hyponym").locator("a").all_text_contents()) == CHEESES


def test_a_model_shows_only_its_own_relations_in_readable_words(page):
    page.goto("/own/?word=fever")
    expect(page.locator("dt")).to_have_text(["Treats this"])
    look_up(page, "aspirin")
    expect(page.locator("dt")).to_have_text(["Treats"])
    page.goto("/own/?word=fever&with=aspirin")
    expect(page.locator("h1")).to_have_text("aspirin treats fever")


def test_text_stays_text(page):
    page.goto("/own/?word=<img src=x>")
    expect(page.locator(".step")).to_have_text("<b>markup</b>")
    page.goto("/own/?word=<i>zzzzq</i>")
    expect(page.get_by_role("alert")).to_contain_text("<i>zzzzq</i>")


def test_failures_get_a_plain_message_and_pass(page, context):
    page.route("**/health*", lambda route: route.abort())
    page.route(re.compile(r"/views/start\?"), lambda route: route.abort(), times=1)
    page.goto("/own/")
    alert = page.get_by_role("alert")
    expect(alert).to_contain_text("cannot be reached")
    look_up(page, "coffee")
    word_view = re.compile(r"/views/word\?")
    page.route(word_view, lambda route: route.fulfill(status=502, body="<html>"), times=1)
    page.get_by_role("link", name="food").click()
    expect(alert).to_contain_text("not answering properly (status 502)")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("h1")).to_have_text("food")
    page.unroute_all()
    context.set_offline(True)
    try:
        page.get_by_role("link", name="beverage").click()
        expect(alert).to_contain_text("cannot be reached")
    finally:
        context.set_offline(False)
    expect(page.locator("h1")).to_have_text("beverage")


def test_back_keeps_the_place_and_a_word_has_one_entry(page):
    page.goto("/?word=dog")
    page.get_by_text("rarer senses").click()
    link = page.locator(".rare .word").last
    link.scroll_into_view_if_needed()
    place, word = page.evaluate("scrollY"), link.text_content()
    link.click()
    expect(page.locator("h1")).to_have_text(word)
    assert page.evaluate("scrollY") == 0 < place
    page.go_back()
    expect(link).to_be_focused()
    assert page.evaluate("scrollY") == place
    entries = page.evaluate("history.length")  # The next word takes the place of the one followed.
    for _ in range(3):
        look_up(page, "frugal")
    assert page.evaluate("history.length") == entries


# The hints that are wider than their boxes, and the answers that break inside a word.
UNREADABLE = """() => {
  const pen = document.createElement("canvas").getContext("2d");
  const isCut = (box) => {
    const style = getComputedStyle(box);
    pen.font = style.font;
    const room = box.clientWidth - 2 * parseFloat(style.paddingLeft);
    return pen.measureText(box.placeholder).width > room;
  };
  const isBroken = (node) => {
    const range = document.createRange();
    range.selectNodeContents(node);
    return !/[ -]/.test(node.textContent) && range.getClientRects().length > 1;
  };
  return [
    ...[...document.querySelectorAll("input")].filter(isCut).map((box) => box.placeholder),
    ...[...document.querySelectorAll(".word, .token")].filter(isBroken).map((n) => n.textContent),
  ];
}"""


def test_a_phone_shows_every_view_whole(page):
    page.set_viewport_size(PHONE)
    for query in ("word=irresponsibility", "compare=", "text=An+uncharacteristic+remark&at=3"):
        page.goto(f"/?{query}")
        expect(page.locator("h1")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        assert page.evaluate(UNREADABLE) == []


def test_a_report_fits_a_phone(page, english, write, tmp_path):
    questions = write("gre.txt", "hot: cold warm :: warm\nbig: small zzzzq :: small\n")
    evaluation.evaluate_gre(english, questions).write_report(tmp_path / "report.html")
    page.set_viewport_size(PHONE)
    page.set_content((tmp_path / "report.html").read_text())
    right_edges = "nodes => nodes.map(node => node.getBoundingClientRect().right)"
    assert 0 < max(page.locator("td, dd, img").evaluate_all(right_edges)) <= PHONE["width"]


def test_the_apis_page_tries_a_route(page):
    page.goto("/docs")
    for name, expected in {"GET /related": "extravagant", "POST /augment": "replacement"}.items():
        route = page.locator("details.card", has_text=name)
        route.get_by_text(name, exact=True).click()
        route.get_by_role("button", name="Send").click()
        expect(route.locator("pre").first).to_contain_text(expected)

"""The shipped model's jobs through Python, the command and HTTP, at three sizes."""

from functools import partial

from common import sample, serving, show
from context import sentences
from features import measure, written

import lexrel
from lexrel.rewriting.replacing import content_words

WORDS_A_REQUEST, SENTENCES_A_REQUEST = 1000, 80  # within the service's limits


def post(client, route, items, size, body):
    for at in range(0, len(items), size):
        client.post(route, json=body(items[at : at + size])).raise_for_status().json()


def get(client, route, questions):
    for question in questions:
        client.get(route, params=question).raise_for_status().json()


def words(model, client, count, relation):
    asked = sample(model, count)

    def body(some):
        return {"words": some, "relation": relation}

    return (
        partial(model.related_many, asked, relation),
        ["related", relation, "--json", "--input", written("words", "\n".join(asked))],
        partial(post, client, "/related", asked, WORDS_A_REQUEST, body),
    )


def words_in_sentences(model, client, count):
    found = (
        [(word[0], text) for word in content_words(text) if word[0] in model][-1:]
        for text in sentences(2 * count, 2)
    )
    asked = [pair for own in found for pair in own][:count]
    lines, (chosen, texts) = "\n".join(map("\t".join, asked)), zip(*asked, strict=True)

    def body(some):
        own_words, own_texts = zip(*some, strict=True)
        return {"words": own_words, "contexts": own_texts, "relation": "synonym"}

    return (
        partial(model.related_many, chosen, "synonym", contexts=texts),
        ["synonyms", "--json", "--contexts", written("contexts.tsv", lines)],
        partial(post, client, "/related", asked, WORDS_A_REQUEST, body),
    )


def augmenting(model, client, count):
    texts = sentences(count, 2)
    return (
        lambda: [*lexrel.augment(texts, model=model)],
        ["augment", "--input", written("sentences", "\n".join(texts))],
        partial(post, client, "/augment", texts, SENTENCES_A_REQUEST, lambda t: {"sentences": t}),
    )


def senses(model, client, count):
    """The command and the service take one word."""
    asked = sample(model, count)
    return (
        lambda: [*map(model.senses, asked)],
        ["senses", *asked] if count == 1 else None,
        partial(get, client, "/senses", [{"word": word} for word in asked]),
    )


def comparing(model, client, count):
    """The command and the service take one pair."""
    asked = sample(model, 2 * count)
    pairs = list(zip(asked[::2], asked[1::2], strict=True))
    return (
        partial(model.compare_many, pairs),
        ["compare", *asked] if count == 1 else None,
        partial(get, client, "/compare", [{"a": a, "b": b} for a, b in pairs]),
    )


JOBS = {
    **{name: partial(words, relation=name) for name in ("antonym", "synonym", "hypernym")},
    "synonym in a sentence": words_in_sentences,
    "augment": augmenting,
    "senses": senses,
    "compare": comparing,
}


def interfaces():
    import httpx

    model = lexrel.load()
    with serving() as (url, _), httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        rows = [
            measure(name, count, *job(model, client, count))
            for name, job in JOBS.items()
            for count in (1, 100, 3000)
        ]
    show("Interfaces", rows)

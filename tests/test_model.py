import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from multiprocessing import get_context

import numpy as np
import pytest
import world
from world import kind, member, pole

import lexrel
from lexrel import Lexicon, LexrelError, UnknownWordError
from lexrel.arrays import unit
from lexrel.model.space import Space
from lexrel.query.index import NEVER, Index

WORD = pole(0, 0, 2)


def words(matches):
    return [match.word for match in matches]


def test_listed_answers_come_first_and_predictions_fall(model):
    matches = model.antonyms(WORD, 50, min_confidence=0)
    assert matches[0] == (pole(0, 1, 2), 1, "lexicon")
    assert {match.source for match in matches[1:]} == {"predicted"}
    assert len(set(words(matches))) == 50 and WORD not in words(matches)
    assert matches == sorted(matches, key=lambda match: -match.confidence)
    assert pole(0, 0, 0) not in words(model.antonyms(WORD, 10_000, min_confidence=0))


def test_the_default_threshold_drops_weak_guesses(model):
    every, least = (
        model.antonyms(WORD, 50, min_confidence=0),
        model.info["min_confidence"]["antonym"],
    )
    assert model.antonyms(WORD, 50) == [m for m in every if m.confidence >= least] != every
    assert words(model.antonyms(WORD, min_confidence=1)) == [pole(0, 1, 2)]
    assert words(model.antonyms(WORD, source="lexicon")) == [pole(0, 1, 2)]


def test_among_ranks_all_that_it_can_represent(model):
    among = [kind(1), "zzzz", WORD, pole(0, 1, 0).upper(), pole(0, 1, 2), kind(1)]
    assert words(model.antonyms(WORD, among=iter(among))) == [pole(0, 1, 2), among[3], kind(1)]
    assert model.antonyms(WORD, among=[]) == []


def test_unknown_words(model):
    for ask in (model.antonyms, model.vector, lambda word: model.compare(WORD, word)):
        for word in ("zzzz", "", "x" * 10**6, "\ud800"):
            with pytest.raises(UnknownWordError):
                ask(word)
    assert model.related_many(["zzzz", WORD], "antonym", 1) == [[], model.antonyms(WORD, 1)]


@pytest.mark.parametrize("relation", ["antonym", "synonym", "hypernym", "hyponym"])
def test_batches_threads_and_single_queries_agree(model, relation):
    asked = world.vectors().words[::7]
    with ThreadPoolExecutor(8) as pool:
        single = list(pool.map(lambda word: model.related(word, relation), asked))
    for alone, together in zip(single, model.related_many(asked, relation), strict=True):
        assert dict(m[:2] for m in alone) == pytest.approx(dict(m[:2] for m in together), abs=1e-3)


def test_a_long_batch_keeps_its_order(model):
    asked = world.vectors().words[:50]
    short = [[m.word for m in own[:1]] for own in model.related_many(asked, "antonym")]
    long = [[m.word for m in own[:1]] for own in model.related_many(asked * 70, "antonym")]
    assert long == short * 70


def test_vectors_and_similarity(model):
    assert model.similarity(WORD, WORD) == pytest.approx(1, abs=1e-4)
    assert np.linalg.norm(model.vector(WORD)) == pytest.approx(1)


def test_a_word_is_looked_up_as_typed_and_then_folded():
    pairs = [("Polish", "language"), ("polish", "substance"), ("New York", "city")]
    pairs += [("ice cream", "dessert"), ("ice-cream", "food"), ("polish", "Substance")]
    model = lexrel.train(Lexicon.from_pairs(pairs, "hypernym"))
    assert words(model.hypernyms("Polish")) == ["language"]
    assert words(model.hypernyms("POLISH")) == words(model.hypernyms("polish")) == ["substance"]
    for spelling in ("New York", "new_york", " new-york "):
        assert words(model.hypernyms(spelling)) == ["city"]
    assert words(model.related("city", "hyponym")) == ["New York"]
    assert words(model.hypernyms("ice_cream")) == ["dessert", "food"]


def test_case_variants_in_the_vectors_do_not_crowd_the_answers():
    plain = world.vectors()
    both = lexrel.Vectors(
        plain.words + [w.upper() for w in plain.words], np.vstack([plain.matrix] * 2)
    )
    model = lexrel.train(world.lexicon(), vectors=both, method="wrae")
    assert all(word.islower() for word in words(model.hypernyms(member(0, 5), min_confidence=0)))
    assert model.hypernyms(member(0, 0).upper())[0] == (kind(0), 1, "lexicon")


def test_own_pairs_lie_over_a_model_and_win_conflicts(model, tmp_path):
    own = Lexicon.from_pairs([(WORD, "brand new"), (WORD, pole(0, 0, 0))], "antonym")
    model.with_lexicon(own | Lexicon.from_pairs([(WORD, "thing")], "likes")).save(tmp_path / "m")
    laid = lexrel.load(tmp_path / "m")
    assert words(laid.antonyms(WORD, 3)) == ["brand new", pole(0, 0, 0), pole(0, 1, 2)]
    assert pole(0, 0, 0) not in words(laid.synonyms(WORD))
    assert words(laid.related("thing", "likes", reverse=True)) == [WORD]
    assert words(laid.hypernyms(member(2, 5), 1)) == [kind(2)] and "brand new" not in model


@pytest.mark.parametrize(
    "options",
    [
        {"k": -1},
        {"k": "3"},
        {"pos": "thing"},
        {"pos": "noun"},
        {"min_confidence": 2},
        {"among": "ab"},
        {"source": "wordnet"},
        {"sense": "first"},
    ],
)
def test_bad_options(model, options):
    with pytest.raises(LexrelError):
        model.antonyms(WORD, **options)


@pytest.mark.parametrize("count", [3, 40])
def test_the_index_reads_the_promising_clusters_or_all(count):
    rng = np.random.default_rng(0)
    space = Space.of(*unit(rng.normal(size=(2, 20_000, 16))))
    space = replace(space, bounds=np.arange(0, 20_001, 500))
    prior = np.where(rng.random(20_000) < 0.2, NEVER, rng.random(20_000) / 3).astype(np.float32)
    pos = rng.integers(1, 16, 20_000).astype(np.uint8)
    queries = rng.normal(size=(count, 32)).astype(np.float32)
    index = Index(space, space.cluster_means(), prior, pos, probes=5)
    scores = queries @ space.vectors(slice(None)).T + prior + NEVER * (pos & pos[:count, None] == 0)
    probed = index.cluster_order(queries, pos[:count])[:, :5]
    is_read = (np.arange(20_000)[:, None] // 500 == probed[:, None]).any(-1)
    for probes, reachable in ((40, scores), (None, scores + NEVER * ~is_read)):
        found = index.search(queries, pos[:count], 10, probes)
        np.testing.assert_allclose(
            np.take_along_axis(scores, found, 1), -np.sort(-reachable)[:, :10], atol=0.05
        )


@pytest.mark.parametrize("relation", ["antonym", "synonym", "hypernym"])
def test_default_answers_are_nearly_those_of_an_exact_search(english, relation):
    asked = english.words[2000:6000:20]
    quick, exact = (
        {(word, m.word) for word, own in zip(asked, found, strict=True) for m in own}
        for found in (english.related_many(asked, relation, exact=e) for e in (False, True))
    )
    assert len(quick & exact) > 0.98 * len(exact)


def test_clusters_keep_nearly_all_answers_and_exact_keeps_all(english):
    def answers(probes, exact):
        predictors = {
            n: replace(p, probes=probes or p.probes) for n, p in tables.predictors.items()
        }
        model = lexrel.Model(replace(tables, predictors=predictors))
        found = model.related_many(
            asked, "synonym", source="predicted", min_confidence=0, exact=exact
        )
        return {(word, m.word) for word, ms in zip(asked, found, strict=True) for m in ms}

    tables, asked = english.tables, english.words[2000:6000:40]
    every = answers(len(tables.centres), exact=False)
    assert tables.predictors["synonym"].probes < len(tables.centres) / 2
    assert len(answers(None, exact=False) & every) > 0.98 * len(every)
    assert len(answers(1, exact=False) & every) < 0.9 * len(every)
    assert answers(1, exact=True) == every


def test_a_model_that_has_answered_can_be_copied_and_sent_to_other_processes(model, model_path):
    asked = [WORD, pole(1, 0, 3)]
    expected = [model.antonyms(word) for word in asked]
    for original in (model, lexrel.load(model_path)):
        original.antonyms(WORD)
        for twin in (copy.deepcopy(original), pickle.loads(pickle.dumps(original))):
            assert [twin.antonyms(word) for word in asked] == expected
    with get_context("spawn").Pool(1) as pool:
        assert list(map(words, pool.map(model.antonyms, asked))) == list(map(words, expected))


def test_answering_imports_no_training_library():
    code = (
        "import lexrel.cli.main, lexrel, sys; lexrel.load().antonyms('frugal'); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numba", "scipy", "sklearn", "torch", "pyarrow", "rdflib"} & set(loaded)

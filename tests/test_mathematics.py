"""The papers' equations, against slow and obvious references."""

from collections import Counter

import numpy as np
import pytest

import lexrel
from lexrel.arrays import unit
from lexrel.descent import through_unit
from lexrel.evaluation import metrics
from lexrel.evaluation.ranks import count_above
from lexrel.evaluation.splits import disjoint_split
from lexrel.methods.polarity import contrast
from lexrel.methods.polarity.adagrad import Embedding, make_terms
from lexrel.methods.polarity.epochs import Objective
from lexrel.methods.polarity.terms import NEGLIGIBLE, CorpusTerms, thesaurus_terms
from lexrel.methods.projection.solve import METHODS, Solver
from lexrel.network import gradients, random_network


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def numerical_gradient(function, point, step=1e-5):
    found = np.zeros(point.shape)
    for index in np.ndindex(point.shape):
        nudge = np.zeros(point.shape)
        nudge[index] = step
        found[index] = (function(point + nudge) - function(point - nudge)) / (2 * step)
    return found


def test_a_kernel_step_is_adagrad_on_the_gradient_of_eq_5(rng):
    def objective(point):
        similarity = point[0, :-1] @ point[1, :-1] + point[0, -1]
        return -1.5 * np.log1p(np.exp(-similarity)) - 0.7 * np.log1p(np.exp(similarity))

    before = rng.normal(size=(2, 8)) / 2
    embedding = Embedding.starting_at(before[:, :-1].astype(np.float32), inertia=0.3)
    embedding.biases[:] = before[:, -1]
    embedding.ascend(make_terms(np.array([0]), np.array([1]), 1.5, 0.7), rate=0.1, threads=1)
    gradient = numerical_gradient(objective, before)
    expected = before + 0.1 * gradient / np.sqrt(0.3 + (gradient**2).mean(1, keepdims=True))
    np.testing.assert_allclose(
        np.column_stack([embedding.vectors, embedding.biases]), expected, 1e-4
    )


@pytest.mark.parametrize(("t", "parts"), [(1, 1), (0.02, 3), (2e-7, 1)])
@pytest.mark.parametrize("pooled", [False, True])
def test_drawn_coefficients_equal_eq_4_in_expectation(rng, t, parts, pooled):
    alpha, beta, k, window, epochs = 3.2, 100, 5, 2, 400
    lines = [
        list(rng.choice(list("abcdef"), 9, p=[0.4, 0.3, 0.1, 0.1, 0.07, 0.03])) for _ in range(12)
    ]
    counts = lexrel.count_corpus(lines, None, lexrel.Settings(window=window, min_count=1))
    row = {word: number for number, word in enumerate(counts.words)}
    frequency = Counter(word for line in lines for word in line)
    survival = {w: min((t * frequency.total() / n) ** 0.5, 1) for w, n in frequency.items()}
    a = np.zeros((6, 6))
    for line in lines:
        for i, w in enumerate(line):
            for c in line[max(i - window, 0) : i] + line[i + 1 : i + 1 + window]:
                a[row[w], row[c]] += survival[w] * survival[c]
    noise = np.array([frequency[word] ** 0.75 for word in row])
    b = k * a.sum(1)[:, None] * noise / noise.sum()
    negligible = a < NEGLIGIBLE, b < NEGLIGIBLE
    a[negligible[0]], b[negligible[1]] = 0, 0
    a[[0, 1], [1, 0]] += beta
    b[[2, 3], [3, 2]] += beta * alpha

    of = lexrel.Lexicon.from_pairs
    lexicon = of([counts.words[:2]], "synonym") | of([counts.words[2:4]], "antonym")
    listed = thesaurus_terms(lexicon.links("synonym"), lexicon.links("antonym"), alpha, beta)
    objective = Objective(listed, CorpusTerms(counts, t, k, 1), np.arange(6))
    if pooled:
        objective.corpus.pool(epochs, rng)
    drawn = np.zeros((2, 6, 6))
    for terms in (objective.draw(rng, part, parts) for _ in range(epochs) for part in range(parts)):
        for total, name in zip(drawn, "ab", strict=True):
            np.add.at(total, (terms["word"], terms["context"]), terms[name] / epochs)
    for found, exact in zip(drawn, (a, b), strict=True):
        sampled = exact % 100 % 320 if t < 1 else np.where(exact < 1, exact, 0)
        spread = np.sqrt(np.where(sampled < 1, sampled, 0) / epochs)
        assert (
            np.abs(found - exact) <= 5 * spread + 1e-4 * exact + (t < 1e-6) * (exact > 0) / epochs
        ).all()


def test_the_contrastive_gradient_through_the_network(rng):
    network, x, signs = (
        random_network(5, 7, 3, rng),
        rng.normal(size=(8, 5)),
        np.array([1, -1, 1, -1]),
    )

    def loss(**changed):
        units = type(network)(**vars(network) | changed).forward(x)[0]
        units /= np.linalg.norm(units, axis=1, keepdims=True)
        logits = signs[:, None] * units[:4] @ units[4:].T / 0.1
        return np.mean(np.log((np.exp(logits) + np.exp(-logits)).sum(1)) - np.diag(logits))

    raw, hidden = network.forward(x)
    slope = through_unit(
        raw, unit(raw), contrast.loss_slope(unit(raw)[:4], unit(raw)[4:], signs, 0.1)
    )
    for (name, weight), found in zip(
        vars(network).items(), gradients(network, x, hidden, slope), strict=True
    ):
        expected = numerical_gradient(lambda point, name=name: loss(**{name: point}), weight)
        np.testing.assert_allclose(found, expected, rtol=1e-3, atol=1e-3)


@pytest.mark.parametrize("name", METHODS)
@pytest.mark.parametrize("pairs", [3, 8, 200])
def test_the_exact_projection_is_no_worse_than_adam(rng, name, pairs):
    x, y = unit(rng.normal(size=(2, pairs, 12))).astype(np.float64)
    target = y - x if name == "wrae" else y
    lam, alpha = 0.5 * name.startswith("wrae"), 0.5 * (name == "proj-l2")

    def loss(phi):
        fit, decoded = ((x @ phi - target) ** 2).sum(), ((target @ phi.T - x) ** 2).sum()
        return (fit + lam * decoded) / pairs + alpha * (phi**2).sum()

    phi, mean, square = rng.normal(size=(12, 12)) / 10, 0, 0
    for step in range(1, 3001):
        gradient = x.T @ (x @ phi - target) + lam * (target @ phi.T - x).T @ target
        gradient = 2 * gradient / pairs + 2 * alpha * phi
        mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
        phi -= 1e-3 * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
    exact = Solver(METHODS[name], x, y).phi(0.5)
    assert loss(exact) <= loss(phi) + 1e-12
    assert np.abs(numerical_gradient(loss, exact)).max() < 1e-7


def test_metrics_on_worked_examples():
    curve = metrics.hit_curve(np.array([1, 3, 3, 9]), 3)
    assert curve.tolist() == [0.25, 0.25, 0.75]
    assert metrics.auc(curve) == (0.25 + 0.25 + 0.25 + 0.75) / 4
    # A training target is the nearest, second, third and no neighbour; the last answer is clean.
    polluted, nearest = np.array([1, 1, 1, 1, 0]), np.array([1, 2, 3, 99, 99])
    assert metrics.soft_pollution(polluted, nearest, 3) == pytest.approx(
        (0 + 2**0.5 - 1 + 1 + 1) / 5
    )
    assert metrics.precision_recall_f(3, 4, 6) == {"precision": 0.75, "recall": 0.5, "F": 0.6}


def test_semeval_counts_only_as_many_answers_as_the_gold_has():
    scores = metrics.semeval_scores(
        ["cat", "Animal", "animal", "rock", "pet"], ["animal", "pet", "canine"]
    )
    assert (scores["MRR"], scores["P@1"]) == (50, 0)
    assert scores["P@5"] == pytest.approx(100 / 3)
    assert scores["MAP"] == pytest.approx((0 + 50 + 13 * 100 / 3) / 15)


def test_ranks_equal_a_full_sort(rng):
    table, queries, skipped = rng.normal(size=(3000, 4)), rng.normal(size=(50, 4)), np.arange(50)
    scores = queries @ table.T
    bars = np.sort(scores)[np.arange(50), -1 - np.arange(50)]
    scores[skipped, skipped] = -np.inf
    expected = np.minimum((scores > bars[:, None] + 1e-6).sum(1), 30)
    assert np.array_equal(count_above(queries, bars, table, skipped, 30), expected)


def test_a_split_shares_no_word_and_has_the_papers_proportions(rng):
    parts = disjoint_split(
        np.column_stack([rng.integers(4000, size=9000), rng.zipf(1.2, 9000) % 4000]), rng
    )
    words = [set(part.ravel()) for part in parts]
    assert sum(map(len, words)) == len(set().union(*words))
    sizes = np.array(list(map(len, parts)))
    np.testing.assert_allclose(sizes / sizes.sum(), [0.7, 0.2, 0.1], atol=0.03)

import csv
from graphlib import TopologicalSorter
from pathlib import Path

import numpy as np
import openpyxl
import pytest
import rdflib
import world
from test_taxonomies import TAXONOMIES, TURTLE
from world import kind, member

from lexrel import Lexicon, place, read_lexicon
from lexrel.arrays import softmax
from lexrel.evaluation import evaluate_placement
from lexrel.evaluation.placement import wu_palmer
from lexrel.taxonomy.candidates import Index
from lexrel.taxonomy.descriptions import Describer
from lexrel.taxonomy.hints import find_hints
from lexrel.taxonomy.ranker import Lessons, outcomes, shipped_ranker
from lexrel.taxonomy.tree import Taxonomy

LARGER = Path(__file__).parents[1] / "data" / "taxonomies" / "restaurant-equipment.tsv"
HOME = """\
Furniture > Seating > Sofas
Furniture > Seating > Armchairs
Furniture > Tables > Desks
Furniture > Tables > Coffee Tables
Kitchen > Cookware > Frying Pans
Kitchen > Cookware > Saucepans
Kitchen > Cutlery > Forks
Garden Tools
"""


def firsts(placement):
    return {proposal.term: proposal for proposal in reversed(placement.proposals)}


@pytest.fixture
def home(write):
    return read_lexicon(write("home.txt", HOME))


def test_terms_find_their_parents_with_no_training(home):
    found = firsts(place(["Dining Tables", "Stools", "Woks", "Rakes"], home))
    assert [found[term].path for term in ("Dining Tables", "Stools", "Woks", "Rakes")] == [
        ("Furniture", "Tables"),
        ("Furniture", "Seating"),
        ("Kitchen", "Cookware"),
        ("Garden Tools",),
    ]


def test_it_says_what_is_there_and_what_does_not_fit(home):
    found = firsts(place(["sofa", "Couches", "quantum chromodynamics"], home))
    assert found["sofa"][1:4] == ("Seating", 1, "lexicon")
    assert found["sofa"].note.startswith("already there as Sofas")
    assert found["Couches"].note.startswith("may be the same as Sofas")
    assert (found["quantum chromodynamics"].parent, found["quantum chromodynamics"].note) == (
        "",
        "nothing fits",
    )


def test_a_definition_places_a_term_that_says_nothing(home):
    terms = {"Zorbex": "A pot with a lid for cooking stews.", "Xylbo": "A soft chair to sit in."}
    found = firsts(place(terms, home))
    assert [found[term].parent for term in terms] == ["Cookware", "Seating"]


def test_a_new_term_may_be_the_parent_of_another(home):
    proposals = place(["Knives", "Bread Knives"], home).proposals
    assert ("Bread Knives", "Knives") in [proposal[:2] for proposal in proposals]


def test_an_own_model_finds_parents_and_makes_no_cycle(model, tmp_path):
    placement = place([member(1, 5), kind(1), member(2, 5), "zzzz"], world.lexicon(), model, k=4)
    assert placement.proposals[0][:2] == (member(1, 5), kind(1))
    assert placement.proposals[-1][:2] == ("zzzz", "")
    placement.save(tmp_path / "a.ttl")
    sorter = TopologicalSorter()
    for term, parent in (read_lexicon(tmp_path / "a.ttl") | world.lexicon()).pairs("hypernym"):
        sorter.add(term, parent)
    assert kind(1) in list(sorter.static_order())  # raises on a cycle


def test_without_a_taxonomy_parents_come_from_the_vocabulary():
    assert place("stout ale", k=1).proposals[0].parent in ("ale", "beer")


def test_proposals_in_skos_point_to_the_real_parent(write, tmp_path):
    place("Bass Guitars", read_lexicon(write("a.ttl", TURTLE)), k=1).save(tmp_path / "new.ttl")
    parents = rdflib.Graph().parse(tmp_path / "new.ttl").objects(None, rdflib.SKOS.broader)
    assert list(map(str, parents)) == ["http://example.org/c/2"]


def test_a_reviewed_table_reads_back_as_its_accepted_rows(tmp_path, caplog):
    formulas = Lexicon.from_pairs([("=cmd()", "@sum"), ("-ism", "+x")], "hypernym")
    placement = place(["=cmd()", "-ism"], formulas, k=1)
    for name in ("a.csv", "a.xlsx"):
        placement.save(tmp_path / name)
    rows = list(csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
    workbook = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert all(cell.data_type != "f" for row in workbook.active for cell in row)
    workbook.active["E2"] = "Yes"
    workbook.save(tmp_path / "a.xlsx")
    assert read_lexicon(tmp_path / "a.xlsx").pairs("hypernym") == [("=cmd()", "@sum")]
    assert not any("unknown" in message for message in caplog.messages)


def test_from_terms_to_a_grown_taxonomy_by_commands(cli, write, tmp_path):
    write("shop.txt", TAXONOMIES["google.txt"])
    write("terms.csv", "term,definition\nBass Guitars,Guitars with a low pitch.\n")
    cli("place", "--terms", "terms.csv", "--lexicon", "shop.txt", "-k", 1, "-o", "review.csv")
    review = (tmp_path / "review.csv").read_text()
    assert ",predicted,,2,Music > Guitars,,Guitars with a low pitch." in review
    write("review.csv", review.replace("predicted,", "predicted,yes"))
    cli("merge", "review.csv", "--lexicon", "shop.txt", "-o", "grown.txt")
    grown = TAXONOMIES["google.txt"] + "7 - Music > Guitars > Bass Guitars\n"
    assert (tmp_path / "grown.txt").read_text() == grown


def test_hidden_leaves_are_placed_better_than_by_centroids_and_as_expected():
    lexicon = read_lexicon(LARGER)
    result = evaluate_placement(lexicon, hidden=60, seeds=1)
    placed, baseline = (result.row(system=name) for name in ("place", "centroid"))
    assert baseline["top-1"] < placed["top-1"] <= placed["MRR"] < 1
    assert len(result.misses) == round(60 * (1 - placed["top-1"]))
    assert place("Waffle Cone Rollers", lexicon).accuracy.top_1 == pytest.approx(
        placed["top-1"], abs=0.2
    )


def test_wu_palmer(home):
    taxonomy = Taxonomy.of(home)
    sofas, armchairs, desks, seating, forks = (
        taxonomy.named(label)[0] for label in ("Sofas", "Armchairs", "Desks", "Seating", "Forks")
    )
    found = [wu_palmer(taxonomy, sofas, own) for own in (sofas, seating, armchairs, desks, forks)]
    assert found == pytest.approx([1, 4 / 5, 4 / 6, 2 / 6, 0])


def test_a_hidden_leaf_leaves_no_trace_in_the_links(home, english):
    """Whichever parent it has, its candidates and their features are the same."""
    taxonomy, describer, found = Taxonomy.of(home), Describer(english), []
    described, leaf = describer.describe(taxonomy.concepts, False), np.array(taxonomy.named("Desk"))
    for parent in ("Tables", "Cookware"):
        parents = list(taxonomy.parents)
        parents[leaf[0]] = taxonomy.named(parent)
        moved = Taxonomy(taxonomy.concepts, parents)
        hints = find_hints(["Desks"], moved, describer)
        found.append(Index(moved, described, leaf).candidates(described.take(leaf), hints, leaf))
    assert found[0].names == shipped_ranker().names
    np.testing.assert_array_equal(found[0].features, found[1].features)


def test_a_step_of_the_ranker_follows_the_gradient_of_its_loss():
    ranker, rng = shipped_ranker(), np.random.default_rng(0)
    features = (
        ranker.centre + rng.standard_normal((1, 5, len(ranker.names)), np.float32) / ranker.scale
    )
    lessons = Lessons(features, np.ones((1, 5), bool), np.array([[0, 1, 0, 1, 0]], bool))

    def loss(own):
        return -np.log((softmax(own.scores(*lessons[:2])) * outcomes(lessons)).sum())

    moved = ranker.fitted(lessons, steps=1, rate=1e-5, pull=0, rng=rng)
    weights = zip(vars(moved.network).values(), vars(ranker.network).values(), strict=True)
    squared_step = sum(((after - before) ** 2).sum() for after, before in weights)
    assert loss(ranker) - loss(moved) == pytest.approx(squared_step / 1e-5, rel=0.05)

"""One confidence for a pair, and what the scorer learns from."""

import numpy as np
import pytest
import world
from hypothesis import given, settings
from hypothesis import strategies as st
from test_senses import sensed, wordnet_model  # noqa: F401
from world import UNLISTED_MEMBER, kind, member, pole

import lexrel
from lexrel import Choices, FileError, Judgement, Lexicon, LexrelError, Settings, read_judgements

ONE_THREAD = Settings(threads=1)
ENGLISH_TEXTS = "falls left saw cried better shoes Hot interesting oat_milk gave_up unfollowable"


@pytest.fixture(params=["model", "sensed", "english"])
def any_model(request):
    return request.getfixturevalue(request.param)


@given(st.data())
@settings(max_examples=40)
def test_a_search_among_and_compare_give_a_pair_the_same_confidence(any_model, data):
    model = any_model
    hard = [text for text in ENGLISH_TEXTS.split() if text in model] or model.words[:9]
    word = data.draw(st.sampled_from(model.words[:3000]) | st.sampled_from(hard))
    relation = data.draw(st.sampled_from(model.relations))
    found = model.related(word, relation, 12, min_confidence=0)
    answers = [match.word for match in found]
    given = {m.word: m for m in model.related(word, relation, 99, among=[*answers, model.words[0]])}
    comparisons = model.compare_many([(word, answer) for answer in answers])
    for match, shares in zip(found, comparisons, strict=True):
        assert given[match.word].confidence == pytest.approx(match.confidence, abs=1e-3)
        assert given[match.word].source == match.source
        assert sum(shares.values()) == pytest.approx(1)
        # A pair that is certain in several relations is shared between them.
        certain = sum(share > 0 for share in shares.values()) if match.confidence == 1 else 1
        assert certain * shares[relation] == pytest.approx(match.confidence, abs=1e-3)


@pytest.mark.parametrize(
    ("a", "b", "relation"),
    [
        (pole(4, 0, 3), pole(4, 1, 0), "antonym"),
        (pole(4, 0, 3), pole(4, 0, 0), "synonym"),
        (member(4, 5), kind(4), "hypernym"),
        (kind(4), member(4, 0), "hyponym"),
        (member(4, 5), member(4, 0), "sibling"),
        (member(4, 1), member(4, 0), "sibling"),
        (member(4, 5), kind(9), "none"),
        (pole(4, 0, 0), pole(9, 1, 0), "none"),
        (kind(4), kind(4).upper(), "synonym"),
    ],
)
def test_compare_names_the_relation(model, a, b, relation):
    found = model.compare(a, b)
    assert list(found) == [*model.relations, "none"]
    assert max(found, key=found.get) == relation


def test_compare_many_keeps_its_order_past_unknown_words(model):
    pairs = [("zzzz", kind(0)), (member(0, 5), kind(0)), (kind(0), "zzzz")]
    alone = pytest.approx(model.compare(*pairs[1]), abs=1e-4)
    assert model.compare_many(iter(pairs)) == [{}, alone, {}]
    assert model.compare_many([]) == []
    with pytest.raises(LexrelError, match="give pairs"):
        model.compare_many(pairs[0])


def test_siblings_can_be_asked(model):
    found = model.related(member(3, 0), "sibling", 5, min_confidence=0)
    assert {match.word for match in found} == {member(3, number) for number in range(1, 6)}
    assert model.related(member(3, 0), "sibling", 5, reverse=True, min_confidence=0) == found


def test_a_lexicon_may_list_siblings_of_its_own():
    family = Lexicon.from_pairs([("Ann", "Bob")], "sibling", symmetric=True)
    model = lexrel.train(family | Lexicon.from_pairs([("Ann", "person"), ("Cy", "person")], "IsA"))
    assert model.related("Ann", "sibling") == [("Bob", 1, "lexicon")]


def test_evidence_informs_the_ranking_and_is_never_listed():
    """The vectors say nothing of these pairs. The loose source has them, and as many wrong ones."""
    members = [member(k, n) for k in range(world.KINDS) for n in range(world.MEMBERS)]
    rng = np.random.default_rng(0)
    true, wrong = ([(word, kind(rng.integers(world.KINDS))) for word in members] for _ in "ab")
    listed, unlisted = true[:300], true[300:]
    loose = Lexicon.from_pairs(true + wrong[::4], "part_of").as_evidence()
    lexicon = Lexicon.from_pairs(listed, "part_of") | loose
    assert lexicon.pairs("part_of") == listed
    model = lexrel.train(lexicon, vectors=world.vectors(), settings=ONE_THREAD)
    asked = [word for word, _ in unlisted]
    assert not any(model.related_many(asked, "part_of", source="lexicon"))
    first = [matches[0] for matches in model.related_many(asked, "part_of", min_confidence=0)]
    assert np.mean([m.word == whole for m, (_, whole) in zip(first, unlisted, strict=True)]) > 0.75
    assert 0.5 < np.median([match.confidence for match in first]) < 1


def test_judgements_teach_what_people_accept(model):
    """Here people also accept a sibling for a parent, which the lexicon never does."""

    def pairs(kinds):
        return [(member(k, UNLISTED_MEMBER), member(k, n)) for k in kinds for n in range(3)]

    judgements = [(a, "IsA", b, 0.9) for a, b in pairs(range(40))]
    judgements += [("zzzz", "IsA", kind(0), 1), (kind(0), "likes", kind(1), 0)]
    options = {"vectors": world.vectors(), "settings": ONE_THREAD, "judgements": judgements}
    taught = lexrel.train(world.lexicon(), **options)
    before, after = (
        np.mean([shares["hypernym"] for shares in m.compare_many(pairs(range(40, 60)))])
        for m in (model, taught)
    )
    assert before < 0.05 and after > 0.25
    assert [note[:14] for note in taught.info["notes"] if "judge" in note] == ["1 judgements o"] * 2


def test_choices_teach_what_comes_first(model):
    """Of siblings with like vectors, people always name the one with a long name, or never."""
    plain = world.vectors()
    longer = {member(k, 1): member(k, 1) + "x" * 9 for k in range(world.KINDS)}
    vectors = lexrel.Vectors([longer.get(word, word) for word in plain.words], plain.matrix)
    pairs = [(longer.get(x, x), y) for x, y in world.lexicon().pairs("hypernym")]
    lexicon, asked = Lexicon.from_pairs(pairs, "IsA"), [member(k, 0) for k in range(40, 60)]

    def share_first(chosen):
        judgements = 3 * [Choices(member(k, 0), "sibling", {chosen(k): 3}) for k in range(40)]
        model = lexrel.train(lexicon, vectors=vectors, settings=ONE_THREAD, judgements=judgements)
        found = model.related_many(asked, "sibling", 1, min_confidence=0)
        return np.mean([matches[0].word in longer.values() for matches in found])

    assert share_first(lambda k: longer[member(k, 1)]) > 0.9
    assert share_first(lambda k: member(k, 2)) < 0.1


def test_judgements_set_the_threshold_where_answers_are_accepted():
    """Only the true parent of an unlisted member is accepted, and all other candidates are not."""
    unlisted = [member(k, UNLISTED_MEMBER) for k in range(world.KINDS)]
    judgements = [
        (word, "IsA" if other == kind(k) else "none", other, 1)
        for k, word in enumerate(unlisted)
        for other in world.vectors().words
        if other.startswith("kind") or other.endswith(word[-6:])
    ]
    options = {"vectors": world.vectors(), "settings": ONE_THREAD, "judgements": judgements}
    found = lexrel.train(world.lexicon(), **options).related_many(unlisted, "hypernym")
    is_right = [match.word == kind(k) for k, matches in enumerate(found) for match in matches]
    assert len(is_right) > 40 and np.mean(is_right) >= 0.8


@pytest.mark.parametrize("counts", [["b"], {"b": -1}, {"b": "2"}, {2: 2}])
def test_bad_choices_are_refused(counts):
    with pytest.raises(LexrelError, match="give Choices"):
        lexrel.train(world.lexicon(), judgements=[Choices("a", "synonym", counts)])


@pytest.mark.parametrize("wrong", ["abcd", ("a", "synonym", "b"), ("a", "synonym", "b", 2)])
def test_a_bad_judgement_is_refused(wrong):
    with pytest.raises(LexrelError, match="no judgement"):
        lexrel.train(world.lexicon(), judgements=[wrong])


def test_judgements_are_read_with_their_zeros_and_noes(write):
    graded = "Word;Relation;Related;Score;POS\nbig;synonym;large;0,9;adj\nbig;synonym;bad;0;\n"
    assert read_judgements(write("a.csv", graded)) == [
        Judgement("big", "synonym", "large", 0.9, "adj"),
        Judgement("big", "synonym", "bad", 0),
    ]
    review = "term,parent,confidence,origin,accept\n"
    review += "ale,beer,0.2,predicted,yes\nale,tea,0.9,predicted,no\nale,pub,0.1,predicted,\n"
    assert read_judgements(write("b.csv", review)) == [
        Judgement("ale", "hypernym", "beer", 1),
        Judgement("ale", "hypernym", "tea", 0),
    ]
    with pytest.raises(FileError, match=r"line 2.*from 0 to 1"):
        read_judgements(write("c.csv", "word,synonym,score\nbig,large,7\n"))
    with pytest.raises(FileError, match="no judged pair"):
        read_judgements(write("d.csv", "word,synonym\nbig,large\n"))


def test_evidence_and_judgements_on_the_command_line(cli, write, tmp_path):
    write("pairs.csv", "hot,cold\nwarm,cold\n")
    write("loose.csv", "hot,icy\n")
    write("judged.csv", "word,antonym,score\nwarm,icy,1\nwarm,zzzz,0\n")
    sources = ["--lexicon", "antonym=pairs.csv", "--evidence", "antonym=loose.csv"]
    done = cli("train", *sources, "--judgements", "judged.csv", "-o", "m")
    assert "1 judgements of an unknown word dropped" in done.stderr
    found = lexrel.load(tmp_path / "m").antonyms("hot", 2, min_confidence=0)
    assert [(m.word, m.source) for m in found] == [("cold", "lexicon"), ("icy", "predicted")]
    cli("train", *sources, "-o", "loose.csv", "--force", code=1)


def test_siblings_of_a_large_family_hold_both_ways():
    children = [world.spell(number) for number in range(200)]
    family = Lexicon.from_pairs([(child, "parent") for child in children], "IsA")
    model = lexrel.train(family | Lexicon.from_pairs([("aa", "ab")], "sibling").as_evidence())
    pairs = [(children[0], children[-1]), (children[-1], children[0])]
    assert [shares["sibling"] > 0.9 for shares in model.compare_many(pairs)] == [True, True]


def test_pairs_listed_as_none_keep_the_sum(model):
    laid = model.with_lexicon(Lexicon.from_pairs([(kind(0), kind(1))], "none"))
    assert laid.compare(kind(0), kind(1))["none"] == 1


def test_words_with_equal_vectors_do_not_make_a_batch_differ():
    plain = world.vectors()
    twins = lexrel.Vectors([*plain.words, *map("x{}".format, plain.words)], [*plain.matrix] * 2)
    copies = [(f"x{x}", kind(9)) for x, _ in world.lexicon().pairs("hypernym")]
    lexicon = world.lexicon() | Lexicon.from_pairs(copies, "hypernym")
    model = lexrel.train(lexicon, vectors=twins, method="ranker", settings=ONE_THREAD)
    pairs = [(member(k, UNLISTED_MEMBER), kind(9)) for k in range(world.KINDS)]
    for pair, shares in zip(pairs, model.compare_many(pairs), strict=True):
        assert shares == pytest.approx(model.compare(*pair), rel=0.01, abs=1e-7)

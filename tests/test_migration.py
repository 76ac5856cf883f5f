"""Models that lexrel 0.1 saved, against what that release answered with them."""

import json
import zlib
from pathlib import Path

import numpy as np
import pytest
import world

import lexrel

DATA = Path(__file__).with_name("data")
SAVED = json.loads((DATA / "format-1-answers.json").read_text())


@pytest.fixture(scope="module", params=list(SAVED))
def migrated(request, tmp_path_factory):
    """The model after it was also saved in today's format, and its old answers."""
    path = tmp_path_factory.mktemp("migrated") / "model"
    lexrel.load(DATA / request.param).save(path)
    return lexrel.load(path), SAVED[request.param]


def test_every_word_pair_and_vector_is_kept(migrated):
    model, old = migrated
    assert zlib.crc32("\n".join(model.words).encode()) == old["words"]
    assert model.info["listed_pairs"] == old["listed_pairs"]
    for word, start in old["vectors"].items():
        np.testing.assert_allclose(model.vector(word)[::16], start, atol=1e-4)
    for relation, answers in old["listed"].items():
        found = model.related_many(answers, relation, source="lexicon")
        assert [[match.word for match in matches] for matches in found] == list(answers.values())


def test_the_old_first_prediction_stays_near_the_top(migrated):
    model, old = migrated
    kept = []
    for relation, first in old["predicted"].items():
        found = model.related_many(first, relation, 3, source="predicted")
        tops = ([match.word for match in matches] for matches in found)
        kept += [word in top for word, top in zip(first.values(), tops, strict=True)]
    assert len(kept) > 60 and np.mean(kept) >= 0.9


def test_the_source_vectors_are_kept(tmp_path):
    lexrel.export_model(lexrel.load(DATA / "format-1-wrae.lexrel"), "word2vec", tmp_path / "out")
    given, kept = world.vectors().matrix, lexrel.read_vectors(tmp_path / "out").matrix
    kept = kept[:, : world.DIMENSIONS]
    np.testing.assert_allclose(
        *(m / np.linalg.norm(m, axis=1)[:, None] for m in (kept, given)), atol=1e-6
    )

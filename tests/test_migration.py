"""Models that lexrel 0.1 saved, against what that release answered with them."""

import json
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
import world
from hypothesis import given
from hypothesis import strategies as st
from test_fuzz import EDITS, edited

import lexrel
from lexrel.storage.file import _header_checksum
from lexrel.tensors import TensorFile, write_tensors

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
    source, kept = world.vectors().matrix, lexrel.read_vectors(tmp_path / "out").matrix
    kept = kept[:, : world.DIMENSIONS]
    np.testing.assert_allclose(
        *(m / np.linalg.norm(m, axis=1)[:, None] for m in (kept, source)), atol=1e-6
    )


@given(name=st.sampled_from(list(SAVED)), edits=EDITS)
def test_a_damaged_file_is_refused_or_unharmed(write, name, edits):
    """The document is at the start of the file, so that is where most edits go."""
    data = edited((DATA / name).read_bytes(), [(where**4, *rest) for where, *rest in edits])
    with suppress(lexrel.FileError):
        model = lexrel.load(write("damaged", data))
        assert zlib.crc32("\n".join(model.words).encode()) == SAVED[name]["words"]


def branches(node):
    """Each dictionary of a document, once for each of its keys."""
    for key, child in node.items() if isinstance(node, dict) else ():
        yield node, key
        yield from branches(child)


@given(
    name=st.sampled_from(list(SAVED)),
    where=st.randoms(use_true_random=False),
    value=st.sampled_from([None, -1, "", [], {}, {"plain": None}, {"plain": 7}, {"list": {}}]),
)
def test_a_strange_document_with_a_right_checksum_migrates_or_is_refused(
    tmp_path, name, where, value
):
    old = TensorFile(DATA / name)
    _, _, data_checksum, text = old.metadata["lexrel"].split(" ", 3)
    document = json.loads(text)
    node, key = where.choice(list(branches(document)))
    node[key] = value
    text = json.dumps(document)
    seal = f"1 {_header_checksum(text, old.layout)} {data_checksum} {text}"
    write_tensors(tmp_path / "strange", old.map(), {"lexrel": seal})
    try:
        assert lexrel.load(tmp_path / "strange").tables.info["migrated_from_format"] == 1
    except lexrel.FileError as error:
        assert "checksum" not in str(error)

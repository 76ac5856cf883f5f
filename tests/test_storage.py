import resource
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from world import kind, member, pole

import lexrel
from lexrel import FileError
from lexrel.storage.file import FORMAT_VERSION


def test_a_saved_model_answers_the_same(model, model_path):
    loaded = lexrel.load(model_path, verify=True)
    assert loaded.info == model.info
    for relation in model.relations:
        assert loaded.related_many(model.words, relation) == model.related_many(
            model.words, relation
        )


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
@pytest.mark.parametrize("method", ["ranker", "wrae"])
def test_every_format_version_opens(version, method):
    stored = lexrel.load(
        Path(__file__).parent / f"data/format-{version}-{method}.lexrel", verify=True
    )
    assert stored.antonyms(pole(0, 0, 2))[0] == (pole(0, 1, 2), 1, "lexicon")
    assert stored.antonyms(pole(0, 0, 3))[0].word.startswith(pole(0, 1, 0)[:4])
    assert stored.hypernyms(member(2, 5))[0].word == kind(2)
    assert stored.hypernyms(member(2, 5) + "s")[0].word == kind(2) + "s"


def test_an_existing_file_is_replaced_only_on_request(model, write):
    path = write("taken", "precious")
    with pytest.raises(FileError, match="exists"):
        model.save(path)
    assert path.read_text() == "precious"
    model.save(path, overwrite=True)
    opened = lexrel.load(path)
    opened.save(path, overwrite=True)
    assert opened.hypernyms(member(0, 0)) and list(path.parent.iterdir()) == [path]


def test_of_several_runs_that_write_one_path_one_wins(model, tmp_path):
    with ThreadPoolExecutor(6) as pool:
        errors = [
            f.exception() for f in [pool.submit(model.save, tmp_path / "m") for _ in range(6)]
        ]
    assert sorted(isinstance(error, FileError) for error in errors) == [False] + [True] * 5
    assert lexrel.load(tmp_path / "m", verify=True).relations == model.relations


@pytest.mark.parametrize("fault", ["full disk", "killed"])
def test_a_failed_save_leaves_the_old_file(model_path, write, fault):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    path, code = write("old", "precious"), "import lexrel, os, sys\n"
    if fault == "killed":
        code += "os.fsync = lambda _: os.kill(os.getpid(), 9)\n"
    code += "lexrel.load(sys.argv[1]).save(sys.argv[2], overwrite=True)"
    done = subprocess.run(
        [sys.executable, "-B", "-c", code, model_path, path],
        capture_output=True,
        preexec_fn=limit_file_size if fault == "full disk" else None,
    )
    assert (
        done.returncode == -signal.SIGKILL
        if fault == "killed"
        else b"nothing was changed" in done.stderr
    )
    assert path.read_text() == "precious"


def test_damaged_and_newer_files(model_path, write):
    data = model_path.read_bytes()
    for content, message in [
        (data[:-1], "cut off"),
        (b"", "not a lexrel model"),
        (b"hot,cold\n" * 9, "not a lexrel model"),
        (data.replace(b'"lexrel":"2 ', b'"lexrel":"9 '), "version 9.*upgrade"),
        (data[:-1] + bytes([data[-1] ^ 1]), "checksum"),
    ]:
        with pytest.raises(FileError, match=message):
            lexrel.load(write("bad", content), verify=True)


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_flipped_bit_never_passes_silently(version, write, tmp_path):
    """It is found on opening, or if it lies in the source vectors, when those are first used."""
    data = (Path(__file__).parent / f"data/format-{version}-wrae.lexrel").read_bytes()
    expected = lexrel.load(write("whole", data)).antonyms(pole(0, 0, 3))
    for at in range(0, len(data), len(data) // 60):
        path = write("flipped", data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :])
        with pytest.raises(FileError):
            model = lexrel.load(path)
            assert model.antonyms(pole(0, 0, 3)) == expected
            model.save(tmp_path / "copy")


def test_a_model_outlives_its_file(model, model_path, write, tmp_path):
    path = write("model", model_path.read_bytes())
    loaded = lexrel.load(path)
    path.write_text("another file, copied over it in place")
    assert loaded.antonyms(pole(0, 0, 3)) == model.antonyms(pole(0, 0, 3))
    with pytest.raises(FileError, match="damaged"):
        lexrel.export_model(loaded, "word2vec", tmp_path / "vectors.txt")

"""Writing a result loses nothing: no input, no earlier file, and none of its permissions."""

import bz2
import gzip
import io
import lzma
import os
import stat
import subprocess
import sys
import zipfile

import openpyxl
import pytest
import world

from lexrel import FileError, Settings, count_corpus, export_model, place, read_lexicon
from lexrel.evaluation import Result
from lexrel.files import atomic, check_writable

PAUSED_WRITER = """
import sys
from lexrel.files import atomic
with atomic(sys.argv[1]) as scratch:
    scratch.write_text("paused")
    print("writing", flush=True)
    input()
"""
KILLED_TRAINING = """
import os, sys, lexrel
def texts():
    yield from ["zebra quagga " * 1000] * 3000
    os.kill(os.getpid(), 9)
lexicon = lexrel.Lexicon.from_pairs([("hot", "cold")], "antonym")
lexrel.train(lexicon, texts(), settings=lexrel.Settings(threads=1), checkpoint=sys.argv[1])
"""


def put(path, text, overwrite=True):
    with atomic(path, overwrite) as scratch:
        scratch.write_text(text)


@pytest.fixture(scope="module")
def placement(model):
    return place([world.member(1, 5)], world.lexicon(), model)


def test_an_input_is_never_an_output_by_any_name(write, tmp_path):
    table = write("data/t.csv", "beer,drink")
    (tmp_path / "soft.csv").symlink_to(table)
    (tmp_path / "hard.csv").hardlink_to(table)
    names = [table, tmp_path / "data/../data/t.csv", tmp_path / "soft.csv", tmp_path / "hard.csv"]
    for output in names:
        for source in [*names, tmp_path / "data", tmp_path / "data/*.csv"]:
            with pytest.raises(FileError, match="is also an input"):
                check_writable(output, True, [None, "hf:name", source])
    check_writable(write("other.csv", "old"), True, [None, "hf:name", *names, tmp_path / "data"])


def test_a_model_may_be_replaced_in_an_input_folder_unless_it_is_read(model, tmp_path):
    model.save(tmp_path / "model")
    check_writable(tmp_path / "model", True, [tmp_path])
    with pytest.raises(FileError, match="is also an input"):
        check_writable(tmp_path / "model", True, [tmp_path / "model"])


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o755])
def test_a_replaced_file_keeps_its_mode(write, model, mode):
    path = write("old", "old")
    path.chmod(mode)
    model.save(path, overwrite=True)
    assert stat.S_IMODE(path.stat().st_mode) == mode and path.stat().st_size > 3


def test_a_link_is_written_through(write, tmp_path):
    real, link = write("store/real.txt", "old"), tmp_path / "link.txt"
    link.symlink_to("store/real.txt")
    with pytest.raises(FileError, match="exists"):
        put(link, "new", overwrite=False)
    put(link, "new")
    assert link.is_symlink() and real.read_text() == "new"


def test_a_pipe_is_written_to_and_stays_a_pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    put(tmp_path / "pipe", "new")
    assert os.read(reader, 100) == b"new" and (tmp_path / "pipe").is_fifo()
    os.close(reader)


def test_a_terminal_is_written_to_and_stays_a_device():
    screen, terminal = os.openpty()
    put(os.ttyname(terminal), "new")
    assert os.read(screen, 100) == b"new"
    os.close(screen)
    os.close(terminal)


def test_a_file_that_the_shell_adds_to_keeps_its_start(write):
    path = write("all.txt", "old ")
    with path.open("a") as file:
        put(f"/dev/fd/{file.fileno()}", "new")
    assert path.read_text() == "old new"


def test_a_killed_runs_scratch_is_cleared_and_a_live_runs_is_not(tmp_path):
    def paused_writer(name):
        command = [sys.executable, "-c", PAUSED_WRITER, tmp_path / name]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    with paused_writer("live") as live, paused_writer("killed") as killed:
        assert live.stdout.readline() and killed.stdout.readline()
        killed.kill()
        killed.wait()
        assert len(list(tmp_path.glob(".*.partial"))) == 2
        put(tmp_path / "other", "new")
        assert len(list(tmp_path.glob(".*.partial"))) == 1
        live.communicate(b"\n")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["live", "other"]
    assert (tmp_path / "live").read_text() == "paused"


def test_scratch_without_a_lock_is_cleared_once_it_is_old(write, tmp_path):
    old, recent = write(".lexrel-a.partial/m", "x"), write(".lexrel-b.partial/m", "x")
    for path in (old, old.parent, recent.parent):
        os.utime(path, (0, 0))
    put(tmp_path / "other", "new")
    assert not old.parent.exists() and recent.exists()


def test_a_corpus_leaves_out_what_lexrel_wrote_there(write, model, tmp_path):
    docs, settings = write("docs/a.txt", "one two").parent, Settings(min_count=1)
    subprocess.run([sys.executable, "-c", KILLED_TRAINING, docs / "model.checkpoint"])
    assert list(docs.glob("model.checkpoint/*/tokens-*"))
    model.save(docs / "model")
    count_corpus(["other words"], None, settings, output=docs / "counts")
    for corpus in (docs, docs / "*", docs / "**", sorted(docs.iterdir()), docs.iterdir()):
        counts = count_corpus(corpus, None, settings)
        assert sorted(counts.words) == ["one", "two"]
        assert counts.notes == {"saved models and counts among the texts skipped": 2}
    with pytest.raises(FileError, match="holds no text"):
        count_corpus(docs / "model")


@pytest.mark.parametrize(
    ("suffix", "unpack"),
    [
        (".gz", gzip.decompress),
        (".bz2", bz2.decompress),
        (".xz", lzma.decompress),
        (".zip", lambda data: zipfile.ZipFile(io.BytesIO(data)).read("r.csv")),
    ],
)
def test_a_compressed_name_gets_compressed_content(placement, tmp_path, suffix, unpack):
    placement.save(tmp_path / "r.csv")
    placement.save(tmp_path / f"r.csv{suffix}")
    assert unpack((tmp_path / f"r.csv{suffix}").read_bytes()) == (tmp_path / "r.csv").read_bytes()


def test_an_export_is_what_its_name_says(model, tmp_path):
    for format, name in [("tsv", "o.xlsx"), ("tsv", "o.csv"), ("skos", "o.rdf.zst")]:
        export_model(model, format, tmp_path / name)
    assert openpyxl.load_workbook(tmp_path / "o.xlsx").active["B1"].value == "relation"
    assert (tmp_path / "o.csv").read_text("utf-8-sig").startswith("word,relation,related,")
    pairs = read_lexicon(tmp_path / "o.rdf.zst").pairs("hypernym")
    assert sorted(pairs) == sorted(world.lexicon().pairs("hypernym"))


@pytest.mark.parametrize(
    ("format", "name"),
    [
        ("solr", "o.ttl"),
        ("skos", "o.csv.gz"),
        ("tsv", "o.JSON"),
        ("tsv", "o.tar.gz"),
        ("word2vec", "o.bin"),
        ("word2vec-binary", "o.txt"),
        ("spacy", "o.zip"),
    ],
)
def test_an_export_refuses_the_name_of_another_format(model, tmp_path, format, name):
    with pytest.raises(FileError, match=r"end the name with|drop that suffix"):
        export_model(model, format, tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_placements_and_reports_refuse_the_name_of_another_format(placement, tmp_path):
    with pytest.raises(FileError, match=r"cannot be written as \.ods; end the name with \.tsv"):
        placement.save(tmp_path / "r.ods")
    pytest.importorskip("matplotlib")
    result = Result("A title", [{"score": 1}])
    with pytest.raises(FileError, match=r"cannot be written as \.pdf; end the name with \.html"):
        result.write_report(tmp_path / "r.pdf")
    result.write_report(tmp_path / "r.html.gz")
    assert b"A title" in gzip.decompress((tmp_path / "r.html.gz").read_bytes())

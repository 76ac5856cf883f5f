"""Writing a result loses nothing: no input, no earlier file, and none of its permissions."""

import pytest

from lexrel import FileError
from lexrel.files import check_writable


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

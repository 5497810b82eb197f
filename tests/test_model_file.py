import errno
import json
import os
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy
from conftest import cli, error_of, write
from hypothesis import given
from hypothesis import strategies as st
from reference import Reference

import namignizer
from namignizer import ModelFileError
from namignizer.model import model_file


def test_loading_and_saving_gives_the_same_bytes(small):
    model_file.save(model_file.load(small.path), Path("copy"))
    assert Path("copy").read_bytes() == small.path.read_bytes()


def test_a_full_disk_leaves_the_old_file_and_nothing_else(small, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    old = write("model", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ModelFileError, match="No space left"):
        model_file.save(model_file.load(small.path), old)
    assert list(Path.cwd().iterdir()) == [old]
    assert old.read_text() == "old"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda header, arrays: header.update(format_version=2), "newer format 2"),
        (lambda header, arrays: header.update(alphabet="abc"), "shape"),
        (lambda header, arrays: header.update(alphabet=header["alphabet"].upper()), "alphabet"),
        (lambda header, arrays: header["settings"].update(layers=1), "no place for"),
        (lambda header, arrays: header.pop("labels"), "lacks 'labels'"),
        (lambda header, arrays: arrays.pop("weights/lstm0.bias"), "lacks 'lstm0.bias'"),
        (lambda header, arrays: arrays["weights/lstm0.bias"].fill(np.nan), "finite"),
        (lambda header, arrays: arrays["known_names"].fill(255), "damaged"),
    ],
)
def test_an_inconsistent_file_is_refused(small, damage, cause):
    header, arrays = Reference(small.path).header, safetensors.numpy.load_file(small.path)
    damage(header, arrays)
    safetensors.numpy.save_file(arrays, "bad", {"namignizer": json.dumps(header)})
    assert cause in error_of(cli("info", "-m", "bad"))


def test_a_foreign_or_missing_file_is_refused():
    safetensors.numpy.save_file({"weight": np.ones(3)}, "foreign")
    assert "not a Namignizer model" in error_of(cli("generate-names", "-m", "foreign"))
    assert "not a model file" in error_of(cli("generate-names", "-m", write("a.txt", "Mary\n")))
    assert "no such file" in error_of(cli("generate-names", "-m", "missing"))


@given(st.floats(0, 1, exclude_max=True))
def test_a_file_cut_anywhere_is_refused(small, share):
    content = small.path.read_bytes()
    with pytest.raises(ModelFileError, match="truncated"):
        namignizer.load(write("cut", content[: int(share * len(content))]))

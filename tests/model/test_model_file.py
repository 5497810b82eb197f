import errno
import json
import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy
from conftest import FORMAT_1, PLAIN, cli, error_of, lower, write
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import Reference

import namignizer
from namignizer import ModelFileError
from namignizer.model import model_file
from namignizer.model.known_names import KnownNames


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


def damaged(path, damage, sign=False):
    header, arrays = Reference(path).header, safetensors.numpy.load_file(path)
    damage(header, arrays)
    if sign:
        header["checksum"] = model_file.checksum(header, arrays)
    safetensors.numpy.save_file(arrays, "bad", {"namignizer": json.dumps(header)})
    return "bad"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda header, arrays: header.update(format_version=3), "newer format 3"),
        (lambda header, arrays: header.update(alphabet="abc"), "shape"),
        (lambda header, arrays: header["settings"].update(layers=1), "no place for"),
        (lambda header, arrays: header.pop("labels"), "lacks 'labels'"),
        (lambda header, arrays: header.update(default_labels={"people": "elf"}), "no label"),
        (lambda header, arrays: arrays.pop("weights/lstm0.bias"), "lacks 'lstm0.bias'"),
        (lambda header, arrays: arrays["weights/lstm0.bias"].fill(np.nan), "finite"),
        (lambda header, arrays: arrays["records/per_name"].fill(1), "records"),
    ],
)
def test_an_inconsistent_file_is_refused_whatever_its_checksum(small, damage, cause):
    assert cause in error_of(cli("info", "-m", damaged(small.path, damage, sign=True)))


@given(st.floats(0, 1, exclude_max=True), st.integers(1, 255))
def test_any_changed_byte_is_noticed(small, place, flipped_bits):
    content = bytearray(small.path.read_bytes())
    content[int(place**3 * len(content))] ^= flipped_bits  # mostly in the header
    with pytest.raises(ModelFileError):
        namignizer.load(write("changed", content))


def test_zeroed_weights_are_noticed(small):
    path = damaged(small.path, lambda header, arrays: arrays["weights/lstm0.kernel"].fill(0))
    assert "checksum" in error_of(cli("score-a-name", "-m", path, "Mary"))


def entries_of(header):
    """Each entry as its holder and its key, however deep."""
    for key in header if isinstance(header, dict) else range(len(header)):
        yield header, key
        if isinstance(header[key], dict | list):
            yield from entries_of(header[key])


JUNK = [None, True, -1, 0, 1.5, 10**400, float("nan"), "", "x", "\ud800", [], [[]], {}, {"a": 1}]


@settings(max_examples=100)
@given(st.integers(0, 10**6), st.sampled_from(JUNK))
def test_no_format_1_header_gives_a_traceback(place, junk):
    def damage(header, arrays):
        entries = list(entries_of(header))
        holder, key = entries[place % len(entries)]
        holder[key] = junk

    path = damaged(FORMAT_1 / "stopped.safetensors.checkpoint", damage)
    for command in (["info"], ["generate-names", "--year", 1950], ["score-a-name", "Mary"]):
        result = cli(*command, "-m", path)
        assert result.exit_code == 0 or result.stderr.startswith("Error: ")
        assert result.stderr.count("\n") <= 1


@pytest.mark.parametrize("text", ["", "[]", "7", "null", "{", "[" * 100_000], ids=len)
def test_a_header_that_is_no_object_is_refused(text):
    safetensors.numpy.save_file({"a": np.ones(3)}, "bad", {"namignizer": text})
    assert "damaged" in error_of(cli("info", "-m", "bad"))


@pytest.mark.parametrize("change", [{"training_losses": 5}, {"best_epoch": 99}, {"seconds": "x"}])
def test_a_damaged_run_is_not_resumed(change):
    checkpoint = FORMAT_1 / "stopped.safetensors.checkpoint"
    Path(damaged(checkpoint, lambda header, _: header["run"].update(change))).rename("m.checkpoint")
    assert "damaged" in error_of(cli("train", FORMAT_1 / "names.csv", "-o", "m", "--resume"))


def test_format_1s_bundled_ancestor_is_us():
    def damage(header, arrays):
        header["ancestors"] = ["the bundled model"]

    path = damaged(FORMAT_1 / "model.safetensors", damage)
    assert namignizer.load(path).info()["started_from"] == "us"


def test_a_model_holds_each_names_labels_and_counts(small, small_table):
    model = model_file.load(small.path)
    names, records = list(model.known_names), model.records
    held = {
        (names[index], *model.labels.values_of(tuple(ids)).values(), count)
        for index, ids, count in zip(records.name_index, records.ids, records.counts, strict=True)
    }
    rows = (line.split(",") for line in small_table.read_text().splitlines()[1:])
    genders = {"F": "female", "M": "male"}
    assert held == {(n.lower(), genders[g], f"{year}s", int(count)) for n, g, year, count in rows}


WORDS = st.text("abé李 -", min_size=1, max_size=4)


@given(st.sets(WORDS, min_size=1, max_size=300), st.lists(WORDS))
def test_looking_a_name_up_agrees_with_a_set(names, others):
    known = KnownNames.of(sorted(names))
    assert [name in known for name in others] == [name in names for name in others]
    assert known.indexes(sorted(names)).tolist() == list(range(len(names)))
    assert known.sample() == list(known) == sorted(names)


def test_a_file_comes_before_a_bundled_model_of_its_name(abc):
    assert namignizer.load("US").info()["known_names"] == 104_819
    write("us", abc.path.read_bytes())
    assert namignizer.load("us").info()["alphabet"] == "abc"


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


def test_a_tuned_network_of_another_size_is_saved_and_invents_but_never_scores(abc):
    names = ["ab", "cab", "bac"]
    other = namignizer.train(
        names=["cba"], hidden_size=8, epochs=60, learning_rate=0.05, seed=0, verbose=False
    )
    other.save("other")
    tuned = model_file.load(Path("other")).weights
    model_file.save(replace(model_file.load(abc.path), tuned_weights=tuned), Path("both"))
    both = namignizer.load("both")
    assert both.score(names) == abc.score(names)
    assert lower(both.generate(50, seed=0, **PLAIN)).count("cba") > 40
    assert lower(abc.generate(50, seed=0, **PLAIN)).count("cba") < 10

    bad = damaged("both", lambda header, arrays: arrays["tuned/lstm0.bias"].fill(np.nan), sign=True)
    assert "tuned/lstm0.bias does not hold finite" in error_of(cli("info", "-m", bad))

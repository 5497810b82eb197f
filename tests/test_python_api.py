"""What only a Python caller can do, and can get wrong."""

import inspect
from pathlib import Path

import numpy as np
import pytest
from conftest import cli, write

import namignizer
from namignizer import OptionError, TrainingInterrupted, data_utils, training
from namignizer.data_utils import read_names
from namignizer.readers.sources import InMemory

TINY = {"hidden_size": 4, "seed": 1, "verbose": False}


class Frame:
    """As much of a data frame as libraries have in common."""

    def __init__(self, **columns):
        self.columns, self._columns = list(columns), columns

    def __getitem__(self, header):
        return np.array(self._columns[header], object)

    def __iter__(self):
        return iter(self.columns)


@pytest.mark.parametrize(
    "options",
    [
        {"n": 0},
        {"n": None},
        {"temperature": "0.5"},
        {"starts_with": ["th"]},
        {"pattern": 5},
        {"max_length": "5"},
        {"gender": 1},
        {"year": [1920]},
        {"like": [1]},
        {"labels": "people=elf"},
        {"labels": {"people": ["elf"]}},
        {"allow_known": "no"},
        {"exclude": 5},
        {"exclude": Frame(name=["Al"])},
        {"block": ["brands.txt"]},
    ],
    ids=lambda options: next(iter(options)),
)
def test_a_wrong_option_is_refused_by_its_own_name(abc, options):
    with pytest.raises(OptionError) as refusal:
        abc.generate(**options)
    assert [refusal.value.option] == list(options)
    assert " -" not in f" {refusal.value}"


@pytest.mark.parametrize("names", [Frame(name=["Al"]), [{"name": "Al"}], b"Al", Path("a.txt")])
def test_scoring_takes_names_and_not_tables(abc, names):
    with pytest.raises(OptionError, match="`names`"):
        abc.score(names)


def test_repeated_flags_all_count(small):
    command = ["generate-names", "-m", small.path, "--seed", 0, "-n", 30]
    first = cli(*command).stdout.split()
    a, b = write("a.txt", "\n".join(first[:15])), write("b.txt", "\n".join(first[15:]))
    second = cli(*command, "--exclude", a, "--exclude", b).stdout.split()
    assert len(set(second) - set(first)) == 30
    blocked = cli(*command, "--block", write("e.txt", "e"), "--block", write("n.txt", "n")).stdout
    assert len(blocked.split()) == 30 and not set(blocked.lower()) & set("en")
    alike = cli(*command, "--like", "Margaret", "--like", "Kevin").stdout.split()
    assert {"Ma", "Ke"} <= {name[:2] for name in alike}


def test_several_name_columns_are_all_read_and_each_once():
    table = write("a.csv", "First,Last\nAl,Ng\nBo,Ng\n")
    data = read_names(table, name_column=["first", "Last", 2], sheet=[1, 2])
    assert dict(zip(data.names, data.counts, strict=True)) == {"al": 1, "bo": 1, "ng": 2}


def test_several_sheets_are_all_read():
    lists = write("a.json", '{"elves": ["Al"], "orcs": ["Ug"], "towns": ["Bree"]}')
    assert read_names(lists, sheet=["elves", "orcs"]).names == ["al", "ug"]


@pytest.mark.parametrize(
    "names",
    [
        ["Nan", "Bo", "BO", None, float("nan")],
        (name for name in ["Nan", "Bo", "Bo"]),
        {"Nan": 1, "Bo": np.int64(2)},
        [{"Name": "Nan", "Count": 1}, {"Name": "Bo", "Count": 2.0}],
        {"name": ("Nan", "Bo"), "count": np.array([1, 2])},
        Frame(Id=[7, 8, 9], Name=["Nan", "Bo", np.nan], Count=[1, 2, 5]),
    ],
    ids=lambda names: type(names).__name__,
)
def test_names_from_memory(names):
    data = read_names(InMemory.of(names))
    assert dict(zip(data.names, data.counts, strict=True)) == {"bo": 2, "nan": 1}


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"names": "elves.txt"},
        {"names": ["Al", {"name": "Bo"}]},
        {"data": Frame(name=["Al"])},
        {"data": "a.txt", "names": ["Al"]},
        {"names": ["Al"], "resume": True},
        {"names": ["Al"], "output": 5},
        {"names": ["Al"], "progress": True},
    ],
)
def test_wrong_arguments_to_train(options):
    with pytest.raises(OptionError):
        namignizer.train(**options)


def test_training_in_memory_reports_progress_and_writes_only_when_saved():
    seen = []
    names = [a + b for a in ("al", "bo", "cy", "di", "ed") for b in ("a", "o", "ia", "is", "us")]
    model = namignizer.train(names=names, epochs=3, progress=seen.append, **TINY)
    assert list(Path.cwd().iterdir()) == []
    fractions = [progress.fraction for progress in seen]
    assert fractions == sorted(fractions) and fractions[0] < 0.2 and fractions[-1] > 0.8
    assert seen[-1].samples and seen[-1].held_out_loss == model.info()["held_out_loss"]

    model.save("saved")
    assert namignizer.load("saved").generate(seed=1) == model.generate(seed=1)
    assert repr(model) == "<Sampler in memory: 25 names; no labels>"


def test_the_callback_cancels_and_the_best_model_is_kept():
    with pytest.raises(TrainingInterrupted) as stop:
        namignizer.train(names=["Al", "Bo"], progress=lambda now: now.epoch == 3, **TINY)
    assert stop.value.model.score("Al")[0].known


@pytest.mark.parametrize("module", [namignizer, data_utils, training])
def test_public_names_are_listed_and_documented(module):
    assert set(module.__all__) <= set(dir(module))
    for name in module.__all__:
        assert not inspect.getdoc(getattr(module, name)).startswith(f"{name}(")

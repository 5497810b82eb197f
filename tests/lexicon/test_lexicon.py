"""The lexicon, against the rows that it was made from."""

import shutil
from collections import Counter
from dataclasses import replace

import numpy as np
from conftest import FORMAT_1, write
from hypothesis import given
from hypothesis import strategies as st

import namignizer
from namignizer.data_utils import read_names
from namignizer.lexicon import lexicon as lexicons
from namignizer.lexicon.lexicon import Lexicon, entries_of, lexicon_of
from namignizer.model import model_file
from namignizer.model.known_names import KnownNames

NAMES = ["al", "bo", "cy", "di"]
ROW = st.tuples(
    st.sampled_from(NAMES),
    st.sampled_from(["elf", "orc"]),
    st.sampled_from(["female", "male"]),
    st.integers(2, 9),
)


def lexicon_with(rows):
    table = "".join(",".join(map(str, row)) + "\n" for row in rows)
    data = read_names(write("a.csv", "Name,People,Gender,Count\n" + table), label_column="People")
    return Lexicon(KnownNames.of(data.names), "", entries_of(data.records), {})


@given(st.lists(ROW, min_size=1, max_size=12), ROW)
def test_weights_are_the_sums_of_the_rows(rows, asked):
    _, people, gender, _ = asked
    sums = Counter()
    for *key, count in rows:
        sums[tuple(key)] += count
    entries = lexicon_with(rows).look_up([*NAMES, "nobody"]).where(people=people, gender=gender)
    assert entries.weights().tolist() == [sums[name, people, gender] for name in NAMES] + [0]


def test_a_count_is_unknown_where_a_list_had_none_and_small_where_it_is_small():
    rows = [
        ("al", "elf", "f", 1),
        ("bo", "elf", "f", 1),
        ("cy", "orc", "f", 1),
        ("di", "orc", "f", 3),
    ]
    counts = lexicon_with(rows).look_up(NAMES).counts()
    assert np.isnan(counts[:2]).all() and counts[2:].tolist() == [1, 3]


def test_format_1_has_its_names_and_no_counts():
    lexicon = lexicon_of(model_file.load(FORMAT_1 / "model.safetensors"))
    assert len(lexicon.entries.places()) == len(lexicon.names) > 0
    assert np.isnan(lexicon.entries.counts()).all()


def test_a_fact_is_corrected_without_training(monkeypatch):
    lexicon = lexicons.bundled_lexicon()
    ids = lexicon.entries.ids.copy()
    ids[0, lexicon.entries.owners == lexicon.names.indexes(["eleanor"])[0]] = 2  # male
    corrected = replace(lexicon, entries=replace(lexicon.entries, ids=ids))
    monkeypatch.setattr(lexicons, "bundled_lexicon", lambda: corrected)
    assert namignizer.load("world").score("Eleanor")[0].gender == "male"


def test_a_copy_of_a_bundled_model_scores_as_it_does(bundled, world):
    for model in (bundled, world):
        model.save("saved")
        for copy in ("saved", shutil.copy(model.path, "copy")):
            assert namignizer.load(copy).score(["José", "Иван"]) == model.score(["José", "Иван"])

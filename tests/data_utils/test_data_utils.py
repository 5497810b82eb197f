from collections import Counter

import numpy as np
import pytest
from conftest import ROOT, write
from hypothesis import given
from hypothesis import strategies as st

from namignizer import DataError
from namignizer.alphabet import Alphabet, capitalise, normalise
from namignizer.data_utils import NameData, name_to_batch, namignizer_iterator, read_names
from namignizer.data_utils.name_data import choose_held_out


def test_the_us_data_has_its_stated_totals(us_rows):
    data = read_names(ROOT / "data" / "us_names.csv.gz")
    assert (len(us_rows), len(data.names), data.counts.sum()) == (410_809, 104_819, 372_009_150)
    assert {"nan", "na", "true"} <= set(data.names)
    assert Alphabet.of(data.names).letters == "abcdefghijklmnopqrstuvwxyz"
    assert data.label_set.decades == tuple(range(1880, 2030, 10))


def test_one_name_by_hand():
    batch = name_to_batch("Cab")
    assert batch.inputs.tolist() == [[0, 3, 1, 2]]
    assert batch.targets.tolist() == [[3, 1, 2, 0]]
    assert batch.weights.tolist() == [[1, 1, 1, 1]]


@given(
    st.lists(st.text("abéя李 -", min_size=1, max_size=9), min_size=1, max_size=9), st.integers(1, 5)
)
def test_every_row_is_one_whole_name(names, batch_size):
    tokens = ["", *sorted(set("".join(names)))]
    batches = list(namignizer_iterator(names, np.ones(len(names)), batch_size, 10, 3, rng=0))
    assert len(batches) == 3
    for batch in batches:
        assert len(batch.inputs) == batch_size
        for inputs, targets, weights in zip(*(part.tolist() for part in batch[:3]), strict=True):
            name = "".join(tokens[token] for token in targets)
            assert name in names
            assert inputs == [0, *targets[:-1]]
            assert weights == [1] * (len(name) + 1) + [0] * (len(weights) - len(name) - 1)


def test_draws_follow_the_counts_even_in_short_epochs():
    counts, drawn = [70, 0, 25, 5], Counter()
    for seed in range(2000):
        [batch] = namignizer_iterator(list("abcd"), counts, 3, 2, 1, rng=seed)
        drawn.update(batch.targets[:, 0].tolist())
    assert drawn[2] == 0
    assert [drawn[token] / 60 for token in (1, 2, 3, 4)] == pytest.approx(counts, abs=1.5)


def test_labels_are_drawn_by_births_within_a_name():
    rows = "Name,Sex,Year,Count\nAl,M,1901,75\nAl,F,1995,25\nBo,F,1909,1\n"
    data = read_names(write("a.csv", rows))
    [batch] = namignizer_iterator(data.names, [1, 1], 40_000, 3, 1, labels=data.labels, rng=0)
    drawn = Counter(
        zip(batch.targets[:, 0].tolist(), map(tuple, batch.labels.tolist()), strict=True)
    )
    expected = {(1, (2, 1)): 15_000, (1, (1, 2)): 5000, (2, (1, 1)): 20_000}
    assert drawn == pytest.approx(expected, abs=5 * (20_000 * 0.75 * 0.25) ** 0.5)


def test_the_seed_decides_the_batches():
    def epoch(seed):
        batches = namignizer_iterator(list("abcdef"), np.ones(6), 4, 2, 5, rng=seed)
        return [batch.targets.tolist() for batch in batches]

    assert epoch(1) == epoch(1) != epoch(2)


def test_a_name_that_does_not_fit_is_refused_not_cut():
    with pytest.raises(DataError, match="'anna' needs 5 steps"):
        namignizer_iterator(["al", "anna"], [1, 1], 1, 4, 1)


@pytest.mark.parametrize("counts", [[1], [0, 0], [2, -1], [1, np.nan], [1, np.inf]])
def test_bad_counts_are_refused(counts):
    with pytest.raises(DataError, match="finite count"):
        namignizer_iterator(["al", "bo"], counts, 1, 4, 1)


def test_a_frequent_name_is_never_held_out():
    data = NameData([f"name{i:03}" for i in range(300)], 1e6 / np.arange(1, 301))
    held_out = np.array([choose_held_out(data, seed) for seed in range(100)])
    assert set(held_out.sum(axis=1)) == {60}
    assert not held_out[:, :30].any()
    assert held_out[:, 30:].any(axis=0).all()


def test_names_that_a_parent_saw_are_held_out_only_if_they_are_much_of_the_list():
    data = NameData([f"name{i:03}" for i in range(300)], np.ones(300))
    assert not choose_held_out(data, 0, set(data.names[:90]))[:90].any()
    seen = [choose_held_out(data, seed, set(data.names[:200]))[:200].sum() for seed in range(10)]
    assert 30 <= np.mean(seen) <= 50


def test_names_that_a_parent_held_out_are_held_out_again():
    data = NameData([f"name{i:03}" for i in range(300)], np.ones(300))
    assert choose_held_out(data, 0, held_before=set(data.names[:40]))[:40].all()


def test_a_parents_held_out_names_are_fair_even_where_it_saw_most_of_the_list():
    data = NameData([f"name{i:04}" for i in range(1000)], np.ones(1000))
    held_out = choose_held_out(data, 0, set(data.names[400:]), set(data.names[:200]))
    assert held_out[:200].all() and not held_out[200:].any()


@pytest.mark.parametrize(
    ("typed", "normal"),
    [
        (" JOSE\u0301 ", "josé"),
        ("O’Neil", "o'neil"),
        ("Anna\u00a0 Maria", "anna maria"),
        ("ALİ", "ali"),
    ],
)
def test_normalising(typed, normal):
    assert normalise(typed) == normal


@given(st.text())
def test_normalising_twice_changes_nothing(text):
    assert normalise(normalise(text)) == normalise(text)


def test_capitals():
    assert capitalise("jean-luc d'éon ßa") == "Jean-Luc D'éon ßa"

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from namignizer.alphabet import Alphabet
from namignizer.model.ngrams import NGrams

NAMES = st.lists(st.text("abc", min_size=1, max_size=6), min_size=1, max_size=9)


def runs_of(name, order):
    return [f"{'$' * (order - 1)}{name}$"[i : i + order] for i in range(len(name) + 1)]


def kneser_ney(names, run, tokens):
    """The textbook recursion, on strings."""
    levels = [Counter(each for name in names for each in runs_of(name, len(run)))]
    while len(levels) < len(run):
        levels.append(Counter(each[1:] for each in levels[-1]))
    chance = 1 / tokens
    for start in reversed(range(len(run))):
        seen = {each[-1]: n for each, n in levels[start].items() if each[:-1] == run[start:-1]}
        if seen:
            kept = max(seen.get(run[-1], 0) - 0.75, 0)
            chance = (kept + 0.75 * len(seen) * chance) / sum(seen.values())
    return chance


@given(NAMES, NAMES, st.sampled_from([1, 3, 5]))
def test_the_chances_are_kneser_neys(known, asked, order):
    rows = NGrams(Alphabet("abc"), known, order).letter_log_probs(asked)
    for name, row in zip(asked, rows, strict=True):
        expected = [kneser_ney(known, run, 4) for run in runs_of(name, order)]
        assert np.exp(row[: len(expected)]) == pytest.approx(expected)
        assert not row[len(expected) :].any()

"""The critic: the chance that a careful reader would print an invention.

It is fitted to the marks in data/lessons.csv.gz by scripts/taste/, and nobody edits its numbers.
It works in log-odds, and knows three things:

- *Measures* compare an invention with real names. They hold for any list, a user's too.
- *Runs* of a few letters have weights for each group that was marked. They know that "-ton" ends
  an English town well, and an English girl badly.
- If readers have marked this very name, their *verdict* takes the place of both.
"""

import json
import re
import zlib
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import safetensors

from namignizer.alphabet import Alphabet
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import FEMALE, MALE, Values
from namignizer.model.ngrams import NGrams

WEIGHTS_FILE = Path(__file__).with_name("critic.safetensors")
LONGEST_RUN = 4
TABLE_BITS = 21  # There are millions of runs, so each is hashed to a place that it may share.
_SCRAMBLER = np.uint64(0x9E3779B97F4A7C15)  # It is odd, so multiplying by it loses no bits.
_MOST_REMEMBERED = 10_000  # stems and endings, for each group
_STUTTER = re.compile(r"(...).*\1|(..)\2")

Measures = dict[str, Sequence[float] | np.ndarray]  # each with a number for every name


class Weights(NamedTuple):
    # A tuned network's own probability says more, so its draws have other weights.
    of_measures: dict[str, float]
    of_measures_if_tuned: dict[str, float]
    groups: list[list[str]]  # that were marked: each an origin, a kind, and perhaps a gender
    unit: float  # The arrays of log-odds hold whole numbers of this.
    of_runs: np.ndarray  # [2 ** TABLE_BITS]
    marked: np.ndarray  # [names], ascending: each one's `fingerprints`
    verdicts: np.ndarray  # [names]


@cache
def fitted_weights() -> Weights:
    with safetensors.safe_open(WEIGHTS_FILE, "numpy") as file:
        arrays = {name: file.get_tensor(name) for name in ("of_runs", "marked", "verdicts")}
        return Weights(**json.loads(file.metadata()["critic"]), **arrays)


class Critic:
    def __init__(self, comparison: "Comparison", labels: Values, is_tuned: bool) -> None:
        """Only a tuned network has been marked, so any other is judged by the measures alone."""
        self._comparison = comparison
        self._weights = weights = fitted_weights()
        self._of_measures = weights.of_measures_if_tuned if is_tuned else weights.of_measures
        self._groups = [group for group in weights.groups if is_tuned and _is_asked(group, labels)]

    def quick_log_odds(self, names: Sequence[str], log_probs: np.ndarray) -> np.ndarray:
        """`log_probs` are by the network that drew the names."""
        log_odds = self._weighted(self._comparison.quick_measures(names, log_probs))
        for group in self._groups:
            for owners, places in hashed_runs(names, group):
                total = np.bincount(owners, self._weights.of_runs[places], len(names))
                log_odds += self._weights.unit * total / len(self._groups)
        verdicts = self._verdicts(names)
        return np.where(np.isnan(verdicts), log_odds, verdicts)

    def slow_log_odds(self, names: Sequence[str]) -> np.ndarray:
        """What is to be added to the quick ones, for the few names that are worth the time."""
        log_odds, unmarked = np.zeros(len(names)), np.flatnonzero(np.isnan(self._verdicts(names)))
        measures = self._comparison.slow_measures([names[at] for at in unmarked.tolist()])
        log_odds[unmarked] = self._weighted(measures)
        return log_odds

    def were_kept(self, names: Sequence[str]) -> np.ndarray:
        return self._verdicts(names) > 0

    def _weighted(self, measures: Measures) -> np.ndarray:
        terms = [self._of_measures[name] * np.array(measures[name], float) for name in measures]
        return np.sum(terms, axis=0)

    def _verdicts(self, names: Sequence[str]) -> np.ndarray:
        """The best that each name has in any of the groups, or NaN if it has none."""
        weights, best = self._weights, np.full(len(names), np.nan)
        for group in self._groups:
            own = fingerprints(names, group)
            places = np.minimum(weights.marked.searchsorted(own), len(weights.marked) - 1)
            found = np.where(weights.marked[places] == own, weights.verdicts[places], np.nan)
            best = np.fmax(best, weights.unit * found)
        return best


def _is_asked(group: Sequence[str], labels: Values) -> bool:
    """A request for given names of no one gender is for two groups."""
    origin, kind, *gender = group
    has_the_style = labels.get("origin") == origin and labels.get("kind") == kind
    other_gender = {FEMALE: MALE, MALE: FEMALE}.get(labels.get("gender", ""))
    return has_the_style and other_gender not in gender


def fingerprints(names: Sequence[str], group: Sequence[str]) -> np.ndarray:
    """A number for each name in this group, by which its verdict is looked up."""
    start = zlib.crc32(repr(list(group)).encode())
    return np.array([zlib.crc32(name.encode(), start) for name in names], np.uint32)


def hashed_runs(
    names: Sequence[str], group: Sequence[str]
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Whose each run is, and its weight's place, both as [runs].

    A run has a weight in each of "polish", "polish given" and "polish given female", so that the
    groups of one origin learn from each other.
    """
    salts = [zlib.crc32(" ".join(group[:words]).encode()) for words in range(1, len(group) + 1)]
    text = "".join([f"^{name}$" for name in names])  # so that a run can hold a start or an end
    letters = np.frombuffer(text.encode("utf-32-le"), np.uint32).astype(np.uint64)
    owners = np.repeat(np.arange(len(names)), [len(name) + 2 for name in names])
    hashes = letters  # of the run that starts at each letter
    for length in range(2, LONGEST_RUN + 1):
        hashes = hashes[:-1] * _SCRAMBLER + letters[length - 1 :]
        starts = np.flatnonzero(owners[: len(hashes)] == owners[length - 1 :])  # within one name
        for salt in salts:
            salted = (hashes[starts] * _SCRAMBLER + salt) * _SCRAMBLER
            yield owners[starts], (salted >> (64 - TABLE_BITS)).astype(np.intp)


class Comparison:
    """Measures of inventions, against the real names that are its examples."""

    def __init__(
        self, examples: Sequence[str], alphabet: Alphabet, lexicon: Lexicon, style: Values
    ) -> None:
        forward, backward = sorted(examples), sorted(name[::-1] for name in examples)
        self._lexicon, self._style = lexicon, style
        self._five_grams = NGrams(alphabet, forward, order=5)
        self._endings_after = lru_cache(_MOST_REMEMBERED)(lambda stem: _what_follows(stem, forward))
        self._stems_before = lru_cache(_MOST_REMEMBERED)(
            lambda ending: {stem[::-1] for stem in _what_follows(ending[::-1], backward)}
        )
        lengths = np.array([len(name) for name in examples])
        self._usual_length, self._length_spread = lengths.mean(), max(lengths.std(), 1)

    def quick_measures(self, names: Sequence[str], log_probs: np.ndarray) -> Measures:
        lengths = np.array([len(name) for name in names])
        five_grams = self._five_grams.letter_log_probs(names)  # [names, steps]
        return {
            "constant": np.ones(len(names)),
            "network": log_probs,
            "five_grams": five_grams.sum(axis=1),
            "ending": five_grams[np.arange(len(names)), lengths],  # whether a name may stop there
            "length": lengths,  # which makes up for the probability that every letter costs
            "odd_length": ((lengths - self._usual_length) / self._length_spread) ** 2,
            "repeats": [len(name) - len(set(name)) for name in names],
            "stutter": [bool(_STUTTER.search(name)) for name in names],
        }

    def slow_measures(self, names: Sequence[str]) -> Measures:
        return {
            "analogies": np.log1p([self._analogies(name) for name in names]),
            "cut_short": [self._lexicon.has_longer_than(name, **self._style) for name in names],
        }

    def _analogies(self, name: str) -> int:
        """How many analogies vouch for it, as in: Kirkton is to Kirkby as Ashton is to Ashby.

        Parts that real names exchange are true parts. It is cut where the most are found, into a
        stem of two letters or more and an ending of three or more.
        """
        most = 0
        for cut in range(2, len(name) - 2):
            if stems := self._stems_before(name[cut:]):
                others = filter(None, self._endings_after(name[:cut])[:30])  # More would be slow.
                most = max(most, sum(len(stems & self._stems_before(each)) for each in others))
        return most


def _what_follows(start: str, ordered: Sequence[str]) -> list[str]:
    first, last = bisect_left(ordered, start), bisect_left(ordered, start + chr(0x10FFFF))
    return [name[len(start) :] for name in ordered[first:last]]

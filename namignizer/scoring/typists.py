"""How likely some letters are if they were typed at random, by any of several sorts of typist."""

from itertools import pairwise

import numpy as np

from namignizer.alphabet import END, MAX_NAME_LENGTH, Alphabet
from namignizer.model.ngrams import tokens_before

QWERTY = "qwertyuiop asdfghjkl zxcvbnm"  # a keyboard's letters, row by row
_SAME_KEY, _SAME_PAIR = 0.25, 0.6  # how often a typist goes back to what they have typed
_STOPS = 0.1  # the chance, at each key
# Shares of the belief.
_FOR_ANY_KEY, _FOR_ROWS, _FOR_HABITS = 0.2, 0.55, 0.25


class Typists:
    """They hit any key, keep to one row, hit neighbours, run along a row, or repeat themselves.

    Each also has to stop. They may do so as names do, so that being short is no sign of junk.
    """

    def __init__(
        self, alphabet: Alphabet, name_lengths: np.ndarray, keyboard: str = QWERTY
    ) -> None:
        self._rows = keyboard.split()
        keys = "".join(sorted("".join(self._rows)))
        self._runs = " ".join([keyboard, keyboard[::-1], keys])
        self._places = {
            key: (y, x + 0.4 * y) for y, row in enumerate(self._rows) for x, key in enumerate(row)
        }
        self._letters = alphabet.letters
        self._anywhere = np.full(len(alphabet.letters), 1 / len(alphabet.letters))
        rows = [self._among(row) for row in self._rows if set(row) & set(self._letters)]
        any_key, home_row = self._among(keys), self._among(self._rows[1])
        # Each table is padded for END, which is free, since stopping is counted apart.
        self._by_row = np.pad(np.log([self._anywhere, *rows]), [(0, 0), (1, 0)])  # [rows, tokens]
        self._by_any_key = np.pad(np.log(any_key), (1, 0))
        last_keys = [" ", *self._letters]  # END first
        near = [
            0.6 * self._among(self._near(key)) + 0.2 * (home_row + any_key) for key in last_keys
        ]
        runs = [0.8 * self._among(self._next_in_a_run(key)) + 0.2 * any_key for key in last_keys]
        by_pair = np.array([near, runs])
        by_pair[:, END] = any_key
        self._by_pair = np.pad(by_pair, [(0, 0), (0, 0), (1, 0)], constant_values=1)
        lengths = np.bincount(name_lengths, minlength=MAX_NAME_LENGTH + 1) + 1
        self._by_length = np.log(lengths / lengths.sum())

    def log_probs(self, targets: np.ndarray) -> np.ndarray:
        near, in_runs = self._by_pair[:, tokens_before(targets), targets]  # each [names, steps]
        by_habit = np.log([near, in_runs, _going_back(targets, near)])
        by_habit = _any_of(by_habit.sum(axis=2, where=targets != END))
        by_row = _any_of(self._by_row[:, targets].sum(axis=2))
        lengths = (targets != END).sum(axis=1)
        like_names = self._by_length.take(lengths, mode="clip")
        by_chance = np.log(_STOPS) + lengths * np.log(1 - _STOPS)
        by_chance = np.where(lengths > 2, by_chance, like_names)  # Two keys show no habit.
        by_typist = [
            np.log(_FOR_ANY_KEY) + self._by_any_key[targets].sum(axis=1) + like_names,
            np.log(_FOR_ROWS) + by_row + np.maximum(like_names, by_chance),
            np.log(_FOR_HABITS) + by_habit + by_chance,
        ]
        return np.logaddexp.reduce(by_typist, axis=0)

    def _among(self, keys: str) -> np.ndarray:
        """Each letter's chance, for one who nearly always hits one of these keys."""
        chosen = np.array([letter in keys for letter in self._letters])
        if not chosen.any():
            return self._anywhere
        return 0.99 * chosen / chosen.sum() + 0.01 * self._anywhere

    def _near(self, key: str) -> str:
        y, x = self._places.get(key, (-9, -9))
        places = self._places.items()
        return "".join(k for k, (row, at) in places if abs(row - y) <= 1 and abs(at - x) < 1.1)

    def _next_in_a_run(self, key: str) -> str:
        return "".join(b for a, b in pairwise(self._runs) if a == key and b != " ")


def _any_of(by_typist: np.ndarray) -> np.ndarray:
    """The log of the mean probability: [typists, names] -> [names]."""
    return np.logaddexp.reduce(by_typist, axis=0) - np.log(len(by_typist))


def _going_back(targets: np.ndarray, afresh: np.ndarray) -> np.ndarray:
    """Each key's chance for one who hits the same few keys in the same order, as in sadasdasd."""
    steps = targets.shape[1]
    # [names, step, earlier step]
    same_key = (targets[:, :, None] == targets[:, None, :]) & np.tri(steps, k=-1, dtype=bool)
    after_same_key = np.pad(same_key[:, :-1, :-1], [(0, 0), (1, 0), (1, 0)])
    by_keys = same_key.sum(axis=2) / np.maximum(np.arange(steps), 1)
    chances = _SAME_KEY * by_keys + (1 - _SAME_KEY) * afresh
    chances[:, 0] = afresh[:, 0]
    precedents = after_same_key.sum(axis=2)
    by_pairs = (same_key & after_same_key).sum(axis=2) / np.maximum(precedents, 1)
    return np.where(precedents > 0, _SAME_PAIR * by_pairs + (1 - _SAME_PAIR) * chances, chances)

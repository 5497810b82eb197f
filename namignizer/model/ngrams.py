"""Far simpler models than the network: each letter depends on the few before it.

`NGrams` is interpolated Kneser-Ney. Each count gives up a little, and what is given up is
shared out as the next shorter context would have it.
"""

from collections.abc import Sequence

import numpy as np

from namignizer.alphabet import Alphabet, real_steps

_SMOOTHING = 5  # imagined pairs after each letter, spread as single letters are

_DISCOUNT = 0.75  # the usual value for Kneser-Ney


def bigrams(alphabet: Alphabet, names: Sequence[str]) -> np.ndarray:
    """The probability of each token after each other, as [last, next]. None of them is 0."""
    targets, tokens = alphabet.encode(names), len(alphabet)
    pairs = (tokens_before(targets) * tokens + targets)[real_steps(targets)]
    counts = np.bincount(pairs, minlength=tokens**2).reshape(tokens, tokens)
    singles = (counts.sum(axis=0) + 1) / (counts.sum() + tokens)
    return (counts + _SMOOTHING * singles) / (counts.sum(axis=1, keepdims=True) + _SMOOTHING)


def tokens_before(targets: np.ndarray) -> np.ndarray:
    return np.roll(targets, 1, axis=1)  # every row ends with END, which also starts a name


class NGrams:
    def __init__(self, alphabet: Alphabet, names: Sequence[str], order: int) -> None:
        """`order` is the length of a run: a token, and those that it depends on."""
        self._alphabet, self._order, self._tokens = alphabet, order, len(alphabet)
        targets = alphabet.encode(names)
        runs = self._runs(targets)[real_steps(targets)]
        self._counted: list[tuple[np.ndarray, np.ndarray]] = []  # runs and counts, shortest first
        for length in range(order, 0, -1):
            # A shorter run counts once for each different token that it has come after.
            runs, counts = np.unique(runs % self._tokens**length, return_counts=True)
            self._counted.insert(0, (runs, counts))

    def letter_log_probs(self, names: Sequence[str]) -> np.ndarray:
        """The log-probability of each letter and the end, as [names, steps], with 0 on padding."""
        targets = self._alphabet.encode(names)
        is_real, tokens = real_steps(targets), self._tokens
        asked, asked_at = np.unique(self._runs(targets)[is_real], return_inverse=True)
        chances = np.full(len(asked), 1 / tokens)
        for length, (runs, counts) in enumerate(self._counted, start=1):
            own = asked % tokens**length
            # Sorted, the runs with one context stand together.
            first, last = runs.searchsorted([own - own % tokens, own - own % tokens + tokens])
            before = np.append(0, counts.cumsum())
            count = before[runs.searchsorted(own, "right")] - before[runs.searchsorted(own)]
            total = before[last] - before[first]
            mixed = np.maximum(count - _DISCOUNT, 0) + _DISCOUNT * (last - first) * chances
            chances = np.where(total > 0, mixed / np.maximum(total, 1), chances)
        log_probs = np.zeros(targets.shape)
        log_probs[is_real] = np.log(chances)[asked_at]
        return log_probs

    def per_letter(self, names: Sequence[str]) -> np.ndarray:
        """Each name's mean log-probability, over its letters and its end."""
        return self.letter_log_probs(names).sum(axis=1) / [len(name) + 1 for name in names]

    def _runs(self, targets: np.ndarray) -> np.ndarray:
        """The run that ends at each step, as one number whose digits are its tokens."""
        padded = np.pad(targets.astype(np.int64), [(0, 0), (self._order - 1, 0)])
        runs = np.zeros(targets.shape, np.int64)
        for start in range(self._order):
            runs = runs * self._tokens + padded[:, start : start + targets.shape[1]]
        return runs

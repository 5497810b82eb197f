"""Far simpler models than the network: each letter depends on the one or two before it.

The trigrams are interpolated Kneser-Ney. Each count gives up a little, and what is given up is
shared out as the next shorter context would have it.
"""

from collections.abc import Sequence

import numpy as np

from namignizer.alphabet import END, Alphabet, real_steps

_SMOOTHING = 5  # imagined pairs after each letter, spread as single letters are

_DISCOUNT = 0.75


def bigrams(alphabet: Alphabet, names: Sequence[str]) -> np.ndarray:
    """[last token, next token] -> probability, never 0."""
    targets, tokens = alphabet.encode(names), len(alphabet)
    pairs = (tokens_before(targets) * tokens + targets)[real_steps(targets)]
    counts = np.bincount(pairs, minlength=tokens**2).reshape(tokens, tokens)
    singles = (counts.sum(axis=0) + 1) / (counts.sum() + tokens)
    return (counts + _SMOOTHING * singles) / (counts.sum(axis=1, keepdims=True) + _SMOOTHING)


def tokens_before(targets: np.ndarray) -> np.ndarray:
    return np.roll(targets, 1, axis=1)  # every row ends with END, which also starts a name


class Trigrams:
    def __init__(self, alphabet: Alphabet, names: Sequence[str]) -> None:
        self._alphabet = alphabet
        self._tokens = tokens = len(alphabet)
        targets = alphabet.encode(names).astype(np.int64)
        padded = np.pad(targets, [(0, 0), (2, 0)], constant_values=END)
        # A run of tokens is written as one number, whose digits they are.
        triples = (padded[:, :-2] * tokens + padded[:, 1:-1]) * tokens + targets
        self._triples = np.unique(triples[real_steps(targets)], return_counts=True)
        # A shorter run counts once for each different letter that it has come after.
        self._pairs = np.unique(self._triples[0] % tokens**2, return_counts=True)
        self._singles = np.unique(self._pairs[0] % tokens, return_counts=True)

    def next_letter(self, last_two: np.ndarray) -> np.ndarray:
        """Log-probabilities: [prefixes, 2] -> [prefixes, tokens]."""
        tokens = self._tokens
        contexts, row_of = np.unique(last_two[:, 0] * tokens + last_two[:, 1], return_inverse=True)
        chances = np.full((1, tokens), 1 / tokens)
        chances = _interpolated(self._followers(self._singles, np.array([0])), chances)
        chances = _interpolated(self._followers(self._pairs, contexts % tokens), chances)
        chances = _interpolated(self._followers(self._triples, contexts), chances)
        return np.log(chances).astype(np.float32)[row_of]

    def per_letter(self, names: Sequence[str]) -> np.ndarray:
        """Each name's mean log-probability, over its letters and its end."""
        targets = self._alphabet.encode(names)
        padded = np.pad(targets, [(0, 0), (2, 0)], constant_values=END)
        steps = [
            self.next_letter(padded[:, step : step + 2])[np.arange(len(names)), targets[:, step]]
            for step in range(targets.shape[1])
        ]
        return np.mean(steps, axis=0, where=real_steps(targets).T)

    def _followers(self, runs: tuple[np.ndarray, np.ndarray], contexts: np.ndarray) -> np.ndarray:
        """How often each token followed each context: [contexts, tokens]."""
        numbers, counts = runs
        distinct, row_of = np.unique(contexts, return_inverse=True)
        before, last = np.divmod(numbers, self._tokens)
        rows = distinct.searchsorted(before)
        wanted = distinct.take(rows, mode="clip") == before
        table = np.zeros((len(distinct), self._tokens))
        table[rows[wanted], last[wanted]] = counts[wanted]
        return table[row_of]


def _interpolated(counts: np.ndarray, shorter: np.ndarray) -> np.ndarray:
    kept, totals = np.maximum(counts - _DISCOUNT, 0), counts.sum(axis=1, keepdims=True)
    shares = kept / np.maximum(totals, 1)  # a context that was never seen keeps nothing
    return shares + (1 - shares.sum(axis=1, keepdims=True)) * shorter

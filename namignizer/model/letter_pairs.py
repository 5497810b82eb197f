"""A far simpler model than the network: each letter depends on the one before it alone."""

from collections.abc import Sequence

import numpy as np

from namignizer.model.alphabet import Alphabet, real_steps

_SMOOTHING = 5  # imagined pairs after each letter, spread as single letters are


def letter_pairs(alphabet: Alphabet, names: Sequence[str]) -> np.ndarray:
    """[last token, next token] -> probability, never 0."""
    targets, tokens = alphabet.encode(names), len(alphabet)
    pairs = (tokens_before(targets) * tokens + targets)[real_steps(targets)]
    counts = np.bincount(pairs, minlength=tokens**2).reshape(tokens, tokens)
    singles = (counts.sum(axis=0) + 1) / (counts.sum() + tokens)
    return (counts + _SMOOTHING * singles) / (counts.sum(axis=1, keepdims=True) + _SMOOTHING)


def tokens_before(targets: np.ndarray) -> np.ndarray:
    return np.roll(targets, 1, axis=1)  # every row ends with END, which also starts a name

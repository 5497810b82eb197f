"""Names as batches for the network. Each row is one whole name."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from namignizer.alphabet import END, Alphabet, normalise, real_steps
from namignizer.checks import check_number
from namignizer.errors import DataError, quote
from namignizer.model.labels import HIDDEN
from namignizer.model.records import Labels

_A_TO_Z = Alphabet(ascii_lowercase)


class Batch(NamedTuple):
    """Several names as the network takes them, a row each."""

    inputs: np.ndarray  # [rows, steps]: END, then the letters
    targets: np.ndarray  # [rows, steps]: the letters, then END
    weights: np.ndarray  # [rows, steps]: 1 on the name and its END, 0 on padding
    labels: np.ndarray  # [rows, labels]: ids as in `Labels`, 0 where there is none


def namignizer_iterator(
    names: Sequence[str],
    counts: ArrayLike,
    batch_size: int,
    num_steps: int,
    epoch_size: int,
    *,
    labels: Labels | None = None,
    rng: np.random.Generator | int | None = None,
    alphabet: Alphabet | None = None,
) -> Iterator[Batch]:
    """Yield `epoch_size` batches of names, drawn in proportion to `counts`.

    A batch is as wide as its longest name and that name's END. `num_steps` caps the width:
    a name that does not fit is an error, and is never cut.
    """
    check_number("batch_size", batch_size, 1, whole=True)
    check_number("epoch_size", epoch_size, 0, whole=True)
    counts = np.asarray(counts, np.float64)
    if counts.shape != (len(names),) or not (0 < counts.sum() < np.inf and counts.min() >= 0):
        raise DataError("each name needs a finite count of 0 or more, and some name one above 0")
    targets = (alphabet or Alphabet.of(names)).encode(names)
    if targets.shape[1] > num_steps:
        longest = quote(max(names, key=len))
        raise DataError(f"{longest} needs {targets.shape[1]} steps, but num_steps is {num_steps}")

    rng = np.random.default_rng(rng)
    drawn = _draw_names(counts, epoch_size * batch_size, rng).reshape(epoch_size, batch_size)
    label_ids = _draw_labels(labels, drawn, rng) if labels else [None] * epoch_size
    return (_batch(targets[rows], ids) for rows, ids in zip(drawn, label_ids, strict=True))


def name_to_batch(name: str, alphabet: Alphabet = _A_TO_Z) -> Batch:
    """One name as a batch of one row, with no labels."""
    return _batch(alphabet.encode([normalise(name)]))


def each_name_once(names: Sequence[str], batch_size: int, alphabet: Alphabet) -> Iterator[Batch]:
    for start in range(0, len(names), batch_size):
        yield _batch(alphabet.encode(names[start : start + batch_size]))


def _draw_names(counts: np.ndarray, draws: int, rng: np.random.Generator) -> np.ndarray:
    """Evenly spaced draws, shuffled: names of equal count take turns, as in a classic epoch."""
    order = rng.permutation(np.flatnonzero(counts))
    edges = counts[order].cumsum()
    points = (np.arange(draws) + rng.random()) / max(draws, 1) * edges[-1]
    return rng.permutation(order[np.searchsorted(edges[:-1], points, side="right")])


def _draw_labels(labels: Labels, drawn: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """For each drawn name, one of its rows, by count."""
    shares = labels.counts / np.bincount(labels.name_index, labels.counts)[labels.name_index]
    edges = shares.cumsum()  # the rows of name i divide the stretch from i to i + 1
    rows = np.searchsorted(edges[:-1], drawn + rng.random(drawn.shape), side="right")
    return labels.ids[rows]


def _batch(targets: np.ndarray, label_ids: np.ndarray | None = None) -> Batch:
    real = real_steps(targets)
    steps = real.any(axis=0).sum()
    inputs = np.full((len(targets), steps), END, np.int32)
    inputs[:, 1:] = targets[:, : steps - 1]
    if label_ids is None:
        label_ids = np.full((len(targets), 2), HIDDEN)
    return Batch(
        inputs, targets[:, :steps], real[:, :steps].astype(np.float32), label_ids.astype(np.int32)
    )

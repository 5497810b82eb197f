"""One epoch: batches from the iterator, through the compiled step."""

import math
import sys
import time
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from namignizer.alphabet import MAX_NAME_LENGTH
from namignizer.data_utils.batches import each_name_once, namignizer_iterator
from namignizer.model.records import Labels
from namignizer.training.run import EpochStats
from namignizer.training.tf.model import NamignizerModel

EVALUATION_BATCH_SIZE = 1024  # with no gradients to hold, a batch can be large


def run_epoch(
    model: NamignizerModel,
    names: Sequence[str],
    counts: ArrayLike | None = None,
    epoch_size: int | None = None,
    *,
    train: bool = True,
    verbose: bool = False,
    labels: Labels | None = None,
    rng: np.random.Generator | int | None = None,
    progress: Callable[[], float] | None = None,
    on_step: Callable[[EpochStats], bool | None] | None = None,
) -> float:
    """Train on `epoch_size` batches drawn by `counts`, or only evaluate. Returns the perplexity.

    With no `epoch_size`, each name is taken once, in order and without labels.
    `progress` tells how much of the whole run is done, from 0 to 1, for the schedules.
    `on_step` ends the epoch early by returning True.
    """
    started, stats, rng = time.perf_counter(), EpochStats(), np.random.default_rng(rng)
    batch_size = model.settings.batch_size
    if epoch_size is None:
        batch_size = batch_size if train else EVALUATION_BATCH_SIZE
        epoch_size = math.ceil(len(names) / batch_size)
        batches = each_name_once(names, batch_size, model.alphabet)
    else:
        batches = namignizer_iterator(
            names,
            np.ones(len(names)) if counts is None else counts,
            batch_size,
            MAX_NAME_LENGTH + 1,
            epoch_size,
            labels=labels,
            rng=rng,
            alphabet=model.alphabet,
        )

    for batch in batches:
        if train:
            seed = rng.integers(2**31, size=2, dtype=np.int32)
            loss = model.train_step(batch, seed, progress() if progress else None)
        else:
            loss = float(model.compiled_cost(batch))
        letters = float(batch.weights.sum())
        stats.steps += 1
        stats.letters += letters
        stats.total_loss += loss * letters
        stats.seconds = time.perf_counter() - started
        if verbose and (stats.steps % math.ceil(epoch_size / 10) == 0 or stats.steps == epoch_size):
            print(
                f"{stats.steps / epoch_size:4.0%}  perplexity {stats.perplexity:.2f}  "
                f"{stats.letters_per_second:,.0f} letters/s",
                file=sys.stderr,
            )
        if on_step and on_step(stats):
            break
    return stats.perplexity

"""Where a run computes: the CPU, one GPU, several, or several machines."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from namignizer.errors import TrainingError, counted
from namignizer.training.cluster import SECONDS_TO_WAIT
from namignizer.training.tf.backend import Tensor, tf


class Devices:
    def __init__(self, device: str, workers: int) -> None:
        """Make this before any other use of TensorFlow, which fixes its devices on first use."""
        gpus = tf.config.get_visible_devices("GPU")
        if device == "gpu" and not gpus:
            raise TrainingError.of(
                "`device` is gpu, but TensorFlow sees none. Use cpu, or install Namignizer with "
                "its gpu extra (tensorflow[and-cuda])"
            )
        if device == "cpu" and gpus:
            gpus = []
            _hide_gpus()

        self.workers = workers
        if workers > 1:
            options = tf.distribute.experimental.CommunicationOptions(
                timeout_seconds=SECONDS_TO_WAIT
            )
            self.strategy = tf.distribute.MultiWorkerMirroredStrategy(None, options)
        elif len(gpus) > 1:
            self.strategy = tf.distribute.MirroredStrategy()
        else:
            self.strategy = tf.distribute.get_strategy()
        own = counted(len(gpus), "GPU") if gpus else "the CPU"
        self.description = own + (f", as one of {workers} workers" if workers > 1 else "")
        self._gather = tf.function(self._gather_from_replicas, autograph=False)

    def agree(self, *numbers: float) -> list[float]:
        """Each number's largest value among the workers, so that all of them decide alike."""
        if self.workers == 1:
            return list(numbers)
        return np.max(self._gather(tf.constant([numbers], tf.float64)), axis=0).tolist()

    def _gather_from_replicas(self, row: Tensor) -> Tensor:
        return self.strategy.gather(self.strategy.run(tf.identity, (row,)), axis=0)


def _hide_gpus() -> None:
    try:
        tf.config.set_visible_devices([], "GPU")
    except RuntimeError as error:
        raise TrainingError.of(
            "`device` cannot be cpu, as TensorFlow has already started on a GPU in this process. "
            "Train in a new process, or use auto"
        ) from error


@contextmanager
def tensorflow_errors_explained(workers: int) -> Iterator[None]:
    try:
        yield
    except tf.errors.ResourceExhaustedError as error:
        raise TrainingError.of("out of memory: lower `batch_size` or `hidden_size`") from error
    except tf.errors.OpError as error:
        cause = " ".join(error.message.split())[-300:]
        if workers > 1:
            raise TrainingError.of(
                "lost touch with another worker; start them all again with `resume` ({})", cause
            ) from error
        raise TrainingError(f"TensorFlow failed: {cause}") from error

"""One compiled training step, the same for one device, several GPUs or several machines."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from namignizer.data_utils import Batch
from namignizer.model.model_file import Arrays
from namignizer.model.settings import Settings
from namignizer.training.tf.backend import Tensor, keras, tf
from namignizer.training.tf.blocks import subseed
from namignizer.training.tf.loss_scale import DynamicLossScaleManager

WARM_UP = 0.05  # the share of a run over which the learning rate rises

BATCH_SPEC = Batch(
    inputs=tf.TensorSpec([None, None], tf.int32),
    targets=tf.TensorSpec([None, None], tf.int32),
    weights=tf.TensorSpec([None, None], tf.float32),
    labels=tf.TensorSpec([None, 2], tf.int32),
)
_SEED_SPEC, _NUMBER_SPEC = tf.TensorSpec([2], tf.int32), tf.TensorSpec([], tf.float32)


class Losses(NamedTuple):
    """Sums over a batch rather than means, so that replicas can add theirs up."""

    letters: Tensor
    labels: Tensor


def learning_rate_share(progress: float) -> float:
    """A linear warm-up, then half a cosine down to 0, as `progress` goes from 0 to 1."""
    if progress < WARM_UP:
        return progress / WARM_UP
    return (1 + math.cos(math.pi * (min(progress, 1) - WARM_UP) / (1 - WARM_UP))) / 2


class TrainStep:
    """Owns the optimizer and the loss scale. It uses the strategy in whose scope it is made."""

    def __init__(
        self,
        losses: Callable[[Batch, Tensor, Tensor], Losses],
        variables: dict[str, Any],
        settings: Settings,
    ) -> None:
        self._losses = losses
        self._variables = variables
        self._settings = settings
        self._strategy = tf.distribute.get_strategy()
        self.loss_scale = DynamicLossScaleManager() if settings.precision == "float16" else None
        self.optimizer = keras.optimizers.AdamW(
            float(settings.learning_rate), settings.weight_decay, beta_2=0.99
        )
        self.optimizer.exclude_from_weight_decay(var_names=["bias"])
        self.optimizer.build(list(variables.values()))
        signature = [BATCH_SPEC, _SEED_SPEC, _NUMBER_SPEC, _NUMBER_SPEC]
        self.compiled = tf.function(self._step, input_signature=signature, autograph=False)

    def __call__(self, batch: Batch, seed: np.ndarray, progress: float | None = None) -> float:
        """Update the weights, and return the loss per letter. No `progress` means no schedule."""
        share = 1.0 if progress is None else learning_rate_share(progress)
        rate = self._settings.learning_rate * share
        return float(self.compiled(batch, seed, rate, 1.0 if progress is None else progress))

    @property
    def updates(self) -> int:
        """How many steps have changed the weights. A dropped step is not one of them."""
        return int(self.optimizer.iterations.numpy())

    def get_arrays(self) -> Arrays:
        return {name: np.asarray(variable.numpy()) for name, variable in self._state().items()}

    def set_arrays(self, arrays: Arrays) -> None:
        for name, variable in self._state().items():
            variable.assign(arrays[name])

    def reset_optimizer(self) -> None:
        """The loss scale that has been found stays."""
        for variable in self._optimizer_state().values():
            variable.assign(np.zeros(variable.shape, variable.dtype))

    def _optimizer_state(self) -> dict[str, Any]:
        """Named by us, so that a checkpoint outlives a change in Keras's own names."""
        state = {"updates": self.optimizer.variables[0]}
        for kind in ("momentum", "velocity"):
            slots = [slot for slot in self.optimizer.variables if slot.name.endswith(kind)]
            state |= zip((f"{kind}/{name}" for name in self._variables), slots, strict=True)
        return state

    def _state(self) -> dict[str, Any]:
        state = self._optimizer_state()
        if self.loss_scale:
            state["loss_scale"] = self.loss_scale.scale
            state["clean_steps"] = self.loss_scale.clean_steps
            state["dropped_steps"] = self.loss_scale.dropped_steps
        return state

    def _step(self, batch: Batch, seed: Tensor, learning_rate: Tensor, progress: Tensor) -> Tensor:
        # Two runs, because a tf.cond around the optimizer cannot sit inside strategy.run.
        results = self._strategy.run(self._gradients, (batch, seed, progress))
        gradients, loss, finite = self._strategy.experimental_local_results(results)[0]

        def update() -> None:
            self.optimizer.learning_rate = learning_rate
            self._strategy.run(self._apply, (gradients,))

        if self.loss_scale and self.loss_scale.get_drop_overflow_update():
            tf.cond(finite, update, lambda: None)
            self.loss_scale.get_update_cell()(~finite)
        else:
            update()
        return loss

    def _gradients(self, batch: Batch, seed: Tensor, progress: Tensor) -> tuple[Any, ...]:
        """On each replica: its share of the rows, then the sum over all, unscaled and clipped."""
        context = tf.distribute.get_replica_context()
        replica, replicas = context.replica_id_in_sync_group, context.num_replicas_in_sync
        own_rows = Batch(*(part[replica::replicas] for part in batch))
        letters = tf.reduce_sum(batch.weights)
        scale = self.loss_scale.scale if self.loss_scale else 1.0

        with tf.GradientTape() as tape:
            losses = self._losses(own_rows, subseed(seed, replica), progress)
            objective = (losses.letters + losses.labels) / letters * scale
        gradients = tape.gradient(objective, list(self._variables.values()))
        gradients = [tf.convert_to_tensor(gradient) for gradient in gradients]  # none sparse

        # After this sum an overflow on any replica is an overflow on all of them.
        *gradients, loss = context.all_reduce("SUM", [*gradients, losses.letters / letters])
        gradients, norm = tf.clip_by_global_norm(
            [gradient / scale for gradient in gradients], self._settings.max_grad_norm
        )
        return gradients, loss, tf.math.is_finite(norm)

    def _apply(self, gradients: list[Tensor]) -> None:
        replicas = self._strategy.num_replicas_in_sync  # Keras sums over them once more
        shares = [gradient / replicas for gradient in gradients]
        self.optimizer.apply(shares, list(self._variables.values()))

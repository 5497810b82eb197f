"""From gradients to new weights, the same for one device, several GPUs or several machines."""

import math
from typing import Any

import numpy as np

from namignizer.model.model_file import Arrays
from namignizer.model.settings import Settings
from namignizer.training.tf.backend import Tensor, keras, tf
from namignizer.training.tf.loss_scale import DynamicLossScaleManager

WARM_UP = 0.05  # the share of a run over which the learning rate rises


def learning_rate_share(progress: float) -> float:
    """A linear warm-up, then half a cosine down to 0, as `progress` goes from 0 to 1."""
    if progress < WARM_UP:
        return progress / WARM_UP
    return (1 + math.cos(math.pi * (min(progress, 1) - WARM_UP) / (1 - WARM_UP))) / 2


class Optimizer:
    """AdamW, clipping and the loss scale. It uses the strategy in whose scope it is made."""

    def __init__(self, variables: dict[str, Any], settings: Settings) -> None:
        self._variables = variables
        self._settings = settings
        self.strategy = tf.distribute.get_strategy()
        self.loss_scale = DynamicLossScaleManager() if settings.precision == "float16" else None
        self.adamw = keras.optimizers.AdamW(
            float(settings.learning_rate), settings.weight_decay, beta_2=0.99
        )
        self.adamw.exclude_from_weight_decay(var_names=["bias"])
        self.adamw.build(list(variables.values()))

    def scaled(self, loss: Tensor) -> Tensor:
        return loss * self._scale()

    def combine(self, gradients: list[Tensor], loss: Tensor) -> tuple[list[Tensor], Tensor, Tensor]:
        """Sum the gradients and the loss over the replicas, and say if the gradients are finite."""
        gradients = [tf.convert_to_tensor(gradient) for gradient in gradients]  # none sparse
        # After this sum an overflow on any replica is an overflow on all of them.
        *gradients, loss = tf.distribute.get_replica_context().all_reduce("SUM", [*gradients, loss])
        gradients, norm = tf.clip_by_global_norm(
            [gradient / self._scale() for gradient in gradients], self._settings.max_grad_norm
        )
        return gradients, loss, tf.math.is_finite(norm)

    def update(self, gradients: list[Tensor], are_finite: Tensor, learning_rate: Tensor) -> None:
        """Apply the gradients. Call it outside `strategy.run`, which cannot hold this tf.cond."""

        def apply_on_each_replica() -> None:
            self.adamw.learning_rate = learning_rate
            self.strategy.run(self._apply, (gradients,))

        if self.loss_scale and self.loss_scale.get_drop_overflow_update():
            tf.cond(are_finite, apply_on_each_replica, lambda: None)
            self.loss_scale.get_update_cell()(~are_finite)
        else:
            apply_on_each_replica()

    @property
    def updates(self) -> int:
        """How many steps have changed the weights. A dropped step is not one of them."""
        return int(self.adamw.iterations.numpy())

    def get_arrays(self) -> Arrays:
        return {name: np.asarray(variable.numpy()) for name, variable in self._state().items()}

    def set_arrays(self, arrays: Arrays) -> None:
        for name, variable in self._state().items():
            variable.assign(arrays[name])

    def reset(self) -> None:
        """Clear AdamW's state. The loss scale that has been found stays."""
        for variable in self._adamw_state().values():
            variable.assign(np.zeros(variable.shape, variable.dtype))

    def _adamw_state(self) -> dict[str, Any]:
        """AdamW's variables under names of our own, so that a checkpoint outlives Keras's."""
        state = {"updates": self.adamw.variables[0]}
        for kind in ("momentum", "velocity"):
            slots = [slot for slot in self.adamw.variables if slot.name.endswith(kind)]
            state |= zip((f"{kind}/{name}" for name in self._variables), slots, strict=True)
        return state

    def _state(self) -> dict[str, Any]:
        state = self._adamw_state()
        if self.loss_scale:
            state["loss_scale"] = self.loss_scale.scale
            state["clean_steps"] = self.loss_scale.clean_steps
            state["dropped_steps"] = self.loss_scale.dropped_steps
        return state

    def _scale(self) -> Tensor:
        return self.loss_scale.scale if self.loss_scale else 1.0

    def _apply(self, gradients: list[Tensor]) -> None:
        replicas = self.strategy.num_replicas_in_sync  # Keras sums over them once more
        shares = [gradient / replicas for gradient in gradients]
        self.adamw.apply(shares, list(self._variables.values()))

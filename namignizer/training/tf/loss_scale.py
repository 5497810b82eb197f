"""Dynamic loss scaling, which keeps float16 gradients from vanishing or overflowing.

Keras's own LossScaleOptimizer has a fixed factor and no floor, and looks for overflow on one
replica only.
"""

from collections.abc import Callable

from namignizer.checks import check_number
from namignizer.errors import OptionError
from namignizer.training.tf.backend import Tensor, tf

_LARGEST_SCALE = 2.0**127  # float32's largest power of two


class DynamicLossScaleManager:
    """An overflow divides the scale, never below 1. A window of clean steps multiplies it."""

    def __init__(
        self, init_loss_scale: float = 2**24, scale_factor: float = 2, scale_window: int = 2000
    ) -> None:
        check_number("init_loss_scale", init_loss_scale, 1, _LARGEST_SCALE)
        check_number("scale_window", scale_window, 1, whole=True)
        if not 1 < scale_factor < _LARGEST_SCALE:
            raise OptionError(f"scale_factor must be a number above 1, not {scale_factor!r}")
        self.scale_factor = scale_factor
        self.scale_window = scale_window
        self.scale = tf.Variable(float(init_loss_scale), trainable=False)
        self.clean_steps = tf.Variable(0, dtype=tf.int64, trainable=False)
        self.dropped_steps = tf.Variable(0, dtype=tf.int64, trainable=False)

    def __repr__(self) -> str:
        return f"<DynamicLossScaleManager: scale {self.get_loss_scale():g}>"

    def get_loss_scale(self) -> float:
        """The factor by which the next step's loss is multiplied."""
        return float(self.scale.numpy())

    def get_drop_overflow_update(self) -> bool:
        """Whether a step that overflows leaves the weights alone. It always does."""
        return True

    def update_loss_scale(self, overflow: bool) -> None:
        """Count one step, which overflowed or was clean."""
        self.get_update_cell()(tf.constant(bool(overflow)))

    def get_update_cell(self) -> Callable[[Tensor], None]:
        """The update as a function of a boolean tensor, for use inside a compiled step."""
        return self._update

    def _update(self, overflow: Tensor) -> None:
        clean_steps = tf.where(overflow, tf.zeros_like(self.clean_steps), self.clean_steps + 1)
        grow = clean_steps >= self.scale_window
        scale = tf.where(grow, self.scale * self.scale_factor, self.scale)
        scale = tf.where(overflow, self.scale / self.scale_factor, scale)
        self.scale.assign(tf.clip_by_value(scale, 1.0, _LARGEST_SCALE))
        self.clean_steps.assign(clean_steps % self.scale_window)
        self.dropped_steps.assign_add(tf.cast(overflow, tf.int64))

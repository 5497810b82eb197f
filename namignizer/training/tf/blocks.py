"""The parts of the network that Keras has no layer for.

Random blocks take a seed and keep no state, so what they draw follows from the run's seed, the
step and the replica alone. A seed of None means that the model is not training.
"""

from collections.abc import Callable, Sequence
from typing import Any

from namignizer.training.tf.backend import Tensor, tf

LstmState = list[tuple[Tensor, Tensor]]  # for each layer: its output and its memory, [rows, hidden]


def subseed(seed: Tensor | None, purpose: Tensor | int) -> Tensor | None:
    """An independent seed for one use."""
    return None if seed is None else tf.random.experimental.stateless_fold_in(seed, purpose)


def dropout(values: Tensor, rate: float, seed: Tensor | None) -> Tensor:
    if seed is None or rate == 0:
        return values
    return tf.nn.experimental.stateless_dropout(values, rate, seed)


def gaussian_noise(values: Tensor, seed: Tensor | None, stddev: float, mean: float = 0) -> Tensor:
    if seed is None or stddev == mean == 0:
        return values
    return values + tf.random.stateless_normal(tf.shape(values), seed, mean, stddev, values.dtype)


def select_last(outputs: Tensor, lengths: Tensor) -> Tensor:
    """Each row's own last real step: [rows, steps, hidden] -> [rows, hidden]."""
    return tf.gather(outputs, lengths - 1, batch_dims=1)


def run_step_by_step(
    step: Callable[[Tensor, Tensor, Tensor, LstmState], LstmState],
    inputs: Tensor,
    constants: Tensor,
    lengths: Tensor,
    state: LstmState,
) -> Tensor:
    """Call `step(time, inputs[:, time], constants, state)`, and stack the top layer's outputs.

    About half of a batch is padding. With the rows sorted longest first, those that have ended
    are sliced off the bottom, and cost nothing.
    """
    order = tf.argsort(lengths, direction="DESCENDING", stable=True)
    rows, steps = tf.shape(inputs)[0], tf.shape(inputs)[1]
    unfinished = tf.reduce_sum(tf.sequence_mask(lengths, steps, tf.int32), axis=0)  # [steps]
    by_time = tf.transpose(tf.gather(inputs, order), [1, 0, 2])  # [steps, rows, features]
    columns = tf.TensorArray(inputs.dtype, steps).unstack(by_time)
    constants, state = tf.nest.map_structure(lambda x: tf.gather(x, order), (constants, state))
    any_rows = tf.TensorShape([None, state[-1][0].shape[1]])

    def advance(time: Tensor, state: LstmState, outputs: Any) -> Sequence[Any]:
        live = unfinished[time]
        arguments = (columns.read(time), constants, state)
        state = step(time, *tf.nest.map_structure(lambda x: x[:live], arguments))
        padded = tf.pad(state[-1][0], [[0, rows - live], [0, 0]])
        return time + 1, state, outputs.write(time, padded)

    _, _, outputs = tf.while_loop(
        lambda time, *_: time < steps,
        advance,
        (0, state, tf.TensorArray(inputs.dtype, steps, element_shape=any_rows)),
        shape_invariants=(tf.TensorShape([]), [(any_rows, any_rows)] * len(state), None),
    )
    return tf.gather(tf.transpose(outputs.stack(), [1, 0, 2]), tf.math.invert_permutation(order))

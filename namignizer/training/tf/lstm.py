"""The LSTM for a CPU: it steps only real letters, and has its gradient written out.

About half of a batch is padding. With the rows sorted longest first, those that have ended drop off
the bottom, and the steps that are left are packed one after another:

    anna, bob, al   ->   a b a | n o l | n b | a

TensorFlow's own gradient of a loop would add up a small product for the recurrent weights at every
step. Written out, that is one large product at the end, which is much faster.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from namignizer.training.tf.backend import Tensor, tf


class Packing(NamedTuple):
    order: Tensor  # [rows]: longest first
    sizes: Tensor  # [steps]: how many rows have not ended
    positions: Tensor  # [letters, 2]: the row and the step of each packed letter
    last: Tensor  # [rows]: where each row's last step is among the packed letters


def pack(lengths: Tensor) -> Packing:
    order = tf.argsort(lengths, direction="DESCENDING", stable=True)
    is_real = tf.transpose(tf.sequence_mask(tf.gather(lengths, order)))  # [steps, rows]
    steps, places = tf.unstack(tf.cast(tf.where(is_real), tf.int32), 2, axis=1)
    sizes = tf.reduce_sum(tf.cast(is_real, tf.int32), axis=1)
    starts = tf.cumsum(sizes, exclusive=True)
    last = tf.gather(starts, lengths - 1) + tf.math.invert_permutation(order)
    return Packing(order, sizes, tf.stack([tf.gather(order, places), steps], axis=1), last)


class _Step(NamedTuple):
    """What one step computed, each [rows, hidden]. The gates are Keras's i, f, c and o."""

    old_output: Tensor
    old_memory: Tensor
    write: Tensor
    forget: Tensor
    candidate: Tensor
    read: Tensor
    squashed: Tensor  # the new memory's tanh
    output: Tensor


def run_lstm(
    from_inputs: Tensor, recurrent_kernel: Tensor, state: tuple[Tensor, Tensor], packing: Packing
) -> Tensor:
    """From the inputs' share of the gates, [letters, 4 * hidden], to outputs, [letters, hidden]."""

    @tf.custom_gradient
    def recur(
        from_inputs: Tensor, kernel: Tensor, output: Tensor, memory: Tensor
    ) -> tuple[Tensor, Callable[[Tensor], Any]]:
        tape = _forward(from_inputs, kernel, output, memory, packing.sizes)
        return tape.output.concat(), lambda d_out: _backward(d_out, kernel, tape, packing.sizes)

    output, memory = (tf.gather(part, packing.order) for part in state)
    return recur(from_inputs, recurrent_kernel, output, memory)


def _forward(
    from_inputs: Tensor, kernel: Tensor, output: Tensor, memory: Tensor, sizes: Tensor
) -> _Step:
    """Returns a tape: for each part of `_Step`, an array that holds it for every step."""

    def step(time: Tensor, output: Tensor, memory: Tensor, tape: _Step) -> tuple[Any, ...]:
        old_output, old_memory = output[: sizes[time]], memory[: sizes[time]]
        gates = _rows_at(time, from_inputs, sizes) + old_output @ kernel  # [rows, 4 * hidden]
        write, forget, candidate, read = tf.split(gates, 4, axis=1)
        write, forget, read = tf.sigmoid(write), tf.sigmoid(forget), tf.sigmoid(read)
        candidate = tf.tanh(candidate)
        memory = forget * old_memory + write * candidate
        squashed = tf.tanh(memory)
        output = read * squashed

        values = _Step(old_output, old_memory, write, forget, candidate, read, squashed, output)
        written = (array.write(time, value) for array, value in zip(tape, values, strict=True))
        return time + 1, output, memory, _Step(*written)

    tape = _Step(*(_array_like(output, sizes) for _ in _Step._fields))
    return _loop(lambda time: time < tf.size(sizes), step, 0, output, memory, tape)[-1]


def _backward(d_outputs: Tensor, kernel: Tensor, tape: _Step, sizes: Tensor) -> tuple[Tensor, ...]:
    """The chain rule, from the last step to the first. d_x is the loss's gradient by x."""
    d_outputs, transposed = tf.convert_to_tensor(d_outputs), tf.transpose(kernel)
    sigmoid_slope, tanh_slope = tf.raw_ops.SigmoidGrad, tf.raw_ops.TanhGrad  # times `dy`, at `y`

    def step(time: Tensor, d_output: Tensor, d_memory: Tensor, d_gates: Any) -> tuple[Any, ...]:
        at = _Step(*(array.read(time) for array in tape))
        ending_here = [[0, sizes[time] - tf.shape(d_output)[0]], [0, 0]]  # rows with no later step
        d_output = tf.pad(d_output, ending_here) + _rows_at(time, d_outputs, sizes)
        d_memory = tf.pad(d_memory, ending_here) + tanh_slope(y=at.squashed, dy=d_output * at.read)
        d_write = sigmoid_slope(y=at.write, dy=d_memory * at.candidate)
        d_forget = sigmoid_slope(y=at.forget, dy=d_memory * at.old_memory)
        d_candidate = tanh_slope(y=at.candidate, dy=d_memory * at.write)
        d_read = sigmoid_slope(y=at.read, dy=d_output * at.squashed)
        own = tf.concat([d_write, d_forget, d_candidate, d_read], axis=1)
        return time - 1, own @ transposed, d_memory * at.forget, d_gates.write(time, own)

    no_rows = tf.zeros([0, kernel.shape[0]], kernel.dtype)
    start = (tf.size(sizes) - 1, no_rows, no_rows, _array_like(kernel, sizes))
    _, d_output, d_memory, d_gates = _loop(lambda time: time >= 0, step, *start)
    d_gates = d_gates.concat()  # [letters, 4 * hidden]
    d_kernel = tf.matmul(tape.old_output.concat(), d_gates, transpose_a=True)
    return d_gates, d_kernel, d_output, d_memory


def _rows_at(time: Tensor, packed: Tensor, sizes: Tensor) -> Tensor:
    start = tf.reduce_sum(sizes[:time])
    return packed[start : start + sizes[time]]


def _array_like(rows: Tensor, sizes: Tensor) -> Any:
    """For each step, any number of rows as wide as these."""
    shape = tf.TensorShape([None, rows.shape[1]])
    return tf.TensorArray(
        rows.dtype, tf.size(sizes), clear_after_read=False, infer_shape=False, element_shape=shape
    )


def _loop(
    goes_on: Callable[[Tensor], Tensor], step: Any, time: Any, a: Tensor, b: Tensor, arrays: Any
) -> Any:
    """A `while` over two tensors whose number of rows changes, and some arrays."""
    any_rows = tf.TensorShape([None, a.shape[1]])
    shapes = (tf.TensorShape([]), any_rows, any_rows, tf.nest.map_structure(lambda _: None, arrays))
    return tf.while_loop(lambda time, *_: goes_on(time), step, (time, a, b, arrays), shapes)

"""Scheduled sampling: now and then, the network is fed its own guess and not the true letter.

No gradient passes through a guess. So the letters are all chosen first, and the network then
trains on them as on any others.
"""

from collections.abc import Sequence
from typing import Any

from namignizer.training.tf.backend import Tensor, tf
from namignizer.training.tf.blocks import LstmState


def true_or_predicted(
    layers: dict[str, Any],
    lstms: Sequence[Any],
    inputs: Tensor,
    label_input: Tensor,
    state: LstmState,
    true_letter_chance: Tensor,
    seed: Tensor,
) -> Tensor:
    """`inputs` of shape [rows, steps], with a coin deciding each letter after the first."""
    by_step = tf.transpose(inputs)
    keeps = tf.random.stateless_uniform(tf.shape(by_step), seed) < true_letter_chance

    def step(before: tuple[Tensor, LstmState], now: tuple[Tensor, Tensor]) -> tuple[Any, ...]:
        (letters, state), (true_letters, keep) = before, now
        values, new_state = layers["letters"](letters) + label_input, []
        for lstm, own_state in zip(lstms, state, strict=True):
            values, (_, memory) = lstm.cell(values, own_state)
            new_state.append((values, memory))
        guesses = tf.argmax(layers["next_letter"](values), axis=1, output_type=tf.int32)
        return tf.where(keep, true_letters, guesses), new_state

    chosen, _ = tf.scan(step, (by_step[1:], keeps[1:]), (by_step[0], state))
    return tf.transpose(tf.concat([by_step[:1], chosen], axis=0))

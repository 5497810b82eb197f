"""The random parts of the network.

They take a seed and keep no state, so what they draw follows from the run's seed, the
step and the replica alone. A seed of None means that the model is not training.
"""

from namignizer.training.tf.backend import Tensor, tf


def subseed(seed: Tensor | None, purpose: Tensor | int) -> Tensor | None:
    """An independent seed for one use."""
    return None if seed is None else tf.random.experimental.stateless_fold_in(seed, purpose)


def dropout(values: Tensor, rate: float, seed: Tensor | None) -> Tensor:
    if seed is None or rate == 0:
        return values
    # Random numbers are dear, so each is cut into four bytes, and the rate rounded to 256ths.
    size, threshold = tf.size(values), round(256 * rate)
    numbers = tf.random.stateless_uniform([size // 4 + 1], seed, None, None, tf.uint32)
    coins = tf.reshape(tf.reshape(tf.bitcast(numbers, tf.uint8), [-1])[:size], tf.shape(values))
    return values * (tf.cast(coins >= threshold, values.dtype) * (256 / (256 - threshold)))


def gaussian_noise(values: Tensor, seed: Tensor | None, stddev: float, mean: float = 0) -> Tensor:
    if seed is None or stddev == mean == 0:
        return values
    return values + tf.random.stateless_normal(tf.shape(values), seed, mean, stddev, values.dtype)

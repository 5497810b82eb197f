"""The baseline for training time: Keras's own `fit`, as a tutorial would have it."""

import time

from namignizer.alphabet import Alphabet
from namignizer.data_utils.batches import each_name_once

MOST_EPOCHS = 30


def seconds_to_pass(loss: float, train: list[str], test: list[str]) -> tuple[float, float]:
    """The time inside `fit` alone, and the test loss that it reached."""
    from namignizer.training.tf.backend import keras  # the same CPU settings as the product's

    keras.utils.set_random_seed(0)
    alphabet = Alphabet.of(train + test)
    [training], [testing] = (each_name_once(names, len(names), alphabet) for names in (train, test))
    model = keras.Sequential(
        [
            keras.layers.Embedding(len(alphabet), 48),
            keras.layers.LSTM(256, return_sequences=True),
            keras.layers.Dense(len(alphabet)),
        ]
    )
    model.compile("adam", keras.losses.SparseCategoricalCrossentropy(from_logits=True))
    seconds = 0.0
    for _ in range(MOST_EPOCHS):
        start = time.perf_counter()
        model.fit(training.inputs, training.targets, 32, sample_weight=training.weights, verbose=0)
        seconds += time.perf_counter() - start
        padded = model.evaluate(*testing[:2], sample_weight=testing.weights, verbose=0)
        if (reached := padded / testing.weights.mean()) < loss:
            break
    return seconds, reached

"""The network's Keras layers, seeded, built, and named as in the model file."""

from typing import Any

import numpy as np

from namignizer.alphabet import Alphabet
from namignizer.model.labels import LabelSet
from namignizer.model.settings import Settings
from namignizer.training.tf.backend import keras


def build_layers(alphabet: Alphabet, settings: Settings, labels: LabelSet) -> dict[str, Any]:
    rng = np.random.default_rng(settings.seed)
    policy = "float32" if settings.precision == "float32" else f"mixed_{settings.precision}"
    hidden = settings.hidden_size

    def seeded(initializer: Any, **options: float) -> Any:
        return initializer(seed=int(rng.integers(2**31)), **options)

    def embedding(rows: int, size: int, initializer: Any) -> Any:
        layer = keras.layers.Embedding(rows, size, initializer, dtype=policy)
        layer.build()
        return layer

    def dot_product(size: int) -> Any:
        initializer = seeded(keras.initializers.GlorotUniform)
        layer = keras.layers.Dense(size, kernel_initializer=initializer, dtype=policy)
        layer.build((None, hidden))
        return layer

    unit_normal = seeded(keras.initializers.RandomNormal, stddev=1.0)
    layers = {"letters": embedding(len(alphabet), settings.embedding_size, unit_normal)}
    for index in range(settings.layers):
        # Default activations, no recurrent_dropout, no unroll and no mask: cuDNN's conditions.
        layers[f"lstm{index}"] = lstm = keras.layers.LSTM(
            hidden,
            return_sequences=True,
            kernel_initializer=seeded(keras.initializers.GlorotUniform),
            recurrent_initializer=seeded(keras.initializers.GlorotUniform),
            dtype=policy,
        )
        lstm.build((None, None, hidden if index else settings.embedding_size))
    layers["next_letter"] = dot_product(len(alphabet))
    traits = [label.name for label in labels if not label.is_style]
    for table, rows in labels.embedding_sizes().items():
        # Styles start far apart, for from zero they would stay too alike to steer.
        spread = "zeros" if table in traits else seeded(keras.initializers.RandomNormal, stddev=0.5)
        layers[f"{table}_start"] = embedding(rows, 2 * settings.layers * hidden, "zeros")
        layers[f"{table}_input"] = embedding(rows, settings.embedding_size, spread)
    for label in labels:
        if label.values:
            layers[f"{label.name}_head"] = dot_product(len(label.values))
    return layers

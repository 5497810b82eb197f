"""The network: letter embedding -> LSTM -> dot product with bias -> next letter.

Labels, where given, set the LSTM's starting state, and are added to every letter's embedding,
because a state alone has faded by the name's ending.
"""

from typing import Any, NamedTuple

import numpy as np

from namignizer.data_utils import Batch
from namignizer.model.alphabet import END, Alphabet
from namignizer.model.labels.label_set import LabelSet
from namignizer.model.saved_model import Arrays
from namignizer.model.settings import Settings
from namignizer.training.tf import blocks
from namignizer.training.tf.backend import Tensor, keras, tf, uses_cudnn
from namignizer.training.tf.blocks import LstmState, dropout, subseed
from namignizer.training.tf.labels import LabelLayers
from namignizer.training.tf.layers import build_layers
from namignizer.training.tf.optimizer import Optimizer, learning_rate_share

_BATCH_SPEC = Batch(
    inputs=tf.TensorSpec([None, None], tf.int32),
    targets=tf.TensorSpec([None, None], tf.int32),
    weights=tf.TensorSpec([None, None], tf.float32),
    labels=tf.TensorSpec([None, None], tf.int32),
)
_SEED_SPEC, _NUMBER_SPEC = tf.TensorSpec([2], tf.int32), tf.TensorSpec([], tf.float32)


class Losses(NamedTuple):
    """Sums over a batch rather than means, so that replicas can add theirs up."""

    letters: Tensor
    labels: Tensor


class Prediction(NamedTuple):
    logits: Tensor  # [rows, steps, tokens]
    last_state: Tensor  # [rows, hidden]


class NamignizerModel:
    """The network in TensorFlow, with its loss and its training step.

    It holds its layers rather than subclass `keras.Model`, whose `weights` means the variables.
    """

    def __init__(
        self, alphabet: Alphabet, settings: Settings | None = None, labels: LabelSet | None = None
    ) -> None:
        self.alphabet = alphabet
        self.settings = settings or Settings()
        self.labels = labels or LabelSet()
        self.layers = build_layers(alphabet, self.settings, self.labels)
        self._label_layers = LabelLayers(self.labels, self.layers)
        self.lstms = [self.layers[f"lstm{index}"] for index in range(self.settings.layers)]
        self.variables = {
            f"{name}.{variable.name}": variable
            for name, layer in self.layers.items()
            for variable in layer.trainable_variables
        }
        self.optimizer = Optimizer(self.variables, self.settings)
        signature = [_BATCH_SPEC, _SEED_SPEC, _NUMBER_SPEC, _NUMBER_SPEC]
        self.compiled_step = tf.function(self._step, input_signature=signature, autograph=False)
        self.compiled_cost = tf.function(
            lambda batch: self.cost(batch), input_signature=[_BATCH_SPEC], autograph=False
        )

    def __repr__(self) -> str:
        size = f"LSTM {self.settings.layers} x {self.settings.hidden_size}"
        return f"<NamignizerModel: {size}, {len(self.alphabet.letters)} letters; {self.labels}>"

    def train_step(self, batch: Batch, seed: np.ndarray, progress: float | None = None) -> float:
        """Update the weights, and return the loss per letter. No `progress` means no schedule."""
        if progress is None:
            return float(self.compiled_step(batch, seed, self.settings.learning_rate, 1.0))
        rate = self.settings.learning_rate * learning_rate_share(progress)
        return float(self.compiled_step(batch, seed, rate, progress))

    def weights(self, targets: Tensor) -> Tensor:
        """The per-letter loss weights: 1 up to a row's first END, 0 on the padding after it."""
        ends_before = tf.cumsum(tf.cast(tf.equal(targets, END), tf.int32), axis=1, exclusive=True)
        return tf.cast(ends_before == 0, tf.float32)

    def initial_state(self, labels: Tensor) -> LstmState:
        """The LSTM's starting state, for label ids of shape [rows, labels]."""
        parts = tf.split(self._label_layers.embed(labels, "start"), 2 * len(self.lstms), axis=1)
        return list(zip(parts[::2], parts[1::2], strict=True))

    def predict(
        self, batch: Batch, seed: Tensor | None = None, true_letter_chance: Tensor = 1.0
    ) -> Prediction:
        """Run the network. Dropout, noise and scheduled sampling act only when given a seed."""
        lengths = tf.cast(tf.reduce_sum(self.weights(batch.targets), axis=1), tf.int32)
        embedded = self._embed(batch.inputs, subseed(seed, 0))  # [rows, steps, embedding]
        label_input = self._label_layers.embed(batch.labels, "input")  # [rows, embedding]
        state = self.initial_state(batch.labels)
        sampling = seed is not None and self.settings.scheduled_sampling > 0

        with self._recurrent_weights_dropped(subseed(seed, 1)):
            if uses_cudnn(self.lstms[0]) and not sampling:
                outputs = self._whole_sequences(embedded, label_input, state, subseed(seed, 2))
            else:
                chance = true_letter_chance if sampling else None
                outputs = self._step_by_step(
                    embedded, label_input, lengths, state, subseed(seed, 2), chance
                )

        outputs = dropout(outputs, self.settings.dropout, subseed(seed, 3))  # [rows, steps, hidden]
        logits = tf.cast(self.layers["next_letter"](outputs), tf.float32)
        return Prediction(logits, blocks.select_last(outputs, lengths))

    def cost(self, batch: Batch, prediction: Prediction | None = None) -> Tensor:
        """The weighted loss, in nats per letter."""
        logits = (prediction or self.predict(batch)).logits
        losses = tf.nn.sparse_softmax_cross_entropy_with_logits(batch.targets, logits)
        return tf.reduce_sum(losses * batch.weights) / tf.reduce_sum(batch.weights)

    def training_losses(self, batch: Batch, seed: Tensor, progress: Tensor) -> Losses:
        """The summed losses of one training step, `progress` of the way through the run."""
        shown = self._label_layers.hide_at_random(batch.labels, subseed(seed, 0))
        true_letter_chance = 1 - self.settings.scheduled_sampling * progress
        prediction = self.predict(
            batch._replace(labels=shown), subseed(seed, 1), true_letter_chance
        )
        label_loss = self._label_layers.head_loss(batch.labels, shown, prediction.last_state)
        letter_loss = self.cost(batch, prediction) * tf.reduce_sum(batch.weights)
        return Losses(letter_loss, label_loss)

    def get_arrays(self) -> Arrays:
        return {name: variable.numpy() for name, variable in self.variables.items()}

    def set_arrays(self, arrays: Arrays) -> None:
        for name, variable in self.variables.items():
            variable.assign(arrays[name])

    def _step(self, batch: Batch, seed: Tensor, learning_rate: Tensor, progress: Tensor) -> Tensor:
        strategy = self.optimizer.strategy
        results = strategy.run(self._gradients, (batch, seed, progress))
        gradients, loss, are_finite = strategy.experimental_local_results(results)[0]
        self.optimizer.update(gradients, are_finite, learning_rate)
        return loss

    def _gradients(self, batch: Batch, seed: Tensor, progress: Tensor) -> tuple[Any, ...]:
        """Each replica takes its share of the rows."""
        context = tf.distribute.get_replica_context()
        replica, replicas = context.replica_id_in_sync_group, context.num_replicas_in_sync
        own_rows = Batch(*(part[replica::replicas] for part in batch))
        letters = tf.reduce_sum(batch.weights)
        with tf.GradientTape() as tape:
            losses = self.training_losses(own_rows, subseed(seed, replica), progress)
            objective = self.optimizer.scaled((losses.letters + losses.labels) / letters)
        gradients = tape.gradient(objective, list(self.variables.values()))
        return self.optimizer.combine(gradients, losses.letters / letters)

    def _embed(self, letters: Tensor, seed: Tensor | None) -> Tensor:
        embedded = self.layers["letters"](letters)
        embedded = blocks.gaussian_noise(embedded, subseed(seed, 0), self.settings.noise)
        return dropout(embedded, self.settings.dropout / 2, subseed(seed, 1))

    def _recurrent_weights_dropped(self, seed: Tensor | None) -> Any:
        """A scope in which the layers see their recurrent weights with some set to zero."""
        kernels = [lstm.cell.recurrent_kernel for lstm in self.lstms]
        rate = self.settings.weight_dropout
        return keras.StatelessScope(
            (kernel, dropout(tf.convert_to_tensor(kernel), rate, subseed(seed, index)))
            for index, kernel in enumerate(kernels)
        )

    def _whole_sequences(
        self, embedded: Tensor, label_input: Tensor, state: LstmState, seed: Tensor | None
    ) -> Tensor:
        """A layer at a time, which on a GPU is one cuDNN call."""
        values = embedded + label_input[:, None]
        for index, lstm in enumerate(self.lstms):
            if index:
                values = dropout(values, self.settings.dropout, subseed(seed, index))
            values = lstm(values, initial_state=list(state[index]))
        return values

    def _step_by_step(
        self,
        embedded: Tensor,
        label_input: Tensor,
        lengths: Tensor,
        state: LstmState,
        seed: Tensor | None,
        true_letter_chance: Tensor | None,
    ) -> Tensor:
        """The same cells a letter at a time, which skips padding and allows scheduled sampling."""

        def step(time: Tensor, values: Tensor, label_input: Tensor, state: LstmState) -> LstmState:
            step_seed = subseed(seed, time)
            if true_letter_chance is not None:
                chance = tf.where(time == 0, 1.0, true_letter_chance)  # nothing is predicted yet
                values = self._true_or_predicted(values, state, chance, subseed(step_seed, 0))
            values, new_state = values + label_input, []
            for index, lstm in enumerate(self.lstms):
                if index:
                    values = dropout(values, self.settings.dropout, subseed(step_seed, index))
                values, (_, memory) = lstm.cell(values, state[index])
                new_state.append((values, memory))
            return new_state

        return blocks.run_step_by_step(step, embedded, label_input, lengths, state)

    def _true_or_predicted(
        self, true: Tensor, state: LstmState, chance: Tensor, seed: Tensor
    ) -> Tensor:
        """Scheduled sampling: a coin for each row picks the true letter or the model's own."""
        predicted = tf.argmax(self.layers["next_letter"](state[-1][0]), axis=1)
        coins = tf.random.stateless_uniform([tf.shape(true)[0], 1], subseed(seed, 0))
        return tf.where(coins < chance, true, self._embed(predicted, subseed(seed, 1)))

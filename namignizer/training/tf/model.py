"""The network: letter embedding -> LSTM -> dot product with bias -> next letter.

Labels, where given, set the LSTM's starting state, and are added to every letter's embedding,
because a state alone has faded by the name's ending.
"""

from typing import Any, NamedTuple

import numpy as np

from namignizer.alphabet import END, Alphabet
from namignizer.data_utils import Batch
from namignizer.model.labels import LabelSet
from namignizer.model.model_file import Arrays
from namignizer.model.settings import Settings
from namignizer.training.tf.backend import Tensor, keras, tf, uses_cudnn
from namignizer.training.tf.labels import LabelLayers
from namignizer.training.tf.layers import build_layers
from namignizer.training.tf.lstm import Packing, pack, run_lstm
from namignizer.training.tf.optimizer import Optimizer, learning_rate_share
from namignizer.training.tf.randomness import dropout, gaussian_noise, subseed

_BATCH_SPEC = Batch(
    inputs=tf.TensorSpec([None, None], tf.int32),
    targets=tf.TensorSpec([None, None], tf.int32),
    weights=tf.TensorSpec([None, None], tf.float32),
    labels=tf.TensorSpec([None, None], tf.int32),
)
_SEED_SPEC, _NUMBER_SPEC = tf.TensorSpec([2], tf.int32), tf.TensorSpec([], tf.float32)

LstmState = list[tuple[Tensor, Tensor]]  # for each layer: its output and its memory, [rows, hidden]


class Losses(NamedTuple):
    """Sums over a batch rather than means, so that replicas can add theirs up."""

    letters: Tensor
    labels: Tensor


class Prediction(NamedTuple):
    logits: Tensor  # [letters, tokens], with no padding
    positions: Tensor  # [letters, 2]: the row and the step of each
    last_state: Tensor  # [rows, hidden]


class NamignizerModel:
    """The network in TensorFlow, with its loss and its training step.

    It holds its layers rather than subclass `keras.Model`, whose `weights` means the variables.
    """

    def __init__(
        self,
        alphabet: Alphabet,
        settings: Settings | None = None,
        labels: LabelSet | None = None,
        *,
        hides_labels: bool = True,
    ) -> None:
        """With `hides_labels`, training hides some at random, so that any may be left out later."""
        self.alphabet = alphabet
        self._hides_labels = hides_labels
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
        packing = pack(tf.cast(tf.reduce_sum(self.weights(batch.targets), axis=1), tf.int32))
        label_input = self._label_layers.embed(batch.labels, "input")  # [rows, embedding]
        state = self.initial_state(batch.labels)
        inputs = batch.inputs
        if seed is not None and self.settings.scheduled_sampling > 0:
            inputs = self._mix_in_guesses(inputs, label_input, state, true_letter_chance, seed)

        run_layers = self._whole_sequences if uses_cudnn() else self._packed
        outputs = run_layers(inputs, label_input, state, packing, seed)  # [letters, hidden]
        outputs = dropout(outputs, self.settings.dropout, subseed(seed, 3))
        logits = tf.cast(self.layers["next_letter"](outputs), tf.float32)
        return Prediction(logits, packing.positions, tf.gather(outputs, packing.last))

    def cost(self, batch: Batch, prediction: Prediction | None = None) -> Tensor:
        """The weighted loss, in nats per letter."""
        logits, positions, _ = prediction or self.predict(batch)
        targets, weights = (
            tf.gather_nd(part, positions) for part in (batch.targets, batch.weights)
        )
        losses = tf.nn.sparse_softmax_cross_entropy_with_logits(targets, logits)
        return tf.reduce_sum(losses * weights) / tf.reduce_sum(weights)

    def training_losses(self, batch: Batch, seed: Tensor, progress: Tensor) -> Losses:
        """The summed losses of one training step, `progress` of the way through the run."""
        shown = self._label_layers.all_columns(batch.labels)
        if self._hides_labels:
            shown = self._label_layers.hide_at_random(shown, subseed(seed, 0))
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
        """Compute one replica's gradients on its share of the rows, and sum them over all."""
        context = tf.distribute.get_replica_context()
        replica, replicas = context.replica_id_in_sync_group, context.num_replicas_in_sync
        own_rows = Batch(*(part[replica::replicas] for part in batch))
        letters = tf.reduce_sum(batch.weights)
        with tf.GradientTape() as tape:
            losses = self.training_losses(own_rows, subseed(seed, replica), progress)
            objective = self.optimizer.scaled((losses.letters + losses.labels) / letters)
        gradients = tape.gradient(objective, list(self.variables.values()))
        return self.optimizer.combine(gradients, losses.letters / letters)

    def _mix_in_guesses(
        self, inputs: Tensor, label_input: Tensor, state: LstmState, chance: Tensor, seed: Tensor
    ) -> Tensor:
        """Scheduled sampling: each letter stays by `chance`, or else is the network's own guess.

        No gradient passes through a guess. So the letters are all chosen first, and the network
        then trains on them as on any others.
        """
        by_step = tf.transpose(inputs)  # [steps, rows]
        keeps = tf.random.stateless_uniform(tf.shape(by_step), subseed(seed, 4)) < chance

        def step(before: tuple[Tensor, LstmState], now: tuple[Tensor, Tensor]) -> tuple[Any, ...]:
            (letters, state), (true_letters, keep) = before, now
            values, new_state = self.layers["letters"](letters) + label_input, []
            for lstm, own_state in zip(self.lstms, state, strict=True):
                values, (_, memory) = lstm.cell(values, own_state)
                new_state.append((values, memory))
            guesses = tf.argmax(self.layers["next_letter"](values), axis=1, output_type=tf.int32)
            return tf.where(keep, true_letters, guesses), new_state

        chosen, _ = tf.scan(step, (by_step[1:], keeps[1:]), (by_step[0], state))
        return tf.transpose(tf.concat([by_step[:1], chosen], axis=0))

    def _embed(self, letters: Tensor, seed: Tensor | None) -> Tensor:
        embedded = self.layers["letters"](letters)
        embedded = gaussian_noise(embedded, subseed(seed, 0), self.settings.noise)
        return dropout(embedded, self.settings.dropout / 2, subseed(seed, 1))

    def _recurrent_kernel(self, index: int, seed: Tensor | None) -> Tensor:
        """A layer's recurrent weights. In training, some of them are dropped."""
        kernel = tf.convert_to_tensor(self.lstms[index].cell.recurrent_kernel)
        return dropout(kernel, self.settings.weight_dropout, subseed(subseed(seed, 1), index))

    def _packed(
        self,
        inputs: Tensor,
        label_input: Tensor,
        state: LstmState,
        packing: Packing,
        seed: Tensor | None,
    ) -> Tensor:
        values = self._embed(tf.gather_nd(inputs, packing.positions), subseed(seed, 0))
        values += tf.gather(label_input, packing.positions[:, 0])  # [letters, embedding]
        for index, lstm in enumerate(self.lstms):
            if index:
                values = dropout(values, self.settings.dropout, subseed(subseed(seed, 2), index))
            weights = (lstm.cell.kernel, lstm.cell.bias, self._recurrent_kernel(index, seed))
            kernel, bias, recurrent_kernel = (tf.cast(each, values.dtype) for each in weights)
            from_inputs = tf.nn.bias_add(values @ kernel, bias)
            values = run_lstm(from_inputs, recurrent_kernel, state[index], packing)
        return values

    def _whole_sequences(
        self,
        inputs: Tensor,
        label_input: Tensor,
        state: LstmState,
        packing: Packing,
        seed: Tensor | None,
    ) -> Tensor:
        """Do what `_packed` does with Keras's own layers, each of which is one cuDNN call."""
        values = self._embed(inputs, subseed(seed, 0)) + label_input[:, None]  # [rows, steps, _]
        for index, lstm in enumerate(self.lstms):
            if index:
                values = dropout(values, self.settings.dropout, subseed(subseed(seed, 2), index))
            dropped = [(lstm.cell.recurrent_kernel, self._recurrent_kernel(index, seed))]
            with keras.StatelessScope(dropped):
                values = lstm(values, initial_state=list(state[index]))
        return tf.gather_nd(values, packing.positions)

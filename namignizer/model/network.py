"""The trained network's forward step in NumPy, for many prefixes at once."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from namignizer.model.alphabet import END
from namignizer.model.labels.label import HIDDEN
from namignizer.model.saved_model import Arrays

CHUNK = 2048  # prefixes stepped together: enough to fill the matrix product, and little memory
_ROWS_IN_CACHE = 64  # the cell makes several passes over its rows


class PrefixStates(NamedTuple):
    """The network after each of several prefixes. Both are a [prefixes, hidden] array a layer."""

    outputs: list[np.ndarray]
    memories: list[np.ndarray]


class Network:
    """The network as it is with some labels given, or none."""

    def __init__(self, weights: Arrays, embedding_rows: Mapping[str, int] | None = None) -> None:
        self._weights = weights
        rows = embedding_rows or {}
        self.hidden_size = hidden = weights["next_letter.kernel"].shape[0]
        # sigmoid(x) = (1 + tanh(x / 2)) / 2. With the half in the weights, one tanh does all gates.
        half = np.repeat(np.array([0.5, 0.5, 1, 0.5], np.float32), hidden)  # Keras's i, f, c, o
        layers = range(sum(name.endswith("recurrent_kernel") for name in weights))
        self._kernels, self._recurrent_kernels, self._biases = (
            [weights[f"lstm{layer}.{part}"] * half for layer in layers]
            for part in ("kernel", "recurrent_kernel", "bias")
        )
        # The first layer's input is one of a few letters, so its product is a table.
        inputs = weights["letters.embeddings"] + label_embedding(weights, "input", rows)
        self._gates_by_letter = inputs @ self._kernels[0] + self._biases[0]
        parts = list(label_embedding(weights, "start", rows).reshape(-1, 1, hidden))
        # The state of the empty prefix.
        self.start = self.step(
            PrefixStates(parts[::2], parts[1::2]), np.array([0]), np.array([END])
        )

    def step(self, state: PrefixStates, parents: np.ndarray, letters: np.ndarray) -> PrefixStates:
        """The states of new prefixes: prefix `parents[i]` of `state`, then `letters[i]`."""
        # Siblings share their parent's recurrent product, which is most of the work.
        distinct, sibling_of = np.unique(parents, return_inverse=True)
        new = PrefixStates([], [])
        for layer, recurrent_kernel in enumerate(self._recurrent_kernels):
            from_parents = state.outputs[layer][distinct] @ recurrent_kernel
            if layer == 0:
                from_inputs, input_of = self._gates_by_letter, letters
            else:
                from_inputs = new.outputs[-1] @ self._kernels[layer] + self._biases[layer]
                input_of = np.arange(len(letters))
            memory = state.memories[layer][parents]
            output = np.empty_like(memory)
            for start in range(0, len(letters), _ROWS_IN_CACHE):
                rows = slice(start, start + _ROWS_IN_CACHE)
                gates = from_parents[sibling_of[rows]]  # [rows, 4 * hidden]
                gates += from_inputs[input_of[rows]]
                output[rows] = _lstm_cell(gates, memory[rows])
            new.outputs.append(output)
            new.memories.append(memory)
        return new

    def next_letter(self, state: PrefixStates) -> np.ndarray:
        """Log-probabilities of shape [prefixes, tokens]."""
        return log_softmax(self._logits("next_letter", state.outputs[-1]))

    def label_probabilities(self, label: str, last_outputs: np.ndarray) -> np.ndarray:
        """What whole names read as: [names, hidden] -> [names, values]."""
        return np.exp(log_softmax(self._logits(f"{label}_head", last_outputs)))

    def _logits(self, layer: str, outputs: np.ndarray) -> np.ndarray:
        return outputs @ self._weights[f"{layer}.kernel"] + self._weights[f"{layer}.bias"]


def label_embedding(weights: Arrays, use: str, rows: Mapping[str, int]) -> np.ndarray:
    """The sum of one row from each label's table, for the "start" state or for the "input"."""
    suffix = f"_{use}.embeddings"
    tables = sorted(name.removesuffix(suffix) for name in weights if name.endswith(suffix))
    return np.sum([weights[table + suffix][rows.get(table, HIDDEN)] for table in tables], axis=0)


def _lstm_cell(gates: np.ndarray, memory: np.ndarray) -> np.ndarray:
    """Update `memory` in place, and return the output. `gates` is used up."""
    np.tanh(gates, out=gates)
    write, forget, candidate, read = gates.reshape(len(gates), 4, -1).swapaxes(0, 1)
    memory *= forget + 1  # tanh + 1 is twice the sigmoid
    memory += (write + 1) * candidate
    memory *= 0.5
    return np.tanh(memory) * (read + 1) * 0.5


def log_softmax(logits: np.ndarray) -> np.ndarray:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))

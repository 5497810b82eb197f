"""The trained network in NumPy: one step for many prefixes at once, and whole names through it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from namignizer.alphabet import END, Alphabet, real_steps
from namignizer.model.labels import HIDDEN, Values
from namignizer.model.model_file import Arrays, HeldOut, SavedModel

CHUNK = 2048  # prefixes stepped together: enough to fill the matrix product, and little memory
_ROWS_IN_CACHE = 64  # the cell makes several passes, so its rows should fit in the CPU's cache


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
        # sigmoid(x) = 1 / (1 + exp(-x)), and tanh(x) = 2 / (1 + exp(-2x)) - 1. With those factors
        # in the weights, one exp does all the gates, and it is quicker than a tanh.
        factors = np.repeat(np.array([-1, -1, -2, -1], np.float32), hidden)  # Keras's i, f, c, o
        layers = range(sum(name.endswith("recurrent_kernel") for name in weights))
        self._kernels, self._recurrent_kernels, self._biases = (
            [weights[f"lstm{layer}.{part}"] * factors for layer in layers]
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

    @classmethod
    def of(cls, model: SavedModel, values: Values) -> "Network":
        return cls(model.weights, model.labels.embedding_rows(model.labels.ids_of(values)))

    @classmethod
    def for_inventing(cls, model: SavedModel, values: Values) -> "Network":
        """The tuned network, where the model has one."""
        weights = model.tuned_weights or model.weights
        return cls(weights, model.labels.embedding_rows(model.labels.ids_of(values)))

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
    with np.errstate(over="ignore"):  # dividing by infinity shuts a gate, as it should
        np.exp(gates, out=gates)
    gates += 1  # each is now 1 over its sigmoid
    write, forget, candidate, read = gates.reshape(len(gates), 4, -1).swapaxes(0, 1)
    memory /= forget
    memory += (2 / candidate - 1) / write
    return np.tanh(memory) / read


def log_softmax(logits: np.ndarray) -> np.ndarray:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


@dataclass(frozen=True)
class ForwardPass:
    """What the network made of some names."""

    targets: np.ndarray  # [names, steps]
    letter_log_probs: np.ndarray  # [names, steps], 0 on padding
    last_outputs: np.ndarray  # [names, hidden]: each name's vector
    expected: np.ndarray  # [names, steps, guesses]: the likeliest tokens at each step

    @property
    def log_probs(self) -> np.ndarray:
        return self.letter_log_probs.sum(axis=1, dtype=np.float64)


def forward(network: Network, targets: np.ndarray, *, guesses: int = 0) -> ForwardPass:
    """Run whole names. Neighbours share the steps of a common prefix, so sort the names first."""
    names, steps = targets.shape
    state = network.start
    letter_log_probs = np.zeros((names, steps), np.float32)
    last_outputs = np.empty((names, network.hidden_size), np.float32)
    expected = np.zeros((names, steps, guesses), np.intp)

    rows = np.arange(names)  # the names that have not ended
    prefixes = np.zeros(names, np.intp)  # for each of them, its row in `state`
    for position in range(steps):
        log_probs, letters = network.next_letter(state), targets[rows, position]
        letter_log_probs[rows, position] = log_probs[prefixes, letters]
        if guesses:
            expected[rows, position] = np.argsort(-log_probs)[prefixes, :guesses]

        ended = letters == END
        last_outputs[rows[ended]] = state.outputs[-1][prefixes[ended]]
        rows, parents, letters = rows[~ended], prefixes[~ended], letters[~ended]
        if not len(rows):
            break
        is_new = np.append(True, (parents[1:] != parents[:-1]) | (letters[1:] != letters[:-1]))
        state = network.step(state, parents[is_new], letters[is_new])
        prefixes = is_new.cumsum() - 1
    return ForwardPass(targets, letter_log_probs, last_outputs, expected)


def forward_in_chunks(
    network: Network, alphabet: Alphabet, names: Sequence[str], *, guesses: int = 0
) -> Iterator[tuple[Sequence[str], ForwardPass]]:
    for start in range(0, len(names), CHUNK):
        chunk = names[start : start + CHUNK]
        yield chunk, forward(network, alphabet.encode(chunk), guesses=guesses)


def forward_in_any_order(
    network: Network, alphabet: Alphabet, names: Sequence[str]
) -> Iterator[tuple[list[int], ForwardPass]]:
    """Sort the names, and yield the results a chunk at a time, with their places in `names`."""
    order = sorted(range(len(names)), key=names.__getitem__)
    for start in range(0, len(order), CHUNK):
        places = order[start : start + CHUNK]
        yield places, forward(network, alphabet.encode([names[place] for place in places]))


def score_held_out(
    network: Network, alphabet: Alphabet, names: Sequence[str], optimistic: bool = False
) -> HeldOut:
    parts = [np.zeros(0, np.float32)]
    for _, result in forward_in_chunks(network, alphabet, names):
        parts.append(result.letter_log_probs[real_steps(result.targets)])
    return HeldOut(list(names), np.concatenate(parts), optimistic)

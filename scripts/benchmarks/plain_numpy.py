"""The baseline for generating and scoring: the same weights, one row and one step for each name."""

import numpy as np

from namignizer.model.model_file import SavedModel
from namignizer.model.network import label_embedding

BATCH_SIZE = 2048  # faster than all names at once, which overflows the caches


class PlainNumPy:
    def __init__(self, model: SavedModel) -> None:
        self.weights, self.alphabet = model.weights, model.alphabet
        self.layers = model.settings.layers
        self.longest = model.known_names.longest

    def generate(self, count: int, rng: np.random.Generator) -> list[str]:
        """A batch runs until all of its names have ended."""
        names = []
        for start in range(0, count, BATCH_SIZE):
            rows = min(BATCH_SIZE, count - start)
            state, letters = self._start(rows), np.zeros(rows, int)
            going, columns = np.ones(rows, bool), []
            while going.any() and len(columns) < self.longest:
                log_probs = self._step(letters, state)
                letters = (log_probs + rng.gumbel(size=log_probs.shape)).argmax(axis=1) * going
                going = letters != 0
                columns.append(letters)
            names += self.alphabet.decode(np.stack(columns, axis=1))
        return names

    def log_probs(self, names: list[str]) -> np.ndarray:
        """A batch is padded to its longest name."""
        totals = np.zeros(len(names))
        for start in range(0, len(names), BATCH_SIZE):
            targets = self.alphabet.encode(names[start : start + BATCH_SIZE])
            rows = np.arange(len(targets))
            state, letters, going = self._start(len(rows)), 0 * rows, rows >= 0
            for column in targets.T:
                totals[start + rows] += self._step(letters, state)[rows, column] * going
                letters, going = column, column != 0
        return totals

    def _start(self, rows: int) -> np.ndarray:
        start = label_embedding(self.weights, "start", {})
        return np.tile(start.reshape(self.layers, 2, 1, -1), (1, 1, rows, 1))

    def _step(self, letters: np.ndarray, state: np.ndarray) -> np.ndarray:
        w = self.weights
        x = w["letters.embeddings"][letters] + label_embedding(w, "input", {})
        for n, (h, c) in enumerate(state):
            z = x @ w[f"lstm{n}.kernel"] + h @ w[f"lstm{n}.recurrent_kernel"] + w[f"lstm{n}.bias"]
            i, f, g, o = np.split(z, 4, axis=1)
            c[:] = _sigmoid(f) * c + _sigmoid(i) * np.tanh(g)
            h[:] = x = _sigmoid(o) * np.tanh(c)
        logits = x @ w["next_letter.kernel"] + w["next_letter.bias"]
        return logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))


def _sigmoid(x: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-x))

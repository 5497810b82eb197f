"""The textbook LSTM, one name at a time in float64, read straight from a model file."""

import json

import numpy as np
from safetensors import safe_open


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


class Reference:
    def __init__(self, path):
        with safe_open(path, "numpy") as file:
            self.header = json.loads(file.metadata()["namignizer"])
            names = [name for name in file.keys() if name.startswith("weights/")]  # noqa: SIM118
            self.weights = {name[8:]: file.get_tensor(name).astype(float) for name in names}
        self.tokens = ["", *self.header["alphabet"]]

    def next_letter(self, prefix, gender=0, decade=0):
        """Probabilities after each letter of the prefix, and before the first."""
        w, layers = self.weights, self.header["settings"]["layers"]
        start = w["gender_start.embeddings"][gender] + w["decade_start.embeddings"][decade]
        state = list(start.reshape(layers, 2, -1))
        rows = []
        for letter in ["", *prefix]:
            x = w["letters.embeddings"][self.tokens.index(letter)]
            x = x + w["gender_input.embeddings"][gender] + w["decade_input.embeddings"][decade]
            for n, (h, c) in enumerate(state):
                z = x @ w[f"lstm{n}.kernel"] + h @ w[f"lstm{n}.recurrent_kernel"]
                i, f, g, o = np.split(z + w[f"lstm{n}.bias"], 4)
                c = sigmoid(f) * c + sigmoid(i) * np.tanh(g)
                x = sigmoid(o) * np.tanh(c)
                state[n] = (x, c)
            exponentials = np.exp(x @ w["next_letter.kernel"] + w["next_letter.bias"])
            rows.append(exponentials / exponentials.sum())
        return rows

    def log_prob(self, name, gender=0, decade=0, temperature=1):
        rows = [row ** (1 / temperature) for row in self.next_letter(name, gender, decade)]
        targets = [self.tokens.index(letter) for letter in [*name, ""]]
        return sum(np.log(row[t] / row.sum()) for row, t in zip(rows, targets, strict=True))

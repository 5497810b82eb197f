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

    def labels(self, use, rows):
        tables = [label["name"] for label in self.header["labels"]]
        tables += ["Combination"] if self.header["combinations"] else []
        return sum(self.weights[f"{t}_{use}.embeddings"][rows.get(t, 0)] for t in tables)

    def next_letter(self, prefix, label_rows=()):
        """Probabilities after each letter of the prefix, and before the first."""
        w, layers = self.weights, self.header["settings"]["layers"]
        state = list(self.labels("start", dict(label_rows)).reshape(layers, 2, -1))
        label_input = self.labels("input", dict(label_rows))
        rows = []
        for letter in ["", *prefix]:
            x = w["letters.embeddings"][self.tokens.index(letter)]
            x = x + label_input
            for n, (h, c) in enumerate(state):
                z = x @ w[f"lstm{n}.kernel"] + h @ w[f"lstm{n}.recurrent_kernel"]
                i, f, g, o = np.split(z + w[f"lstm{n}.bias"], 4)
                c = sigmoid(f) * c + sigmoid(i) * np.tanh(g)
                x = sigmoid(o) * np.tanh(c)
                state[n] = (x, c)
            exponentials = np.exp(x @ w["next_letter.kernel"] + w["next_letter.bias"])
            rows.append(exponentials / exponentials.sum())
        return rows

    def log_prob(self, name, label_rows=(), temperature=1):
        rows = [row ** (1 / temperature) for row in self.next_letter(name, label_rows)]
        targets = [self.tokens.index(letter) for letter in [*name, ""]]
        return sum(np.log(row[t] / row.sum()) for row, t in zip(rows, targets, strict=True))


def edits(a, b):
    """Levenshtein's distance."""
    row = list(range(len(b) + 1))
    for i, x in enumerate(a, start=1):
        above, row = row, [i]
        for j, y in enumerate(b):
            row.append(min(above[j + 1] + 1, row[j] + 1, above[j] + (x != y)))
    return row[-1]

"""Fit the weights in namignizer/generating/rank.py to data/readings.csv.gz, and print them.

It is a logistic regression with an intercept for each group, since names are only ever ranked
against others of their group. It needs the extra `scripts`.
"""

import csv
import gzip
from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from namignizer.alphabet import normalise
from namignizer.generating.rank import FITTED_WEIGHTS, Merit, commonest_names
from namignizer.lexicon.lexicon import lexicon_of
from namignizer.model import bundled, model_file
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network, forward

READINGS = Path(__file__).parent.parent / "data" / "readings.csv.gz"
LABELS = ("origin", "kind", "gender")

Row = dict[str, str]


def measured(model: SavedModel, rows: list[Row]) -> np.ndarray:
    """[names, measures], for the names of one group."""
    lexicon, alphabet = lexicon_of(model), model.alphabet
    values = {label: rows[0][label] for label in LABELS if rows[0][label]}
    examples = list(filter(alphabet.can_spell, commonest_names(lexicon, values)))
    merit = Merit(examples, alphabet, lexicon, lexicon.labels.styles_in(values))
    names = [normalise(row["name"]) for row in rows]
    log_probs = forward(Network.of(model, values), alphabet.encode(names)).log_probs
    measures = {**merit.quick_measures(names, log_probs), **merit.slow_measures(names)}
    return np.column_stack([measures[name] for name in FITTED_WEIGHTS]).astype(float)


def fitted(measures: np.ndarray, groups: np.ndarray, kept: np.ndarray) -> np.ndarray:
    inputs = np.hstack([measures, np.eye(groups.max() + 1)[groups]])
    # The penalty is slight. It only keeps finite the intercept of a group whose names all failed.
    regression = LogisticRegression(C=10, fit_intercept=False, solver="newton-cholesky")
    return regression.fit(inputs, kept).coef_[0, : measures.shape[1]]


if __name__ == "__main__":
    model = model_file.load(bundled.path_of(bundled.DEFAULT))
    by_group = defaultdict(list)
    with gzip.open(READINGS, "rt", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            by_group[tuple(row[label] for label in LABELS)].append(row)
    tables = [measured(model, rows) for rows in by_group.values()]
    weights = fitted(
        np.vstack([table - table.mean(axis=0) for table in tables]),
        np.repeat(np.arange(len(tables)), [len(table) for table in tables]),
        np.array([int(row["kept"]) for rows in by_group.values() for row in rows]),
    )
    for name, weight in zip(FITTED_WEIGHTS, weights, strict=True):
        print(f'    "{name}": {weight:.2f},')

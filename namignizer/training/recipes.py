"""The rule that picks a run's settings from the size of its data."""

from collections.abc import Mapping, Sequence

import numpy as np

from namignizer.data_utils.name_data import FEWEST_TO_HOLD_OUT_FROM
from namignizer.model.labels import LabelSet
from namignizer.model.settings import Settings

LARGEST_LIST_TO_FINE_TUNE = 10_000  # a larger list has enough names to start from scratch
# In a larger list the held-out names are too small a share to be worth a second training.
LARGEST_LIST_TO_REFIT = {"fast": 10_000, "default": 10_000, "best": 50_000}

# The default preset at five sizes of list. Sizes in between are interpolated on a log scale.
_SIZES = (100, 1_000, 3_000, 25_000, 100_000)
_FROM_SCRATCH = {
    "dropout": (0.5, 0.5, 0.45, 0.2, 0.1),
    "weight_dropout": (0.5, 0.45, 0.4, 0.15, 0.05),
    "weight_decay": (0.3, 0.3, 0.3, 0.15, 0.06),
    "learning_rate": (0.01, 0.01, 0.01, 0.012, 0.01),
    "batch_size": (32, 32, 64, 256, 256),
    "epochs": (16, 20, 24, 12, 8),
}
_FINE_TUNING = {
    "dropout": (0.45, 0.55, 0.5, 0.3, 0.2),
    "weight_dropout": (0.25, 0.3, 0.25, 0.2, 0.15),
    "weight_decay": (0.1, 0.1, 0.1, 0.1, 0.05),
    "learning_rate": (0.001, 0.003, 0.005, 0.005, 0.004),
    "batch_size": (32, 48, 96, 256, 256),
    "epochs": (16, 17, 11, 8, 5),
}
_BEST = {
    "times the epochs": (2, 2, 2, 3, 2),
    "more dropout": (0.05, 0.05, 0.1, 0.15, 0.1),
}


def settings_for(name_count: int, preset: str, *, fine_tuning: bool = False) -> Settings:
    """The recipe for a list of this many distinct names."""
    table = _FINE_TUNING if fine_tuning else _FROM_SCRATCH
    recipe = _read_off(table, name_count)
    dropout, weight_dropout = recipe["dropout"], recipe["weight_dropout"]
    rate, batch_size, epochs = recipe["learning_rate"], recipe["batch_size"], recipe["epochs"]
    hidden_size = 128 if name_count < 1_500 else 256
    if preset == "fast":  # a short run overfits less, so it needs less dropout
        hidden_size, epochs, rate, batch_size = 128, epochs / 3, 1.4 * rate, min(batch_size, 160)
        dropout, weight_dropout = max(dropout - 0.2, 0), max(weight_dropout - 0.2, 0)
    elif preset == "best":
        best = _read_off(_BEST, name_count)
        longer, more = best["times the epochs"], best["more dropout"]
        hidden_size, epochs, rate = hidden_size + 128, longer * epochs, 0.8 * rate
        dropout, weight_dropout = dropout + more, weight_dropout + more
    if name_count < FEWEST_TO_HOLD_OUT_FROM:  # an epoch is one step, and nothing says when to stop
        epochs += 200 / name_count
        rate, dropout, weight_dropout = max(rate, 0.003), dropout / 2, weight_dropout / 2
    return Settings(
        hidden_size=hidden_size,
        dropout=round(dropout, 2),
        weight_dropout=round(weight_dropout, 2),
        weight_decay=round(recipe["weight_decay"], 2),
        learning_rate=round(rate, 4),
        batch_size=round(batch_size / 16) * 16,
        epochs=round(epochs),
        refit=name_count <= LARGEST_LIST_TO_REFIT[preset],
    )


def embedding_size_for(labels: LabelSet) -> int:
    """Labels are added to the letters' embeddings, so many styles need more room."""
    styles = sum(len(label.values) for label in labels if label.is_style)
    usual = Settings().embedding_size
    return 2 * usual if styles > usual / 2 else usual


def _read_off(table: Mapping[str, Sequence[float]], name_count: int) -> dict[str, float]:
    return {
        setting: float(np.interp(np.log(name_count), np.log(_SIZES), row))
        for setting, row in table.items()
    }

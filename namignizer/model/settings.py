"""A network's size and its training settings, and the range that each may take."""

import math
from dataclasses import dataclass, fields

from namignizer.checks import check_choice, check_number

PRESETS = ("fast", "default", "best")
DEVICES = ("auto", "cpu", "gpu")
PRECISIONS = ("float32", "bfloat16", "float16")
# Training draws a style with ten times the names four and a half times as often.
STYLE_SIZE_POWER = 0.65

_RANGES: dict[str, tuple[float, float]] = {
    "embedding_size": (1, 1024),
    "hidden_size": (1, 4096),
    "layers": (1, 8),
    "dropout": (0, 0.95),
    "weight_dropout": (0, 0.95),
    "noise": (0, 100),
    "scheduled_sampling": (0, 1),
    "learning_rate": (1e-8, math.inf),
    "weight_decay": (0, 100),
    "max_grad_norm": (1e-8, math.inf),
    "batch_size": (1, 65_536),
    "epochs": (1, 1_000_000),
    "time_limit": (0.1, math.inf),
    "count_power": (0, 2),
    "seed": (0, 2**53),
}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Everything, apart from the data and the starting weights, that decides a run's result."""

    embedding_size: int = 48
    hidden_size: int = 128
    layers: int = 1
    dropout: float = 0.0  # on each LSTM layer's output, and half as much on the embeddings
    weight_dropout: float = 0.0  # on the recurrent weights, which unlike states keeps cuDNN
    noise: float = 0.0
    scheduled_sampling: float = 0.0
    learning_rate: float = 0.01
    weight_decay: float = 0.1
    max_grad_norm: float = 1.0
    batch_size: int = 64
    epochs: int = 10
    refit: bool = False  # once the best epoch is known, train again with the held-out names too
    time_limit: float | None = None
    count_power: float = 0.5
    precision: str = "float32"
    seed: int = 0

    def __post_init__(self) -> None:
        check_choice("precision", self.precision, PRECISIONS)
        for field in fields(self):
            value = getattr(self, field.name)
            if field.name in _RANGES and value is not None:
                check_number(field.name, value, *_RANGES[field.name], whole=field.type is int)

"""The running totals of an epoch."""

import math
from dataclasses import dataclass

import numpy as np


@dataclass
class Tally:
    """An epoch so far."""

    steps: int = 0
    letters: float = 0.0
    total_loss: float = 0.0
    seconds: float = 0.0

    @property
    def loss(self) -> float:
        return self.total_loss / self.letters if self.letters else math.nan

    @property
    def perplexity(self) -> float:
        with np.errstate(over="ignore"):
            return float(np.exp(self.loss))

    @property
    def letters_per_second(self) -> float:
        return self.letters / self.seconds

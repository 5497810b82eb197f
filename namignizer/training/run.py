"""A whole run, an epoch at a time: which names it trains on, when it stops, and its best weights.

First it trains without the held-out names, and keeps the weights that score them best. A small
list cannot spare those names, so it then trains once more from the start, on all of them. That is
called the refit.
"""

import math
from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from namignizer.data_utils import NameData
from namignizer.errors import ModelFileError, TrainingDiverged, phrase
from namignizer.model.model_file import Arrays, SavedModel, under_prefix, with_prefix
from namignizer.model.network import Network, score_held_out

if TYPE_CHECKING:
    from namignizer.training.tf.devices import Devices
    from namignizer.training.tf.model import NamignizerModel

DAMAGED = phrase("the checkpoint is damaged; start again with `force`")
_FEW_HELD_OUT = 50  # with fewer names, the held-out loss is too noisy to say when to stop
_CLEARLY_WORSE = 0.02  # nats per letter above the best held-out loss


@dataclass
class EpochStats:
    """The running totals of one epoch."""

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


@dataclass
class History:
    """How far a run has come. It needs no random state, which follows from seed and epoch."""

    data_fingerprint: str
    training_losses: list[float] = field(default_factory=list)  # one an epoch, the refit's too
    held_out_losses: list[float] = field(default_factory=list)
    best_epoch: int = 0
    refit_after: int = 0  # the epoch after which the refit began, or 0 before it
    refit_epochs: int = 0
    refit_began: float = 0.0  # seconds into the run
    seconds: float = 0.0
    finished: bool = False

    @classmethod
    def read(cls, saved: dict[str, Any]) -> "History":
        kinds = {name: type(value) for name, value in vars(cls("")).items()}
        if {name: type(value) for name, value in saved.items()} != kinds:
            raise ModelFileError(DAMAGED)
        history = cls(**saved)
        losses = history.training_losses + history.held_out_losses
        epochs = (history.best_epoch, history.refit_after)
        if not all(type(loss) is float for loss in losses) or history.refit_epochs < 0:
            raise ModelFileError(DAMAGED)
        if not all(0 <= epoch <= len(history.training_losses) for epoch in epochs):
            raise ModelFileError(DAMAGED)
        return history


class Run:
    def __init__(
        self, data: NameData, model: "NamignizerModel", start: SavedModel, devices: "Devices"
    ) -> None:
        """`start` is a checkpoint, or else the untrained model with its held-out names."""
        self.model, self._data, self._devices = model, data, devices
        self._settings = model.settings
        self.best = replace(start, run=None, run_arrays={})
        self.latest_weights = start.weights
        self._refit_from = start.weights if self._settings.refit and start.held_out.names else {}
        self.history = History(data.fingerprint())
        model.set_arrays(start.weights)
        if start.run is not None:
            self._restore(start)

        held_out = set(start.held_out.names)
        self._without_held_out = data.select(np.array([n not in held_out for n in data.names]))

    @property
    def epoch(self) -> int:
        """Epochs done, counted afresh in the refit."""
        return len(self.history.training_losses) - self.history.refit_after

    @property
    def planned_epochs(self) -> int:
        return self.history.refit_epochs or self._settings.epochs

    @property
    def training_data(self) -> NameData:
        return self._data if self.history.refit_after else self._without_held_out

    @property
    def epoch_size(self) -> int:
        return math.ceil(len(self.training_data.names) / self._settings.batch_size)

    @property
    def will_refit(self) -> bool:
        return bool(self._refit_from) and not self.history.refit_after

    def checkpoint(self) -> SavedModel:
        """The best model so far, with all that is needed to go on. Call it between epochs."""
        arrays = with_prefix("weights/", self.model.get_arrays())
        arrays |= with_prefix("optimizer/", self.model.optimizer.get_arrays())
        arrays |= with_prefix("first_weights/", self._refit_from)
        return replace(self.best, run=asdict(self.history), run_arrays=arrays)

    def judge_epoch(self, training_loss: float, out_of_time: bool) -> None:
        """Record an epoch, and decide whether to go on, to train again with every name, or end."""
        history, weights = self.history, self.model.get_arrays()
        self._refuse_if_diverged(training_loss, weights)
        self.latest_weights = weights
        history.training_losses.append(training_loss)
        at_end = out_of_time or self.epoch >= self.planned_epochs

        if history.refit_after:  # the held-out figures stay those of the first training
            if at_end:
                self.best = replace(self.best, weights=weights)
        elif not self.best.held_out.names:
            self.best, history.best_epoch = replace(self.best, weights=weights), self.epoch
        else:
            at_end |= self._evaluate(weights)
            if at_end and self._refit_from:
                self._begin_refit()
                at_end = False
        history.finished = at_end

    def _restore(self, checkpoint: SavedModel) -> None:
        arrays = checkpoint.run_arrays
        self.history = History.read(checkpoint.run or {})
        try:
            self.model.set_arrays(under_prefix("weights/", arrays))
            self.model.optimizer.set_arrays(under_prefix("optimizer/", arrays))
        except (KeyError, TypeError, ValueError) as error:
            raise ModelFileError(DAMAGED) from error
        self._refit_from = under_prefix("first_weights/", arrays)

    def _evaluate(self, weights: Arrays) -> bool:
        """Keep these weights if they are the best. True if the run has been overfitting."""
        history, before = self.history, self.best.held_out
        held_out = score_held_out(
            Network(weights), self.model.alphabet, before.names, before.optimistic
        )
        [loss] = self._devices.agree(held_out.loss or 0.0)
        best_loss = min(history.held_out_losses, default=math.inf)
        history.held_out_losses.append(loss)
        if loss < best_loss:
            self.best = replace(self.best, weights=weights, held_out=held_out)
            history.best_epoch = self.epoch
        # Until the learning rate has decayed, a level loss may still fall.
        stale = self.epoch - history.best_epoch >= max(4, history.best_epoch // 2)
        return stale and loss > best_loss + _CLEARLY_WORSE

    def _begin_refit(self) -> None:
        history = self.history
        # The rate's decay halves its average, so it takes twice the epochs to go as far.
        epochs = 2 * history.best_epoch
        # If the held-out names are few, or known to a parent, the best epoch often comes too soon.
        held_out = self.best.held_out
        if self.best.ancestors and (held_out.optimistic or len(held_out.names) < _FEW_HELD_OUT):
            epochs = max(epochs, 3 * self._settings.epochs // 4)
        history.refit_epochs = min(epochs, self._settings.epochs)
        history.refit_after, history.refit_began = len(history.training_losses), history.seconds
        self.model.set_arrays(self._refit_from)
        self.model.optimizer.reset()

    def _refuse_if_diverged(self, loss: float, weights: Arrays) -> None:
        # At first a parent may be far worse than guessing, on names that are unlike its own.
        has_settled = self.model.optimizer.updates > 5
        worst_loss = 2 * math.log(len(self.model.alphabet)) + 4 if has_settled else math.inf
        if not (loss < worst_loss and all(np.abs(w).max() < 100 for w in weights.values())):
            raise TrainingDiverged.of(
                "training diverged in epoch {} (loss {:.3g}): use a `learning_rate` below {:g}",
                self.epoch + 1,
                loss,
                self._settings.learning_rate,
            )

"""A run's progress, for a caller that shows it in its own way, and may cancel it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from namignizer.errors import TooFewNamesError
from namignizer.sampler import Sampler
from namignizer.training.run import EpochStats, Run


@dataclass(frozen=True)
class Progress:
    """What `train` passes to its `progress` callback after each step."""

    fraction: float  # of the whole run, from 0 to 1
    epoch: int  # from 1, and afresh when it trains again with every name
    epochs: int
    loss: float  # of this epoch so far
    held_out_loss: float | None  # the best so far
    samples: tuple[str, ...]  # from the weights as the last epoch left them


Callback = Callable[[Progress], bool | None]  # True cancels the run


class ProgressReporter:
    def __init__(self, callback: Callback | None) -> None:
        self._callback = callback
        self._samples: tuple[str, ...] = ()

    def step(self, run: Run, stats: EpochStats, share: float) -> bool:
        """Report a step, and return whether to cancel. `share` starts again at 0 in the refit."""
        if self._callback is None:
            return False
        if stats.steps == 1 and run.history.training_losses:
            self._samples = tuple(sample_names(run))
        if run.will_refit:
            share = share / 2
        elif run.history.refit_after:
            share = (1 + share) / 2
        progress = Progress(
            fraction=share,
            epoch=run.epoch + 1,
            epochs=run.planned_epochs,
            loss=stats.loss,
            held_out_loss=min(run.history.held_out_losses, default=None),
            samples=self._samples,
        )
        return bool(self._callback(progress))


def sample_names(run: Run) -> list[str]:
    sampler = Sampler(replace(run.best, weights=run.latest_weights))
    seed = len(run.history.training_losses)
    try:
        names = list(sampler.generate(4, seed=seed, allow_known=True, allow_repeats=True))
    except TooFewNamesError as shortfall:
        names = shortfall.found
    return [name.name for name in names]

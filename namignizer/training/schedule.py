"""Step by step: how far a run has come, by its steps or by the clock, and whether to stop."""

import math
from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING

from namignizer.training.run import EpochStats, Run
from namignizer.training.signals import Stop

if TYPE_CHECKING:
    from namignizer.training.tf.devices import Devices

_TIME_BEFORE_REFIT = 0.45  # this share of a time limit leaves the rest for the longer refit


class Schedule:
    def __init__(
        self,
        run: Run,
        devices: "Devices",
        stop: Stop,
        report: Callable[[Run, EpochStats, float], bool],
    ) -> None:
        """`report` is told of each step, and returns True to stop the run."""
        self._run = run
        self._devices = devices
        self._stop = stop
        self._report = report
        self._clock_started: float | None = None
        self._fraction = 0.0
        self.stats = EpochStats()  # of the latest epoch
        self.is_stopped = False
        self.is_out_of_time = False

    def before_step(self) -> float:
        """Return how much is done, from 0 to 1. The refit starts again from 0."""
        run = self._run
        stop, time_share = self._devices.agree(self._stop.is_requested, self._time_share())
        self.is_stopped, self.is_out_of_time = bool(stop), time_share >= 1
        step_share = (run.model.optimizer.updates + 0.5) / (run.epoch_size * run.planned_epochs)
        self._fraction = min(max(step_share, time_share), 1)
        return self._fraction

    def after_step(self, stats: EpochStats) -> bool:
        """Report the step, and return True if the epoch must end."""
        self.stats = stats
        self._tick()
        if self._report(self._run, stats, self._fraction):
            self._stop.is_requested = True  # the workers agree on it before the next step
        return self.is_stopped or self.is_out_of_time or math.isnan(stats.total_loss)

    def _tick(self) -> None:
        """The clock starts after the first step, which includes compiling."""
        now, history = monotonic(), self._run.history
        if self._clock_started is None:
            self._clock_started = now - history.seconds
        history.seconds = now - self._clock_started

    def _time_share(self) -> float:
        limit, history = self._run.model.settings.time_limit, self._run.history
        if limit is None:
            return 0.0
        if history.refit_after:
            allowed = max(limit - history.refit_began, limit / 2)
            return (history.seconds - history.refit_began) / allowed
        return history.seconds / (limit * _TIME_BEFORE_REFIT if self._run.will_refit else limit)

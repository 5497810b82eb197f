"""Saving a run as it goes, and however it ends, so that nothing loses what it has learned."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from namignizer.errors import TrainingDiverged, TrainingInterrupted, phrase
from namignizer.model import model_file
from namignizer.sampler import Sampler
from namignizer.training.output import checkpoint_path
from namignizer.training.run import Run

_SECONDS_BETWEEN_CHECKPOINTS = 1.0  # at least; a tiny list has many epochs a second


class Checkpoints:
    def __init__(self, run: Run, output: Path | None) -> None:
        """With no `output`, nothing is written."""
        self._run = run
        self._output = output
        self._latest = run.checkpoint()
        self._saved_at = 0.0

    def after_epoch(self) -> None:
        self._latest = self._run.checkpoint()
        if time.monotonic() - self._saved_at >= _SECONDS_BETWEEN_CHECKPOINTS:
            self._save_checkpoint()

    @contextmanager
    def kept_safe(self) -> Iterator[None]:
        """Around the epochs. Afterwards there is the model, or a checkpoint and an error."""
        self._save_checkpoint()
        try:
            yield
        except TrainingDiverged as error:
            if not (self._output and self._run.record.best_epoch):
                self._discard_checkpoint()
                raise
            self._save_checkpoint()
            where = f"The best weights are in {checkpoint_path(self._output)}"
            raise TrainingDiverged.of(
                "{}, and `force`. {}, which opens as a model", error.message, where
            ) from error
        if not self._run.record.finished:
            interruption = TrainingInterrupted(self._save_when_stopped())
            interruption.model = Sampler(self._run.best) if self._run.record.best_epoch else None
            raise interruption
        if self._output:
            model_file.save(self._run.best, self._output)
        self._discard_checkpoint()

    def _save_when_stopped(self) -> str:
        """Returns what to tell the user."""
        if not self._output:
            return "stopped"
        self._save_checkpoint()
        if not self._run.record.best_epoch:
            outcome = f"no epoch had ended, so {self._output} was not written"
        elif self._output.exists():  # it may be a finished model, which is worth more than this one
            outcome = (
                f"{self._output} is as it was, and the best model so far is in "
                f"{checkpoint_path(self._output)}"
            )
        else:
            model_file.save(self._run.best, self._output)
            outcome = f"the best model so far is in {self._output}"
        return phrase("stopped; {}. To go on, run the same command with `resume`", outcome)

    def _save_checkpoint(self) -> None:
        if self._output:
            model_file.save(self._latest, checkpoint_path(self._output))
        self._saved_at = time.monotonic()

    def _discard_checkpoint(self) -> None:
        if self._output:
            checkpoint_path(self._output).unlink()

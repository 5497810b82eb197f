"""The files of one run: the model, its checkpoint, and the lock that keeps other runs off them.

A run is saved as it goes, and however it ends, so that nothing loses what it has learned.
"""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from namignizer.errors import ModelFileError, TrainingDiverged, TrainingInterrupted, phrase
from namignizer.model import model_file
from namignizer.sampler import Sampler
from namignizer.streams import (
    STDIN,
    AnyPath,
    path_to_write,
    refuse_to_write_over,
    remove_partial_files,
)
from namignizer.training.run import Run

_SECONDS_BETWEEN_CHECKPOINTS = 1.0  # at least; a tiny list has many epochs a second


def output_path(output: str | os.PathLike[str] | None, sources: Sequence[AnyPath]) -> Path | None:
    """Where to save the model: by default after the first file, and nowhere if there is none."""
    if output is None and not sources:
        return None
    if output is None:
        stem = "" if sources[0] == STDIN else Path(sources[0]).name.partition(".")[0]
        output = f"{stem or 'names'}.safetensors"
    return path_to_write("output", output)


def checkpoint_path(output: Path) -> Path:
    return output.with_name(output.name + ".checkpoint")


def refuse_to_lose_inputs(
    sources: Sequence[AnyPath], parent: AnyPath, output: Path | None, plot: AnyPath | None
) -> None:
    """Refuse to write over a file that the run reads. Only the parent model may be replaced."""
    if plot is not None:
        refuse_to_write_over([*sources, parent], [plot], "plot")
    if output is not None and output.name:
        results = [output, checkpoint_path(output)]
        refuse_to_write_over(sources, results, "output", "the names")
        refuse_to_write_over([*sources, parent], [_lock_path(output)], "output")


def _lock_path(output: Path) -> Path:
    return output.with_name(output.name + ".lock")


@contextmanager
def claimed(output: Path, *, resume: bool, force: bool) -> Iterator[None]:
    """Hold the output for this run. The system frees the lock however the process ends."""
    if output.exists() and not output.is_file():
        raise ModelFileError(f"cannot write {output}: it is not a plain file")
    if not output.parent.is_dir():
        raise ModelFileError(f"cannot write {output}: there is no folder {output.parent}")
    lock = FileLock(_lock_path(output))
    try:
        lock.acquire(blocking=False)
    except Timeout as error:
        raise ModelFileError.of(
            "another run is writing {}: wait, or use another `output`", output
        ) from error
    except OSError as error:
        raise ModelFileError(f"cannot write {output}: {error.strerror}") from error
    try:
        if not force:
            _refuse_to_overwrite(output, resume)
        for path in (output, checkpoint_path(output)):
            remove_partial_files(path)
        yield
    finally:
        with suppress(OSError):  # Windows cannot unlink an open file, but filelock does it there
            Path(lock.lock_file).unlink()
        lock.release()


def _refuse_to_overwrite(output: Path, resume: bool) -> None:
    if checkpoint_path(output).exists():
        if not resume:
            raise ModelFileError.of(
                "an unfinished run of {} exists: go on with `resume`, or start again with `force`",
                output,
            )
    elif output.exists():
        problem = "has no checkpoint to resume from" if resume else "exists"
        raise ModelFileError.of(
            "{} {}: replace it with `force`, or use another `output`", output, problem
        )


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
        """Wrap the epochs. Save the finished model, or else save a checkpoint and raise."""
        self._save_checkpoint()
        try:
            yield
        except TrainingDiverged as error:
            if not (self._output and self._run.history.best_epoch):
                self._discard_checkpoint()
                raise
            self._save_checkpoint()
            where = f"The best weights are in {checkpoint_path(self._output)}"
            raise TrainingDiverged.of(
                "{}, and `force`. {}, which opens as a model", error.message, where
            ) from error
        if not self._run.history.finished:
            interruption = TrainingInterrupted(self._save_when_stopped())
            interruption.model = Sampler(self._run.best) if self._run.history.best_epoch else None
            raise interruption
        if self._output:
            model_file.save(self._run.best, self._output)
        self._discard_checkpoint()

    def _save_when_stopped(self) -> str:
        """Save what a stopped run has learned, and return what to tell the user."""
        if not self._output:
            return "stopped"
        self._save_checkpoint()
        if not self._run.history.best_epoch:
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

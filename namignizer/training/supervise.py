"""Drive a run to its end, so that no signal or failure loses what it has learned."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from namignizer.errors import TrainingDiverged, TrainingInterrupted
from namignizer.model import model_file
from namignizer.model.model_file import SavedModel
from namignizer.training.display import Display
from namignizer.training.output import checkpoint_path

if TYPE_CHECKING:
    from namignizer.training.run import Run

_SECONDS_BETWEEN_CHECKPOINTS = 1.0  # at least; a tiny list has many epochs a second


@contextmanager
def stop_requests() -> Iterator[threading.Event]:
    """Ctrl-C and SIGTERM set the event, so that the run stops between two steps."""
    requested = threading.Event()
    in_main_thread = threading.current_thread() is threading.main_thread()
    signals = (signal.SIGINT, signal.SIGTERM) if in_main_thread else ()

    def request_stop(*_: object) -> None:
        requested.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a second Ctrl-C does not wait

    previous = {number: signal.signal(number, request_stop) for number in signals}
    try:
        yield requested
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def supervise(
    run: "Run", output: Path, display: Display, stop: threading.Event, is_chief: bool
) -> None:
    checkpoint_file = checkpoint_path(output)

    def save(model: SavedModel, path: Path) -> None:
        if is_chief:
            model_file.save(model, path)

    def discard_checkpoint() -> None:
        if is_chief:
            checkpoint_file.unlink()

    checkpoint, saved_at = run.checkpoint(), time.monotonic()
    save(checkpoint, checkpoint_file)
    try:
        while not run.record.finished:
            tally = run.train_epoch(lambda tally: display.step(run, tally), stop.is_set)
            if tally is None:
                break
            checkpoint = run.checkpoint()
            if time.monotonic() - saved_at >= _SECONDS_BETWEEN_CHECKPOINTS:
                save(checkpoint, checkpoint_file)
                saved_at = time.monotonic()
            display.epoch(run, tally)
    except TrainingDiverged as error:
        if run.record.best_epoch:
            save(checkpoint, checkpoint_file)
            where = f"The best weights are in {checkpoint_file}, which opens as a model"
            raise TrainingDiverged(f"{error}, and --force. {where}") from error
        discard_checkpoint()
        raise

    if run.record.finished:
        save(run.best, output)
        discard_checkpoint()
        return
    save(checkpoint, checkpoint_file)
    outcome = f"no epoch had ended, so {output} was not written"
    if run.record.best_epoch:
        save(run.best, output)
        outcome = f"the best model so far is in {output}"
    raise TrainingInterrupted(f"stopped; {outcome}. To go on, run the same command with --resume")

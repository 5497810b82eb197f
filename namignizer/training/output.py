"""The files of one run: the model, its checkpoint, and the lock that keeps other runs off them."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from namignizer.errors import ModelFileError
from namignizer.streams import (
    STDIN,
    AnyPath,
    path_to_write,
    refuse_to_write_over,
    remove_partial_files,
)


def output_path(output: str | os.PathLike[str] | None, sources: Sequence[AnyPath]) -> Path | None:
    """By default it is named after the first file. Names from memory stay there."""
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
    """`force` may replace a model with its own continuation, so that much is allowed."""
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

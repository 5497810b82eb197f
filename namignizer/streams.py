"""Standard streams that may be closed, and files that must not be written over."""

import io
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from namignizer.errors import OptionError

STDIN = "-"
AnyPath = str | os.PathLike[str]


class Messages(io.TextIOBase):
    """Standard error, but losing it loses nothing else: what cannot be written is dropped."""

    def __init__(self) -> None:
        self._stream: TextIO = sys.stderr or io.StringIO()

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return getattr(self._stream, "encoding", None) or "utf-8"

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
            self._stream.flush()
        except (OSError, ValueError):
            discard(self._stream)
        return len(text)

    def isatty(self) -> bool:
        return not self._stream.closed and self._stream.isatty()

    def fileno(self) -> int:
        return self._stream.fileno()


def discard(stream: TextIO) -> None:
    """From now on. Python flushes once more as it exits, which would fail again."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def plug_closed_streams() -> None:
    """Or else the next file opened would take a closed one's number, and get its output."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(descriptor)


def refuse_to_write_over(
    read: Iterable[AnyPath | None], written: Iterable[AnyPath], option: str, what: str = "a file"
) -> None:
    """By the files themselves, so that links and redirections do not hide it."""
    files = [found for source in read if source and (found := _status(source))]
    for path in written:
        own = _status(Path(path).absolute())
        if own and any(os.path.samestat(own, file) for file in files):
            raise OptionError(f"`{option}` would overwrite {what} that this run reads: {path}")


def _status(source: AnyPath) -> os.stat_result | None:
    with suppress(OSError, ValueError):
        return os.fstat(0) if os.fspath(source) == STDIN else Path(source).stat()
    return None

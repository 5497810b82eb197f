"""Where a command's results and messages go."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from namignizer.errors import NamignizerError
from namignizer.safe_text import EXCEL_ENCODING, printable
from namignizer.streams import AnyPath, Messages, refuse_to_write_over


def say(message: str) -> None:
    Messages().write(printable(message) + "\n")


class Results:
    """They go to standard output, or to a file whose suffix may give their format."""

    def __init__(
        self, output: str | None, output_format: str | None, read: Iterable[AnyPath | None] = ()
    ) -> None:
        self._path = None if output in (None, "-") else Path(str(output))
        suffix = self._path.suffix.lower() if self._path else ""
        self.format = output_format or {".csv": "csv", ".json": "json"}.get(suffix, "text")
        if self._path:
            refuse_to_write_over(read, [self._path], "output")
        elif sys.stdout is None:
            raise NamignizerError("standard output is closed")

    @contextmanager
    def printing(self) -> Iterator[None]:
        """Enter this last, when nothing can be refused any more: it empties the file."""
        if self._path is None:
            yield
            return
        encoding = EXCEL_ENCODING if self.format == "csv" else "utf-8"
        try:
            with self._path.open("w", encoding=encoding) as file, redirect_stdout(file):
                yield
        except OSError as error:
            raise NamignizerError(f"cannot write {self._path}: {error.strerror}") from error

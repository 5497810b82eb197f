"""Where results and messages go: text stays text, a stream may be closed, and no input is lost."""

import glob
import io
import os
import re
import shutil
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, TextIO

from namignizer.errors import NamignizerError, OptionError, keyword, quote

STDIN = "-"
AnyPath = str | os.PathLike[str]
EXCEL_ENCODING = "utf-8-sig"  # without its byte-order mark, Excel garbles José
_MOST_LINKS = 40  # as on Linux, so that a loop of links ends
_OTHER_FORMATS = """xls xlsx xlsm xlsb ods numbers doc docx odt rtf pdf html htm xml yaml yml toml
    jsonl ndjson parquet sql sqlite db gz bz2 xz zip png jpg svg safetensors"""
# Control codes, line breaks, marks that reverse the text after them, and half characters.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u206f\ud800-\udfff]")


def printable(text: str, keep: str = "") -> str:
    """With each control character, except those in `keep`, written as its escape."""
    if text.isprintable():
        return text
    return UNSAFE.sub(lambda found: found[0] if found[0] in keep else ascii(found[0])[1:-1], text)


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
            raise OptionError.of(
                "{} would overwrite {} that this run reads: {}", keyword(option), what, path
            )


def _status(source: AnyPath) -> os.stat_result | None:
    with suppress(OSError, ValueError):
        return os.fstat(0) if os.fspath(source) == STDIN else Path(source).stat()
    return None


def path_to_write(option: str, typed: AnyPath) -> Path:
    """A `Path` forgets a slash at its end, so that results/ would become a file called results."""
    text = os.fspath(typed)
    if os.path.basename(text) in ("", ".", ".."):  # noqa: PTH119
        raise OptionError.of(
            "{} must name a file, and {} is a folder", keyword(option), quote(text)
        )
    return Path(text)


@contextmanager
def replacing(path: Path, is_private: bool = False) -> Iterator[BinaryIO]:
    """Gives a file to write. Whatever happens, `path` then holds the old file or the whole new one.

    A link is followed, and a file keeps its permissions, unless it is to be for its owner alone. A
    stream is written to directly.
    """
    if is_a_stream(path):
        # Opened again by its name, a redirected /dev/stdout would be emptied.
        descriptor = _descriptor_named(path)
        with path.open("wb") if descriptor is None else os.fdopen(os.dup(descriptor), "wb") as file:
            yield file
        return
    path = Path(os.path.realpath(path))
    partial = path.with_name(f"{_partial_prefix(path)}{os.urandom(4).hex()}.partial")
    with _signals_as_exceptions():
        try:
            partial.touch(0o600 if is_private else 0o666, exist_ok=False)
            with partial.open("wb") as file:
                if path.exists():
                    path.open("ab").close()  # which refuses a file that is read-only
                if path.exists() and not is_private:
                    shutil.copymode(path, partial)
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            with suppress(OSError):
                partial.unlink()


def is_a_stream(path: Path) -> bool:
    """Whether it is a pipe, a device or an open descriptor, none of which can be replaced."""
    return _descriptor_named(path) is not None or (path.exists() and not path.is_file())


def _descriptor_named(path: Path) -> int | None:
    """/dev/stdout is a link to descriptor 1 of this process."""
    for _ in range(_MOST_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def ending_signals() -> list[signal.Signals]:
    """SIGTERM and SIGHUP, where they may be handled. Under nohup, SIGHUP stays ignored."""
    if threading.current_thread() is not threading.main_thread():
        return []
    known = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
    return [each for each in known if signal.getsignal(each) != signal.SIG_IGN]


@contextmanager
def _signals_as_exceptions() -> Iterator[None]:
    """By default these end the process at once, with no chance to remove a partial file."""
    unhandled = [each for each in ending_signals() if signal.getsignal(each) == signal.SIG_DFL]
    for each in unhandled:
        signal.signal(each, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for each in unhandled:
            signal.signal(each, signal.SIG_DFL)


def remove_partial_files(path: Path) -> None:
    """Those that a killed run left. Nothing else may be writing to `path`."""
    for partial in path.parent.glob(f"{glob.escape(_partial_prefix(path))}{'?' * 8}.partial"):
        partial.unlink(missing_ok=True)


def _partial_prefix(path: Path) -> str:
    return f".{path.name[-50:]}."


def say(message: str) -> None:
    Messages().write(printable(message) + "\n")


class Results:
    """They go to standard output, or to a file whose suffix may give their format."""

    def __init__(
        self, output: str | None, output_format: str | None, read: Iterable[AnyPath | None] = ()
    ) -> None:
        self._path = None if output is None or output == "-" else path_to_write("output", output)
        suffix = self._path.suffix.lower() if self._path else ""
        self.format = output_format or {".csv": "csv", ".json": "json"}.get(suffix, "text")
        if suffix[1:] in _OTHER_FORMATS.split():
            raise OptionError.of(
                "`output` cannot be a {} file. Give .txt, .json, or .csv, which Excel opens", suffix
            )
        if self._path:
            refuse_to_write_over(read, [self._path], "output")
        elif sys.stdout is None:
            raise NamignizerError("standard output is closed")

    def fall_short(self) -> str:
        """Call it before printing too few results, which must not replace an older file.

        Returns a sentence that says where they go.
        """
        if self._path is None:
            return ""
        asked = self._path
        if asked.exists() and not is_a_stream(asked):
            beside = (asked.with_stem(f"{asked.stem}-{number}") for number in count(2))
            self._path = next(path for path in beside if not os.path.lexists(path))
            return f"Those that were found are in {self._path}, and {asked} is as it was"
        return f"Those that were found are in {asked}"

    @contextmanager
    def printing(self) -> Iterator[None]:
        if self._path is None:
            yield
            return
        encoding = EXCEL_ENCODING if self.format == "csv" else "utf-8"
        try:
            with replacing(self._path) as file:
                text = io.TextIOWrapper(file, encoding)
                with redirect_stdout(text):
                    yield
                text.detach()  # which flushes it, and leaves the file to be closed by its owner
        except OSError as error:
            raise NamignizerError(f"cannot write {self._path}: {error.strerror}") from error

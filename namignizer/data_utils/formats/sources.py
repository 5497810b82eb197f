"""Bytes to a grid. The content decides the form, because extensions mislead."""

import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from charset_normalizer import from_bytes

from namignizer.checks import several
from namignizer.data_utils.formats.groups import Grid
from namignizer.data_utils.formats.nested import json_grid
from namignizer.data_utils.formats.text import text_grid
from namignizer.data_utils.formats.workbooks import WORKBOOK_SIGNATURES, workbook_grid
from namignizer.errors import DataError, NoRowsError, OptionError, quote

STDIN = "-"
MAX_BYTES = 256 * 2**20  # after decompression
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_JSON_START = re.compile(r'\s*(\[\s*(["\[\]{]|null)|\{\s*["}])')

Source = str | os.PathLike[str]


def as_sources(option: str, given: Source | Sequence[Source] | None) -> list[Source]:
    return list(several(option, given, str, os.PathLike))


def grid_of(content: bytes, sheet: str | int | None, encoding: str | None) -> Grid:
    if content.startswith(WORKBOOK_SIGNATURES):
        return workbook_grid(content, sheet, MAX_BYTES)
    text, encoding = _decode(content, encoding)
    if not text.strip():
        raise NoRowsError("it is empty")
    controls = len(_CONTROL_CHARACTER.findall(text, 0, 10_000))
    if text.startswith("%PDF") or controls > max(3, min(len(text), 10_000) / 50):
        raise DataError("it is not text or a spreadsheet. If it is text, give its `encoding`")
    if _JSON_START.match(text):
        return json_grid(text, sheet, encoding)
    return text_grid(text, encoding)


def read_bytes(source: Source) -> bytes:
    try:
        if source == STDIN:
            content = _read_within_limit(sys.stdin.buffer)
        elif Path(source).is_dir():
            raise DataError("it is a folder. Give the files in it")
        else:
            with Path(source).open("rb") as file:
                content = _read_within_limit(file)
        if content.startswith(b"\x1f\x8b"):
            content = _read_within_limit(gzip.GzipFile(fileobj=io.BytesIO(content)))
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise DataError(f"it is a damaged gzip file ({error})") from error
    except OSError as error:
        raise DataError(f"it cannot be read ({error.strerror})") from error
    return content


def _read_within_limit(file: IO[bytes] | gzip.GzipFile) -> bytes:
    content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise DataError(f"it holds more than the limit of {MAX_BYTES // 2**20} MB")
    return content


def _decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    if encoding is None:
        # Left to choose among all encodings, the library garbles a third of cp1252 files.
        matches = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10)
        # Bytes are hardly ever valid UTF-8 by chance, however odd a list of names looks as prose.
        match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
        if match is None:
            raise DataError("it is not text in UTF-8, UTF-16 or cp1252. Give its `encoding`")
        encoding = match.encoding.replace("_", "-")
    try:
        return content.decode(encoding).removeprefix("\ufeff"), encoding
    except LookupError as error:
        raise OptionError(f"`encoding` {quote(encoding)} is not a known text encoding") from error
    except UnicodeError as error:
        raise DataError(f"it is not valid {encoding} ({error})") from error

"""Bytes to groups of rows. The content decides the form, because extensions mislead."""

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
from namignizer.data_utils.formats.groups import Document
from namignizer.data_utils.formats.nested import nested_groups
from namignizer.data_utils.formats.outlines import outline
from namignizer.data_utils.formats.parsing import parse_json, parse_yaml
from namignizer.data_utils.formats.text import Text, has_line_longer
from namignizer.data_utils.formats.workbooks import WORKBOOK_SIGNATURES, workbook
from namignizer.errors import DataError, NoRowsError, OptionError, quote
from namignizer.streams import STDIN, AnyPath

MAX_BYTES = 256 * 2**20  # after decompression
MAX_LINES, MAX_LINE_BYTES = 10_000_000, 8 * 2**20
MAX_JSON_BYTES = 64 * 2**20  # which may all be on one line
# Of YAML, markdown, and lists under headings, whose parsers are slow.
MAX_OUTLINE_LETTERS, MAX_OUTLINE_LINES = 1_000_000, 50_000
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_JSON_START = re.compile(r'\s*(?:(?://|#).*\n\s*){0,20}(\[\s*(["\[\]{]|null|\d+\s*,)|\{\s*["}])')
_YAML_KEY = r"""["']?\w[\w '-]{0,80}["']?:"""
_YAML_MARK = re.compile(
    rf"^ *(- )?{_YAML_KEY} *(\*\w+|(&\w+ )?[\[{{](.*[\]}},])?) *(#.*)?$"  # elf: [Aelin, Lirael]
    rf"|^ *{_YAML_KEY} *\n +{_YAML_KEY}"  # a key under a key
    rf"|^ *- {_YAML_KEY}.*\n +{_YAML_KEY}"  # a record
    r"|^ *- name: ",
    re.MULTILINE,
)


def as_sources(option: str, given: AnyPath | Sequence[AnyPath] | None) -> list[AnyPath]:
    return list(several(option, given, str, os.PathLike))


def document_in(source: AnyPath, encoding: str | None, *, every_line: bool) -> Document:
    """With `every_line`, no line of a plain list is taken for a heading."""
    content = _read_bytes(source)
    if content.startswith(WORKBOOK_SIGNATURES):
        return workbook(content)
    _check_size(content)
    text, encoding = _decode(content, encoding)
    del content
    if text.startswith("```") and text.count("```") == 2 and text.rstrip().endswith("```"):
        text = "\n" + text.partition("\n")[2].rpartition("```")[0]  # as pasted from a chat
    if text.isspace() or not text:
        raise NoRowsError("it is empty")
    controls = len(_CONTROL_CHARACTER.findall(text, 0, 10_000))
    if text.startswith("%PDF") or controls > max(3, min(len(text), 10_000) / 50):
        raise DataError.of("it is not text or a spreadsheet. If it is text, give its `encoding`")
    if _JSON_START.match(text):
        return Document(f"JSON, {encoding}", nested_groups(parse_json(text)))

    lines, is_small = Text(text, encoding), len(text) <= MAX_OUTLINE_LETTERS
    if table := lines.as_table():
        return table
    if _is_yaml(lines.sample):
        if not is_small:
            raise DataError(f"YAML may have up to {MAX_OUTLINE_LETTERS:,} letters")
        return Document(f"YAML, {encoding}", nested_groups(parse_yaml(text)))
    is_small = is_small and text.count("\n") <= MAX_OUTLINE_LINES
    return (outline(text, encoding, every_line) if is_small else None) or lines.as_list()


def _is_yaml(sample: list[str]) -> bool:
    """One odd line in a list of names does not make it so."""
    bare = sum(line[0].isalpha() and ":" not in line for line in sample)
    text = "\n".join(map(str.rstrip, sample))[:20_000]
    is_pythons_list = text.lstrip().startswith(("['", "[\n    '"))
    return is_pythons_list or (bare < len(sample) / 4 and bool(_YAML_MARK.search(text)))


def _check_size(content: bytes) -> None:
    """Before it is decoded, which takes several times the memory."""
    if max(content.count(b"\n"), content.count(b"\r")) > MAX_LINES:
        raise DataError(f"it has more than the limit of {MAX_LINES:,} lines")
    if _JSON_START.match(content[:1000].decode("ascii", "ignore").replace("\0", "")):
        if len(content) > MAX_JSON_BYTES:
            raise DataError(f"JSON may hold up to {MAX_JSON_BYTES // 2**20} MB. Save it as CSV")
        return
    if has_line_longer(content, MAX_LINE_BYTES):
        raise DataError(f"it has a line longer than the limit of {MAX_LINE_BYTES // 2**20} MB")


def _read_bytes(source: AnyPath) -> bytes:
    try:
        if source == STDIN and sys.stdin is None:
            raise DataError("it is closed")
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
            raise DataError.of("it is not text in UTF-8, UTF-16 or cp1252. Give its `encoding`")
        encoding = match.encoding.replace("_", "-")
    try:
        return content.decode(encoding).removeprefix("\ufeff"), encoding
    except LookupError as error:
        raise OptionError.of(
            "`encoding` {} is not a known text encoding", quote(encoding)
        ) from error
    except UnicodeError as error:
        raise DataError(f"it is not valid {encoding} ({error})") from error

"""A file, or names that a program holds, as a `Document`.

A known extension is believed, and otherwise the content decides which parser it goes to.
"""

import csv
import gzip
import io
import json
import os
import re
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import chardet

from namignizer.checks import is_missing, is_table, several
from namignizer.errors import DataError, NoRowsError, OptionError, quote
from namignizer.readers.grids import Text, has_line_longer
from namignizer.readers.groups import Document, Group, Row
from namignizer.readers.outlines import TABLE_RULE, long_list, outline
from namignizer.readers.trees import as_text, parse_json, parse_xml, parse_yaml, tree_document
from namignizer.streams import STDIN, AnyPath

WORKBOOK = "workbook"
# These limits keep a huge or hostile file from taking all the memory, or minutes to read.
MAX_BYTES = 256 * 2**20  # after decompression
MAX_LINES, MAX_LINE_BYTES = 10_000_000, 8 * 2**20
MAX_TREE_BYTES = 64 * 2**20  # of JSON or XML, which may all be on one line
MAX_OUTLINE_LETTERS, MAX_OUTLINE_LINES = 1_000_000, 50_000  # the first limits YAML too
MAX_SHEET_MEMORY, MAX_SHEET_CELLS = 750 * 2**20, 10_000_000  # up to its farthest cell

# Those in which Windows, Excel and the Mac save text.
_ENCODINGS = """ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1250 cp1251 cp1252 cp1253
    cp1254 iso-8859-9 cp1255 cp1256 cp1257 cp874 cp932 gb18030 big5 cp949 mac-roman"""
_FORMS = {"JSON": "json jsonl ndjson", "YAML": "yaml yml", "XML": "xml", "markdown": "md markdown"}
_JSON_START = re.compile(r'\s*(?:(?://|#).*\n\s*){0,20}(\[\s*(["\[\]{]|null|\d+\s*,)|\{\s*["}])')
_XML_START = re.compile(r"\s*(<\?xml|<!|<[\w:-]+[^<>]*>\s*<)")
_KEY = r"""["']?\w[\w '-]{0,80}["']?:"""
_YAML_MARK = re.compile(
    rf"^ *(- )?{_KEY} *(\*\w+|[|>]-?|(&\w+ )?[\[{{](.*[\]}},])?) *(#.*)?$"  # elf: [Aelin, Lirael]
    rf"|^ *{_KEY} *\n +{_KEY}|^ *- {_KEY}.*\n +{_KEY}"  # a key under a key, or a record
    r"|^ *- name: |\A\s*\[\s*'",
    re.MULTILINE,
)


@dataclass(frozen=True)
class InMemory:
    """Names that a program holds. The readers take this in place of a file's path."""

    document: Document
    title: str = "the names given"

    @classmethod
    def of(cls, names: Any) -> "InMemory":
        if is_table(names):
            headers = list(names.columns)
            if len(set(headers)) < len(headers):
                raise OptionError.of("`names` has two columns with one header: rename one")
            columns = (map(as_text, _plain(names[header])) for header in headers)
            rows = list(enumerate(map(list, zip(*columns, strict=True)), 1))
            titles = [each if isinstance(each, str) else "" for each in headers]  # and not numbers
            return cls(Document("in memory", [Group.of((), rows, titles)]))
        if isinstance(names, str | bytes) or not isinstance(names, Iterable):
            raise OptionError.of(
                "`names` takes a list, a dict or a data frame, not {}. For a file, use `data`",
                type(names).__name__,
            )
        tree = _plain(names)
        if isinstance(tree, list) and len(set(map(type, tree)) & {str, list, dict}) > 1:
            raise OptionError.of("`names` must be all text, all dicts or all rows, not a mixture")
        return cls(tree_document("in memory", tree))

    def __str__(self) -> str:
        return self.title


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items() if not is_missing(key)}
    if isinstance(value, Iterable):
        return str(value) if isinstance(value, str | bytes) else list(map(_plain, value))
    return None if is_missing(value) else value


def as_sources(option: str, given: AnyPath | Sequence[AnyPath] | None) -> list[AnyPath]:
    return list(several(option, given, str, os.PathLike))


def document_in(source: AnyPath | InMemory, encoding: str | None, every_line: bool) -> Document:
    """Parse a file. `every_line` is for scoring: no row becomes a heading, or loses its zeros."""
    if isinstance(source, InMemory):
        return source.document
    content = _read_bytes(source)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):  # zip, and OLE
        return _workbook(content, every_line)
    if content.startswith(b"%PDF"):
        raise DataError("it is a PDF, and not text. Copy the names out of it")
    extension = Path(str(source).lower().removesuffix(".gz")).suffix[1:]
    form = next((form for form, own in _FORMS.items() if extension in own.split()), None)
    start = content[:1000].decode("ascii", "ignore").replace("\0", "")
    start = re.sub(r"\A```.*", "", start)
    form = form or (
        "JSON" if _JSON_START.match(start) else "XML" if _XML_START.match(start) else ""
    )
    text, encoding = _decode(content, encoding, is_a_tree=form in ("JSON", "XML"))
    del content
    if form in ("JSON", "XML"):
        parse = parse_xml if form == "XML" else parse_json
        return tree_document(f"{form}, {encoding}", parse(text))

    lines, is_named_a_table = Text(text, encoding), extension in ("csv", "tsv")
    sample = "\n".join(map(str.rstrip, lines.sample))[:20_000]
    if not form and not TABLE_RULE.search(sample) and (table := lines.as_table(is_named_a_table)):
        return table
    # One odd line in a list of names does not make it YAML.
    bare = sum(line[0].isalpha() and ":" not in line for line in lines.sample)
    is_small = len(text) <= MAX_OUTLINE_LETTERS
    if form == "YAML" or (not form and bare < len(lines.sample) / 4 and _YAML_MARK.search(sample)):
        if not is_small:
            raise DataError(f"YAML may have up to {MAX_OUTLINE_LETTERS:,} letters")
        return tree_document(f"YAML, {encoding}", parse_yaml(text))
    if is_small and text.count("\n") <= MAX_OUTLINE_LINES:
        return outline(text, encoding, bool(form), every_line) or lines.as_list()
    if document := long_list(text, lines.as_list(), bool(form), every_line):
        return document
    raise DataError(
        "it has headings, markup or several names to a line, which are read in files of up to "
        f"{MAX_OUTLINE_LINES:,} lines and {MAX_OUTLINE_LETTERS:,} letters. Split it, or save it "
        "as CSV or with just one name a line"
    )


def _read_bytes(source: AnyPath) -> bytes:
    if sys.stdin is None if source == STDIN else Path(source).is_dir():
        raise DataError(
            "it is closed" if source == STDIN else "it is a folder. Give the files in it"
        )
    try:
        with nullcontext(sys.stdin.buffer) if source == STDIN else Path(source).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if content.startswith(b"\x1f\x8b"):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise DataError(f"it is a damaged gzip file ({error})") from error
    except OSError as error:
        raise DataError(f"it cannot be read ({error.strerror})") from error
    size = len(content)
    if content.startswith(b"PK"):
        with suppress(zipfile.BadZipFile, NotImplementedError, ValueError):  # its parser says why
            parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
            size = max(size, sum(part.file_size for part in parts))
    if size > MAX_BYTES:
        raise DataError(f"it holds more than the limit of {MAX_BYTES // 2**20} MB, unpacked")
    return content


def _decode(content: bytes, encoding: str | None, is_a_tree: bool) -> tuple[str, str]:
    """Return the text and its encoding. Size is checked first, as text takes more memory."""
    if max(content.count(b"\n"), content.count(b"\r")) > MAX_LINES:
        raise DataError(f"it has more than the limit of {MAX_LINES:,} lines")
    if is_a_tree and len(content) > MAX_TREE_BYTES:
        raise DataError(f"JSON or XML may hold up to {MAX_TREE_BYTES // 2**20} MB. Save it as CSV")
    if not is_a_tree and has_line_longer(content, MAX_LINE_BYTES):
        raise DataError(f"it has a line longer than the limit of {MAX_LINE_BYTES // 2**20} MB")
    detect = partial(chardet.detect, max_bytes=len(content) or 1, prefer_superset=True)
    encoding = encoding or detect(content, include_encodings=_ENCODINGS.split())["encoding"]
    encoding = encoding or "utf-8"  # A few control characters make it give None.
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except LookupError as error:
        raise OptionError.of("`encoding` {} is not known", quote(encoding)) from error
    except UnicodeError as error:
        raise DataError.of(
            "it is not text in {}, or a spreadsheet. If it is text, give its `encoding`", encoding
        ) from error
    if text.startswith("```") and text.count("```") == 2 and text.rstrip().endswith("```"):
        text = "\n" + text.partition("\n")[2].rpartition("```")[0]  # as pasted from a chat
    if not text or text.isspace():
        raise NoRowsError("it is empty")
    return text, encoding.lower()


def _workbook(content: bytes, in_full: bool) -> Document:
    """A sheet is parsed only when its rows are wanted."""

    @cache
    def parsed(*place: int) -> bytes:
        reader = Path(__file__).with_name("sheet_reader.py")
        numbers = map(str, [MAX_SHEET_MEMORY, MAX_SHEET_CELLS, int(in_full), *place])
        # With -P, the modules beside the reader cannot stand in for Python's own.
        command = [sys.executable, "-P", str(reader), *numbers]
        result = subprocess.run(command, input=content, capture_output=True, check=False)
        if not result.returncode:
            return result.stdout
        complaint = result.stderr.decode(errors="replace").strip()
        what = f"the sheet {quote(sheets[place[0]][0])}" if place else "it"
        if re.search("memory|cell limit", complaint, re.IGNORECASE):
            raise DataError(
                f"{what} has over {MAX_SHEET_CELLS:,} cells up to its farthest, or needs over "
                f"{MAX_SHEET_MEMORY // 2**20} MB. Delete any stray cell, or save it as CSV"
            )
        cause = complaint.rpartition("\n")[2].rpartition("Error: ")[2][:200]
        raise DataError(
            f"{what} is not a readable xlsx, xls or ods {'sheet' if place else 'workbook'} "
            f"({cause}). Save it as CSV, or if it is a zip, unpack it"
        )

    def rows(place: int) -> Iterable[Row]:
        lines = Text(parsed(place).decode(), "").lines()
        cells = csv.reader(lines, quoting=csv.QUOTE_NONNUMERIC)
        return enumerate((list(map(as_text, row)) for row in cells), 1)

    sheets = json.loads(parsed())
    groups = [Group((t,), partial(rows, at), None, hidden) for at, (t, hidden) in enumerate(sheets)]
    return Document(WORKBOOK, groups)

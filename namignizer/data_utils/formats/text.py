"""Text as a grid: separated by a character, aligned with spaces, or one name a line."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from namignizer.data_utils.formats.groups import Grid, Row
from namignizer.data_utils.headers import is_name_header

_SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar"}
_NO_SEPARATOR = "\x1f"
_SAMPLE_LINES = 200
# Columns part at a wide gap, and at a single space beside a number, unless it is inside 1 234.
_WIDE_GAP = re.compile(r"\s{2,}|(?<=\d{4}) |(?<=\d) (?!\d{3}(?!\S))|(?<!\d) (?=[\d<]|[FM] +\d)")
_ANY_GAP = re.compile(r"\s{2,}|(?<=\d) |(?<=\d[.)]) | (?=[\d<]|[FM] +\d)")
_NUMBER_AT_AN_END = re.compile(r"^\d\S* | \d[\d.,%]*$")
_GAP_BETWEEN_CELLS = re.compile(r"\S  +\S")


def text_grid(text: str, encoding: str) -> Grid:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    lines = io.StringIO(text, newline="")
    sample = list(islice(filter(str.strip, lines), _SAMPLE_LINES))
    lines.seek(0)
    if separator := _find_separator(sample):
        form, rows = f"{_SEPARATORS[separator]}-separated", _separated_rows(lines, separator)
        if '"' not in text:  # then each line is a row, and the csv module's own loop is faster
            rows = enumerate(csv.reader(lines, **_dialect(sample, separator)), start=1)
    elif gap := _find_gap([line.strip() for line in sample]):
        form, rows = "aligned columns", _aligned_rows(lines, gap)
    else:
        form, rows = "one name a line", _listed_rows(lines, is_name_header(sample[0]))
    return Grid(f"{form}, {encoding}", rows)


def _find_separator(sample: list[str]) -> str | None:
    """The one that sets a Name header apart, or else the one that splits most of the lines."""

    def evidence(separator: str) -> tuple[bool, float]:
        rows = [cells for _, cells in _separated_rows(sample, separator)]
        split = [cells for cells in rows if len(cells) > 1]
        # One line with a comma, far down a list, is a name and not a header.
        is_table = len(split) > 1 or len(rows[0]) > 1
        header = is_table and any(is_name_header(cell) for row in split[:10] for cell in row)
        return header, len(split) / len(rows)

    found = {separator: evidence(separator) for separator in _SEPARATORS}
    best = max(found, key=found.__getitem__)
    header, share_split = found[best]
    return best if header or share_split > 0.5 else None


def _find_gap(sample: list[str]) -> re.Pattern[str] | None:
    for sign, gap in ((_GAP_BETWEEN_CELLS, _WIDE_GAP), (_NUMBER_AT_AN_END, _ANY_GAP)):
        matches = sum(bool(sign.search(line[:1000])) for line in sample)
        if matches > max(1, len(sample) / 2):
            return gap
    return None


def _dialect(sample: list[str], separator: str) -> dict[str, Any]:
    """A space after the separator is part of the cell, unless the file makes a habit of it."""
    text = "".join(sample)
    spaced = text.count(separator + " ") > text.count(separator) / 2
    return {"delimiter": separator, "skipinitialspace": spaced or f'{separator} "' in text}


def _separated_rows(source: Iterable[str], separator: str) -> Iterator[Row]:
    """CSV rows. A line with a stray quote stands alone, and does not swallow those after it."""
    lines, done = list(source), 0
    dialect = _dialect(lines[:_SAMPLE_LINES], separator)
    while done < len(lines):
        start, rest = done, map(lines.__getitem__, range(done, len(lines)))
        reader = csv.reader(rest, **dialect, strict=True)
        try:
            for cells in reader:
                yield done + 1, cells
                done = start + reader.line_num
        except csv.Error:
            line = lines[done].rstrip("\r\n")
            if line.count('"') % 2:
                yield done + 1, line.split(separator)
            else:
                yield done + 1, next(csv.reader([line], **dialect))
            done += 1


def _aligned_rows(lines: Iterable[str], gap: re.Pattern[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, start=1):
        cells, words = gap.split(line.strip()), line.split()
        # A header such as "Name Count" has no number beside which to part.
        tight_header = len(cells) == 1 and number < 10 and any(map(is_name_header, words[:10]))
        yield number, words if tight_header else cells


def _listed_rows(lines: Iterable[str], has_header: bool) -> Iterator[Row]:
    if has_header:  # a table of one column, whose quoted cells may span lines
        return ((line, [" ".join(cells)]) for line, cells in _separated_rows(lines, _NO_SEPARATOR))
    return enumerate(([_unquoted(line.rstrip("\r\n"))] for line in lines), start=1)


def _unquoted(line: str) -> str:
    if len(line) > 1 and line[0] == line[-1] == '"':
        return line[1:-1].replace('""', '"')
    return line

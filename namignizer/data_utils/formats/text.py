"""Text as rows: separated by a character, aligned with spaces, or one name a line."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from statistics import median
from typing import Any

from namignizer.data_utils.entries import names_in_a_row
from namignizer.data_utils.formats.groups import Document, Group, Row, filled
from namignizer.data_utils.headers import is_header, is_name_header
from namignizer.errors import DataError

_SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar"}
_NO_SEPARATOR = "\x1f"
_SAMPLE_LINES = 200
MAX_COLUMNS = 5_000
# Columns part at a wide gap, and at a single space beside a number, unless it is inside 1 234.
_WIDE_GAP = re.compile(r"\s{2,}|(?<=\d{4}) |(?<=\d) (?!\d{3}(?!\S))|(?<!\d) (?=[\d<]|[FM] +\d)")
_ANY_GAP = re.compile(r"\s{2,}|(?<=\d) |(?<=\d[.)]) | (?=[\d<]|[FM] +\d)")
_NUMBER_AT_AN_END = re.compile(r"^\d\S* | \d[\d.,%]*$")
_GAP_BETWEEN_CELLS = re.compile(r"\S  +\S")
# A bullet or a heading, or a name and then a note, in a line that does not end with a count.
_OF_A_LIST = re.compile(
    r"\s*([-*+•#]|\d+[.)])\s+[^\d\s](.*\D)?$|[^,;|\t\d]+(:| [-–—=] |—| \()([^\d\t]*)$"
)
_HEADING = re.compile(r"#+ [^,]*|[^,;\t|]*:|\*\*[^,]*\*\*:?")
_MARKDOWN_RULE = re.compile(r"\|?( *:?-+:? *\|)+[ :-]*$")


def lines_of(content: bytes) -> Iterator[str]:
    """Held as UTF-8, text takes a quarter of the memory that `StringIO` does."""
    csv.field_size_limit(max(csv.field_size_limit(), len(content)))
    return io.TextIOWrapper(io.BytesIO(content), "utf-8", "surrogatepass", newline="")


def has_line_longer(content: bytes, size: int) -> bool:
    start = 0
    while start + size < len(content):
        start = 1 + max(content.rfind(end, start, start + size) for end in b"\n\r")
        if not start:
            return True
    return False


def is_table_rule(line: str) -> bool:
    return bool(_MARKDOWN_RULE.match(line.strip()[:200]))


class Text:
    def __init__(self, text: str, encoding: str) -> None:
        self._content = text.encode(errors="surrogatepass")
        self._encoding = encoding
        lines = islice(filter(str.strip, lines_of(self._content)), _SAMPLE_LINES)
        self.sample = [line[:10_000] for line in lines]

    def as_table(self) -> Document | None:
        sample, content = self.sample, self._content
        separator, has_header = _find_separator(sample)
        is_list = _mostly(sample, lambda line: _OF_A_LIST.match(line.rstrip()[:1000]))
        is_list = is_list or _has_names_under_headings(sample)
        if (is_list and not has_header) or any(map(is_table_rule, sample)):
            return None
        if separator and not _is_running_text(sample, separator):
            _check_width(content, separator)
            dialect, form = _dialect(sample, separator), f"{_SEPARATORS[separator]}-separated"
            if b'"' in content:
                return self._document(form, lambda: _separated_rows(lines_of(content), dialect))
            # Then each line is a row, and the csv module's own loop is faster.
            return self._document(
                form, lambda: enumerate(csv.reader(lines_of(content), **dialect), 1)
            )
        if not separator and (gap := _find_gap([line.strip() for line in sample])):
            return self._document("aligned columns", lambda: _aligned_rows(lines_of(content), gap))
        return None

    def as_list(self) -> Document:
        content, has_header = self._content, is_name_header(self.sample[0])
        return self._document(
            "one name a line", lambda: _listed_rows(lines_of(content), has_header)
        )

    def _document(self, form: str, rows: Callable[[], Iterator[Row]]) -> Document:
        return Document(f"{form}, {self._encoding}", [Group((), rows)])


def _check_width(content: bytes, separator: str) -> None:
    lines = lines_of(content) if has_line_longer(content, MAX_COLUMNS) else iter(())
    if any(line.count(separator) >= MAX_COLUMNS for line in lines):
        raise DataError(f"it has a row of more than the limit of {MAX_COLUMNS:,} cells")


def _mostly(sample: list[str], test: Callable[[str], object]) -> bool:
    return sum(bool(test(line)) for line in sample) > len(sample) / 2


def _has_names_under_headings(sample: list[str]) -> bool:
    """A table's comment looks like a heading too, but no row of it reads as a run of names."""
    others = [line for line in sample if not _HEADING.fullmatch(line.strip())]
    rows = [line for line in others if ", " in line and not re.search(r"[\d\t@]", line)]
    return len(others) < len(sample) and any(map(names_in_a_row, rows))


def _find_separator(sample: list[str]) -> tuple[str | None, bool]:
    """The one that sets a Name header apart, and True; or else one that splits most lines."""

    def evidence(separator: str) -> tuple[bool, float]:
        rows = [cells for _, cells in _separated_rows(sample, _dialect(sample, separator))]
        split = [cells for cells in rows if len(cells) > 1]
        # One line with a comma, far down a list, is a name and not a header.
        is_table = len(split) > 1 or len(rows[0]) > 1
        header = is_table and any(is_name_header(cell) for row in split[:10] for cell in row)
        return header, len(split) / len(rows)

    found = {separator: evidence(separator) for separator in _SEPARATORS}
    best = max(found, key=found.__getitem__)
    header, share_split = found[best]
    return best if header or share_split > 0.5 else None, header


def _is_running_text(sample: list[str], separator: str) -> bool:
    """Whether the separator parts names, and not columns: on one line, or on wrapped ones."""
    rows = [line.strip().split(separator) for line in sample if separator in line]
    cells = [cell.strip() for row in rows for cell in filled(row)]
    has_columns = any(map(is_header, rows[0])) or any(
        len(cell) == 1 or any(map(str.isdigit, cell)) for cell in cells[:3]
    )
    if has_columns or separator not in ",;":
        return False
    if len(sample) == 1:
        return len(cells) > 2
    if all(line.rstrip().endswith(separator) for line in sample[:-1]):
        return all(len(filled(row)) >= len(row) - 1 for row in rows)
    is_uneven = len({len(row) for row in rows}) > 1 or len(rows) < len(sample)
    runs_on = median(map(len, rows)) > 3 or not all(row[-1] for row in rows)
    return is_uneven and runs_on and f"{separator} " in "".join(sample[:5])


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


def _separated_rows(lines: Iterable[str], dialect: dict[str, Any]) -> Iterator[Row]:
    """CSV rows. A line with a stray quote stands alone, and does not swallow those after it."""
    remaining, number = iter(lines), 1
    taken: list[str] = []  # the lines of the row that is being read

    def noting(again: list[str]) -> Iterator[str]:
        for line in chain(again, remaining):
            taken.append(line)
            yield line

    again: list[str] = []
    while True:
        try:
            for cells in csv.reader(noting(again), **dialect, strict=True):
                yield number, cells
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            # Only the line where it failed is tried again, so no line is read more than twice.
            again = [taken.pop()] if len(taken) > 1 else []
            for line in taken:
                yield number, _cells_of_one_line(line.rstrip("\r\n"), dialect)
                number += 1
            taken.clear()


def _cells_of_one_line(line: str, dialect: dict[str, Any]) -> list[str]:
    if line.count('"') % 2:
        return line.split(dialect["delimiter"])
    return next(csv.reader([line], **dialect))


def _aligned_rows(lines: Iterable[str], gap: re.Pattern[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, start=1):
        cells, words = gap.split(line.strip()), line.split()
        # A header such as "Name Count" has no number beside which to part.
        tight_header = len(cells) == 1 and number < 10 and any(map(is_name_header, words[:10]))
        yield number, words if tight_header else cells


def _listed_rows(lines: Iterable[str], has_header: bool) -> Iterator[Row]:
    if has_header:  # a table of one column, whose quoted cells may span lines
        rows = _separated_rows(lines, {"delimiter": _NO_SEPARATOR})
        return ((line, [" ".join(cells)]) for line, cells in rows)
    return enumerate(([_unquoted(line.rstrip("\r\n"))] for line in lines), start=1)


def _unquoted(line: str) -> str:
    if len(line) > 1 and line[0] == line[-1] == '"':
        return line[1:-1].replace('""', '"')
    return line

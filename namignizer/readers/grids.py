"""Text as a grid: separated by a character, aligned with spaces, or one name a line."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from namignizer.errors import DataError
from namignizer.readers.cells import (
    filled,
    header_clues,
    is_a_people,
    is_name_header,
    names_in_a_row,
)
from namignizer.readers.groups import Document, Group, Row

MAX_COLUMNS = 5_000  # every row is padded to the table's width, so this bounds the memory
TOO_WIDE = f"it has a row of more than the limit of {MAX_COLUMNS:,} cells"
_SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar"}
# Columns part at a wide gap, and at a single space beside a number, unless it is inside 1 234.
_GAP_BY_SIGN = {
    r"\S  +\S": r"\s{2,}|(?<=\d{4}) |(?<=\d) (?!\d{3}(?!\S))|(?<!\d) (?=[\d<]|[FM] +\d)",
    r"^\d\S* | \d[\d.,%]*$": r"\s{2,}|(?<=\d) |(?<=\d[.)]) | (?=[\d<]|[FM] +\d)",
}
# A list's line has a bullet, a heading's mark or a note, and does not end with a count.
_LIST_ITEM = r"^([-*+•#]|\d+[.)])\s+[^\d\s](.*\D)?$|^[^,;|\t\d]+(:| [-–—=] |—| \()([^\d\t]*)$"
_HEADING = re.compile(r"#+ [^,]*|[^,;\t|]*:|\*\*[^,]*\*\*:?")


class Text:
    def __init__(self, text: str, encoding: str) -> None:
        self._content = text.encode(errors="surrogatepass")  # a quarter of `StringIO`'s memory
        self._encoding = encoding
        csv.field_size_limit(max(csv.field_size_limit(), len(self._content)))
        self.sample = [line[:10_000] for line in islice(filter(str.strip, self.lines()), 200)]

    def lines(self) -> Iterator[str]:
        return io.TextIOWrapper(io.BytesIO(self._content), "utf-8", "surrogatepass", newline="")

    def as_table(self, is_named_so: bool) -> Document | None:
        """The text as a table, or None if its separators only part names, or names from notes."""
        separator, has_header = self._separator()
        if not has_header and (self._mostly(_LIST_ITEM) or self._has_names_under_headings()):
            return None
        if separator and not self._is_running_text(separator, is_named_so):
            long_lines = self.lines() if has_line_longer(self._content, MAX_COLUMNS) else ()
            if any(line.count(separator) >= MAX_COLUMNS for line in long_lines):
                raise DataError(TOO_WIDE)
            # With no quotes each line is a row, and the csv module's own loop is faster.
            read: Any = _csv_rows if b'"' in self._content else csv.reader
            dialect, form = self._dialect(separator), f"{_SEPARATORS[separator]}-separated"
            return self._document(form, lambda: read(self.lines(), **dialect), separator)
        gap = next((gap for sign, gap in _GAP_BY_SIGN.items() if self._mostly(sign)), None)
        if separator or not gap or len(self.sample) < 2:
            return None
        return self._document("aligned columns", lambda: _gap_rows(self.lines(), re.compile(gap)))

    def as_list(self) -> Document:
        if is_name_header(self.sample[0]):  # a table of one column, whose cells may span lines
            return self._document(
                "one name a line", lambda: _csv_rows(self.lines(), delimiter="\0")
            )
        return self._document("one name a line", lambda: map(_unquoted, self.lines()), "")

    def _document(
        self, form: str, cells: Callable[[], Iterable[list[str]]], separator: str = ","
    ) -> Document:
        def rows() -> Iterable[Row]:
            return enumerate(cells(), 1)

        return Document(f"{form}, {self._encoding}", [Group((), rows)], separator=separator)

    def _mostly(self, pattern: str) -> bool:
        found = sum(bool(re.search(pattern, line.strip()[:1000])) for line in self.sample)
        return found > len(self.sample) / 2

    def _has_names_under_headings(self) -> bool:
        """Whether it has headings and runs of names. A table with a comment has no such runs."""
        others = [line for line in self.sample if not _HEADING.fullmatch(line.strip())]
        rows = [line for line in others if ", " in line and not re.search(r"[\d\t@]", line)]
        return len(others) < len(self.sample) and any(map(names_in_a_row, rows))

    def _separator(self) -> tuple[str | None, bool]:
        """The likeliest separator, if any, and whether it sets a Name header apart."""

        def evidence(separator: str) -> tuple[bool, float]:
            rows = list(_csv_rows(self.sample, **self._dialect(separator)))
            split = [cells for cells in rows if len(cells) > 1]
            # One line with a comma, far down a list, is a name and not a header.
            is_table = len(split) > 1 or len(rows[0]) > 1
            header = is_table and any(
                any(map(is_name_header, row)) or all(map(is_a_people, row)) for row in split[:10]
            )
            return header, len(split) / len(rows)

        best = max(_SEPARATORS, key=evidence)
        header, share_split = evidence(best)
        return best if header or share_split > 0.5 else None, header

    def _is_running_text(self, separator: str, is_named_a_table: bool) -> bool:
        lines = [line.strip() for line in self.sample if separator in line]
        rows = list(_csv_rows(lines, **self._dialect(separator)))
        first = [cell.strip() for row in rows for cell in filled(row)][:3]
        has_columns = any(len(cell) == 1 or re.search(r"[\d@]", cell) for cell in first)
        has_columns |= self._mostly(r"\d")
        # Ort may be a name, and one line that starts with Name is a list. Titles may come first.
        least = len(self.sample) == 1
        has_columns |= any(header_clues(row) > max(len(row) // 6, least) for row in rows[:4])
        if has_columns or separator not in ",;":
            return False
        if all(line.rstrip().endswith(separator) for line in self.sample[:-1]):
            return all(len(filled(row)) >= len(row) - 1 for row in rows)
        is_even = len({len(row) for row in rows}) == 1 and len(rows) == len(self.sample)
        runs_on = sum(map(len, rows)) > 3 * len(rows) or not all(row[-1] for row in rows)
        repeats = any(len(set(column)) < len(column) / 2 for column in zip(*rows, strict=False))
        is_table = is_even and (is_named_a_table or repeats)
        return runs_on and not is_table and f"{separator} " in "".join(self.sample[:5])

    def _dialect(self, separator: str) -> dict[str, Any]:
        """A space after the separator is part of the cell, unless the file makes a habit of it."""
        text = "".join(self.sample)
        spaced = text.count(separator + " ") > text.count(separator) / 2
        return {"delimiter": separator, "skipinitialspace": spaced or f'{separator} "' in text}


def has_line_longer(content: bytes, size: int) -> bool:
    start = 0
    while start + size < len(content):
        start = 1 + max(content.rfind(end, start, start + size) for end in b"\n\r")
        if not start:
            return True
    return False


def _csv_rows(lines: Iterable[str], **dialect: Any) -> Iterator[list[str]]:
    """Parse CSV so that a line with a stray quote does not swallow the lines after it."""
    remaining, again, taken = iter(lines), list[str](), list[str]()  # the lines of this row

    def noting() -> Iterator[str]:
        for line in chain(again, remaining):
            taken.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(noting(), **dialect, strict=True):
                yield cells
                taken.clear()
            return
        except csv.Error:
            # Only the line where it failed is tried again, so no line is read more than twice.
            again = [taken.pop()] if len(taken) > 1 else []
            for line in taken:
                quoting: Any = csv.QUOTE_NONE if line.count('"') % 2 else csv.QUOTE_MINIMAL
                yield next(csv.reader([line.rstrip("\r\n")], **dialect, quoting=quoting))
            taken.clear()


def _gap_rows(lines: Iterable[str], gap: re.Pattern[str]) -> Iterator[list[str]]:
    for number, line in enumerate(lines):
        cells, words = gap.split(line.strip()), line.split()
        # A header such as "Name Count" has no number beside which to part.
        tight_header = len(cells) == 1 and number < 10 and any(map(is_name_header, words[:10]))
        yield words if tight_header else cells


def _unquoted(line: str) -> list[str]:
    line = line.rstrip("\r\n")
    return [line[1:-1].replace('""', '"') if len(line) > 1 and line[0] == line[-1] == '"' else line]

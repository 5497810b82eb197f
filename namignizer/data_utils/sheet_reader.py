"""A program: a workbook on standard input, and its titles as JSON or one sheet as CSV.

It runs in a process of its own, with limited memory. The parser sets aside room for every cell up
to the farthest, and aborts if it cannot, so one stray cell would otherwise end the whole run.
"""

import csv
import io
import json
import re
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineWorkbook, SheetVisibleEnum

_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_FORMAT = re.compile(r"([^0#?]*)([0#,]*0)(?:\.(0+))?([^0#?]*)")

Cell = tuple[int, int, int, str | None]  # its row, column and last row, and the text that it shows


def rows_of(content: bytes, title: str, most_cells: int, as_shown: bool) -> list[list[Any]]:
    """A merged cell holds for all its rows. It stays in one column, as a title should."""
    sheet = CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_name(title)
    if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > most_cells:
        raise MemoryError
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    if b"opendocument" in content[:100]:  # the parser cannot tell which of its cells are merged
        special = list(_ods_cells(content, title))
    else:
        special = list(_xlsx_cells(content, title)) if as_shown and content[:2] == b"PK" else []
        merged = sheet.merged_cell_ranges or []
        special += [(top, left, bottom, None) for (top, left), (bottom, _) in merged]
    for top, left, bottom, shown in special:
        for row in rows[top : bottom + 1]:
            if left < len(row):
                row[left] = shown if as_shown and shown else rows[top][left]
    return [[str(c).upper() if isinstance(c, bool) else c for c in row] for row in rows]


def _xlsx_cells(content: bytes, title: str) -> Iterator[Cell]:
    """The errors and the formatted numbers, of which the quick parser knows nothing."""
    from openpyxl import load_workbook

    sheet = load_workbook(io.BytesIO(content), read_only=True, data_only=True)[title]
    sheet.reset_dimensions()
    for cell in (cell for row in sheet.iter_rows() for cell in row if cell.value is not None):
        if cell.data_type == "e":
            yield cell.row - 1, cell.column - 1, cell.row - 1, cell.value
        elif cell.data_type == "n":
            yield (
                cell.row - 1,
                cell.column - 1,
                cell.row - 1,
                _shown(cell.value, cell.number_format),
            )


def _shown(number: float, form: str) -> str | None:
    form = re.sub(r'\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|["\\]', r"\1", form.partition(";")[0])
    if found := _FORMAT.fullmatch(form):
        before, whole, decimals, after = found.groups("")
        width = whole.count("0") + len(decimals) + bool(decimals)
        specification = f"0{width}{',' * (',' in whole)}.{len(decimals)}f"
        return f"{before}{number * (100 if '%' in form else 1):{specification}}{after}".strip()
    digits = iter(f"{number:0{form.count('0')}.0f}")
    fits = re.fullmatch(r"[0 ()+-]+", form) and 0 <= number < 10 ** form.count("0")
    return re.sub("0", lambda _: next(digits), form) if fits else None  # as in 00000-0000


def _ods_cells(content: bytes, title: str) -> Iterator[Cell]:
    root = ElementTree.fromstring(zipfile.ZipFile(io.BytesIO(content)).read("content.xml"))
    table = next(each for each in root.iter(f"{_ODS}table") if each.get(f"{_ODS}name") == title)
    top = 0
    for row in table.iter(f"{_ODS}table-row"):
        left = 0
        for cell in row:
            shown = (
                cell.findtext("{*}p") if any(k.endswith("}value") for k in cell.attrib) else None
            )
            yield top, left, top + int(cell.get(f"{_ODS}number-rows-spanned", 1)) - 1, shown
            left += int(cell.get(f"{_ODS}number-columns-repeated", 1))
        top += int(row.get(f"{_ODS}number-rows-repeated", 1))


if __name__ == "__main__":
    most_bytes, most_cells, as_shown, *place = map(int, sys.argv[1:])
    with suppress(ImportError, ValueError, OSError):  # only Linux has such a limit
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes))
    content = sys.stdin.buffer.read()
    sheets = CalamineWorkbook.from_filelike(io.BytesIO(content)).sheets_metadata
    out = io.TextIOWrapper(sys.stdout.buffer, "utf-8", newline="", write_through=True)
    if place:
        rows = rows_of(content, sheets[place[0]].name, most_cells, bool(as_shown))
        csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    else:
        json.dump([[each.name, each.visible != SheetVisibleEnum.Visible] for each in sheets], out)

"""This program reads a workbook from standard input, and prints its titles, or a sheet as CSV.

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

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_VALUE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value"
_ERROR = re.compile(r"#[A-Z][A-Z/0]+[!?]?|Err:\d+")
_LITERAL = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].')  # a format's text, colours and padding

Cell = tuple[int, int, int, str | None]  # its row, column and last row, and any text in its place


def rows_of(content: bytes, title: str, most_cells: int, in_full: bool) -> list[list[Any]]:
    """Each cell's value, and never its look, since a format may round or scale it.

    `in_full` adds what the quick parser leaves out: errors, and zeros before a whole number.
    A merged cell holds for all its rows. It stays in one column, as a title should.
    """
    sheet = CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_name(title)
    if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > most_cells:
        raise MemoryError
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    if b"opendocument" in content[:100]:  # the parser cannot tell which of its cells are merged
        special = list(_ods_cells(content, title))
    else:
        special = list(_xlsx_cells(content, title)) if in_full and content[:2] == b"PK" else []
        merged = sheet.merged_cell_ranges or []
        special += [(top, left, bottom, None) for (top, left), (bottom, _) in merged]
    for top, left, bottom, text in special:
        for row in rows[top : bottom + 1]:
            if left < len(row):
                row[left] = text if in_full and text else rows[top][left]
    return [[str(c).upper() if isinstance(c, bool) else c for c in row] for row in rows]


def _xlsx_cells(content: bytes, title: str) -> Iterator[Cell]:
    from openpyxl.reader.excel import ExcelReader

    reader = ExcelReader(io.BytesIO(content), read_only=True, data_only=True)
    reader.read_chartsheet = lambda *_: None  # it fails on some, and they hold no cells
    reader.read()
    reader.wb._date_formats = set()  # so that a date stays the number that it is stored as
    sheet = reader.wb[title]
    sheet.reset_dimensions()
    for cell in (cell for row in sheet.iter_rows() for cell in row if cell.value is not None):
        text = cell.value if cell.data_type == "e" else None
        if cell.data_type == "n" and cell.value < 0:  # the quick parser may take it for a time
            text = str(cell.value)
        elif cell.data_type == "n" and cell.value % 1 == 0:
            text = _with_zeros(int(cell.value), cell.number_format)
        if text:
            yield cell.row - 1, cell.column - 1, cell.row - 1, text


def _with_zeros(number: int, form: str) -> str | None:
    """The number with the zeros that its format puts before it, as in a postcode, or None."""
    whole_part = re.split("[;.E/]", _LITERAL.sub("", form))[0]
    width = len(re.sub("[^0#]", "", whole_part).lstrip("#"))
    return str(number).zfill(width) if len(str(number)) < width else None


def _ods_cells(content: bytes, title: str) -> Iterator[Cell]:
    root = ElementTree.fromstring(zipfile.ZipFile(io.BytesIO(content)).read("content.xml"))
    table = next(each for each in root.iter(f"{_ODS}table") if each.get(f"{_ODS}name") == title)
    top = 0
    for row in table.iter(f"{_ODS}table-row"):
        left, height = 0, int(row.get(f"{_ODS}number-rows-repeated", 1))
        for cell in row:
            width = int(cell.get(f"{_ODS}number-columns-repeated", 1))
            span, text = int(cell.get(f"{_ODS}number-rows-spanned", 1)), _ods_text(cell)
            if text or span > 1:
                bottom = top + max(span, height) - 1
                yield from ((top, column, bottom, text) for column in range(left, left + width))
            left += width
        top += height


def _ods_text(cell: ElementTree.Element) -> str | None:
    shown = cell.findtext("{*}p", "")
    if f"{_ODS}formula" in cell.attrib and _ERROR.fullmatch(shown):
        return shown
    digits = re.sub(r"\D", "", shown)
    return digits if digits[:1] == "0" and digits.lstrip("0") == cell.get(_ODS_VALUE) else None


if __name__ == "__main__":
    most_bytes, most_cells, in_full, *place = map(int, sys.argv[1:])
    with suppress(ImportError, ValueError, OSError):  # only Linux has such a limit
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes))
    content = sys.stdin.buffer.read()
    sheets = CalamineWorkbook.from_filelike(io.BytesIO(content)).sheets_metadata
    sheets = [each for each in sheets if each.typ != SheetTypeEnum.ChartSheet]
    out = io.TextIOWrapper(sys.stdout.buffer, "utf-8", newline="", write_through=True)
    if place:
        rows = rows_of(content, sheets[place[0]].name, most_cells, bool(in_full))
        csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    else:
        json.dump([[each.name, each.visible != SheetVisibleEnum.Visible] for each in sheets], out)

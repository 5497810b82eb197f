"""A program: a workbook on standard input, and its sheets as JSON on standard output.

It runs in a process of its own, with limited memory. The parser sets aside room for every cell up
to the farthest, and aborts if it cannot, so one stray cell would otherwise end the whole run.
"""

import csv
import io
import json
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineWorkbook, SheetVisibleEnum

_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Merges = dict[int, list[tuple[int, int]]]  # by first row: each merged column, and its last row


def sheets_in(content: bytes, most_cells: int) -> Iterator[dict[str, Any]]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    ods_merges = _ods_merges(content) if b"opendocument" in content[:100] else {}
    for about in workbook.sheets_metadata:
        sheet = workbook.get_sheet_by_name(about.name)
        if sheet.start is None or sheet.end is None:
            continue
        if (sheet.end[0] + 1) * (sheet.end[1] + 1) > most_cells:
            raise MemoryError
        merges = ods_merges.get(about.name, {})
        for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
            merges.setdefault(top, []).append((left, bottom))
        text = io.StringIO()
        rows = ([""] * (sheet.end[1] + 1 - len(row)) + row for row in sheet.iter_rows())
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(_filled_down(rows, merges))
        is_hidden = about.visible != SheetVisibleEnum.Visible
        yield {"title": about.name, "is_hidden": is_hidden, "csv": text.getvalue()}


def _filled_down(rows: Iterator[list[Any]], merges: Merges) -> Iterator[list[Any]]:
    """A merged cell holds for all its rows. It stays in one column, as a title should."""
    held: dict[int, tuple[Any, int]] = {}  # by column: the value, and its last row
    for number, row in enumerate(rows):
        held.update({at: (row[at], last) for at, last in merges.get(number, []) if at < len(row)})
        for column, (value, last) in held.items():
            if number <= last:
                row[column] = value
        yield [str(cell).upper() if isinstance(cell, bool) else cell for cell in row]


def _ods_merges(content: bytes) -> dict[str, Merges]:
    """By sheet. The parser gives them only for Excel's formats."""
    found: dict[str, Merges] = {}
    merges: Merges = {}
    top = 0
    xml = zipfile.ZipFile(io.BytesIO(content)).read("content.xml")
    for _, part in ElementTree.iterparse(io.BytesIO(xml)) if b"rows-spanned" in xml else ():
        if part.tag == f"{_ODS}table":
            found[part.get(f"{_ODS}name", "")], merges, top = merges, {}, 0
        elif part.tag == f"{_ODS}table-row":
            left = 0
            for cell in part:
                if (span := int(cell.get(f"{_ODS}number-rows-spanned", 1))) > 1:
                    merges.setdefault(top, []).append((left, top + span - 1))
                left += int(cell.get(f"{_ODS}number-columns-repeated", 1))
            top += int(part.get(f"{_ODS}number-rows-repeated", 1))
            part.clear()
    return found


if __name__ == "__main__":
    most_bytes, most_cells = map(int, sys.argv[1:])
    with suppress(ImportError, ValueError, OSError):  # only Linux has such a limit
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes))
    json.dump(list(sheets_in(sys.stdin.buffer.read(), most_cells)), sys.stdout)

"""The sheets of an xlsx, xls or ods workbook as groups."""

import csv
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from namignizer.data_utils.formats.groups import Document, Group, Row, cell_text
from namignizer.data_utils.formats.text import lines_of
from namignizer.errors import DataError

WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # zip, and OLE
MAX_MEMORY, MAX_CELLS = 750 * 2**20, 10_000_000  # the cells of a sheet, up to its farthest
_READER = Path(__file__).with_name("sheet_reader.py")


def workbook(content: bytes) -> Document:
    # With -P, the modules beside the reader cannot stand in for Python's own.
    command = [sys.executable, "-P", str(_READER), str(MAX_MEMORY), str(MAX_CELLS)]
    result = subprocess.run(command, input=content, capture_output=True, check=False)
    complaint = result.stderr.decode(errors="replace").strip()
    if result.returncode and re.search("memory|cell limit", complaint, re.IGNORECASE):
        raise DataError(
            f"a sheet has over {MAX_CELLS:,} cells up to its farthest, or needs over "
            f"{MAX_MEMORY // 2**20} MB. Delete any stray cell far from the table, or save it as CSV"
        )
    if result.returncode:
        cause = complaint.rpartition("\n")[2].rpartition("Error: ")[2][:200]
        raise DataError(
            f"it is not a readable xlsx, xls or ods workbook ({cause}). Save it as CSV, or if it "
            "is a zip, unpack it"
        )
    groups = [
        Group((sheet["title"],), partial(_rows, sheet["csv"].encode()), None, sheet["is_hidden"])
        for sheet in json.loads(result.stdout)
    ]
    return Document("workbook", groups, is_workbook=True)


def _rows(saved: bytes) -> Iterator[Row]:
    rows = csv.reader(lines_of(saved), quoting=csv.QUOTE_NONNUMERIC)
    return enumerate((list(map(cell_text, row)) for row in rows), start=1)

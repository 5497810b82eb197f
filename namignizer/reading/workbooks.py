"""One sheet of an xlsx, xls or ods workbook as a grid."""

import io
import zipfile
from itertools import islice
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook

from namignizer.errors import DataError, quote
from namignizer.reading.grid import Grid, cell_text, choose_sheet

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
WORKBOOK_SIGNATURES = (_ZIP, _OLE)


def workbook_grid(content: bytes, wanted: str | int | None, max_bytes: int) -> Grid:
    try:
        if content.startswith(_ZIP):
            members = zipfile.ZipFile(io.BytesIO(content)).infolist()
            if sum(member.file_size for member in members) > max_bytes:
                raise DataError(f"it unpacks to more than the limit of {max_bytes // 2**20} MB")
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = {title: workbook.get_sheet_by_name(title) for title in workbook.sheet_names}
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, OSError) as error:
        raise DataError(
            f"it is not a readable xlsx, xls or ods workbook ({error}). If it is a zip, unpack it"
        ) from error

    previews = {title: _preview(sheet) for title, sheet in sheets.items() if sheet.height}
    title = choose_sheet(previews, wanted, "sheet")
    rows = (list(map(cell_text, row)) for row in sheets[title].to_python(skip_empty_area=False))
    return Grid(f"sheet {quote(title)}", enumerate(rows, start=1))


def _preview(sheet: Any) -> str:
    cells = (cell_text(cell) for row in sheet.to_python(nrows=5) for cell in row if cell != "")
    return ", ".join(quote(cell, 20) for cell in islice(cells, 3))

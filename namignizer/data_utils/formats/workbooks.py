"""One sheet of an xlsx, xls or ods workbook as a grid."""

import io
import zipfile
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook

from namignizer.data_utils.formats.groups import Grid, cell_text, choose_sheet
from namignizer.data_utils.headers import is_name_header
from namignizer.data_utils.values import is_number
from namignizer.errors import DataError, quote
from namignizer.model.alphabet import is_spelled_as_name, normalise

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

    tops = {title: _top_cells(sheet) for title, sheet in sheets.items() if sheet.height}
    with_data = [title for title, cells in tops.items() if not _is_notes(cells)]
    if wanted is None and len(with_data) == 1:
        wanted = with_data[0]
    previews = {title: ", ".join(quote(c, 20) for c in cells[:3]) for title, cells in tops.items()}
    title = choose_sheet(previews, wanted, "sheet")
    rows = (list(map(cell_text, row)) for row in sheets[title].to_python(skip_empty_area=False))
    form = f"sheet {quote(title)}"
    if len(tops) > 1:
        form += f" of {len(tops)}"
    return Grid(form, enumerate(rows, start=1))


def _top_cells(sheet: Any) -> list[str]:
    return [cell_text(cell) for row in sheet.to_python(nrows=40) for cell in row if cell != ""]


def _is_notes(cells: list[str]) -> bool:
    """Whether a sheet is a cover or a read-me: no Name header, and mostly sentences."""
    text = [normalise(cell) for cell in cells if not is_number(cell)]
    names = [cell for cell in text if is_spelled_as_name(cell) and cell.count(" ") < 2]
    return len(names) <= len(text) / 2 and not any(map(is_name_header, cells))

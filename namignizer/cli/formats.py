"""Results as CSV or JSON on standard output, written as they come."""

import csv
import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict

from namignizer.safe_text import json_safe, spreadsheet_safe

_DECIMALS = 6  # float32 holds no more


def write_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(_csv_cell, header))
    writer.writerows(map(_csv_cell, row) for row in rows)


def write_json(fields: Sequence[str], records: Iterable[object]) -> None:
    """One array, with an object on each line."""
    opening = "[\n"
    for record in records:
        sys.stdout.write(opening + to_json({f: _rounded(getattr(record, f)) for f in fields}))
        opening = ",\n"
    sys.stdout.write("[]\n" if opening == "[\n" else "\n]\n")


def to_json(value: object) -> str:
    return json_safe(_ENCODER.encode(value))


_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=asdict)


def _csv_cell(value: object) -> object:
    if isinstance(value, str):
        # The csv module leaves a lone CR unquoted, which a reader takes for the end of the row.
        return spreadsheet_safe(value).replace("\r\n", "\n").replace("\r", "\n")
    if isinstance(value, bool):
        return "true" if value else "false"
    return to_json(value) if isinstance(value, tuple | dict) else _rounded(value)


def _rounded(value: object) -> object:
    return round(value, _DECIMALS) if isinstance(value, float) else value

"""Results as CSV or JSON for any front end, written as they come."""

import csv
import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, fields
from operator import attrgetter
from typing import TextIO

from namignizer.safe_text import json_safe, spreadsheet_safe
from namignizer.sampler.generating.generator import GeneratedName
from namignizer.sampler.scoring.score import EXPLAINED_FIELDS, Score

NAME_FIELDS = [field.name for field in fields(GeneratedName)]
_DECIMALS = 6  # float32 holds no more


def score_fields(explain: bool) -> list[str]:
    return [field.name for field in fields(Score) if explain or field.name not in EXPLAINED_FIELDS]


def write_json(out: TextIO, names: Sequence[str], results: Iterable[object]) -> None:
    """One array, with an object on each line. `names` are the fields to write."""
    opening = "[\n"
    for result in results:
        out.write(opening + to_json({name: _rounded(getattr(result, name)) for name in names}))
        opening = ",\n"
    out.write("[]\n" if opening == "[\n" else "\n]\n")


def write_csv(
    out: TextIO,
    names: Sequence[str],
    rows: Iterable[tuple[object, Sequence[str]]],
    other_headers: Sequence[str] = (),
) -> None:
    """Each row is a result, and the other cells of the row that it was read from."""
    kept = [f"input_{header}" if header in names else header for header in other_headers]
    values_of = attrgetter(*names)
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(_csv_cell, [*names, *kept]))
    writer.writerows(map(_csv_cell, (*values_of(result), *cells)) for result, cells in rows)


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

"""Results as CSV or JSON for any front end: written as they come, and safe for a spreadsheet."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, fields
from itertools import islice
from operator import attrgetter
from typing import Any, TextIO

import numpy as np

from namignizer.generating.results import Table
from namignizer.scoring.score import EXPLAINED_FIELDS, Score
from namignizer.streams import UNSAFE, printable

_DECIMALS = 6  # float32 holds no more
_REMEMBERED = 50_000  # formatted results, so that a long file takes no more memory
_WRITTEN_TOGETHER = 1_000  # lines, since a write for each would be slow
_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=asdict)

_FORMULA = re.compile(r'[\s"]*[=+\-@＝＋－＠]|[\t\r]')
# Where the separator is a semicolon or a tab, a cell starts at each, whatever the quotes say.
_FORMULA_INSIDE = re.compile(r'([;\t\n])(?=(?:"|[^\S\t\n])*[=+\-@＝＋－＠])')
_NEEDS_QUOTES = re.compile('[,;"\t\n]')
_FORMULA_IN_LINE = re.compile(r", *[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?(\d[\d.,]*|[.,]\d+)([eE][+-]?\d+)?%?")


def score_fields(explain: bool) -> list[str]:
    return [field.name for field in fields(Score) if explain or field.name not in EXPLAINED_FIELDS]


def name_fields(table: Table) -> list[str]:
    return table.usual_fields + table.asked_fields


def as_record(result: object, names: Sequence[str]) -> dict[str, Any]:
    """A dict of the result's fields that are in `names`, with its floats rounded."""
    return {name: _rounded(getattr(result, name)) for name in names}


def write_json(
    out: TextIO, names: Sequence[str], rows: Iterable[tuple[object, Sequence[str]]]
) -> None:
    """Write an array with an object on each line. A result from a file gets its row's number."""
    opening, as_json = "[\n", once_each(lambda result: to_json(as_record(result, names)))
    for result, row in rows:
        text = f'{as_json(result)[:-1]}, "row": {row[0]}}}' if row else as_json(result)
        out.write(opening + text)
        opening = ",\n"
    out.write("[]\n" if opening == "[\n" else "\n]\n")


def write_csv(
    out: TextIO,
    names: Sequence[str],
    rows: Iterable[tuple[object, Sequence[str]]],
    other_headers: Sequence[str] = (),
) -> None:
    """Write a line for each result, with the other cells of the row that it was read from."""
    kept = [f"input_{header}" if header in names else header for header in other_headers]
    out.write(csv_lines([[*names, *kept]])[0] + "\n")
    values_of = attrgetter(*names)
    own = once_each(lambda result: ",".join([_as_cell(value) for value in values_of(result)]))
    remaining = iter(rows)
    while part := list(islice(remaining, _WRITTEN_TOGETHER)):
        results, others = zip(*part, strict=True)
        lines = map(own, results)
        if kept:
            lines = map(",".join, zip(lines, csv_lines(others), strict=True))
        out.write("\n".join(lines) + "\n")


def write_names_csv(out: TextIO, table: Table) -> None:
    """Write a column for each field, and then one for each slot of a whole name."""
    columns = {name: getattr(table, name) for name in table.usual_fields if name != "parts"}
    for slot, texts in table.parts_by_slot().items():
        columns[f"part_{slot}" if slot in columns else slot] = texts
    columns |= {name: getattr(table, name) for name in table.asked_fields}
    out.write(csv_lines([list(columns)])[0] + "\n")
    lines = map(",".join, zip(*map(_as_cells, columns.values()), strict=True))
    while part := list(islice(lines, _WRITTEN_TOGETHER)):
        out.write("\n".join(part) + "\n")


def _as_cells(column: Sequence[Any]) -> Sequence[str]:
    """Format a whole column at once, which is much faster than a cell at a time."""
    values = set(column)
    kinds = set(map(type, values))
    if kinds == {float}:
        return list(map(str, np.round(column, _DECIMALS).tolist()))
    if kinds == {str} and _is_plain(",".join(values), len(values)):
        return column
    cells = {value: _as_cell(value) for value in values}
    return [cells[value] for value in column]


def once_each(formatted: Callable[[Any], str]) -> Callable[[Any], str]:
    """Cache a formatter by the identity of its argument: a repeated name is the same object."""
    seen: dict[int, tuple[Any, str]] = {}  # holding the object keeps its id from being used again

    def remembering(result: Any) -> str:
        found = seen.get(id(result))
        if found is None:
            if len(seen) >= _REMEMBERED:
                seen.clear()
            found = seen[id(result)] = (result, formatted(result))
        return found[1]

    return remembering


def to_json(value: object) -> str:
    """Every unsafe character is escaped. By itself, JSON escapes only the first 32."""
    return UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", _ENCODER.encode(value))


def _as_cell(value: object) -> str:
    if isinstance(value, float):
        return str(round(value, _DECIMALS))
    if value is None:
        return ""
    if isinstance(value, int):
        return str(value).lower()  # true and false too
    return csv_cell(value if isinstance(value, str) else to_json(value))


def _rounded(value: object) -> object:
    return round(value, _DECIMALS) if isinstance(value, float) else value


def csv_lines(rows: Sequence[Sequence[str]]) -> list[str]:
    """The rows as lines of CSV. Most need no quoting, so all are first checked at once."""
    lines = list(map(",".join, rows))
    if _is_plain(",".join(lines), sum(map(len, rows))):
        return lines
    return [
        line if _is_plain(line, len(cells)) else ",".join(map(csv_cell, cells))
        for line, cells in zip(lines, rows, strict=True)
    ]


def _is_plain(joined: str, cells: int) -> bool:
    has_no_comma_inside = joined.count(",") < cells
    is_printable = joined.isprintable() and '"' not in joined and ";" not in joined
    return has_no_comma_inside and is_printable and not _FORMULA_IN_LINE.search("," + joined)


def csv_cell(cell: str) -> str:
    """Quote a cell if need be, and put an apostrophe before what a spreadsheet would run."""
    if cell.isalnum():
        return cell
    cell = printable(cell, keep="\t\r\n")
    if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell.strip()):
        cell = "'" + cell
    cell = _FORMULA_INSIDE.sub(r"\1'", cell.replace("\r\n", "\n").replace("\r", "\n"))
    return '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell

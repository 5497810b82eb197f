"""A JSON list of names, of records or of rows as a grid. The list may lie inside an object."""

import json
import re
from collections.abc import Iterator
from numbers import Number
from typing import Any

from namignizer.data_utils.formats.groups import Grid, cell_text, choose_sheet
from namignizer.data_utils.headers import is_name_header
from namignizer.errors import DataError, quote

_RECORD_PER_LINE = re.compile(r"\s*\{.*\}\s*\n\{")


def json_grid(text: str, wanted: str | int | None, encoding: str) -> Grid:
    if _RECORD_PER_LINE.match(text):
        text = "[" + ",\n".join(filter(str.strip, text.split("\n"))) + "]"
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise DataError(f"it is not valid JSON ({error})") from error
    return nested_grid(value, wanted, f"JSON, {encoding}")


def nested_grid(value: Any, wanted: str | int | None, form: str) -> Grid:
    """The list in a value made of lists and dicts."""
    lists = dict(_lists_in(value, ()))
    previews = {key: quote(cell_text(items[0])) for key, items in lists.items()}
    key = choose_sheet(previews, wanted, "list")
    items = lists[key]
    if len(lists) > 1:
        form += f", list {quote(key)}"

    header: list[str] | None
    if any(isinstance(item, dict) for item in items):
        records = [item if isinstance(item, dict) else {} for item in items]
        header = list(dict.fromkeys(key for record in records for key in record))
        rows = [[record.get(key) for key in header] for record in records]
    elif all(isinstance(item, list) for item in items):
        header, rows = None, items
    else:
        header, rows = [key], [[item] for item in items]
    return Grid(form, enumerate(([cell_text(cell) for cell in row] for row in rows), 1), header)


def _lists_in(value: Any, path: tuple[str, ...]) -> Iterator[tuple[str, list[Any]]]:
    if isinstance(value, list) and value:
        yield ".".join(path) or "name", value
    elif isinstance(value, dict) and (records := _as_records(value, is_top=not path)):
        yield ".".join(path), records
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _lists_in(inner, (*path, key))


def _as_records(mapping: dict[str, Any], is_top: bool) -> list[dict[str, Any]]:
    """An object of counts by name, or of columns by header."""
    values = list(mapping.values())
    if is_top and all(isinstance(value, Number) for value in values):
        return [{"name": name, "count": count} for name, count in mapping.items()]
    is_columns = all(isinstance(v, list) and len(v) == len(values[0]) for v in values)
    if is_columns and sum(map(is_name_header, mapping)) == 1 and len(values) > 1:
        return [dict(zip(mapping, row, strict=True)) for row in zip(*values, strict=True)]
    return []

"""The groups in a value made of lists and dicts: lists of names, of records, or of rows."""

import json
from collections.abc import Iterator
from typing import Any

from namignizer.data_utils.entries import names_in_a_row
from namignizer.data_utils.formats.groups import Exact, Group, GroupPath, cell_text
from namignizer.data_utils.headers import heads_names, is_header, is_name_header
from namignizer.data_utils.values import is_number
from namignizer.errors import DataError

MAX_KEYS, MAX_CELLS = 1_000, 20_000_000  # of one list of records


def nested_groups(value: Any) -> list[Group]:
    """Names are keys only where there is no list of them."""
    try:
        return list(_lists(value, ())) or list(_keyed(value, ()))
    except RecursionError as error:
        raise DataError("it is nested too deeply") from error


def _lists(value: Any, path: GroupPath) -> Iterator[Group]:
    if isinstance(value, str) and path and (names := names_in_a_row(value)):
        yield _table(path, [], [[name] for name in names])
    elif isinstance(value, dict) and _is_columns(value):
        yield _table(path, list(value), list(zip(*value.values(), strict=True)))
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _lists(inner, (*path, key))
    elif isinstance(value, list) and value:
        records = [item for item in value if isinstance(item, dict)]
        if len(records) == len(value) and _hold_the_lists(records):
            for record in records:
                title = [text for text in record.values() if isinstance(text, str)][:1]
                yield from _lists(record, (*path, *title))
        elif records:
            yield _records(path, value)
        elif all(isinstance(item, list) for item in value):
            yield _table(path, None, value)
        else:
            yield _table(path, [".".join(path) or "name"], [[item] for item in value])


def _keyed(value: Any, path: GroupPath) -> Iterator[Group]:
    """As in {"Mary": 7065}, {"Mary": "a meaning"}, {"Mary": {"sex": "f"}} and {"1": "Mary"}."""
    if not isinstance(value, dict) or not value:
        return
    inner = [each for each in value.values() if isinstance(each, dict)]
    if len(inner) == len(value) and any(map(is_header, inner[0])):
        has_name = any(map(is_name_header, inner[0]))
        yield _records(path, inner if has_name else [{"name": k, **v} for k, v in value.items()])
    elif inner:
        for key, each in value.items():
            yield from _keyed(each, (*path, key))
    elif all(map(is_number, value)):
        yield _table(path, ["name"], [[name] for name in value.values()])
    elif any(map(is_name_header, value)) and len(value) < 10:
        yield _records(path, [value])
    else:
        yield _names_with_values(path, list(value.items()))


def _is_columns(mapping: dict[str, Any]) -> bool:
    """As in {"name": [...], "count": [...]}, and not in {"names": [...], "dwarves": [...]}."""
    columns = list(mapping.values())
    if len(columns) < 2 or not all(
        isinstance(c, list) and len(c) == len(columns[0]) for c in columns
    ):
        return False
    others = [key for key in mapping if not is_name_header(key)]
    says_more = any(is_header(key) or is_number(_text([*mapping[key], ""][0])) for key in others)
    return len(others) == len(columns) - 1 and says_more


def _hold_the_lists(records: list[dict[str, Any]]) -> bool:
    """Whether each is about a people, as {"land": "Marsh", "male": [...]} is, and not a person."""
    list_keys = {key for r in records[:100] for key, value in r.items() if _has_a_list(value)}
    has_a_name = any(is_name_header(key.rpartition(".")[2]) for key in _flat(records[0]))
    return any(map(heads_names, list_keys)) or (bool(list_keys) and not has_a_name)


def _has_a_list(value: Any) -> bool:
    if isinstance(value, dict):
        return any(map(_has_a_list, value.values()))
    return isinstance(value, list) and any(isinstance(item, str | dict) for item in value[:1])


def _records(path: GroupPath, items: list[Any]) -> Group:
    """An item that is no record is a name alone."""
    records = [item for item in items if isinstance(item, dict)]
    keys = dict.fromkeys(key for record in records for key in record)
    if (
        len(keys) > 1
        and all(len(record) == 1 for record in records)
        and not any(map(is_header, keys))
    ):
        pairs = [next(iter(i.items())) if isinstance(i, dict) else (i, "") for i in items]
        return _names_with_values(path, pairs)
    if not any(
        is_name_header(key) and isinstance(v, str) for r in records[:100] for key, v in r.items()
    ):
        items = [_flat(item) if isinstance(item, dict) else item for item in items]
        keys = dict.fromkeys(key for item in items if isinstance(item, dict) for key in item)
    if len(keys) > MAX_KEYS or len(keys) * len(items) > MAX_CELLS:
        raise DataError(
            f"its {len(items):,} records have {len(keys):,} different keys, and the limits are "
            f"{MAX_KEYS:,} keys and {MAX_CELLS:,} cells"
        )
    name_key = next(filter(is_name_header, keys), next(iter(keys), "name"))
    header = list(keys) or [name_key]
    records = [item if isinstance(item, dict) else {name_key: item} for item in items]
    return Group(
        path, lambda: enumerate(([_text(r.get(key)) for key in header] for r in records), 1), header
    )


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    """{"properties": {"name": …}} is {"properties.name": …}."""
    flat = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat.update({f"{key}.{inner}": each for inner, each in _flat(value).items()})
        else:
            flat[key] = value
    return flat


def _names_with_values(path: GroupPath, pairs: list[tuple[str, Any]]) -> Group:
    are_counts = all(is_number(_text(value)) for _, value in pairs)
    return _table(path, ["name", "count" if are_counts else "note"], pairs)


def _table(path: GroupPath, header: list[str] | None, rows: list[Any]) -> Group:
    return Group(path, lambda: enumerate((list(map(_text, row)) for row in rows), 1), header)


def _text(value: Any) -> str:
    return _as_json(value) if isinstance(value, bool | list | dict) else cell_text(value)


def _as_json(value: Any, depth: int = 0) -> str:
    if depth > 100:
        raise DataError("it is nested too deeply")
    if isinstance(value, dict):
        pairs = (f"{_as_json(key)}: {_as_json(each, depth + 1)}" for key, each in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(_as_json(each, depth + 1) for each in value) + "]"
    return value if isinstance(value, Exact) else json.dumps(value, ensure_ascii=False, default=str)

"""JSON, YAML and XML as trees of lists, dicts and text, and the shapes that a tree can have."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any
from xml.etree import ElementTree

from namignizer.errors import DataError
from namignizer.readers import cells
from namignizer.readers.cells import Exact, heads_names, is_header, is_name_header, is_number
from namignizer.readers.groups import Document, Group, GroupPath

# A whole tree is held in memory, which these limits bound.
MAX_VALUES = 5_000_000  # JSON's keys count too, as do XML's tags and the names of attributes
MAX_YAML_VALUES = 500_000  # with its aliases written out
MAX_KEYS, MAX_CELLS = 1_000, 20_000_000  # of one list of records
_LONGEST_DESCRIPTION = 6  # a list this short may describe its key, and not hold names
_ABOUT_A_NAME = re.compile("nick.*|middle|alias.*|alt.*|other|varia.*|spellings|related|meanings")


def parse_json(text: str) -> Any:
    if re.match(r"\s*\{.*\}\s*\n\{", text):  # a record a line
        text = "[" + ",\n".join(filter(str.strip, text.split("\n"))) + "]"
    if sum(map(text.count, "[{,:")) > MAX_VALUES:
        raise DataError(f"JSON may hold up to {MAX_VALUES:,} values. Save it as CSV")
    try:
        return json.loads(text, object_pairs_hook=_as_dict, parse_float=Exact, parse_constant=Exact)
    except (ValueError, RecursionError) as error:
        raise DataError(f"it is not valid JSON ({error})") from error


def parse_yaml(text: str) -> Any:
    """Parse YAML with no types and no tags, so that No is a name and nothing is run."""
    import yaml  # slow to import

    values = count()

    def plain(node: Any) -> Any:
        if next(values) > MAX_YAML_VALUES:
            raise DataError(f"YAML may hold up to {MAX_YAML_VALUES:,} values, aliases included")
        if isinstance(node, yaml.MappingNode):
            return _as_dict([(str(key.value)[:200], plain(value)) for key, value in node.value])
        if isinstance(node, yaml.SequenceNode):
            return [plain(item) for item in node.value]
        lines = text[node.start_mark.index : node.end_mark.index].strip().splitlines()
        is_a_block = node.style in (None, "|", ">") and len(lines) > 1  # a name a line
        return cells.filled(lines[bool(node.style) :]) if is_a_block else node.value

    try:
        documents = [plain(node) for node in yaml.compose_all(text, yaml.BaseLoader)]
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        problem = f"line {line} has the control character U+{error.character:04X}"
        raise DataError(f"it is not valid YAML ({problem})") from error
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = f"line {mark.line + 1}: {getattr(error, 'problem', '')}" if mark else "too deep"
        raise DataError(f"it is not valid YAML ({problem})") from error
    return documents[0] if len(documents) == 1 else documents


def parse_xml(text: str) -> Any:
    """An element is a record of its attributes and children, and repeated ones are a list."""

    def plain(element: ElementTree.Element) -> Any:
        found: dict[str, list[Any]] = {key: [value] for key, value in element.attrib.items()}
        for child in element:
            found.setdefault(child.tag, []).append(plain(child))
        own = " ".join(cells.filled([element.text or "", *(c.tail or "" for c in element)])).strip()
        if own and found:
            found.setdefault("name" if "name" not in found else "text", []).append(own)
        pairs = ((k.rpartition("}")[2], v if v[1:] else v[0]) for k, v in found.items())
        return _as_dict(pairs) or own

    if "<!ENTITY" in text:
        raise DataError("it is XML with entities of its own, which are not read")
    if text.count("<") + 2 * text.count("=") > MAX_VALUES:
        raise DataError(f"XML may hold up to {MAX_VALUES:,} tags and values. Save it as CSV")
    try:
        return plain(ElementTree.fromstring(text.strip()))
    except (ElementTree.ParseError, RecursionError) as error:
        raise DataError(f"it is not valid XML ({error})") from error


def _as_dict(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Make a dict in which a repeated key is numbered, so that its first value is not lost."""
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        mapping[f"{key} {len(mapping)}" if key in mapping else key] = value
    return mapping


def tree_document(form: str, tree: Any) -> Document:
    document = Document(form)
    try:
        document.groups.extend(_groups(tree, (), document))
    except RecursionError as error:
        raise DataError("it is nested too deeply") from error
    return document


def _groups(value: Any, path: GroupPath, document: Document) -> Iterator[Group]:
    if isinstance(value, dict) and _is_columns(value):
        yield _table(path, list(value), zip(*value.values(), strict=True))
    elif isinstance(value, dict) or any(isinstance(item, dict) for item in _items(value)):
        outer = _outer_names(value, path)
        inner = _holds_lists(value) and (not outer or _has_more_inside(value))
        if outer and inner:
            shape = "keys" if isinstance(value, dict) else "records"
            document.rivals.extend([shape, "lists"])
            outer, path = Group((shape, *path), outer.rows, outer.header), ("lists", *path)
        if outer:
            yield outer
        for key, each in _branches(value) if inner or not outer else ():
            yield from _groups(each, (*path, *key), document)
    elif isinstance(value, list) and value:
        is_a_table = all(isinstance(item, list) for item in value)
        header = None if is_a_table else [".".join(path) or "name"]
        yield _table(path, header, value if is_a_table else ([item] for item in value))
    elif text := as_text(value or None):
        is_expected = not path or _is_for_names(path[-1])
        if names := cells.names_in_a_row(text, 1 if is_expected else 3):
            yield _table(path, [], [[name] for name in names])
        elif text not in path and not is_number(text):
            document.set_aside.append(text)


def _branches(value: Any) -> list[tuple[GroupPath, Any]]:
    """The values one level down, with their keys. A record's first text is its title."""
    if isinstance(value, dict):
        return [((key,), each) for key, each in value.items()]
    records = [item if isinstance(item, dict) else {"names": item} for item in value]
    titles = [[key for key in record if isinstance(record[key], str)][:1] for record in records]
    titles = [[key for key in own if not heads_names(key)] for own in titles]
    return [
        ((*(record[key] for key in title), key), each)
        for record, title in zip(records, titles, strict=True)
        for key, each in record.items()
        if key not in title
    ]


def _outer_names(value: Any, path: GroupPath) -> Group | None:
    """A group in which the records or the keys are the names, or None if they cannot be."""
    inner = list(value.values()) if isinstance(value, dict) else value
    records = [each for each in inner if isinstance(each, dict)]
    keys = {key for record in records[:100] for key in record}
    if any(_is_for_names(key) and _is_list(r[key]) for r in records[:100] for key in r):
        return None
    if isinstance(value, list):
        has_a_name = any(is_name_header(key.rpartition(".")[2]) for key in _flat(records[0]))
        return _records(path, value) if has_a_name or not _holds_lists(value) else None
    if not inner or any(_is_for_names(key) and _is_list(value[key]) for key in value):
        return None
    if any(is_name_header(key) and isinstance(value[key], str) for key in value):
        return None if _holds_lists(value) and not path else _records(path, [value])
    if len(records) == len(inner) and any(is_name_header(k) and _is_for_names(k) for k in keys):
        return _records(path, records)  # under their ids
    if len(records) == len(inner) and any(map(_is_about_a_name, keys)):
        return _records(path, [{"name": key, **record} for key, record in value.items()])
    if all(map(is_number, value)) and not any(map(_is_list, inner)):
        return _table(path, ["name"], [[name] for name in inner])
    lengths = [len(_items(each)) for each in inner]
    are_short = sum(lengths) < len(value) * min(len(value), _LONGEST_DESCRIPTION) and len(value) > 2
    are_names = all(len(key) > 1 and not _is_for_names(key) for key in value)
    is_record = len(path) and not any(key[:1].isupper() for key in value) and not _are_counts(inner)
    if not records and not is_record and (not _holds_lists(value) or (are_short and are_names)):
        return _names_with_values(path, list(value.items()))
    return None


def _holds_lists(value: Any) -> bool:
    """Whether there are lists inside that may be of names, and are not just about its own."""
    if isinstance(value, list):
        return any(_holds_lists(item) for item in value[:100] if isinstance(item, dict))
    is_capitalised = all(key[:1].isupper() for key in value)
    return any(
        _holds_lists(each) if isinstance(each, dict) else _is_list(each)
        for key, each in value.items()
        if not _is_about_a_name(key) or _is_for_names(key) or cells.COUNT in cells.roles_of(key)
        if not (is_capitalised and as_text(each).islower())  # {"Orvane": "brave, bold, true"}
    )


def _has_more_inside(value: Any) -> bool:
    """Whether the inner lists hold the names, and are not just fields such as children."""
    inside = [as_text(item) for _, each in _branches(value) for item in _items(each)]
    names = [text for text in inside if text[:1].isupper() or text.startswith('{"name"')]
    return isinstance(value, dict) or len(names) > 2 * len(value)


def _is_for_names(key: str) -> bool:
    is_of_names = heads_names(key) or is_name_header(key) or bool(cells.gender_in(key))
    return is_of_names and not any(map(_ABOUT_A_NAME.fullmatch, cells.words_of(key)))


def _is_about_a_name(key: str) -> bool:
    is_a_field = is_header(key) and not cells.roles_of(key) & {cells.NAME, cells.THING}
    return is_a_field or any(map(_ABOUT_A_NAME.fullmatch, cells.words_of(key)))


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else cells.names_in_a_row(as_text(value)[:10_000])


def _is_list(value: Any) -> bool:
    first = [] if isinstance(value, dict) else _items(value)[:1]
    return any(isinstance(x, dict) or (isinstance(x, str) and not is_number(x)) for x in first)


def _are_counts(values: Iterable[Any]) -> bool:
    return all(is_number(as_text(value)) for value in values)


def _is_columns(mapping: dict[str, Any]) -> bool:
    """Whether its lists are the columns of one table, as in {"name": [...], "count": [...]}."""
    lengths = {len(each) if isinstance(each, list) else 0 for each in mapping.values()}
    others = [key for key in mapping if not is_name_header(key)]
    if len(lengths) > 1 or 0 in lengths or len(others) != len(mapping) - 1:
        return False
    return any(is_header(key) or _are_counts(mapping[key][:1]) for key in others)


def _records(path: GroupPath, items: list[Any]) -> Group:
    """Make a table of records. An item that is not a record is taken for a name."""
    records = [item for item in items if isinstance(item, dict)]
    keys = dict.fromkeys(key for record in records for key in record)
    if len(keys) > 1 and max(map(len, records)) == 1 and not any(map(is_header, keys)):
        pairs = [[*i.items(), ("", "")][0] if isinstance(i, dict) else (i, "") for i in items]
        return _names_with_values(path, pairs)
    if not any(is_name_header(k) and isinstance(r[k], str) for r in records[:100] for k in r):
        items = [_flat(item) if isinstance(item, dict) else item for item in items]
        keys = dict.fromkeys(key for item in items if isinstance(item, dict) for key in item)
    if len(keys) > MAX_KEYS or len(keys) * len(items) > MAX_CELLS:
        raise DataError(f"records may have up to {MAX_KEYS:,} keys, and {MAX_CELLS:,} cells in all")
    header = list(keys) or ["name"]
    name_key = next(filter(is_name_header, header), header[0])
    records = [item if isinstance(item, dict) else {name_key: item} for item in items]
    return _table(path, header, ([record.get(key) for key in header] for record in records))


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    """Flatten a record, so that {"properties": {"name": …}} becomes {"properties.name": …}."""
    flat = {key: value for key, value in record.items() if not isinstance(value, dict)}
    for key in [key for key in record if key not in flat]:
        flat.update({f"{key}.{inner}": each for inner, each in _flat(record[key]).items()})
    return flat


def _names_with_values(path: GroupPath, pairs: list[tuple[str, Any]]) -> Group:
    return _table(path, ["name", "count" if _are_counts(v for _, v in pairs) else "note"], pairs)


def _table(path: GroupPath, header: list[str] | None, rows: Iterable[Iterable[Any]]) -> Group:
    texts = [tuple(map(as_text, row)) for row in rows]  # a third of the memory of numbered lists
    return Group(path, lambda: enumerate(map(list, texts), 1), header)


def as_text(value: Any, is_inside: bool = False) -> str:
    """A value as a cell's text. A list or a dict becomes JSON, with its numbers as written."""
    if isinstance(value, dict):
        pairs = (f"{as_text(key, True)}: {as_text(each, True)}" for key, each in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(as_text(each, True) for each in value) + "]"
    if isinstance(value, bool) or (is_inside and not isinstance(value, Exact)):
        return json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, float):
        return Exact(str(value).removesuffix(".0"))
    return value if isinstance(value, str) else "" if value is None else str(value)

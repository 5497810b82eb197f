"""JSON and YAML as lists, dicts and text. Values stay as they were written."""

import json
import re
from collections.abc import Iterable
from itertools import count
from typing import Any

from namignizer.data_utils.formats.groups import Exact
from namignizer.errors import DataError

MAX_JSON_VALUES = 5_000_000  # keys count too
MAX_YAML_VALUES = 500_000  # with its aliases written out
_RECORD_PER_LINE = re.compile(r"\s*\{.*\}\s*\n\{")


def parse_json(text: str) -> Any:
    if _RECORD_PER_LINE.match(text):
        text = "[" + ",\n".join(filter(str.strip, text.split("\n"))) + "]"
    if sum(map(text.count, "[{,:")) > MAX_JSON_VALUES:
        raise DataError(f"JSON may hold up to {MAX_JSON_VALUES:,} values. Save it as CSV")
    try:
        return json.loads(
            text, object_pairs_hook=_all_kept, parse_float=Exact, parse_constant=Exact
        )
    except (ValueError, RecursionError) as error:
        raise DataError(f"it is not valid JSON ({error})") from error


def parse_yaml(text: str) -> Any:
    """With no types and no tags, so that No is a name and nothing is run."""
    import yaml  # slow to import

    values = count()

    def plain(node: Any) -> Any:
        if next(values) > MAX_YAML_VALUES:
            raise DataError(f"YAML may hold up to {MAX_YAML_VALUES:,} values, aliases included")
        if isinstance(node, yaml.MappingNode):
            return _all_kept([(str(key.value)[:200], plain(value)) for key, value in node.value])
        if isinstance(node, yaml.SequenceNode):
            return [plain(item) for item in node.value]
        if node.style is None and node.start_mark.line < node.end_mark.line:  # a name a line
            return text[node.start_mark.index : node.end_mark.index].strip().splitlines()
        return node.value

    try:
        documents = [plain(node) for node in yaml.compose_all(text, yaml.BaseLoader)]
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = f"line {mark.line + 1}: {getattr(error, 'problem', '')}" if mark else "too deep"
        raise DataError(f"it is not valid YAML ({problem})") from error
    return documents[0] if len(documents) == 1 else documents


def _all_kept(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """A key that comes twice must not lose its first list."""
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        mapping[f"{key} {len(mapping)}" if key in mapping else key] = value
    return mapping

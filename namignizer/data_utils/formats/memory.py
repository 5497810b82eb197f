"""Names that a program holds as groups: strings, counts by name, records, or a data frame."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from namignizer.checks import is_missing, is_table
from namignizer.data_utils.formats.groups import Document, Group, Row, cell_text
from namignizer.data_utils.formats.nested import nested_groups
from namignizer.errors import OptionError

_FORM = "in memory"


@dataclass(frozen=True)
class InMemory:
    """Stands where a file's path would."""

    value: Any  # lists and dicts, as JSON would give them
    header: list[str] | None = None  # of a data frame, whose rows are then the value

    @classmethod
    def of(cls, names: Any) -> "InMemory":
        if is_table(names):
            return cls._of_table(names)
        if isinstance(names, str | bytes) or not isinstance(names, Iterable):
            raise OptionError.of(
                "`names` takes a list, a dict or a data frame, not {}. For a file, use `data`",
                type(names).__name__,
            )
        value = _plain(names)
        if isinstance(value, list) and len({type(item) for item in value} & {str, list, dict}) > 1:
            raise OptionError.of(
                "`names` must be all text, all dicts or all rows, and not a mixture"
            )
        return cls(value)

    @classmethod
    def _of_table(cls, table: Any) -> "InMemory":
        headers = list(table.columns)
        if len(set(headers)) < len(headers):
            raise OptionError.of("`names` has two columns with one header: rename one")
        rows = list(zip(*(_plain(table[header]) for header in headers), strict=True))
        # A frame that was given no headers numbers its columns.
        return cls(rows, [header if isinstance(header, str) else "" for header in headers])

    def document(self) -> Document:
        if self.header is None:
            return Document(_FORM, nested_groups(self.value))

        def rows() -> Iterator[Row]:
            return enumerate(([cell_text(cell) for cell in row] for row in self.value), start=1)

        return Document(_FORM, [Group((), rows, self.header)])


def _plain(value: Any) -> Any:
    if isinstance(value, str | bytes):
        return str(value)
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items() if not is_missing(key)}
    if isinstance(value, Iterable):
        return [_plain(item) for item in value]
    return None if is_missing(value) else value

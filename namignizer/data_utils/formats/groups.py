"""What every kind of file is reduced to: groups of rows of text, each under a path."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

Row = tuple[int, list[str]]  # the line on which it starts, and its cells
GroupPath = tuple[str, ...]  # a sheet's title, or the headings or keys that lead to it


@dataclass(frozen=True)
class Group:
    path: GroupPath
    rows: Callable[[], Iterator[Row]]  # from the start, each time
    header: list[str] | None = None  # where the format itself says; [] if that there is none
    is_hidden: bool = False


@dataclass(frozen=True)
class Document:
    form: str  # for the summary, such as "comma-separated, utf-8"
    groups: list[Group]
    is_workbook: bool = False
    headings: Sequence[Row] = ()  # lines that were taken for headings or notes, with no mark of it


class Exact(str):
    """A number as JSON or a workbook typed it, so that 1.234 is no thousand."""


def filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell.strip()]


def cell_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return Exact(int(value) if value.is_integer() else value)
    return value if isinstance(value, str) else str(value)

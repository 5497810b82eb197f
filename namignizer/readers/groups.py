"""What every kind of file is reduced to: groups of rows of text, each under a path."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

Row = tuple[int, list[str]]  # its number, as a spreadsheet or an editor shows it, and its cells
GroupPath = tuple[str, ...]  # a sheet's title, or the headings or keys that lead to it


@dataclass(frozen=True)
class Group:
    path: GroupPath
    rows: Callable[[], Iterable[Row]]  # from the start, each time
    header: list[str] | None = None  # where the format itself says; [] if that there is none
    is_hidden: bool = False

    @classmethod
    def of(cls, path: GroupPath, rows: Sequence[Row], header: list[str] | None) -> "Group":
        return cls(path, lambda: ((number, list(cells)) for number, cells in rows), header)

    @property
    def title(self) -> str:
        return ".".join(self.path) or "name"


@dataclass(frozen=True)
class Document:
    """Each piece of its text is in a group, or in a path, or in one of the two lists."""

    form: str  # for the summary, such as "comma-separated, utf-8"
    groups: list[Group] = field(default_factory=list)
    headings: list[Row] = field(default_factory=list)  # and notes, which had no mark of being so
    set_aside: list[str] = field(default_factory=list)
    rivals: list[str] = field(default_factory=list)  # where two shapes fit: the first key of each

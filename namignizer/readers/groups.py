"""What every kind of file is reduced to: groups of rows of text, each under a path."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

Row = tuple[int, list[str]]  # its number, as a spreadsheet or an editor shows it, and its cells
GroupPath = tuple[str, ...]  # a sheet's title, or the headings or keys that lead to it


@dataclass(frozen=True)
class Group:
    path: GroupPath
    rows: Callable[[], Iterable[Row]]  # each call starts again at the first row
    header: list[str] | None = None  # None if it must be guessed, and [] if there is none
    is_hidden: bool = False

    @classmethod
    def of(cls, path: GroupPath, rows: Sequence[Row], header: list[str] | None) -> "Group":
        return cls(path, lambda: ((number, list(cells)) for number, cells in rows), header)

    @property
    def title(self) -> str:
        return ".".join(self.path) or "name"


@dataclass(frozen=True)
class Document:
    """A parsed file. All of its text is in a group, a path, `headings` or `set_aside`."""

    form: str  # for the summary, such as "comma-separated, utf-8"
    groups: list[Group] = field(default_factory=list)
    headings: list[Row] = field(default_factory=list)  # lines guessed to be headings or notes
    set_aside: list[str] = field(default_factory=list)  # text that is in no list
    rivals: list[str] = field(default_factory=list)  # where two readings fit, a key for each
    separator: str = ","  # with which to write a copy; a list has none

"""The one reader behind every command: a file's raw rows, and which column holds the names."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from numbers import Integral

from namignizer.checks import check_type, several
from namignizer.data_utils.formats.groups import Grid, Row
from namignizer.data_utils.formats.memory import InMemory
from namignizer.data_utils.formats.sources import STDIN, Source, grid_of, read_bytes
from namignizer.data_utils.tables import columns
from namignizer.data_utils.tables.columns import Choice, Column
from namignizer.data_utils.tables.table import Table, find_table
from namignizer.errors import ColumnError, DataError, NoRowsError


@dataclass(frozen=True)
class NameFile:
    title: str
    form: str
    table: Table
    columns: list[Column]
    name_column: Column

    def rows(self) -> Iterator[Row]:
        return self.table.rows(self.name_column.index)

    def cells(self) -> Iterator[list[str]]:
        """Cells that a row has beyond the table's width are joined to its last one."""
        width = self.table.width
        return (
            cells if len(cells) == width else [*cells[: width - 1], _joined(cells[width - 1 :])]
            for _, cells in self.rows()
        )


def _joined(cells: list[str]) -> str:
    return ",".join(cells).rstrip(",")


def open_name_files(
    source: Source | InMemory,
    name_column: Choice | Sequence[Choice] = None,
    sheet: Choice | Sequence[Choice] = None,
    encoding: str | None = None,
) -> list[NameFile]:
    """One for each column of names on each sheet."""
    check_type("encoding", encoding, str)
    name_choices = several("name_column", name_column, str, Integral) or (None,)
    sheets = several("sheet", sheet, str, Integral) or (None,)
    # A column that is given by its header shows which row the header is, for the others too.
    typed = [str(choice).strip().casefold() for choice in name_choices if choice is not None]
    name_header = next((text for text in typed if not text.isdigit()), None)
    files = {}
    with naming_the_file(_title(source)):
        content = source if isinstance(source, InMemory) else read_bytes(source)
        for each_sheet, choice in product(sheets, name_choices):
            if isinstance(content, InMemory):
                grid = content.grid(each_sheet)
            else:
                grid = grid_of(content, each_sheet, encoding)
            file = _open(_title(source), grid, choice, name_header)
            files[file.form, file.name_column.index] = file  # asked for twice, it still counts once
    return list(files.values())


def _open(title: str, grid: Grid, name_choice: Choice, name_header: str | None) -> NameFile:
    table = find_table(grid, name_header)
    found = columns.columns_of(table)
    return NameFile(title, grid.form, table, found, columns.name_column(found, name_choice))


def read_words(source: Source) -> list[str]:
    """The names of a list that may well be empty, such as that of the names used so far."""
    try:
        [file] = open_name_files(source)
    except NoRowsError:
        return []
    except ColumnError as error:
        raise DataError(
            f"{_title(source)}: it is not clear which column holds the names. Head just one "
            "column Name, or give one name a line"
        ) from error
    return [cells[file.name_column.index] for cells in file.cells()]


def _title(source: Source | InMemory) -> str:
    if isinstance(source, InMemory):
        return "the names given"
    return "standard input" if source == STDIN else str(source)


@contextmanager
def naming_the_file(title: str) -> Iterator[None]:
    try:
        yield
    except DataError as error:
        raise type(error)(f"{title}: {error}") from error

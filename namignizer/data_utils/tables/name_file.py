"""The one reader behind every command: a file's raw rows, and which column holds the names."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from namignizer.data_utils.formats.grid import Row
from namignizer.data_utils.formats.sources import STDIN, Source, read_grid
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

    def other_headers(self) -> list[str]:
        others = [column for column in self.columns if column is not self.name_column]
        return [column.header or f"column_{column.index + 1}" for column in others]

    def names_and_other_cells(self) -> Iterator[tuple[str, list[str]]]:
        """Cells that a row has beyond the table's width are joined to its last one."""
        width = self.table.width
        for _, cells in self.rows():
            if len(cells) > width:
                cells = [*cells[: width - 1], ",".join(cells[width - 1 :]).rstrip(",")]
            yield cells.pop(self.name_column.index), cells


def open_name_file(
    source: Source,
    *,
    name_column: Choice = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
) -> NameFile:
    with naming_the_file(source):
        grid = read_grid(source, sheet, encoding)
        wanted = str(name_column).strip().casefold()
        table = find_table(grid, None if name_column is None or wanted.isdigit() else wanted)
        found = columns.columns_of(table)
        return NameFile(
            _title(source), grid.form, table, found, columns.name_column(found, name_column)
        )


def read_words(source: Source) -> list[str]:
    """The names of a list that may well be empty, such as that of the names used so far."""
    try:
        file = open_name_file(source)
    except NoRowsError:
        return []
    except ColumnError as error:
        raise DataError(
            f"{_title(source)}: it is not clear which column holds the names. Head just one "
            "column Name, or give one name a line"
        ) from error
    return [name for name, _ in file.names_and_other_cells()]


def _title(source: Source) -> str:
    return "standard input" if source == STDIN else str(source)


@contextmanager
def naming_the_file(source: Source) -> Iterator[None]:
    try:
        yield
    except DataError as error:
        raise type(error)(f"{_title(source)}: {error}") from error

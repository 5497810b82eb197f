"""A file's columns, gathered so that each distinct cell need be parsed only once."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from namignizer.data_utils.formats.groups import Row
from namignizer.data_utils.tables.columns import Column
from namignizer.data_utils.tables.table import Table
from namignizer.errors import DataError


@dataclass(frozen=True)
class Cells:
    """A column as its distinct cells, and each row's place among them."""

    distinct: list[str]
    index: np.ndarray

    def per_row(self, parsed: Sequence[object]) -> np.ndarray:
        return np.array(parsed)[self.index]


def gather(
    table: Table, name: Column, others: Iterable[Column], counts: Column | None
) -> tuple[np.ndarray, dict[int, Cells]]:
    """Each row's line number, and the columns wanted."""
    wanted, width = [column.index for column in (name, *others)], len(table.header) or table.width
    places: dict[int, dict[str, int]] = {column: defaultdict(count().__next__) for column in wanted}
    indexes: dict[int, list[int]] = {column: [] for column in wanted}
    lines = array("i")
    for numbers, rows in table.chunks(name.index):  # `zip` and `map` loop over the rows in C
        lines.fromlist(list(numbers))
        columns = list(zip(*rows, strict=False))
        if counts and max(map(len, rows)) > width:
            _refuse_split_counts(zip(numbers, rows, strict=True), counts.index, width)
        for column, place_of in places.items():
            indexes[column] += map(place_of.__getitem__, columns[column])
    return np.array(lines), {
        column: Cells(list(places[column]), np.fromiter(indexes[column], np.int32, len(lines)))
        for column in places
    }


def _refuse_split_counts(rows: Iterable[Row], counts: int, width: int) -> None:
    """Without quotes, 7,065 is two cells, and the count would be read as 7."""
    for line, cells in rows:
        if any(cells[width:]) and re.match(r"\d{1,3},\d{3}(,|$)", ",".join(cells[counts:])):
            raise DataError(
                f"line {line} has more cells than the table has columns. Put quotes around a "
                "count that holds a comma"
            )


def at_the_end(rows: np.ndarray) -> np.ndarray:
    """Those after the last row that is not one of them."""
    return np.logical_and.accumulate(rows[::-1])[::-1]

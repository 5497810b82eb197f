"""A file's columns, gathered so that each distinct cell need be parsed only once."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count, islice, zip_longest

import numpy as np

from namignizer.data_utils.formats.groups import Row, filled
from namignizer.data_utils.tables.columns import Column
from namignizer.data_utils.tables.name_file import NameFile
from namignizer.errors import DataError

_CHUNK_ROWS = 128  # few enough to be freed before the garbage collector looks at them


@dataclass(frozen=True)
class Cells:
    """A column as its distinct cells, and each row's place among them."""

    distinct: list[str]
    index: np.ndarray

    def per_row(self, parsed: Sequence[object]) -> np.ndarray:
        return np.array(parsed)[self.index]


def gather(
    file: NameFile, wanted: Sequence[int], counts: Column | None
) -> tuple[np.ndarray, dict[int, Cells]]:
    """Each row's line number, and the columns wanted."""
    rows, width = file.rows(), len(file.table.header) or file.table.width
    if file.table.is_list:  # its empty lines are rows only to a scorer
        rows = (row for row in rows if filled(row[1]))

    places: dict[int, dict[str, int]] = {column: defaultdict(count().__next__) for column in wanted}
    indexes: dict[int, list[int]] = {column: [] for column in wanted}
    lines = array("i")
    while chunk := list(islice(rows, _CHUNK_ROWS)):  # `zip` and `map` loop over the rows in C
        numbers, cells = zip(*chunk, strict=True)
        lines.fromlist(list(numbers))
        columns = list(zip_longest(*cells))
        if counts and len(columns) > width:
            _refuse_split_counts(chunk, counts.index, width)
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

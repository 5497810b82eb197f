"""Each row's count, without the rows whose number is missing, wrong or no count at all."""

import math
import re
from collections.abc import Sequence

import numpy as np

from namignizer.data_utils import values
from namignizer.data_utils.account import HEADING, Rows
from namignizer.data_utils.cells import Cells, at_the_end
from namignizer.data_utils.headers import Role, heads_names, is_header, roles_of
from namignizer.data_utils.tables.columns import Column
from namignizer.errors import phrase


def skip_ranks(statistics: Sequence[Cells], rows: Rows) -> None:
    """An office may give each name's rank and its count in rows of one table."""
    for cells in statistics:
        is_rank = [Role.RANK in roles_of(cell) for cell in cells.distinct]
        if any(is_rank) and (rows.kept & ~cells.per_row(is_rank)).any():
            rows.skip("a rank or a share, not a count", cells.per_row(is_rank), cells)


def read_counts(column: Column, cells: Cells, names: Cells, rows: Rows) -> np.ndarray:
    numbers = values.parse_numbers(cells.distinct)
    suppressed = [values.is_suppressed(cell) for cell in cells.distinct]
    # A suppressed count is small, but the name is real.
    smallest = min([1.0, *(number for number in numbers if number and number > 0)])
    numbers = [smallest if hidden else n for n, hidden in zip(numbers, suppressed, strict=True)]

    is_blank = cells.per_row([not cell.strip() for cell in cells.distinct])
    has_none = cells.per_row([number is None for number in numbers])
    lacking = {at: names.distinct[at] for at in np.unique(names.index[has_none]).tolist()}
    headings = [at for at, name in lacking.items() if heads_names(name) or is_header(name)]
    rows.skip(HEADING, has_none & np.isin(names.index, headings), names)
    if re.search(r"\b(1[89]|20)\d\d\b", column.header):
        rows.skip(f"not given in {column.header}", cells.per_row([not n for n in numbers]), names)
    rows.skip("no count, below the table", at_the_end(is_blank), names)
    faults = [_fault_in_count(number) for number in numbers]
    for fault in filter(None, dict.fromkeys(faults)):
        advice = phrase("Check the file, or give `count_column` ('none' if there is no count)")
        rows.skip(fault, cells.per_row([own == fault for own in faults]), cells, advice)
    rows.mention(f"Suppressed count, taken as {smallest:g}", cells.per_row(suppressed), cells)
    return cells.per_row([n if n and math.isfinite(n) else 0.0 for n in numbers])


def _fault_in_count(number: float | None) -> str:
    if number is None:
        return "the count is missing or not a number"
    if not math.isfinite(number):
        return "the count is not finite"
    return "" if number > 0 else "the count is negative" if number else "the count is 0"

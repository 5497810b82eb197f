"""The table in a group: its header, and every row below that."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import chain, islice
from operator import itemgetter

from namignizer.data_utils.formats.groups import Group, Row, filled
from namignizer.data_utils.tables.header_row import find_header, first_data_row, usual_width

_SAMPLE_ROWS = 1000  # what the layout is judged by
_MOST_COLUMNS_WITHOUT_HEADER = 200  # so that one row of commas cannot widen all the others
_CHUNK_ROWS = 128  # few enough to be freed before the garbage collector looks at them

Chunk = tuple[Sequence[int], Sequence[list[str]]]  # some rows' line numbers, and their cells


@dataclass(frozen=True, eq=False)
class Table:
    group: Group
    header: list[str]  # empty if there is none
    sample: list[list[str]]  # the first data rows that are not empty, all as wide as the widest
    is_list: bool
    titles: list[Row]  # above the header
    start: int  # the number of rows before the data

    @property
    def width(self) -> int:
        return len(self.sample[0])

    def chunks(self, name_column: int, *, with_blanks: bool = False) -> Iterator[Chunk]:
        """The data rows, padded to the table's width. `with_blanks`, a list's empty lines too."""
        rows, width = islice(self.group.rows(), self.start, None), self.width
        blanks = 0  # that are rows if anything follows them
        while chunk := list(islice(rows, _CHUNK_ROWS)):
            lines, cells = zip(*chunk, strict=True)
            # As a rule all are whole, and `map` finds that out without a loop in Python.
            is_whole = min(map(len, cells)) >= width
            if not blanks and is_whole and all(map(str.strip, map(itemgetter(name_column), cells))):
                yield lines, cells
                continue
            if not "".join(chain.from_iterable(cells)).strip():
                blanks += len(cells) if with_blanks and self.is_list else 0
                continue
            kept: list[Row] = []
            for line, row in chunk:
                if not "".join(row).strip():
                    blanks += 1 if with_blanks and self.is_list else 0
                    continue
                if blanks:
                    yield from _as_chunks(kept)
                    yield from (([line], [[""] * width]) for _ in range(blanks))
                    kept, blanks = [], 0
                kept.append((line, row + [""] * (width - len(row))))
            yield from _as_chunks(kept)


def _as_chunks(rows: list[Row]) -> list[Chunk]:
    return [([line for line, _ in rows], [cells for _, cells in rows])] if rows else []


def find_table(group: Group, typed: Set[str]) -> Table | None:
    """None if it has no data. `typed` has the headers by which the user chose columns."""
    numbered = ((index, row) for index, row in enumerate(group.rows()) if "".join(row[1]).strip())
    top = dict(islice(numbered, _SAMPLE_ROWS))
    cells = {index: row for index, (_, row) in top.items()}

    header, start, header_index = group.header or [], 0, None
    if group.header is None and cells:
        header_index = find_header(cells, typed)
        header = [] if header_index is None else [cell.strip() for cell in cells[header_index]]
        start = first_data_row(cells) if header_index is None else header_index + 1
    sample = [row for index, row in cells.items() if index >= start]
    if not sample:
        return None

    width = max(len(header), min(max(map(len, sample)), _MOST_COLUMNS_WITHOUT_HEADER))
    return Table(
        group=group,
        header=header,
        sample=[row[:width] + [""] * (width - len(row)) for row in sample],
        is_list=len(filled(header)) <= 1 and usual_width(sample) == 1,
        titles=[row for index, row in top.items() if index < start and index != header_index],
        start=start,
    )

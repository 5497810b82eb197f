"""The table inside a grid: its header and its data rows, without the titles and footnotes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, dropwhile

from namignizer.data_utils.formats.groups import Grid, Row, filled
from namignizer.data_utils.tables.header_row import find_header, first_data_row, usual_width
from namignizer.data_utils.values import is_number
from namignizer.errors import NoRowsError
from namignizer.model.alphabet import is_spelled_as_name, normalise

_SAMPLE_ROWS = 1000  # what the layout is judged by
_MOST_COLUMNS_WITHOUT_HEADER = 200  # so that one row of commas cannot widen all the others


@dataclass
class Table:
    header: list[str]  # empty if there is none
    sample: list[list[str]]  # the first data rows that are not empty, all as wide as the widest
    is_list: bool
    body: Iterator[Row]
    notes: list[Row] = field(default_factory=list)  # above the data, and once it is read, below

    @property
    def width(self) -> int:
        return len(self.sample[0])

    def rows(self, name_column: int) -> Iterator[Row]:
        """Every data row, padded to the table's width. In a list an empty line is a row too."""
        width = self.width
        tail: list[Row] = []  # from an empty row on: footnotes, unless more data follows
        for row in dropwhile(lambda row: not (self.is_list or filled(row[1])), self.body):
            cells = row[1]
            if len(cells) < width:
                cells += [""] * (width - len(cells))
            if not tail and cells[name_column].strip():
                yield row
            elif not filled(cells) or (tail and self._is_footnote(cells, name_column)):
                tail.append(row)
            else:
                yield from (held for held in tail if self.is_list or filled(held[1]))
                tail.clear()
                yield row
        self.notes += [held for held in tail if filled(held[1])]

    def _is_footnote(self, cells: list[str], name_column: int) -> bool:
        text = filled(cells)
        if self.is_list or len(text) > 2 or is_spelled_as_name(normalise(cells[name_column])):
            return False
        return not any(map(is_number, text)) and (len(text) == 1 or " " in text[0])


def find_table(grid: Grid, name_header: str | None = None) -> Table:
    head, filled_rows = [], []
    for row in grid.rows:
        head.append(row)
        if filled(row[1]):
            filled_rows.append(len(head) - 1)
        if len(filled_rows) == _SAMPLE_ROWS:
            break
    cells = {index: head[index][1] for index in filled_rows}

    header, start = grid.header or [], 0
    if grid.header is None and cells:
        header_index = find_header(cells, name_header)
        header = [] if header_index is None else [cell.strip() for cell in cells[header_index]]
        start = first_data_row(cells) if header_index is None else header_index + 1
    sample = [row for index, row in cells.items() if index >= start]
    if not sample:
        raise NoRowsError("it holds no names" + (", only a header" if header else ""))

    width = max(len(header), min(max(map(len, sample)), _MOST_COLUMNS_WITHOUT_HEADER))
    return Table(
        header=header,
        sample=[row[:width] + [""] * (width - len(row)) for row in sample],
        is_list=len(filled(header)) <= 1 and usual_width(sample) == 1,
        body=chain(head[start:], grid.rows),
        notes=[head[index] for index in cells if index < start - bool(header)],
    )

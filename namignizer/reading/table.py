"""The table inside a grid: its header and its data rows, without the titles and footnotes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, dropwhile, pairwise

from namignizer.alphabet import is_spelled_as_name, normalise
from namignizer.errors import NoRowsError
from namignizer.reading.grid import Grid, Row
from namignizer.reading.headers import Role, header_words, is_name_header, roles_of
from namignizer.reading.values import is_number, is_suppressed, is_year

SAMPLE_ROWS = 1000  # what the layout is judged by
_HEADER_WITHIN = 30  # rows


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
        for row in dropwhile(lambda row: not (self.is_list or _filled(row[1])), self.body):
            cells = row[1]
            if len(cells) < width:
                cells += [""] * (width - len(cells))
            if not tail and cells[name_column].strip():
                yield row
            elif not _filled(cells) or (tail and self._is_footnote(cells, name_column)):
                tail.append(row)
            else:
                yield from (held for held in tail if self.is_list or _filled(held[1]))
                tail.clear()
                yield row
        self.notes += [held for held in tail if _filled(held[1])]

    def _is_footnote(self, cells: list[str], name_column: int) -> bool:
        filled = _filled(cells)
        if self.is_list or len(filled) > 2 or is_spelled_as_name(normalise(cells[name_column])):
            return False
        return not any(map(is_number, filled)) and (len(filled) == 1 or " " in filled[0])


def find_table(grid: Grid, name_header: str | None = None) -> Table:
    """`name_header` is the user's word for the column of names, if they gave one."""
    head, filled_rows = [], []
    for row in grid.rows:
        head.append(row)
        if _filled(row[1]):
            filled_rows.append(len(head) - 1)
        if len(filled_rows) == SAMPLE_ROWS:
            break
    cells = {index: head[index][1] for index in filled_rows}

    header, start = grid.header or [], 0
    if grid.header is None and cells:
        header_index = _find_header(cells, name_header)
        header = [] if header_index is None else [cell.strip() for cell in cells[header_index]]
        start = _after_titles(cells) if header_index is None else header_index + 1
    sample = [row for index, row in cells.items() if index >= start]
    if not sample:
        raise NoRowsError("it holds no names" + (", only a header" if header else ""))

    width = max(map(len, [header, *sample]))
    return Table(
        header=header,
        sample=[row + [""] * (width - len(row)) for row in sample],
        is_list=len(_filled(header)) <= 1 and _usual_width(sample) == 1,
        body=chain(head[start:], grid.rows),
        notes=[head[index] for index in cells if index < start - bool(header)],
    )


def _find_header(rows: dict[int, list[str]], name_header: str | None) -> int | None:
    top = dict(list(rows.items())[:_HEADER_WITHIN])

    def heads_names(cell: str) -> bool:
        return is_name_header(cell) or cell.strip().casefold() == name_header

    wide = {index: row for index, row in top.items() if len(_filled(row)) > 1}
    named = [
        index
        for index, row in wide.items()
        if any(map(heads_names, row)) and not any(is_number(c) and not is_year(c) for c in row)
    ]
    if named:
        return max(named, key=lambda index: sum(bool(roles_of(cell)) for cell in wide[index]))
    if _usual_width(list(rows.values())) > 1:
        return _header_without_name_word(wide)

    titles_end = _after_titles(top)
    for index, row in top.items():  # a list: its header is its first line, titles apart
        cell = _filled(row)[0]
        is_thing = Role.THING in roles_of(cell) and Role.NAME not in roles_of(cell)
        if heads_names(cell) or (is_thing and cell.strip().isalpha()):
            following = _filled(top.get(index + 2, []))
            if not (index + 1 not in top and following and heads_names(following[0])):
                return index
        elif index >= titles_end and not _is_set_apart(index, top):
            break
    return None


def _header_without_name_word(wide: dict[int, list[str]]) -> int | None:
    """The last row of words above the numbers, or a first row with a known header word."""
    indexes = list(wide)
    for above, below in pairwise(indexes):
        if any(is_number(cell) and not is_year(cell) for cell in wide[above]):
            break
        for word, value in zip(wide[above], wide[below], strict=False):
            is_word = any(map(str.isalpha, word)) and not (is_suppressed(word) or is_number(word))
            if is_word and is_number(value):
                return above
    if indexes and any(len(cell) > 2 and roles_of(cell) for cell in wide[indexes[0]]):
        return None if any(map(is_number, wide[indexes[0]])) else indexes[0]
    return None


def _is_set_apart(index: int, rows: dict[int, list[str]]) -> bool:
    """Whether a line of several words is in a short opening block that an empty row closes."""
    block_ends = any(after not in rows for after in range(index + 1, min(index + 6, max(rows))))
    return block_ends and len(" ".join(_filled(rows[index])).split()) > 1


def _after_titles(rows: dict[int, list[str]]) -> int:
    """Where the data starts when no header says so."""
    is_table, start = _usual_width(list(rows.values())) > 1, 0
    for index, row in rows.items():
        text = " ".join(_filled(row))
        if is_table:
            is_title = len(_filled(row)) == 1 and (" " in text or index + 1 not in rows)
        else:
            is_title = "names" in header_words(text) and _is_set_apart(index, rows)
        if not is_title:
            break
        start = index + 1
    while start and start not in rows and start < max(rows):
        start += 1
    return start


def _usual_width(rows: list[list[str]]) -> int:
    """The most common number of filled cells. Titles are narrow, so a tie goes to the wider."""
    widths = Counter(len(_filled(row)) for row in rows)
    return max(widths, key=lambda width: (widths[width], width))


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell.strip()]

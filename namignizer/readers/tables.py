"""The table in a group: its titles, its header, and every row below that.

`Rows` holds the first rows that are not empty, by index, so a missing index is an empty row.
"""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import islice, pairwise
from operator import itemgetter

from namignizer.errors import DataError, Question, phrase, quote
from namignizer.model.labels import is_year
from namignizer.readers import cells
from namignizer.readers.cells import filled, gender_in, header_clues, is_number, words_of
from namignizer.readers.grids import MAX_COLUMNS, TOO_WIDE
from namignizer.readers.groups import Group, Row

_SAMPLE_ROWS = 1000  # the guesses look at no more, so that a long file is no slower
_HEADER_WITHIN, _LONGEST_TITLE = 30, 5  # rows; anything further down, or longer, is data
_MOST_COLUMNS_WITHOUT_HEADER = 200  # so that one row of commas cannot widen all the others
_CHUNK_ROWS = 128  # few enough to be freed before the garbage collector looks at them

Rows = dict[int, list[str]]


@dataclass(frozen=True, eq=False)
class Table:
    group: Group
    header: list[str]  # empty if there is none
    sample: list[list[str]]  # the first data rows that are not empty, all as wide as the widest
    titles: list[Row]  # above the header
    start: int  # the number of rows before the data

    @property
    def width(self) -> int:
        return len(self.sample[0])

    @property
    def is_list(self) -> bool:
        return len(filled(self.header)) <= 1 and _usual_width(self.sample) == 1

    @property
    def gender(self) -> str | None:
        """The one that its sheet, its heading or a title above it names."""
        titles = [*self.group.path, *(" ".join(row) for _, row in self.titles)]
        return next(filter(None, map(gender_in, reversed(titles))), None)

    def chunks(self, name_column: int, *, with_blanks: bool = False) -> Iterator[Sequence[Row]]:
        """Yield the data rows, padded to one width. `with_blanks` keeps a list's empty lines."""
        rows, width = islice(self.group.rows(), self.start, None), self.width
        blanks, with_blanks = range(0), with_blanks and self.is_list  # rows, if anything follows
        while chunk := list(islice(rows, _CHUNK_ROWS)):
            own = list(map(itemgetter(1), chunk))
            # As a rule all are whole, and `map` finds that out without a loop in Python.
            is_whole = not blanks and min(map(len, own)) >= width
            if is_whole and all(map(str.strip, map(itemgetter(name_column), own))):
                yield chunk
                continue
            for number, row in chunk:
                if "".join(row).strip():
                    yield from ([(blank, [""] * width)] for blank in blanks)
                    yield [(number, row + [""] * (width - len(row)))]
                    blanks = range(0)
                elif with_blanks:
                    blanks = range(blanks.start or number, number + 1)


def find_table(group: Group, header_row: int | None, chosen: Set[str]) -> Table | None:
    """The group's table, or None if it has no data. `chosen` has the headers that a user gave."""
    numbered = ((index, row) for index, row in enumerate(group.rows()) if "".join(row[1]).strip())
    top = dict(islice(numbered, _SAMPLE_ROWS + (header_row or 0)))
    rows = {index: row for index, (_, row) in top.items()}
    if any(len(row) > MAX_COLUMNS for row in rows.values()):
        raise DataError(TOO_WIDE)

    header, start, at = group.header or [], 0, None
    if group.header is None and rows and header_row != 0:
        at = header_row - 1 if header_row else _find_header(rows, chosen)
        header = [] if at is None else [cell.strip() for cell in rows.get(at, [])]
        start = _first_data_row(rows) if at is None else at + 1
    sample = [row for index, row in rows.items() if index >= start]
    if not sample:
        return None
    width = max(len(header), min(max(map(len, sample)), _MOST_COLUMNS_WITHOUT_HEADER))
    titles = [row for index, row in top.items() if index < start and index != at]
    return Table(group, header, [(row + [""] * width)[:width] for row in sample], titles, start)


def _find_header(rows: Rows, chosen: Set[str]) -> int | None:
    top, width = dict(islice(rows.items(), _HEADER_WITHIN)), _usual_width(list(rows.values()))
    wide = [index for index, row in top.items() if len(filled(row)) > 1]
    if width == 1 and not any(header_clues(top[index], chosen) for index in wide):
        return _header_of_list(top, chosen)
    clues = {
        index: header_clues(row, chosen) for index, row in top.items() if not _has_figures(row)
    }
    likely = [index for index in clues if clues[index] and len(top[index]) >= min(width, 2)]
    under_titles = [index for index in likely if _is_under_titles(index, top, clues[index])]
    best = max(under_titles, key=lambda index: (index in wide, clues[index]), default=None)
    if best in wide:
        return best
    if wide and _heads_numbers(wide[0], top):
        return wide[0]
    doubtful = next((index for index in likely if clues[index] > 1), None)
    if best is not None or doubtful is None:
        return best if best is not None and best + 1 in top else None
    if not chosen.isdisjoint(cell.strip().casefold() for cell in top[doubtful]):
        return doubtful
    number, first = str(doubtful + 1), quote(filled(top[doubtful])[0])
    problem = f"row {number} looks like a header ({first}), and the rows above it like data"
    advice = phrase(
        "If those are titles, give `header_row` {}; if not, give `header_row` 0", number
    )
    choices = {number: f"row {number} is the header", "0": "there is no header"}
    raise Question(phrase("{}. {}", problem, advice), problem, choices)


def _is_under_titles(index: int, rows: Rows, clues: int) -> bool:
    """Whether the rows above are titles: narrower, or else set apart and unlike the data."""
    width = max(len(filled(rows[index])), 2)
    wide = [above for above in rows if above < index and len(filled(rows[above])) >= width]
    if not wide:
        return not any(_has_figures(rows[above][1:]) for above in rows if above < index)
    shapes = {at: [(_has_figures([c]), "@" in c) for c in filled(rows[at])] for at in rows}
    is_set_apart = any(between not in rows for between in range(wide[-1], index))
    is_unlike = all(shapes[a] != shapes[below] for a in wide for below in rows if below > index)
    return clues > 1 and is_set_apart and is_unlike and len(wide) <= _LONGEST_TITLE


def _heads_numbers(index: int, rows: Rows) -> bool:
    """Whether a row has a word above a column of numbers, or a run of years above others."""
    row, below = rows[index], [rows[after] for after in rows if after > index]
    if _has_figures(row) or not below:
        return False
    years = [int(cell.strip()[:4]) for cell in row if is_year(cell)]
    if len(years) > 1 and not any(map(is_year, below[0])):
        return all(0 < abs(after - before) <= 10 for before, after in pairwise(years))
    return any(
        sum(map(is_number, column)) > len(column) / 2
        for cell, *column in zip(row, *below, strict=False)
        if any(map(str.isalpha, cell)) and not cells.is_suppressed(cell) and cell not in column
    )


def _header_of_list(rows: Rows, chosen: Set[str]) -> int | None:
    """Find a list's header. It is on the first line or under a title, and never under a name."""
    header, texts = None, {index: filled(row)[0].strip() for index, row in rows.items()}
    has_long_names = sum(" " in text for text in texts.values()) > len(texts) / 2
    for index, text in texts.items():
        is_named = cells.is_header(text) and cells.NAME in cells.roles_of(text)
        is_a_thing = header is None and text.isalpha() and cells.THING in cells.roles_of(text)
        if is_named or is_a_thing or text.casefold() in chosen:
            header = index
            if index + 1 in rows:  # else it may be a title such as "Baby names", above "Name"
                break
        elif (
            header is not None
            or " " not in text
            or (has_long_names and text.istitle() and not _is_set_apart(index, rows))
        ):
            break
    return header


def _first_data_row(rows: Rows) -> int:
    """Where the data starts when there is no header."""
    is_table = _usual_width(list(rows.values())) > 1
    for index, row in rows.items():
        text = " ".join(filled(row))
        if is_table:
            is_title = len(filled(row)) == 1 and (" " in text or index + 1 not in rows)
        else:  # "Mary Ann" may be a name, however it is set apart
            is_title = "names" in words_of(text) and " " in text and _is_set_apart(index, rows)
        if not is_title:
            return 0 if index == min(rows) else index  # a list's first rows may be blanks
    return 0


def _usual_width(rows: Sequence[list[str]]) -> int:
    """The usual number of filled cells. Uneven columns all start at the top."""
    widths = [len(filled(row)) for row in rows]
    counts = Counter(widths)
    return max(max(counts, key=lambda width: (counts[width], width)), min(widths[:3]))


def _has_figures(row: list[str]) -> bool:
    """Whether a row has numbers other than years, which may well head columns."""
    return any(is_number(cell) and not is_year(cell) for cell in row)


def _is_set_apart(index: int, rows: Rows) -> bool:
    return any(at not in rows for at in range(index, min(index + 1 + _LONGEST_TITLE, max(rows))))

"""Which row is the header, and which rows above the data are titles.

`Rows` holds the first rows that are not empty, by index, so a missing index is an empty row.
"""

from collections import Counter
from collections.abc import Iterable, Set
from itertools import islice, pairwise

from namignizer.data_utils.formats.groups import filled
from namignizer.data_utils.headers import (
    Role,
    gender_in,
    header_words,
    is_header,
    is_name_header,
    roles_of,
)
from namignizer.data_utils.values import is_number, is_suppressed
from namignizer.errors import DataError, quote
from namignizer.model.labels import is_year

Rows = dict[int, list[str]]
_HEADER_WITHIN = 30  # rows
_LONGEST_TITLE = 5  # rows


def find_header(rows: Rows, typed: Set[str]) -> int | None:
    """`typed` has the headers by which the user chose columns, in lower case."""
    top = dict(islice(rows.items(), _HEADER_WITHIN))
    width = usual_width(rows.values())
    if width == 1 and not any(len(filled(row)) > 1 and _signs(row, typed) for row in top.values()):
        return _header_of_list(top, typed)

    signs = {index: _signs(row, typed) for index, row in top.items() if not _has_figures(row)}
    likely = [index for index in signs if signs[index] and len(top[index]) >= min(width, 2)]
    under_titles = [index for index in likely if _is_under_titles(index, top, signs[index])]
    best = max(under_titles, key=lambda i: (len(filled(top[i])) > 1, signs[i]), default=None)
    first = next((index for index, row in top.items() if len(filled(row)) > 1), None)
    if best is not None and len(filled(top[best])) > 1:
        return best
    if first is not None and _heads_numbers(first, top):
        return first
    for index in [index for index in likely if signs[index] > 1 and best is None][:1]:
        if typed.isdisjoint(cell.strip().casefold() for cell in top[index]):
            raise DataError.of(
                "row {} looks like a header, and the rows above it like data. Delete those, or if "
                "they are titles, give `name_column` {}",
                index + 1,
                quote(filled(top[index])[0]),
            )
        return index
    return best if best is not None and best + 1 in top else None


def _signs(row: list[str], typed: Set[str]) -> int:
    """How many of its cells are words that head a column."""
    signs = sum(is_header(cell) or cell.strip().casefold() in typed for cell in row[:200])
    genders = {gender_in(cell) for cell in row[:200] if len(cell) > 2} - {None}
    return max(signs, len(genders) - 1)  # one gender may be a person's, but not both


def _is_under_titles(index: int, rows: Rows, signs: int) -> bool:
    """Titles are narrower than the header, or else set apart from it and unlike the data."""
    width = len(filled(rows[index]))
    wide = [above for above in rows if above < index and len(filled(rows[above])) >= max(width, 2)]
    if not wide:
        return all(not _has_figures(rows[above][1:]) for above in rows if above < index)
    is_set_apart = any(between not in rows for between in range(wide[-1], index))
    below = [_shape(rows[after]) for after in rows if after > index]
    is_unlike = all(_shape(rows[above]) not in below for above in wide)
    return signs > 1 and is_set_apart and is_unlike and len(wide) <= _LONGEST_TITLE


def _shape(row: list[str]) -> list[tuple[bool, bool]]:
    return [(_has_figures([cell]), "@" in cell) for cell in filled(row)]


def _heads_numbers(index: int, rows: Rows) -> bool:
    """Whether a row has a word above a column of numbers, or a run of years above others."""
    row, below = rows[index], [cells for after, cells in rows.items() if after > index]
    if _has_figures(row) or not below:
        return False
    years = [int(cell.strip()[:4]) for cell in row if is_year(cell)]
    if len(years) > 1 and not any(map(is_year, below[0])):
        return all(0 < abs(after - before) <= 10 for before, after in pairwise(years))
    for cell, *column in zip(row, *below, strict=False):
        is_word = any(map(str.isalpha, cell)) and not is_suppressed(cell) and cell not in column
        if is_word and sum(map(is_number, column)) > len(column) / 2:
            return True
    return False


def _header_of_list(rows: Rows, typed: Set[str]) -> int | None:
    """It is on the first line, or under a title, but never under a name."""
    header = None
    for index, row in rows.items():
        cell = filled(row)[0].strip()
        is_named = is_name_header(cell) or cell.casefold() in typed
        if is_named or (header is None and cell.isalpha() and Role.THING in roles_of(cell)):
            header = index
            if index + 1 in rows:  # else it may be a title such as "Baby names", above "Name"
                break
        elif header is not None or not _is_title_of_list(index, rows):
            break
    return header


def first_data_row(rows: Rows) -> int:
    """Where the data starts when there is no header."""
    is_table = usual_width(rows.values()) > 1
    for index, row in rows.items():
        text = " ".join(filled(row))
        if is_table:
            is_title = len(filled(row)) == 1 and (" " in text or index + 1 not in rows)
        else:  # "Mary Ann" may be a name, however it is set apart
            is_title = "names" in header_words(text) and _is_title_of_list(index, rows)
        if not is_title:
            return 0 if index == min(rows) else index  # a list's first rows may be blanks
    return 0


def usual_width(rows: Iterable[list[str]]) -> int:
    """The most common number of filled cells. Titles are narrow, so a tie goes to the wider."""
    widths = Counter(len(filled(row)) for row in rows)
    return max(widths, key=lambda width: (widths[width], width))


def _has_figures(row: list[str]) -> bool:
    """Years do not count: a table may have a column for each."""
    return any(is_number(cell) and not is_year(cell) for cell in row)


def _is_title_of_list(index: int, rows: Rows) -> bool:
    """Whether a line has several words, and an empty row follows it closely."""
    below = range(index + 1, min(index + 1 + _LONGEST_TITLE, max(rows)))
    return len(filled(rows[index])[0].split()) > 1 and any(after not in rows for after in below)

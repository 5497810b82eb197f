"""Which row is the header, and which rows above the data are titles.

`Rows` holds the first rows that are not empty, by index, so a missing index is an empty row.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import islice, pairwise

from namignizer.data_utils.formats.groups import filled
from namignizer.data_utils.headers import Role, header_words, is_name_header, roles_of
from namignizer.data_utils.values import is_number, is_suppressed
from namignizer.model.labels.decade import is_year

Rows = dict[int, list[str]]
_HEADER_WITHIN = 30  # rows
_LONGEST_TITLE = 5  # rows


def find_header(rows: Rows, name_header: str | None) -> int | None:
    """`name_header` is the user's word for the column of names, if they gave one."""
    top = dict(islice(rows.items(), _HEADER_WITHIN))
    wide = {index: row for index, row in top.items() if len(filled(row)) > 1}
    named = [
        index
        for index, row in top.items()
        if any(is_name_header(cell) or cell.strip().casefold() == name_header for cell in row)
        and not _has_figures(row)
    ]
    if in_table := [index for index in named if index in wide]:
        return max(in_table, key=lambda index: sum(bool(roles_of(cell)) for cell in wide[index]))
    if usual_width(rows.values()) > 1:
        return _header_with_no_word_for_name(wide)

    header = None  # a list's is on its first line, or under a title, but never under a name
    for index, row in top.items():
        if index in named or (header is None and _heads_things(filled(row)[0])):
            header = index
            if index + 1 in top:  # else it may be a title such as "Baby names", above "Name"
                break
        elif header is not None or not _is_title_of_list(index, top):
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


def _header_with_no_word_for_name(wide: Rows) -> int | None:
    """The row with a word above a number, or else a first row with another header word."""
    for above, below in pairwise(wide):
        if _has_figures(wide[above]):
            break
        if any(map(_heads_numbers, wide[above], wide[below])):
            return above
    for index, row in islice(wide.items(), 1):
        if any(len(cell) > 2 and roles_of(cell) for cell in row) and not any(map(is_number, row)):
            return index
    return None


def _has_figures(row: list[str]) -> bool:
    """Years do not count: a table may have a column for each."""
    return any(is_number(cell) and not is_year(cell) for cell in row)


def _heads_numbers(cell: str, below: str) -> bool:
    is_word = any(map(str.isalpha, cell)) and not (is_suppressed(cell) or is_number(cell))
    return is_word and is_number(below)


def _heads_things(cell: str) -> bool:
    return cell.strip().isalpha() and Role.THING in roles_of(cell)


def _is_title_of_list(index: int, rows: Rows) -> bool:
    """Whether a line has several words, and an empty row follows it closely."""
    below = range(index + 1, min(index + 1 + _LONGEST_TITLE, max(rows)))
    return len(filled(rows[index])[0].split()) > 1 and any(after not in rows for after in below)

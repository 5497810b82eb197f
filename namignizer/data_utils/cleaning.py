"""One file's rows as names, counts and labels, with an account of each row that is skipped.

A big table repeats a few values many times, so each distinct cell is parsed once.
"""

import math
import re
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice

import numpy as np

from namignizer.alphabet import MAX_NAME_LENGTH, is_spelled_as_name, normalise, to_ascii
from namignizer.errors import DataError, quote
from namignizer.labels import GENDERS, HIDDEN
from namignizer.reading import values
from namignizer.reading.columns import Column
from namignizer.reading.grid import Row
from namignizer.reading.name_file import NameFile

MOST_SKIPPED = 0.25  # beyond this share of rows, the file is probably being misread
_CHUNK_ROWS = 128  # few enough to be freed before the garbage collector looks at them
_AGGREGATE = re.compile(
    r"_.*|(grand |sub-?)?(totals?|totale|totaal|totalt|totaux|gesamt|insgesamt|summe|zusammen):?"
    r"|(total|all|all other|other) (names|births|babies|girls|boys)|others|autres|otros|sonstige"
)
# Suma, Alle and Other are names too, so these are totals only where they top the counts.
_MAYBE_AGGREGATE = frozenset({"sum", "suma", "summa", "somme", "all", "alle", "other"})
_TOTAL = "a total, not a name"


@dataclass(frozen=True)
class CleanRows:
    spellings: list[str]
    spelling_index: np.ndarray  # [rows]
    counts: np.ndarray  # [rows]
    genders: np.ndarray  # [rows]: 0, or a place in GENDERS from 1
    decades: np.ndarray  # [rows]: 0, or such as 1920
    notes: list[str]


@dataclass(frozen=True)
class _Cells:
    """A column as its distinct cells, and each row's place among them."""

    distinct: list[str]
    index: np.ndarray

    def per_row(self, parsed: Sequence[object]) -> np.ndarray:
        return np.array(parsed)[self.index]


class _Account:
    """Which rows are still kept, and what to tell the user about the others."""

    def __init__(self, lines: np.ndarray) -> None:
        self.lines = lines
        self.kept = np.ones(len(lines), bool)
        self.notes: list[str] = []
        self.faults: list[tuple[int, str]] = []

    def mention(self, what: str, rows: np.ndarray, cells: _Cells) -> str:
        found = np.flatnonzero(rows & self.kept)
        if not len(found):
            return ""
        examples = [(self.lines[row], cells.distinct[cells.index[row]]) for row in found[:3]]
        self.notes.append(_note(what, len(found), examples))
        return self.notes[-1]

    def skip(self, cells: _Cells, reasons: Sequence[str]) -> None:
        """`reasons` has one for each distinct cell: empty if the cell is fine."""
        for reason in filter(None, dict.fromkeys(reasons)):
            rows = cells.per_row([own == reason for own in reasons]) & self.kept
            note = self.mention(f"Skipped, {reason}", rows, cells)
            self.kept &= ~rows
            if note and reason != _TOTAL:
                self.faults.append((rows.sum(), note))

    def refuse_if_misread(self) -> None:
        skipped = sum(rows for rows, _ in self.faults)
        if not self.kept.any() or skipped > max(3, MOST_SKIPPED * len(self.kept)):
            worst = max(self.faults)[1] if self.faults else self.notes[0]
            raise DataError(
                f"{(~self.kept).sum():,} of its {len(self.kept):,} rows cannot be used. {worst}. "
                "Check the file, or give --name-column, --count-column or --encoding"
            )


def clean_rows(
    file: NameFile,
    count: Column | None,
    gender: Column | None,
    year: Column | None,
    *,
    ascii: bool,
) -> CleanRows:
    wanted = [column.index for column in (file.name_column, count, gender, year) if column]
    lines, cells = _collect(_data_rows(file, count), wanted)
    account, names = _Account(lines), cells[file.name_column.index]

    spellings = [normalise(cell).lstrip("•*- ").rstrip("*†- ") for cell in names.distinct]
    # Name is a name too. Where there are counts, a repeated header shows by having none.
    header = "" if count else normalise(file.name_column.header)
    reasons = [_reason_to_skip(spelling, header) for spelling in spellings]
    if ascii:
        spellings = [s if why else to_ascii(s) for s, why in zip(spellings, reasons, strict=True)]
        reasons = [why or _reason_to_skip(s, "") for s, why in zip(spellings, reasons, strict=True)]
    account.skip(names, reasons)
    counts = _counts(cells[count.index], account) if count else np.ones(len(lines))
    if count and account.kept.any():
        top = spellings[names.index[(counts * account.kept).argmax()]]
        if top in _MAYBE_AGGREGATE:
            account.skip(names, [_TOTAL * (spelling == top) for spelling in spellings])
    account.refuse_if_misread()

    genders = decades = np.full(len(lines), HIDDEN)
    if gender:
        words = values.parse_genders(cells[gender.index].distinct, gender.header)
        places = [GENDERS.index(word) + 1 if word else HIDDEN for word in words]
        genders = cells[gender.index].per_row(places)
        account.mention("Kept with no gender", genders == HIDDEN, cells[gender.index])
    if year:
        parsed = [values.parse_decade(cell) or HIDDEN for cell in cells[year.index].distinct]
        decades = cells[year.index].per_row(parsed)
        account.mention("Kept with no year", decades == HIDDEN, cells[year.index])
    if outside := file.table.notes:
        examples = [(line, next(filter(str.strip, row))) for line, row in outside[:3]]
        account.notes.append(_note("Skipped, a title or footnote", len(outside), examples))

    kept = account.kept
    return CleanRows(
        spellings, names.index[kept], counts[kept], genders[kept], decades[kept], account.notes
    )


def _data_rows(file: NameFile, count: Column | None) -> Iterator[Row]:
    table = file.table
    if table.is_list:  # its empty lines are rows only to a scorer
        return (row for row in file.rows() if any(map(str.strip, row[1])))
    if count and 0 < len(table.header) < table.width:
        return _refusing_split_counts(file.rows(), count.index, len(table.header))
    return file.rows()


def _refusing_split_counts(rows: Iterator[Row], count: int, header_width: int) -> Iterator[Row]:
    """Without quotes, 7,065 is two cells, and the count would be read as 7."""
    for line, cells in rows:
        if any(cells[header_width:]) and re.match(r"\d{1,3},\d{3}(,|$)", ",".join(cells[count:])):
            raise DataError(
                f"line {line} has more cells than the header. Put quotes around a count that "
                "holds a comma"
            )
        yield line, cells


def _collect(rows: Iterator[Row], wanted: Sequence[int]) -> tuple[np.ndarray, dict[int, _Cells]]:
    places: dict[int, dict[str, int]] = {column: defaultdict(count().__next__) for column in wanted}
    indexes: dict[int, list[int]] = {column: [] for column in wanted}
    lines = array("i")
    while chunk := list(islice(rows, _CHUNK_ROWS)):  # `zip` and `map` loop over the rows in C
        numbers, cells = zip(*chunk, strict=True)
        lines.fromlist(list(numbers))
        columns = list(zip(*cells, strict=False))
        for column, place_of in places.items():
            indexes[column] += map(place_of.__getitem__, columns[column])
    if not lines:
        raise DataError("it holds no names")
    return np.array(lines), {
        column: _Cells(list(places[column]), np.fromiter(indexes[column], np.int32, len(lines)))
        for column in places
    }


def _reason_to_skip(spelling: str, header: str) -> str:
    if not spelling:
        return "no name"
    if len(spelling) > MAX_NAME_LENGTH:
        return f"longer than the limit of {MAX_NAME_LENGTH} letters"
    if _AGGREGATE.fullmatch(spelling):
        return _TOTAL
    if spelling == header:
        return "the header again"
    return "" if is_spelled_as_name(spelling) else "digits or symbols in the name"


def _counts(cells: _Cells, account: _Account) -> np.ndarray:
    numbers = values.parse_numbers(cells.distinct)
    suppressed = [values.is_suppressed(cell) for cell in cells.distinct]
    # A suppressed count is small, but the name is real.
    smallest = min([1.0, *(number for number in numbers if number and number > 0)])
    numbers = [smallest if hidden else n for n, hidden in zip(numbers, suppressed, strict=True)]
    account.skip(cells, [_fault_in_count(number) for number in numbers])
    account.mention(f"Suppressed count, taken as {smallest:g}", cells.per_row(suppressed), cells)
    return cells.per_row([n if n and math.isfinite(n) else 0.0 for n in numbers])


def _fault_in_count(number: float | None) -> str:
    if number is None:
        return "the count is missing or not a number"
    if not math.isfinite(number):
        return "the count is not finite"
    return "" if number > 0 else "the count is negative" if number else "the count is 0"


def _note(what: str, rows: int, examples: Sequence[tuple[int, str]]) -> str:
    shown = ", ".join(f"line {line} {quote(cell, 30)}" for line, cell in examples)
    return f"{what}: {rows:,} row{'s' * (rows > 1)} ({shown}{', …' * (rows > len(examples))})"

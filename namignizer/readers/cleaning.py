"""One column's rows as names, counts and labels, without those that are not fit to train on."""

import math
import re
from array import array
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, count
from typing import NamedTuple

import numpy as np

from namignizer import alphabet
from namignizer.alphabet import MAX_NAME_LENGTH, normalise
from namignizer.errors import DataError, joined, keyword, phrase
from namignizer.model.capitals import has_own_capitals
from namignizer.model.labels import Gender, Label
from namignizer.readers import cells as texts
from namignizer.readers.columns import Column
from namignizer.readers.row_log import Categorical, RowLog
from namignizer.readers.tables import Table

_AGGREGATE = re.compile(
    r"_.*|(grand |sub-?)?(totals?|totale|totaal|totalt|totaux|gesamt|insgesamt|summe|zusammen):?"
    r"|(total|all|all other|other) (names|births|babies|girls|boys)|others|autres|otros|sonstige"
)
# Suma, Alle and Other are names too, so these are totals only where they top the counts.
_MAYBE_AGGREGATE = frozenset({"sum", "suma", "summa", "somme", "all", "alle", "other"})
_TOTAL, _SENTENCE, _HEADING = "a total, not a name", "a sentence", "a heading"
_SPLIT_COUNT = re.compile(r"\d{1,3},\d{3}(,|$)")
_GARBLED = re.compile("[Â-Ñ][^ -~]")  # the wrong encoding turns José into JosÃ©
_MOST_STATISTICS = 12  # a column that says if a row is a count or a rank has few values


@dataclass(frozen=True, eq=False)
class Layout:
    """Where one column of names has its counts and labels."""

    table: Table
    name: Column
    count: Column | None
    labels: Mapping[Label, Column]
    unused: Sequence[Column]
    path: tuple[str, ...]
    is_alone: bool  # whether it is its table's only column of names


class CleanRows(NamedTuple):
    names: Categorical  # normalised
    counts: np.ndarray  # [rows]
    labels: dict[str, Categorical]  # by name: each row's value, or ""
    written: dict[str, str]  # by spelling, the names that have capitals of their own


def clean_rows(layout: Layout, log: RowLog, *, ascii: bool) -> CleanRows:
    count_column, is_list = layout.count, layout.table.is_list
    statistics = [c for c in layout.unused if c.is_text and len(set(c.values)) <= _MOST_STATISTICS]
    others = [*layout.labels.values(), *([count_column, *statistics] if count_column else [])]
    log.lines, cells = _gather(layout, [column.index for column in (layout.name, *others)])
    names = cells[layout.name.index]
    # A shorter column ends before the table does, and a footnote has no name.
    is_below = _trailing(names.per_row([not cell.strip() for cell in names.distinct]))
    log.kept = is_below & layout.is_alone
    log.mention("Left out, below the last name", is_below, names)
    log.kept = ~is_below
    log.rows += int(log.kept.sum())

    entries = [
        texts.name_and_note(cell) if is_list else (texts.given_name_first(cell), "")
        for cell in names.distinct
    ]
    forms = [alphabet.tidy(name).lstrip("•*- ").rstrip("*†-: ") for name, _ in entries]
    spellings, counts = alphabet.with_dotless_i(forms), np.ones(len(is_below))
    if count_column:
        counts = _counts(count_column, cells[count_column.index], names, log)
    _skip_other_than_names(layout, names, forms, log)
    if ascii:
        spellings = [alphabet.to_ascii(spelling) for spelling in spellings]
        log.skip("no name", names.per_row([not each for each in spellings]), names, "")
    if count_column and log.kept.any():
        for own in [cells[column.index] for column in statistics]:  # ranks may have rows too
            is_rank = own.per_row([texts.RANK in texts.roles_of(cell) for cell in own.distinct])
            if (log.kept & ~is_rank).any():
                log.skip("a rank or a share, not a count", is_rank, own)
        top = spellings[names.index_of_row[(counts * log.kept).argmax()]]
        if top in _MAYBE_AGGREGATE:
            log.skip(_TOTAL, names.per_row([each == top for each in spellings]), names)
    kept, labels = log.kept, {}
    log.rows_kept += int(kept.sum())

    for label, column in layout.labels.items():
        own = cells[column.index]
        meanings = [each or "" for each in label.read_column(own.distinct, column.header)]
        labels[label.name] = Categorical(meanings, own.index_of_row[kept])
        log.mention(f"Kept with no {label.word}", own.per_row([not m for m in meanings]), own)
    genders = [note and _gender_in(note) for _, note in entries]
    if any(genders):
        labels[Gender().name] = Categorical(genders, names.index_of_row[kept])
    has_note = [bool(note) and not own for (_, note), own in zip(entries, genders, strict=True)]
    log.mention("Kept without its note", names.per_row(has_note), names)
    written = {normalise(form): form for form in sorted(filter(has_own_capitals, forms))}
    kept_names = Categorical(spellings, names.index_of_row[kept])
    return CleanRows(kept_names, counts[kept], labels, written)


def _gather(layout: Layout, wanted: Sequence[int]) -> tuple[np.ndarray, dict[int, Categorical]]:
    """Read each row's number, and the wanted columns. `zip` and `map` keep the loops in C."""
    width, lines = len(layout.table.header) or layout.table.width, array("i")
    places: dict[int, dict[str, int]] = {column: defaultdict(count().__next__) for column in wanted}
    indexes: dict[int, list[int]] = {column: [] for column in wanted}
    for chunk in layout.table.chunks(layout.name.index):
        numbers, rows = zip(*chunk, strict=True)
        lines.extend(numbers)
        columns = list(zip(*rows, strict=False))
        for column, place_of in places.items():
            indexes[column] += map(place_of.__getitem__, columns[column])
        if layout.count and max(map(len, rows)) > width:
            for line, row in chunk:  # without quotes, 7,065 would be read as 7
                if any(row[width:]) and _SPLIT_COUNT.match(",".join(row[layout.count.index :])):
                    advice = "Put quotes around a count that holds a comma"
                    raise DataError(f"line {line} has more cells than the table has. {advice}")
    return np.array(lines), {c: Categorical(list(places[c]), np.array(indexes[c])) for c in places}


def _counts(column: Column, cells: Categorical, names: Categorical, log: RowLog) -> np.ndarray:
    numbers = texts.parse_numbers(cells.distinct)
    suppressed = [texts.is_suppressed(cell) for cell in cells.distinct]
    # A suppressed count is small, but the name is real.
    smallest = min([1.0, *(number for number in numbers if number and number > 0)])
    read = cells.per_row([math.nan if number is None else number for number in numbers])
    read[cells.per_row(suppressed)] = smallest

    lacking = np.unique(names.index_of_row[np.isnan(read)]).tolist()
    headings = [
        at
        for at in lacking
        if texts.heads_names(text := names.distinct[at]) or texts.is_header(text)
    ]
    log.skip(_HEADING, np.isnan(read) & np.isin(names.index_of_row, headings), names)
    if re.search(r"\b(1[89]|20)\d\d\b", column.header):
        log.skip(f"not given in {column.header}", np.isnan(read) | (read == 0), names)
    is_blank = cells.per_row([not cell.strip() for cell in cells.distinct])
    log.skip("no count, below the table", _trailing(is_blank), names)
    advice = phrase("Check the file, or give `count_column` ('none' if there is no count)")
    faults = {"missing or not a number": np.isnan(read), "not finite": np.isinf(read)}
    for fault, rows in (faults | {"negative": read < 0, "0": read == 0}).items():
        log.skip(f"the count is {fault}", rows, cells, advice)
    log.mention(f"Suppressed count, taken as {smallest:g}", cells.per_row(suppressed), cells)
    return np.where(log.kept, read, 0)


def _trailing(rows: np.ndarray) -> np.ndarray:
    """Of a mask of rows, keep only the unbroken run at its end."""
    return np.logical_and.accumulate(rows[::-1])[::-1]


def _gender_in(note: str) -> str:
    for piece in re.split(r"[,;:()\[\]]| - ", note):
        word = piece.strip(" .").lower()
        if word.isalpha() and (len(word) > 1 or word in "fmw") and Gender().meaning(word):
            return Gender().meaning(word) or ""
    return ""


def _skip_other_than_names(
    layout: Layout, names: Categorical, forms: list[str], log: RowLog
) -> None:
    # Name is a name too. Where there are counts, a repeated header shows by having none.
    first = forms[0] if layout.table.is_list and texts.is_name_header(forms[0]) else ""
    header = "" if layout.count else normalise(layout.name.header or first)
    reasons = [
        _reason_to_skip(form, cell, header, layout.table.is_list)
        for form, cell in zip(forms, names.distinct, strict=True)
    ]
    for reason in filter(None, dict.fromkeys(reasons)):
        own = [each == reason for each in reasons]
        is_fault = reason not in (_TOTAL, _HEADING, _SENTENCE)
        advice = _advice(layout, "".join(compress(forms, own))) if is_fault else None
        log.skip(reason, names.per_row(own), names, advice)


def _advice(layout: Layout, skipped: str) -> str:
    """What to do about the skipped names. It suggests only the options that could help."""
    options = [keyword("name_column")] if layout.table.width > 1 else []
    options += [keyword("encoding")] if _GARBLED.search(skipped) else []
    return phrase("Check the file, or give {}", joined(" or ", options)) if options else ""


def _reason_to_skip(form: str, cell: str, header: str, is_listed: bool) -> str:
    spelling = normalise(form)
    if not spelling:
        return "no name"
    if is_listed and " " in form and texts.is_sentence(form):
        return _SENTENCE
    if len(spelling) > MAX_NAME_LENGTH:
        return f"longer than the limit of {MAX_NAME_LENGTH} letters"
    if _AGGREGATE.fullmatch(spelling):
        return _TOTAL
    if spelling == header or cell.startswith("# ") or (is_listed and cell.rstrip().endswith(":")):
        return _HEADING
    return "" if alphabet.is_spelled_as_name(spelling) else "digits or symbols in the name"

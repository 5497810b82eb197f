"""One file's rows as names, counts and labels, without those that are not fit to train on."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from namignizer.data_utils import values
from namignizer.data_utils.account import TOTAL, Account, describe
from namignizer.data_utils.cells import Cells, gather
from namignizer.data_utils.formats.groups import filled
from namignizer.data_utils.tables.columns import Column
from namignizer.data_utils.tables.name_file import NameFile
from namignizer.model.alphabet import MAX_NAME_LENGTH, is_spelled_as_name, normalise, tidy, to_ascii
from namignizer.model.capitals import has_own_capitals
from namignizer.model.labels.label import Label

_AGGREGATE = re.compile(
    r"_.*|(grand |sub-?)?(totals?|totale|totaal|totalt|totaux|gesamt|insgesamt|summe|zusammen):?"
    r"|(total|all|all other|other) (names|births|babies|girls|boys)|others|autres|otros|sonstige"
)
# Suma, Alle and Other are names too, so these are totals only where they top the counts.
_MAYBE_AGGREGATE = frozenset({"sum", "suma", "summa", "somme", "all", "alle", "other"})


@dataclass(frozen=True)
class LabelValues:
    """A label's column: what each distinct cell stands for, and each row's place among them."""

    meanings: list[str | None]
    index: np.ndarray  # [rows]


@dataclass(frozen=True)
class CleanRows:
    spellings: list[str]
    spelling_index: np.ndarray  # [rows]
    counts: np.ndarray  # [rows]
    labels: dict[str, LabelValues]  # by name
    notes: list[str]
    written: dict[str, str]  # by spelling, the names that have capitals of their own


def clean_rows(
    file: NameFile, count: Column | None, labels: Mapping[Label, Column], *, ascii: bool
) -> CleanRows:
    wanted = [column.index for column in (file.name_column, count, *labels.values()) if column]
    lines, cells = gather(file, wanted, count)
    account, names = Account(lines), cells[file.name_column.index]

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
            account.skip(names, [TOTAL if spelling == top else "" for spelling in spellings])
    account.refuse_if_misread()

    kept, label_values = account.kept, {}
    for label, column in labels.items():
        own = cells[column.index]
        meanings = label.read_column(own.distinct, column.header)
        label_values[label.name] = LabelValues(meanings, own.index[kept])
        is_missing = own.per_row([meaning is None for meaning in meanings])
        account.mention(f"Kept with no {label.word}", is_missing, own)
    if outside := file.table.notes:
        examples = [(line, filled(row)[0]) for line, row in outside[:3]]
        account.notes.append(describe("Skipped, a title or footnote", len(outside), examples))
    forms = [tidy(cell) for cell in names.distinct if has_own_capitals(cell)]
    written = {form.lower(): form for form in sorted(forms)}
    return CleanRows(
        spellings, names.index[kept], counts[kept], label_values, account.notes, written
    )


def _reason_to_skip(spelling: str, header: str) -> str:
    if not spelling:
        return "no name"
    if len(spelling) > MAX_NAME_LENGTH:
        return f"longer than the limit of {MAX_NAME_LENGTH} letters"
    if _AGGREGATE.fullmatch(spelling):
        return TOTAL
    if spelling == header:
        return "the header again"
    return "" if is_spelled_as_name(spelling) else "digits or symbols in the name"


def _counts(cells: Cells, account: Account) -> np.ndarray:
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

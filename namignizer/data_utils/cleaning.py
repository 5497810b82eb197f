"""One column's rows as names, counts and labels, without those that are not fit to train on."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from namignizer.alphabet import (
    MAX_NAME_LENGTH,
    is_spelled_as_name,
    normalise,
    tidy,
    to_ascii,
    with_dotless_i,
)
from namignizer.data_utils.account import HEADING, Account, Rows
from namignizer.data_utils.cells import Cells, at_the_end, gather
from namignizer.data_utils.counting import read_counts, skip_ranks
from namignizer.data_utils.entries import is_sentence, name_and_note
from namignizer.data_utils.tables.columns import Column
from namignizer.data_utils.tables.table import Table
from namignizer.errors import joined, keyword, phrase
from namignizer.model.capitals import has_own_capitals
from namignizer.model.labels import Gender, Label

_AGGREGATE = re.compile(
    r"_.*|(grand |sub-?)?(totals?|totale|totaal|totalt|totaux|gesamt|insgesamt|summe|zusammen):?"
    r"|(total|all|all other|other) (names|births|babies|girls|boys)|others|autres|otros|sonstige"
)
# Suma, Alle and Other are names too, so these are totals only where they top the counts.
_MAYBE_AGGREGATE = frozenset({"sum", "suma", "summa", "somme", "all", "alle", "other"})
_TOTAL, _SENTENCE = "a total, not a name", "a sentence"
_GARBLED = re.compile("[Â-Ñ][^ -~]")  # as José turns into JosÃ©
_MOST_STATISTICS = 12  # in a column that says what each row's number is


@dataclass(frozen=True)
class Layout:
    """Where one column of names has its counts and labels."""

    table: Table
    name: Column
    count: Column | None
    labels: Mapping[Label, Column]
    unused: Sequence[Column]
    path: tuple[str, ...]
    is_alone: bool  # as its table's only column of names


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
    written: dict[str, str]  # by spelling, the names that have capitals of their own


def clean_rows(layout: Layout, account: Account, *, ascii: bool) -> CleanRows:
    count = layout.count
    statistics = [c for c in layout.unused if c.is_text and len(set(c.values)) <= _MOST_STATISTICS]
    others = [*layout.labels.values(), *([count, *statistics] if count else [])]
    lines, cells = gather(layout.table, layout.name, others, count)
    rows, names = Rows(lines, account), cells[layout.name.index]
    # A shorter column ends before the table does, and a footnote has no name.
    is_below = at_the_end(names.per_row([not cell.strip() for cell in names.distinct]))
    if layout.is_alone:
        rows.mention("Left out, below the last name", is_below, names)
    rows.kept &= ~is_below
    account.rows += int(rows.kept.sum())

    entries = [name_and_note(c) if layout.table.is_list else (c, "") for c in names.distinct]
    forms = [tidy(name).lstrip("•*- ").rstrip("*†-: ") for name, _ in entries]
    spellings = with_dotless_i(forms)
    counts = read_counts(count, cells[count.index], names, rows) if count else np.ones(len(lines))
    _skip_other_than_names(layout, names, forms, rows)
    if ascii:
        spellings = [to_ascii(spelling) for spelling in spellings]
        rows.skip("no name", names.per_row([not each for each in spellings]), names, "")
    if count and rows.kept.any():
        skip_ranks([cells[column.index] for column in statistics], rows)
        top = spellings[names.index[(counts * rows.kept).argmax()]]
        if top in _MAYBE_AGGREGATE:
            rows.skip(_TOTAL, names.per_row([each == top for each in spellings]), names)
    account.kept += int(rows.kept.sum())

    label_values = _labels(layout, cells, rows)
    genders = [_gender_in(note) if note else None for _, note in entries]
    if any(genders):
        label_values[Gender().name] = LabelValues(genders, names.index[rows.kept])
    has_note = names.per_row([bool(note) for _, note in entries])
    rows.mention("Kept without its note", has_note & names.per_row([not g for g in genders]), names)
    written = {normalise(form): form for form in sorted(filter(has_own_capitals, forms))}
    return CleanRows(spellings, names.index[rows.kept], counts[rows.kept], label_values, written)


def _labels(layout: Layout, cells: Mapping[int, Cells], rows: Rows) -> dict[str, LabelValues]:
    found = {}
    for label, column in layout.labels.items():
        own = cells[column.index]
        meanings = label.read_column(own.distinct, column.header)
        found[label.name] = LabelValues(meanings, own.index[rows.kept])
        rows.mention(f"Kept with no {label.word}", own.per_row([not m for m in meanings]), own)
    return found


def _gender_in(note: str) -> str | None:
    for piece in re.split(r"[,;:()\[\]]| - ", note):
        word = piece.strip(" .").lower()
        if word.isalpha() and (len(word) > 1 or word in "fmw") and Gender().meaning(word):
            return Gender().meaning(word)
    return None


def _skip_other_than_names(layout: Layout, names: Cells, forms: list[str], rows: Rows) -> None:
    # Name is a name too. Where there are counts, a repeated header shows by having none.
    header = "" if layout.count else normalise(layout.name.header)
    reasons = [
        _reason_to_skip(form, cell, header, layout.table.is_list)
        for form, cell in zip(forms, names.distinct, strict=True)
    ]
    for reason in filter(None, dict.fromkeys(reasons)):
        own = [each == reason for each in reasons]
        is_fault = reason not in (_TOTAL, HEADING, _SENTENCE)
        advice = _advice(layout, "".join(compress(forms, own))) if is_fault else None
        rows.skip(reason, names.per_row(own), names, advice)


def _advice(layout: Layout, skipped: str) -> str:
    """Only the options that could help."""
    options = [keyword("name_column")] if layout.table.width > 1 else []
    options += [keyword("encoding")] if _GARBLED.search(skipped) else []
    return phrase("Check the file, or give {}", joined(" or ", options)) if options else ""


def _reason_to_skip(form: str, cell: str, header: str, is_listed: bool) -> str:
    spelling = normalise(form)
    if not spelling:
        return "no name"
    if is_listed and " " in form and is_sentence(form):
        return _SENTENCE
    if len(spelling) > MAX_NAME_LENGTH:
        return f"longer than the limit of {MAX_NAME_LENGTH} letters"
    if _AGGREGATE.fullmatch(spelling):
        return _TOTAL
    if spelling == header or cell.startswith("# ") or (is_listed and cell.rstrip().endswith(":")):
        return HEADING
    return "" if is_spelled_as_name(spelling) else "digits or symbols in the name"

"""The one reader behind every command: which tables of a file hold names, in which columns."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Integral
from typing import NamedTuple

from namignizer.alphabet import is_spelled_as_name, normalise
from namignizer.checks import Words, several
from namignizer.errors import DataError, NoRowsError, Question, aside, listed, phrase, quote
from namignizer.options import Choice, FileOptions
from namignizer.readers import cells
from namignizer.readers.cells import filled, is_number, is_sentence
from namignizer.readers.columns import Column, name_columns, preview, question, to_read_all
from namignizer.readers.groups import Document, Row
from namignizer.readers.sources import WORKBOOK, InMemory, document_in
from namignizer.readers.tables import Table, find_table
from namignizer.streams import STDIN, AnyPath

MAX_GROUPS = 5_000  # each is searched for a table, so this bounds the time
# A list or a sheet whose title ends in one of these words holds something other than names.
_NOT_OF_NAMES = """about advice appearance author authors contents credits description keywords
    license licence links meaning meanings meta metadata mood moods notes personality quirks readme
    references rules source sources summary overview pivot tags tips todo totals traits usage"""


@dataclass(frozen=True)
class NameFile:
    title: str
    form: str
    tables: dict[Table, list[Column]]  # each table, with its columns of names
    titles: list[Row]  # lines that are titles or unmarked headings, and so no rows
    notes: list[str]  # for the user, on what was not read
    separator: str


class Tables(NamedTuple):
    found: list[Table]
    chosen: list[Table]
    faults: list[DataError]  # why some sheets cannot be read; those may well not be wanted


def open_name_file(
    source: AnyPath | InMemory,
    options: FileOptions,
    *,
    other_choices: Sequence[Choice] = (),
    every_line: bool = False,
    of_whole_names: bool = False,
) -> NameFile:
    """Find a file's names. Headers in `other_choices` help to find the header row."""
    title = "standard input" if source == STDIN else str(source)
    choices = several("name_column", options.name_column, str, Integral)
    with naming_the_file(title):
        document = document_in(source, options.encoding, every_line)
        found, chosen, faults = tables_to_read(document, options, [*choices, *other_choices])
        tables = {table: name_columns(table, choices, of_whole_names) for table in chosen}
        others = [table for table in found if table not in tables]
        if not options.sheet and not choices:
            _ask_if_most_is_left(document, found, chosen, every_line)
    notes = [phrase("Not read: {}", fault.message) for fault in faults]
    if others:
        described = [f"{quote(t.group.title)} ({_preview(t)})" for t in others]
        unless = aside(", unless --sheet asks", "sheet")
        notes.append(phrase("Not read{}: {}", unless, listed(described, 8)))
    if document.set_aside:
        notes.append(f"Set aside, as no list: {listed([quote(t) for t in document.set_aside], 5)}")
    form = document.form
    if form == WORKBOOK:
        form = f"sheet {listed([quote(table.group.title) for table in chosen], 5)}"
    titles = [*document.headings, *(row for table in chosen for row in table.titles)]
    return NameFile(title, form, tables, titles, notes, document.separator)


def tables_to_read(
    document: Document, options: FileOptions, column_choices: Sequence[Choice] = ()
) -> Tables:
    sheets = [str(s).strip().casefold() for s in several("sheet", options.sheet, str, Integral)]
    chosen_headers = {str(each).strip().casefold() for each in column_choices} - {"none"}
    chosen_headers = {text for text in chosen_headers if len(text) > 3 or not text.isdigit()}
    if len(document.groups) > MAX_GROUPS:
        raise DataError(f"it has more than the limit of {MAX_GROUPS:,} lists")
    found, faults = _find_tables(document, sheets, options, chosen_headers)
    if faults and (not found or not (sheets or any(map(_has_names_header, found)))):
        raise faults[0]
    if not found:
        raise NoRowsError("it holds no names" + (", only a header" if document.groups else ""))
    is_chosen = bool(sheets) and (len(found) > 1 or bool(found[0].group.path))
    chosen = _chosen_tables(sheets, found) if is_chosen else _likely_tables(document, found)
    return Tables(found, chosen, faults)


def _find_tables(
    document: Document, sheets: Sequence[str], options: FileOptions, chosen_headers: set[str]
) -> tuple[list[Table], list[DataError]]:
    titled = [group for group in document.groups if group.title.strip().casefold() in sheets]
    is_settled = document.form == WORKBOOK and len(titled) == len(set(sheets)) > 0
    tables, faults = [], []
    for group in titled if is_settled else document.groups:
        try:
            tables.append(find_table(group, options.header_row_of(group.title), chosen_headers))
        except DataError as fault:
            if is_settled or (isinstance(fault, Question) and not group.is_hidden):
                raise
            faults.append(fault)
    return list(filter(None, tables)), faults


def _chosen_tables(sheets: Sequence[str], tables: Sequence[Table]) -> list[Table]:
    """The tables that the user chose, by title, by number, or by a heading or key above them."""
    chosen = []
    for wanted in sheets:
        found = (
            [table for table in tables if table.group.title.strip().casefold() == wanted]
            or [table for number, table in enumerate(tables, 1) if str(number) == wanted]
            or [table for table in tables if wanted in map(str.casefold, table.group.path)]
        )
        if not found:
            raise _which_table(f"it has no sheet or list {quote(wanted)}", tables, [])
        chosen += found
    return list(dict.fromkeys(chosen))


def _likely_tables(document: Document, tables: Sequence[Table]) -> list[Table]:
    """The tables to read by default. Several sheets may be years or drafts, so then it asks."""
    if document.rivals:
        firsts = {s: next(t for t in tables if s in t.group.path) for s in document.rivals}
        choices = {shape: f"{shape} ({_preview(table)})" for shape, table in firsts.items()}
        raise question("the names could be at either of two depths", "sheet", choices)
    is_workbook = document.form == WORKBOOK
    shown = [table for table in tables if not table.group.is_hidden] or list(tables)
    likely = [table for table in shown if not _is_about_other_things(table, is_workbook)] or shown
    unnamed = [t for t in likely if not t.is_list and not _has_names_header(t)]
    if any(not t.is_list and _has_names_header(t) for t in likely):
        likely = [t for t in likely if t not in unnamed or (is_workbook and not t.header)]
    elif unnamed and len({tuple(table.header) for table in likely}) > 1:
        raise _which_table("it has several tables", tables, likely)
    if is_workbook and len(likely) > 1 and len({t.gender for t in likely} - {None}) < len(likely):
        raise _which_table("it has several sheets", tables, likely)
    return likely


def _ask_if_most_is_left(
    document: Document, tables: Sequence[Table], chosen: Sequence[Table], every_line: bool
) -> None:
    """Ask which tables to read if most rows would be left out, which suggests a misreading."""
    read, left = 0, len(document.set_aside)
    for table in [table for table in tables if not table.group.is_hidden]:
        texts = [cells.name_and_note(filled(row)[0])[0] for row in table.sample if filled(row)]
        are_judged = table.is_list and not every_line
        own = sum(not (are_judged and is_sentence(text)) for text in texts) * (table in chosen)
        read, left = read + own, left + len(texts) - own
    if left > read > 0 and max(len(table.sample) for table in chosen) < 1000:
        problem = f"it has {read:,} rows that look like names, and {left:,} that would be set aside"
        raise _which_table(problem, tables, chosen)


def _which_table(problem: str, tables: Sequence[Table], likely: Sequence[Table]) -> Question:
    numbers = {table: number for number, table in enumerate(tables, 1)}
    choices = {str(n): f"{n} {quote(t.group.title)} ({_preview(t)})" for t, n in numbers.items()}
    return question(problem, "sheet", choices, to_read_all("sheet", [numbers[t] for t in likely]))


def _preview(table: Table) -> str:
    header = [] if table.is_list else table.header
    return preview([cell for row in [header, *table.sample[:3]] for cell in filled(row)][:3])


def _has_names_header(table: Table) -> bool:
    return any(cells.NAME in cells.roles_of(c) or cells.gender_in(c) for c in table.header)


def _is_about_other_things(table: Table, is_sheet: bool) -> bool:
    """Whether it is a cover, a read-me, or a list of something else."""
    titles = [cells.words_of(title) for title in table.group.path]
    titles = titles[1:] if len(titles) > 2 else titles  # the first may be that of the whole file
    if any(0 < len(words) < 3 and words[-1] in _NOT_OF_NAMES.split() for words in titles):
        return not (is_sheet and _has_names_header(table) and "summary" not in titles[-1])
    text = [cell for row in table.sample[:40] for cell in filled(row) if not is_number(cell)]
    if not is_sheet or _has_names_header(table):
        return table.is_list and not text
    names = [cell for cell in text if is_spelled_as_name(normalise(cell)) and not is_sentence(cell)]
    return len([name for name in names if name.count(" ") < 2]) <= len(text) / 2


def read_words(given: Words | None) -> list[str]:
    """The words given as text, and the names in the files given as paths. A file may be empty."""
    items = several("words", given, str, os.PathLike)
    words = [item for item in items if isinstance(item, str)]
    for source in [os.fspath(item) for item in items if not isinstance(item, str)]:
        try:
            tables = open_name_file(source, FileOptions(), of_whole_names=True).tables
        except NoRowsError:
            continue
        except Question as error:
            advice = "Head just one column Name, or give one name a line"
            raise DataError(f"{source}: it is not clear which are the names. {advice}") from error
        for table, columns in tables.items():
            found = [row[c.index] for chunk in table.chunks(0) for _, row in chunk for c in columns]
            words += [cells.name_and_note(text)[0] for text in found] if table.is_list else found
    return words


@contextmanager
def naming_the_file(title: str) -> Iterator[None]:
    try:
        yield
    except DataError as error:
        error.args = (phrase("{}: {}", title, error.message),)
        raise

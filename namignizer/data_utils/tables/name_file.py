"""The one reader behind every command: a file's tables, and which columns hold the names."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Integral

from namignizer.checks import Words, several
from namignizer.data_utils.entries import name_and_note
from namignizer.data_utils.formats.groups import Row
from namignizer.data_utils.formats.memory import InMemory
from namignizer.data_utils.formats.sources import document_in
from namignizer.data_utils.tables.choosing import choose, title_of
from namignizer.data_utils.tables.columns import Column, columns_of, name_columns
from namignizer.data_utils.tables.table import Table, find_table
from namignizer.errors import DataError, NoRowsError, Question, aside, listed, phrase, quote
from namignizer.options import Choice, FileOptions
from namignizer.streams import STDIN, AnyPath

MAX_GROUPS = 5_000


@dataclass(frozen=True)
class NameTable:
    table: Table
    columns: list[Column]
    name_columns: list[Column]


@dataclass(frozen=True)
class NameFile:
    title: str
    form: str
    tables: list[NameTable]
    titles: list[Row]  # lines that are titles or unmarked headings, and so no rows
    notes: list[str]


def open_name_file(
    source: AnyPath | InMemory,
    options: FileOptions,
    *,
    other_choices: Sequence[Choice] = (),
    every_line: bool = False,
) -> NameFile:
    """A column that is chosen by its header shows which row the header is."""
    choices = several("name_column", options.name_column, str, Integral)
    sheets = [str(each) for each in several("sheet", options.sheet, str, Integral)]
    typed = {str(each).strip().casefold() for each in (*choices, *other_choices)} - {"none"}
    typed = {text for text in typed if len(text) > 3 or not text.isdigit()}
    with naming_the_file(_title(source)):
        if isinstance(source, InMemory):
            document = source.document()
        else:
            document = document_in(source, options.encoding, every_line=every_line)
        if len(document.groups) > MAX_GROUPS:
            raise DataError(f"it has more than the limit of {MAX_GROUPS:,} lists")
        found = [table for group in document.groups if (table := find_table(group, typed))]
        if not found:
            raise NoRowsError("it holds no names" + (", only a header" if document.groups else ""))
        chosen = choose(found, sheets, document.is_workbook)
        tables = [
            NameTable(table, columns, name_columns(columns, choices))
            for table, columns in zip(chosen, map(columns_of, chosen), strict=True)
        ]
    form, notes = document.form, []
    if document.is_workbook:
        form = f"sheet {listed([quote(title_of(table)) for table in chosen], 5)}"
    if others := [table for table in found if table not in chosen]:
        described = [
            f"{quote(title_of(t))} ({quote(' '.join(t.header or t.sample[0]), 20)})" for t in others
        ]
        unless = aside(", unless --sheet asks", "sheet")
        notes.append(phrase("Not read{}: {}", unless, listed(described, 8)))
    titles = [*document.headings, *(row for table in chosen for row in table.titles)]
    return NameFile(_title(source), form, tables, titles, notes)


def read_words(given: Words | None) -> list[str]:
    """The words that were given as text, and those in the files that were given as paths."""
    items = several("words", given, str, os.PathLike)
    files = [os.fspath(item) for item in items if not isinstance(item, str)]
    words = [item for item in items if isinstance(item, str)]
    return words + [word for file in files for word in _words_in(file)]


def _words_in(source: AnyPath) -> list[str]:
    """The names of a list that may well be empty, such as that of the names used so far."""
    try:
        file = open_name_file(source, FileOptions())
    except NoRowsError:
        return []
    except Question as error:
        raise DataError(
            f"{_title(source)}: it is not clear which of its cells are the names. Head just one "
            "column Name, or give one name a line"
        ) from error
    return [
        name_and_note(row[column.index])[0] if each.table.is_list else row[column.index]
        for each in file.tables
        for column in each.name_columns
        for _, rows in each.table.chunks(column.index)
        for row in rows
    ]


def _title(source: AnyPath | InMemory) -> str:
    if isinstance(source, InMemory):
        return "the names given"
    return "standard input" if source == STDIN else str(source)


@contextmanager
def naming_the_file(title: str) -> Iterator[None]:
    try:
        yield
    except DataError as error:
        error.args = (phrase("{}: {}", title, error.message),)
        raise

"""A file as the page shows it: each sheet as a grid, marked with what the reader makes of it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np

from namignizer.alphabet import capitalise
from namignizer.data_utils.name_data import ENOUGH_NAMES, NameData
from namignizer.errors import DataError
from namignizer.options import FileOptions, ReadOptions
from namignizer.readers.cleaning import clean_rows
from namignizer.readers.columns import question
from namignizer.readers.grids import MAX_COLUMNS
from namignizer.readers.groups import Group
from namignizer.readers.layouts import layouts_in, open_to_learn
from namignizer.readers.name_file import naming_the_file, open_name_file, tables_to_read
from namignizer.readers.row_log import RowLog
from namignizer.readers.sources import WORKBOOK, InMemory, document_in
from namignizer.readers.tables import Table, find_table
from namignizer.streams import AnyPath
from namignizer.web.replies import described

# The page shows only the top of a large file, so that it stays quick.
_MOST_SHEETS, _MOST_ROWS, _MOST_CELLS, _LONGEST_CELL = 200, 100, 6_000, 200
_FEWEST_ROWS = 5
_EXAMPLES = 24


@dataclass
class TableUse:
    """What is read of one table. Columns are counted from 0."""

    roles: dict[int, str] = field(default_factory=dict)  # by column, the option that would give it
    kept_rows: dict[int, set[int]] = field(default_factory=dict)  # by column, if not all are kept


def grid_of(source: AnyPath, options: FileOptions) -> dict[str, Any]:
    """The file as training reads it, given `ReadOptions`, or else as screening does."""
    is_to_learn = isinstance(options, ReadOptions)
    with naming_the_file(str(source)):
        document = document_in(source, options.encoding, every_line=not is_to_learn)
    uses: dict[Table, TableUse] = {}
    problem = None
    try:
        if options.sheet == ():
            raise question("no sheet is chosen", "sheet", {})
        with naming_the_file(str(source)):
            uses = {table: TableUse() for table in tables_to_read(document, options).chosen}
        if options.name_column == ():
            raise question("no column is chosen", "name_column", {})
        uses = dict(zip(uses, _uses(InMemory(document, str(source)), options), strict=False))
    except DataError as error:
        problem = described(error)

    by_group = {id(table.group): use for table, use in uses.items()}
    titles = [group.title.strip().casefold() for group in document.groups]
    sheets, number = [], 0
    for group, title in zip(document.groups[:_MOST_SHEETS], titles, strict=False):
        table = None
        with suppress(DataError):
            table = find_table(group, options.header_row_of(group.title), set())
            number += table is not None
        choice = title if titles.count(title) == 1 else str(number)
        sheets.append(_sheet(group, table, by_group.get(id(group))) | {"choice": choice})
    return {
        "is_text": document.form != WORKBOOK,
        "sheets": [sheet for sheet in sheets if sheet["rows"]],
        "set_aside": [text[:_LONGEST_CELL] for text in document.set_aside[:_MOST_ROWS]]
        + [" ".join(cells)[:_LONGEST_CELL] for _, cells in document.headings[:_MOST_ROWS]],
        "problem": problem,
    }


def _uses(source: InMemory, options: FileOptions) -> list[TableUse]:
    if not isinstance(options, ReadOptions):
        file = open_name_file(source, options, every_line=True, of_whole_names=True)
        return [TableUse({c.index: "name_column" for c in own}) for own in file.tables.values()]
    file = open_to_learn(source, options)
    uses = {table: TableUse() for table in file.tables}
    for layout in layouts_in(file, options):
        use, log = uses[layout.table], RowLog()
        for label, column in layout.labels.items():
            use.roles[column.index] = f"{'label' if label.is_style else label.option}_column"
        if layout.count:
            use.roles[layout.count.index] = "count_column"
        use.roles[layout.name.index] = "name_column"
        clean_rows(layout, log, ascii=options.ascii)
        use.kept_rows[layout.name.index] = set(log.lines[log.kept][:_MOST_ROWS].tolist())
    return list(uses.values())


def _sheet(group: Group, table: Table | None, use: TableUse | None) -> dict[str, Any]:
    """One sheet's first rows. A row's `place` is the `header_row` that makes it the header."""
    filled = (each for each in enumerate(group.rows(), 1) if "".join(each[1][1]).strip())
    top = list(islice(filled, _MOST_ROWS + 1))
    width = max((len(cells) for _, (_, cells) in top), default=1)
    shown = min(max(_MOST_CELLS // width, _FEWEST_ROWS), _MOST_ROWS)
    start, own = table.start if table else 0, use or TableUse()
    rows = [
        {
            "place": place,
            "number": number,
            "cells": _shortened(cells),
            "is_header": bool(table and table.header) and place == start,
            "used": [
                column
                for column in own.roles
                if place > start and number in own.kept_rows.get(column, [number])
            ],
        }
        for place, (number, cells) in top[:shown]
    ]
    return {
        "title": group.title,
        "is_read": use is not None,
        "roles": own.roles,
        "fixed_header": None if group.header is None else _shortened(group.header),
        "rows": rows,
        "has_more": len(top) > shown,
        "header_row": start if table and table.header else 0,
    }


def _shortened(cells: Sequence[str]) -> list[str]:
    return [cell[:_LONGEST_CELL] for cell in cells[:MAX_COLUMNS]]


def summary_of(data: NameData) -> dict[str, Any]:
    """Sum up a list. Its examples are the commonest names, or a spread if all count alike."""
    step = 1 + len(data.names) // _EXAMPLES if np.ptp(data.counts) == 0 else 1
    examples = [
        data.names[at] for at in np.argsort(-data.counts, kind="stable")[::step][:_EXAMPLES]
    ]
    return {
        "names": len(data.names),
        "is_tiny": len(data.names) < ENOUGH_NAMES,
        "examples": [data.written.get(name) or capitalise(name) for name in examples],
        "label_values": {label.name: label.values for label in data.label_set if label.values},
    }

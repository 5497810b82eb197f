"""`read_names`: the rows of one or more files, merged into distinct names."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from namignizer.data_utils.cleaning import CleanRows, clean_rows
from namignizer.data_utils.formats.sources import Source, as_sources
from namignizer.data_utils.name_data import Labels, NameData
from namignizer.data_utils.tables.columns import Choice, count_and_labels
from namignizer.data_utils.tables.name_file import naming_the_file, open_name_file
from namignizer.errors import DataError, OptionError
from namignizer.model.alphabet import Alphabet
from namignizer.model.labels import GENDERS, HIDDEN, LabelSet


def read_names(
    path: Source | Sequence[Source],
    *,
    name_column: Choice = None,
    count_column: Choice = None,
    gender_column: Choice = None,
    year_column: Choice = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    ascii: bool = False,
) -> NameData:
    """Read a file or several (`-` is standard input). `.notes` says how, and what was skipped."""
    sources = as_sources(path)
    if not sources:
        raise OptionError("give at least one file of names")
    parts, notes = [], []
    for source in sources:
        file = open_name_file(source, name_column=name_column, sheet=sheet, encoding=encoding)
        with naming_the_file(source):
            count, gender, year = count_and_labels(
                file.columns, file.name_column, count_column, gender_column, year_column
            )
            rows = clean_rows(file, count, gender, year, ascii=ascii)

        chosen = {"name": file.name_column, "count": count, "gender": gender, "year": year}
        used = ", ".join(f"{role} = {column}" for role, column in chosen.items() if column)
        unused = [str(c) for c in file.columns if c.values and c not in chosen.values()]
        notes.append(f"Read {file.title} ({file.form})")
        if unused:
            used += f"; not used: {', '.join(unused[:8])}"
        notes.append(f"  Columns: {used}")
        notes += [f"  {note}" for note in rows.notes]
        parts.append(rows)
    return _merge(parts, tuple(notes))


def _merge(parts: Sequence[CleanRows], notes: tuple[str, ...]) -> NameData:
    names = sorted(
        {
            name
            for part in parts
            for name in compress(part.spellings, np.bincount(part.spelling_index).tolist())
        }
    )
    Alphabet.of(names)  # refuses too many letters
    index_of = {name: index for index, name in enumerate(names)}
    name_index = np.concatenate(
        [np.array([index_of.get(s, -1) for s in p.spellings])[p.spelling_index] for p in parts]
    )
    counts = np.concatenate([part.counts for part in parts])
    totals = np.bincount(name_index, counts)
    if not totals.max() < 1e100:
        raise DataError("a name's total count is beyond the limit of 1e100")

    genders, gender_ids = _number_labels(np.concatenate([part.genders for part in parts]))
    decades, decade_ids = _number_labels(np.concatenate([part.decades for part in parts]))
    if not genders and not decades:
        return NameData(names, totals, None, notes)
    shape = (len(names), len(genders) + 1, len(decades) + 1)
    cells = np.ravel_multi_index((name_index, gender_ids, decade_ids), shape)
    distinct, row_of = np.unique(cells, return_inverse=True)
    name_index, *ids = np.unravel_index(distinct, shape)
    values = LabelSet(tuple(GENDERS[gender - 1] for gender in genders), tuple(decades))
    labels = Labels(values, name_index, np.stack(ids, axis=1), np.bincount(row_of, counts))
    return NameData(names, totals, labels, notes)


def _number_labels(values: np.ndarray) -> tuple[list[int], np.ndarray]:
    """The values that occur, and each row's id among them. 0 stays 0."""
    occurs = np.bincount(values) > 0
    occurs[HIDDEN] = False
    return np.flatnonzero(occurs).tolist(), occurs.cumsum()[values]

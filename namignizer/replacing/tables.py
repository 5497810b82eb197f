"""`replace_names`: a copy of a table, with its people's names replaced and all else as it was."""

import csv
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from namignizer.checks import takes
from namignizer.errors import DataError, OptionError, listed
from namignizer.generating.templates import MIDDLE
from namignizer.model import bundled
from namignizer.model.labels import GIVEN, SURNAME, Gender
from namignizer.options import ReplaceOptions
from namignizer.readers.cells import NAME, is_name_header, part_headed
from namignizer.readers.columns import Column, columns_of
from namignizer.readers.name_file import open_name_file
from namignizer.replacing.mapping import Name, read_mapping, write_mapping
from namignizer.replacing.people import Cells, PeopleReader, Person
from namignizer.replacing.stand_ins import StandIns, name_of
from namignizer.sampler import load
from namignizer.streams import Results, printable, refuse_to_write_over

_ROLES = (GIVEN, MIDDLE, SURNAME)  # in the order of `part_headed`


class Copy(list[list[str]]):
    """The rows, from the first. Its `notes` say which columns were replaced."""

    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class _NameColumns:
    """Those that hold one person between them."""

    places: tuple[int, ...]
    roles: tuple[str | None, ...]


@takes(ReplaceOptions)
def replace_names(options: ReplaceOptions) -> Copy:
    """Copy a table, with each person's name replaced by another of that gender, origin and script.

    The keywords are those of `namignizer replace-names`. An `output` of "-" is standard output.
    """
    mapping = Path(options.mapping) if options.mapping else None
    output = options.output and str(options.output)
    results = Results(output, "csv", [options.file, mapping]) if output else None
    if mapping:
        refuse_to_write_over([options.file], [mapping], "mapping")
    if output and mapping and Path(output).resolve() == mapping.resolve():
        raise OptionError.of("`output` and `mapping` must be different files")
    if output and output.lower().endswith(".json"):
        raise OptionError.of("`output` is a table, so give it .csv, .tsv or .txt")
    earlier = read_mapping(mapping) if mapping else []

    file = open_name_file(options.file, options, every_line=True, of_whole_names=True)
    if len(file.tables) > 1:
        raise DataError.of("{}: it has several tables, so choose one with `sheet`", file.title)
    [(table, chosen)] = file.tables.items()
    columns = columns_of(table)
    if not options.name_column:  # A full name beside its parts must not be left behind.
        chosen = [c for c in columns if c in chosen or (is_name_header(c.header) and c.is_text)]
    copy = Copy(row for _, row in table.group.rows())
    rows, groups = copy[table.start :], _people_in(chosen)
    # A gender in the row is that of its one person.
    genders = _genders_in(rows, columns) if len(groups) == 1 else [None] * len(rows)

    world = load(bundled.path_of(bundled.DEFAULT))
    stand_ins = StandIns(world.lexicon, earlier, cast(int | None, options.seed))
    _replace(rows, groups, genders, PeopleReader(world.lexicon, world.scorer), stand_ins)
    copy[:0] = [table.group.header] if table.group.header else []
    copy.notes = (*_notes(chosen, columns, stand_ins, len(earlier)), *file.notes)

    if mapping:  # first, since a copy is of no use to later runs without it
        write_mapping(mapping, list(stand_ins.replacements.values()))
    if results:
        with results.printing():
            _write(copy, file.separator)
    return copy


def _people_in(columns: Sequence[Column]) -> list[_NameColumns]:
    """Columns of different parts are one person. Any other holds a person of its own."""
    parts = {column.index: part_headed(column.header) for column in columns}
    groups: list[dict[int, int]] = []  # the place of each part
    wholes = []
    is_alone = len(set(parts.values()) - {None}) < 2
    for column in columns:
        part = parts[column.index]
        # Nombre and Nom may head whole names too.
        if part is None or (is_alone and column.mostly(lambda cell: " " in cell)):
            wholes.append(_NameColumns((column.index,), (None,)))
        elif groups and part not in groups[-1]:
            groups[-1][part] = column.index
        else:
            groups.append({part: column.index})
    return wholes + [
        _NameColumns(
            tuple(group[x] for x in sorted(group)), tuple(_ROLES[x] for x in sorted(group))
        )
        for group in groups
    ]


def _genders_in(rows: Sequence[list[str]], columns: Sequence[Column]) -> list[str | None]:
    label = Gender()
    for column in columns:
        if label.name in column.roles and column.mostly(label.looks_right):
            cells = ["".join(row[column.index : column.index + 1]) for row in rows]
            return label.read_column(cells, column.header)
    return [None] * len(rows)


def _replace(
    rows: Sequence[list[str]],
    groups: Sequence[_NameColumns],
    genders: Sequence[str | None],
    reader: PeopleReader,
    stand_ins: StandIns,
) -> None:
    """In place. Cells that come again are read once."""
    found = [
        (
            row,
            group,
            Cells(
                tuple(row[at] if at < len(row) else "" for at in group.places), group.roles, gender
            ),
        )
        for group in groups[::-1]  # Parts are read more surely than whole names, so they go first.
        for row, gender in zip(rows, genders, strict=True)
    ]
    distinct = list(dict.fromkeys(cells for _, _, cells in found))
    people = list(reader.read(distinct))
    stand_ins.avoid(map(name_of, people))
    new_texts = {
        cells: _rewritten(cells.texts, person, stand_ins.name_for(person))
        for cells, person in zip(distinct, people, strict=True)
        if person.given_names or person.surnames
    }
    for row, group, cells in found:
        for place, text in zip(group.places, new_texts.get(cells, cells.texts), strict=True):
            if place < len(row):
                row[place] = text


def _rewritten(cells: Sequence[str], person: Person, new: Name) -> list[str]:
    """Each new part takes the old one's place and letter case. What stood between them stays."""
    texts = list(cells)
    pairs = zip(person.given_names + person.surnames, new.given_names + new.surnames, strict=True)
    for old, text in sorted(pairs, key=lambda pair: -pair[0].start):
        text = text.upper() if old.text.isupper() else text.lower() if old.text.islower() else text
        texts[old.cell] = texts[old.cell][: old.start] + text + texts[old.cell][old.end :]
    return texts


def _notes(
    chosen: Sequence[Column], columns: Sequence[Column], stand_ins: StandIns, earlier: int
) -> list[str]:
    people, titles = len(stand_ins.replacements) - earlier, listed(list(map(str, chosen)), 20)
    notes = [f"Replaced the names in column {titles}. New people: {people:,}."]
    if left := [str(c) for c in columns if c not in chosen and NAME in c.roles and c.is_text]:
        notes.append(f"Not replaced: column {listed(left, 20)}.")
    if stand_ins.scripts_lacked:
        scripts = listed(sorted(each.title() for each in stand_ins.scripts_lacked), 10)
        notes.append(f"Latin names stand in for those in these scripts: {scripts}.")
    return [*notes, "Other cells are as they were, and may still identify a person."]


def _write(rows: Sequence[list[str]], separator: str) -> None:
    """The cells are the user's own, so only a terminal gets them escaped."""
    if sys.stdout.isatty():
        rows = [list(map(printable, row)) for row in rows]
    if separator:
        csv.writer(sys.stdout, delimiter=separator, lineterminator="\n").writerows(rows)
    else:
        sys.stdout.writelines("".join(row) + "\n" for row in rows)

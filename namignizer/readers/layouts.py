"""The rows that training learns from: which columns of each file, and with which labels.

Where there are several groups, a gender word in the path to each gives a gender, and the rest of
that path gives the label `group`.
"""

import re
from collections.abc import Iterator, Sequence
from numbers import Integral

import numpy as np

from namignizer.alphabet import normalise, unaccented
from namignizer.checks import several
from namignizer.errors import OptionError, aside, phrase
from namignizer.model.labels import FEMALE, Gender
from namignizer.options import ReadOptions
from namignizer.readers.cells import filled, gender_in, words_of
from namignizer.readers.cleaning import CleanRows, Layout, clean_rows
from namignizer.readers.columns import columns_beside, columns_of, count_and_labels
from namignizer.readers.groups import GroupPath
from namignizer.readers.name_file import NameFile, naming_the_file, open_name_file
from namignizer.readers.row_log import Categorical, RowLog
from namignizer.readers.sources import InMemory, as_sources
from namignizer.streams import AnyPath

GROUP = "group"


def rows_to_learn(
    path: AnyPath | Sequence[AnyPath] | InMemory, options: ReadOptions
) -> tuple[list[CleanRows], tuple[str, ...]]:
    """The clean rows of each column of names, and notes on how the files were read."""
    sources = [path] if isinstance(path, InMemory) else as_sources("path", path)
    if not sources:
        raise OptionError("give at least one file of names")
    layouts, parts, notes = list[Layout](), list[CleanRows](), list[str]()
    for source in sources:
        file, log = open_to_learn(source, options), RowLog()
        with naming_the_file(file.title):
            own = list(layouts_in(file, options))
            parts += [clean_rows(layout, log, ascii=options.ascii) for layout in own]
            log.refuse_if_misread()
        titles = [(line, filled(row)[0]) for line, row in file.titles]
        log.note("Skipped, a title, a heading or a note", len(titles), titles)
        headed = [each for each in own if each.table.width > 1 or each.table.start]
        details = [*dict.fromkeys(map(_describe, headed))][:12] + file.notes + log.summary()
        notes += [f"Read {file.title} ({file.form})", *(phrase("  {}", line) for line in details)]
        hint = "  To ask for names by column {}, add --label-column {}"
        likely = [
            c for c in own[0].unused if c.is_text and 1 < len({*c.values}) <= len(c.values) / 5
        ]
        notes += [aside(hint.format(c, c.index + 1), "label_column") for c in likely[:1]]
        layouts += own
    _label_by_paths(parts, [layout.path for layout in layouts])
    return parts, tuple(notes)


def open_to_learn(source: AnyPath | InMemory, options: ReadOptions) -> NameFile:
    labels = several("label_column", options.label_column, str, Integral)
    others = [options.count_column, options.gender_column, options.year_column, *labels]
    return open_name_file(source, options, other_choices=others)


def layouts_in(file: NameFile, options: ReadOptions) -> Iterator[Layout]:
    built_in = {"gender": options.gender_column, "year": options.year_column}
    choices = several("label_column", options.label_column, str, Integral)
    for table, names in file.tables.items():
        columns = columns_of(table)
        for name in names:
            beside = columns_beside(name, names, columns)
            count, labels = count_and_labels(
                columns, name, beside, options.count_column, built_in, choices
            )
            unused = [c for c in beside if c.values and c not in (count, *labels.values())]
            path = table.group.path
            if len(names) > 1 or (gender_in(name.header) and name.header != ".".join(path)):
                path += name.path
            # A letter over the names that start with it is an index, and no gender.
            initials = [unaccented(text[0]).upper() for text in name.values]
            path = tuple(part for part in path if initials.count(part.upper()) <= len(initials) / 2)
            yield Layout(table, name, count, labels, unused, path, len(names) == 1)


def _label_by_paths(parts: Sequence[CleanRows], paths: Sequence[GroupPath]) -> None:
    """Fill in the labels that rows lack, from the parts in which their groups' paths differ."""
    has_women = any(gender_in(part) == FEMALE for path in paths for part in path)
    genders, rests = zip(*(_gender_and_rest(path, has_women) for path in paths), strict=True)
    common = set(rests[0]).intersection(*rests)
    groups = [" ".join(text for text in rest if text not in common) for rest in rests]
    # Groups of hardly more than a name each are no label.
    has_groups = 2 * len(set(groups) - {""}) <= sum(len(part.counts) for part in parts)
    for part, gender, group in zip(parts, genders, groups, strict=True):
        for label, value in (
            (Gender().name, len(parts) > 1 and gender),
            (GROUP, has_groups and group),
        ):
            if value:
                own = part.labels.get(label) or Categorical([""], np.zeros(len(part.counts), int))
                part.labels[label] = own._replace(distinct=[v or value for v in own.distinct])


def _gender_and_rest(path: GroupPath, has_women: bool) -> tuple[str | None, list[str]]:
    """Split a path. Its innermost gender word counts, since Men may be a people with women."""
    gender, rest = None, list[str]()
    for part in reversed(path):
        words = re.findall(r"[^\s_:,()\[\]/']+", normalise(re.sub("(?<=[a-z])(?=Name)", " ", part)))
        is_a_people = not has_women and not {"man", "men"}.isdisjoint(words_of(part))
        if gender is None and not is_a_people and (gender := gender_in(part)):
            words = [word for word in words if not gender_in(word)]
        rest.insert(0, " ".join(w for w in words if w not in ("name", "names", "list", "s")))
    return gender, filled(rest)


def _describe(layout: Layout) -> str:
    chosen = [("name", layout.name), ("count", layout.count)]
    chosen += [(label.word, column) for label, column in layout.labels.items()]
    line = "Columns: " + ", ".join(f"{role} = {column}" for role, column in chosen if column)
    return f"{line}; not used: {', '.join(map(str, layout.unused[:8]))}" if layout.unused else line

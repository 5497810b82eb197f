"""The rows that training learns from: which columns of each file, and with which labels.

Where there are several groups, a gender word in the path to each gives a gender, and the rest of
that path gives the label `group`.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from numbers import Integral

import numpy as np

from namignizer.alphabet import normalise, unaccented
from namignizer.checks import several
from namignizer.errors import OptionError, aside, phrase, quote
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
_MOST_COMPARED, _FEWEST_COMPARED = 20, 10  # sheets, and names, of which fewer could fit by chance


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
            cleaned = {each: clean_rows(each, log, ascii=options.ascii) for each in own}
            log.refuse_if_misread()
        for layout in _counted_twice(cleaned):
            del cleaned[layout]
            file.notes.append(
                f"Left out, as others count it too: {quote(layout.table.group.title)}"
            )
        own, parts = list(cleaned), parts + list(cleaned.values())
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
            if table.gender and not any(map(gender_in, path)):
                path += (table.gender,)
            # A letter over the names that start with it is an index, and no gender.
            initials = [unaccented(text[0]).upper() for text in name.values]
            path = tuple(part for part in path if initials.count(part.upper()) <= len(initials) / 2)
            yield Layout(table, name, count, labels, unused, path, len(names) == 1)


def _counted_twice(parts: Mapping[Layout, CleanRows]) -> set[Layout]:
    """First names are among all names, if no count is larger. Girls are too, but they say more."""
    totals, twice = {layout: Counter[str]() for layout in parts if layout.count}, set()
    for layout, own in totals.items() if 1 < len(totals) <= _MOST_COMPARED else ():
        for at, count in zip(parts[layout].names.index_of_row, parts[layout].counts, strict=True):
            own[parts[layout].names.distinct[at]] += count
    for part, whole in permutations([x for x in totals if len(totals[x]) >= _FEWEST_COMPARED], 2):
        if part.table != whole.table and whole not in twice and totals[part] <= totals[whole]:
            twice.add(whole if part.table.gender and not whole.table.gender else part)
    return twice


def _label_by_paths(parts: Sequence[CleanRows], paths: Sequence[GroupPath]) -> None:
    """Fill in the labels that rows lack, from the parts in which their groups' paths differ."""
    has_women = any(gender_in(part) == FEMALE for path in paths for part in path)
    genders, rests = zip(*(_gender_and_rest(path, has_women) for path in paths), strict=True)
    common = set(rests[0]).intersection(*rests)
    groups = [" ".join(text for text in rest if text not in common) for rest in rests]
    # Groups of hardly more than a name each are no label, nor are those that only repeat a gender.
    has_groups = 2 * len(set(groups) - {""}) <= sum(len(part.counts) for part in parts)
    has_groups &= len(parts) > len(set(genders) - {None})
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

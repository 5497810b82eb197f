"""`read_names`: the rows of one or more files, merged into distinct names."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral

import numpy as np

from namignizer.checks import several, takes
from namignizer.data_utils.account import Account
from namignizer.data_utils.cleaning import CleanRows, LabelValues, Layout, clean_rows
from namignizer.data_utils.formats.groups import filled
from namignizer.data_utils.formats.memory import InMemory
from namignizer.data_utils.formats.sources import as_sources
from namignizer.data_utils.headers import gender_in
from namignizer.data_utils.merging import merge
from namignizer.data_utils.name_data import NameData
from namignizer.data_utils.paths import GROUP, labels_in
from namignizer.data_utils.tables.counts_and_labels import columns_beside, count_and_labels
from namignizer.data_utils.tables.name_file import NameFile, naming_the_file, open_name_file
from namignizer.errors import OptionError, aside, phrase
from namignizer.options import Choice, ReadOptions
from namignizer.streams import AnyPath


@dataclass(frozen=True)
class _FilesToRead(ReadOptions):
    path: AnyPath | Sequence[AnyPath] | InMemory


@takes(_FilesToRead)
def read_names(options: _FilesToRead) -> NameData:
    """Read a file or several (`-` is standard input). `.notes` says how, and what was skipped."""
    return read_sources(options.path, options)


def read_sources(path: AnyPath | Sequence[AnyPath] | InMemory, options: ReadOptions) -> NameData:
    sources: Sequence[AnyPath | InMemory] = (
        [path] if isinstance(path, InMemory) else as_sources("path", path)
    )
    if not sources:
        raise OptionError("give at least one file of names")
    built_in = {"gender": options.gender_column, "year": options.year_column}
    label_choices = several("label_column", options.label_column, str, Integral)
    others = [options.count_column, *built_in.values(), *label_choices]
    layouts: list[Layout] = []
    parts: list[CleanRows] = []
    notes: list[str] = []
    for source in sources:
        file = open_name_file(source, options, other_choices=others)
        account = Account()
        with naming_the_file(file.title):
            own = list(_layouts(file, options.count_column, built_in, label_choices))
            parts += [clean_rows(layout, account, ascii=options.ascii) for layout in own]
            account.refuse_if_misread()
        titles = [(line, filled(row)[0]) for line, row in file.titles]
        account.note("Skipped, a title, a heading or a note", len(titles), titles)
        details = [
            *list(dict.fromkeys(_describe(each) for each in own if each.table.width > 1))[:12],
            *file.notes,
            *account.lines(),
        ]
        notes += [f"Read {file.title} ({file.form})", *(phrase("  {}", line) for line in details)]
        notes += _hints(own[0])
        layouts += own
    from_paths = labels_in([layout.path for layout in layouts])
    return merge(_with_labels(parts, from_paths), tuple(notes))


def _layouts(
    file: NameFile,
    count_choice: Choice,
    built_in: Mapping[str, Choice],
    label_choices: Sequence[Choice],
) -> Iterator[Layout]:
    for each in file.tables:
        for name in each.name_columns:
            beside = columns_beside(name, each.name_columns, each.columns)
            count, labels = count_and_labels(
                each.columns, name, beside, count_choice, built_in, label_choices
            )
            unused = [c for c in beside if c.values and c not in (count, *labels.values())]
            path, is_alone = each.table.group.path, len(each.name_columns) == 1
            if not is_alone or (gender_in(name.header) and name.header != ".".join(path)):
                path += name.path
            yield Layout(each.table, name, count, labels, unused, path, is_alone)


def _with_labels(
    parts: Sequence[CleanRows], from_paths: Sequence[dict[str, str]]
) -> list[CleanRows]:
    """A row's own labels come first. Groups of hardly more than a name each are no label."""
    groups = {labels.get(GROUP) for labels in from_paths} - {None}
    has_groups = 0 < 2 * len(groups) <= sum(len(part.counts) for part in parts)
    labelled = []
    for part, from_path in zip(parts, from_paths, strict=True):
        labels = dict(part.labels)
        for name, value in from_path.items():
            if name != GROUP or has_groups:
                own = labels.get(name) or LabelValues([None], np.zeros(len(part.counts), np.int32))
                labels[name] = LabelValues([each or value for each in own.meanings], own.index)
        labelled.append(replace(part, labels=labels))
    return labelled


def _describe(layout: Layout) -> str:
    chosen = [("name", layout.name), ("count", layout.count)]
    chosen += [(label.word, column) for label, column in layout.labels.items()]
    line = "Columns: " + ", ".join(f"{role} = {column}" for role, column in chosen if column)
    return f"{line}; not used: {', '.join(map(str, layout.unused[:8]))}" if layout.unused else line


def _hints(layout: Layout) -> list[str]:
    hint = "  To ask for names by column {}, add --label-column {}"
    return [
        aside(hint.format(column, column.index + 1), "label_column")
        for column in layout.unused
        if column.could_be_a_label
    ][:1]

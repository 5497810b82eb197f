"""`read_names`: the rows of one or more files, merged into distinct names."""

from collections.abc import Sequence
from numbers import Integral

from namignizer.checks import check_switch, several
from namignizer.data_utils.cleaning import clean_rows
from namignizer.data_utils.formats.memory import InMemory
from namignizer.data_utils.formats.sources import Source, as_sources
from namignizer.data_utils.merging import merge
from namignizer.data_utils.name_data import NameData
from namignizer.data_utils.tables.columns import Choice, Column, count_and_labels
from namignizer.data_utils.tables.name_file import NameFile, naming_the_file, open_name_files
from namignizer.errors import OptionError
from namignizer.model.labels.label import Label


def read_names(
    path: Source | Sequence[Source] | InMemory,
    *,
    name_column: Choice | Sequence[Choice] = None,
    count_column: Choice = None,
    gender_column: Choice = None,
    year_column: Choice = None,
    label_column: Choice | Sequence[Choice] = None,
    sheet: Choice | Sequence[Choice] = None,
    encoding: str | None = None,
    ascii: bool = False,
) -> NameData:
    """Read a file or several (`-` is standard input). `.notes` says how, and what was skipped."""
    check_switch("ascii", ascii)
    sources: Sequence[Source | InMemory] = (
        [path] if isinstance(path, InMemory) else as_sources("path", path)
    )
    if not sources:
        raise OptionError("give at least one file of names")
    built_in = {"gender": gender_column, "year": year_column}
    label_choices = several("label_column", label_column, str, Integral)
    parts, notes = [], []
    for file in (f for s in sources for f in open_name_files(s, name_column, sheet, encoding)):
        with naming_the_file(file.title):
            count, labels = count_and_labels(
                file.columns, file.name_column, count_column, built_in, label_choices
            )
            rows = clean_rows(file, count, labels, ascii=ascii)

        notes += _describe(file, count, labels) + [f"  {note}" for note in rows.notes]
        parts.append(rows)
    return merge(parts, tuple(notes))


def _describe(file: NameFile, count: Column | None, labels: dict[Label, Column]) -> list[str]:
    chosen = [("name", file.name_column), ("count", count)]
    chosen += [(label.word, column) for label, column in labels.items()]
    used = [column for _, column in chosen]
    unused = [column for column in file.columns if column.values and column not in used]
    line = ", ".join(f"{role} = {column}" for role, column in chosen if column)
    if unused:
        line += f"; not used: {', '.join(map(str, unused[:8]))}"
    lines = [f"Read {file.title} ({file.form})", f"  Columns: {line}"]
    for column in [column for column in unused if column.could_be_a_label][:1]:
        lines.append(
            f"  To ask for names by column {column}, add --label-column {column.index + 1}"
        )
    return lines

"""`read_names`: the rows of one or more files, merged into distinct names, counts and labels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from namignizer.alphabet import Alphabet
from namignizer.checks import takes
from namignizer.data_utils.name_data import NameData
from namignizer.errors import DataError, phrase, quote
from namignizer.model.labels import HIDDEN, Label, LabelIds, LabelSet
from namignizer.model.records import Labels, distinct_rows
from namignizer.options import ReadOptions
from namignizer.readers.cleaning import CleanRows
from namignizer.readers.layouts import rows_to_learn
from namignizer.readers.row_log import Categorical
from namignizer.readers.sources import InMemory
from namignizer.streams import AnyPath

MAX_LABEL_VALUES = 5_000  # each value has embeddings of its own, so this bounds the model's size
_MOST_VALUES_PER_ROW = 2 / 3  # beyond this, most values have just one name to be learned from
# A combination of styles has embeddings too, which take several names to learn.
_FEWEST_IN_A_COMBINATION, _MOST_COMBINATIONS = 10, 1_000


@dataclass(frozen=True)
class _FilesToRead(ReadOptions):
    path: AnyPath | Sequence[AnyPath] | InMemory


@takes(_FilesToRead)
def read_names(options: _FilesToRead) -> NameData:
    """Read a file or several (`-` is standard input). `.notes` says how, and what was skipped."""
    return read_sources(options.path, options)


def read_sources(path: AnyPath | Sequence[AnyPath] | InMemory, options: ReadOptions) -> NameData:
    parts, notes = rows_to_learn(path, options)
    names = sorted({name for p in parts for name in _in_use(p.names)})
    Alphabet.of(names)  # refuses too many letters
    index_of = {name: index for index, name in enumerate(names)}
    name_index = np.concatenate(
        [p.names.per_row([index_of.get(s, -1) for s in p.names.distinct]) for p in parts]
    )
    counts = np.concatenate([part.counts for part in parts])
    totals = np.bincount(name_index, counts)
    if not totals.max() < 1e100:
        raise DataError("a name's total count is beyond the limit of 1e100")
    written = {
        name: part.written[name] for part in parts for name in part.written if name in index_of
    }
    return NameData(names, totals, _merge_labels(parts, name_index, counts), notes, written)


def _merge_labels(
    parts: Sequence[CleanRows], name_index: np.ndarray, counts: np.ndarray
) -> Labels | None:
    values: dict[str, set[str]] = {}
    for part in parts:
        for name, column in part.labels.items():
            values.setdefault(name, set()).update(filter(None, _in_use(column)))
    label_set = LabelSet.of({name: sorted(values[name]) for name in values})
    if label_set == LabelSet():
        return None

    columns = []
    for label in label_set:
        columns.append(np.concatenate([_ids(part, label.name, label.values) for part in parts]))
        if label.is_style:
            _refuse_if_no_label(label, int(np.count_nonzero(columns[-1])))
    first, row_of = distinct_rows([name_index, *columns])
    ids = np.stack([column[first] for column in columns], axis=1)
    label_set = replace(label_set, combinations=_common_combinations(label_set, ids))
    return Labels(label_set, name_index[first], ids, np.bincount(row_of, counts))


def _refuse_if_no_label(label: Label, rows: int) -> None:
    values, name = len(label.values), quote(label.name)
    if not values:
        raise DataError.of("`label_column` {} is empty", name)
    has = phrase("`label_column` {} has {:,} values", name, values)
    if values > max(3, _MOST_VALUES_PER_ROW * rows):
        why = "a label's values are each shared by several names"
        raise DataError.of("{} in {:,} rows, so it is probably not a label: {}", has, rows, why)
    if values > MAX_LABEL_VALUES:
        raise DataError.of("{}, and the limit is {:,}", has, MAX_LABEL_VALUES)


def _common_combinations(labels: LabelSet, ids: np.ndarray) -> tuple[LabelIds, ...]:
    styles = ids * [label.is_style for label in labels]
    combined = styles[np.count_nonzero(styles, axis=1) > 1]
    if not len(combined):
        return ()
    first, place = distinct_rows(combined.T)
    sizes = np.bincount(place)
    largest = np.sort(np.argsort(-sizes, kind="stable")[:_MOST_COMBINATIONS])
    common = largest[sizes[largest] >= _FEWEST_IN_A_COMBINATION]
    return tuple(map(tuple, combined[first[common]].tolist()))


def _in_use(cells: Categorical) -> list[str]:
    """The distinct cells that occur in the rows that were kept."""
    return list(compress(cells.distinct, np.bincount(cells.index_of_row).tolist()))


def _ids(part: CleanRows, label: str, values: Sequence[str]) -> np.ndarray:
    if label not in part.labels:
        return np.full(len(part.counts), HIDDEN, np.int32)
    id_of = {value: number for number, value in enumerate(values, start=1)}
    column = part.labels[label]
    return column.per_row([id_of.get(each, HIDDEN) for each in column.distinct]).astype(np.int32)

"""A file's columns, and what was read from it, as plain data for a front end to show."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from namignizer.alphabet import capitalise
from namignizer.data_utils.columns import Column, columns_of, name_columns
from namignizer.data_utils.name_data import ENOUGH_NAMES, NameData
from namignizer.data_utils.name_file import open_name_file
from namignizer.errors import Question
from namignizer.options import FileOptions
from namignizer.streams import AnyPath

_EXAMPLES = 24


def columns_in(source: AnyPath, options: FileOptions) -> list[dict[str, Any]]:
    """Those of its first table. `holds_names` is what the rules make of each, if they can tell."""
    table = next(iter(open_name_file(source, replace(options, name_column=1)).tables))
    likely: list[Column] = []
    with suppress(Question):
        likely = name_columns(table, (), of_whole_names=True)
    return [
        {
            "number": column.index + 1,
            "header": column.header,
            "examples": [value[:100] for value in column.values[:3]],
            "holds_names": column in likely,
            "may_be_a_label": column.is_text and len(set(column.values)) <= len(column.values) / 2,
        }
        for column in columns_of(table)
        if column.values
    ]


def summary_of(data: NameData) -> dict[str, Any]:
    """The examples are the commonest names, or if all count alike, from all over the list."""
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

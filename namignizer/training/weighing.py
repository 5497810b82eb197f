"""How often training draws each name, and each of that name's rows of labels."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from namignizer.data_utils import NameData
from namignizer.model.records import Labels, distinct_rows
from namignizer.model.settings import STYLE_SIZE_POWER

_DEFAULT_SHARE = 0.2  # the default style is asked for most, so it gets this share at least


def weigh(
    data: NameData, count_power: float, default_labels: Mapping[str, str]
) -> tuple[np.ndarray, Labels | None]:
    """Weigh each name and row. Counts compare only within a style, as births and towns differ."""
    labels = data.labels
    if labels is None or not any(label.is_style for label in labels.values):
        return data.counts**count_power, labels

    is_style = [label.is_style for label in labels.values]
    _, style_of_row = distinct_rows(labels.ids[:, is_style].T)
    # A member is one name in one style.
    first_rows, member_of_row = distinct_rows([labels.name_index, style_of_row])
    style_of_member = style_of_row[first_rows]
    counts = np.bincount(member_of_row, labels.counts)

    members = counts**count_power
    styles = np.bincount(style_of_member) ** STYLE_SIZE_POWER
    members *= (styles / np.bincount(style_of_member, members))[style_of_member]
    rows = labels.counts * (members / counts)[member_of_row]

    is_default = labels.rows_with(labels.values.ids_of(default_labels))
    share = rows[is_default].sum() / rows.sum()
    if 0 < share < _DEFAULT_SHARE:
        rows[is_default] *= _DEFAULT_SHARE / (1 - _DEFAULT_SHARE) * (1 - share) / share
    return np.bincount(labels.name_index, rows), replace(labels, counts=rows)

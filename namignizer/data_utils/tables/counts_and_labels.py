"""Which columns hold the counts and the labels of a column of names."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from namignizer.data_utils.headers import Role
from namignizer.data_utils.tables.columns import Column, chosen_column, which_column
from namignizer.errors import DataError
from namignizer.model.labels import BUILT_IN, Label, label_named
from namignizer.options import Choice

_NEVER_THE_COUNT = {Role.RANK, Role.OTHER}
NONE = "none"  # as a column: there is no such column


def columns_beside(
    name: Column, names: Sequence[Column], columns: Sequence[Column]
) -> list[Column]:
    """All but the other names. Where tables stand side by side, not their counts either."""
    starts = [c.index for c in columns if c in names or (c.header and c.header == name.header)]
    others = [column for column in columns if column.index not in starts]
    after = [[c for c in others if a < c.index < b] for a, b in pairwise([*starts, len(columns)])]
    before = [[c for c in others if a < c.index < b] for a, b in pairwise([-1, *starts])]
    for spans in (after, before):
        if len(starts) > 1 and all(any(c.is_numeric for c in span) for span in spans):
            own = spans[starts.index(name.index)]
            return [c for c in others if c in own or not any(c in span for span in spans)]
    return others


def count_and_labels(
    columns: Sequence[Column],
    name: Column,
    beside: Sequence[Column],
    count: Choice,
    built_in: Mapping[str, Choice],
    label_choices: Sequence[Choice],
) -> tuple[Column | None, dict[Label, Column]]:
    """The columns that were chosen, and for the other roles, those that the rules find.

    `built_in` has the choice for each built-in label, by its option.
    """
    chosen = {
        role: None if str(choice).strip().lower() == NONE else chosen_column(columns, choice, role)
        for role, choice in {Role.COUNT: count, **built_in}.items()
        if choice is not None
    }
    labels = {label: column for label in BUILT_IN if (column := chosen.get(label.option))}
    for choice in label_choices:
        column = chosen_column(columns, choice, "label")
        label = _label_of(column)
        if column == name:
            raise DataError.of(
                "column {} holds the names, so it cannot be a `label_column`", column
            )
        if labels.setdefault(label, column) != column:
            raise DataError(f"columns {labels[label]} and {column} would both be {label.word}")

    taken = [*chosen.values(), *labels.values()]
    free = [column for column in beside if column not in taken]
    for label in BUILT_IN:
        is_open = label not in labels and label.option not in chosen
        if is_open and (found := _label_column(free, label)):
            labels[label] = found
    if Role.COUNT in chosen:
        return chosen[Role.COUNT], labels
    return _count_column(free, [column for column in free if column in labels.values()]), labels


def _label_of(column: Column) -> Label:
    """Genre is French for gender, but a column of that name may as well hold fantasy and crime."""
    for label in BUILT_IN:
        may_be = label.name in column.roles or not column.header
        if may_be and column.mostly(label.looks_right):
            return label
    return label_named(column.title)


def _label_column(columns: Sequence[Column], label: Label) -> Column | None:
    looks_right = label.looks_right
    candidates = [column for column in columns if label.name in column.roles and column.values]
    if len(candidates) > 1 or any(len(column.roles) > 1 for column in candidates):
        # `Rank in year` or `Count by sex` may be about the label without holding it.
        fitting = [column for column in candidates if column.mostly(looks_right)]
        candidates = fitting or [column for column in candidates if len(column.roles) == 1]
    candidates = candidates or [
        column
        for column in columns
        if not column.header and column.values and column.mostly(looks_right)
    ]
    if len(candidates) > 1:
        problem = f"several columns could be the {label.option}"
        raise which_column(problem, f"{label.option}_column", candidates, hint=f"or {NONE!r}")
    return candidates[0] if candidates else None


def _count_column(columns: Sequence[Column], labels: Sequence[Column]) -> Column | None:
    free = [
        column for column in columns if column not in labels and not column.roles & _NEVER_THE_COUNT
    ]
    numeric = [column for column in free if column.is_numeric]
    headed = [column for column in numeric if Role.COUNT in column.roles]
    headed = [c for c in headed if not (c.is_rank and c.header.lower().startswith("n"))]  # Number
    if len(headed) == 1:
        return headed[0]

    unknown = [c for c in numeric if not c.is_rank and not c.roles - set(Role)]  # nor a label's
    unread = [c for c in free if c.roles == {Role.COUNT} and c.has_digits and not c.is_numeric]
    candidates = headed or unknown + unread
    if len(candidates) == 1 and _can_only_be_counts(candidates[0]):
        return candidates[0]
    # With no header and no other numbers, 1950 may be a count as well as a year.
    candidates = candidates or [c for c in labels if not c.header and c.is_numeric]
    if candidates:
        problem = "it is not clear which column is the count"
        raise which_column(problem, "count_column", candidates, hint=f"{NONE!r} if there is none")
    return None


def _can_only_be_counts(column: Column) -> bool:
    """With no header: not ids, not percentages, and not the genders 1 and 2."""
    numbers = column.numbers
    rising = len(numbers) > 4 and numbers == sorted(numbers)
    leading = column.index == 0 and numbers != sorted(numbers, reverse=True)
    ids = len(set(numbers)) == len(numbers) and (rising or leading)
    fractions = any("%" in cell for cell in column.values) or not all(n % 1 == 0 for n in numbers)
    return not (column.header or ids or fractions or set(numbers) == {1, 2})

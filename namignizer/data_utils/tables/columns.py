"""Which column holds the names, the counts and the labels. Where the rules cannot tell, ask."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from namignizer.data_utils.headers import Role, is_name_header, roles_of
from namignizer.data_utils.tables.table import Table
from namignizer.data_utils.values import is_number, is_suppressed, parse_number
from namignizer.errors import ColumnError, quote
from namignizer.model.alphabet import normalise
from namignizer.model.labels.label import Label
from namignizer.model.labels.label_set import BUILT_IN, label_named

NONE = "none"  # as a column: there is no such column
Choice = str | int | None  # a header, a number from 1, NONE, or None to leave it to the rules


@dataclass(frozen=True)
class Column:
    index: int
    header: str
    values: list[str]  # a sample, without the empty cells

    def __str__(self) -> str:
        return f"{self.index + 1} {quote(self.header)}" if self.header else str(self.index + 1)

    @property
    def title(self) -> str:
        return self.header or f"column_{self.index + 1}"

    @cached_property
    def roles(self) -> set[str]:
        return roles_of(self.header)

    def mostly(self, test: Callable[[str], bool]) -> bool:
        return sum(map(test, self.values)) > len(self.values) / 2

    @cached_property
    def is_numeric(self) -> bool:
        return self.mostly(lambda cell: is_number(cell) or is_suppressed(cell)) and any(
            map(is_number, self.values)
        )

    @cached_property
    def is_text(self) -> bool:
        return not self.is_numeric and self.mostly(lambda cell: any(map(str.isalpha, cell[:100])))

    @property
    def has_digits(self) -> bool:
        return any(character.isdigit() for cell in self.values for character in cell[:100])

    @property
    def could_be_a_label(self) -> bool:
        return self.is_text and 1 < len(set(self.values)) <= len(self.values) / 5

    @cached_property
    def numbers(self) -> list[float]:
        numbers = (parse_number(cell.strip("=)"), ".") for cell in self.values)
        return [number for number in numbers if number is not None]

    @property
    def is_rank(self) -> bool:
        """Whether it numbers the rows, as 1, 2, 2, 4 does."""
        numbers = self.numbers
        if len(set(numbers)) <= max(1, len(numbers) / 10) or numbers[0] not in (0, 1):
            return False
        return all(
            number in (previous, numbers[0] + position)
            for position, (previous, number) in enumerate(pairwise(numbers), start=1)
        )


def columns_of(table: Table) -> list[Column]:
    headers = table.header + [""] * (table.width - len(table.header))
    return [
        Column(index, header, [cell.strip() for cell in cells if cell.strip()])
        for index, (header, *cells) in enumerate(zip(headers, *table.sample, strict=True))
    ]


def name_column(columns: Sequence[Column], choice: Choice) -> Column:
    if choice is not None:
        return _chosen(columns, choice, "name")
    filled = [column for column in columns if column.values or column.header]
    words = [column for column in filled if not column.is_numeric]
    text = [c for c in words if c.is_text and not _looks_like_a_label(c) and not c.roles]
    variety = max((len(set(column.values)) for column in text), default=0)
    candidates = (
        (filled if len(filled) == 1 else [])
        or [column for column in words if is_name_header(column.header)]
        or [column for column in words if Role.NAME in column.roles]
        or [column for column in words if Role.THING in column.roles]
        or [column for column in text if column.header or not _is_grouping(column, variety)]
    )
    if not candidates:
        raise _question("no column looks like names", filled, "`name_column`")
    if len(candidates) > 1:
        advice = "`name_column`"
        if not candidates[0].header:
            advice += ", or put one name on each line"
        raise _question("several columns could be the names", candidates, advice)
    return candidates[0]


def count_and_labels(
    columns: Sequence[Column],
    name: Column,
    count: Choice,
    built_in: Mapping[str, Choice],
    label_choices: Sequence[Choice],
) -> tuple[Column | None, dict[Label, Column]]:
    """The columns that were chosen, and for the other roles, those that the rules find.

    `built_in` has the choice for each built-in label, by its option.
    """
    chosen = {
        role: None if str(choice).strip().lower() == NONE else _chosen(columns, choice, role)
        for role, choice in {Role.COUNT: count, **built_in}.items()
        if choice is not None
    }
    labels = {label: column for label in BUILT_IN if (column := chosen.get(label.option))}
    for choice in label_choices:
        column = _chosen(columns, choice, "label")
        label = _label_of(column)
        if column == name:
            raise ColumnError(f"column {column} holds the names, so it cannot be a `label_column`")
        if labels.setdefault(label, column) != column:
            raise ColumnError(f"columns {labels[label]} and {column} would both be {label.word}")

    taken = [name, *chosen.values(), *labels.values()]
    free = [column for column in columns if column not in taken]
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


def _looks_like_a_label(column: Column) -> bool:
    return any(column.mostly(label.looks_right) for label in BUILT_IN)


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
        advice = f"`{label.option}_column` (or {NONE!r})"
        raise _question(f"several columns could be the {label.option}", candidates, advice)
    return candidates[0] if candidates else None


def _count_column(columns: Sequence[Column], labels: Sequence[Column]) -> Column | None:
    free = [column for column in columns if column not in labels and Role.OTHER not in column.roles]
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
        advice = f"`count_column` ({NONE!r} if there is no count)"
        raise _question("it is not clear which column is the count", candidates, advice)
    return None


def _can_only_be_counts(column: Column) -> bool:
    """With no header: not ids, not percentages, and not the genders 1 and 2."""
    numbers = column.numbers
    rising = len(numbers) > 4 and numbers == sorted(numbers)
    leading = column.index == 0 and numbers != sorted(numbers, reverse=True)
    ids = len(set(numbers)) == len(numbers) and (rising or leading)
    fractions = any("%" in cell for cell in column.values) or not all(n % 1 == 0 for n in numbers)
    return not (column.header or ids or fractions or set(numbers) == {1, 2})


def _is_grouping(column: Column, most_variety: int) -> bool:
    """Whether a column repeats a few values, such as a state's code, beside more varied ones."""
    return len(set(column.values)) * 3 <= most_variety or (
        column.mostly(lambda cell: len(cell) == 2 and cell.isupper()) and most_variety > 1
    )


def _chosen(columns: Sequence[Column], choice: Choice, role: str) -> Column:
    wanted = _comparable(str(choice))
    by_header = [column for column in columns if wanted and _comparable(column.header) == wanted]
    by_number = [column for column in columns if str(column.index + 1) == wanted]
    matches = by_number or by_header
    if len(matches) == 1:
        return matches[0]
    problem = "several columns are headed" if matches else "it has no column"
    filled = [column for column in columns if column.values]
    raise _question(f"{problem} {quote(str(choice))}", matches or filled, f"`{role}_column`")


def _comparable(header: str) -> str:
    return normalise(header).casefold()


def _question(problem: str, candidates: Sequence[Column], advice: str) -> ColumnError:
    listing = "; ".join(
        f"{column} ({', '.join(quote(value, 20) for value in column.values[:2])})"
        for column in candidates[:12]
    )
    more = f"; and {len(candidates) - 12} more" if len(candidates) > 12 else ""
    return ColumnError(f"{problem}. Choose with {advice}: {listing}{more}")

"""A table's columns, and which hold the names, counts and labels. Where rules cannot tell, ask."""

import re
import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from namignizer.alphabet import is_spelled_as_name, normalise
from namignizer.errors import DataError, Question, joined, keyword, phrase, quote
from namignizer.model.labels import BUILT_IN, Label, label_named
from namignizer.options import Choice
from namignizer.readers import cells
from namignizer.readers.cells import COUNT, NAME, OTHER, RANK, THING, gender_in, is_number
from namignizer.readers.tables import Table

NONE = "none"  # what a user gives to say that there is no such column
LABEL_MARK = " (label)"  # ends the header of a column that is a label unasked
_MOST_LISTED = 12  # choices in a question, which must stay short enough to read


@dataclass(frozen=True)
class Column:
    index: int
    header: str
    values: list[str]  # a sample, without the empty cells
    above: str = ""  # what stands over its header, as Girls may over Name and Count

    def __str__(self) -> str:
        return f"{self.index + 1} {quote(self.header)}" if self.header else str(self.index + 1)

    @property
    def path(self) -> tuple[str, ...]:
        return self.above, self.header

    @property
    def title(self) -> str:
        return self.header or f"column_{self.index + 1}"

    @cached_property
    def roles(self) -> set[str]:
        """Its values count too: n is no count if it holds words."""
        return cells.roles_of(self.header) - ({COUNT} if self.is_text else set())

    @property
    def is_headed(self) -> bool:
        """A key of one letter says nothing."""
        return len(self.header) > 1

    @property
    def is_of_a_group(self) -> bool:
        """As Girls is, and Elves."""
        return bool(gender_in(" ".join(self.path))) or cells.is_a_people(self.header)

    def mostly(self, test: Callable[[str], bool]) -> bool:
        return sum(map(test, self.values)) > len(self.values) / 2

    @cached_property
    def is_numeric(self) -> bool:
        return self.mostly(lambda cell: is_number(cell) or cells.is_suppressed(cell)) and any(
            map(is_number, self.values)
        )

    @cached_property
    def is_text(self) -> bool:
        return not self.is_numeric and self.mostly(lambda cell: any(map(str.isalpha, cell[:100])))

    @cached_property
    def numbers(self) -> list[float]:
        numbers = (cells.parse_number(cell.strip("=)"), ".") for cell in self.values)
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
    over = next((row for _, row in reversed(table.titles) if len(cells.filled(row)) > 1), [])
    columns, above, spanning = [], "", ""
    for index, (header, *own) in enumerate(zip(headers, *table.sample, strict=True)):
        above = "".join(over[index : index + 1]).strip() or above
        spanning = header or spanning  # as Girls may span a rank, a name and a count
        values = [cell.strip() for cell in cells.filled(own)]
        columns.append(Column(index, header, values, above or ("" if header else spanning)))
    return columns


def name_columns(
    table: Table, choices: Sequence[Choice], of_whole_names: bool = False
) -> list[Column]:
    """The columns that hold names. With `of_whole_names`, a column for each part is taken."""
    columns = columns_of(table)
    if choices:
        chosen = [chosen_column(columns, choice, "name") for choice in choices]
        return list({column.index: column for column in chosen}.values())
    filled = [column for column in columns if column.values or column.header]
    words = [c for c in filled if not (c.is_numeric or c.mostly(lambda cell: cell[0] in "[{"))]
    # Whatever its header says, a column of codes is not of names. One of junk may well be.
    words = [c for c in words if not c.values or c.mostly(_is_no_code if c.roles else _is_a_name)]
    parts = {c.index: cells.part_headed(c.header) for c in words}
    named = [column for column in words if NAME in column.roles]
    of_parts = [column for column in named if parts[column.index] is not None]
    if of_whole_names and 1 < len(of_parts) == len({parts[c.index] for c in of_parts}):
        return of_parts
    text = [c for c in words if c.is_text and not any(c.mostly(b.looks_right) for b in BUILT_IN)]
    gendered = [column for column in text if gender_in(column.header)]
    unknown = [column for column in text if not column.roles]
    candidates = (
        (filled if len(filled) == 1 else [])
        or [c for c in named if cells.is_name_header(c.header) or c in gendered + of_parts]
        or named
        or [c for c in words if THING in c.roles and c not in gendered]
        or [c for c in text if c in gendered or (c in unknown and not _is_annotation(c, unknown))]
    )
    if not candidates:
        raise _which_column("no column looks like names", "name", filled)
    if len(candidates) == 1 or are_apart(candidates):
        return candidates
    then = to_read_all("name_column", [column.index + 1 for column in candidates])
    if not any(column.header for column in columns):
        first_row = next(table.chunks(0))[0][0]
        then = phrase("If its first row heads them, add `header_row` {}. {}", first_row, then)
    raise _which_column("several columns could be the names", "name", candidates, then)


def are_apart(columns: Sequence[Column]) -> bool:
    """Whether each has the names of a group of its own, and not one part of a person's name."""
    return sum(column.is_of_a_group for column in columns) > 0.6 * len(columns)


def _is_a_name(cell: str) -> bool:
    return is_spelled_as_name(normalise(cells.given_name_first(cell[:200])))


def _is_no_code(cell: str) -> bool:
    return not re.fullmatch(r"[\w.-]*[\d_][\w.-]*", cell[:200])


def _is_annotation(column: Column, others: Sequence[Column]) -> bool:
    """Whether it has one stray note, or repeats a few values, beside a more varied column."""
    variety, most = len(set(column.values)), max(len(set(each.values)) for each in others)
    repeats = variety == 1 or variety * 3 <= len(column.values)
    are_codes = column.mostly(lambda cell: len(cell) == 2 and cell.isupper())
    is_slight = (repeats and variety * 3 <= most) or (are_codes and most > 1)
    return is_slight and not column.is_of_a_group


def chosen_column(columns: Sequence[Column], choice: Choice, role: str) -> Column:
    wanted = normalise(str(choice)).casefold()
    by_header = [c for c in columns if wanted and normalise(c.header).casefold() == wanted]
    by_number = [column for column in columns if str(column.index + 1) == wanted]
    matches = by_number or by_header
    if len(matches) == 1:
        return matches[0]
    problem = "several columns are headed" if matches else "it has no column"
    filled = [column for column in columns if column.values]
    raise _which_column(f"{problem} {quote(str(choice))}", role, matches or filled)


def columns_beside(
    name: Column, names: Sequence[Column], columns: Sequence[Column]
) -> list[Column]:
    """The columns that go with a column of names, without those of any table beside it."""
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
        for role, choice in {COUNT: count, **built_in}.items()
        if choice is not None
    }
    labels = {label: column for label in BUILT_IN if (column := chosen.get(label.option))}
    for choice in label_choices or [c.index + 1 for c in beside if c.header.endswith(LABEL_MARK)]:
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
    if COUNT in chosen:
        return chosen[COUNT], labels
    # A roster of whole people has heights and ages, but no count unless one is headed so.
    is_a_roster = name.mostly(lambda cell: " " in cell)
    free = [c for c in free if COUNT in c.roles or not (is_a_roster and name.header)]
    return _count_column(free, [column for column in free if column in labels.values()]), labels


def _label_of(column: Column) -> Label:
    """The label that a column holds. Its values count too: Genre may be gender, or crime."""
    for label in BUILT_IN:
        may_be = label.name in column.roles or not column.is_headed
        if may_be and column.mostly(label.looks_right):
            return label
    return label_named(column.title.removesuffix(LABEL_MARK))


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
        if not column.is_headed and column.values and column.mostly(looks_right)
    ]
    if len(candidates) > 1:
        problem = f"several columns could be the {label.option}"
        raise _which_column(problem, label.option, candidates, f"Or give {NONE!r}")
    return candidates[0] if candidates else None


def _count_column(columns: Sequence[Column], labels: Sequence[Column]) -> Column | None:
    free = [
        column for column in columns if column not in labels and not column.roles & {RANK, OTHER}
    ]
    numeric = [column for column in free if column.is_numeric]
    headed = [column for column in numeric if COUNT in column.roles]
    # A column headed Number may only number the rows.
    headed = [c for c in headed if not (c.is_rank and c.header.lower().startswith("n"))]
    if len(headed) == 1:
        return headed[0]

    # These are not ranks, and their headers do not name a label.
    unknown = [c for c in numeric if not c.is_rank and not c.roles - {NAME, COUNT, THING}]
    unread = [
        c
        for c in free
        if c.roles == {COUNT} and not c.is_numeric and re.search(r"\d", "".join(c.values))
    ]
    candidates = headed or unknown + unread
    if len(candidates) == 1 and _can_only_be_counts(candidates[0]):
        return candidates[0]
    # With no header and no other numbers, 1950 may be a count as well as a year.
    candidates = candidates or [c for c in labels if not c.header and c.is_numeric]
    if candidates:
        problem = "it is not clear which column is the count"
        raise _which_column(problem, COUNT, candidates, f"Give {NONE!r} if there is none")
    return None


def _can_only_be_counts(column: Column) -> bool:
    """Whether a column has no header, and is not ids, percentages or the genders 1 and 2."""
    numbers = column.numbers
    rising = len(numbers) > 4 and numbers == sorted(numbers)
    leading = column.index == 0 and numbers != sorted(numbers, reverse=True)
    ids = len(set(numbers)) == len(numbers) and (rising or leading)
    fractions = any("%" in cell for cell in column.values) or not all(n % 1 == 0 for n in numbers)
    return not (column.is_headed or ids or fractions or set(numbers) == {1, 2})


def _which_column(problem: str, role: str, columns: Sequence[Column], then: str = "") -> Question:
    choices = {str(c.index + 1): f"{c} ({preview(c.values[:2])})" for c in columns}
    return question(problem, f"{role}_column", choices, then)


def question(problem: str, option: str, choices: Mapping[str, str], then: str = "") -> Question:
    """`choices` describes each value of the option, and `then` is a last sentence."""
    listing = "; ".join(list(choices.values())[:_MOST_LISTED])
    if len(choices) > _MOST_LISTED:
        listing += f"; and {len(choices) - _MOST_LISTED} more"
    message = phrase("{}. Choose with {}: {}", problem, keyword(option), listing)
    return Question(joined(". ", filter(None, [message, then])), problem, choices)


def to_read_all(option: str, values: Sequence[object]) -> str:
    flags = (phrase("{} {}", keyword(option), shlex.quote(str(value))) for value in values)
    return phrase("To read them all: {}", joined(" ", flags)) if values else ""


def preview(texts: Sequence[str]) -> str:
    return ", ".join(quote(text, 20) for text in texts)

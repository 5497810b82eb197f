"""A table's columns, and which hold the names. Where the rules cannot tell, ask."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from namignizer.alphabet import normalise
from namignizer.data_utils.formats import groups
from namignizer.data_utils.headers import Role, gender_in, is_name_header, roles_of
from namignizer.data_utils.tables.questions import preview, question
from namignizer.data_utils.tables.table import Table
from namignizer.data_utils.values import is_number, is_suppressed, parse_number
from namignizer.errors import Question, quote
from namignizer.model.labels import BUILT_IN
from namignizer.options import Choice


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
    over = next((row for _, row in reversed(table.titles) if len(groups.filled(row)) > 1), [])
    columns, above = [], ""
    for index, (header, *cells) in enumerate(zip(headers, *table.sample, strict=True)):
        above = "".join(over[index : index + 1]).strip() or above
        columns.append(Column(index, header, [c.strip() for c in groups.filled(cells)], above))
    return columns


def name_columns(columns: Sequence[Column], choices: Sequence[Choice]) -> list[Column]:
    if choices:
        chosen = [chosen_column(columns, choice, "name") for choice in choices]
        return list({column.index: column for column in chosen}.values())
    filled = [column for column in columns if column.values or column.header]
    words = [column for column in filled if not column.is_numeric]
    text = [c for c in words if c.is_text and not _looks_like_a_label(c)]
    of_a_gender = [column for column in text if gender_in(column.header)]
    variety = max((len(set(column.values)) for column in text if not column.roles), default=0)
    candidates = (
        (filled if len(filled) == 1 else [])
        or [
            c
            for c in words
            if is_name_header(c.header) or (c in of_a_gender and Role.NAME in c.roles)
        ]
        or [column for column in words if Role.NAME in column.roles]
        or [c for c in words if Role.THING in c.roles and c not in of_a_gender]
        or [c for c in text if c in of_a_gender or (not c.roles and not _is_grouping(c, variety))]
    )
    if not candidates:
        raise which_column("no column looks like names", "name_column", filled)
    if len(candidates) == 1 or all(gender_in(" ".join(column.path)) for column in candidates):
        return candidates
    problem, hint = "several columns could be the names", ""
    all_of = [str(column.index + 1) for column in candidates]
    if not any(column.header for column in columns):  # but the first row may be one
        firsts = [column.values[0] for column in candidates]
        hint = "by number, or if the first row heads the columns, by its text"
        all_of = firsts if len(set(firsts)) == len(firsts) else all_of
    raise which_column(problem, "name_column", candidates, all_of=all_of, hint=hint)


def _looks_like_a_label(column: Column) -> bool:
    return any(column.mostly(label.looks_right) for label in BUILT_IN)


def _is_grouping(column: Column, most_variety: int) -> bool:
    """Whether a column repeats a few values, such as a state's code, beside more varied ones."""
    if column.header:
        return False
    return len(set(column.values)) * 3 <= most_variety or (
        column.mostly(lambda cell: len(cell) == 2 and cell.isupper()) and most_variety > 1
    )


def chosen_column(columns: Sequence[Column], choice: Choice, role: str) -> Column:
    wanted = _comparable(str(choice))
    by_header = [column for column in columns if wanted and _comparable(column.header) == wanted]
    by_number = [column for column in columns if str(column.index + 1) == wanted]
    matches = by_number or by_header
    if len(matches) == 1:
        return matches[0]
    problem = "several columns are headed" if matches else "it has no column"
    filled = [column for column in columns if column.values]
    raise which_column(f"{problem} {quote(str(choice))}", f"{role}_column", matches or filled)


def _comparable(header: str) -> str:
    return normalise(header).casefold()


def which_column(
    problem: str,
    option: str,
    candidates: Sequence[Column],
    *,
    all_of: Sequence[str] = (),
    hint: str = "",
) -> Question:
    choices = {str(c.index + 1): f"{c} ({preview(c.values[:2])})" for c in candidates}
    return question(problem, option, choices, all_of=all_of, hint=hint)

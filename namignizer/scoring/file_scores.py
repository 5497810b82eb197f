"""Scoring each row of a file as one name, with its other cells kept and a summary."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from operator import attrgetter

from namignizer.errors import DataError, counted, listed
from namignizer.options import FileOptions, ScoreOptions
from namignizer.readers.cells import filled, name_and_note, part_headed
from namignizer.readers.columns import Column, are_apart, columns_of
from namignizer.readers.groups import Row
from namignizer.readers.name_file import open_name_file, read_words
from namignizer.readers.tables import Table
from namignizer.scoring.score import FLAGGED, VERDICTS, Score
from namignizer.streams import AnyPath

_CELLS_SCORED_TOGETHER = 750_000  # the more names, the more prefixes they share
_ROWS_IN_A_PART = 50_000
_REMEMBERED = 50_000  # names
_REASONS_SHOWN = 5
ROW, SHEET = "row", "sheet"

ScoredRow = tuple[Score, list[str]]  # and the row's number, then its other cells
Scoring = Callable[[Iterable[str]], list[Score]]


class FileScores:
    def __init__(self, source: AnyPath, options: FileOptions) -> None:
        self._file = open_name_file(source, options, every_line=True, of_whole_names=True)
        layouts = {_kept_headers(*each) for each in self._file.tables.items()}
        if len(layouts) > 1:
            raise DataError.of(
                "{}: its tables differ, so score one at a time, with `sheet`", self._file.title
            )
        own = [ROW, SHEET] if len(self._file.tables) > 1 else [ROW]
        self.other_headers = own + [f"input_{x}" if x in own else x for x in layouts.pop()]
        self._outcomes = Counter[tuple[str, str | None]]()  # by verdict and reason

    @property
    def rows_read(self) -> int:
        return self._outcomes.total()

    def __str__(self) -> str:
        chosen = next(iter(self._file.tables.values()))
        columns = f"column{'s' if len(chosen) > 1 else ''} {', '.join(map(str, chosen))}"
        return f"{self._file.title} ({self._file.form}), {columns}"

    def parts(
        self, score_names: Callable[..., list[Score]], options: ScoreOptions
    ) -> Iterator[list[ScoredRow]]:
        """The rows in order, some at a time."""
        words = {"block": read_words(options.block), "allow": read_words(options.allow)}
        score = partial(score_names, **vars(options) | words | {"only_flagged": False})
        return (
            [row for row in part if row[0].verdict in FLAGGED] if options.only_flagged else part
            for table, columns in self._file.tables.items()
            for own in ([[column] for column in columns] if are_apart(columns) else [columns])
            for part in self._parts(table, own, score)
        )

    def _parts(
        self, table: Table, columns: list[Column], score: Scoring
    ) -> Iterator[list[ScoredRow]]:
        """The names of these columns, which are the parts of one."""
        all_columns, first = self._file.tables[table], columns[0].index
        remaining: Iterator[Row] = chain.from_iterable(table.chunks(first, with_blanks=True))
        if columns != all_columns:  # A shorter column ends before the table does.
            remaining = (each for each in remaining if each[1][first].strip())
        columns = sorted(columns, key=lambda column: part_headed(column.header) or 0)
        title = " + ".join(c.title for c in columns) if table.header or table.width > 1 else None
        sheet = [table.group.title] if len(self._file.tables) > 1 else []
        has_notes, is_kept = _has_notes(table, columns[0]), _is_kept(table, all_columns)
        scores: dict[str, Score] = {}  # a real column repeats its names, so each is scored once
        while rows := list(islice(remaining, 1 + _CELLS_SCORED_TOGETHER // (table.width + 1))):
            if len(columns) > 1:
                names = [
                    " ".join(filled([row[c.index].strip() for c in columns])) for _, row in rows
                ]
            else:
                names = [row[first] if is_kept else row.pop(first) for _, row in rows]
            if has_notes:
                names = [name_and_note(name)[0] for name in names]
            if len(scores) > _REMEMBERED:
                scores.clear()
            for new in score(sorted(set(names).difference(scores))):
                scores[new.name] = replace(new, column=title)
            for start in range(0, len(rows), _ROWS_IN_A_PART):
                own = slice(start, start + _ROWS_IN_A_PART)
                found = [scores[name] for name in names[own]]
                self._outcomes.update(map(attrgetter("verdict", "reason"), found))
                others = [[str(number), *sheet, *row] for number, row in rows[own]]
                yield list(zip(found, others, strict=True))
            del rows, names, found, others  # before the next are read

    def verdicts(self) -> dict[str, int]:
        """Of the rows so far."""
        counts = dict.fromkeys(VERDICTS, 0)
        for (verdict, _), rows in self._outcomes.items():
            counts[verdict] += rows
        return counts

    def reasons(self) -> list[tuple[str, int]]:
        """For the flags so far, the commonest first."""
        counts = Counter[str]()
        for (verdict, reason), rows in self._outcomes.items():
            if verdict in FLAGGED and reason:
                counts[reason.rpartition(": ")[2]] += rows  # without the word that it is about
        return counts.most_common(_REASONS_SHOWN)

    def summary(self) -> list[str]:
        counts = ", ".join(f"{rows:,} {verdict}" for verdict, rows in self.verdicts().items())
        lines = [f"Scored {counted(self.rows_read, 'row')}: {counts}"]
        if reasons := [f"{reason} ({rows:,})" for reason, rows in self.reasons()]:
            lines.append(f"Commonest reasons for a flag: {'; '.join(reasons)}")
        return lines + self.notes()

    def notes(self) -> list[str]:
        """What was not scored."""
        titles = [str(line) for line, _ in self._file.titles]
        left_out = [f"Left out as titles: line {listed(titles, 10)}"] if titles else []
        return left_out + self._file.notes


def _kept_headers(table: Table, names: list[Column]) -> tuple[str, ...]:
    return tuple(c.title for c in columns_of(table) if _is_kept(table, names) or names != [c])


def _is_kept(table: Table, names: list[Column]) -> bool:
    """Whether the columns of names come back too, under their own headers."""
    is_a_key = table.is_list and table.group.header is not None  # Each list has another.
    return len(names) > 1 or not (is_a_key or names[0].header.lower() in ("", "name"))


def _has_notes(table: Table, column: Column) -> bool:
    """As in training, but only where notes are the list's habit, since junk may look like one."""
    with_notes = sum(bool(name_and_note(cell)[1]) for cell in column.values)
    return table.is_list and with_notes > len(column.values) / 3

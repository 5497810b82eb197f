"""Scoring each row of a file as one name, with its other cells kept and a summary."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from operator import attrgetter

from namignizer.errors import DataError, counted, listed
from namignizer.options import FileOptions, ScoreOptions
from namignizer.readers.cells import filled, part_headed
from namignizer.readers.columns import Column, columns_of
from namignizer.readers.name_file import open_name_file, read_words
from namignizer.readers.tables import Table
from namignizer.scoring.score import FLAGGED, VERDICTS, Score
from namignizer.streams import AnyPath

_CELLS_SCORED_TOGETHER = 750_000  # the more names, the more prefixes they share
_ROWS_IN_A_PART = 50_000
_REMEMBERED = 50_000  # names
_REASONS_SHOWN = 5
ROW = "row"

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
        kept = (f"input_{each}" if each == ROW else each for each in layouts.pop())
        self.other_headers = [ROW, *kept]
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
            for part in self._parts(table, columns, score)
        )

    def _parts(
        self, table: Table, columns: list[Column], score: Scoring
    ) -> Iterator[list[ScoredRow]]:
        remaining = chain.from_iterable(table.chunks(columns[0].index, with_blanks=True))
        columns = sorted(columns, key=lambda column: part_headed(column.header) or 0)
        title = " + ".join(c.title for c in columns) if table.header or table.width > 1 else None
        scores: dict[str, Score] = {}  # a real column repeats its names, so each is scored once
        while rows := list(islice(remaining, 1 + _CELLS_SCORED_TOGETHER // (table.width + 1))):
            if len(columns) > 1:
                names = [
                    " ".join(filled([row[c.index].strip() for c in columns])) for _, row in rows
                ]
            else:
                names = [row.pop(columns[0].index) for _, row in rows]
            if len(scores) > _REMEMBERED:
                scores.clear()
            for new in score(sorted(set(names).difference(scores))):
                scores[new.name] = replace(new, column=title)
            for start in range(0, len(rows), _ROWS_IN_A_PART):
                own = slice(start, start + _ROWS_IN_A_PART)
                found = [scores[name] for name in names[own]]
                self._outcomes.update(map(attrgetter("verdict", "reason"), found))
                others = [[str(number), *row] for number, row in rows[own]]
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
    """One column of names becomes the field `name`. Several stay, so that the row is whole."""
    return tuple(column.title for column in columns_of(table) if names != [column])

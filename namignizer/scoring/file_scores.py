"""Scoring each row of a file by its worst name, with its other cells kept and a summary."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from operator import attrgetter, itemgetter

from namignizer.data_utils.tables.name_file import NameTable, open_name_file, read_words
from namignizer.errors import DataError, counted, listed
from namignizer.model.typed_names import BLANK
from namignizer.options import FileOptions, ScoreOptions
from namignizer.scoring.junk import INITIALS
from namignizer.scoring.score import FLAGGED, SEVERITY, VERDICTS, Score
from namignizer.streams import AnyPath

_CELLS_SCORED_TOGETHER = 750_000  # the more names, the more prefixes they share
_ROWS_IN_A_PART = 50_000
_REMEMBERED = 50_000  # names, in all columns together
_REASONS_SHOWN = 5

ScoredRow = tuple[Score, list[str]]  # and the row's other cells
Scoring = Callable[[Iterable[str]], list[Score]]


class FileScores:
    def __init__(self, source: AnyPath, options: FileOptions) -> None:
        self._file = open_name_file(source, options, every_line=True)
        layouts = {tuple(_kept_headers(each)) for each in self._file.tables}
        if len(layouts) > 1:
            raise DataError.of(
                "{}: its tables differ, so score one `sheet` at a time", self._file.title
            )
        self.other_headers = list(layouts.pop())
        self.has_several_columns = len(self._file.tables[0].name_columns) > 1
        self._outcomes = Counter[tuple[str, str | None]]()  # by verdict and reason
        self._remembered: dict[str | None, dict[str, Score]] = defaultdict(dict)  # by column

    @property
    def rows_read(self) -> int:
        return self._outcomes.total()

    def __str__(self) -> str:
        chosen = self._file.tables[0].name_columns
        columns = f"column{'s' if len(chosen) > 1 else ''} {', '.join(map(str, chosen))}"
        return f"{self._file.title} ({self._file.form}), {columns}"

    def parts(
        self, score_names: Callable[..., list[Score]], options: ScoreOptions
    ) -> Iterator[list[ScoredRow]]:
        """The rows in order, some at a time."""
        for_every_cell = replace(options, block=read_words(options.block), only_flagged=False)
        score = partial(score_names, **vars(for_every_cell))
        tables = self._file.tables
        return (part for each in tables for part in self._parts(each, score, options.only_flagged))

    def _parts(
        self, each: NameTable, score: Scoring, only_flagged: bool
    ) -> Iterator[list[ScoredRow]]:
        table, columns = each.table, each.name_columns
        chunks = table.chunks(columns[0].index, with_blanks=True)
        remaining = chain.from_iterable(rows for _, rows in chunks)
        titles = [c.title if c.header or table.width > 1 else None for c in columns]
        while rows := list(islice(remaining, 1 + _CELLS_SCORED_TOGETHER // (table.width + 1))):
            by_column = [
                self._scores_of(list(map(itemgetter(column.index), rows)), title, score)
                for column, title in zip(columns, titles, strict=True)
            ]
            if len(by_column) > 1:
                scores = list(map(worst_of, zip(*by_column, strict=True)))
            else:
                scores, index = by_column[0], columns[0].index
                for row in rows:
                    del row[index]
            for start in range(0, len(rows), _ROWS_IN_A_PART):
                own = slice(start, start + _ROWS_IN_A_PART)
                self._outcomes.update(map(attrgetter("verdict", "reason"), scores[own]))
                part = list(zip(scores[own], rows[own], strict=True))
                yield [row for row in part if row[0].verdict in FLAGGED] if only_flagged else part
            del rows, scores, by_column, part  # before the next are read

    def _scores_of(self, names: list[str], title: str | None, score: Scoring) -> list[Score]:
        """A real column repeats its names, so each is scored once."""
        scores = self._remembered[title]
        if len(scores) * len(self._remembered) > _REMEMBERED:
            scores.clear()
        for new in score(sorted(set(names).difference(scores))):
            scores[new.name] = replace(new, column=title)
        return [scores[name] for name in names]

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


def _kept_headers(each: NameTable) -> list[str]:
    """One column of names becomes the field `name`. Several stay, so that the row is whole."""
    return [column.title for column in each.columns if each.name_columns != [column]]


def worst_of(cells: Sequence[Score]) -> Score:
    """Many people have one name, or no middle name, or give only its initial."""
    filled = [score for score in cells if score.reason != BLANK] or cells
    spelled_out = [score for score in filled if score.reason != INITIALS]
    judged = spelled_out if len(spelled_out) >= 2 else filled
    return max(judged, key=lambda score: (SEVERITY[score.verdict], -(score.percentile or 0)))

"""Scoring each row of a file by its worst name, with its other cells kept and a summary."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from operator import attrgetter, itemgetter

from namignizer.data_utils.formats.sources import Source
from namignizer.data_utils.tables.columns import Choice, Column
from namignizer.data_utils.tables.name_file import open_name_files
from namignizer.errors import OptionError, counted, listed
from namignizer.sampler.junk.finder import INITIALS
from namignizer.sampler.sampler import Sampler
from namignizer.sampler.scoring.score import FLAGGED, SEVERITY, VERDICTS, Score
from namignizer.sampler.typed_names import BLANK
from namignizer.sampler.word_list import WordList, Words

_CELLS_SCORED_TOGETHER = 750_000  # the more names, the more prefixes they share
_ROWS_IN_A_PART = 50_000
_REMEMBERED = 50_000  # names, in all columns together
_REASONS_SHOWN = 5

ScoredRow = tuple[Score, list[str]]  # and the row's other cells
Scoring = Callable[[Iterable[str]], list[Score]]


class FileScores:
    def __init__(
        self,
        source: Source,
        *,
        name_column: Choice | Sequence[Choice] = None,
        sheet: Choice | Sequence[Choice] = None,
        encoding: str | None = None,
    ) -> None:
        files = open_name_files(source, name_column, sheet, encoding)
        if len({file.form for file in files}) > 1:
            raise OptionError("scoring takes one `sheet` at a time")
        self._file = files[0]
        self._columns = [file.name_column for file in files]
        # One column of names becomes the field `name`. Several stay, so that the row is whole.
        kept = [c for c in self._file.columns if self._columns != [c]]
        self.other_headers = [column.title for column in kept]
        self._outcomes = Counter[tuple[str, str | None]]()  # by verdict and reason
        self._remembered: dict[int, dict[str, Score]] = {c.index: {} for c in self._columns}
        self.rows_read = 0

    def __str__(self) -> str:
        columns = "column" if len(self._columns) == 1 else "columns"
        chosen = ", ".join(map(str, self._columns))
        return f"{self._file.title} ({self._file.form}), {columns} {chosen}"

    def parts(
        self,
        sampler: Sampler,
        *,
        flag_rate: float,
        explain: bool = False,
        block: Words | None = None,
        only_flagged: bool = False,
    ) -> Iterator[list[ScoredRow]]:
        """The rows in order, some at a time."""
        blocked = WordList.of("block", block).read()
        score = partial(sampler.score, flag_rate=flag_rate, explain=explain, block=blocked)
        score([])  # so that a bad option is refused before any output
        return self._parts(score, only_flagged)

    def _parts(self, score: Scoring, only_flagged: bool) -> Iterator[list[ScoredRow]]:
        remaining, width = self._file.cells(), len(self._file.columns)
        while rows := list(islice(remaining, 1 + _CELLS_SCORED_TOGETHER // (width + 1))):
            by_column = [self._scores_in(column, rows, score) for column in self._columns]
            if len(by_column) > 1:
                scores = list(map(worst_of, zip(*by_column, strict=True)))
            else:
                scores, index = by_column[0], self._columns[0].index
                for row in rows:
                    del row[index]
            for start in range(0, len(rows), _ROWS_IN_A_PART):
                own = slice(start, start + _ROWS_IN_A_PART)
                self.rows_read += len(scores[own])
                self._outcomes.update(map(attrgetter("verdict", "reason"), scores[own]))
                part = list(zip(scores[own], rows[own], strict=True))
                yield [row for row in part if row[0].verdict in FLAGGED] if only_flagged else part
            del rows, scores, by_column, part  # before the next are read

    def _scores_in(self, column: Column, rows: list[list[str]], score: Scoring) -> list[Score]:
        """A real column repeats its names, so each is scored once."""
        names, scores = list(map(itemgetter(column.index), rows)), self._remembered[column.index]
        if len(scores) * len(self._columns) > _REMEMBERED:
            scores.clear()
        title = column.title if column.header or len(self._file.columns) > 1 else None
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
        if outside := [str(line) for line, _ in self._file.table.notes]:
            lines.append(f"Left out as titles or footnotes: line {listed(outside, 10)}")
        return lines


def worst_of(cells: Sequence[Score]) -> Score:
    """Many people have one name, or no middle name, or give only its initial."""
    filled = [score for score in cells if score.reason != BLANK] or cells
    spelled_out = [score for score in filled if score.reason != INITIALS]
    judged = spelled_out if len(spelled_out) >= 2 else filled
    return max(judged, key=lambda score: (SEVERITY[score.verdict], -(score.percentile or 0)))

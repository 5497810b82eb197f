"""Scoring each row of a file, with its other cells kept and a count of the verdicts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import tee

from namignizer.data_utils.formats.sources import Source
from namignizer.data_utils.tables.columns import Choice
from namignizer.data_utils.tables.name_file import open_name_files
from namignizer.errors import OptionError, counted, listed
from namignizer.sampler.sampler import Sampler
from namignizer.sampler.scoring.score import VERDICTS, Score


class FileScores:
    def __init__(
        self,
        source: Source,
        *,
        name_column: Choice | Sequence[Choice] = None,
        sheet: Choice | Sequence[Choice] = None,
        encoding: str | None = None,
    ) -> None:
        self._file, *others = open_name_files(source, name_column, sheet, encoding)
        if others:
            raise OptionError("scoring takes one `name_column` of one `sheet` at a time")
        self.other_headers = self._file.other_headers()
        self._verdicts = Counter[str]()

    def __str__(self) -> str:
        return f"{self._file.title} ({self._file.form}), column {self._file.name_column}"

    def rows(
        self, sampler: Sampler, flag_rate: float, explain: bool
    ) -> Iterator[tuple[Score, list[str]]]:
        """Each row's score, and its other cells."""
        ahead, behind = tee(self._file.names_and_other_cells())
        names = (name for name, _ in ahead)
        scores = sampler.iter_scores(names, flag_rate=flag_rate, explain=explain)
        return zip(map(self._counted, scores), (cells for _, cells in behind), strict=True)

    def summary(self) -> list[str]:
        """Of the rows so far."""
        counts = ", ".join(f"{self._verdicts[verdict]:,} {verdict}" for verdict in VERDICTS)
        lines = [f"Scored {counted(self._verdicts.total(), 'row')}: {counts}"]
        if outside := [str(line) for line, _ in self._file.table.notes]:
            lines.append(f"Left out as titles or footnotes: line {listed(outside, 10)}")
        return lines

    def _counted(self, score: Score) -> Score:
        self._verdicts[score.verdict] += 1
        return score

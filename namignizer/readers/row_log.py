"""A log of a file's rows: which are skipped, why, and whether that is too many."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from namignizer.errors import DataError, counted, joined, quote

MOST_SKIPPED = 0.25  # beyond this share of rows, the file is probably being misread
_EXAMPLES = 3  # rows that a note quotes, so that it fits on a line


class Categorical(NamedTuple):
    """A column that is held as its distinct cells, so that each need be parsed only once."""

    distinct: list[str]
    index_of_row: np.ndarray

    def per_row(self, parsed: Sequence[object]) -> np.ndarray:
        return np.array(parsed)[self.index_of_row]


class RowLog:
    """It counts what becomes of one file's rows, as each column of names is cleaned in turn."""

    def __init__(self) -> None:
        self.rows = self.rows_kept = 0
        self.lines = self.kept = np.zeros(0, bool)  # for each row of the column being cleaned
        self._numbers = Counter[str]()  # how many rows had each outcome
        self._examples: dict[str, list[tuple[int, str]]] = defaultdict(list)
        self._advice: dict[str, str] = {}  # for each sign of a misreading

    def note(self, what: str, rows: int, examples: Sequence[tuple[int, str]]) -> None:
        if rows:
            self._numbers[what] += rows
            self._examples[what] += examples[:_EXAMPLES]

    def mention(self, what: str, rows: np.ndarray, cells: Categorical) -> None:
        found = np.flatnonzero(rows & self.kept)
        texts = [cells.distinct[at] for at in cells.index_of_row[found[:_EXAMPLES]]]
        self.note(what, len(found), list(zip(self.lines[found[:_EXAMPLES]], texts, strict=True)))

    def skip(
        self, reason: str, rows: np.ndarray, cells: Categorical, advice: str | None = None
    ) -> None:
        """Drop these rows. Give `advice` if many of them would mean that the file is misread."""
        self.mention(f"Skipped, {reason}", rows, cells)
        self.kept &= ~rows
        if advice is not None:
            self._advice[f"Skipped, {reason}"] = advice

    def summary(self) -> list[str]:
        return [self._describe(what) for what in self._numbers]

    def refuse_if_misread(self) -> None:
        faults = [what for what in self._numbers if what in self._advice]
        faulty_rows = sum(self._numbers[fault] for fault in faults)
        if self.rows_kept and faulty_rows <= max(3, MOST_SKIPPED * self.rows):
            return
        skips = faults or [what for what in self._numbers if what.startswith("Skipped")]
        problem = f"{self.rows - self.rows_kept:,} of its {self.rows:,} rows cannot be used"
        if not skips:
            raise DataError("its column of names is empty")
        worst = max(skips, key=self._numbers.__getitem__)
        advice = self._advice.get(worst) or "Check the file"
        raise DataError(joined(". ", [problem, self._describe(worst), advice]))

    def _describe(self, what: str) -> str:
        examples, rows = self._examples[what][:_EXAMPLES], self._numbers[what]
        shown = ", ".join(
            f"line {line} {quote(cell, 30) if cell else ''}".strip() for line, cell in examples
        )
        return f"{what}: {counted(rows, 'row')} ({shown}{', …' if rows > len(examples) else ''})"

"""The account of a file's rows: which are skipped, why, and whether that is too many."""

from collections.abc import Sequence

import numpy as np

from namignizer.data_utils.cells import Cells
from namignizer.errors import DataError, counted, quote

MOST_SKIPPED = 0.25  # beyond this share of rows, the file is probably being misread
TOTAL = "a total, not a name"  # the one reason to skip that is no sign of a misreading


class Account:
    def __init__(self, lines: np.ndarray) -> None:
        self.lines = lines
        self.kept = np.ones(len(lines), bool)
        self.notes: list[str] = []
        self.faults: list[tuple[int, str]] = []

    def mention(self, what: str, rows: np.ndarray, cells: Cells) -> str:
        found = np.flatnonzero(rows & self.kept)
        if not len(found):
            return ""
        examples = [(self.lines[row], cells.distinct[cells.index[row]]) for row in found[:3]]
        self.notes.append(describe(what, len(found), examples))
        return self.notes[-1]

    def skip(self, cells: Cells, reasons: Sequence[str]) -> None:
        """`reasons` has one for each distinct cell: empty if the cell is fine."""
        for reason in filter(None, dict.fromkeys(reasons)):
            rows = cells.per_row([own == reason for own in reasons]) & self.kept
            note = self.mention(f"Skipped, {reason}", rows, cells)
            self.kept &= ~rows
            if note and reason != TOTAL:
                self.faults.append((rows.sum(), note))

    def refuse_if_misread(self) -> None:
        skipped = sum(rows for rows, _ in self.faults)
        if not self.kept.any() or skipped > max(3, MOST_SKIPPED * len(self.kept)):
            worst = max(self.faults)[1] if self.faults else "They are all totals"
            raise DataError(
                f"{(~self.kept).sum():,} of its {len(self.kept):,} rows cannot be used. {worst}. "
                "Check the file, or give `name_column`, `count_column` or `encoding`"
            )


def describe(what: str, rows: int, examples: Sequence[tuple[int, str]]) -> str:
    shown = ", ".join(f"line {line} {quote(cell, 30)}" for line, cell in examples)
    if rows > len(examples):
        shown += ", …"
    return f"{what}: {counted(rows, 'row')} ({shown})"

"""The work that one request may do, counted in steps so that a seed always gives the same names.

A step is one letter through the network. The budget grows with each name that is given, and does
not depend on how many are wanted: a long search goes on for as long as it keeps finding some.
"""

from collections.abc import Callable, Iterator
from typing import TypeVar

_FIRST_STEPS = 30_000  # ten plain names take about 4,000
_KEPT_FOR_NEED = 6_000
_FIRST_NAMES = 10
# Earned by each of those, and by each later one. So any ten take under ten plain searches.
_PER_FIRST_NAME, _PER_LATER_NAME = 700, 3_000
_SAVED_PER_NAME = 100  # the most that is kept for later, so that a dry search ends soon
_NAMES_BETWEEN_REPORTS = 200

Item = TypeVar("Item")
Watcher = Callable[[int], object]  # is told how many names there are so far, and may raise to stop


class Budget:
    def __init__(self, watcher: Watcher | None = None) -> None:
        self.left = _FIRST_STEPS
        self._given = 0
        self._watcher = watcher or (lambda given: None)

    @property
    def spare(self) -> int:
        """What may go on finding better names. The rest is kept for finding any."""
        return max(self.left - _KEPT_FOR_NEED, 0)

    def spend(self, steps: int) -> None:
        self.left -= steps
        self._watcher(self._given)

    def earning(self, names: Iterator[Item]) -> Iterator[Item]:
        for name in names:
            self._given += 1
            earned = _PER_FIRST_NAME if self._given < _FIRST_NAMES else _PER_LATER_NAME
            self.left = min(self.left + earned, _FIRST_STEPS + _SAVED_PER_NAME * self._given)
            if self._given % _NAMES_BETWEEN_REPORTS == 0:
                self._watcher(self._given)
            yield name

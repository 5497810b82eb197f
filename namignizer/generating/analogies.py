"""Analogies, which vouch for a draw: Ashby is to Ashton as Kirkby is to Kirkton.

A stem and an ending that real names exchange with each other are true parts of names, and readers
accept a new name that is made of them. Letter by letter, a network joins parts anywhere.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache

_SHORTEST_STEM, _SHORTEST_ENDING = 2, 3
_MOST_ENDINGS = 30  # that are looked at, for one stem


class Analogies:
    def __init__(self, examples: Sequence[str]) -> None:
        forward, backward = sorted(examples), sorted(name[::-1] for name in examples)
        self._examples = forward
        self.endings_after = cache(lambda stem: _rests(forward, stem))
        self.stems_before = cache(lambda end: [s[::-1] for s in _rests(backward, end[::-1])])
        self._stem_set = cache(lambda ending: set(self.stems_before(ending)))

    def count(self, name: str) -> int:
        """The analogies that give this name, at the cut that has the most."""
        most = 0
        for cut in _cuts(name):
            if stems := self._stem_set(name[cut:]):
                others = self.endings_after(name[:cut])[:_MOST_ENDINGS]
                most = max(most, sum(len(stems & self._stem_set(e)) for e in others if e))
        return most

    def shared_start(self, name: str) -> int:
        """The most letters that it starts with as a real name does."""
        at = bisect_left(self._examples, name)
        neighbours = self._examples[max(at - 1, 0) : at + 1]
        sizes = range(len(name) + 1)
        return max(size for size in sizes for other in neighbours if other[:size] == name[:size])


def _cuts(name: str) -> range:
    return range(_SHORTEST_STEM, len(name) - _SHORTEST_ENDING + 1)


def _rests(ordered: Sequence[str], start: str) -> list[str]:
    """What follows `start`, in the names that have it."""
    first, last = bisect_left(ordered, start), bisect_left(ordered, start + chr(0x10FFFF))
    size = len(start)
    return [name[size:] for name in ordered[first:last]]

"""The names of a model or a lexicon, looked up in the bytes that its file holds.

A set of half a million names would take longer to build than all the rest of a short command.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np

from namignizer.alphabet import unaccented

_NAMES_PER_PAGE = 64  # few enough to scan quickly, and enough to keep the index of pages small
_WORTH_AN_INDEX = 40_000  # names looked up, which take about as long as making one
_SAMPLE_SIZE = 20_000  # more would cost start-up time, and change little


class SortedNames:
    def __init__(self, lines: bytes) -> None:
        """`lines` is UTF-8, in sorted order."""
        self.lines = lines
        self._asked = 0

    @classmethod
    def of(cls, names: Iterable[str]) -> "SortedNames":
        return SortedNames("\n".join(sorted(names)).encode())

    def __len__(self) -> int:
        return len(self._breaks) - 1

    def __iter__(self) -> Iterator[str]:
        return iter(self.lines.decode().split("\n"))

    def __contains__(self, name: str) -> bool:
        return self._position(name) >= 0

    def indexes(self, names: Iterable[str]) -> np.ndarray:
        """The index of each name, or -1 if it is not here."""
        names = list(names)
        self._asked += len(names)
        if self._asked > _WORTH_AN_INDEX and len(names) > 100:
            hashes, order = self._hashes
            own = np.fromiter(map(hash, names), np.int64, len(names))
            places = np.minimum(hashes.searchsorted(own), len(hashes) - 1)
            return np.where(hashes[places] == own, order[places], -1)
        positions = np.fromiter(map(self._position, names), np.intp)
        return np.where(positions < 0, -1, self._breaks.searchsorted(positions))

    def starting_with(self, letters: str) -> range:
        """The indexes of the names that start with these letters."""
        start = letters.encode()
        first_words, edges = self._pages
        # Most inventions start no name, and a scan of one or two pages shows that quickly.
        first_page = max(bisect_right(first_words, start) - 1, 0)
        last_page = bisect_right(first_words, start + b"\xff")
        within = edges[first_page], edges[last_page]
        first, last = (find(b"\n" + start, *within) for find in (self._text.find, self._text.rfind))
        if first < 0:
            return range(0)
        first, last = self._breaks.searchsorted([first, last]).tolist()
        return range(first, last + 1)

    def at(self, indexes: np.ndarray) -> list[str]:
        return [line.decode() for line in self._at(indexes)]

    def sample(self, indexes: np.ndarray | None = None) -> list[str]:
        """All the names, or those at `indexes`. Of very many, an evenly spaced part."""
        indexes = np.arange(len(self)) if indexes is None else indexes
        return self.at(indexes[:: 1 + len(indexes) // _SAMPLE_SIZE])

    def _position(self, name: str) -> int:
        """Where a name is in the bytes, or -1. Its page is found by bisection, then scanned."""
        line = name.encode(errors="replace")
        first_words, edges = self._pages
        page = max(bisect_right(first_words, line) - 1, 0)
        return self._text.find(b"\n" + line + b"\n", edges[page], edges[page + 1] + 1)

    @cached_property
    def _hashes(self) -> tuple[np.ndarray, np.ndarray]:
        """In order, and each one's index. With 64 bits, no two names will have the same."""
        hashes = np.fromiter(map(hash, self), np.int64, len(self))
        order = np.argsort(hashes)
        return hashes[order], order

    @cached_property
    def _text(self) -> bytes:
        return b"\n" + self.lines + b"\n"

    @cached_property
    def _breaks(self) -> np.ndarray:
        """Where the line breaks are. Name i lies between breaks i and i + 1."""
        return np.flatnonzero(np.frombuffer(self._text, np.uint8) == ord("\n"))

    @cached_property
    def _pages(self) -> tuple[list[bytes], list[int]]:
        firsts = np.arange(0, len(self), _NAMES_PER_PAGE)
        return self._at(firsts), [*self._breaks[firsts].tolist(), len(self._text)]

    def _at(self, indexes: np.ndarray) -> list[bytes]:
        starts, ends = (self._breaks[indexes] + 1).tolist(), self._breaks[indexes + 1].tolist()
        return [self._text[start:end] for start, end in zip(starts, ends, strict=True)]


class KnownNames(SortedNames):
    def __init__(self, lines: bytes, longest: int, unaccented_lines: bytes | None = None) -> None:
        """`longest` is in letters. What a file lacks is worked out when it is needed."""
        super().__init__(lines)
        self.longest = longest
        self._unaccented_lines = unaccented_lines

    @classmethod
    def of(cls, names: Iterable[str]) -> "KnownNames":
        names = list(names)
        return cls(SortedNames.of(names).lines, max(map(len, names), default=0))

    def has_but_for_accents(self, name: str) -> bool:
        plain = unaccented(name)
        return plain in self or plain in self.unaccented

    @cached_property
    def unaccented(self) -> SortedNames:
        """The names that have accents, without them."""
        if self._unaccented_lines is not None:
            return SortedNames(self._unaccented_lines)
        return SortedNames.of({plain for name in self if (plain := unaccented(name)) != name})

    @cached_property
    def unaccented_in_parts(self) -> list[list[str]]:
        """All the names without accents, dealt into 32 like parts, so a search can stop early."""
        names = list(map(unaccented, self))
        return [names[start::32] for start in range(min(32, len(names)))]

"""Filling templates, person after person. A part may come again, but a whole name may not."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count

import numpy as np

from namignizer.alphabet import normalise, unaccented
from namignizer.errors import phrase
from namignizer.generating.filters import Dropped, Unwanted
from namignizer.generating.slots import Part, Sort, Source
from namignizer.options import GenerateOptions

Parts = tuple[Part, ...]
Person = tuple[Sort, Parts]

_TRIES_FOR_A_GOOD_SOUND, _TRIES_FOR_A_NEW_NAME = 30, 2_000  # in a row
_RECENT = 20  # people, whose given names are not used again if that can be helped
_DRAWN_TOGETHER = 256


class People:
    """Remembers the whole names that it has given, of every sort."""

    def __init__(
        self, options: GenerateOptions, unwanted: Unwanted, rng: np.random.Generator
    ) -> None:
        self._options = options
        self._unwanted = unwanted
        self._dropped = Dropped()
        self._rng = rng
        self._given: set[str] = set()
        self._recent: deque[str] = deque(maxlen=_RECENT)
        self._streams: dict[Source, Iterator[Part]] = {}
        self._emptied: Sequence[Source] = ()  # the sources of the last sort that ran out

    def of(self, sort: Sort, sources: Sequence[Source]) -> Iterator[Person]:
        """Those that sound well. When they run out, any others, and at last every one left."""
        options = self._options
        if len(sources) == 1:
            drawn: Iterator[Parts] = zip(sources[0].names())
        else:
            drawn = zip(*map(self._endless, sources), strict=False)
        is_allowed = self._is_allowed
        if sort.template.is_one_name or (options.known_only and options.allow_repeats):
            is_allowed = self._is_new  # as it is in life
        else:
            yield from self._kept(sort, drawn, self._sounds_well, _TRIES_FOR_A_GOOD_SOUND)
        yield from self._kept(sort, drawn, is_allowed, _TRIES_FOR_A_NEW_NAME)
        if len(sources) > 1:
            patience = len(self._given) + _TRIES_FOR_A_NEW_NAME
            yield from self._kept(sort, _combinations(sources), is_allowed, patience)
        self._emptied = sources

    def why_short(self) -> str:
        scarcest = min(self._emptied, key=lambda source: len(source.stock()))
        why = scarcest.why_short()
        if not self._dropped and (len(self._emptied) == 1 or not scarcest.stock()):
            return why
        return phrase("no whole name is left{}. Of its parts, {}", self._dropped.explained(), why)

    def _kept(
        self, sort: Sort, drawn: Iterator[Parts], test: Callable[[Sort, Parts], bool], tries: int
    ) -> Iterator[Person]:
        failures = 0
        for parts in drawn:
            if test(sort, parts):
                failures = 0
                yield sort, parts
            elif (failures := failures + 1) >= tries:
                return

    def _sounds_well(self, sort: Sort, parts: Parts) -> bool:
        from namignizer.generating.clashes import clashes  # slow to import

        lead, are_letters_asked = parts[sort.lead].name, bool(self._options.asked_letters)
        if lead in self._recent and not self._options.allow_repeats:
            return False
        if any(clashes(sort, parts[: at + 1], are_letters_asked) for at in range(len(parts))):
            return False
        self._recent.append(lead)
        return self._is_allowed(sort, parts)

    def _is_allowed(self, sort: Sort, parts: Parts) -> bool:
        from namignizer.generating.clashes import is_rude

        return not is_rude(sort, parts) and self._is_new(sort, parts)

    def _is_new(self, sort: Sort, parts: Parts) -> bool:
        """If it is, it counts as given."""
        names = [part.name for part in parts]
        if len(set(names)) < len(names):
            return False
        if self._options.allow_repeats and not self._unwanted:
            return True
        whole = unaccented(normalise(sort.template.pattern.format(*names)))
        if whole in self._given:
            return False
        if fault := self._unwanted.fault(whole):
            self._dropped[fault] += 1
            return False
        if not self._options.allow_repeats:
            self._given.add(whole)
        return True

    def _endless(self, source: Source) -> Iterator[Part]:
        """Its names, and then the same again by lot. Slots that share a source share this."""
        if source not in self._streams:
            self._streams[source] = chain(source.names(), self._again(source))
        return self._streams[source]

    def _again(self, source: Source) -> Iterator[Part]:
        if stock := source.stock():
            parts = list(stock)
            yield from (parts[at] for at in by_lot(list(stock.values()), self._rng))


def _combinations(sources: Sequence[Source]) -> Iterator[Parts]:
    """Each once. A long stride with no factor in common with their number visits all, mixed."""
    stocks = [list(source.stock()) for source in sources]
    total = math.prod(map(len, stocks))
    stride = next(n for n in count(total * 5 // 8 + 1) if math.gcd(n, total) == 1 or not total)
    for turn in range(total):
        number, parts = turn * stride % total, []
        for stock in stocks:
            number, at = divmod(number, len(stock))
            parts.append(stock[at])
        yield tuple(parts)


def mixed(streams: Sequence[Iterator[Person]], turns: Iterable[int]) -> Iterator[Person]:
    """From each stream as its turn comes, until all have run out."""
    live = dict(enumerate(streams))
    for at in turns:
        if at in live:
            if person := next(live[at], None):
                yield person
            else:
                del live[at]
        if len(live) == 1:
            yield from live.popitem()[1]
        if not live:
            return


def by_lot(weights: Sequence[float], rng: np.random.Generator) -> Iterator[int]:
    bounds = np.cumsum(weights)
    while True:
        yield from bounds.searchsorted(rng.random(_DRAWN_TOGETHER) * bounds[-1]).tolist()


def evenly(size: int, rng: np.random.Generator) -> Iterator[int]:
    """Each of so many once, in any order, and so on."""
    while True:
        rounds = np.tile(np.arange(size), (_DRAWN_TOGETHER, 1))
        yield from rng.permuted(rounds, axis=1).ravel().tolist()

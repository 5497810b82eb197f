"""The network's draws that pass the filter, found lot by lot while the budget lasts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from namignizer.alphabet import unaccented
from namignizer.errors import joined, keyword, phrase
from namignizer.generating.automaton import Automaton
from namignizer.generating.budget import Budget
from namignizer.generating.drawing import Distribution, Draws, Found, draw_plainly
from namignizer.generating.filters import NameFilter
from namignizer.generating.search import search

_DRAWS_PER_SPARE_NAME = 2  # for one that would only widen the choice
_USUAL_LENGTH = 7  # letters, and so the steps of a draw
_FEWEST_DRAWS = 32  # in one lot
_COMPARISONS_PER_STEP = 3_000  # for `min_distance`
_CHECKED_TOGETHER = 128

_MOST_PLAIN_DRAWS = 1_000_000
_NARROWEST_SEARCH, _WIDEST_SEARCH = 128, 16_384
_SEARCH_CELLS = 2_000_000  # width times tokens
_NEGLIGIBLE = 1e-250  # a mass that would underflow to 0


class Lot(NamedTuple):
    names: Found  # usable, and in a fair order
    draws: int  # that it took to find them, or as much other work


class Candidates:
    """Each name comes once, unless repeats are allowed. A subclass says how they are drawn."""

    def __init__(
        self, distribution: Distribution, name_filter: NameFilter, repeats: bool, budget: Budget
    ) -> None:
        self._distribution = distribution
        self._filter = name_filter
        self._repeats = repeats
        self._budget = budget
        self._seen: set[str] = set()  # without their accents
        self._saw_every_name = False
        self._missing = 0
        lots = self._drawn_lots()
        self._lots = self._far_from_known(lots) if name_filter.checks_distance else lots

    def more(self, needed: int, wanted: int) -> Found:
        """At least `needed` if they can be found, and about `wanted` if they come easily."""
        found: Found = []
        spare_draws = _DRAWS_PER_SPARE_NAME * wanted
        while self._budget.left > 0:
            affordable = min(wanted, self._budget.spare // _USUAL_LENGTH + len(found))
            self._missing = max(affordable if spare_draws > 0 else 0, needed) - len(found)
            if self._missing <= 0 or not (lot := next(self._lots, None)):
                break
            found += lot.names
            spare_draws -= lot.draws
        return found

    def why_short(self, constraints: Sequence[str]) -> str:
        why = "no others fit" if self._saw_every_name else "others are too unlikely to find"
        dropped = self._filter.dropped.explained()
        named = joined(", ", map(keyword, constraints))
        relax = [phrase("relax {}", named)] if constraints else []
        relax += [phrase("raise `top_p`")] if self._distribution.top_p < 1 else []
        relax += [] if self._saw_every_name else [phrase("raise `temperature`")]
        return phrase("{}{}. To get more, {}", why, dropped, joined(" or ", relax))

    def _drawn_lots(self) -> Iterator[Lot]:
        raise NotImplementedError

    def _affordable(self, length: int) -> int:
        """How many draws of this length. Half of what is left stays for the other sources."""
        return max(self._budget.left // 2 // length, _FEWEST_DRAWS)

    def _far_from_known(self, lots: Iterator[Lot]) -> Iterator[Lot]:
        """This check is slow, so it is made on a few names at a time."""
        for found, draws in lots:
            yield Lot([], draws)
            for start in range(0, len(found), _CHECKED_TOGETHER):
                some = found[start : start + _CHECKED_TOGETHER]
                far, comparisons = self._filter.far_from_known([name for name, _ in some])
                steps = comparisons // _COMPARISONS_PER_STEP
                self._budget.spend(steps)
                yield Lot([each for each in some if each[0] in far], steps // _USUAL_LENGTH)

    def _usable(self, draws: Draws) -> np.ndarray:
        """The indexes of the names that may be taken."""
        unseen = [name for name in draws.names if unaccented(name) not in self._seen]
        passing = set(self._filter.passing(unseen))
        passes = [name in passing for name in draws.names]
        return np.flatnonzero(np.array(passes, bool) & (draws.masses > _NEGLIGIBLE))

    def _taken(self, draws: Draws, order: np.ndarray) -> Found:
        found = list(zip(draws.names, draws.log_probs.tolist(), strict=True))
        if self._repeats:
            return [found[index] for index in order.tolist()]
        first: dict[str, int] = {}  # names that differ only by an accent are one name
        for index in order.tolist():
            first.setdefault(unaccented(draws.names[index]), index)
        self._seen.update(first)
        return [found[index] for index in first.values()]


class PlainCandidates(Candidates):
    def __init__(
        self,
        distribution: Distribution,
        name_filter: NameFilter,
        repeats: bool,
        budget: Budget,
        max_length: int,
    ) -> None:
        super().__init__(distribution, name_filter, repeats, budget)
        self._max_length = max_length

    def _drawn_lots(self) -> Iterator[Lot]:
        """Each lot has as many draws as the last one's yield calls for."""
        size, draws_per_name = 0, 1.0 if self._repeats else _DRAWS_PER_SPARE_NAME
        while True:
            most = min(_DRAWS_PER_SPARE_NAME * max(self._missing, size), _MOST_PLAIN_DRAWS)
            size = min(int(self._missing * draws_per_name), most) + _FEWEST_DRAWS
            size = min(size, self._affordable(_USUAL_LENGTH))
            draws = draw_plainly(self._distribution, size, self._max_length)
            self._budget.spend(draws.steps)
            usable = self._usable(draws)
            order = self._distribution.rng.permutation(np.repeat(usable, draws.masses[usable]))
            lot = self._taken(draws, order)
            draws_per_name = 1.02 * size / (len(lot) + 0.1)
            yield Lot(lot, size)


class ConstrainedCandidates(Candidates):
    def __init__(
        self,
        distribution: Distribution,
        name_filter: NameFilter,
        repeats: bool,
        budget: Budget,
        automaton: Automaton,
        lengths: range,
        look_ahead: np.ndarray,
    ) -> None:
        super().__init__(distribution, name_filter, repeats, budget)
        self._automaton = automaton
        self._lengths = lengths
        self._look_ahead = look_ahead

    def _drawn_lots(self) -> Iterator[Lot]:
        """Each lot is one search, twice as wide as the last."""
        rng = self._distribution.rng
        widest = min(_WIDEST_SEARCH, _SEARCH_CELLS // len(self._distribution.alphabet))
        width = max(_NARROWEST_SEARCH, 2 * self._missing)
        while True:
            width = min(width, widest, self._affordable(max(self._lengths.start, _USUAL_LENGTH)))
            particles = search(self._distribution, self._automaton, self._look_ahead, width)
            self._budget.spend(particles.steps)
            self._saw_every_name = particles.is_complete
            usable = self._usable(particles)
            chances = particles.masses[usable] / particles.masses[usable].sum()
            if self._repeats and len(usable):  # as many as its masses can vouch for
                fair = _effective_sample_size(chances, particles.inclusion_probabilities[usable])
                size = min(int(max(fair / 2, len(usable) / 8, 1)), max(self._missing, width))
                order = rng.choice(usable, size, p=chances)
            else:  # a race, in which the likelier names tend to come first
                order = usable[np.argsort(-np.log(chances) - rng.gumbel(size=len(usable)))]
            yield Lot(self._taken(particles, order), width)
            if particles.is_complete and not (self._repeats and len(usable)):
                return
            width *= 2


def _effective_sample_size(chances: np.ndarray, inclusion_probabilities: np.ndarray) -> float:
    """The number of independent draws that would be as precise as particles with these."""
    variance = (chances**2 * (1 - inclusion_probabilities)).sum()
    return 1 / max(variance, 1e-9)
